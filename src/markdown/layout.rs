//! How the parts of an API look: each becomes the plain blocks that are printed.

use super::{Setting, signature, summary};
use crate::model::{
    Block, Deprecation, Inherited, Label, LinkKind, Member, Note, NoteKind, Part, Relations, Section, Style,
    Subtitle, Term, Text,
};
use std::ops::Range;

pub const DOT: &str = " · ";
const ARROW: &str = " → ";
/// A fold around two lines of names would hide next to nothing.
const LONGEST_UNFOLDED: usize = 200;

/// The same content, with no [`Part`] left in it.
pub fn lay_out(mut blocks: Vec<Block>, setting: &Setting) -> Vec<Block> {
    lay_out_in_place(&mut blocks, setting);
    blocks
}

fn lay_out_in_place(blocks: &mut Vec<Block>, setting: &Setting) {
    if blocks.iter().all(|block| block.part().is_none()) {
        return blocks
            .iter_mut()
            .for_each(|block| block.for_each_body(|body| lay_out_in_place(body, setting)));
    }
    let mut out = Vec::with_capacity(2 * blocks.len());
    add_blocks(&mut out, std::mem::take(blocks), setting);
    *blocks = out;
}

fn add_blocks(out: &mut Vec<Block>, blocks: Vec<Block>, setting: &Setting) {
    for mut block in blocks {
        // A member looks at the parts of its body first.
        if !matches!(block.part(), Some(Part::Member(_))) {
            block.for_each_body(|body| lay_out_in_place(body, setting));
        }
        match block {
            Block::Part(part) => add_part(out, *part, setting),
            block => out.push(block),
        }
    }
}

fn add_part(out: &mut Vec<Block>, part: Part, setting: &Setting) {
    match part {
        Part::Subtitle(subtitle) => out.extend(Block::paragraph(subtitle_line(subtitle, setting))),
        Part::Declaration(declaration) => {
            let links = signature::add(out, &declaration.includes, declaration.signature, setting);
            out.extend(Block::paragraph(links));
        }
        Part::Relations(relations) => out.extend(Block::paragraph(relations_line(&relations, setting))),
        Part::Source(places) => {
            let line = labelled_line(setting.labels.get(Label::Source), ": ", &joined(&places, ", "));
            out.extend(Block::paragraph(line));
        }
        Part::Ancestry(types) => out.extend(Block::paragraph(joined(&types, ARROW))),
        Part::Summary(rows) => out.push(summary::block(rows, setting)),
        Part::Inherited(Inherited { title, members }) => match &members[..] {
            [Block::Paragraph(names)] if names.as_str().len() <= LONGEST_UNFOLDED => {
                add_labelled(out, title, members)
            }
            _ => out.push(Block::Details { summary: title, body: members }),
        },
        Part::Member(member) => _ = add_member(out, *member, setting),
        Part::Section(Section { title, body, .. }) => add_labelled(out, title, body),
        Part::Terms(terms) => {
            out.push(Block::List { start: None, items: terms.into_iter().map(term_item).collect() })
        }
        Part::Deprecation(Deprecation { title, reason }) => {
            out.push(Block::Note(Note { kind: NoteKind::Warning, title, body: reason }))
        }
    }
}

/// Adds a member's heading, its signature, and its description. That ends in one line with the links of the
/// signature and the places in the source. Returns where the signature's blocks are.
pub fn add_member(out: &mut Vec<Block>, mut member: Member, setting: &Setting) -> Range<usize> {
    out.extend(member.level.map(|level| Block::Heading { level, text: member.title() }));
    let start = out.len();
    let mut last_line = signature::add(out, &[], Some(member.signature), setting);
    let signature = start..out.len();
    for block in member.body.extract_if(.., |block| matches!(block.part(), Some(Part::Source(_)))) {
        if let Some(Part::Source(places)) = block.part() {
            last_line.join(DOT, Style::PLAIN, &joined(places, ", "));
        }
    }
    add_blocks(out, member.body, setting);
    out.extend(Block::paragraph(last_line));
    signature
}

pub fn joined<'t>(texts: impl IntoIterator<Item = &'t Text>, separator: &str) -> Text {
    let mut line = Text::default();
    texts.into_iter().for_each(|text| line.join(separator, Style::PLAIN, text));
    line
}

/// Nothing, if there is nothing to label.
pub fn labelled_line(label: &str, separator: &str, text: &Text) -> Text {
    if text.is_blank() { text.clone() } else { joined([&Text::plain(label), text], separator) }
}

/// A link to a page that is left out would say nothing as text.
fn subtitle_line(mut subtitle: Subtitle, setting: &Setting) -> Text {
    subtitle.appendices.retain(|text| {
        text.links().iter().all(|(link, _)| setting.destinations.kind(*link) != LinkKind::LeftOut)
    });
    let labels = Text::styled(&subtitle.labels.join(", "), Style::EMPHASIS);
    joined([&labels, &subtitle.topics].into_iter().chain(&subtitle.appendices), DOT)
}

fn relations_line(Relations { bases, subtypes }: &Relations, setting: &Setting) -> Text {
    let sentence = |label: Label, types: &[Text]| {
        let mut sentence = labelled_line(setting.labels.get(label), " ", &joined(types, ", "));
        sentence.push_str(if types.is_empty() { "" } else { "." }, Style::PLAIN);
        sentence
    };
    joined([&sentence(Label::Inherits, bases), &sentence(Label::InheritedBy, subtypes)], " ")
}

fn term_item(Term { mut name, direction, description }: Term) -> Vec<Block> {
    if let Some(direction) = direction {
        name.push_str(&format!(" ({direction})"), Style::PLAIN);
    }
    Block::led_by(name, ": ", description)
}

/// Adds `body` under a bold label such as "Parameters" or "Returns".
fn add_labelled(out: &mut Vec<Block>, label: Text, mut body: Vec<Block>) {
    let mut label = label.trimmed_end(&[':', '：', ' ']).with_style(Style::STRONG);
    if label.is_blank() {
        body = Block::led_by(label, "", body);
    } else if matches!(body[..], [Block::Paragraph(_)]) {
        label.push_str(":", Style::STRONG);
        body = Block::led_by(label, " ", body);
    } else {
        out.push(Block::Paragraph(label));
    }
    out.append(&mut body);
}
