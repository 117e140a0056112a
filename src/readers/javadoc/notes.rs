//! Comments and their block tags: parameters, "Specified by", deprecation and the rest.

use super::member;
use super::rules::{Javadoc, comment};
use crate::dom::{Child, Element};
use crate::model::{Block, Deprecation, PageKind, Part, Role, Section, Style, Term, Text};
use crate::readers::common::list::{Definition, definitions};
use crate::readers::common::{Visit, Walk, list};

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
    let reason = walk.blocks(|walk| {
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
    walk.push(Part::Deprecation(Deprecation { title, reason }));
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
        list::read_definitions(walk, list, Style::PLAIN);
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
    let terms: Vec<_> = entries.into_iter().map(term_of).collect();
    let mut body = if terms.iter().any(|term| !term.name.is_empty()) {
        vec![Part::Terms(terms).into()]
    } else if terms.len() > 1 {
        walk.blocks(|walk| list::add(walk, None, terms.into_iter().map(|term| term.description).collect()))
    } else {
        terms.into_iter().flat_map(|term| term.description).collect()
    };
    // From 17 on, even a single "See Also" is a list.
    if let [Block::List { items, .. }] = &mut body[..]
        && let [item] = &mut items[..]
    {
        body = std::mem::take(item);
    }
    walk.push(Part::Section(Section { role: role(term, &label), title: label, body }));
}

/// Up to 15 a label has a class. Later only its words tell, in the four languages that javadoc has.
fn role(term: Element, label: &Text) -> Role {
    match (term.first().map_or("", Element::class), label.as_str().trim_end_matches([':', '：'])) {
        ("returnLabel", _) | (_, "Returns" | "戻り値" | "返回" | "Gibt zurück") => Role::Results,
        ("throwsLabel", _) | (_, "Throws" | "例外" | "抛出" | "Löst aus") => Role::Exceptions,
        ("overrideSpecifyLabel", _)
        | (
            _,
            "Overrides"
            | "オーバーライド"
            | "覆盖"
            | "Setzt außer Kraft"
            | "Specified by"
            | "定義"
            | "指定者"
            | "Angegeben von",
        ) => Role::Overrides,
        (_, "Type Parameters" | "型パラメータ" | "类型参数" | "Typparameter") => {
            Role::TypeParameters
        }
        (_, "Since" | "導入されたバージョン" | "从以下版本开始" | "Seit") => Role::Since,
        _ => Role::Other,
    }
}

/// Takes "`name` - text" apart. An entry that does not start with a name gets an empty one.
fn term_of(mut description: Vec<Block>) -> Term {
    let mut name = Text::default();
    if let Some(at) = description.iter().position(|block| !block.is_anchor())
        && let Block::Paragraph(text) = &description[at]
        && let Some((last, ..)) =
            text.spans().take_while(|(_, _, format)| format.style.has(Style::CODE)).last()
        && let rest = &text.as_str()[last.end..]
        && (rest == " -" || rest.starts_with(" - "))
    {
        name = text.slice(0..last.end);
        let rest = text.slice(last.end + " - ".len()..text.as_str().len());
        match Block::paragraph(rest) {
            Some(rest) => description[at] = rest,
            None => _ = description.remove(at),
        }
    }
    Term { name, direction: None, description }
}
