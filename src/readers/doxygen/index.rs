//! Index pages: trees, flat lists, A to Z tables and member lists.

use super::rules::Doxygen;
use crate::dom::{Attr, Child, Element, cells, rows};
use crate::model::{Block, ColumnRole, Format, PageKind, Part, Row, Summary, Text};
use crate::readers::common::declaration::tight_templates;
use crate::readers::common::headings::SECTION_RANK;
use crate::readers::common::summary;
use crate::readers::common::summary::OtherLinks;
use crate::readers::common::{Chrome, NavItem, NavLink, Source, Walk, headings, list};

/// A row's depth is in its id: `row_0_2_`.
fn depth(row: Element) -> usize {
    row.id().matches('_').count()
}

/// The element that names a line of an index: a link, or bold text for something with no page.
fn name_in(entry: Element) -> Option<Element> {
    entry
        .elements()
        .find(|each| each.is("b") || each.is("a") && each.href().is_some() && each.texts().next().is_some())
}

/// The link on a file's icon, which leads to its listing.
fn icon_link(entry: Element<'_>) -> Option<Element<'_>> {
    entry.links().map(|(_, link)| link).find(|link| link.texts().next().is_none())
}

/// The pages that an index lists, with their nesting.
pub fn listed<'d>(source: &Source<'d>, content: impl Iterator<Item = Element<'d>>) -> Vec<NavItem> {
    let lines = content.flat_map(Element::descendants).filter_map(|line| {
        let (depth, entry) = match line.tag() {
            "tr" => {
                (depth(line), cells(line).next().filter(|cell| matches!(cell.class(), "entry" | "indexkey"))?)
            }
            "li" => (line.ancestors().filter(|each| each.is("ul")).count(), line),
            _ => return None,
        };
        let name = name_in(entry)?;
        let link = name
            .href()
            .map(|_| name)
            .or_else(|| icon_link(entry))
            .or(name.next().filter(|next| next.is("a")));
        // An old file list has the folder as text before the name.
        let folder = if entry.class() == "indexkey" {
            entry.texts().next().filter(|text| text.ends_with('/'))
        } else {
            None
        };
        let label = format!("{}{}", folder.unwrap_or_default(), name.text());
        let is_section = name.href().is_some_and(|href| href.contains('#'));
        (!is_section).then(|| (depth, NavLink { path: link.and_then(|link| source.target(link)), label }))
    });
    NavItem::nest(lines)
}

/// Reads a `table.directory` as nested lists.
pub fn tree<'d>(walk: &mut Walk<'d, Doxygen>, table: Element<'d>) {
    let mut lines = Vec::new();
    for row in rows(table) {
        let mut own = cells(row);
        let Some(entry) = own.next() else { continue };
        let is_icon = |child: &Child| {
            child.element().is_some_and(|each| each.is("img") || Some(each) == icon_link(entry))
        };
        entry.children().filter(is_icon).for_each(|icon| walk.skip(Chrome::Decoration, icon));
        let shown = entry.children().filter(|child| !is_icon(child));
        let mut name = tight_templates(walk.line(|walk| shown.for_each(|child| walk.node(child))));
        if let Some(href) = icon_link(entry).and_then(Element::href) {
            let listing = Some(walk.references.link(href));
            if name.links().is_empty() {
                name = name.reformatted(|_| Format { link: listing, ..Format::default() });
            } else {
                name.push_str(" ", Default::default());
                name.append(&Text::plain("[code]").reformatted(|format| Format { link: listing, ..format }));
            }
        }
        let brief = own.flat_map(|cell| walk.cell_of(cell)).collect();
        lines.push((depth(row), Block::led_by(name, ": ", brief)));
    }
    list::add_tree(walk, lines);
}

/// Reads the list of names and briefs of 1.7 and earlier.
pub fn flat<'d>(walk: &mut Walk<'d, Doxygen>, table: Element<'d>) {
    let items = rows(table).map(|row| Row::new(cells(row).map(|cell| walk.cell_of(cell)))).collect();
    walk.push(Part::Summary(Summary::new(&[ColumnRole::Name, ColumnRole::Description], items)));
}

pub fn member_list<'d>(walk: &mut Walk<'d, Doxygen>, table: Element<'d>) {
    walk.rules.kind = Some(PageKind::MemberList);
    let mut read =
        |cell: Element<'d>| Block::body(tight_templates(walk.code_line(|walk| walk.contents(cell))));
    let items: Vec<_> = rows(table).map(|row| Row::new(cells(row).map(&mut read))).collect();
    let mut list = Summary::new(&[ColumnRole::Member, ColumnRole::DeclaredIn, ColumnRole::Labels], items);
    for row in &mut list.rows {
        let name = row.cells.first().and_then(|cell| summary::line_of(cell));
        let own = name.and_then(|name| name.spans().find(|(range, ..)| !range.is_empty())?.2.link);
        summary::link_once(row, &list.columns, own, OtherLinks::Kept);
        if let Some([Block::Paragraph(owner)]) = row.cells.get_mut(1).map(Vec::as_mut_slice) {
            let link = owner.links().first().map(|(link, _)| *link);
            *owner = std::mem::take(owner).linked(link);
        }
    }
    if !list.rows.is_empty() {
        walk.push(Part::Summary(list));
    }
}

/// Reads the A to Z table, which runs down its columns, as a list for each letter.
pub fn letters<'d>(walk: &mut Walk<'d, Doxygen>, table: Element<'d>) {
    let mut columns: Vec<Vec<Element>> = Vec::new();
    // For each column, the first row that no cell above spans into.
    let mut free_from: Vec<usize> = Vec::new();
    for (number, row) in rows(table).enumerate() {
        let mut column = 0;
        for cell in cells(row) {
            while free_from.get(column).is_some_and(|free| *free > number) {
                column += 1;
            }
            if column == columns.len() {
                columns.push(Vec::new());
                free_from.push(0);
            }
            columns[column].push(cell);
            // A letter spans two rows; nothing spans more.
            free_from[column] = number + if cell.attr(Attr::Rowspan) == "2" { 2 } else { 1 };
            column += 1;
        }
    }
    let mut items = Vec::new();
    for cell in columns.into_iter().flatten() {
        let text = tight_templates(walk.line_of(cell));
        match cell.find(|each| each.class() == "ah") {
            Some(_) => {
                list::add(walk, None, std::mem::take(&mut items));
                headings::add(walk, SECTION_RANK, text);
            }
            None => items.push(Block::body(text)),
        }
    }
    list::add(walk, None, items);
}
