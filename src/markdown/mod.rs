//! Prints the document model as Markdown that mdBook and GitHub read alike, and checks the result.

mod block;
mod code;
pub mod escape;
mod inline;
#[cfg(test)]
mod round_trip;
mod table;
mod verify;

use crate::model::{Block, Destinations, Language, Text};
use escape::Place;
use verify::Tally;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Book,
    /// A book with smart punctuation on, where straight quotes need escaping too.
    SmartBook,
    GitHub,
}

/// All that the writer needs to know of a chapter beside its blocks.
pub struct Setting<'a> {
    pub dialect: Dialect,
    pub destinations: &'a Destinations,
    /// For each anchor, its name if it is written.
    pub anchors: &'a [Option<&'a str>],
    /// For the title and each heading, how many invisible words to add so that its id changes.
    pub padding: &'a [usize],
    pub language: Language,
    /// Whether code with links is written as HTML, with the links in place.
    pub has_linked_code: bool,
    /// The most bytes to write.
    pub allowance: usize,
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
pub fn body(blocks: &[Block], setting: &Setting) -> Option<Markdown> {
    let mut writer = Writer::new(setting);
    writer.blocks(blocks);
    let Writer { out, tally, .. } = (!writer.is_full()).then_some(writer)?;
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
    writer.text(text, Place::Paragraph);
    writer.out
}

struct Writer<'a> {
    out: String,
    setting: &'a Setting<'a>,
    /// What starts each line inside the open quotes and list items.
    prefix: String,
    headings: usize,
    tally: Tally,
}

impl<'a> Writer<'a> {
    fn new(setting: &'a Setting<'a>) -> Self {
        Self { out: String::new(), setting, prefix: String::new(), headings: 0, tally: Tally::default() }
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
