//! A chapter as its headings, with the paragraphs, fences and rows under each.

use crate::markdown::MDBOOK_SYNTAX;
use crate::model::Language;
use crate::plan::GivenIds;
use crate::targets::mdbook::naming::NAMING;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// A run of text: a heading, a paragraph, a cell or an item.
#[derive(Default)]
pub struct Line {
    pub text: String,
    /// The id of its first anchor.
    pub anchor: Option<String>,
    /// The address and the label of each link.
    pub links: Vec<(String, String)>,
    pub has_prose: bool,
    pub has_unlinked_code: bool,
}

/// What stands under one heading.
#[derive(Default)]
pub struct Section {
    pub level: usize,
    pub heading: String,
    pub id: String,
    pub paragraphs: Vec<Line>,
    /// Each with its language.
    pub fences: Vec<(Language, String)>,
    pub opens_with_fence: bool,
    /// The cells of each row of a table. An item of a list is a row of one.
    pub rows: Vec<Vec<Line>>,
    pub is_deprecated: bool,
}

fn line<'e>(events: impl Iterator<Item = Event<'e>>) -> Line {
    let (mut line, mut is_in_link) = (Line::default(), false);
    for event in events {
        match event {
            Event::Start(Tag::Link { dest_url, .. }) => {
                line.links.push((dest_url.into_string(), String::new()));
                is_in_link = true;
            }
            Event::End(TagEnd::Link) => is_in_link = false,
            Event::Text(ref words) | Event::Code(ref words) => {
                line.text += words;
                match line.links.last_mut() {
                    Some((_, label)) if is_in_link => *label += words,
                    _ if matches!(event, Event::Code(_)) => line.has_unlinked_code = true,
                    _ => line.has_prose |= !words.trim().is_empty(),
                }
            }
            Event::InlineHtml(ref tag) if let Some(rest) = tag.strip_prefix("<a id=\"") => {
                line.anchor.get_or_insert_with(|| rest.split('"').next().unwrap_or_default().to_owned());
            }
            Event::SoftBreak | Event::HardBreak | Event::InlineHtml(_) if !line.text.is_empty() => {
                line.text.push(' ')
            }
            _ => {}
        }
    }
    line
}

pub fn of(markdown: &str) -> Vec<Section> {
    let (mut sections, mut section) = (Vec::new(), Section::default());
    let (mut events, mut ids, mut is_folded) =
        (Parser::new_ext(markdown, MDBOOK_SYNTAX), GivenIds::default(), false);
    while let Some(event) = events.next() {
        let mut until = |end: TagEnd| line(events.by_ref().take_while(|event| *event != Event::End(end)));
        match event {
            Event::Start(Tag::Heading { level, id, .. }) => {
                let heading = until(TagEnd::Heading(level)).text;
                let id = id.map_or_else(|| ids.take(&(NAMING.heading_id)(&heading)), |id| id.into_string());
                // An anchor just above a heading is the readable name of its symbol.
                let above =
                    section.paragraphs.pop_if(|last| last.text.is_empty()).and_then(|last| last.anchor);
                let id = above.filter(|_| id.is_empty() || id.ends_with('-')).unwrap_or(id);
                let next = Section { level: level as usize, heading, id, ..Section::default() };
                sections.push(std::mem::replace(&mut section, next));
            }
            Event::Start(Tag::Paragraph) => section.paragraphs.push(until(TagEnd::Paragraph)),
            Event::Start(Tag::BlockQuote(kind)) => {
                section.is_deprecated |=
                    until(TagEnd::BlockQuote(kind)).text.trim_start().starts_with("Deprecated");
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => {
                let (code, language) = (until(TagEnd::CodeBlock).text, Language::with_declarations(&name));
                section.opens_with_fence |=
                    language.is_some() && section.paragraphs.iter().all(|line| line.text.is_empty());
                section.fences.extend(language.map(|language| (language, code)));
            }
            Event::Start(Tag::Item) if !is_folded => section.rows.push(vec![until(TagEnd::Item)]),
            Event::Start(Tag::TableHead) => _ = events.find(|event| *event == Event::End(TagEnd::TableHead)),
            Event::Start(Tag::TableRow) if !is_folded => section.rows.push(Vec::new()),
            Event::Start(Tag::TableCell) if !is_folded => {
                let cell = until(TagEnd::TableCell);
                if let Some(row) = section.rows.last_mut() {
                    row.push(cell);
                }
            }
            // A fold holds inherited members, which are declared elsewhere.
            Event::Html(tag) if tag.starts_with("<details") || tag.starts_with("</details") => {
                is_folded = !tag.contains("</details");
            }
            _ => {}
        }
    }
    sections.push(section);
    sections.retain(|section| section.level > 0);
    sections
}
