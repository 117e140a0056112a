//! Tells which generator made a page, and hands it to that reader.

use super::ending::{CUT_OFF, PageEnd};
use super::{Helper, Page, Reading};
use crate::diagnostic::{Finding, FindingKind};
use crate::html::{self, Content, Document, Element, Parsing, Rules, StartTag, Visit, Walk};
use crate::limits::{Exceeded, Limits};
use crate::model::{Block, CodeLanguage, Generator, NavLink, Outline, PackedBody};
use crate::options::Options;
use crate::source::{File, FileId, href};
use crate::{doxygen, javadoc};
use anyhow::{Result, ensure};

/// How many elements are searched for a generator's markup when the head does not name it.
const SEARCHED_ELEMENTS: usize = 400;

/// A parsed page.
#[derive(Clone, Copy)]
pub struct Source<'d> {
    pub path: &'d str,
    pub document: &'d Document,
    pub body: Element<'d>,
    pub size: usize,
    limits: &'d Limits,
}

impl<'d> Source<'d> {
    pub fn walk<R: Rules>(&self, rules: R) -> Walk<'d, R> {
        Walk::new(self.document, rules, self.limits, self.size)
    }

    /// The page that a link leads to, if it is in the catalog's folders.
    pub fn target(&self, link: Element) -> Option<String> {
        href::local(self.path, link.href()?)
    }

    pub fn nav_link(&self, link: Element) -> NavLink {
        NavLink { path: self.target(link), label: link.text() }
    }
}

pub(super) fn read(
    id: FileId,
    file: &File,
    html: &str,
    options: &Options,
    findings: &mut Vec<Finding>,
) -> Result<Reading> {
    let (path, limits) = (file.path.as_str(), &options.limits());
    ensure!(!html.trim().is_empty(), "it is empty");
    let needs_navbar = javadoc::needs_navbar(path);
    let is_chrome = |tag: &StartTag| {
        tag.name == "noscript" || doxygen::is_chrome(tag) || javadoc::is_chrome(tag, needs_navbar)
    };
    let boundary = |tag: &StartTag| doxygen::boundary(tag).or_else(|| javadoc::boundary(tag));
    let document = html::parse(
        html,
        &Parsing { limits, links_in_code: options.linked_code, is_chrome: &is_chrome, boundary },
    )?;
    let body = document.body().ok_or_else(|| anyhow::anyhow!("it has no body"))?;
    let source = Source { path, document: &document, body, size: html.len(), limits };

    let generator = generator_of(&source);
    if let Some(helper) = helper(id, &source, generator) {
        return Ok(Reading::Helper(helper));
    }
    let (mut outline, content) = match generator {
        Some(Generator::Doxygen) => doxygen::read(&source)?,
        Some(Generator::Javadoc) => javadoc::read(&source)?,
        None => read_plain(&source, html)?,
    };
    let end = PageEnd::of(html);
    // A page that is cut off early may not yet have said which generator made it.
    let is_unfinished = match end {
        PageEnd::Closed => false,
        PageEnd::Balanced(_) => content.blocks.is_empty() && body.first().is_none(),
        PageEnd::Open(_) | PageEnd::Broken => generator.is_none(),
    };
    ensure!(!(is_unfinished && opens_as_document(html)), CUT_OFF);
    let mut report = |kind: FindingKind, detail: String| findings.push(Finding::new(kind, path, detail));
    if generator.is_none() && outline.title.is_empty() && content.blocks.is_empty() {
        ensure!(!file.is_named, "it is empty");
        report(FindingKind::EmptyPage, "it has no title and no content".to_owned());
    } else if generator.is_none() && file.is_named {
        report(FindingKind::UnknownPage, "it is not a page of Doxygen or Javadoc".to_owned());
    }
    content.dropped.iter().for_each(|name| report(FindingKind::DroppedElement, format!("<{name}>")));
    if outline.title.is_empty() {
        href::stem(path).clone_into(&mut outline.title);
    }
    outline.generator = generator;
    let body = PackedBody::pack(&content.blocks)?;
    Ok(Reading::Page(Box::new(Page {
        file: id,
        size: html.len(),
        outline,
        end,
        references: content.references,
        body,
    })))
}

fn opens_as_document(html: &str) -> bool {
    let start = crate::util::truncated(html.trim_start(), 5).to_ascii_lowercase();
    ["<!doc", "<html", "<?xml"].iter().any(|opening| opening.starts_with(&start))
}

fn generator_of(source: &Source) -> Option<Generator> {
    if doxygen::has_signed(&source.document.head) {
        return Some(Generator::Doxygen);
    }
    if javadoc::has_signed(source) {
        return Some(Generator::Javadoc);
    }
    source.body.descendants().take(SEARCHED_ELEMENTS).find_map(|element| {
        let doxygen = doxygen::is_own_markup(element).then_some(Generator::Doxygen);
        doxygen.or(javadoc::is_own_markup(element).then_some(Generator::Javadoc))
    })
}

fn helper(file: FileId, source: &Source, generator: Option<Generator>) -> Option<Helper> {
    let head = &source.document.head;
    let main_frame = head.frames.iter().find(|(name, _)| matches!(name.as_str(), "basefrm" | "classFrame"));
    let shown = main_frame.or(head.frames.last()).map(|(_, page)| page).or(head.refresh.as_ref());
    let listed = doxygen::frame_tree(source);
    let is_helper = shown.is_some()
        || !listed.is_empty()
        || generator != Some(Generator::Javadoc) && doxygen::is_helper(source)
        || generator != Some(Generator::Doxygen) && javadoc::is_helper(source);
    is_helper.then(|| Helper { file, forward: shown.and_then(|page| href::local(source.path, page)), listed })
}

/// The rules for a hand-written page: the first `h1` is its title, and the rest is plain HTML.
#[derive(Default)]
struct Plain {
    title: Option<String>,
}

impl Rules for Plain {
    fn visit<'d>(walk: &mut Walk<'d, Self>, element: Element<'d>) -> Visit {
        if !element.is("h1") || walk.rules.title.is_some() || walk.is_in_line() {
            return Visit::Plain;
        }
        walk.rules.title = Some(title_text(walk, element));
        Visit::Done
    }

    fn code_language(_: &str) -> CodeLanguage {
        CodeLanguage::Plain
    }
}

/// The words of the heading that becomes a chapter's title. Its anchors stay in the body.
pub fn title_text<'d, R: Rules>(walk: &mut Walk<'d, R>, heading: Element<'d>) -> String {
    let mut text = walk.line_of(heading);
    walk.extend(text.take_anchors().into_iter().map(Block::Anchor).collect());
    text.as_str().to_owned()
}

fn read_plain<'d>(source: &Source<'d>, html: &str) -> Result<(Outline, Content), Exceeded> {
    let mut walk = source.walk(Plain::default());
    if opens_as_document(html)
        || source.body.elements().next().is_some()
        || !source.document.head.title.is_empty()
    {
        walk.children(source.body);
    } else {
        // With no element at all it is plain text, where lines and angle brackets matter.
        walk.verbatim(html);
    }
    let (content, Plain { title }) = walk.finish()?;
    let title = title.filter(|title| !title.is_empty()).unwrap_or_else(|| source.document.head.title.clone());
    Ok((Outline { title, ..Outline::default() }, content))
}
