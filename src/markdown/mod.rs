//! Prints the document model as Markdown that mdBook and GitHub read alike, and checks the result.

mod block;
mod code;
pub mod escape;
mod inline;
mod layout;
mod members;
#[cfg(test)]
mod round_trip;
mod signature;
mod summary;
mod table;
mod verify;

pub use members::{PrintedMember, members};
pub use verify::MDBOOK_SYNTAX;

use crate::model::{Block, Destinations, Labels, Language, Text};
use escape::Position;
use verify::Tally;

/// What a target's Markdown does beyond CommonMark with tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// Whether `{{#include ..}}` and its kin are commands.
    pub has_includes: bool,
    pub smart_punctuation: SmartPunctuation,
    /// Whether a picture can have an image map.
    pub has_image_maps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SmartPunctuation {
    Never,
    /// A person may turn it on, so `--flag` is escaped.
    Off,
    /// Straight quotes and `...` need escaping too.
    On,
}

impl Dialect {
    /// With it, text is safe under most settings of any target.
    pub const CAREFUL: Self =
        Self { has_includes: true, smart_punctuation: SmartPunctuation::Off, has_image_maps: true };
    pub const GITHUB: Self =
        Self { has_includes: false, smart_punctuation: SmartPunctuation::Never, has_image_maps: false };
}

/// All that the writer needs to know of a chapter beside its blocks.
pub struct Setting<'a> {
    pub dialect: Dialect,
    pub destinations: &'a Destinations,
    /// For each anchor, the ids that are written in its place.
    pub anchors: &'a [Vec<String>],
    pub labels: &'a Labels,
    /// For the title and each heading, how many invisible words to add so that its id changes.
    pub padding: &'a [usize],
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
    let Writer { out, tally, .. } = writer;
    Some(Markdown { mismatch: verify::mismatch(&out, tally, setting.dialect), text: out, links: tally.links })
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
    tally: Tally,
}

impl<'a> Writer<'a> {
    fn new(setting: &'a Setting<'a>) -> Self {
        Self {
            out: String::new(),
            setting,
            prefix: String::new(),
            headings: 0,
            item_start: None,
            tally: Tally::default(),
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

    /// Writes markup that no reader sees.
    fn raw(&mut self, markup: &str) {
        self.out.push_str(markup);
    }
}
