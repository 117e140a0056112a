//! Writes one chapter: its body, and the title and breadcrumb that the template frames it with.

use super::Job;
use super::template::CHAPTER;
use crate::diagnostic::{Finding, FindingKind};
use crate::limits::Exceeded;
use crate::markdown::{self, Setting};
use crate::model::{Block, Destinations, Format, PageKind, Reach, Style, Text};
use crate::source::href;
use anyhow::Result;
use serde::Serialize;

/// Stands for the body while the frame is rendered, so that the body is not copied through handlebars.
const BODY: &str = "\u{0}body\u{0}";
const SEPARATOR: &str = " › ";
/// How many levels a contents page shows.
const CONTENTS_DEPTH: usize = 2;

pub struct Written {
    pub size: usize,
    pub links: usize,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Frame<'a> {
    heading: String,
    breadcrumb: String,
    body: &'static str,
    copyright: String,
    title: &'a str,
    kind: PageKind,
    path: &'a str,
    source: &'a str,
}

impl Job<'_> {
    pub(super) fn chapter(&self, number: usize) -> Result<Written> {
        let chapter = &self.plan.chapters[number];
        let (entry, path, fragments) =
            (&chapter.entry, chapter.path.as_deref().unwrap_or_default(), &self.plan.links.fragments[number]);
        let part = chapter.part.map(|part| &self.plan.sites.parts[part]);
        let mut findings = Vec::new();
        let mut destinations = self.plan.destinations(number, &mut findings);
        let breadcrumb = self.breadcrumb(number, &mut destinations);
        let mut blocks = match chapter.page {
            Some(page) => page.body.unpack()?,
            None => self.contents(number, &mut destinations),
        };
        // A topic opens with the topics that it is in, which may be just what the breadcrumb says.
        if let (PageKind::Topic, Some(Block::Paragraph(first))) = (entry.kind, blocks.first())
            && first.anchors().next().is_none()
            && first.as_str().replace(" » ", SEPARATOR) == breadcrumb.as_str()
        {
            blocks.remove(0);
        }
        let setting = Setting {
            dialect: self.layout.dialect,
            destinations: &destinations,
            anchors: &fragments.written,
            padding: &fragments.padding,
            language: entry.language,
            has_linked_code: self.options.linked_code,
            allowance: chapter
                .page
                .map_or(usize::MAX, |page| self.options.limits().output_allowance(page.size)),
        };
        let body = match markdown::body(&blocks, &setting) {
            Some(body) => body,
            None => {
                findings
                    .push(self.failure(&entry.key, Exceeded::Growth(self.options.max_growth).to_string())?);
                markdown::Markdown::default()
            }
        };
        findings.extend(
            body.mismatch.map(|detail| Finding::new(FindingKind::MarkdownMismatch, &entry.key, detail)),
        );

        let copyright =
            part.and_then(|part| part.about.copyright.as_deref()).filter(|_| entry.kind == PageKind::Front);
        let frame = Frame {
            heading: markdown::title(&Text::plain(&entry.title), &setting),
            breadcrumb: markdown::line(&breadcrumb, &setting),
            body: if body.text.is_empty() { "" } else { BODY },
            copyright: markdown::line(&Text::plain(copyright.unwrap_or_default()), &setting),
            title: &entry.title,
            kind: entry.kind,
            path,
            source: chapter
                .page
                .and(part)
                .and_then(|part| entry.key.strip_prefix(&part.root))
                .unwrap_or_default(),
        };
        let text = self.template.render(CHAPTER, &frame)?.replace(BODY, &body.text);
        self.put(path, text.as_bytes())?;
        self.progress.advance(1);
        Ok(Written { size: text.len(), links: body.links, findings })
    }

    /// A chapter's label, as a link from the chapter `from` unless it is a draft.
    fn link_to(&self, to: usize, from: usize, label: &str, destinations: &mut Destinations) -> Text {
        let paths = self.plan.chapters[from].path.as_deref().zip(self.plan.chapters[to].path.as_deref());
        let link = paths.map(|(from, to)| destinations.push(Reach::Chapter, &href::relative(from, to)));
        Text::plain(label).reformatted(|format| Format { link, ..format })
    }

    /// The scopes, folders or topics above a chapter, else its site; then what it documents. Indexes are
    /// left out, since they depend on the site's layout and not on its API.
    fn breadcrumb(&self, number: usize, destinations: &mut Destinations) -> Text {
        let (chapters, front) = (&self.plan.chapters, self.plan.front_of(number));
        let mut above: Vec<_> =
            self.plan.ancestors(number).filter(|up| chapters[*up].entry.kind != PageKind::Index).collect();
        if above.is_empty() && number > 0 {
            above.push(if number == front { 0 } else { front });
        }
        let mut line = Text::default();
        for up in above.into_iter().rev() {
            let site = chapters[up]
                .part
                .filter(|_| chapters[up].entry.kind == PageKind::Front)
                .map(|part| &self.plan.sites.parts[part].title);
            line.join(
                SEPARATOR,
                Style::PLAIN,
                &self.link_to(up, number, site.unwrap_or(&chapters[up].entry.label), destinations),
            );
        }
        line.join(SEPARATOR, Style::PLAIN, &Text::plain(&chapters[number].entry.subject));
        line
    }

    /// The body of a front page that the site lacks: its first levels, or the sites of the book.
    fn contents(&self, front: usize, destinations: &mut Destinations) -> Vec<Block> {
        let chapters = &self.plan.chapters;
        let mut lists: Vec<(Text, Vec<Vec<Block>>)> = Vec::new();
        for (number, chapter) in chapters.iter().enumerate().skip(front + 1) {
            let label = match (chapters[front].part, chapter.part) {
                (None, Some(part)) if chapter.entry.kind == PageKind::Front => {
                    &self.plan.sites.parts[part].title
                }
                (own, part) if own == part && chapter.depth < CONTENTS_DEPTH => &chapter.entry.label,
                _ => continue,
            };
            let link = self.link_to(number, front, label, destinations);
            match lists.last_mut() {
                Some((_, items)) if chapter.depth > 0 => items.push(Block::body(link)),
                _ => lists.push((link, Vec::new())),
            }
        }
        let items = lists
            .into_iter()
            .map(|(link, items)| vec![Block::Paragraph(link), Block::List { start: None, items }]);
        vec![Block::List { start: None, items: items.collect() }]
    }
}
