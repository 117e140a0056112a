//! Inline content as one string cut into spans.
//!
//! Spans are flat. Doubled or misnested emphasis, empty elements and links inside code cannot be
//! expressed, so nothing has to tidy them later.

use super::{AnchorId, LinkId, TextBuilder};
use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::ops::Range;

/// A set of inline styles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style(u8);

impl Style {
    pub const PLAIN: Self = Self(0);
    pub const CODE: Self = Self(1);
    pub const STRONG: Self = Self(2);
    pub const EMPHASIS: Self = Self(4);
    pub const STRIKE: Self = Self(8);
    pub const SUB: Self = Self(16);
    pub const SUP: Self = Self(32);
    pub const UNDERLINE: Self = Self(64);
    pub const HIGHLIGHT: Self = Self(128);
    /// The styles without which even code says something else.
    pub const SHIFTS: Self = Self(Self::STRIKE.0 | Self::SUB.0 | Self::SUP.0);

    pub fn only(self, wanted: Self) -> Self {
        Self(self.0 & wanted.0)
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format {
    pub style: Style,
    pub link: Option<LinkId>,
}

impl Format {
    pub(super) fn shared(self, other: Self) -> Self {
        Self {
            style: Style(self.style.0 & other.style.0),
            link: self.link.filter(|_| self.link == other.link),
        }
    }
}

impl From<Style> for Format {
    fn from(style: Style) -> Self {
        Self { style, link: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpanKind {
    Words,
    /// A line break; its text is one space.
    Break,
    /// Its text is TeX.
    Math,
    /// Has no text.
    Anchor(AnchorId),
    /// Its text is the alternative text.
    Picture(Picture),
    /// A box that is ticked or not. Its text is ☑ or ☐.
    Tick(bool),
    /// Words that only their colour, as `0xRRGGBB`, tells from others.
    Coloured(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub source: LinkId,
    pub width: Option<Length>,
    pub height: Option<Length>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Length {
    Pixels(u16),
    Percent(u16),
}

impl From<LinkId> for Picture {
    fn from(source: LinkId) -> Self {
        Self { source, width: None, height: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Span {
    end: u32,
    kind: SpanKind,
    format: Format,
}

/// A replacement of a byte range of a [`Text`].
pub type Edit<'a> = (Range<usize>, &'a str);

const INLINE_SPANS: usize = 1;

/// Most texts are a name or a type in one style, and those need no allocation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text {
    chars: CompactString,
    spans: SmallVec<Span, INLINE_SPANS>,
}

impl Text {
    /// Text in one style, with its white space collapsed.
    pub fn styled(words: &str, style: Style) -> Self {
        let mut text = TextBuilder::default();
        text.words(words, style.into());
        text.finish()
    }

    pub fn plain(words: &str) -> Self {
        Self::styled(words, Style::PLAIN)
    }

    pub fn of_parts<'t>(parts: impl IntoIterator<Item = &'t Self>) -> Self {
        let mut text = Self::default();
        parts.into_iter().for_each(|part| text.append(part));
        text
    }

    /// A stretch of the text. An anchor at its end goes with what follows, if anything does.
    pub fn slice(&self, wanted: Range<usize>) -> Self {
        let length = self.chars.len();
        let (first, last) = (wanted.start.min(length), wanted.end.min(length));
        let mut slice = Self { chars: self.chars[first..last.max(first)].into(), spans: SmallVec::new() };
        for (range, kind, format) in self.spans().take_while(|(range, ..)| range.start <= wanted.end) {
            let (start, end) = (range.start.max(first), range.end.min(last));
            let is_last = range.start == length && wanted.end == range.start && !wanted.is_empty();
            if start < end || range.is_empty() && (wanted.contains(&range.start) || is_last) {
                slice.end_span(end - first, kind, format);
            }
        }
        slice
    }

    /// The text before a byte, and the text from it on.
    pub fn split_at(&self, at: usize) -> (Self, Self) {
        (self.slice(0..at), self.slice(at..self.chars.len()))
    }

    pub fn linked(self, link: Option<LinkId>) -> Self {
        self.reformatted(|format| Format { link, ..format })
    }

    pub fn as_str(&self) -> &str {
        &self.chars
    }

    /// The words for a place that has no styles, with an exponent as `^2` and an index as `_i`.
    pub fn unstyled(&self) -> String {
        let mut words = String::new();
        for (range, _, format) in self.spans() {
            let own = &self.chars[range];
            let sign = match format.style.only(Style::SUP.with(Style::SUB)) {
                Style::PLAIN => "",
                Style::SUB => "_",
                _ => "^",
            };
            if sign.is_empty() || own.chars().all(char::is_alphanumeric) {
                words.extend([sign, own])
            } else {
                words.extend([sign, "(", own, ")"])
            }
        }
        words
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Whether a reader would see nothing: there are anchors at most.
    pub fn is_blank(&self) -> bool {
        self.spans.iter().all(|span| matches!(span.kind, SpanKind::Anchor(_)))
    }

    pub fn spans(&self) -> impl ExactSizeIterator<Item = (Range<usize>, SpanKind, Format)> + '_ {
        let mut start = 0;
        self.spans.iter().map(move |span| {
            let end = span.end as usize;
            (std::mem::replace(&mut start, end)..end, span.kind, span.format)
        })
    }

    /// Each link with the text that it covers.
    pub fn links(&self) -> Vec<(LinkId, &str)> {
        let mut links: Vec<(LinkId, Range<usize>)> = Vec::new();
        for (range, _, format) in self.spans() {
            match (format.link, links.last_mut()) {
                (Some(link), Some((last, seen))) if link == *last && seen.end == range.start => {
                    seen.end = range.end
                }
                (Some(link), _) => links.push((link, range)),
                (None, _) => {}
            }
        }
        links.into_iter().map(|(link, range)| (link, self.chars[range].trim())).collect()
    }

    /// Appends `chars` exactly as given.
    pub fn push(&mut self, chars: &str, kind: SpanKind, format: Format) {
        if chars.is_empty() && kind == SpanKind::Words {
            return;
        }
        self.push_chars(chars);
        self.end_span(self.chars.len(), kind, format);
    }

    fn push_chars(&mut self, chars: &str) {
        // Room for a usual line, so that it does not move as it grows.
        if self.chars.len() + chars.len() > self.chars.capacity() {
            self.chars.reserve(chars.len() + self.chars.len() + 32);
        }
        self.chars.push_str(chars);
    }

    /// Words join those before them that have the same format.
    #[inline]
    fn end_span(&mut self, end: usize, kind: SpanKind, format: Format) {
        let span = Span { end: end as u32, kind, format };
        match self.spans.last_mut() {
            Some(last) if last.goes_on_in(&span) => last.end = span.end,
            _ => {
                if self.spans.len() == INLINE_SPANS {
                    self.spans.reserve(3);
                }
                self.spans.push(span)
            }
        }
    }

    /// The text in no more memory than it needs. This one is left empty, and keeps its own.
    pub(super) fn drain(&mut self) -> Self {
        let text = Self { chars: self.chars.as_str().into(), spans: self.spans.as_slice().into() };
        self.chars.clear();
        self.spans.clear();
        text
    }

    pub fn push_str(&mut self, chars: &str, style: Style) {
        self.push(chars, SpanKind::Words, style.into());
    }

    pub fn append(&mut self, other: &Self) {
        if other.is_empty() {
            return;
        }
        let start = self.chars.len();
        self.push_chars(&other.chars);
        self.spans.reserve(other.spans.len() - 1);
        for span in &other.spans {
            self.end_span(start + span.end as usize, span.kind, span.format);
        }
    }

    /// Appends `other`, after `separator` if both have something to show.
    pub fn join(&mut self, separator: &str, style: Style, other: &Self) {
        if !self.is_blank() && !other.is_blank() {
            self.push_str(separator, style);
        }
        self.append(other);
    }

    pub fn reformatted(mut self, change: impl Fn(Format) -> Format) -> Self {
        self.spans.iter_mut().for_each(|span| span.format = change(span.format));
        self.spans.dedup_by(|next, span| {
            let is_joined = span.goes_on_in(next);
            if is_joined {
                span.end = next.end;
            }
            is_joined
        });
        self
    }

    pub fn with_style(self, style: Style) -> Self {
        self.reformatted(|format| Format { style: format.style.with(style), ..format })
    }

    /// Applies edits, which must be in order and must not overlap. A replacement takes the format of
    /// the span that it starts in.
    pub fn edited(self, edits: &[Edit]) -> Self {
        if edits.is_empty() {
            return self;
        }
        let mut result = Self {
            chars: CompactString::with_capacity(self.chars.len()),
            spans: SmallVec::with_capacity(self.spans.len()),
        };
        let (mut edits, mut at) = (edits.iter().peekable(), 0);
        for (range, kind, format) in self.spans() {
            if kind != SpanKind::Words {
                if at <= range.start || range.is_empty() {
                    result.push(&self.chars[range], kind, format);
                }
                continue;
            }
            at = at.max(range.start);
            while let Some((cut, replacement)) = edits.next_if(|(cut, _)| cut.start < range.end) {
                result.push(&self.chars[at..cut.start.max(at)], kind, format);
                result.push(replacement, kind, format);
                at = at.max(cut.end);
            }
            result.push(&self.chars[at.min(range.end)..range.end], kind, format);
        }
        edits.for_each(|(_, replacement)| result.push_str(replacement, Style::PLAIN));
        result
    }

    /// The text without the given characters at its end.
    pub fn trimmed_end(self, unwanted: &[char]) -> Self {
        let (kept, all) = (self.chars.trim_end_matches(unwanted).len(), self.chars.len());
        if kept == all { self } else { self.edited(&[(kept..all, "")]) }
    }

    /// Removes the anchors that stand before anything visible.
    pub fn take_leading_anchors(&mut self) -> Vec<AnchorId> {
        let anchors: Vec<_> = self.spans.iter().map_while(Span::anchor).collect();
        if !anchors.is_empty() {
            self.spans.drain(..anchors.len());
        }
        anchors
    }

    /// Removes the anchors that stand after everything visible.
    pub fn take_trailing_anchors(&mut self) -> Vec<AnchorId> {
        let count = self.spans.iter().rev().map_while(Span::anchor).count();
        if count == 0 {
            return Vec::new();
        }
        self.spans.drain(self.spans.len() - count..).filter_map(|span| span.anchor()).collect()
    }

    pub fn take_anchors(&mut self) -> Vec<AnchorId> {
        let anchors: Vec<_> = self.anchors().collect();
        if !anchors.is_empty() {
            self.spans.retain(|span| span.anchor().is_none());
        }
        anchors
    }

    pub fn anchors(&self) -> impl Iterator<Item = AnchorId> + '_ {
        self.spans.iter().filter_map(Span::anchor)
    }
}

impl Span {
    fn goes_on_in(&self, next: &Self) -> bool {
        matches!((self.kind, next.kind), (SpanKind::Words, SpanKind::Words)) && self.format == next.format
    }

    fn anchor(&self) -> Option<AnchorId> {
        if let SpanKind::Anchor(anchor) = self.kind { Some(anchor) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &Text) -> Vec<(&str, Style)> {
        text.spans().map(|(range, _, format)| (&text.as_str()[range], format.style)).collect()
    }

    #[test]
    fn spaces_collapse_and_move_out_of_styles() {
        let mut text = TextBuilder::default();
        text.words("\n a\u{a0} ", Style::STRONG.into());
        text.words("b\u{200b}c  d ", Format::default());
        assert_eq!(pieces(&text.take()), [("a", Style::STRONG), (" bc d", Style::PLAIN)]);
    }

    #[test]
    fn an_edit_can_span_runs() {
        let mut text = Text::styled("abc", Style::CODE);
        text.push_str("def", Style::PLAIN);
        let edited = text.edited(&[(0..0, "<"), (2..4, "-"), (6..6, ">")]);
        assert_eq!(pieces(&edited), [("<ab-", Style::CODE), ("ef>", Style::PLAIN)]);
    }
}
