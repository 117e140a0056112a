//! Block content.

use super::{AnchorId, LinkId, Style, Text};
use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Anchor(AnchorId),
    Heading {
        level: u8,
        text: Text,
    },
    Paragraph(Text),
    Code(Code),
    /// A displayed formula, in TeX.
    Math(String),
    /// `start` is the first number of a numbered list.
    List {
        start: Option<u32>,
        items: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    Note(Note),
    Table(Table),
    /// Content that is folded away.
    Details {
        summary: String,
        body: Vec<Block>,
    },
    Diagram(Diagram),
    Rule,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub text: Text,
    pub language: CodeLanguage,
    pub role: CodeRole,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CodeLanguage {
    /// The language that the page documents, which is known only when the whole site is read.
    OfPage,
    Plain,
    Named(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CodeRole {
    /// A declaration, with labels such as `inline` and `static`.
    Signature(Vec<String>),
    Example,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub kind: NoteKind,
    pub title: Text,
    pub body: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoteKind {
    Note,
    Important,
    Warning,
    Caution,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub rows: Vec<Vec<Cell>>,
    pub origin: Origin,
}

/// Who laid a table out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Generator,
    Author,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub blocks: Vec<Block>,
    pub is_header: bool,
    pub columns: u32,
    pub rows: u32,
}

/// A picture whose parts may be links.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    pub picture: LinkId,
    pub alt: String,
    pub areas: Vec<Area>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub link: LinkId,
    pub shape: String,
    pub coords: String,
}

impl Block {
    /// A paragraph as a body of its own; empty if there is no text.
    pub fn body(text: Text) -> Vec<Self> {
        if text.is_empty() { Vec::new() } else { vec![Self::Paragraph(text)] }
    }

    /// `body` with `lead` in front of it: on the same line if it opens with a paragraph.
    pub fn led_by(mut lead: Text, separator: &str, mut body: Vec<Self>) -> Vec<Self> {
        match body.iter_mut().find(|block| !matches!(block, Self::Anchor(_))) {
            _ if lead.is_empty() => {}
            Some(Self::Paragraph(first)) => {
                lead.join(separator, Style::PLAIN, first);
                *first = lead;
            }
            _ => body.insert(0, Self::Paragraph(lead)),
        }
        body
    }

    /// `body` under a bold label such as "Parameters" or "Returns".
    pub fn labelled(label: Text, mut body: Vec<Self>) -> Vec<Self> {
        let mut label = label.trimmed_end(&[':', '：', ' ']).with_style(Style::STRONG);
        if label.is_blank() {
            return Self::led_by(label, "", body);
        }
        if matches!(body[..], [Self::Paragraph(_)]) {
            label.push_str(":", Style::STRONG);
            return Self::led_by(label, " ", body);
        }
        body.insert(0, Self::Paragraph(label));
        body
    }
}

impl Cell {
    pub fn new(blocks: Vec<Block>) -> Self {
        Self { blocks, is_header: false, columns: 1, rows: 1 }
    }
}

impl Table {
    /// A generator's table, less the columns that are empty in every row.
    pub fn summary(headers: Vec<Text>, rows: Vec<Vec<Vec<Block>>>) -> Self {
        let mut used = vec![false; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &rows {
            row.iter().zip(&mut used).for_each(|(cell, used)| *used |= !cell.is_empty());
        }
        let keep = |row: Vec<Vec<Block>>, is_header: bool| -> Vec<Cell> {
            let cells = row.into_iter().zip(&used).filter(|(_, used)| **used);
            cells.map(|(blocks, _)| Cell { is_header, ..Cell::new(blocks) }).collect()
        };
        let mut head: Vec<_> = headers.into_iter().map(Block::body).collect();
        head.resize(used.len(), Vec::new());
        let rows = std::iter::once(keep(head, true)).chain(rows.into_iter().map(|row| keep(row, false)));
        Self { rows: rows.collect(), origin: Origin::Generator }
    }
}

/// Calls `visitor` on every block, in the order in which they are printed.
pub fn visit(blocks: &mut [Block], visitor: &mut impl FnMut(&mut Block)) {
    for block in blocks {
        visitor(block);
        match block {
            Block::List { items, .. } => items.iter_mut().for_each(|item| visit(item, visitor)),
            Block::Quote(body) | Block::Note(Note { body, .. }) | Block::Details { body, .. } => {
                visit(body, visitor)
            }
            Block::Table(table) => {
                table.rows.iter_mut().flatten().for_each(|cell| visit(&mut cell.blocks, visitor))
            }
            _ => {}
        }
    }
}

/// A page's blocks in one allocation. Every body waits for the plan, and as trees they would take
/// several times the memory.
#[derive(Default)]
pub struct PackedBody(Box<[u8]>);

impl PackedBody {
    pub fn pack(blocks: &[Block]) -> Result<Self> {
        Ok(Self(postcard::to_stdvec(blocks)?.into()))
    }

    pub fn unpack(&self) -> Result<Vec<Block>> {
        Ok(postcard::from_bytes(&self.0)?)
    }
}
