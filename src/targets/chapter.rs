//! Writes one chapter: its body, and the title and breadcrumb that the template frames it with.

use super::template::CHAPTER;
use super::{Job, Rules};
use crate::api::{self, ApiChanges, Declared};
use crate::finding::{Finding, FindingKind};
use crate::limits::Exceeded;
use crate::markdown::{self, PrintedMember, Setting};
use crate::model::{Block, Destinations, LinkKind, PageKind, Part, Style, Text};
use crate::model::{Label, Language, MemberKind, Relative, Signature};
use crate::paths::href;
use crate::plan::Chapter;
use anyhow::Result;
use serde::Serialize;

/// Stands for the body while the frame is rendered, so that the body is not copied through handlebars.
const BODY: &str = "\u{0}body\u{0}";
pub const SEPARATOR: &str = " › ";
/// How many levels a contents page shows.
const CONTENTS_DEPTH: usize = 2;

pub struct Written {
    pub size: usize,
    pub links: usize,
    pub has_formulas: bool,
    pub findings: Vec<Finding>,
    pub declared: Declared,
    /// With `--llms-txt`, its first sentence.
    pub brief: String,
    /// Its Markdown, if llms-full.txt is made of that now and not by a build.
    pub text: Option<String>,
}

#[derive(Serialize)]
struct Variables<'a> {
    members: Vec<PrintedMember>,
    after_members: String,
    /// A comment that says where the chapter comes from; empty once people own it.
    notice: String,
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
    /// `changes` are for the chapter that lists them.
    pub(super) fn chapter(
        &self,
        number: usize,
        rules: &Rules,
        changes: Option<&ApiChanges>,
    ) -> Result<Written> {
        let chapter = &self.plan.chapters[number];
        let (entry, path, fragments) =
            (&chapter.entry, chapter.path.as_deref().unwrap_or_default(), &self.plan.links.fragments[number]);
        let site = self.plan.site_of(chapter);
        let mut findings = Vec::new();
        let mut destinations = self.plan.destinations(number, &mut findings);
        let breadcrumb = self.breadcrumb(number, &mut destinations);
        let mut blocks = match (chapter.page, changes) {
            (Some(page), _) => page.body.unpack()?,
            (None, Some(changes)) => self.changes_chapter(changes, path, &mut destinations),
            (None, None) => self.contents(number, &mut destinations),
        };
        let declared = self.detail.map(|detail| api::declared(self.plan, number, &blocks, detail));
        let brief = if self.options.llms_txt { api::brief(&blocks) } else { String::new() };
        for part in blocks.iter_mut().filter_map(Block::part_mut).filter(|_| entry.kind == PageKind::Type) {
            self.complete(part, number, &mut destinations);
        }
        // A topic opens with the topics that it is in, which may be just what the breadcrumb says.
        if let (PageKind::Topic, Some(Part::Subtitle(subtitle))) =
            (entry.kind, blocks.first_mut().and_then(Block::part_mut))
        {
            let urls = |text: &Text| {
                text.links().iter().map(|(link, _)| destinations.url(*link)).collect::<Vec<_>>()
            };
            if subtitle.topics.anchors().next().is_none() && urls(&subtitle.topics) == urls(&breadcrumb) {
                subtitle.topics = Text::default();
            }
        }
        let setting = Setting {
            dialect: self.book.layout.dialect,
            destinations: &destinations,
            anchors: &fragments.written,
            labels: &self.labels[chapter.site.unwrap_or(0)],
            padding: &fragments.padding,
            heading_ids: &fragments.heading_ids,
            language: entry.language,
            has_linked_code: self.options.linked_code,
            is_for_editing: self.options.clean,
            allowance: chapter
                .page
                .map_or(usize::MAX, |page| self.options.limits().output_allowance(page.size)),
        };
        let (members, after_members) = if self.book.template.chapter_mentions("members") {
            markdown::members(blocks.clone(), &setting)
        } else {
            Default::default()
        };
        let body = match markdown::body(blocks, &setting) {
            Some(body) => body,
            None => {
                findings.push(
                    self.failure(entry.key.path(), Exceeded::Growth(self.options.max_growth).to_string())?,
                );
                markdown::Markdown::default()
            }
        };
        findings.extend(
            body.mismatch.map(|detail| Finding::new(FindingKind::MarkdownMismatch, entry.key.path(), detail)),
        );

        let copyright =
            site.and_then(|site| site.about.copyright.as_deref()).filter(|_| entry.kind == PageKind::Front);
        let origin = match site.and_then(|site| site.generator) {
            Some(generator) => format!("{generator}'s HTML"),
            None => "HTML".to_owned(),
        };
        let notice =
            format!("<!-- Generated by apibook from {origin}. Do not edit: change the source instead. -->");
        let variables = Variables {
            members,
            after_members,
            notice: if self.options.clean { String::new() } else { notice },
            heading: markdown::title(&Text::plain(&entry.title), &setting),
            breadcrumb: markdown::line(&breadcrumb, &setting),
            body: if body.text.is_empty() { "" } else { BODY },
            copyright: markdown::line(&Text::plain(copyright.unwrap_or_default()), &setting),
            title: &entry.title,
            kind: entry.kind,
            path,
            source: chapter
                .page
                .and(site)
                .and_then(|site| entry.key.path().strip_prefix(&site.root))
                .unwrap_or_default(),
        };
        let frame =
            (rules.front_matter)(&entry.title, path)? + &self.book.template.render(CHAPTER, &variables)?;
        let text = frame.split(BODY).collect::<Vec<_>>().join(&body.text);
        self.put(path, text.as_bytes())?;
        self.progress.advance(1);
        let (size, is_kept) = (text.len(), self.options.llms_txt && self.options.plain);
        Ok(Written {
            size,
            links: body.links,
            has_formulas: body.has_formulas,
            findings,
            declared: declared.unwrap_or_default(),
            brief,
            text: is_kept.then_some(text),
        })
    }

    /// Adds to a part of a type's page what only the whole site knows.
    fn complete(&self, part: &mut Part, number: usize, destinations: &mut Destinations) {
        let entry = &self.plan.chapters[number].entry;
        let mut links = |relatives: &[Relative]| -> Vec<Text> {
            let link = |relative: &Relative| match relative
                .page
                .as_ref()
                .and_then(|page| self.plan.chapter_at(page))
            {
                Some(to) => self.link_to(to, number, &relative.name, destinations),
                None => Text::plain(&relative.name),
            };
            relatives.iter().map(link).map(|text| text.with_style(Style::CODE)).collect()
        };
        match (part, entry.type_kind) {
            (Part::Relations(relations), _) => {
                relations.subtypes = links(&entry.subtypes);
                if !entry.bases.is_empty() {
                    relations.bases = links(&entry.bases);
                }
            }
            (
                Part::Declaration(declaration),
                Some(kind @ (MemberKind::Class | MemberKind::Struct | MemberKind::Union)),
            ) if declaration.signature.is_none() && matches!(entry.language, Language::C | Language::CPP) => {
                declaration.signature = Some(Signature {
                    name: Text::plain(&format!("{} {}", kind.word(), entry.title)),
                    ..Signature::default()
                });
            }
            _ => {}
        }
    }

    /// A chapter's label, as a link from the chapter `from` unless it is a draft.
    fn link_to(&self, to: usize, from: usize, label: &str, destinations: &mut Destinations) -> Text {
        let paths = self.plan.chapters[from].path.as_deref().zip(self.plan.chapters[to].path.as_deref());
        let link = paths.map(|(from, to)| destinations.push(LinkKind::Chapter, &href::relative(from, to)));
        Text::plain(label).linked(link)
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
        let Chapter { entry, site, .. } = &chapters[number];
        let subject = if entry.kind == PageKind::Listing {
            self.labels[site.unwrap_or(0)].get(Label::Source)
        } else {
            &entry.subject
        };
        let mut line = Text::default();
        for up in above.into_iter().rev() {
            let site = self
                .plan
                .site_of(&chapters[up])
                .filter(|_| chapters[up].entry.kind == PageKind::Front)
                .map(|site| &site.name);
            line.join(
                SEPARATOR,
                Style::PLAIN,
                &self.link_to(up, number, site.unwrap_or(&chapters[up].entry.label), destinations),
            );
        }
        line.join(SEPARATOR, Style::PLAIN, &Text::plain(subject));
        line
    }

    /// The body of a front page that the site lacks: its first levels, or the sites of the book.
    fn contents(&self, front: usize, destinations: &mut Destinations) -> Vec<Block> {
        let chapters = &self.plan.chapters;
        let mut lists: Vec<(Text, Vec<_>)> = Vec::new();
        for (number, chapter) in chapters.iter().enumerate().skip(front + 1) {
            let label = match (chapters[front].site, chapter.site) {
                (None, Some(part)) if chapter.entry.kind == PageKind::Front => {
                    &self.plan.sites.all[part].title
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
