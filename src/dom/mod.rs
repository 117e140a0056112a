//! A page's text as a tree, within the limits. It knows no generator, and the parser's types stay here.
//!
//! ```text
//! tokens ─► filter ─► scraper's tree ─► document
//!              └─► code reader ─────────┘
//! ```

mod code_reader;
mod document;
mod filter;
mod head;
mod markup;
mod probe;
pub mod svg;
mod tokens;
mod tree;

pub use code_reader::{Mark, RawCode, visible};
pub use document::{Child, Document, Element, cells, rows};
pub use filter::{is_block, parse};
pub use markup::{Boundary, CodePart, Markup, PlainHtml};
pub use probe::{Clue, probe};
pub use tokens::{Attr, StartTag, decode_entities};

/// `text` as a browser lays it out: no space at either end, and never two in a row.
pub fn collapsed(text: &str) -> String {
    let is_space = |c: char| {
        c.is_ascii_whitespace() || matches!(c, '\u{b}' | '\u{85}' | '\u{a0}' | '\u{2028}' | '\u{2029}')
    };
    let is_invisible =
        |c: char| c.is_control() || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    let words = text.split(is_space).map(|word| word.replace(is_invisible, ""));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
