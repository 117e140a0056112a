//! Summary tables of members, and tables of enum values and fields.

use super::member::{kind_of, template_line};
use super::rules::Doxygen;
use crate::dom::{Child, Element, cells, rows};
use crate::model::{
    Block, ColumnRole, Inherited, MemberKind, PageKind, Part, Row, SpanKind, Style, Summary, Text,
};
use crate::paths::href;
use crate::readers::common::Walk;
use crate::readers::common::declaration::tight_templates;

const COLUMNS: [ColumnRole; 3] = [ColumnRole::Type, ColumnRole::Member, ColumnRole::Description];

pub fn read<'d>(walk: &mut Walk<'d, Doxygen>, table: Element<'d>) {
    let all: Vec<_> = rows(table).collect();
    let mut rest = &all[..];
    while let [first, others @ ..] = rest {
        // An inherited row shares a class with its header; other rows run up to the next header.
        let is_header = |row: &Element| row.class() == "inherit_header";
        let base = first.classes().nth(1).filter(|_| is_header(first));
        let belongs = |row: &&Element| !is_header(row) && base.is_none_or(|base| row.has(base));
        let group;
        (group, rest) = rest.split_at(1 + others.iter().take_while(belongs).count());
        match group {
            [header, inherited @ ..] if is_header(header) => {
                let title = tight_templates(walk.line_of(*header));
                let members = walk.cell(|walk| read_rows(walk, inherited));
                walk.push(Part::Inherited(Inherited { title, members }));
            }
            _ => read_rows(walk, group),
        }
    }
}

fn read_rows<'d>(walk: &mut Walk<'d, Doxygen>, rows: &[Element<'d>]) {
    let (mut items, mut template): (Vec<Row>, _) = (Vec::new(), None);
    for row in rows {
        let mut own = cells(*row);
        let Some(first) = own.next() else { continue };
        let rest: Vec<_> = own.collect();
        match (first.class(), items.last_mut()) {
            ("memTemplParams", ..) => template = Some(first),
            ("memItemLeft" | "memTemplItemLeft", ..) => items.push(item(walk, template.take(), first, &rest)),
            ("mdescLeft", Some(item)) => {
                for cell in cells(*row) {
                    item.cells[2].extend(walk.cell_of(cell));
                }
            }
            ("memSeparator", ..) => {}
            _ => {
                push_table(walk, &mut items);
                cells(*row).for_each(|cell| walk.element(cell));
            }
        }
    }
    push_table(walk, &mut items);
}

fn push_table(walk: &mut Walk<Doxygen>, items: &mut Vec<Row>) {
    if !items.is_empty() {
        walk.rules.kind.get_or_insert(PageKind::Namespace);
        walk.push(Part::Summary(Summary::new(&COLUMNS, std::mem::take(items))));
    }
}

fn item<'d>(
    walk: &mut Walk<'d, Doxygen>,
    template: Option<Element<'d>>,
    left: Element<'d>,
    rest: &[Element<'d>],
) -> Row {
    // A row of VHDL has the name first, and then its direction and its type in a cell each.
    let is_name_first = left.links().next().is_some_and(|(href, _)| href.contains('#'))
        && rest.first().is_some_and(|next| next.class() == "memItemLeft");
    let right = if is_name_first { Some(left) } else { rest.first().copied() };
    let mut kind = template
        .map(|template| template_line(walk.code_line(|walk| walk.children(template))))
        .unwrap_or_default();
    let own = tight_templates(walk.code_line(|walk| walk.children(left)));
    let named = right.and_then(name_in);
    walk.rules.row_anchor = named.and_then(Element::href).map(|href| href::split(href).1.to_owned());
    let name = named.map(Element::text).unwrap_or_default();
    // A macro's value is set off by no-break spaces, a function's parameters by an ordinary one.
    let has_parameters = named
        .and_then(|name| name.following().next())
        .is_some_and(|next| matches!(next, Child::Text(text) if text.starts_with(" (")));

    // A member with no detail has its anchor here.
    if kind.anchors().chain(own.anchors()).next().is_some() {
        walk.rules.in_summary.insert(walk.references.last_anchor().to_owned());
        walk.references.symbol(&name, None, kind_of(own.as_str(), has_parameters));
    } else if let Some((_, anchor)) =
        named.and_then(Element::href).map(href::split).filter(|(_, anchor)| !anchor.is_empty())
    {
        walk.rules.names.insert(anchor.to_owned(), name.clone());
    }
    let mut member = Text::default();
    if is_name_first {
        member = own
    } else {
        kind.join(" ", Style::CODE, &own)
    }
    kind.take_anchors()
        .into_iter()
        .for_each(|anchor| member.push("", SpanKind::Anchor(anchor), Style::PLAIN.into()));
    for cell in rest {
        let declared = walk.code_line(|walk| walk.children(*cell));
        let is_spaced = has_parameters
            && declared.as_str().strip_prefix(&name).is_some_and(|rest| rest.starts_with(" ("));
        let space = is_spaced.then_some((name.len()..name.len() + 1, ""));
        member.join(" ", Style::CODE, &tight_templates(declared.edited(space.as_slice())));
    }
    Row::new([Block::body(kind), Block::body(member), Vec::new()])
}

/// The name that opens a cell: a link, or bold text. Objective-C puts a sign before it.
fn name_in(cell: Element) -> Option<Element> {
    let is_anchor = |each: Element| each.is("a") && each.href().is_none();
    let is_lead = |child: &Child| {
        child.text().is_some_and(|text| matches!(text.trim(), "" | "-" | "+"))
            || child.element().is_some_and(is_anchor)
    };
    cell.children().find(|child| !is_lead(child))?.element().filter(|first| matches!(first.tag(), "a" | "b"))
}

/// Reads a `table.fieldtable`: enum values, or the fields of a struct that is shown in line.
pub fn fields<'d>(walk: &mut Walk<'d, Doxygen>, table: Element<'d>) {
    let (mut title, mut items) = (Text::default(), Vec::new());
    for row in rows(table) {
        let mut item = vec![Vec::new(); 4];
        for cell in cells(row) {
            let column = match cell.class() {
                _ if cell.is("th") => {
                    title = walk.line_of(cell);
                    continue;
                }
                "fieldtype" => 0,
                "fieldname" => 1,
                "fieldinit" => 2,
                _ => {
                    item[3].extend(walk.cell_of(cell));
                    continue;
                }
            };
            let text = tight_templates(walk.code_line(|walk| walk.contents(cell)));
            if column == 1 {
                walk.references.symbol(
                    text.as_str(),
                    None,
                    if item[0].is_empty() { MemberKind::Value } else { MemberKind::Field },
                );
            }
            item[column] = Block::body(text);
        }
        if item.iter().any(|cell| !cell.is_empty()) {
            items.push(Row::new(item));
        }
    }
    if !items.is_empty() {
        let mut summary = Summary::new(
            &[ColumnRole::Type, ColumnRole::Name, ColumnRole::Value, ColumnRole::Description],
            items,
        );
        summary.columns[1].head = Some(title);
        walk.push(Part::Summary(summary));
    }
}
