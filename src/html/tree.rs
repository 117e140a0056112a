//! Feeds the tokens that pass the sieve to scraper's tree builder, within the limits.

use super::document::{Boundary, local_name};
use super::tokens::{Attr, offset_in};
use crate::limits::{Exceeded, Limits};
use ego_tree::NodeId;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeBuilderOpts, TreeSink};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use scraper::{Html, HtmlTreeSink, Node};
use std::cell::Cell;

/// How many start tags pass between two looks at the limits; a look costs as much as the depth.
const CHECK_INTERVAL: u32 = 64;

pub struct Tree<'p> {
    page: &'p str,
    /// A copy of the page, whose parts the nodes share instead of each having an allocation.
    shared: StrTendril,
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    waiting: Option<Waiting>,
    /// The styles that have had no end tag, and how many `div`s were open around each.
    open_styles: Vec<(LocalName, usize)>,
    open_divs: usize,
    open_tables: usize,
    /// How many tables were open around the outermost open link.
    open_link: Option<usize>,
    start_tags: u32,
    limits: &'p Limits,
    pub failure: Option<Exceeded>,
}

/// An element that may turn out to hold only text, as most do. The builder then places it with one token
/// instead of three: that of an empty element which HTML places by the same rules.
struct Waiting {
    name: LocalName,
    placed_like: LocalName,
    attrs: Vec<Attribute>,
    text: StrTendril,
}

impl<'p> Tree<'p> {
    pub fn new(page: &'p str, limits: &'p Limits) -> Self {
        let mut html = Html::new_document();
        html.tree = ego_tree::Tree::with_capacity(Node::Document, (page.len() / 48).min(1 << 17));
        Self {
            page,
            shared: page.into(),
            builder: TreeBuilder::new(HtmlTreeSink::new(html), TreeBuilderOpts::default()),
            waiting: None,
            open_styles: Vec::new(),
            open_divs: 0,
            open_tables: 0,
            open_link: None,
            start_tags: 0,
            limits,
            failure: None,
        }
    }

    pub fn finish(mut self) -> Result<Html, Exceeded> {
        self.release();
        self.check_limits();
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        self.send(Token::EOFToken);
        Ok(self.builder.sink.finish())
    }

    pub fn text(&mut self, text: &str) {
        let text = self.tendril(text);
        match &mut self.waiting {
            Some(waiting) if waiting.text.is_empty() => waiting.text = text,
            Some(waiting) => waiting.text.push_tendril(&text),
            None => self.send(Token::CharacterTokens(text)),
        }
    }

    pub fn open<'a>(&mut self, name: &str, self_closing: bool, attrs: impl Iterator<Item = (Attr, &'a str)>) {
        self.release();
        let attribute = |(attr, value)| Attribute {
            name: QualName::new(None, ns!(), local_name(attr)),
            value: self.tendril(value),
        };
        let attrs = attrs.map(attribute).collect();
        let placed_like = match name {
            // A link ends the one before it, which an empty element would not.
            "a" if self.open_link.is_some() => None,
            "a" | "code" | "span" | "em" | "i" | "b" | "strong" => Some(local_name!("wbr")),
            // Its text would reopen what was left open.
            "div" if self.open_link.is_none() && self.open_styles.is_empty() => Some(local_name!("hr")),
            _ => None,
        };
        match (LocalName::from(name), placed_like) {
            (name, Some(placed_like)) => {
                self.waiting = Some(Waiting { name, placed_like, attrs, text: StrTendril::new() })
            }
            (name, None) => self.start_tag(name, self_closing, attrs),
        }
    }

    pub fn close(&mut self, name: &str) {
        if let Some(leaf) = self.waiting.take_if(|waiting| &*waiting.name == name) {
            return self.add_leaf(leaf);
        }
        self.release();
        self.open_tables = self.open_tables.saturating_sub(usize::from(name == "table"));
        self.open_divs = self.open_divs.saturating_sub(usize::from(name == "div"));
        self.open_link.take_if(|tables| name == "a" && self.open_tables <= *tables);
        let name = LocalName::from(name);
        self.open_styles.pop_if(|(last, _)| *last == name);
        self.send_tag(TagKind::EndTag, name, false, Vec::new());
    }

    /// A browser carries an author's unclosed `<b>` or `<table>` to the end of the page.
    pub fn close_at(&mut self, boundary: Boundary) {
        self.release();
        if boundary == Boundary::Comment && self.open_tables > 0 {
            (0..self.open_tables).for_each(|_| self.close("table"));
            self.close("div");
        }
        self.close_styles(0);
    }

    /// Ends the styles that were opened in the innermost `div`, which is about to end.
    pub fn close_inner_styles(&mut self) {
        if self.waiting.as_ref().is_none_or(|waiting| &*waiting.name != "div") {
            self.release();
            self.close_styles(self.open_divs);
        }
    }

    fn close_styles(&mut self, from_depth: usize) {
        while let Some((name, _)) = self.open_styles.last().filter(|(_, depth)| *depth >= from_depth).cloned()
        {
            self.close(&name);
        }
    }

    /// Opens the waiting element, which holds more than text after all.
    #[inline]
    fn release(&mut self) {
        if let Some(Waiting { name, attrs, text, .. }) = self.waiting.take() {
            self.start_tag(name, false, attrs);
            if !text.is_empty() {
                self.send(Token::CharacterTokens(text));
            }
        }
    }

    fn add_leaf(&mut self, Waiting { name, placed_like, attrs, text }: Waiting) {
        let count = self.builder.sink.0.borrow().tree.values().len();
        self.start_tag(placed_like.clone(), true, attrs);
        let tree = &mut self.builder.sink.0.borrow_mut().tree;
        let newest = tree.nodes().next_back().filter(|_| tree.values().len() > count).map(|node| node.id());
        if let Some(mut node) = newest.and_then(|id| tree.get_mut(id))
            && let Node::Element(element) = node.value()
            && element.name.local == placed_like
        {
            element.name.local = name;
            if !text.is_empty() {
                node.append(Node::Text(scraper::node::Text { text }));
            }
        }
    }

    fn start_tag(&mut self, name: LocalName, self_closing: bool, attrs: Vec<Attribute>) {
        match &*name {
            "b" | "i" | "code" | "tt" | "em" | "strong" | "s" | "strike" => {
                self.open_styles.push((name.clone(), self.open_divs))
            }
            "div" => self.open_divs += 1,
            "table" => self.open_tables += 1,
            "a" => _ = self.open_link.get_or_insert(self.open_tables),
            _ => {}
        }
        self.send_tag(TagKind::StartTag, name, self_closing, attrs);
        self.start_tags += 1;
        if self.start_tags.is_multiple_of(CHECK_INTERVAL) {
            self.check_limits();
        }
    }

    fn tendril(&self, text: &str) -> StrTendril {
        /// A tendril holds this many bytes in itself.
        const INLINE: usize = 8;
        match offset_in(self.page, text.as_bytes()) {
            Some(offset) if text.len() > INLINE => self.shared.subtendril(offset as u32, text.len() as u32),
            _ => text.into(),
        }
    }

    fn send(&self, token: Token) {
        // The builder's answer only names the tokenizer's next state, which the sieve knows too.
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

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn shape(node: ego_tree::NodeRef<Node>) -> String {
        let inside: String = node.children().map(shape).collect();
        match node.value() {
            Node::Element(element) => format!("<{}>{inside}</>", element.name()),
            Node::Text(text) => text.to_string(),
            _ => inside,
        }
    }

    proptest! {
        #![proptest_config(crate::util::seeded(2000))]

        #[test]
        fn any_tag_soup_gives_the_tree_that_a_browser_builds(
            tokens in prop::collection::vec("x|x|[<>](a|code|span|div|p|li|table|td|h2)|(a|code|span|div)", 1..14)
        ) {
            let limits = crate::Options::default().limits();
            let (mut tree, mut html) = (Tree::new("", &limits), String::new());
            let leaf = |name: &str| vec![format!("<{name}"), "x".to_owned(), format!(">{name}")];
            for token in tokens.iter().flat_map(|token| if token.starts_with(['x', '<', '>']) { vec![token.clone()] } else { leaf(token) }) {
                match token.split_at(1) {
                    ("<", name) => tree.open(name, false, std::iter::empty()),
                    (">", name) => tree.close(name),
                    _ => tree.text("x"),
                }
                html += &if token == "x" { token } else { format!("{}>", token.replace('>', "</")) };
            }
            prop_assert_eq!(shape(tree.finish().unwrap().tree.root()), shape(Html::parse_document(&html).tree.root()), "{}", html);
        }
    }
}
