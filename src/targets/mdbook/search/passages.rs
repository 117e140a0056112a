//! Cuts a chapter into the passages that a search finds and shows.

use crate::markdown::MDBOOK_SYNTAX;
use crate::plan::GivenIds;
use crate::targets::mdbook::naming::NAMING;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde::{Serialize, Serializer};
use std::sync::Arc;

/// A passage ends with the first block that passes this length, so that its words stand close together.
const PASSAGE_BYTES: usize = 1200;
/// About how much text one file of the index holds.
const FILE_BYTES: usize = 16 << 10;

pub struct Passage {
    page: Arc<str>,
    title: Arc<str>,
    /// The id and the text of the heading above it; empty for the title.
    id: String,
    pub heading: String,
    pub text: String,
}

impl Serialize for Passage {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        [&*self.page, &self.id, &self.title, &self.heading, &self.text].serialize(out)
    }
}

/// Unless `is_whole`, it leaves out what only repeats a symbol: its signature, and its row in a summary.
pub fn of(markdown: &str, page: &str, label: &str, is_whole: bool) -> Vec<Passage> {
    let mut cutter = Cutter { page: page.into(), title: label.into(), ..Cutter::default() };
    let mut events = Parser::new_ext(markdown, MDBOOK_SYNTAX).peekable();
    let mut follows_heading = false;
    while let Some(event) = events.next() {
        let is_signature = std::mem::take(&mut follows_heading) && !is_whole;
        match event {
            Event::Start(Tag::Heading { id, .. }) => {
                let inside =
                    events.by_ref().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
                let words = inside.filter_map(|event| match event {
                    Event::Text(words) | Event::Code(words) => Some(words.into_string()),
                    _ => None,
                });
                cutter.start_section(words.collect(), id.as_deref());
                follows_heading = true;
            }
            Event::Start(Tag::CodeBlock(_)) if is_signature => {
                events.find(|event| *event == Event::End(TagEnd::CodeBlock));
            }
            Event::Start(Tag::TableRow) if !is_whole => {
                events.next();
                let is_link = |event: &Event| matches!(event, Event::Start(Tag::Link { .. }));
                if events.next_if(is_link).is_some() && matches!(events.peek(), Some(Event::Code(_))) {
                    events.find(|event| *event == Event::End(TagEnd::TableRow));
                }
            }
            Event::Text(words) | Event::Code(words) => cutter.add(&words),
            Event::Start(Tag::HtmlBlock) => {
                let lines = events.by_ref().map_while(|event| {
                    if let Event::Html(line) = event { Some(line.into_string()) } else { None }
                });
                let html: String = lines.collect();
                // Most are a lone tag around Markdown.
                if html.split('<').any(|piece| {
                    !piece.trim_end().ends_with('>') && !piece.starts_with("!--") && !piece.trim().is_empty()
                }) {
                    scraper::Html::parse_fragment(&html)
                        .root_element()
                        .text()
                        .for_each(|words| cutter.add(words));
                }
                cutter.end_block();
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => cutter.add(" "),
            Event::SoftBreak
            | Event::HardBreak
            | Event::End(TagEnd::TableCell)
            | Event::Start(Tag::List(_)) => cutter.add(" "),
            Event::End(
                TagEnd::Paragraph
                | TagEnd::Item
                | TagEnd::TableRow
                | TagEnd::CodeBlock
                | TagEnd::DefinitionListTitle
                | TagEnd::DefinitionListDefinition,
            ) => cutter.end_block(),
            _ => {}
        }
    }
    cutter.end_passage();
    cutter.passages
}

#[derive(Default)]
struct Cutter {
    page: Arc<str>,
    title: Arc<str>,
    ids: GivenIds,
    headings: usize,
    id: String,
    heading: String,
    text: String,
    passages: Vec<Passage>,
}

impl Cutter {
    fn start_section(&mut self, heading: String, id: Option<&str>) {
        self.end_passage();
        self.id = id.map_or_else(|| self.ids.take(&(NAMING.heading_id)(&heading)), str::to_owned);
        self.heading = heading;
        self.headings += 1;
        if self.headings == 1 && self.passages.is_empty() {
            self.title = self.heading.as_str().into();
            self.id.clear();
        }
    }

    fn add(&mut self, words: &str) {
        // A long listing is one event.
        for line in words.split_inclusive('\n') {
            self.text += line;
            if line.ends_with('\n') && self.text.len() > 2 * PASSAGE_BYTES {
                self.end_passage();
            }
        }
    }

    fn end_block(&mut self) {
        self.text.push(' ');
        if self.text.len() > PASSAGE_BYTES {
            self.end_passage();
        }
    }

    fn end_passage(&mut self) {
        let text = self.text.trim().to_owned();
        self.text.clear();
        if !text.is_empty() {
            let (page, title) = (self.page.clone(), self.title.clone());
            self.passages.push(Passage {
                page,
                title,
                id: self.id.clone(),
                heading: self.heading.clone(),
                text,
            });
        }
    }
}

/// The number of the first passage of each file, and then the count of all.
pub fn starts_of_files(passages: &[Passage]) -> Vec<usize> {
    let (mut starts, mut size) = (vec![0], 0);
    for (number, passage) in passages.iter().enumerate() {
        size += passage.text.len();
        if size > FILE_BYTES || number + 1 == passages.len() {
            starts.push(number + 1);
            size = 0;
        }
    }
    starts
}
