//! Decides which tokens become nodes. Building the tree is the main cost of a conversion, so chrome is
//! skipped here, the head is noted on the side, and code goes to the streaming reader.

use super::code_reader::{CodeReader, Ending, RawCode};
use super::head::Head;
use super::markup::{CodePart, Markup};
use super::tokens::{Sink, StartTag, tokenize};
use super::tree::Tree;
use crate::limits::{Exceeded, Limits};
use ego_tree::NodeId;
use html5gum::State;
use rustc_hash::FxHashMap;
use scraper::Html;

/// What a [`Document`](super::Document) borrows from.
pub struct Parsed {
    pub(super) html: Html,
    pub(super) head: Head,
    /// What each `pre` holds. In the tree they are empty.
    pub(super) codes: FxHashMap<NodeId, RawCode>,
}

/// With `keeps_automatic_links`, code keeps the links that its generator made of names.
pub fn parse(
    html: &str,
    markup: &dyn Markup,
    limits: &Limits,
    keeps_automatic_links: bool,
) -> Result<Parsed, Exceeded> {
    let mut filter = Filter {
        markup,
        keeps_automatic_links,
        tree: Tree::new(html, limits),
        head: Head::default(),
        codes: FxHashMap::default(),
        code: None,
        skipped: (String::new(), 0),
        after_block: true,
    };
    tokenize(html, &mut filter);
    Ok(Parsed { html: filter.tree.finish()?, head: filter.head, codes: filter.codes })
}

struct Filter<'p> {
    markup: &'p dyn Markup,
    keeps_automatic_links: bool,
    tree: Tree<'p>,
    head: Head,
    codes: FxHashMap<NodeId, RawCode>,
    code: Option<CodeReader<'p>>,
    /// The element being skipped, and how many of its name are open.
    skipped: (String, usize),
    after_block: bool,
}

impl Filter<'_> {
    fn send_text(&mut self, text: &str, before_block: bool) {
        let at_edge = std::mem::replace(&mut self.after_block, before_block) || before_block;
        if !(text.is_empty() || at_edge && text.trim_ascii_start().is_empty()) {
            self.tree.text(text);
        }
    }

    fn end_code(&mut self) {
        let Some(reader) = self.code.take() else { return };
        self.tree.open("pre", false, std::iter::empty());
        if let Some(node) = self.tree.newest() {
            self.codes.insert(node, reader.finish());
        }
        self.tree.close("pre");
        self.after_block = true;
    }

    fn skip(&mut self, name: &str) {
        name.clone_into(&mut self.skipped.0);
        self.skipped.1 = 1;
    }

    fn open(&mut self, tag: &StartTag) {
        if let Some(boundary) = self.markup.boundary(tag) {
            self.tree.close_at(boundary);
        }
        self.tree.open(tag.name, tag.self_closing, tag.attrs());
    }
}

impl Sink for Filter<'_> {
    fn start(&mut self, text: &str, tag: &StartTag) -> Option<State> {
        self.head.note(tag);
        let raw = raw_state(tag);
        if self.skipped.1 > 0 {
            self.skipped.1 += usize::from(self.skipped.0 == tag.name && !tag.self_closing);
            return raw;
        }
        let is_hidden =
            raw.is_some() || (tag.name == "noscript" || self.markup.is_chrome(tag)) && !tag.self_closing;
        if let Some(code) = &mut self.code {
            code.text(text);
            if is_hidden {
                self.skip(tag.name);
                return raw;
            }
            if code.start(tag) == Ending::NotYet && self.markup.boundary(tag).is_none() {
                return None;
            }
            self.end_code();
        } else {
            self.send_text(text, is_block(tag.name));
        }

        if tag.name == "iframe" {
            self.open(tag);
            self.tree.close("iframe");
        }
        if is_hidden {
            self.skip(tag.name);
        } else if tag.name == "pre" || self.markup.code_part(tag) == Some(CodePart::Lines) {
            self.code = Some(CodeReader::new(tag, self.markup, self.keeps_automatic_links));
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
        if name == "div" {
            self.tree.close_inner_styles();
        }
        if !is_unwrapped(name) {
            self.tree.close(name);
        }
    }

    fn finish(&mut self, text: &str) {
        match &mut self.code {
            _ if self.skipped.1 > 0 => {}
            Some(code) => code.text(text),
            None => self.send_text(text, true),
        }
        self.end_code();
    }

    fn is_done(&self) -> bool {
        self.tree.failure.is_some()
    }
}

/// The state for an element whose content is not markup, and never content of the page.
pub(super) fn raw_state(tag: &StartTag) -> Option<State> {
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

pub fn is_block(name: &str) -> bool {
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
