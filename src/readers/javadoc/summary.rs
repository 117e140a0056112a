//! Summary tables in their three forms: titled tables up to 6, captioned tables up to 15, then grids.

use super::member::fold_inherited;
use super::notes;
use super::rules::{Javadoc, comment};
use crate::dom::{Child, Element, cells, rows};
use crate::model::{Block, Column, ColumnRole, Format, PageKind, Part, Row, Style, Summary, Text};
use crate::readers::common::headings::SECTION_RANK;
use crate::readers::common::summary::{OtherLinks, line_of, link_once};
use crate::readers::common::{Chrome, Visit, Walk, headings};

/// Below the headings that a caption can follow.
const SUBHEADING_RANK: u8 = 5;

pub fn table<'d>(walk: &mut Walk<'d, Javadoc>, table: Element<'d>) -> Visit {
    let Some(first) = rows(table).next() else { return Visit::Plain };
    let style = if first.class().is_empty() { first.id() } else { first.class() };
    let is_column = |cell: Element| matches!(cell.class(), "colFirst" | "colOne" | "colLast" | "col-first");
    match style {
        "TableHeadingColor" | "TableSubHeadingColor" if !walk.rules.is_in_comment => {
            titled(walk, table, style == "TableHeadingColor")
        }
        _ if cells(first).next().is_some_and(is_column) && !walk.rules.is_in_comment => {
            captioned(walk, table)
        }
        _ => return Visit::Plain,
    }
    Visit::Done
}

/// A caption is a heading, unless it has links or only repeats the heading above it.
pub fn caption<'d>(walk: &mut Walk<'d, Javadoc>, caption: Element<'d>) {
    let mut text = walk.line_of(caption);
    walk.lift_anchors(&mut text);
    walk.rules.captions_nest |= matches!(walk.last_block(), Some(Block::Heading { .. }));
    if !text.links().is_empty() {
        walk.extend(Block::body(text.with_style(Style::STRONG)));
    } else if walk.rules.kind != PageKind::Type {
        headings::add(walk, if walk.rules.captions_nest { SUBHEADING_RANK } else { SECTION_RANK }, text);
    }
}

/// The first tab is the caption. The others say something of each row: a type's kind, or a release.
/// Those of a type's methods only repeat the signatures.
pub fn tabs<'d>(walk: &mut Walk<'d, Javadoc>, row: Element<'d>, first: Element<'d>) {
    caption(walk, first);
    let others = || row.elements().filter(|tab| tab.is("button") && *tab != first);
    if walk.rules.kind != PageKind::Type {
        walk.rules.tabs = others().map(|tab| (tab.id().to_owned(), tab.text())).collect();
    }
    others().for_each(|tab| walk.skip(Chrome::Control, tab));
}

pub fn grid<'d>(walk: &mut Walk<'d, Javadoc>, grid: Element<'d>) {
    let (mut headers, mut all): (Vec<_>, Vec<Vec<Block>>) = (Vec::new(), Vec::new());
    let (tabs, mut labels) = (std::mem::take(&mut walk.rules.tabs), Vec::new());
    for child in grid.children().filter(|child| !child.is_blank()) {
        match (child.element().map_or("", Element::class), all.last_mut()) {
            ("table-header", _) => headers.push(walk.line(|walk| walk.node(child))),
            // What an author's stray end tag let out of a cell goes back into it.
            (class, Some(cell)) if !class.starts_with("col-") => {
                cell.extend(walk.cell(|walk| walk.node(child)))
            }
            _ => {
                if let Some(first) =
                    child.element().filter(|_| all.len().is_multiple_of(headers.len().max(1)))
                {
                    let own: Vec<_> = tabs
                        .iter()
                        .filter(|(class, _)| first.has(class))
                        .map(|(_, label)| label.as_str())
                        .collect();
                    labels.push(Block::body(Text::plain(&own.join(", "))));
                    note_unmirrored(walk, first);
                }
                all.push(walk.cell(|walk| walk.node(child)));
            }
        }
    }
    let mut items: Vec<_> = all
        .chunks_mut(headers.len().max(1))
        .map(|row| Row::new(row.iter_mut().map(std::mem::take)))
        .collect();
    let mut columns = headed(headers);
    if !tabs.is_empty() && !columns.is_empty() {
        columns.insert(1, Column { role: ColumnRole::Group, head: None });
        items.iter_mut().zip(labels).for_each(|(row, label)| row.cells.insert(1, label));
    }
    push(walk, columns, items);
}

/// A package lists only its own types, so a link to another host there is one that a mirror left.
fn note_unmirrored(walk: &mut Walk<Javadoc>, name: Element) {
    if walk.rules.kind == PageKind::Namespace && walk.rules.unmirrored.is_none() {
        let link = name
            .links()
            .next()
            .filter(|(href, link)| href.starts_with("http") && link.class() != "external-link");
        walk.rules.unmirrored = link.map(|(href, _)| href.to_owned());
    }
}

/// The last column describes, the one before it names, and one before that has the type.
fn headed(heads: Vec<Text>) -> Vec<Column> {
    let roles = [ColumnRole::Description, ColumnRole::Member, ColumnRole::Type]
        .into_iter()
        .chain(std::iter::repeat(ColumnRole::Other));
    let mut columns: Vec<_> =
        heads.into_iter().rev().zip(roles).map(|(head, role)| Column { role, head: Some(head) }).collect();
    columns.reverse();
    columns
}

fn push(walk: &mut Walk<Javadoc>, columns: Vec<Column>, mut rows: Vec<Row>) {
    let named =
        columns.iter().position(|column| matches!(column.role, ColumnRole::Member | ColumnRole::Constant));
    let has_types = columns.first().is_some_and(|first| first.role == ColumnRole::Type);
    for row in &mut rows {
        let Some(name) = named.and_then(|at| line_of(row.cells.get(at)?)) else { continue };
        let is_line = |cell: &Vec<Block>| cell.iter().all(Block::is_anchor) || line_of(cell).is_some();
        // Elsewhere a name is only a link, and no declaration.
        if name.spans().any(|(.., format)| format.style.has(Style::CODE))
            && (!has_types || is_line(&row.cells[0]))
        {
            let own = name.links().first().map(|(link, _)| *link);
            let others =
                if walk.rules.kind == PageKind::Type { OtherLinks::Dropped } else { OtherLinks::Kept };
            link_once(row, &columns, own, others);
        }
    }
    if rows.iter().flat_map(|row| &row.cells).any(|cell| !cell.is_empty()) {
        walk.push(Part::Summary(Summary { columns, rows }));
    }
}

fn captioned<'d>(walk: &mut Walk<'d, Javadoc>, table: Element<'d>) {
    table.elements().filter(|each| each.is("caption")).for_each(|each| caption(walk, each));
    let (mut headers, mut items) = (Vec::new(), Vec::new());
    for row in rows(table) {
        if cells(row).all(|cell| cell.is("th")) && headers.is_empty() {
            headers = cells(row).map(|cell| walk.line_of(cell)).collect();
        } else {
            let is_description = |child: &Child| child.element().is_some_and(|each| each.is("div"));
            items.push(split_row(walk, row, is_description));
        }
    }
    // Before 9 the last column holds both, and is headed "Method and Description". In other languages the
    // head stays whole, above the names.
    if let Some(last) = headers.pop() {
        let has_names =
            items.iter().any(|row| row.cells.get(headers.len()).is_some_and(|name| !name.is_empty()));
        match last.as_str().rsplit_once(" and ") {
            _ if !has_names => {
                items
                    .iter_mut()
                    .filter(|row| row.cells.len() > headers.len())
                    .for_each(|row| _ = row.cells.remove(headers.len()));
                headers.push(last);
            }
            Some((name, description)) => headers.extend([Text::plain(name), Text::plain(description)]),
            None => headers.extend([last, Text::default()]),
        }
    }
    push(walk, headed(headers), items);
}

/// Reads a row whose last cell may hold a name and then, from the node that `starts_description`, its
/// description. Each gets a column.
fn split_row<'d>(
    walk: &mut Walk<'d, Javadoc>,
    row: Element<'d>,
    starts_description: impl Fn(&Child) -> bool,
) -> Row {
    let own: Vec<_> = cells(row).collect();
    let Some((last, leading)) = own.split_last() else { return Row::default() };
    note_unmirrored(walk, own[0]);
    // Before 8 every name is bold.
    let unbolded = |name: Text| {
        Block::body(
            name.reformatted(|format| Format { style: format.style.without(Style::STRONG), ..format }),
        )
    };
    let mut read: Vec<_> = leading.iter().map(|cell| unbolded(walk.line_of(*cell))).collect();
    let nodes: Vec<_> = last.children().collect();
    let (name, description) =
        nodes.split_at(nodes.iter().position(starts_description).unwrap_or(nodes.len()));
    read.push(unbolded(walk.line(|walk| walk.nodes(name))));
    let label = description
        .iter()
        .position(|node| !node.is_blank() && node.element().is_none_or(|each| !each.is("br")));
    read.push(walk.cell(|walk| {
        match label.filter(|at| description[*at].element().is_some_and(notes::is_old_deprecation)) {
            Some(at) => notes::deprecation(walk, &description[at..]),
            None if walk.rules.is_old => comment(walk, |walk| walk.nodes(description)),
            None => walk.nodes(description),
        }
    }));
    Row::new(read)
}

/// Reads a table of 6 or earlier, whose first row is its title. Many are nothing more.
fn titled<'d>(walk: &mut Walk<'d, Javadoc>, table: Element<'d>, is_section: bool) {
    let all: Vec<_> = rows(table).collect();
    let Some((first, body)) = all.split_first() else { return };
    let title = walk.line_of(*first);
    let kind = walk.rules.kind;
    walk.rules.has_sections = true;
    match body {
        [names] if !is_section && kind == PageKind::Type => return fold_inherited(walk, title, *names),
        _ if !is_section && !title.links().is_empty() => {
            walk.extend(Block::body(title.with_style(Style::STRONG)))
        }
        // A section ends whatever headings the type's description has opened.
        _ => headings::add(walk, if is_section { 1 } else { SECTION_RANK }, title),
    }
    let is_break = |child: &Child| child.element().is_some_and(|each| each.is("br"));
    let (mut items, mut roles) = (Vec::new(), [ColumnRole::Name, ColumnRole::Description].as_slice());
    for row in body {
        let has_type = cells(*row).next().and_then(|cell| cell.find(|each| each.is("code"))).is_some();
        let read = match cells(*row).count() {
            // A package's or a type's name, and then only a description.
            2 if !has_type => split_row(walk, *row, |_| true),
            _ => split_row(walk, *row, is_break),
        };
        roles = match read.cells.len() {
            2 if has_type => &[ColumnRole::Member, ColumnRole::Description],
            3 if has_type => &[ColumnRole::Type, ColumnRole::Member, ColumnRole::Description],
            3 => &[ColumnRole::Name, ColumnRole::Other, ColumnRole::Description],
            4 => &[ColumnRole::Type, ColumnRole::Constant, ColumnRole::Value],
            _ => roles,
        };
        items.push(read);
    }
    push(walk, Summary::new(roles, Vec::new()).columns, items);
}
