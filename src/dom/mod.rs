//! A page's text as a tree, within the limits. It knows no generator, and the parser's types stay here.
//!
//! ```text
//! tokens ─► batch ─► filter ─► scraper's tree ─► document
//!                       └─► code reader ─────────┘
//! ```

mod aside;
mod attr;
mod batch;
mod code_reader;
mod document;
mod drawing;
mod filter;
mod head;
mod markup;
mod name;
mod probe;
#[cfg(test)]
mod same_tree;
mod select;
mod skip;
pub mod svg;
mod tokens;
mod tree;

pub use attr::Attr;
pub use code_reader::{Mark, RawCode, Shift, visible};
pub use document::{Child, Document, Element, cells, rows};
pub use filter::{Parsing, parse};
pub use markup::{Boundary, CodePart, Markup, PlainHtml};
pub use name::is_block;
pub use probe::{Clue, probe};
pub use select::Selection;
pub use tokens::{StartTag, decode_entities};

/// The value that an inline style gives a property, in lower case.
pub fn style_value(style: &str, property: &str) -> Option<String> {
    if style.is_empty() {
        return None;
    }
    let declarations = style.rsplit(';').filter_map(|declaration| declaration.split_once(':'));
    let (_, value) = { declarations }.find(|(name, _)| name.trim().eq_ignore_ascii_case(property))?;
    Some(value.trim().trim_end_matches("!important").trim_end().to_ascii_lowercase())
}

/// `text` as a browser lays it out: no space at either end, and never two in a row.
pub fn collapsed(text: &str) -> String {
    let is_space = |c: char| {
        c.is_ascii_whitespace() || matches!(c, '\u{b}' | '\u{85}' | '\u{a0}' | '\u{2028}' | '\u{2029}')
    };
    let is_invisible =
        |c: char| c.is_control() || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    let (mut words, mut is_after_space) = (String::with_capacity(text.len()), false);
    for c in text.chars() {
        if !c.is_ascii_graphic() && (is_space(c) || is_invisible(c)) {
            is_after_space |= is_space(c) && !words.is_empty();
            continue;
        }
        if std::mem::take(&mut is_after_space) {
            words.push(' ');
        }
        words.push(c);
    }
    words
}
