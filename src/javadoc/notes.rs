//! Comments and their block tags: parameters, "Specified by", deprecation and the rest.

use super::member;
use super::rules::{Javadoc, comment};
use crate::html::{Child, Definition, Element, Visit, Walk, definitions};
use crate::model::{Block, Note, NoteKind, PageKind, Style};

/// Reads a `div.block`, which in 7 and 8 may be a deprecation.
pub fn block<'d>(walk: &mut Walk<'d, Javadoc>, block: Element<'d>) {
    let is_label = |label: Element| {
        label.is("span") && matches!(label.class(), "deprecatedLabel" | "deprecated-label" | "strong")
    };
    if block.first().is_some_and(is_label) {
        deprecation(walk, &block.children().collect::<Vec<_>>());
    } else {
        comment(walk, |walk| walk.children(block));
    }
}

/// Reads a label and the reason after it.
pub fn deprecation<'d>(walk: &mut Walk<'d, Javadoc>, nodes: &[Child<'d>]) {
    let mut shown = nodes.iter().skip_while(|node| node.is_blank());
    let Some(label) = shown.next() else { return };
    let title = walk.line(|walk| walk.node(*label));
    let body = walk.blocks(|walk| {
        comment(walk, |walk| {
            for node in shown {
                // The generator puts the whole reason in italics.
                match node.element().filter(|reason| reason.is("i")) {
                    Some(reason) => walk.children(reason),
                    None => walk.node(*node),
                }
            }
        });
    });
    walk.push(Block::Note(Note { kind: NoteKind::Warning, title, body }));
}

/// Before 7, "Deprecated." is bold text that a no-break space follows.
pub fn is_old_deprecation(label: Element) -> bool {
    label.is("b")
        && matches!(label.following().next(), Some(Child::Text(text)) if text.trim_ascii() == "\u{a0}")
}

/// A type's deprecation stands loose before its declaration, where only its label can be marked.
pub fn old_deprecated_type<'d>(walk: &mut Walk<'d, Javadoc>, label: Element<'d>) -> Visit {
    if walk.rules.kind != PageKind::Type || walk.rules.has_declaration || !is_old_deprecation(label) {
        return Visit::Plain;
    }
    deprecation(walk, &[Child::Element(label)]);
    Visit::Done
}

pub fn read<'d>(walk: &mut Walk<'d, Javadoc>, list: Element<'d>) -> Visit {
    let rules = &walk.rules;
    let has_bold_label =
        list.first().filter(|term| term.is("dt")).and_then(Element::first).is_some_and(|label| label.is("b"));
    let is_index = list.class() == "index"
        || rules.kind == PageKind::Index && list.first().and_then(Element::first).is_some_and(is_index_term);
    if is_index && !rules.is_in_comment {
        walk.push_definitions(list, Style::PLAIN);
    } else if rules.is_old
        && rules.kind == PageKind::Type
        && !rules.has_declaration
        && list.elements().all(|term| term.is("dt"))
        && !has_bold_label
    {
        member::signature(walk, list);
    } else if list.class() == "notes" || !rules.is_in_comment || rules.is_old && has_bold_label {
        definitions(list).into_iter().for_each(|definition| tag(walk, definition));
    } else {
        return Visit::Plain;
    }
    Visit::Done
}

fn is_index_term(name: Element) -> bool {
    name.href().is_some() || name.links().next().is_some()
}

fn tag<'d>(walk: &mut Walk<'d, Javadoc>, Definition { term, body }: Definition<'d>) {
    let Some(term) = term else {
        // Before 7 a member's whole text is in entries with no term.
        for node in body {
            match node.element().filter(|entry| entry.first().is_some_and(is_old_deprecation)) {
                Some(entry) => deprecation(walk, &entry.children().collect::<Vec<_>>()),
                None => comment(walk, |walk| walk.node(node)),
            }
        }
        return;
    };
    let label = walk.line_of(term);
    let mut entries: Vec<Vec<Block>> = Vec::new();
    for node in body {
        let blocks = walk.cell(|walk| comment(walk, |walk| walk.node(node)));
        match entries.last_mut() {
            Some(last) if !node.element().is_some_and(|entry| entry.is("dd")) => last.extend(blocks),
            _ => entries.push(blocks),
        }
    }
    entries.retain(|entry| !entry.is_empty());
    let named = entries.iter_mut().map(|entry| name_with_colon(entry)).filter(|is_named| *is_named).count();
    let mut body = if named > 0 || entries.len() > 1 {
        walk.blocks(|walk| walk.push_list(None, entries))
    } else {
        entries.concat()
    };
    // From 17 on, even a single "See Also" is a list.
    if let (0, [Block::List { items, .. }]) = (named, &mut body[..])
        && let [item] = &mut items[..]
    {
        body = std::mem::take(item);
    }
    walk.extend(Block::labelled(label, body));
}

/// Turns "`name` - text" into "`name`: text". False if the entry does not start with a name.
fn name_with_colon(entry: &mut [Block]) -> bool {
    let Some(Block::Paragraph(text)) = entry.iter_mut().find(|block| !matches!(block, Block::Anchor(_)))
    else {
        return false;
    };
    let end = text
        .runs()
        .take_while(|(_, _, format)| format.style.has(Style::CODE))
        .last()
        .map_or(0, |(range, ..)| range.end);
    let edit = match &text.as_str()[end..] {
        _ if end == 0 => return false,
        " -" => (end..end + 2, ""),
        rest if rest.starts_with(" - ") => (end..end + 2, ":"),
        _ => return false,
    };
    *text = std::mem::take(text).edited(&[edit]);
    true
}
