//! The walk that every reader shares. A reader's [`Rules`] see each element first; what they leave is
//! read as plain HTML.

use super::claims::{Chrome, Claims};
use super::headings::{self, Ranks};
use super::references::Collector;
use super::style::{self, Colours};
use super::{Source, code, finish, inline, list, table};
use crate::dom::{Attr, Child, Document, Element, is_block};
use crate::limits::{Budget, Exceeded};
use crate::model::{Block, CodeLanguage, Format, Keep, References, Style, Text, TextBuilder};
use std::mem::{replace, take};

pub trait Rules: Sized {
    fn visit<'d>(walk: &mut Walk<'d, Self>, element: Element<'d>) -> Visit;

    /// The language of a code block that names none.
    fn code_language(code: &str) -> CodeLanguage {
        let code = code.trim();
        if code.starts_with('<') && code.ends_with('>') {
            CodeLanguage::Named("xml".to_owned())
        } else if code.starts_with(['{', '['])
            && code.contains('"')
            && serde_json::from_str::<serde::de::IgnoredAny>(code).is_ok()
        {
            CodeLanguage::Named("json".to_owned())
        } else {
            CodeLanguage::Unstated
        }
    }
}

pub enum Visit {
    Done,
    /// No rule applies.
    Plain,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Blocks,
    /// Blocks, but no headings.
    Cell,
    /// One line of text: blocks only separate words.
    Line,
}

/// The blocks of the container being read, and its open paragraph.
#[derive(Default)]
pub(super) struct Flow {
    pub blocks: Vec<Block>,
    pub text: TextBuilder,
    pub mode: Mode,
}

impl Flow {
    /// The blocks, in no more memory than they need.
    fn take_blocks(&mut self) -> Vec<Block> {
        finish::drop_needless_rules(&mut self.blocks);
        let mut blocks = Vec::with_capacity(self.blocks.len());
        blocks.append(&mut self.blocks);
        blocks
    }
}

/// What a walk yields.
pub struct Content {
    pub blocks: Vec<Block>,
    pub references: References,
    /// What no chapter can hold.
    pub dropped: Vec<String>,
}

pub struct Walk<'d, R> {
    pub rules: R,
    pub references: Collector<'d>,
    pub(super) document: &'d Document<'d>,
    skipped_parts: &'d [crate::options::Skip],
    pub(super) flow: Box<Flow>,
    /// A page has thousands of cells and lines, which are read into the same few flows.
    #[expect(clippy::vec_box, reason = "they change places with `flow`")]
    spare_flows: Vec<Box<Flow>>,
    pub(super) format: Format,
    pub(super) ranks: Ranks,
    pub(super) budget: Budget,
    pub(super) claims: Claims,
    pub(super) colours: Colours,
    pub(super) dropped: Vec<String>,
}

impl<'d, R: Rules> Walk<'d, R> {
    pub fn new(source: &Source<'d>, rules: R) -> Self {
        Self {
            rules,
            references: Collector::for_page(source.html.len()),
            document: source.document,
            skipped_parts: source.skip,
            flow: Box::default(),
            spare_flows: Vec::new(),
            format: Format::default(),
            ranks: Ranks::default(),
            budget: Budget::new(source.limits, source.html.len()),
            dropped: Vec::new(),
            claims: Claims::of(source.document),
            colours: Colours::default(),
        }
    }

    pub fn finish(mut self) -> Result<(Content, R), Exceeded> {
        self.flush();
        self.budget.check()?;
        let (mut blocks, mut references) = (self.flow.blocks, self.references.into_references());
        finish::page(&mut blocks, self.skipped_parts, &mut references);
        Ok((Content { blocks, references, dropped: self.dropped }, self.rules))
    }

    pub fn node(&mut self, child: Child<'d>) {
        match child {
            Child::Text(words) => {
                self.claims.claim(child);
                inline::prose(self, words.text);
            }
            Child::Element(element) => self.element(element),
        }
    }

    pub fn nodes(&mut self, nodes: &[Child<'d>]) {
        nodes.iter().for_each(|node| self.node(*node));
    }

    pub fn children(&mut self, element: Element<'d>) {
        element.children().for_each(|child| self.node(child));
    }

    pub fn element(&mut self, element: Element<'d>) {
        self.anchors_of(element);
        if let Visit::Plain = R::visit(self, element) {
            style::apply(self, element, |walk| walk.plain(element));
        }
        self.read_rest(element);
    }

    /// Reads what the rules have left of an element.
    fn read_rest(&mut self, element: Element<'d>) {
        if !self.claims.has_open(element.into()) {
            return;
        }
        for child in element.children() {
            match child {
                _ if !self.claims.has_open(child) => {}
                Child::Element(inner) if !self.claims.is_untouched(child) => self.read_rest(inner),
                _ => self.node(child),
            }
        }
        self.claims.claim(element.into());
    }

    /// Leaves a node out of the chapter.
    pub fn skip(&mut self, _: Chrome, node: impl Into<Child<'d>>) {
        self.claims.claim(node.into());
    }

    /// The words of an element, for a rule that puts them into the model itself.
    pub fn take_text(&mut self, element: Element<'d>) -> String {
        self.line_of(element).as_str().to_owned()
    }

    /// Reads an element as HTML defines it.
    fn plain(&mut self, element: Element<'d>) {
        let tag = element.tag();
        if element.code().is_some() {
            return code::example(self, element);
        }
        match tag {
            _ if !is_block(tag) => inline::read(self, element),
            _ if self.is_in_line() => self.container(element),
            "ul" | "ol" | "menu" | "dir" => list::read(self, element),
            "dl" => list::read_definitions(self, element, Style::STRONG),
            "table" => table::read(self, element),
            "hr" => self.push(Block::Rule),
            "blockquote" => list::read_quote(self, element),
            "details" => list::read_details(self, element),
            _ if element.is_heading() => {
                let text = self.line_of(element);
                headings::add(self, tag.as_bytes()[1] - b'0', text);
            }
            _ => self.container(element),
        }
    }

    /// Reads what an element holds, and its own anchors, but not the element.
    pub fn contents(&mut self, element: Element<'d>) {
        self.anchors_of(element);
        match element.code() {
            Some(_) => code::example(self, element),
            None => self.children(element),
        }
    }

    /// Reads the children as blocks of the current flow.
    pub fn container(&mut self, element: Element<'d>) {
        self.flush();
        self.children(element);
        self.flush();
    }

    pub fn words(&mut self, words: &str) {
        self.flow.text.words(words, self.format);
    }

    pub fn anchors_of(&mut self, element: Element<'d>) {
        if !element.has_attr(Attr::Id) && !element.has_attr(Attr::Name) {
            return;
        }
        let is_link = element.is("a");
        let is_landmark = is_link || element.is_heading() || element.is("section");
        self.anchor(element.id(), if is_landmark { Keep::Always } else { Keep::IfLinked });
        if is_link {
            self.anchor(element.attr(Attr::Name), Keep::Always);
        }
    }

    pub(super) fn anchor(&mut self, name: &'d str, keep: Keep) {
        if let Some(anchor) = self.references.anchor(name, keep) {
            self.flow.text.anchor(anchor);
        }
    }

    /// Moves the anchors of a text that cannot hold any into the flow.
    pub fn lift_anchors(&mut self, text: &mut Text) {
        self.extend(text.take_anchors().into_iter().map(Block::Anchor));
    }

    /// Ends the paragraph.
    pub fn flush(&mut self) {
        let Flow { blocks, text, mode } = &mut *self.flow;
        if *mode == Mode::Line {
            return text.space(self.format);
        }
        if text.is_empty() {
            return text.clear_gap();
        }
        let mut text = text.take();
        if text.anchors().next().is_none() {
            return blocks.push(Block::Paragraph(text));
        }
        blocks.extend(text.take_leading_anchors().into_iter().map(Block::Anchor));
        let trailing = text.take_trailing_anchors();
        blocks.extend((!text.is_empty()).then_some(Block::Paragraph(text)));
        blocks.extend(trailing.into_iter().map(Block::Anchor));
    }

    pub fn push(&mut self, block: impl Into<Block>) {
        self.flush();
        self.flow.blocks.push(block.into());
    }

    pub fn extend(&mut self, blocks: impl IntoIterator<Item = Block>) {
        self.flush();
        self.flow.blocks.extend(blocks);
    }

    /// Takes back all blocks so far, for a rule that puts them in another order.
    pub fn take_blocks(&mut self) -> Vec<Block> {
        self.flush();
        take(&mut self.flow.blocks)
    }

    /// Whether only text is being collected, so that rules which make blocks must stand aside.
    pub fn is_in_line(&self) -> bool {
        self.flow.mode == Mode::Line
    }

    /// Ends the paragraph, and finds the last block but for a few anchors after it.
    pub fn last_block(&mut self) -> Option<&mut Block> {
        const MOST_ANCHORS: usize = 32;
        self.flush();
        self.flow.blocks.iter_mut().rev().take(MOST_ANCHORS).find(|block| !block.is_anchor())
    }

    /// Has `read` fill a flow of its own, and `take` empty it.
    fn nested<T>(
        &mut self,
        mode: Mode,
        read: impl FnOnce(&mut Self),
        take: impl FnOnce(&mut Flow) -> T,
    ) -> T {
        let outer = replace(&mut self.flow, self.spare_flows.pop().unwrap_or_default());
        self.flow.mode = mode;
        read(self);
        self.flush();
        let mut inner = replace(&mut self.flow, outer);
        let made = take(&mut inner);
        inner.blocks.clear();
        self.spare_flows.push(inner);
        made
    }

    /// The blocks that `read` makes.
    pub fn blocks(&mut self, read: impl FnOnce(&mut Self)) -> Vec<Block> {
        self.nested(if self.is_in_line() { Mode::Cell } else { self.flow.mode }, read, Flow::take_blocks)
    }

    /// The blocks that `read` makes, for a table cell.
    pub fn cell(&mut self, read: impl FnOnce(&mut Self)) -> Vec<Block> {
        self.nested(Mode::Cell, read, Flow::take_blocks)
    }

    pub fn cell_of(&mut self, element: Element<'d>) -> Vec<Block> {
        self.cell(|walk| walk.contents(element))
    }

    /// What `read` makes, as one line.
    pub fn line(&mut self, read: impl FnOnce(&mut Self)) -> Text {
        self.nested(Mode::Line, read, |flow| flow.text.take())
    }

    pub fn line_of(&mut self, element: Element<'d>) -> Text {
        self.line(|walk| walk.contents(element))
    }

    /// What `read` makes, as one line of code with no other style.
    pub fn code_line(&mut self, read: impl FnOnce(&mut Self)) -> Text {
        self.line(read).reformatted(|format| Format {
            style: format.style.only(Style::SHIFTS).with(Style::CODE),
            ..format
        })
    }
}
