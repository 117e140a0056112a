//! Decides which tokens become nodes. Building the tree is the main cost of a conversion, so chrome is
//! skipped here, the head is noted on the side, and code goes to the streaming reader.

use super::aside::Aside;
use super::attr::Attr;
use super::code_reader::{CodeReader, Ending, RawCode};
use super::drawing::DrawingReader;
use super::head::Head;
use super::markup::{CodePart, Markup};
use super::name::TagName;
use super::skip::Skip;
use super::tokens::{Sink, StartTag, tokenize};
use super::tree::Tree;
use crate::limits::{Exceeded, Limits};
use ego_tree::NodeId;
use html5ever::local_name;
use html5gum::State;
use rustc_hash::FxHashMap;
use scraper::Html;

/// What a [`Document`](super::Document) borrows from.
pub struct Parsed<'p> {
    pub(super) html: Html,
    pub(super) aside: Aside<'p>,
    pub(super) head: Head,
    /// What each `pre` holds. In the tree they are empty.
    pub(super) codes: FxHashMap<NodeId, RawCode>,
    /// The source of each `svg`, likewise.
    pub(super) drawings: FxHashMap<NodeId, String>,
    /// The last node before the comment that ends the content.
    pub(super) last_of_content: Option<NodeId>,
}

pub struct Parsing<'a> {
    pub markup: &'a dyn Markup,
    pub limits: &'a Limits,
    /// Whether code keeps the links that its generator made of names.
    pub keeps_automatic_links: bool,
    /// The ways in which the page may link to itself.
    pub own_addresses: &'a [&'a str],
}

pub fn parse<'p>(html: &'p str, parsing: &Parsing<'p>) -> Result<Parsed<'p>, Exceeded> {
    let mut filter = Filter {
        markup: parsing.markup,
        keeps_automatic_links: parsing.keeps_automatic_links,
        tree: Tree::new(html, parsing.limits),
        head: Head::default(),
        codes: FxHashMap::default(),
        drawings: FxHashMap::default(),
        last_of_content: None,
        code: None,
        drawing: None,
        skip: Skip::default(),
        after_block: true,
    };
    tokenize(html, parsing.own_addresses, &mut filter);
    let Filter { tree, head, codes, drawings, last_of_content, .. } = filter;
    let (html, aside) = tree.finish()?;
    Ok(Parsed { html, aside, head, codes, drawings, last_of_content })
}

struct Filter<'p> {
    markup: &'p dyn Markup,
    keeps_automatic_links: bool,
    tree: Tree<'p>,
    head: Head,
    codes: FxHashMap<NodeId, RawCode>,
    drawings: FxHashMap<NodeId, String>,
    last_of_content: Option<NodeId>,
    code: Option<CodeReader<'p>>,
    drawing: Option<DrawingReader>,
    skip: Skip,
    after_block: bool,
}

impl Filter<'_> {
    fn send_text(&mut self, text: &str, before_block: bool) {
        let at_edge = std::mem::replace(&mut self.after_block, before_block) || before_block;
        if !(text.is_empty() || at_edge && text.trim_ascii_start().is_empty()) {
            self.tree.text(text);
        }
    }

    /// What is left for the next tag of the text before it.
    fn unless_skipped<'t>(&mut self, text: &'t str) -> &'t str {
        if !self.skip.is_on() {
            return text;
        }
        if !self.skip.takes_text() && self.code.is_none() {
            self.send_text(text, true);
        }
        ""
    }

    fn end_code(&mut self) {
        let Some(reader) = self.code.take() else { return };
        self.codes.extend(self.tree.add_empty(local_name!("pre")).map(|node| (node, reader.finish())));
        self.after_block = true;
    }

    fn end_drawing(&mut self) {
        let Some(reader) = self.drawing.take() else { return };
        self.drawings.extend(self.tree.add_empty(local_name!("svg")).map(|node| (node, reader.source)));
    }

    /// Whether the element's lines and spaces matter.
    fn is_code(&self, tag: &StartTag) -> bool {
        let keeps_lines = || {
            super::style_value(tag.attr(Attr::Style), "white-space")
                .is_some_and(|value| value.starts_with("pre"))
        };
        match tag.name {
            "pre" | "xmp" | "listing" | "plaintext" | "textarea" => true,
            "div" => {
                self.markup.code_part(tag) == Some(CodePart::Lines)
                    || tag.class() == "mermaid"
                    || keeps_lines()
            }
            _ => false,
        }
    }

    /// Whether no reader of the page sees the element.
    fn is_hidden(&self, tag: &StartTag) -> bool {
        !tag.self_closing
            && (matches!(
                tag.name,
                "script" | "style" | "title" | "iframe" | "noframes" | "noembed" | "noscript" | "template"
            ) || self.markup.is_chrome(tag))
    }

    fn open(&mut self, tag: &StartTag) {
        if let Some(boundary) = self.markup.boundary(tag) {
            self.tree.close_at(boundary);
        }
        self.tree.open(tag);
    }
}

impl Sink for Filter<'_> {
    fn start(&mut self, text: &str, tag: &StartTag) -> Option<State> {
        if let Some(drawing) = &mut self.drawing {
            drawing.text(text);
            if !drawing.is_ended_by(tag.name) {
                drawing.start(tag);
                return None;
            }
            self.end_drawing();
            return self.start("", tag);
        }
        // Most tags are these, and few of the rules below are about them.
        if tag.known.is_usual && !self.skip.is_on() && !self.markup.is_chrome(tag) {
            if let Some(code) = &mut self.code {
                if !tag.known.is_block {
                    code.text(text);
                    code.start(tag);
                    return None;
                }
            } else if tag.name != "wbr" && !self.is_code(tag) {
                self.send_text(text, tag.known.is_block);
                self.open(tag);
                return None;
            }
        }
        self.head.note(tag);
        let raw = raw_state(tag);

        let text = self.unless_skipped(text);
        if self.skip.takes_start(tag) {
            return raw;
        }
        let is_hidden = self.is_hidden(tag);
        if let Some(code) = &mut self.code {
            code.text(text);
            if is_hidden {
                self.skip.begin(tag);
                return raw;
            }
            if code.start(tag) == Ending::NotYet && self.markup.boundary(tag).is_none() {
                return raw;
            }
            self.end_code();
        } else {
            self.send_text(text, tag.known.is_block);
        }

        if tag.name == "iframe" {
            self.open(tag);
            self.tree.close(&tag.known.atom);
        }
        if is_hidden {
            self.skip.begin(tag);
        } else if tag.name == "svg" && !tag.self_closing {
            self.drawing.insert(DrawingReader::default()).start(tag);
        } else if self.is_code(tag) {
            self.code = Some(CodeReader::new(tag, self.markup, self.keeps_automatic_links));
        } else if !is_unwrapped(tag.name) {
            self.open(tag);
        }
        raw
    }

    fn end(&mut self, mut text: &str, known: &TagName) {
        let name = known.text;
        if let Some(drawing) = &mut self.drawing {
            drawing.text(text);
            let is_of_page = drawing.is_ended_by(name);
            drawing.end(name);
            if is_of_page || drawing.is_closed() {
                self.end_drawing();
            }
            if is_of_page {
                self.end("", known);
            }
            return;
        }
        if self.skip.is_on() {
            self.head.note_text(name, text);
            text = self.unless_skipped(text);
            if self.skip.takes_end(name) {
                return;
            }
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
            self.send_text(text, known.is_block);
        }
        if name == "div" {
            self.tree.close_inner_styles();
        }
        if !is_unwrapped(name) {
            self.tree.close(&known.atom);
        }
    }

    fn comment(&mut self, text: &str) {
        if self.markup.ends_content(text) {
            self.last_of_content = self.tree.newest();
        }
    }

    fn is_in_drawing(&self) -> bool {
        self.drawing.is_some()
    }

    fn finish(&mut self, text: &str) {
        self.end_drawing();
        match &mut self.code {
            _ if self.skip.is_on() => {}
            Some(code) => code.text(text),
            None => self.send_text(text, true),
        }
        self.end_code();
    }

    fn is_done(&self) -> bool {
        self.tree.failure.is_some()
    }
}

/// The state for an element whose content is not markup.
pub(super) fn raw_state(tag: &StartTag) -> Option<State> {
    match tag.name {
        _ if tag.self_closing => None,
        "script" => Some(State::ScriptData),
        "style" | "iframe" | "noframes" | "noembed" | "xmp" => Some(State::RawText),
        "title" | "textarea" => Some(State::RcData),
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
