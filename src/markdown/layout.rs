//! How the parts of an API look: each becomes the plain blocks that are printed.

use super::{Setting, signature, summary};
use crate::model::{
    Block, Deprecation, Inherited, Label, LinkKind, Member, Note, NoteKind, Part, Relations, Section, Style,
    Subtitle, Term, Text,
};

pub const DOT: &str = " · ";
const ARROW: &str = " → ";
/// A fold around two lines of names would hide next to nothing.
const LONGEST_UNFOLDED: usize = 200;

/// The same content, with no [`Part`] left in it.
pub fn lay_out(blocks: Vec<Block>, setting: &Setting) -> Vec<Block> {
    let mut out = Vec::with_capacity(blocks.len());
    for mut block in blocks {
        // A member looks at the parts of its body first.
        if !matches!(block.part(), Some(Part::Member(_))) {
            block.for_each_body(|body| {
                if body.iter().any(|block| !matches!(block, Block::Paragraph(_) | Block::Anchor(_))) {
                    *body = lay_out(std::mem::take(body), setting);
                }
            });
        }
        match block {
            Block::Part(part) => out.extend(blocks_of(*part, setting)),
            block => out.push(block),
        }
    }
    out
}

fn blocks_of(part: Part, setting: &Setting) -> Vec<Block> {
    match part {
        Part::Subtitle(subtitle) => Block::body(subtitle_line(subtitle, setting)),
        Part::Declaration(declaration) => {
            let mut printed = signature::print(&declaration.includes, declaration.signature, setting);
            printed.blocks.extend(Block::body(printed.links));
            printed.blocks
        }
        Part::Relations(relations) => Block::body(relations_line(&relations, setting)),
        Part::Source(places) => {
            Block::body(labelled_line(setting.labels.get(Label::Source), ": ", &joined(&places, ", ")))
        }
        Part::Ancestry(types) => Block::body(joined(&types, ARROW)),
        Part::Summary(rows) => summary::blocks(rows, setting),
        Part::Inherited(Inherited { title, members }) => match &members[..] {
            [Block::Paragraph(names)] if names.as_str().len() <= LONGEST_UNFOLDED => labelled(title, members),
            _ => vec![Block::Details { summary: title, body: members }],
        },
        Part::Member(member) => member_parts(member, setting).into_iter().flatten().collect(),
        Part::Section(Section { title, body, .. }) => labelled(title, body),
        Part::Terms(terms) => {
            vec![Block::List { start: None, items: terms.into_iter().map(term_item).collect() }]
        }
        Part::Deprecation(Deprecation { title, reason }) => {
            vec![Block::Note(Note { kind: NoteKind::Warning, title, body: reason })]
        }
    }
}

/// A member's heading, its signature, and its description. That ends in one line with the links of the
/// signature and the places in the source.
pub fn member_parts(mut member: Member, setting: &Setting) -> [Vec<Block>; 3] {
    let heading = member.level.map(|level| Block::Heading { level, text: member.title() });
    let printed = signature::print(&[], Some(member.signature), setting);
    let mut last_line = printed.links;
    for block in member.body.extract_if(.., |block| matches!(block.part(), Some(Part::Source(_)))) {
        if let Some(Part::Source(places)) = block.part() {
            last_line.join(DOT, Style::PLAIN, &joined(places, ", "));
        }
    }
    let mut description = lay_out(member.body, setting);
    description.extend(Block::body(last_line));
    [heading.into_iter().collect(), printed.blocks, description]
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

/// `body` under a bold label such as "Parameters" or "Returns".
fn labelled(label: Text, mut body: Vec<Block>) -> Vec<Block> {
    let mut label = label.trimmed_end(&[':', '：', ' ']).with_style(Style::STRONG);
    if label.is_blank() {
        return Block::led_by(label, "", body);
    }
    if matches!(body[..], [Block::Paragraph(_)]) {
        label.push_str(":", Style::STRONG);
        return Block::led_by(label, " ", body);
    }
    body.insert(0, Block::Paragraph(label));
    body
}
