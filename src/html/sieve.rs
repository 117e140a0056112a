//! Decides which tokens become nodes. Building the tree is the main cost of a conversion, so chrome is
//! skipped here, the head is noted on the side, and code goes to the streaming reader.

use super::code_reader::{CodeReader, Ending};
use super::document::{Boundary, Document, Head, Parsing, RawCode, local_name};
use super::tokens::{Attr, Sink, StartTag, offset_in};
use crate::limits::Exceeded;
use ego_tree::NodeId;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeBuilderOpts, TreeSink};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use html5gum::State;
use scraper::{Html, HtmlTreeSink};
use std::cell::Cell;

/// How many start tags pass between two looks at the limits; a look costs as much as the depth.
const CHECK_INTERVAL: u32 = 64;
/// Generators sign a page in one of its first comments.
const COMMENTS_KEPT: usize = 12;

pub struct Sieve<'p> {
    parsing: &'p Parsing<'p>,
    page: &'p str,
    /// A copy of the page, whose parts the nodes share instead of each having an allocation.
    shared: StrTendril,
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    head: Head,
    codes: Vec<RawCode>,
    code: Option<CodeReader>,
    /// The element being skipped, and how many of its name are open.
    skipped: (String, usize),
    after_block: bool,
    /// Style elements that have had no end tag.
    open_styles: Vec<LocalName>,
    open_tables: usize,
    start_tags: u32,
    max_nodes: usize,
    failure: Option<Exceeded>,
}

impl<'p> Sieve<'p> {
    pub fn new(parsing: &'p Parsing<'p>, page: &'p str) -> Self {
        let size = page.len();
        let mut html = Html::new_document();
        html.tree = ego_tree::Tree::with_capacity(scraper::Node::Document, (size / 48).min(1 << 17));
        Self {
            parsing,
            page,
            shared: page.into(),
            builder: TreeBuilder::new(HtmlTreeSink::new(html), TreeBuilderOpts::default()),
            head: Head::default(),
            codes: Vec::new(),
            code: None,
            skipped: (String::new(), 0),
            after_block: true,
            open_styles: Vec::new(),
            open_tables: 0,
            start_tags: 0,
            max_nodes: parsing.limits.output_allowance(size) / size_of::<scraper::Node>(),
            failure: None,
        }
    }

    pub fn into_document(self) -> Result<Document, Exceeded> {
        self.failure.map_or_else(|| Ok(Document::new(self.builder.sink.finish(), self.head, self.codes)), Err)
    }

    fn tendril(&self, text: &str) -> StrTendril {
        /// A tendril holds this many bytes in itself.
        const INLINE: usize = 8;
        match offset_in(self.page, text.as_bytes()) {
            Some(offset) if text.len() > INLINE => self.shared.subtendril(offset as u32, text.len() as u32),
            _ => text.into(),
        }
    }

    fn attribute(&self, attr: Attr, value: &str) -> Attribute {
        Attribute { name: QualName::new(None, ns!(), local_name(attr)), value: self.tendril(value) }
    }

    fn send(&self, token: Token) {
        // The builder's answer only names the tokenizer's next state, which `raw_state` knows too.
        let _ = self.builder.process_token(token, 0);
    }

    fn send_tag(&self, kind: TagKind, name: LocalName, self_closing: bool, attrs: Vec<Attribute>) {
        self.send(Token::TagToken(Tag { kind, name, self_closing, attrs, had_duplicate_attributes: false }));
    }

    fn send_text(&mut self, text: &str, before_block: bool) {
        let at_edge = std::mem::replace(&mut self.after_block, before_block) || before_block;
        if !(text.is_empty() || at_edge && text.trim_ascii_start().is_empty()) {
            self.send(Token::CharacterTokens(self.tendril(text)));
        }
    }

    /// Stands in for a code block in the tree: an empty `pre` whose `start` is the block's index.
    fn end_code(&mut self) {
        let Some(reader) = self.code.take() else { return };
        let index = self.attribute(Attr::Start, &self.codes.len().to_string());
        self.codes.push(reader.finish());
        self.send_tag(TagKind::StartTag, local_name!("pre"), false, vec![index]);
        self.send_tag(TagKind::EndTag, local_name!("pre"), false, Vec::new());
        self.after_block = true;
    }

    fn skip(&mut self, name: &str) {
        name.clone_into(&mut self.skipped.0);
        self.skipped.1 = 1;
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
        let limits = self.parsing.limits;
        if open.0.get() > limits.max_depth {
            self.failure = Some(Exceeded::Depth(limits.max_depth));
        } else if self.builder.sink.0.borrow().tree.values().len() > self.max_nodes {
            self.failure = Some(Exceeded::Growth(limits.max_growth));
        }
    }

    /// A browser carries an author's unclosed `<b>` or `<table>` to the end of the page.
    fn close_at(&mut self, boundary: Boundary) {
        if boundary == Boundary::Comment && self.open_tables > 0 {
            let tables = std::iter::repeat_n(local_name!("table"), std::mem::take(&mut self.open_tables));
            tables
                .chain([local_name!("div")])
                .for_each(|name| self.send_tag(TagKind::EndTag, name, false, Vec::new()));
        }
        while let Some(name) = self.open_styles.pop() {
            self.send_tag(TagKind::EndTag, name, false, Vec::new());
        }
    }

    fn open(&mut self, tag: &StartTag) {
        if let Some(boundary) = (self.parsing.boundary)(tag) {
            self.close_at(boundary);
        }
        self.open_tables += usize::from(tag.name == "table");
        let name = LocalName::from(tag.name);
        if is_style(tag.name) {
            self.open_styles.push(name.clone());
        }
        let attrs = tag.attrs().map(|(attr, value)| self.attribute(attr, value));
        self.send_tag(TagKind::StartTag, name, tag.self_closing, attrs.collect());
        self.start_tags += 1;
        if self.start_tags.is_multiple_of(CHECK_INTERVAL) {
            self.check_limits();
        }
    }
}

impl Sink for Sieve<'_> {
    fn start(&mut self, text: &str, tag: &StartTag) -> Option<State> {
        self.head.note(tag);
        let raw = raw_state(tag);
        if self.skipped.1 > 0 {
            self.skipped.1 += usize::from(self.skipped.0 == tag.name && !tag.self_closing);
            return raw;
        }
        let is_hidden = raw.is_some() || (self.parsing.is_chrome)(tag) && !tag.self_closing;
        if let Some(code) = &mut self.code {
            code.text(text);
            if is_hidden {
                self.skip(tag.name);
                return raw;
            }
            if code.start(tag) == Ending::NotYet && (self.parsing.boundary)(tag).is_none() {
                return None;
            }
            self.end_code();
        } else {
            self.send_text(text, is_block(tag.name));
        }

        if tag.name == "iframe" {
            self.open(tag);
            self.send_tag(TagKind::EndTag, local_name!("iframe"), false, Vec::new());
        }
        if is_hidden {
            self.skip(tag.name);
        } else if tag.name == "pre" || tag.name == "div" && tag.class() == "fragment" {
            self.code = Some(CodeReader::new(tag, self.parsing.links_in_code));
        } else if !is_unwrapped(tag.name) {
            self.open(tag);
        }
        raw
    }

    fn end(&mut self, text: &str, name: &str) {
        if self.skipped.1 > 0 {
            self.head.note_text(name, text);
            self.skipped.1 -= usize::from(self.skipped.0 == name);
            return;
        }
        if let Some(code) = &mut self.code {
            code.text(text);
            let ending = code.end(name);
            if ending != Ending::NotYet {
                self.end_code();
            }
            if ending != Ending::Before {
                return;
            }
        } else {
            self.send_text(text, is_block(name));
        }
        if !is_unwrapped(name) {
            self.open_tables = self.open_tables.saturating_sub(usize::from(name == "table"));
            let atom = LocalName::from(name);
            if self.open_styles.last() == Some(&atom) {
                self.open_styles.pop();
            }
            self.send_tag(TagKind::EndTag, atom, false, Vec::new());
        }
    }

    fn comment(&mut self, text: &str) {
        if self.head.comments.len() < COMMENTS_KEPT {
            self.head.comments.push(text.to_owned());
        }
    }

    fn finish(&mut self, text: &str) {
        match &mut self.code {
            _ if self.skipped.1 > 0 => {}
            Some(code) => code.text(text),
            None => self.send_text(text, true),
        }
        self.end_code();
        self.check_limits();
        self.send(Token::EOFToken);
    }

    fn has_failed(&self) -> bool {
        self.failure.is_some()
    }
}

/// The state for an element whose content is not markup, and never content of the page.
fn raw_state(tag: &StartTag) -> Option<State> {
    match tag.name {
        _ if tag.self_closing => None,
        "script" => Some(State::ScriptData),
        "style" | "iframe" | "noframes" | "noembed" => Some(State::RawText),
        "title" => Some(State::RcData),
        _ => None,
    }
}

/// Tags that mean nothing to the walk, or that would make the builder expect raw text.
fn is_unwrapped(name: &str) -> bool {
    matches!(
        name,
        "html"
            | "head"
            | "meta"
            | "link"
            | "base"
            | "wbr"
            | "font"
            | "frameset"
            | "frame"
            | "script"
            | "style"
            | "title"
            | "iframe"
            | "noframes"
            | "noembed"
            | "noscript"
            | "textarea"
            | "xmp"
            | "plaintext"
            | "template"
    )
}

fn is_style(name: &str) -> bool {
    matches!(name, "b" | "i" | "code" | "tt" | "em" | "strong" | "s" | "strike")
}

pub(super) fn is_block(name: &str) -> bool {
    matches!(
        name,
        "div"
            | "p"
            | "td"
            | "tr"
            | "th"
            | "table"
            | "tbody"
            | "thead"
            | "tfoot"
            | "caption"
            | "ul"
            | "ol"
            | "li"
            | "dl"
            | "dt"
            | "dd"
            | "pre"
            | "hr"
            | "h1"
            | "h2"
            | "h3"
            | "h4"
            | "h5"
            | "h6"
            | "section"
            | "main"
            | "header"
            | "footer"
            | "nav"
            | "article"
            | "aside"
            | "address"
            | "blockquote"
            | "center"
            | "figure"
            | "figcaption"
            | "details"
            | "summary"
            | "body"
            | "fieldset"
            | "form"
            | "menu"
            | "dir"
    )
}
