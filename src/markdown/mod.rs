//! Prints the document model as Markdown in a target's dialect, and checks the result.

mod autolink;
mod block;
mod code;
mod dialect;
pub mod escape;
mod inline;
mod layout;
mod members;
mod note;
#[cfg(test)]
mod round_trip;
mod signature;
mod summary;
mod table;
mod verify;

pub use dialect::{Dialect, SmartPunctuation};
pub use members::{PrintedMember, members};
pub use verify::MDBOOK_SYNTAX;

use crate::model::{AnchorIds, Block, Destinations, Labels, Language, Text};
use compact_str::CompactString;
use escape::Position;
use verify::Tally;

/// All that the writer needs to know of a chapter beside its blocks.
pub struct Setting<'a> {
    pub dialect: Dialect,
    pub destinations: &'a Destinations,
    pub anchors: &'a AnchorIds,
    pub labels: &'a Labels,
    /// For the title and each heading, how many invisible words to add so that its id changes.
    pub padding: &'a [usize],
    /// Those of the title and each heading.
    pub heading_ids: &'a [CompactString],
    pub language: Language,
    /// Whether code with links is written as HTML, with the links in place.
    pub has_linked_code: bool,
    /// Whether people will edit the chapter, and run a formatter on it.
    pub is_for_editing: bool,
    /// The most bytes to write.
    pub allowance: usize,
}

impl Setting<'_> {
    /// Whether this code is written as HTML, with its links in place.
    fn keeps_links_in(&self, code: &Text) -> bool {
        self.has_linked_code && code.links().iter().any(|(link, _)| self.destinations.url(*link).is_some())
    }
}

#[derive(Default)]
pub struct Markdown {
    pub text: String,
    /// How many links and pictures it has.
    pub links: usize,
    pub has_formulas: bool,
    /// What a parser reads differently from how it was meant, if anything.
    pub mismatch: Option<String>,
}

/// None if the text would pass the allowance.
pub fn body(blocks: Vec<Block>, setting: &Setting) -> Option<Markdown> {
    let mut writer = Writer::new(setting);
    writer.blocks(&layout::lay_out(blocks, setting));
    if writer.is_full() {
        return None;
    }
    let Writer { out, tally, has_formulas, .. } = writer;
    let mismatch = verify::mismatch(&out, tally, setting.dialect);
    Some(Markdown { mismatch, text: out, links: tally.links, has_formulas })
}

/// The text of a chapter's first heading.
pub fn title(text: &Text, setting: &Setting) -> String {
    let mut writer = Writer::new(setting);
    writer.heading_text(text, 0);
    writer.out
}

/// One line of text, such as a breadcrumb.
pub fn line(text: &Text, setting: &Setting) -> String {
    let mut writer = Writer::new(setting);
    writer.text(text, Position::Paragraph);
    writer.out
}

struct Writer<'a> {
    out: String,
    setting: &'a Setting<'a>,
    /// What starts each line inside the open quotes and list items.
    prefix: String,
    headings: usize,
    /// Where the text of the latest item of a list starts.
    item_start: Option<usize>,
    is_in_note: bool,
    has_formulas: bool,
    tally: Tally,
    /// Spares each text an allocation.
    spare_pieces: Vec<inline::Piece>,
}

impl<'a> Writer<'a> {
    fn new(setting: &'a Setting<'a>) -> Self {
        Self {
            out: String::new(),
            setting,
            prefix: String::new(),
            headings: 0,
            item_start: None,
            is_in_note: false,
            has_formulas: false,
            tally: Tally::default(),
            spare_pieces: Vec::new(),
        }
    }

    fn is_full(&self) -> bool {
        self.out.len() > self.setting.allowance
    }

    fn new_line(&mut self) {
        if !self.is_full() {
            self.out.push('\n');
            self.out.push_str(&self.prefix);
        }
    }

    fn blank_line(&mut self) {
        if !self.is_full() {
            self.out.push('\n');
            self.out.push_str(self.prefix.trim_end());
            self.new_line();
        }
    }

    /// Ends the start tag of an element that holds Markdown.
    fn end_container_tag(&mut self) {
        // Python-Markdown reads an indented tag as part of a paragraph, and what follows as Markdown anyway.
        let must_say_so = self.setting.dialect.is_python() && self.prefix.is_empty();
        self.raw(if must_say_so { " markdown=\"block\">" } else { ">" });
    }

    /// Writes markup that no reader sees.
    fn raw(&mut self, markup: &str) {
        self.out.push_str(markup);
    }
}
