//! URLs in prose. GitHub makes a link of one, from the raw text up to the next space: escapes, code spans
//! and all.

use super::Writer;
use super::escape::{self, Context, Position};
use std::ops::Range;

const SCHEMES: [&str; 3] = ["http", "https", "ftp"];

/// Where the first URL starts, where the sign stands that makes it one, and where its word ends.
fn first_url(text: &str) -> Option<(usize, Range<usize>)> {
    let bytes = text.as_bytes();
    let (start, sign) = memchr::memchr2_iter(b':', b'.', bytes).find_map(|at| {
        let letters = bytes[..at].iter().rev().take(6).take_while(|byte| byte.is_ascii_alphabetic()).count();
        let word = &text[at - letters..at];
        let is_url = match bytes[at] {
            b':' => {
                text[at..].starts_with("://")
                    && SCHEMES.iter().any(|scheme| scheme.eq_ignore_ascii_case(word))
            }
            _ => word == "www",
        };
        is_url.then_some((at - letters, at))
    })?;
    Some((
        sign,
        start..text[sign..].find(|c: char| c.is_ascii_whitespace()).map_or(text.len(), |at| sign + at),
    ))
}

/// The URL at the start of a word, less the punctuation of the sentence around it.
fn without_punctuation(word: &str) -> &str {
    let mut url = &word[..word.find(['<', '>', '"', '`', '|', '{', '\\']).unwrap_or(word.len())];
    loop {
        url = url.trim_end_matches(['?', '!', '.', ',', ':', ';', '*', '\'']);
        match url.strip_suffix(')') {
            Some(shorter) if url.matches(')').count() > url.matches('(').count() => url = shorter,
            _ => return url,
        }
    }
}

impl Writer<'_> {
    /// Writes prose whose URLs stay whole. `ends_clear` says that a space or nothing follows it.
    pub(super) fn prose_with_urls(&mut self, mut text: &str, mut context: Context, ends_clear: bool) {
        if context.is_in_link || context.dialect.is_python() {
            return self.prose(text, context);
        }
        while let Some((sign, word)) = first_url(text) {
            let mut escaped = String::new();
            escape::prose(&mut escaped, &text[word.clone()], Context { starts_line: false, ..context });
            let url = without_punctuation(&text[word.clone()]);
            let end = if escaped == text[word.clone()] && (word.end < text.len() || ends_clear) {
                self.prose(&text[..word.end], context);
                word.end
            } else if text[sign..].starts_with(':')
                && url.len() > sign - word.start + "://".len()
                && !url.contains(char::is_control)
                && context.position != Position::Heading
            {
                self.prose(&text[..word.start], context);
                self.out.extend(["<", url, ">"]);
                self.tally.add_text(url);
                self.tally.links += 1;
                word.start + url.len()
            } else {
                // It stays text.
                self.prose(&text[..sign], context);
                self.out.extend(["\\", &text[sign..=sign]]);
                self.tally.add_text(&text[sign..=sign]);
                sign + 1
            };
            (text, context.starts_line) = (&text[end..], false);
        }
        self.prose(text, context);
    }
}
