//! Turns html5gum's callbacks into tags and text that borrow from the page, so that markup which
//! never becomes a node costs no allocation.

use html5ever::{LocalName, local_name};
use html5gum::{Emitter, Error, State, Tokenizer};
use std::borrow::Cow;
use std::ops::Range;

macro_rules! attributes {
    ($($variant:ident = $name:tt $(| $alias:literal)*),* $(,)?) => {
        /// The attributes that anything reads. All others are dropped as they are tokenised.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Attr {
            $($variant),*
        }

        impl Attr {
            fn named(name: &[u8]) -> Option<Self> {
                $(if name == $name.as_bytes() $(|| name == $alias.as_bytes())* {
                    return Some(Self::$variant);
                })*
                None
            }

            pub(super) fn of(name: &LocalName) -> Option<Self> {
                match *name {
                    $(local_name!($name) => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub(super) fn bit(self) -> u64 {
                1 << self as u8
            }

            pub(super) fn local_name(self) -> LocalName {
                match self {
                    $(Self::$variant => local_name!($name)),*
                }
            }
        }
    };
}

attributes! {
    Class = "class",
    Href = "href",
    Id = "id",
    Name = "name" | "http-equiv" | "property",
    Src = "src" | "data",
    Alt = "alt",
    Colspan = "colspan",
    Rowspan = "rowspan",
    Usemap = "usemap",
    Shape = "shape",
    Coords = "coords",
    Start = "start",
    Style = "style",
    Color = "color",
    Content = "content",
    Rel = "rel",
    Lang = "lang",
    Type = "type",
    Value = "value",
    Title = "title",
    Width = "width",
    Height = "height",
    Srcset = "srcset",
    Bgcolor = "bgcolor",
    Checked = "checked",
    Reversed = "reversed",
    Hidden = "hidden",
    Max = "max",
    Display = "display",
    Encoding = "encoding",
    Alttext = "alttext",
    Open = "open",
    Close = "close",
}

pub struct StartTag<'a> {
    pub name: &'a str,
    pub self_closing: bool,
    class: &'a str,
    attrs: &'a [(Attr, Cow<'a, str>)],
    /// All of its attributes, if the sink wants them.
    pub(super) written: &'a [(String, String)],
}

impl<'a> StartTag<'a> {
    pub fn attrs(&self) -> impl ExactSizeIterator<Item = (Attr, &'a str)> + '_ {
        self.attrs.iter().map(|(attr, value)| (*attr, &**value))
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

pub(super) fn first_class(classes: &str) -> &str {
    let classes = classes.trim_ascii_start();
    &classes[..classes.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(classes.len())]
}

pub trait Sink {
    /// Returns the state to read the element's content in, if that is not markup.
    fn start(&mut self, text_before: &str, tag: &StartTag) -> Option<State>;
    fn end(&mut self, _text_before: &str, _name: &str) {}
    fn comment(&mut self, _text: &str) {}
    fn finish(&mut self, _text_before: &str) {}
    /// Whether a start tag of this name needs every attribute, not only the known ones.
    fn wants_all_attributes(&self, _name: &str) -> bool {
        false
    }
    /// Whether the rest of the page is of no use.
    fn is_done(&self) -> bool;
}

/// A link to one of `own_addresses` with a fragment is given as the bare fragment. Tools that mirror or
/// save a page spell such links out.
pub fn tokenize(html: &str, own_addresses: &[&str], sink: &mut impl Sink) {
    let (text, value) = (Gathered::within(html), Gathered::within(html));
    // The only token ever yielded says that the sink is done.
    Tokenizer::new_with_emitter(
        html,
        Tokens { sink, own_addresses, text, value, buffers: Buffers::default() },
    )
    .next();
}

/// Where `part` starts, if it is a slice of `whole`.
pub(super) fn offset_in(whole: &str, part: &[u8]) -> Option<usize> {
    let offset = part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
    (offset < whole.len()).then_some(offset)
}

/// Text that arrives in pieces. Most is one stretch of the page, and is neither copied nor validated.
struct Gathered<'h> {
    html: &'h str,
    stretch: Range<usize>,
    /// All of the text, once a piece has come from elsewhere, as that of a character reference does.
    copy: Vec<u8>,
}

impl<'h> Gathered<'h> {
    fn within(html: &'h str) -> Self {
        Self { html, stretch: 0..0, copy: Vec::new() }
    }

    #[inline]
    fn push(&mut self, piece: &[u8]) {
        match offset_in(self.html, piece) {
            Some(start) if self.copy.is_empty() && self.stretch.is_empty() => {
                self.stretch = start..start + piece.len()
            }
            _ => {
                self.copy.extend_from_slice(&self.html.as_bytes()[std::mem::take(&mut self.stretch)]);
                self.copy.extend_from_slice(piece);
            }
        }
    }

    fn borrowed(&self) -> Option<&'h str> {
        self.html.get(self.stretch.clone()).filter(|_| self.copy.is_empty())
    }

    fn as_str(&self) -> &str {
        self.borrowed().unwrap_or_else(|| as_str(&self.copy))
    }

    fn clear(&mut self) {
        self.stretch = 0..0;
        self.copy.clear();
    }
}

struct Tokens<'h, 's, S> {
    sink: &'s mut S,
    own_addresses: &'s [&'s str],
    text: Gathered<'h>,
    value: Gathered<'h>,
    buffers: Buffers<'h>,
}

#[derive(Default)]
struct Buffers<'h> {
    comment: Vec<u8>,
    name: String,
    /// The element whose end tag ends raw text.
    raw_name: String,
    is_end: bool,
    self_closing: bool,
    attr_name: Vec<u8>,

    attrs: Vec<(Attr, Cow<'h, str>)>,
    /// Whether the attribute being read also goes to `written`.
    keeps_all: bool,
    written: Vec<(String, String)>,
}

impl<'h, S: Sink> Tokens<'h, '_, S> {
    fn begin_tag(&mut self, is_end: bool) {
        self.buffers.name.clear();
        self.buffers.attrs.clear();
        self.buffers.written.clear();
        (self.buffers.is_end, self.buffers.self_closing) = (is_end, false);
    }

    #[inline]
    fn end_attribute(&mut self) {
        let buffers = &mut self.buffers;
        if std::mem::take(&mut buffers.keeps_all) {
            buffers.written.push((as_str(&buffers.attr_name).to_owned(), self.value.as_str().to_owned()));
        }
        // An attribute with no value, such as `checked`, is on.
        if let Some(attr) = Attr::named(&buffers.attr_name)
            // A tooltip is kept only where it spells a word out. Javadoc has one on most links.
            && (attr != Attr::Title || buffers.name != "a")
            && buffers.attrs.iter().all(|(seen, _)| *seen != attr)
        {
            let value = self.value.as_str();
            let is_own =
                |address: &&&str| value.strip_prefix(**address).is_some_and(|rest| rest.starts_with('#'));
            let start = if attr == Attr::Href {
                self.own_addresses.iter().find(is_own).map_or(0, |own| own.len())
            } else {
                0
            };
            let value = self
                .value
                .borrowed()
                .map_or_else(|| value[start..].to_owned().into(), |value| Cow::Borrowed(&value[start..]));
            buffers.attrs.push((attr, value));
        }
        buffers.attr_name.clear();
        self.value.clear();
    }
}

/// The input is a `str` and tokens end at ASCII characters, so every buffer is valid.
fn as_str(bytes: &[u8]) -> &str {
    simdutf8::basic::from_utf8(bytes).unwrap_or_default()
}

impl<S: Sink> Emitter for Tokens<'_, '_, S> {
    type Token = ();

    fn pop_token(&mut self) -> Option<()> {
        self.sink.is_done().then_some(())
    }

    fn emit_string(&mut self, text: &[u8]) {
        self.text.push(text);
    }

    fn init_start_tag(&mut self) {
        self.begin_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.begin_tag(true);
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        // No name with a meaning is beyond ASCII.
        name.iter()
            .for_each(|byte| self.buffers.name.push(if byte.is_ascii() { char::from(*byte) } else { '_' }));
    }

    fn set_self_closing(&mut self) {
        self.buffers.self_closing = true;
    }

    fn init_attribute(&mut self) {
        if !self.buffers.attr_name.is_empty() {
            self.end_attribute();
        }
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        self.buffers.attr_name.extend_from_slice(name);
    }

    fn init_attribute_value(&mut self) {
        self.buffers.keeps_all = self.sink.wants_all_attributes(&self.buffers.name);
    }

    fn push_attribute_value(&mut self, value: &[u8]) {
        self.value.push(value);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        // Half of all tags have none.
        if !self.buffers.attr_name.is_empty() {
            self.end_attribute();
        }
        let Buffers { name, raw_name, is_end, self_closing, attrs, written, .. } = &mut self.buffers;
        let state = if *is_end {
            self.sink.end(self.text.as_str(), name);
            None
        } else {
            let mut tag = StartTag { name, self_closing: *self_closing, class: "", attrs, written };
            tag.class = first_class(tag.attr(Attr::Class));
            self.sink.start(self.text.as_str(), &tag)
        };
        self.text.clear();
        if state.is_some() {
            raw_name.clone_from(name);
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
        self.sink.finish(self.text.as_str());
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
