//! The ids that a chapter's page will have, and the links in it.

use crate::markdown::MDBOOK_SYNTAX;
use crate::plan::GivenIds;
use crate::targets::mdbook::naming::NAMING;
use html5gum::{Token, Tokenizer};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Outline {
    pub ids: FxHashSet<String>,
    /// Each with its place in the text.
    pub links: Vec<(String, usize)>,
}

impl Outline {
    /// `more_syntax` is what the book's settings add.
    pub fn of(text: &str, more_syntax: Options) -> Self {
        let (mut outline, mut given) = (Self::default(), GivenIds::default());
        let (mut words, mut html, mut has_own_id) = (String::new(), String::new(), false);
        for (event, span) in Parser::new_ext(text, MDBOOK_SYNTAX | more_syntax).into_offset_iter() {
            match event {
                Event::Start(Tag::Heading { id, .. }) => {
                    has_own_id = id.is_some();
                    outline.ids.extend(id.map(|id| id.to_string()));
                    words.clear();
                }
                Event::Start(Tag::DefinitionListTitle | Tag::Paragraph | Tag::TableCell) => words.clear(),
                Event::Text(own) | Event::Code(own) => words += &own,
                Event::End(TagEnd::Heading(_) | TagEnd::DefinitionListTitle)
                    if !std::mem::take(&mut has_own_id) =>
                {
                    outline.ids.insert(given.take(&(NAMING.heading_id)(&words)));
                }
                Event::Start(Tag::FootnoteDefinition(name)) => {
                    _ = outline.ids.insert(format!("footnote-{name}"))
                }
                Event::Start(Tag::Link { link_type: LinkType::Email, .. }) => {}
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    outline.links.push((dest_url.into_string(), span.start));
                }
                Event::Html(line) => html += &line,
                Event::End(TagEnd::HtmlBlock) => outline.add_html(&std::mem::take(&mut html), span.start),
                Event::InlineHtml(tag) => outline.add_html(&tag, span.start),
                _ => {}
            }
        }
        outline
    }

    fn add_html(&mut self, html: &str, at: usize) {
        // Most tags have no attribute.
        if !html.contains('=') {
            return;
        }
        for token in Tokenizer::new(html).flatten() {
            let Token::StartTag(tag) = token else { continue };
            for (name, value) in tag.attributes {
                let value = String::from_utf8_lossy(&value).into_owned();
                match (&tag.name[..], &name[..]) {
                    (_, b"id") | (b"a", b"name") => _ = self.ids.insert(value),
                    (b"a" | b"area", b"href") | (b"img", b"src") => self.links.push((value, at)),
                    _ => {}
                }
            }
        }
    }
}

/// `#L12` leads to a line of a listing, and any browser knows `#top`.
pub fn needs_no_anchor(id: &str) -> bool {
    matches!(id, "" | "top") || id.strip_prefix('L').is_some_and(|line| line.parse::<u32>().is_ok())
}
