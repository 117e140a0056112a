//! Decides which tokens become nodes. Building the tree is the main cost of a conversion, so chrome is
//! skipped here, the head is noted on the side, and code goes to the streaming reader.

use super::code_reader::{CodeReader, Ending};
use super::document::{Document, Head, Parsing, RawCode};
use super::tokens::{Attr, Sink, StartTag};
use super::tree::Tree;
use crate::limits::Exceeded;
use html5gum::State;

/// Generators sign a page in one of its first comments.
const COMMENTS_KEPT: usize = 12;

pub struct Sieve<'p> {
    parsing: &'p Parsing<'p>,
    tree: Tree<'p>,
    head: Head,
    codes: Vec<RawCode>,
    code: Option<CodeReader>,
    /// The element being skipped, and how many of its name are open.
    skipped: (String, usize),
    after_block: bool,
}

impl<'p> Sieve<'p> {
    pub fn new(parsing: &'p Parsing<'p>, page: &'p str) -> Self {
        Self {
            parsing,
            tree: Tree::new(page, parsing.limits),
            head: Head::default(),
            codes: Vec::new(),
            code: None,
            skipped: (String::new(), 0),
            after_block: true,
        }
    }

    pub fn into_document(self) -> Result<Document, Exceeded> {
        Ok(Document::new(self.tree.finish()?, self.head, self.codes))
    }

    fn send_text(&mut self, text: &str, before_block: bool) {
        let at_edge = std::mem::replace(&mut self.after_block, before_block) || before_block;
        if !(text.is_empty() || at_edge && text.trim_ascii_start().is_empty()) {
            self.tree.text(text);
        }
    }

    /// Stands in for a code block in the tree: an empty `pre` whose `start` is the block's index.
    fn end_code(&mut self) {
        let Some(reader) = self.code.take() else { return };
        self.tree.open("pre", false, std::iter::once((Attr::Start, self.codes.len().to_string().as_str())));
        self.tree.close("pre");
        self.codes.push(reader.finish());
        self.after_block = true;
    }

    fn skip(&mut self, name: &str) {
        name.clone_into(&mut self.skipped.0);
        self.skipped.1 = 1;
    }

    fn open(&mut self, tag: &StartTag) {
        if let Some(boundary) = (self.parsing.boundary)(tag) {
            self.tree.close_at(boundary);
        }
        self.tree.open(tag.name, tag.self_closing, tag.attrs());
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
            self.tree.close("iframe");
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
        if name == "div" {
            self.tree.close_inner_styles();
        }
        if !is_unwrapped(name) {
            self.tree.close(name);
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
    }

    fn has_failed(&self) -> bool {
        self.tree.failure.is_some()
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
