//! Block content.

use super::{AnchorId, LinkId, Part, Style, Text};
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
    /// A list whose items are not simply counted upwards in digits.
    MarkedList(MarkedList),
    Quote(Vec<Block>),
    Note(Note),
    Table(Table),
    /// Content that an author folded away.
    Details {
        summary: Text,
        body: Vec<Block>,
    },
    Diagram(Diagram),
    Rule,
    Part(Box<Part>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarkedList {
    pub numbering: Numbering,
    /// One for each item.
    pub values: Vec<i32>,
    pub items: Vec<Vec<Block>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Numbering {
    Digits,
    LowerLetters,
    UpperLetters,
    LowerRoman,
    UpperRoman,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub text: Text,
    pub language: CodeLanguage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CodeLanguage {
    /// The language that the page documents, which is known only when the whole site is read.
    OfPage,
    /// The same if the code looks like it, since an example may as well be a command or its output.
    Unstated,
    Plain,
    Named(String),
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
    pub maker: TableMaker,
}

/// Who laid a table out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableMaker {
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
    pub picture: super::Picture,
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
    /// None if there is no text.
    pub fn paragraph(text: Text) -> Option<Self> {
        (!text.is_empty()).then_some(Self::Paragraph(text))
    }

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

    pub fn is_anchor(&self) -> bool {
        matches!(self, Self::Anchor(_))
    }

    pub fn part(&self) -> Option<&Part> {
        if let Self::Part(part) = self { Some(part) } else { None }
    }

    pub fn part_mut(&mut self) -> Option<&mut Part> {
        if let Self::Part(part) = self { Some(part) } else { None }
    }

    /// Calls `each` on the lines of text that the block holds itself.
    pub fn for_each_text(&self, mut each: impl FnMut(&Text)) {
        match self {
            Self::Paragraph(text)
            | Self::Heading { text, .. }
            | Self::Note(Note { title: text, .. })
            | Self::Code(Code { text, .. })
            | Self::Details { summary: text, .. } => each(text),
            Self::Part(part) => part.for_each_text(each),
            _ => {}
        }
    }

    /// Calls `each` on the lists of blocks directly within this one.
    pub fn for_each_body(&mut self, mut each: impl FnMut(&mut Vec<Self>)) {
        match self {
            Self::List { items, .. } | Self::MarkedList(MarkedList { items, .. }) => {
                items.iter_mut().for_each(each)
            }
            Self::Quote(body) | Self::Note(Note { body, .. }) | Self::Details { body, .. } => each(body),
            Self::Table(table) => table.rows.iter_mut().flatten().for_each(|cell| each(&mut cell.blocks)),
            Self::Part(part) => part.for_each_body(each),
            _ => {}
        }
    }
}

impl Cell {
    pub fn new(blocks: Vec<Block>) -> Self {
        Self { blocks, is_header: false, columns: 1, rows: 1 }
    }
}

/// Calls `visitor` on every block, in the order in which they are printed.
pub fn visit(blocks: &mut [Block], visitor: &mut dyn FnMut(&mut Block)) {
    for block in blocks {
        visitor(block);
        block.for_each_body(|body| visit(body, visitor));
    }
}

/// A page's blocks in one allocation. Every body waits for the plan, and as trees they would take
/// several times the memory.
#[derive(Default)]
pub struct PackedBody(Box<[u8]>);

impl PackedBody {
    pub fn pack(blocks: &[Block], size_of_page: usize) -> Result<Self> {
        let mut bytes = Vec::with_capacity(size_of_page / 2);
        postcard::to_extend(blocks, &mut bytes)?;
        Ok(Self(bytes.into()))
    }

    pub fn unpack(&self) -> Result<Vec<Block>> {
        Ok(postcard::from_bytes(&self.0)?)
    }
}
