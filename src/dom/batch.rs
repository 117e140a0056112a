//! Tags that wait for their sink. The tokenizer and the tree builder each fill a processor's cache of
//! instructions, so they run much quicker in turns of many tags than of one.

use super::attr::{Attr, first_class};
use super::name::TagName;
use super::tokens::{Sink, StartTag};
use html5gum::State;
use smallvec::SmallVec;
use std::ops::Range;

const TAGS_IN_BATCH: usize = 1024;

/// Where a text is: in the page or, counted on from the page's end, in the batch's own bytes.
#[derive(Clone, Copy, Default)]
pub struct Place {
    start: usize,
    end: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Start,
    SelfClosing,
    End,
}

pub enum Name {
    Usual(&'static TagName<'static>),
    Other(Place),
}

struct Tag {
    text_before: Place,
    kind: Kind,
    name: Name,
    attrs_end: usize,
}

pub struct Batch<'h> {
    html: &'h str,
    /// The texts that are no stretch of the page, such as those with a character reference.
    own: Vec<u8>,
    tags: Vec<Tag>,
    attrs: Vec<(Attr, Place)>,
    /// Where those of the next tag start.
    next_attrs: usize,
}

impl<'h> Batch<'h> {
    pub fn new(html: &'h str) -> Self {
        let tags = Vec::with_capacity(TAGS_IN_BATCH);
        Self { html, own: Vec::new(), tags, attrs: Vec::with_capacity(TAGS_IN_BATCH), next_attrs: 0 }
    }

    /// Adds a piece to the text at `place`. Most texts are one piece of the page, and are not copied.
    #[inline]
    pub fn extend(&mut self, place: &mut Place, piece: &[u8]) {
        match self.html.as_bytes().subslice_range(piece) {
            Some(found) if place.start == place.end => *place = Place { start: found.start, end: found.end },
            _ => self.extend_own(place, piece),
        }
    }

    fn extend_own(&mut self, place: &mut Place, piece: &[u8]) {
        let next = self.html.len() + self.own.len();
        match self.in_own(*place) {
            Some(_) if place.end == next => {}
            Some(range) => {
                self.own.extend_from_within(range);
                place.start = next;
            }
            None => {
                self.own.extend_from_slice(&self.html.as_bytes()[place.start..place.end]);
                place.start = next;
            }
        }
        self.own.extend_from_slice(piece);
        place.end = self.html.len() + self.own.len();
    }

    fn in_own(&self, place: Place) -> Option<Range<usize>> {
        Some(place.start.checked_sub(self.html.len())?..place.end - self.html.len())
    }

    pub fn bytes(&self, place: Place) -> &[u8] {
        self.in_own(place).map_or_else(|| &self.html.as_bytes()[place.start..place.end], |own| &self.own[own])
    }

    /// Gives the next tag an attribute. As in a browser, the first of a name counts.
    #[inline]
    pub fn add_attr(&mut self, attr: Attr, value: Place) {
        if self.attrs[self.next_attrs..].iter().all(|(seen, _)| *seen != attr) {
            self.attrs.push((attr, value));
        }
    }

    #[inline]
    pub fn add_tag(&mut self, text_before: Place, kind: Kind, name: Name) {
        self.next_attrs = self.attrs.len();
        self.tags.push(Tag { text_before, kind, name, attrs_end: self.next_attrs });
    }

    pub fn is_full(&self) -> bool {
        self.tags.len() >= TAGS_IN_BATCH
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    /// Starts the next batch, in which only the text at `kept` is still in use.
    pub fn clear(&mut self, kept: &mut Place) {
        self.tags.clear();
        self.attrs.clear();
        self.next_attrs = 0;
        let Some(range) = self.in_own(*kept) else { return self.own.clear() };
        *kept = Place { start: self.html.len(), end: self.html.len() + range.len() };
        self.own.truncate(range.end);
        self.own.drain(..range.start);
    }

    /// Hands the tags over, and returns what the sink says of the last. `written` are all attributes of that one.
    pub fn hand_to(
        &self,
        sink: &mut impl Sink,
        own_addresses: &[&str],
        written: &[(String, String)],
    ) -> Option<State> {
        let (html, own) = (self.html, as_str(&self.own));
        let text = |place: Place| match self.in_own(place) {
            None => html.get(place.start..place.end).unwrap_or_default(),
            Some(range) => own.get(range).unwrap_or_default(),
        };
        let (mut state, mut attrs, mut attrs_start) = (None, SmallVec::<_, 8>::new(), 0);
        for (at, tag) in self.tags.iter().enumerate() {
            let name = match tag.name {
                Name::Usual(name) => name,
                Name::Other(place) => &TagName::new(text(place)),
            };
            let places = &self.attrs[std::mem::replace(&mut attrs_start, tag.attrs_end)..tag.attrs_end];
            if tag.kind == Kind::End {
                sink.end(text(tag.text_before), name);
                state = None;
                continue;
            }
            let mut class = "";
            attrs.clear();
            for &(attr, place) in places {
                let mut value = text(place);
                match attr {
                    Attr::Class => class = first_class(value),
                    Attr::Href => value = without_own_address(value, own_addresses),
                    _ => {}
                }
                attrs.push((attr, value));
            }
            let start = StartTag {
                name: name.text,
                known: name,
                self_closing: tag.kind == Kind::SelfClosing,
                holds_only_text: self.tags.get(at + 1).is_some_and(|next| next.ends(name)),
                class,
                attrs: &attrs,
                written,
            };
            state = sink.start(text(tag.text_before), &start);
            if sink.is_done() {
                break;
            }
        }
        state
    }
}

impl Tag {
    fn ends(&self, element: &TagName) -> bool {
        self.kind == Kind::End && matches!(self.name, Name::Usual(own) if own.atom == element.atom)
    }
}

fn without_own_address<'l>(link: &'l str, own_addresses: &[&str]) -> &'l str {
    let is_before_fragment = |address: &&&str| link.as_bytes().get(address.len()) == Some(&b'#');
    own_addresses
        .iter()
        .filter(is_before_fragment)
        .find_map(|address| link.strip_prefix(address))
        .unwrap_or(link)
}

/// The input is a `str` and tokens end at ASCII characters, so all that is gathered is valid.
pub fn as_str(bytes: &[u8]) -> &str {
    simdutf8::basic::from_utf8(bytes).unwrap_or_default()
}
