//! Parses our own output again, as mdBook will. Markup that was not meant swallows characters or makes
//! links or cells, so comparing counts finds it.

use super::dialect::Grammar;
use super::{Dialect, SmartPunctuation, escape};
use pulldown_cmark::{Event, Options, Parser, Tag};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Bytes of text other than white space, outside HTML blocks.
    visible: usize,
    /// Links and pictures.
    pub links: usize,
    pub cells: usize,
}

impl Tally {
    pub fn add_text(&mut self, text: &str) {
        // A count that fits a byte is taken of many bytes at once.
        for part in text.as_bytes().chunks(usize::from(u8::MAX)) {
            self.visible += usize::from(part.iter().map(|byte| u8::from(*byte > b' ')).sum::<u8>());
        }
    }
}

/// What mdBook reads beyond CommonMark, apart from smart punctuation.
pub const MDBOOK_SYNTAX: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_DEFINITION_LIST)
    .union(Options::ENABLE_GFM);

pub fn parser(markdown: &str, dialect: Dialect) -> Parser<'_> {
    let mut options = MDBOOK_SYNTAX;
    options.set(Options::ENABLE_SMART_PUNCTUATION, dialect.smart_punctuation == SmartPunctuation::On);
    Parser::new_ext(markdown, options)
}

pub fn mismatch(markdown: &str, meant: Tally, dialect: Dialect) -> Option<String> {
    // The parser knows no other grammar.
    if dialect.grammar != Grammar::GitHub {
        return None;
    }
    let mut read = Tally::default();
    for event in parser(markdown, dialect) {
        match event {
            Event::Text(text) | Event::Code(text) => read.add_text(&text),
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => read.links += 1,
            Event::Start(Tag::TableCell) => read.cells += 1,
            _ => {}
        }
    }
    if dialect.has_includes && escape::has_include(markdown) {
        return Some("it holds `{{#`, which mdBook may take for an include".to_owned());
    }
    let counts = [
        ("bytes of text", meant.visible, read.visible),
        ("links", meant.links, read.links),
        ("cells", meant.cells, read.cells),
    ];
    counts
        .iter()
        .find(|(_, meant, read)| meant != read)
        .map(|(what, meant, read)| format!("{meant} {what} were written, and {read} are read back"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_turns_into_markup_is_noticed() {
        let check = |markdown: &str| {
            let mut meant = Tally::default();
            meant.add_text(markdown);
            mismatch(markdown, meant, Dialect::CAREFUL).is_some()
        };
        assert_eq!(
            ["a * b", "a*b*c", "List<T>", "[a](b)", "{{#include x}}"].map(check),
            [false, true, true, true, true]
        );
    }
}
