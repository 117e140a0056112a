//! Summary tables of members, and tables of enum values and fields.

use super::member::{kind_of, template_line};
use super::rules::Doxygen;
use crate::dom::{Child, Element, cells, rows};
use crate::model::brackets::{closing, outermost, without_arguments};
use crate::model::{
    Block, ColumnRole, Inherited, Member, MemberKind, PageKind, Part, Row, Signature, Style, Summary, Text,
};
use crate::paths::href;
use crate::readers::common::declaration::{tight_name, tight_templates};
use crate::readers::common::summary::{OtherLinks, link_once};
use crate::readers::common::{Walk, declaration};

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
                if let Some((link, name)) = title.links().last() {
                    let base = Text::styled(name, Style::CODE).linked(Some(*link));
                    if !walk.rules.bases.contains(&base) {
                        walk.rules.bases.push(base);
                    }
                }
                let members = walk.cell(|walk| read_rows(walk, inherited));
                walk.push(Part::Inherited(Inherited { title, members }));
            }
            _ => read_rows(walk, group),
        }
    }
}

fn read_rows<'d>(walk: &mut Walk<'d, Doxygen>, rows: &[Element<'d>]) {
    let (mut items, mut template): (Vec<Row>, _) = (Vec::new(), None);
    let mut are_friends = false;
    for row in rows {
        let mut own = cells(*row);
        let Some(first) = own.next() else { continue };
        let rest: Vec<_> = own.collect();
        match (first.class(), items.last_mut()) {
            ("memTemplParams", ..) => template = Some(first),
            ("memItemLeft" | "memTemplItemLeft", ..) => {
                let mut item = item(walk, template.take(), first, &rest);
                if let Some(member) = item.member.as_mut().filter(|_| are_friends) {
                    member.signature.labels.push("friend".to_owned());
                }
                items.push(item);
            }
            ("mdescLeft", Some(item)) => {
                for cell in cells(*row) {
                    item.cells[2].extend(walk.cell_of(cell));
                }
            }
            ("memSeparator", ..) => {}
            _ => {
                push_table(walk, &mut items);
                // Only the heading says so, where a friend has no detail.
                are_friends = row.find(|each| each.anchor_name() == "friends").is_some();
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
    let is_name_first = rest.first().is_some_and(|next| next.class() == "memItemLeft");
    let (type_cell, cells) =
        if is_name_first { (None, [&[left], rest].concat()) } else { (Some(left), rest.to_vec()) };
    let named = cells.first().copied().and_then(name_in);
    let (name, address) =
        (named.map_or_default(|name| tight_name(&name.text())), named.and_then(Element::href));
    walk.rules.row_anchor = address.map(|href| href::split(href).1.to_owned());
    // A macro's value is set off by no-break spaces, a function's parameters by an ordinary one.
    let is_function =
        named.and_then(|name| name.following().next()?.text()).is_some_and(|next| next.starts_with(" ("));

    let mut head =
        template.map_or_default(|template| template_line(walk.code_line(|walk| walk.children(template))));
    let mut type_ =
        type_cell.map_or_default(|cell| tight_templates(walk.code_line(|walk| walk.children(cell))));
    let mut anchors = [head.take_anchors(), type_.take_anchors()].concat();
    // The values of a nameless enum have anchors too, so the member's own is noted first.
    let own_anchor = walk.references.last_anchor().to_owned();
    let mut text = Text::default();
    for cell in cells {
        text.join(" ", Style::CODE, &tight_templates(walk.code_line(|walk| walk.children(cell))));
    }
    if is_name_first {
        anchors.extend(text.take_leading_anchors());
    }
    let (start, end) = text.as_str().find(&name).map_or((0, 0), |start| (start, start + name.len()));
    if is_function && text.as_str()[end..].starts_with(" (") {
        text = text.edited(&[(end..end + 1, "")]);
    }

    let mut row = Row::default();
    let values = enum_values(&type_, &text).filter(|(braces, _)| *braces >= end);
    if !anchors.is_empty() {
        // A member with no detail has its anchor here.
        let kind = if values.is_some() {
            MemberKind::Enum
        } else {
            kind_of(&format!("{} {name}", type_.as_str()), is_function)
        };
        let mut whole = type_.clone();
        whole.join(
            " ",
            Style::CODE,
            &text.slice(0..values.as_ref().map_or(text.as_str().len(), |(start, _)| *start)),
        );
        let shift = type_.as_str().len() + usize::from(!type_.is_blank());
        let mut signature = if start == end {
            Signature::default()
        } else {
            declaration::parse(&whole.linked(None), shift + start..shift + end)
        };
        signature.heads = if head.is_empty() { Vec::new() } else { vec![head.clone().linked(None)] };
        signature.values = values.map_or_default(|(_, values)| values);
        let overload = declaration::overload(&signature, str::to_owned);
        let (owner, name) = name
            .rsplit_once("::")
            .filter(|_| !name.contains("operator"))
            .map_or((None, &*name), |(owner, name)| (Some(without_arguments(owner)), name));
        let mut member = Member { owner, overload, ..Member::new(name.to_owned(), kind, signature) };
        walk.rules.in_summary.insert(own_anchor);
        walk.references.declare(&mut member);
        row.member = Some(Box::new(member));
    } else if let Some((page, anchor)) = address.map(href::split).filter(|(_, anchor)| !anchor.is_empty()) {
        walk.rules.names.insert(anchor.to_owned(), name.clone());
        // The enum's own signature lists the values, unless that is on a page with no summary.
        if let Some((start, values)) = values.filter(|_| !page.contains(anchor)) {
            walk.rules.values.insert(anchor.to_owned(), values);
            text = text.slice(0..start);
        }
    }
    head.join(" ", Style::CODE, &type_);
    let member = anchors.into_iter().map(Block::Anchor).chain(Block::paragraph(text)).collect();
    row.cells = vec![Block::body(head), member, Vec::new()];
    let own = address.map(|href| walk.references.link(href));
    let others = if own.is_some() && row.member.is_none() { OtherLinks::Dropped } else { OtherLinks::Kept };
    link_once(&mut row, &Summary::new(&COLUMNS, Vec::new()).columns, own, others);
    row
}

/// Where the braces of an enum's row start, with the space before them, and the values in them.
fn enum_values(type_: &Text, text: &Text) -> Option<(usize, Vec<Text>)> {
    let code = text.as_str();
    let open = code.find('{').filter(|_| {
        type_.as_str().split(' ').any(|word| word == "enum") && text.anchors().next().is_none()
    })?;
    let close = closing(code, open).filter(|close| close + 1 == code.len())?;
    let values = declaration::separated(&text.slice(open + 1..close).linked(None));
    Some((code[..open].trim_end().len(), values.iter().map(without_scope).collect()))
}

/// On a topic's or a file's page, a value that has a description is written with its scope.
fn without_scope(value: &Text) -> Text {
    let code = value.as_str();
    let name = outermost(code, b'=').next().map_or(code, |at| &code[..at]);
    value.slice(name.rfind("::").map_or(0, |at| at + "::".len())..code.len())
}

/// The member that a cell names, whose anchor has just been read.
pub fn declared(walk: &mut Walk<Doxygen>, name: &Text, kind: MemberKind) -> Box<Member> {
    let signature = Signature { name: Text::styled(name.as_str(), Style::CODE), ..Signature::default() };
    let bare = name.as_str().split(['[', ':', ' ']).next().unwrap_or_default();
    let mut member = Member::new(bare.to_owned(), kind, signature);
    walk.references.declare(&mut member);
    Box::new(member)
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
        let (mut item, mut member) = (vec![Vec::new(); 4], None);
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
                member = Some(declared(
                    walk,
                    &text,
                    if item[0].is_empty() { MemberKind::Value } else { MemberKind::Field },
                ));
            }
            item[column] = Block::body(text);
        }
        if item.iter().any(|cell| !cell.is_empty()) {
            items.push(Row { member, ..Row::new(item) });
        }
    }
    if !items.is_empty() {
        let mut summary = Summary::new(
            &[ColumnRole::Type, ColumnRole::Name, ColumnRole::Value, ColumnRole::Description],
            items,
        );
        summary.columns[1].head = Some(title);
        // A field's type and name are one declaration.
        if summary.rows.iter().any(|row| !row.cells[0].is_empty()) {
            summary.columns[1].role = ColumnRole::Member;
            summary.rows.iter_mut().for_each(|row| link_once(row, &summary.columns, None, OtherLinks::Kept));
        }
        walk.push(Part::Summary(summary));
    }
}
