//! The walk that every reader shares. A reader's [`Rules`] see each element first; what they leave is
//! read as plain HTML.

use super::document::{Child, Document, Element};
use super::sieve::is_block;
use super::tidy;
use crate::limits::{Exceeded, Limits};
use crate::model::{AnchorId, Block, Code, CodeLanguage, CodeRole, Format, LinkId};
use crate::model::{References, Style, SymbolKind, Text, TextBuilder};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::mem::{replace, take};

/// The rank of a member's heading: that of an `h3`.
const MEMBER_RANK: u8 = 3;

pub trait Rules: Sized {
    fn visit<'d>(walk: &mut Walk<'d, Self>, element: Element<'d>) -> Visit;

    /// The language of a code block that names none.
    fn code_language(code: &str) -> CodeLanguage {
        let code = code.trim();
        if code.starts_with('<') && code.ends_with('>') {
            CodeLanguage::Named("xml".to_owned())
        } else {
            CodeLanguage::OfPage
        }
    }
}

pub enum Visit {
    Done,
    /// No rule applies.
    Plain,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Blocks,
    /// Blocks, but no headings.
    Cell,
    /// One line of text: blocks only separate words.
    Line,
}

/// A member's declaration, as a reader finds it.
pub struct Member {
    pub name: String,
    pub owner: Option<String>,
    pub kind: SymbolKind,
    /// What tells it from its overloads: `(int, char) const`.
    pub overload: String,
    pub signature: Text,
    pub labels: Vec<String>,
}

/// What a walk yields.
pub struct Content {
    pub blocks: Vec<Block>,
    pub references: References,
    /// The names of elements that no chapter can hold.
    pub dropped: Vec<String>,
}

pub struct Walk<'d, R> {
    pub rules: R,
    pub(super) document: &'d Document,
    pub(super) blocks: Vec<Block>,
    pub(super) text: TextBuilder,
    pub(super) format: Format,
    pub(super) mode: Mode,
    /// The ranks of the headings that the walk is under, and how many of them an author's cannot end.
    ranks: (Vec<u8>, usize),
    headings: u32,
    /// The number, the name and the overload text of each member's heading.
    members: Vec<(u32, String, String)>,
    pub(super) references: References,
    pub(super) link_ids: FxHashMap<Cow<'d, str>, LinkId>,
    pub(super) anchor_ids: FxHashMap<&'d str, AnchorId>,
    pub(super) last_anchor: Option<AnchorId>,
    pub(super) maps: Option<FxHashMap<&'d str, Element<'d>>>,
    dropped: Vec<String>,
    pub(super) allowance: usize,
    pub(super) max_growth: usize,
    pub(super) failure: Option<Exceeded>,
}

impl<'d, R: Rules> Walk<'d, R> {
    /// `size` is the page's size in bytes.
    pub fn new(document: &'d Document, rules: R, limits: &Limits, size: usize) -> Self {
        Self {
            rules,
            document,
            blocks: Vec::new(),
            text: TextBuilder::default(),
            format: Format::default(),
            mode: Mode::Blocks,
            ranks: (Vec::new(), 0),
            headings: 0,
            members: Vec::new(),
            references: References::default(),
            link_ids: FxHashMap::default(),
            anchor_ids: FxHashMap::default(),
            last_anchor: None,
            maps: None,
            dropped: Vec::new(),
            allowance: limits.output_allowance(size),
            max_growth: limits.max_growth,
            failure: None,
        }
    }

    pub fn finish(mut self) -> Result<(Content, R), Exceeded> {
        self.flush();
        let Self { mut blocks, mut references, members, dropped, rules, failure, .. } = self;
        tidy::finish(&mut blocks, &members, &mut references);
        failure.map_or(Ok((Content { blocks, references, dropped }, rules)), Err)
    }

    pub fn node(&mut self, child: Child<'d>) {
        match child {
            Child::Text(text) => self.prose(text),
            Child::Element(element) => self.element(element),
        }
    }

    pub fn children(&mut self, element: Element<'d>) {
        element.children().for_each(|child| self.node(child));
    }

    pub fn element(&mut self, element: Element<'d>) {
        self.anchors_of(element);
        if let Visit::Plain = R::visit(self, element) {
            self.plain(element);
        }
    }

    /// Reads an element as HTML defines it.
    pub fn plain(&mut self, element: Element<'d>) {
        let tag = element.tag();
        if let Some(code) = element.code() {
            return self.code(code);
        }
        if !is_block(tag) {
            return self.inline(element);
        }
        match tag {
            _ if self.mode == Mode::Line => self.container(element),
            "ul" | "ol" | "menu" | "dir" => self.list(element),
            "dl" => self.definition_list(element),
            "table" => self.table(element),
            "hr" => self.push(Block::Rule),
            "blockquote" => self.quote(element),
            "details" => self.details(element),
            _ if element.is_heading() => {
                let text = self.line_of(element);
                self.heading(tag.as_bytes()[1] - b'0', text);
            }
            _ => self.container(element),
        }
    }

    /// Reads the children as blocks of the current flow.
    pub fn container(&mut self, element: Element<'d>) {
        self.flush();
        self.children(element);
        self.flush();
    }

    /// Reads an author's text, whose headings stay below the current one whatever their rank.
    pub fn authored(&mut self, read: impl FnOnce(&mut Self)) {
        let depth = self.ranks.0.len();
        let floor = replace(&mut self.ranks.1, depth);
        self.flush();
        read(self);
        self.flush();
        self.ranks.0.truncate(depth);
        self.ranks.1 = floor;
    }

    /// Ends the paragraph.
    pub fn flush(&mut self) {
        if self.mode == Mode::Line {
            return self.text.space(self.format);
        }
        let mut text = self.text.take();
        if text.is_empty() {
            return;
        }
        self.blocks.extend(text.take_leading_anchors().into_iter().map(Block::Anchor));
        let trailing = text.take_trailing_anchors();
        if !text.is_empty() {
            self.blocks.push(Block::Paragraph(text));
        }
        self.blocks.extend(trailing.into_iter().map(Block::Anchor));
    }

    pub fn push(&mut self, block: Block) {
        self.flush();
        self.blocks.push(block);
    }

    pub fn extend(&mut self, blocks: Vec<Block>) {
        self.flush();
        self.blocks.extend(blocks);
    }

    /// Whether only text is being collected, so that rules which make blocks must stand aside.
    pub fn is_in_line(&self) -> bool {
        self.mode == Mode::Line
    }

    pub fn is_after_heading(&mut self) -> bool {
        self.last_shown().is_some_and(|at| matches!(self.blocks[at], Block::Heading { .. }))
    }

    /// Ends the paragraph, and finds the last block but for a few anchors after it.
    pub(super) fn last_shown(&mut self) -> Option<usize> {
        const MOST_ANCHORS: usize = 32;
        self.flush();
        (0..self.blocks.len())
            .rev()
            .take(MOST_ANCHORS)
            .find(|at| !matches!(self.blocks[*at], Block::Anchor(_)))
    }

    fn nested<T>(&mut self, mode: Mode, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (take(&mut self.blocks), take(&mut self.text), replace(&mut self.mode, mode));
        let result = read(self);
        (self.blocks, self.text, self.mode) = outer;
        result
    }

    fn collect(&mut self, mode: Mode, read: impl FnOnce(&mut Self)) -> Vec<Block> {
        self.nested(mode, |walk| {
            read(walk);
            walk.flush();
            tidy::drop_needless_rules(&mut walk.blocks);
            take(&mut walk.blocks)
        })
    }

    /// The blocks that `read` makes.
    pub fn blocks(&mut self, read: impl FnOnce(&mut Self)) -> Vec<Block> {
        self.collect(if self.mode == Mode::Line { Mode::Cell } else { self.mode }, read)
    }

    /// The blocks that `read` makes, for a table cell.
    pub fn cell(&mut self, read: impl FnOnce(&mut Self)) -> Vec<Block> {
        self.collect(Mode::Cell, read)
    }

    pub fn cell_of(&mut self, element: Element<'d>) -> Vec<Block> {
        self.cell(|walk| walk.contents(element))
    }

    /// What `read` makes, as one line.
    pub fn line(&mut self, read: impl FnOnce(&mut Self)) -> Text {
        self.nested(Mode::Line, |walk| {
            read(walk);
            walk.text.take()
        })
    }

    pub fn line_of(&mut self, element: Element<'d>) -> Text {
        self.line(|walk| walk.contents(element))
    }

    /// What `read` makes, as one line of code with no other style.
    pub fn code_line(&mut self, read: impl FnOnce(&mut Self)) -> Text {
        self.line(read).reformatted(|format| Format { style: Style::CODE, ..format })
    }

    /// Reads what an element holds, and its own anchors, but not the element.
    pub fn contents(&mut self, element: Element<'d>) {
        self.anchors_of(element);
        match element.code() {
            Some(code) => self.code(code),
            None => self.children(element),
        }
    }

    /// Adds a heading. Its level is its depth among the ranks so far, so that no level is skipped.
    pub fn heading(&mut self, rank: u8, mut text: Text) {
        self.flush();
        self.blocks.extend(text.take_anchors().into_iter().map(Block::Anchor));
        if text.is_empty() {
            return;
        }
        if self.mode != Mode::Blocks {
            return self.blocks.push(Block::Paragraph(text.with_style(Style::STRONG)));
        }
        let (ranks, floor) = &mut self.ranks;
        while ranks.len() > *floor && ranks.last().is_some_and(|last| *last >= rank) {
            ranks.pop();
        }
        ranks.push(rank);
        let text = text.reformatted(|format| Format { style: format.style.without(Style::STRONG), ..format });
        self.blocks.push(Block::Heading { level: (ranks.len() + 1).min(6) as u8, text });
        self.headings += 1;
    }

    /// Adds a member's heading and signature.
    pub fn member(&mut self, member: Member) {
        if self.mode == Mode::Blocks && !Text::plain(&member.name).is_empty() {
            self.members.push((self.headings, member.name.clone(), member.overload.clone()));
        }
        self.heading(MEMBER_RANK, Text::plain(&member.name));
        self.declaration(member);
    }

    /// Adds the signature of a member whose heading is the chapter's title.
    pub fn declaration(&mut self, member: Member) {
        self.symbol(&member.name, member.owner.as_deref(), member.kind);
        self.signature(member.signature, member.labels);
    }

    pub fn signature(&mut self, mut text: Text, labels: Vec<String>) {
        self.extend(text.take_anchors().into_iter().map(Block::Anchor).collect());
        if !text.is_empty() {
            self.push(Block::Code(Code {
                text,
                language: CodeLanguage::OfPage,
                role: CodeRole::Signature(labels),
            }));
        }
    }

    pub(super) fn drop_element(&mut self, name: &str) {
        if !self.dropped.iter().any(|seen| seen == name) {
            self.dropped.push(name.to_owned());
        }
    }

    fn quote(&mut self, element: Element<'d>) {
        let body = self.blocks(|walk| walk.children(element));
        // Authors of Javadoc use a quote only to indent code and tables.
        if body.iter().all(|block| matches!(block, Block::Code(_) | Block::Table(_) | Block::Anchor(_))) {
            self.extend(body);
        } else {
            self.push(Block::Quote(body));
        }
    }
}
