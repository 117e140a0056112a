//! Tells which generator made a page, and hands it to that reader.

use super::common::{HelperOutline, Outline, Source};
use super::ending::{CUT_OFF, PageEnd, opens_as_document};
use super::{Generator, reader};
use crate::dom::{self, Document, Parsing, Selection};
use crate::finding::{Finding, FindingKind};
use crate::model::{PackedBody, Page};
use crate::options::Options;
use crate::paths::href;
use crate::source::{File, FileId};
use anyhow::{Context, Result, ensure};

pub enum Reading {
    Content(ContentPage),
    Helper(HelperOutline),
}

pub struct ContentPage {
    pub page: Page,
    pub generator: Option<Generator>,
    pub outline: Box<Outline>,
    pub end: PageEnd,
}

/// A "has moved" stub says no more than this outside its link.
const LONGEST_NOTICE: usize = 160;

pub fn read(
    id: FileId,
    file: &File,
    html: &str,
    selection: &Selection,
    options: &Options,
    findings: &mut Vec<Finding>,
) -> Result<Reading> {
    let (path, limits) = (&*file.path, &options.limits());
    ensure!(!html.trim().is_empty(), "it is empty");
    let generator =
        dom::probe(html, |clue| Generator::all().find(|each| (reader(Some(*each)).recognises)(clue, path)));
    let (end, is_document, saved_from) = (PageEnd::of(html), opens_as_document(html), saved_from(html));
    let own_addresses: Vec<_> = [href::file_name(path)].into_iter().chain(saved_from).collect();
    let stem = href::stem(saved_from.filter(|url| href::ending(url).is_some()).unwrap_or(path));
    let markup = (reader(generator).markup)(path);
    let parsing =
        Parsing { markup, limits, keeps_automatic_links: options.linked_code, own_addresses: &own_addresses };
    // The whole page is parsed first in any case, since that holds it to the limits.
    let selected;
    let (mut parsed, mut has_content) = (dom::parse(html, &parsing)?, false);
    if !selection.is_empty() {
        (selected, has_content) = selection.apply(html);
        parsed = dom::parse(&selected, &parsing)?;
    }
    let document = Document::of(&parsed);
    let body = document.body().context("it has no body")?;
    let source = Source {
        path,
        stem,
        is_signed: generator.is_some(),
        html,
        document: &document,
        body,
        limits,
        skip: &options.skip,
    };

    if let Some(helper) = helper(&source, generator) {
        return Ok(Reading::Helper(helper));
    }
    let (mut outline, content) = (reader(generator).read)(&source)?;
    outline.has_known_theme |= has_content;
    // A page that is cut off early may not yet have said which generator made it.
    let is_unfinished = match end {
        PageEnd::Closed => false,
        PageEnd::Balanced(_) => content.blocks.is_empty() && body.first().is_none(),
        PageEnd::Open(_) | PageEnd::Broken => generator.is_none(),
    };
    ensure!(!(is_unfinished && is_document), CUT_OFF);

    let mut report = |kind: FindingKind, detail: &str| findings.push(Finding::new(kind, path, detail));
    if generator.is_none() && outline.title.is_empty() && content.blocks.is_empty() {
        ensure!(!file.is_named, "it is empty");
        report(FindingKind::EmptyPage, "it has no title and no content");
    } else if generator.is_none() && file.is_named {
        report(FindingKind::UnknownPage, "it is not a page of Doxygen or Javadoc");
    }
    content.dropped.iter().for_each(|what| report(FindingKind::DroppedElement, what));
    if outline.title.is_empty() {
        href::stem(path).clone_into(&mut outline.title);
    }
    let page = Page {
        file: id,
        size: html.len(),
        references: content.references,
        body: PackedBody::pack(&content.blocks, html.len())?,
    };
    Ok(Reading::Content(ContentPage { page, generator, outline: Box::new(outline), end }))
}

/// Generators do not sign all of their helper pages, so an unsigned page may be any one's.
fn helper(source: &Source, generator: Option<Generator>) -> Option<HelperOutline> {
    let mut asked = Generator::all().filter(|each| generator.is_none_or(|own| own == *each));
    asked.find_map(|each| (reader(Some(each)).helper)(source)).or_else(|| {
        let head = source.document.head;
        let shown = head
            .frames
            .last()
            .map(|(_, page)| page)
            .or(head.refresh.as_ref().filter(|_| is_only_a_notice(source)))?;
        Some(HelperOutline::showing(source, shown))
    })
}

/// A page that also has content is a chapter, even if it sends its visitors elsewhere.
fn is_only_a_notice(source: &Source) -> bool {
    let is_content = |each: dom::Element| {
        matches!(each.tag(), "table" | "pre" | "img" | "ul" | "ol" | "dl" | "h2") || each.has("contents")
    };
    source.prose_length() <= LONGEST_NOTICE && source.body.find(is_content).is_none()
}

/// The address that a browser notes at the top of a page that it saves.
fn saved_from(html: &str) -> Option<&str> {
    let (_, rest) = crate::util::truncated(html, 1024).split_once("<!-- saved from url=(")?;
    rest.split_once(')')?.1.split([' ', '#', '?']).next()
}
