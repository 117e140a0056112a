//! Turns html5gum's callbacks into tags and text that borrow from the page, so that markup which
//! never becomes a node costs no allocation.

use super::attr::Attr;
use super::batch::{Batch, Kind, Name, Place, as_str};
use super::name::{Spelling, TagName, key};
use html5gum::{Emitter, Error, State, Tokenizer};
use std::mem::take;

pub struct StartTag<'a> {
    pub name: &'a str,
    pub(super) known: &'a TagName<'a>,
    /// Whether the next tag is known to be its end tag.
    pub(super) holds_only_text: bool,
    pub self_closing: bool,
    pub(super) class: &'a str,
    pub(super) attrs: &'a [(Attr, &'a str)],
    /// All of its attributes, if the sink wants them.
    pub(super) written: &'a [(String, String)],
}

impl<'a> StartTag<'a> {
    pub fn attrs(&self) -> impl ExactSizeIterator<Item = (Attr, &'a str)> + '_ {
        self.attrs.iter().copied()
    }

    /// The attribute's value; empty if it is absent.
    pub fn attr(&self, wanted: Attr) -> &'a str {
        self.attrs().find(|(attr, _)| *attr == wanted).map_or("", |(_, value)| value)
    }

    /// The first class, which is the one that says what a generator's element is.
    pub fn class(&self) -> &'a str {
        self.class
    }
}

pub trait Sink {
    /// Returns the state to read the element's content in, if that is not markup.
    fn start(&mut self, text_before: &str, tag: &StartTag) -> Option<State>;
    fn end(&mut self, _text_before: &str, _name: &TagName) {}
    fn comment(&mut self, _text: &str) {}
    fn finish(&mut self, _text_before: &str) {}
    /// Whether it is within an `svg`, whose tags need every attribute and not only the known ones.
    fn is_in_drawing(&self) -> bool {
        false
    }
    /// Whether the rest of the page is of no use.
    fn is_done(&self) -> bool;
}

/// A link to one of `own_addresses` with a fragment is given as the bare fragment. Tools that mirror or
/// save a page spell such links out.
pub fn tokenize(html: &str, own_addresses: &[&str], sink: &mut impl Sink) {
    let tokens = Tokens {
        sink,
        own_addresses,
        batch: Batch::new(html),
        is_done: false,
        is_in_drawing: false,
        text: Place::default(),
        kind: Kind::Start,
        name: Spelling::default(),
        raw_name: 0,
        attr_name: Spelling::default(),
        value: Place::default(),
        written: Vec::new(),
        comment: Vec::new(),
    };
    // The only token ever yielded says that the sink is done.
    Tokenizer::new_with_emitter(html, tokens).next();
}

struct Tokens<'h, 's, S> {
    sink: &'s mut S,
    own_addresses: &'s [&'s str],
    batch: Batch<'h>,
    /// What the sink said after the last batch.
    is_done: bool,
    is_in_drawing: bool,

    text: Place,
    kind: Kind,
    name: Spelling,
    /// The key of the element whose end tag ends raw text.
    raw_name: u128,
    attr_name: Spelling,
    value: Place,
    written: Vec<(String, String)>,
    comment: Vec<u8>,
}

impl<S: Sink> Tokens<'_, '_, S> {
    #[inline]
    fn end_attribute(&mut self) {
        if self.attr_name.is_empty() {
            return;
        }
        let value = take(&mut self.value);
        if self.is_in_drawing || self.name.key() == const { key("svg") } {
            self.note_written(value);
        }
        // An attribute with no value, such as `checked`, is on.
        if let Some(attr) = Attr::with_key(self.attr_name.key())
            // A tooltip is kept only where it spells a word out. Javadoc has one on most links.
            && (attr != Attr::Title || self.name.key() != const { key("a") })
        {
            self.batch.add_attr(attr, value);
        }
        self.attr_name.clear();
    }

    #[cold]
    fn note_written(&mut self, value: Place) {
        let name: Vec<_> = self.attr_name.bytes().collect();
        self.written.push((as_str(&name).to_owned(), as_str(self.batch.bytes(value)).to_owned()));
    }

    /// Ends a tag that may change how the rest is read, so the sink has to see it at once.
    #[inline(never)]
    fn end_rare_tag(&mut self) -> Option<State> {
        let mut name = Place::default();
        // No name with a meaning is beyond ASCII.
        for byte in self.name.bytes() {
            self.batch.extend(&mut name, &[if byte.is_ascii() { byte } else { b'_' }]);
        }
        self.batch.add_tag(take(&mut self.text), self.kind, Name::Other(name));
        self.raw_name = self.name.key();
        self.hand_over()
    }

    #[inline(never)]
    fn hand_over(&mut self) -> Option<State> {
        if self.batch.is_empty() {
            return None;
        }
        let state = self.batch.hand_to(self.sink, self.own_addresses, &self.written);
        self.written.clear();
        self.batch.clear(&mut self.text);
        (self.is_done, self.is_in_drawing) = (self.sink.is_done(), self.sink.is_in_drawing());
        state
    }
}

impl<S: Sink> Emitter for Tokens<'_, '_, S> {
    type Token = ();

    fn pop_token(&mut self) -> Option<()> {
        self.is_done.then_some(())
    }

    fn emit_string(&mut self, text: &[u8]) {
        self.batch.extend(&mut self.text, text);
    }

    fn init_start_tag(&mut self) {
        self.kind = Kind::Start;
        self.name.clear();
    }

    fn init_end_tag(&mut self) {
        self.kind = Kind::End;
        self.name.clear();
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.name.push(name);
    }

    fn set_self_closing(&mut self) {
        if self.kind == Kind::Start {
            self.kind = Kind::SelfClosing;
        }
    }

    fn init_attribute(&mut self) {
        self.end_attribute();
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        self.attr_name.push(name);
    }

    fn push_attribute_value(&mut self, value: &[u8]) {
        self.batch.extend(&mut self.value, value);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.end_attribute();
        let Some(name) = TagName::usual(self.name.key()).filter(|_| !self.is_in_drawing) else {
            return self.end_rare_tag();
        };
        self.batch.add_tag(take(&mut self.text), self.kind, Name::Usual(name));
        if self.batch.is_full() {
            self.hand_over();
        }
        None
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.kind == Kind::End && self.name.key() == self.raw_name
    }

    fn init_comment(&mut self) {
        self.comment.clear();
    }

    fn push_comment(&mut self, text: &[u8]) {
        self.comment.extend_from_slice(text);
    }

    fn emit_current_comment(&mut self) {
        self.hand_over();
        if !self.is_done {
            self.sink.comment(as_str(&self.comment));
            self.is_done = self.sink.is_done();
        }
    }

    fn emit_eof(&mut self) {
        self.hand_over();
        self.sink.finish(as_str(self.batch.bytes(self.text)));
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    // Parse errors, the doctype and processing instructions have no bearing on the content.
    fn emit_error(&mut self, _: Error) {}
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}

/// Replaces character references in text that is not markup, such as a label from a script.
pub fn decode_entities(text: &str) -> String {
    let escaped = text.replace('<', "&lt;");
    let strings = Tokenizer::new(&escaped).flatten().filter_map(|token| match token {
        html5gum::Token::String(string) => Some(String::from_utf8_lossy(&string).into_owned()),
        _ => None,
    });
    strings.collect()
}
