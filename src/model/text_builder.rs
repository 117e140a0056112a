//! Collects the words of a page into a text.

use super::{AnchorId, Format, SpanKind, Text};

/// Builds a [`Text`] as a browser lays it out: white space collapses, and none stays at either end or
/// just inside a style or a link.
#[derive(Default)]
pub struct TextBuilder {
    text: Text,
    /// The format of the last visible span.
    last: Option<Format>,
    /// A space or a break that is written only if something visible follows.
    gap: Option<(SpanKind, Format)>,
}

impl TextBuilder {
    pub fn words(&mut self, words: &str, format: Format) {
        let bytes = words.as_bytes();
        let (mut start, mut at) = (0, 0);
        while at < bytes.len() {
            if at > start || is_ordinary(bytes[at]) {
                at += plain_length(&bytes[at..]);
                if at == bytes.len() {
                    break;
                }
            }
            let character = words[at..].chars().next().unwrap_or_default();
            let is_space =
                matches!(character, ' ' | '\t'..='\r' | '\u{85}' | '\u{a0}' | '\u{2028}' | '\u{2029}');
            let is_invisible = character.is_control()
                || matches!(character, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
            let next = at + character.len_utf8();
            if is_space || is_invisible {
                if start < at {
                    self.object(&words[start..at], SpanKind::Words, format);
                }
                if is_space {
                    self.space(format);
                }
                start = next;
            }
            at = next;
        }
        if start < at {
            self.object(&words[start..], SpanKind::Words, format);
        }
    }

    /// Appends something visible, exactly as given.
    pub fn object(&mut self, chars: &str, kind: SpanKind, format: Format) {
        if let (Some((gap, own)), Some(last)) = (self.gap.take(), self.last) {
            self.text.push(" ", gap, own.shared(last).shared(format));
        }
        self.text.push(chars, kind, format);
        self.last = Some(format);
    }

    pub fn space(&mut self, format: Format) {
        self.gap.get_or_insert((SpanKind::Words, format));
    }

    pub fn line_break(&mut self, format: Format) {
        self.gap = Some((SpanKind::Break, format));
    }

    pub fn ends_in_break(&self) -> bool {
        matches!(self.gap, Some((SpanKind::Break, _)))
    }

    pub fn anchor(&mut self, anchor: AnchorId) {
        self.text.push("", SpanKind::Anchor(anchor), Format::default());
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Forgets a space or a break that nothing has followed.
    pub fn clear_gap(&mut self) {
        self.gap = None;
    }

    /// The text so far. The builder starts again, with the memory that it has.
    pub fn take(&mut self) -> Text {
        (self.last, self.gap) = (None, None);
        self.text.drain()
    }

    pub fn finish(self) -> Text {
        self.text
    }
}

/// Whether a byte is sure not to start a space or a character that shows nothing.
fn is_ordinary(byte: u8) -> bool {
    (byte > b' ') & (byte != 0x7f) & (byte != 0xc2) & (byte != 0xe2) & (byte != 0xef)
}

/// How many bytes are ordinary, or single spaces before such a byte.
fn plain_length(bytes: &[u8]) -> usize {
    const STEP: usize = 16;
    let is_plain = |byte: u8, next: u8| is_ordinary(byte) | (byte == b' ') & is_ordinary(next);
    let mut at = 0;
    // With no branch inside, a step is a few vector instructions.
    while let Some(step) = bytes[at..].first_chunk::<{ STEP + 1 }>()
        && (0..STEP).fold(true, |all, each| all & is_plain(step[each], step[each + 1]))
    {
        at += STEP;
    }
    let is_ordinary_at = |at: usize| bytes.get(at).is_some_and(|byte| is_ordinary(*byte));
    while is_ordinary_at(at) || bytes.get(at) == Some(&b' ') && is_ordinary_at(at + 1) {
        at += 1;
    }
    at
}
