//! The labelled sections of a comment: parameters, return values, notes and their kin.

use super::rules::Doxygen;
use crate::dom::{Child, Element, cells, rows};
use crate::model::{
    Block, ColumnRole, Deprecation, MemberKind, Note, NoteKind, Part, Role, Row, Section, Style, Summary,
    Term, Text,
};
use crate::readers::common::headings::SECTION_RANK;
use crate::readers::common::list::{Definition, definitions};
use crate::readers::common::{Visit, Walk, headings, list};

pub fn read<'d>(walk: &mut Walk<'d, Doxygen>, list: Element<'d>) -> Visit {
    let has_bold_term = || list.first().and_then(Element::first).is_some_and(|label| label.is("b"));
    match list.class() {
        "reflist" | "citelist" => list::read_definitions(walk, list, Style::PLAIN),
        "classindex" => definitions(list).into_iter().for_each(|letter| index_letter(walk, letter)),
        "" if !has_bold_term() => return Visit::Plain,
        _ => definitions(list).into_iter().for_each(|definition| section(walk, list, definition)),
    }
    Visit::Done
}

fn index_letter<'d>(walk: &mut Walk<'d, Doxygen>, letter: Definition<'d>) {
    let title = letter.term.map_or_default(|term| walk.line_of(term));
    headings::add(walk, SECTION_RANK, title);
    let items = letter.body.into_iter().map(|entry| walk.blocks(|walk| walk.node(entry))).collect();
    list::add(walk, None, items);
}

fn section<'d>(walk: &mut Walk<'d, Doxygen>, list: Element<'d>, Definition { term, body }: Definition<'d>) {
    let title = term.map_or_default(|term| walk.line_of(term));
    let body = walk.blocks(|walk| {
        for child in body {
            let Some(text) = child.element().filter(|each| each.is("dd")) else {
                walk.node(child);
                continue;
            };
            headings::authored(walk, |walk| {
                for child in text.children() {
                    match child.element().filter(|each| is_name_table(*each)) {
                        Some(table) => names(walk, table),
                        None => walk.node(child),
                    }
                }
            });
        }
    });
    // Before 1.6 only the label says what a section is.

    let label = title.as_str().trim_end_matches(':').to_ascii_lowercase();
    let class = if list.class().is_empty() { &label } else { list.classes().last().unwrap_or_default() };
    if class == "deprecated" {
        walk.push(Part::Deprecation(Deprecation { title, reason: body }));
    } else if let Some(kind) = note_kind(class) {
        walk.push(Block::Note(Note { kind, title, body }));
    } else {
        walk.push(Part::Section(Section { role: role(class), title, body }));
    }
}

fn role(class: &str) -> Role {
    match class {
        "params" => Role::Parameters,
        "tparams" => Role::TypeParameters,
        "return" | "retval" => Role::Results,
        "exception" => Role::Exceptions,
        "since" => Role::Since,
        _ => Role::Other,
    }
}

fn note_kind(class: &str) -> Option<NoteKind> {
    Some(match class {
        "note" | "remark" | "todo" => NoteKind::Note,
        "attention" | "important" => NoteKind::Important,
        "warning" => NoteKind::Warning,
        "bug" => NoteKind::Caution,
        _ => return None,
    })
}

/// A table of parameters, exceptions or return values or, before 1.8, of enum values.
fn is_name_table(table: Element) -> bool {
    let is_old_row = |row: Element| {
        let own: Vec<_> = cells(row).collect();
        matches!(own[..], [.., name, _] if name.first().is_some_and(|first| first.is("em")))
    };
    table.is("table")
        && match table.class() {
            "params" | "tparams" | "exception" | "retval" => true,
            "" => rows(table).all(is_old_row),
            _ => false,
        }
}

fn names<'d>(walk: &mut Walk<'d, Doxygen>, table: Element<'d>) {
    let (mut items, mut values, mut is_enum) = (Vec::new(), Vec::new(), false);
    for row in rows(table) {
        let own: Vec<_> = cells(row).collect();
        let Some((description, leading)) = own.split_last() else { continue };
        let (mut name, mut direction) = (Text::default(), None);
        for cell in leading {
            let text = walk.code_line(|walk| walk.contents(*cell));
            match text.as_str().strip_circumfix('[', ']') {
                Some(words) if Some(cell) != leading.last() => direction = Some(words.to_owned()),
                _ => name.join(" ", Style::CODE, &text),
            }
        }
        let value = if name.anchors().next().is_some() {
            Some(super::summary::declared(walk, &name, MemberKind::Value))
        } else {
            None
        };
        is_enum |= value.is_some();
        values.push(value);

        let read = |walk: &mut Walk<'d, Doxygen>| walk.node(Child::Element(*description));
        let description = if is_enum { walk.cell(read) } else { walk.blocks(read) };
        items.push(Term { name, direction, description });
    }
    if is_enum {
        let rows = items
            .into_iter()
            .zip(values)
            .map(|(term, member)| Row { member, ..Row::new([Block::body(term.name), term.description]) })
            .collect();
        walk.push(Part::Summary(Summary::new(&[ColumnRole::Name, ColumnRole::Description], rows)));
    } else {
        walk.push(Part::Terms(items));
    }
}
