//! Escaping by context. A character is escaped only where it could mean something, so that
//! `snake_case` and `a[0]` read well raw.

use super::dialect::Grammar;
use super::{Dialect, SmartPunctuation};
use crate::model::Text;
use crate::util::{byte_set, position_in};
use regex::Regex;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Paragraph,
    Heading,
    Cell,
    /// That of a note or a fold, between quotes or brackets.
    Title,
}

/// Where a piece of text stands.
#[derive(Clone, Copy)]
pub struct Context {
    pub dialect: Dialect,
    pub position: Position,
    pub starts_line: bool,
    pub is_in_link: bool,
    /// Whether it stands between `<code>` tags, where a URL must not become a link.
    pub is_code: bool,
    /// Whether the text around holds several `$`, which GitHub would take for a formula.
    pub has_dollars: bool,
    /// Whether it may hold several `~`, which would strike text out.
    pub has_tildes: bool,
}

impl Context {
    /// The text of a link in a list, such as a line of SUMMARY.md.
    pub const LABEL: Self = Self {
        dialect: Dialect { smart_punctuation: SmartPunctuation::Never, ..Dialect::CAREFUL },
        has_tildes: true,
        position: Position::Paragraph,
        starts_line: false,
        is_in_link: true,
        is_code: false,
        has_dollars: false,
    };
}

const MAY_BE_SYNTAX: [bool; 256] = byte_set(b"\\`*_[]<&~|{}#$-.:'\"\n\t");

pub fn prose(out: &mut String, text: &str, context: Context) {
    let bytes = text.as_bytes();
    let marker = if context.starts_line { block_marker(bytes, context.dialect) } else { None };
    // Only digits stand before a marker.
    let (mut written, mut next) = (0, marker.map_or(0, |marker| marker + 1));
    let signs = std::iter::from_fn(|| {
        next += 1 + position_in(&MAY_BE_SYNTAX, &bytes[next..])?;
        Some(next - 1)
    });
    for at in marker.into_iter().chain(signs.filter(|at| is_syntax(text, *at, context))) {
        let byte = bytes[at];
        out.push_str(&text[written..at]);
        written = at;
        // Python-Markdown escapes only some signs, and takes `\[` at the start for a formula.
        let is_escapable = !context.dialect.is_python() || b"\\`*_]{}#+-.!|>".contains(&byte);
        if is_escapable && !byte.is_ascii_whitespace() {
            out.push('\\');
            continue;
        }
        match byte {
            b'<' => out.push_str("&lt;"),
            b'&' => out.push_str("&amp;"),
            _ => out.push_str(&format!("&#{byte};")),
        }
        written += 1;
    }
    out.push_str(&text[written..]);
}

/// The character at the start of a line that could open a block.
fn block_marker(line: &[u8], dialect: Dialect) -> Option<usize> {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match (line.get(digits)?, line.get(digits + 1)) {
        (b'.' | b')', None | Some(b' ')) if digits > 0 => Some(digits),
        _ if digits > 0 => None,
        (b'#' | b'!' | b'?', _) if dialect.is_python() => Some(0),
        (b'-' | b'+' | b'#', Some(next)) if next.is_ascii_alphanumeric() => None,
        (b'-' | b'+' | b'#' | b'>' | b'=' | b':' | b'|' | b'[' | b'*' | b'~' | b'_', _) => Some(0),
        _ => None,
    }
}

/// What stands beyond the text's ends is unknown, and is assumed to be the worst.
fn is_syntax(text: &str, at: usize, context: Context) -> bool {
    let bytes = text.as_bytes();
    let (before, after) = (at.checked_sub(1).map(|at| bytes[at]), bytes.get(at + 1).copied());
    let stands_alone = before == Some(b' ') && after == Some(b' ');
    match bytes[at] {
        b'*' => !stands_alone,
        b'~' => !stands_alone && context.has_tildes,
        // The brackets of an array's type are no link, unless an address follows them.
        b'[' | b']' if is_array_bracket(bytes, at) => false,
        // Without an opener, which cannot follow a letter, no underscore closes anything.
        b'_' => !stands_alone && !follows_word(&text[..at]),
        b'[' => context.is_in_link || matches!(after, Some(b'^') | None),
        b']' => context.is_in_link || matches!(after, Some(b'(' | b'[' | b':') | None),
        b'<' => after != Some(b' '),
        // Python's HTML parser loses its place at a character reference that does not go on.
        b'&' if context.dialect.is_python() && after == Some(b'#') => true,
        b'&' => is_entity(&bytes[at + 1..]),
        b'|' => context.position == Position::Cell,
        // `{{` may start one of mdBook's includes, and braces end a heading as its attributes.
        b'{' if context.dialect.is_python() => true,
        b'{' => context.position == Position::Heading || matches!(before, Some(b'{') | None),
        b'}' => context.position == Position::Heading,
        b'#' => {
            context.position == Position::Heading
                && matches!(before, Some(b' ') | None)
                && matches!(after, Some(b'#' | b' ') | None)
        }
        b':' if context.is_code && bytes[at..].starts_with(b"://") => !context.dialect.is_python(),
        b'.' if context.is_code && bytes[..at].ends_with(b"www") => true,
        // `:name` is a directive, unless it follows another colon.
        b':' => {
            context.dialect.grammar == Grammar::Remark
                && before != Some(b':')
                && after.is_none_or(|next| !next.is_ascii_punctuation() && next != b' ')
        }
        b'$' => context.has_dollars,
        // Smart punctuation would turn `--flag` and `T...` into something else.
        b'-' => after == Some(b'-') && context.dialect.smart_punctuation != SmartPunctuation::Never,
        b'.' => bytes[at..].starts_with(b"...") && context.dialect.smart_punctuation == SmartPunctuation::On,
        b'\'' | b'"' => context.dialect.smart_punctuation == SmartPunctuation::On,
        _ => true,
    }
}

fn is_array_bracket(bytes: &[u8], at: usize) -> bool {
    let open = if bytes[at] == b']' { at.saturating_sub(1) } else { at };
    let follows_name =
        open > 0 && (bytes[open - 1].is_ascii_alphanumeric() || matches!(bytes[open - 1], b']' | b'>'));
    follows_name && bytes[open..].starts_with(b"[]") && !matches!(bytes.get(open + 2), Some(b'(' | b':'))
}

/// Whether text ends in a letter and perhaps a few underscores.
fn follows_word(before: &str) -> bool {
    before.chars().rev().take(4).find(|c| *c != '_').is_some_and(char::is_alphanumeric)
}

/// Whether the bytes after an `&` could complete a character reference.
fn is_entity(rest: &[u8]) -> bool {
    const LONGEST: usize = 33;
    let name =
        rest.iter().take(LONGEST).take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'#').count();
    name > 0 && rest.get(name) == Some(&b';')
}

/// Whether mdBook could take part of the text for `{{#include ..}}` or its kin.
pub fn has_include(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'{', bytes)
        .any(|at| bytes.get(at + 1) == Some(&b'{') && text[at + 2..].trim_start().starts_with('#'))
}

/// Whether text has only letters, digits and the signs of a usual path, which mean nothing anywhere.
fn is_plain(text: &str) -> bool {
    const IS_PLAIN: [bool; 256] =
        byte_set(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789#-./:_");
    text.bytes().fold(true, |all, byte| all & IS_PLAIN[usize::from(byte)])
}

/// Writes the target of a link or a picture.
pub fn destination(out: &mut String, url: &str, position: Position, dialect: Dialect) {
    if is_plain(url) {
        return out.push_str(url);
    }
    let (mut depth, mut is_simple) = (0i32, true);
    for byte in url.bytes() {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        is_simple &= byte > b' '
            && (0..8).contains(&depth)
            && !matches!(byte, b'<' | b'>' | b'\\' | b'&' | b'|' | b'{' | b'`' | 0x7f)
            && !(matches!(byte, b'"' | b'\'') && dialect.is_python());
    }
    if is_simple && depth == 0 {
        return out.push_str(url);
    }
    // A browser drops controls from an address too.
    let url: String = url.chars().filter(|c| !c.is_control()).collect();
    let needs_brackets = url.contains([' ', '(', ')']) || dialect.is_python();
    if needs_brackets {
        out.push('<');
    }
    for (at, c) in url.char_indices() {
        let is_syntax = matches!(c, '<' | '>' | '\\' | '{' | '`')
            || c == '|' && position == Position::Cell
            || c == '&' && is_entity(&url.as_bytes()[at + 1..]);
        match c {
            '&' if is_syntax && dialect.is_python() => out.push_str("&amp;"),
            _ if is_syntax && dialect.is_python() => out.push_str(&format!("%{:02X}", u32::from(c))),
            _ if is_syntax => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    if needs_brackets {
        out.push('>');
    }
}

/// Writes the text of an HTML block.
pub fn html(out: &mut String, text: &str) {
    let mut previous = '{';
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '{' if previous == '{' => out.push_str("&#123;"),
            _ => out.push(c),
        }
        previous = c;
    }
}

/// Writes ` name="value"`, safe anywhere.
pub fn attribute(out: &mut String, name: &str, value: &str) {
    out.extend([" ", name, "=\""]);
    if is_plain(value) {
        return out.extend([value, "\""]);
    }
    for c in value.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            _ if matches!(c, '"' | '{' | '|' | '`' | '\\') || c.is_control() => {
                out.push_str(&format!("&#{};", u32::from(c)))
            }
            _ => out.push(c),
        }
    }
    out.push('"');
}

/// The text of a link in a list of contents.
pub fn label(text: &str) -> String {
    let mut out = String::new();
    prose(
        &mut out,
        inert(Text::plain(text)).as_str(),
        Context { has_tildes: text.matches('~').count() > 1, ..Context::LABEL },
    );
    out
}

/// mdBook's search shows headings and labels as HTML. The theme escapes them, but a `?search=` URL can be
/// quicker than the theme, so a word that could run code there is broken by a space of no width.
pub fn inert(text: Text) -> Text {
    static ACTIVE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)\b(on[a-z]+|srcdoc)\s*=|<(iframe|object|embed|meta|base)[\s/]")
            .expect("a valid pattern")
    });
    if !text.as_str().contains(['=', '<']) {
        return text;
    }
    let breaks: Vec<_> = ACTIVE
        .find_iter(text.as_str())
        .map(|found| (found.start() + 1..found.start() + 1, "\u{200b}"))
        .collect();
    text.edited(&breaks)
}
