//! Feeds the tokens that pass the filter to scraper's tree builder, within the limits.

use super::aside::Aside;
use super::attr::Attr;
use super::markup::Boundary;
use super::tokens::StartTag;
use crate::limits::{Exceeded, Limits};
use crate::util::truncated;
use ego_tree::{NodeId, NodeRef};
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeBuilderOpts, TreeSink};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use scraper::{Html, HtmlTreeSink, Node};
use std::cell::Cell;
use std::range::Range;

/// How many start tags pass between two looks at the limits; a look costs as much as the depth.
const CHECK_INTERVAL: u32 = 64;

pub struct Tree<'p> {
    page: &'p str,
    /// A copy of the stretch of the page that is being read. Its texts share that allocation.
    window: StrTendril,
    window_start: usize,
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    aside: Aside<'p>,
    /// Whether the open element holds only text, which is kept aside too.
    is_in_leaf: bool,

    /// The styles that have had no end tag, and how many `div`s were open around each.
    open_styles: Vec<(LocalName, usize)>,
    open_divs: usize,
    open_tables: usize,

    start_tags: u32,
    limits: &'p Limits,
    pub failure: Option<Exceeded>,
}

impl<'p> Tree<'p> {
    pub fn new(page: &'p str, limits: &'p Limits) -> Self {
        let mut html = Html::new_document();
        html.tree = ego_tree::Tree::with_capacity(Node::Document, (page.len() / 64).min(1 << 17));
        Self {
            page,
            window: StrTendril::new(),
            window_start: 0,
            builder: TreeBuilder::new(HtmlTreeSink::new(html), TreeBuilderOpts::default()),
            aside: Aside::new(page),
            is_in_leaf: false,

            open_styles: Vec::new(),
            open_divs: 0,
            open_tables: 0,

            start_tags: 0,
            limits,
            failure: None,
        }
    }

    pub fn finish(mut self) -> Result<(Html, Aside<'p>), Exceeded> {
        self.check_limits();
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        self.send(Token::EOFToken);
        Ok((self.builder.sink.finish(), self.aside))
    }

    pub fn text(&mut self, text: &str) {
        if self.is_in_leaf {
            return self.aside.add_text(text);
        }
        let text = self.tendril(text);
        self.send(Token::CharacterTokens(text));
    }

    /// The node that the builder made last.
    pub fn newest(&self) -> Option<NodeId> {
        self.builder.sink.0.borrow().tree.nodes().next_back().map(|node| node.id())
    }

    /// Adds an element whose content is kept elsewhere.
    pub fn add_empty(&mut self, name: LocalName) -> Option<NodeId> {
        self.send_tag(TagKind::StartTag, name.clone(), false, Vec::new());
        let node = self.newest();
        self.close(&name);
        self.count_start_tag();
        node
    }

    pub fn close(&mut self, name: &LocalName) {
        self.is_in_leaf = false;
        match *name {
            local_name!("table") => self.open_tables = self.open_tables.saturating_sub(1),
            local_name!("div") => self.open_divs = self.open_divs.saturating_sub(1),
            _ => {}
        }
        self.open_styles.pop_if(|(last, _)| last == name);
        self.send_tag(TagKind::EndTag, name.clone(), false, Vec::new());
    }

    /// A browser carries an author's unclosed `<b>` or `<table>` to the end of the page.
    pub fn close_at(&mut self, boundary: Boundary) {
        if boundary == Boundary::Comment && self.open_tables > 0 {
            (0..self.open_tables).for_each(|_| self.close(&local_name!("table")));
            self.close(&local_name!("div"));
        }
        self.close_styles(0);
    }

    /// Ends the styles that were opened in the innermost `div`, which is about to end.
    pub fn close_inner_styles(&mut self) {
        self.close_styles(self.open_divs);
    }

    fn close_styles(&mut self, from_depth: usize) {
        while let Some((name, _)) = self.open_styles.last().filter(|(_, depth)| *depth >= from_depth).cloned()
        {
            self.close(&name);
        }
    }

    pub fn open(&mut self, tag: &StartTag) {
        let name = tag.known.atom.clone();
        match tag.name {
            "b" | "i" | "code" | "tt" | "em" | "strong" | "s" | "strike" | "u" | "font" => {
                self.open_styles.push((name.clone(), self.open_divs))
            }
            "div" => self.open_divs += 1,
            "table" => self.open_tables += 1,
            _ => {}
        }
        // The builder reads the attributes of a few elements, compares those of styles, and copies those of a
        // link that it has to open again. It never has to with one that ends at once.
        let is_leaf = tag.holds_only_text
            && (matches!(tag.name, "a" | "span") || tag.name == "code" && tag.attrs.is_empty());
        let is_box = tag.known.is_usual && tag.known.is_block || tag.name == "span";
        if is_leaf || is_box && !tag.attrs.is_empty() {
            self.is_in_leaf = self.open_bare(tag) && is_leaf && !tag.self_closing;
        } else {
            let attribute = |(attr, value): &(Attr, &str)| Attribute {
                name: QualName::new(None, ns!(), attr.local_name()),
                value: self.tendril(value),
            };
            let attrs = tag.attrs.iter().map(attribute).collect();
            self.send_tag(TagKind::StartTag, name, tag.self_closing, attrs);
        }
        self.count_start_tag();
    }

    /// Opens an element whose attributes are kept aside. False if the builder passes over it, as it does over a
    /// cell outside a table.
    fn open_bare(&mut self, tag: &StartTag) -> bool {
        let before = self.newest();
        self.send_tag(TagKind::StartTag, tag.known.atom.clone(), tag.self_closing, Vec::new());
        let html = self.builder.sink.0.borrow();
        let is_made = |node: &NodeRef<Node>| {
            Some(node.id()) != before
                && node.value().as_element().is_some_and(|made| made.name.local == tag.known.atom)
        };
        let Some(element) = html.tree.nodes().next_back().filter(is_made) else { return false };
        self.aside.add_element(element.id(), tag.attrs);
        true
    }

    fn count_start_tag(&mut self) {
        self.start_tags += 1;
        if self.start_tags.is_multiple_of(CHECK_INTERVAL) {
            self.check_limits();
        }
    }

    fn tendril(&mut self, text: &str) -> StrTendril {
        /// A tendril holds this many bytes in itself.
        const INLINE: usize = 8;
        const WINDOW: usize = 2000;
        let Some(Range { start, end }) = self.page.substr_range(text).filter(|_| text.len() > INLINE) else {
            return text.into();
        };
        if start < self.window_start || end > self.window_start + self.window.len() {
            self.window = truncated(&self.page[start..], text.len().max(WINDOW)).into();
            self.window_start = start;
        }
        self.window.subtendril((start - self.window_start) as u32, text.len() as u32)
    }

    fn send(&self, token: Token) {
        // The builder's answer only names the tokenizer's next state, which the filter knows too.
        let _ = self.builder.process_token(token, 0);
    }

    fn send_tag(&self, kind: TagKind, name: LocalName, self_closing: bool, attrs: Vec<Attribute>) {
        self.send(Token::TagToken(Tag { kind, name, self_closing, attrs, had_duplicate_attributes: false }));
    }

    fn check_limits(&mut self) {
        struct Count(Cell<usize>);
        impl Tracer for Count {
            type Handle = NodeId;
            fn trace_handle(&self, _: &NodeId) {
                self.0.set(self.0.get() + 1);
            }
        }
        let open = Count(Cell::new(0));
        self.builder.trace_handles(&open);
        let max_nodes = self.limits.output_allowance(self.page.len()) / size_of::<Node>();
        if open.0.get() > self.limits.max_depth {
            self.failure = Some(Exceeded::Depth(self.limits.max_depth));
        } else if self.builder.sink.0.borrow().tree.values().len() > max_nodes {
            self.failure = Some(Exceeded::Growth(self.limits.max_growth));
        }
    }
}
