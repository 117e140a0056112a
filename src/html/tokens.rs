//! Turns html5gum's callbacks into tags and text that borrow from reused buffers, so that markup which
//! never becomes a node costs no allocation.

use html5gum::{Emitter, Error, State, Tokenizer};
use std::ops::Range;

/// The attributes that anything reads. All others are dropped as they are tokenised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attr {
    Class,
    Id,
    Name,
    Href,
    Src,
    Alt,
    Colspan,
    Rowspan,
    Usemap,
    Shape,
    Coords,
    Start,
    Style,
    Color,
    Content,
    Rel,
    Lang,
}

impl Attr {
    fn named(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"class" => Self::Class,
            b"id" => Self::Id,
            b"name" | b"http-equiv" | b"property" => Self::Name,
            b"href" => Self::Href,
            b"src" | b"data" => Self::Src,
            b"alt" => Self::Alt,
            b"colspan" => Self::Colspan,
            b"rowspan" => Self::Rowspan,
            b"usemap" => Self::Usemap,
            b"shape" => Self::Shape,
            b"coords" => Self::Coords,
            b"start" => Self::Start,
            b"style" => Self::Style,
            b"color" => Self::Color,
            b"content" => Self::Content,
            b"rel" => Self::Rel,
            b"lang" => Self::Lang,
            _ => return None,
        })
    }
}

pub struct StartTag<'a> {
    pub name: &'a str,
    pub self_closing: bool,
    values: &'a str,
    attrs: &'a [(Attr, Range<usize>)],
}

impl<'a> StartTag<'a> {
    pub fn attrs(&self) -> impl Iterator<Item = (Attr, &'a str)> + '_ {
        self.attrs.iter().map(|(attr, range)| (*attr, self.values.get(range.clone()).unwrap_or_default()))
    }

    /// The attribute's value; empty if it is absent.
    pub fn attr(&self, wanted: Attr) -> &'a str {
        self.attrs().find(|(attr, _)| *attr == wanted).map_or("", |(_, value)| value)
    }

    /// The first class, which is the one that says what a generator's element is.
    pub fn class(&self) -> &'a str {
        first_class(self.attr(Attr::Class))
    }
}

pub(super) fn first_class(classes: &str) -> &str {
    classes.split_ascii_whitespace().next().unwrap_or_default()
}

pub trait Sink {
    /// Returns the state to read the element's content in, if that is not markup.
    fn start(&mut self, text_before: &str, tag: &StartTag) -> Option<State>;
    fn end(&mut self, text_before: &str, name: &str);
    fn comment(&mut self, text: &str);
    fn finish(&mut self, text_before: &str);
    fn has_failed(&self) -> bool;
}

pub fn tokenize(html: &str, sink: &mut impl Sink) {
    // The only token ever yielded says that the sink has failed.
    Tokenizer::new_with_emitter(html, Tokens { sink, buffers: Buffers::default() }).next();
}

struct Tokens<'s, S> {
    sink: &'s mut S,
    buffers: Buffers,
}

#[derive(Default)]
struct Buffers {
    text: Vec<u8>,
    comment: Vec<u8>,
    name: Vec<u8>,
    /// The element whose end tag ends raw text.
    raw_name: Vec<u8>,
    is_end: bool,
    self_closing: bool,
    attr_name: Vec<u8>,
    keeps_value: bool,
    values: Vec<u8>,
    attrs: Vec<(Attr, Range<usize>)>,
}

impl Buffers {
    fn begin_tag(&mut self, is_end: bool) {
        self.name.clear();
        self.values.clear();
        self.attrs.clear();
        (self.is_end, self.self_closing) = (is_end, false);
    }
}

/// The input is a `str` and tokens end at ASCII characters, so every buffer is valid.
fn as_str(bytes: &[u8]) -> &str {
    if bytes.is_empty() { "" } else { simdutf8::basic::from_utf8(bytes).unwrap_or_default() }
}

impl<S: Sink> Emitter for Tokens<'_, S> {
    type Token = ();

    fn pop_token(&mut self) -> Option<()> {
        self.sink.has_failed().then_some(())
    }

    fn emit_string(&mut self, text: &[u8]) {
        self.buffers.text.extend_from_slice(text);
    }

    fn init_start_tag(&mut self) {
        self.buffers.begin_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.buffers.begin_tag(true);
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.buffers.name.extend_from_slice(name);
    }

    fn set_self_closing(&mut self) {
        self.buffers.self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.buffers.attr_name.clear();
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        self.buffers.attr_name.extend_from_slice(name);
    }

    fn init_attribute_value(&mut self) {
        let buffers = &mut self.buffers;
        let is_new = |attr: &Attr| buffers.attrs.iter().all(|(seen, _)| seen != attr);
        let attr = Attr::named(&buffers.attr_name).filter(is_new);
        buffers.keeps_value = attr.is_some();
        buffers.attrs.extend(attr.map(|attr| (attr, buffers.values.len()..buffers.values.len())));
    }

    fn push_attribute_value(&mut self, value: &[u8]) {
        let buffers = &mut self.buffers;
        if let (true, Some((_, range))) = (buffers.keeps_value, buffers.attrs.last_mut()) {
            buffers.values.extend_from_slice(value);
            range.end = buffers.values.len();
        }
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        let buffers = &mut self.buffers;
        let (text, name) = (as_str(&buffers.text), as_str(&buffers.name));
        let state = if buffers.is_end {
            self.sink.end(text, name);
            None
        } else {
            let (values, attrs) = (as_str(&buffers.values), &buffers.attrs[..]);
            self.sink.start(text, &StartTag { name, self_closing: buffers.self_closing, values, attrs })
        };
        buffers.text.clear();
        if state.is_some() {
            buffers.raw_name.clone_from(&buffers.name);
        }
        state
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.buffers.is_end && self.buffers.name == self.buffers.raw_name
    }

    fn init_comment(&mut self) {
        self.buffers.comment.clear();
    }

    fn push_comment(&mut self, text: &[u8]) {
        self.buffers.comment.extend_from_slice(text);
    }

    fn emit_current_comment(&mut self) {
        self.sink.comment(as_str(&self.buffers.comment));
    }

    fn emit_eof(&mut self) {
        self.sink.finish(as_str(&self.buffers.text));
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
