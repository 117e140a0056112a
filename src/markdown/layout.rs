//! How the parts of an API look: each becomes the plain blocks that are printed.

use super::{Setting, signature};
use crate::model::{
    Block, Cell, ColumnRole, Deprecation, Inherited, Member, Note, NoteKind, Part, Section, Style,
};
use crate::model::{Subtitle, Summary, Table, TableMaker, Term, Text};

const DOT: &str = " · ";
const ARROW: &str = " → ";

/// The same content, with no [`Part`] left in it.
pub fn lay_out(blocks: Vec<Block>, setting: &Setting) -> Vec<Block> {
    let mut out = Vec::with_capacity(blocks.len());
    for mut block in blocks {
        block.for_each_body(|body| {
            if body.iter().any(|block| !matches!(block, Block::Paragraph(_) | Block::Anchor(_))) {
                *body = lay_out(std::mem::take(body), setting);
            }
        });
        match block {
            Block::Part(part) => add_part(&mut out, *part, setting),
            // A link in the summary would fight with its click, so then the body repeats it.
            Block::Details { summary, body } if !summary.links().is_empty() => {
                out.push(Block::Details { body: labelled(summary.clone(), body), summary });
            }
            block => out.push(block),
        }
    }
    out
}

fn add_part(out: &mut Vec<Block>, part: Part, setting: &Setting) {
    match part {
        Part::Subtitle(subtitle) => out.extend(Block::body(subtitle_line(&subtitle))),
        Part::Declaration(declaration) => out.extend(signature::blocks(&declaration, setting)),
        Part::Ancestry(types) => out.extend(Block::body(joined(&types, ARROW))),
        Part::Summary(summary) => out.push(Block::Table(summary_table(summary))),
        Part::Inherited(inherited) => add_fold(out, inherited),
        Part::Member(member) => {
            out.extend(member_heading(&member));
            out.extend(signature::blocks(&member.signature, setting));
            out.extend(member.body);
        }
        Part::Section(Section { title, body, .. }) => out.extend(labelled(title, body)),
        Part::Terms(terms) => {
            out.push(Block::List { start: None, items: terms.into_iter().map(term_item).collect() })
        }
        Part::Deprecation(Deprecation { title, reason }) => {
            out.push(Block::Note(Note { kind: NoteKind::Warning, title, body: reason }))
        }
    }
}

pub fn member_heading(member: &Member) -> Option<Block> {
    member.level.map(|level| Block::Heading { level, text: member.title() })
}

fn joined<'t>(texts: impl IntoIterator<Item = &'t Text>, separator: &str) -> Text {
    let mut line = Text::default();
    texts.into_iter().for_each(|text| line.join(separator, Style::PLAIN, text));
    line
}

/// Words such as `inline` and `static`.
pub fn labels(labels: &[String]) -> Text {
    joined(&labels.iter().map(|label| Text::styled(label, Style::CODE)).collect::<Vec<_>>(), " ")
}

fn subtitle_line(subtitle: &Subtitle) -> Text {
    joined([&labels(&subtitle.labels), &subtitle.topics].into_iter().chain(&subtitle.appendices), DOT)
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

fn column_head(role: ColumnRole) -> &'static str {
    match role {
        ColumnRole::Type => "Type",
        ColumnRole::Member => "Member",
        ColumnRole::Name => "Name",
        ColumnRole::Constant => "Constant",
        ColumnRole::Value => "Value",
        ColumnRole::Description => "Description",
        ColumnRole::DeclaredIn => "Declared in",
        ColumnRole::Labels => "Labels",
        ColumnRole::Group => "Group",
        ColumnRole::Other => "",
    }
}

/// A table with a head, less the columns that are empty in every row.
fn summary_table(Summary { columns, rows }: Summary) -> Table {
    let mut is_used = vec![false; rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
    for row in &rows {
        row.cells.iter().zip(&mut is_used).for_each(|(cell, is_used)| *is_used |= !cell.is_empty());
    }
    let keep = |row: Vec<Vec<Block>>, is_header: bool| -> Vec<Cell> {
        let cells = row.into_iter().zip(&is_used).filter(|(_, is_used)| **is_used);
        cells.map(|(blocks, _)| Cell { is_header, ..Cell::new(blocks) }).collect()
    };
    let mut head: Vec<_> = columns
        .into_iter()
        .map(|column| Block::body(column.head.unwrap_or_else(|| Text::plain(column_head(column.role)))))
        .collect();
    head.resize(is_used.len(), Vec::new());
    let rows = std::iter::once(keep(head, true)).chain(rows.into_iter().map(|row| keep(row.cells, false)));
    Table { rows: rows.collect(), maker: TableMaker::Generator }
}

/// Folds inherited members away. Lists in a row share a fold, whose summary names each base.
fn add_fold(out: &mut Vec<Block>, Inherited { title, members }: Inherited) {
    let words = title.as_str().to_owned();
    let mut list = labelled(title, members);
    let last = out.iter().rposition(|block| !block.is_anchor());
    let Some(at) = last.filter(|at| matches!(out[*at], Block::Details { .. })) else {
        return out.push(Block::Details { summary: Text::plain(&words), body: list });
    };
    let mut anchors = out.split_off(at + 1);
    if let Some(Block::Details { summary, body }) = out.last_mut() {
        let same = summary.as_str().split(' ').zip(words.split(' ')).take_while(|(first, own)| first == own);
        let shared: usize = same.map(|(word, _)| word.len() + 1).sum();
        summary.push_str(&format!(", {}", words.get(shared..).unwrap_or(&words)), Style::PLAIN);
        body.append(&mut anchors);
        body.append(&mut list);
    }
}
