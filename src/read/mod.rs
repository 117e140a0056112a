//! Reads every page once, in parallel, into an outline and a body.

pub mod about;
mod ending;
mod page;
pub mod script;
pub mod signature;

pub use page::{Source, title_text};

use crate::diagnostic::{Finding, FindingKind};
use crate::model::{NavItem, Outline, PackedBody, References};
use crate::options::Options;
use crate::progress::{Progress, Stage};
use crate::source::{Catalog, FileId, encoding};
use crate::util::most_common;
use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8};
use ending::{PageEnd, UsualEnd};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A page that becomes a chapter.
pub struct Page {
    pub file: FileId,
    /// Its size in bytes.
    pub size: usize,
    end: PageEnd,
    pub outline: Outline,
    pub references: References,
    pub body: PackedBody,
}

/// A page that only serves the site: a frameset, a tree, a search page, a "has moved" stub.
pub struct Helper {
    pub file: FileId,
    /// The page that a visitor ends up seeing.
    pub forward: Option<String>,
    pub listed: Vec<NavItem>,
}

enum Reading {
    Page(Box<Page>),
    Helper(Helper),
}

#[derive(Default)]
pub struct Pages {
    pub content: Vec<Page>,
    pub helpers: Vec<Helper>,
    /// The pages that could not be converted, when the run goes on without them.
    pub failed: Vec<FileId>,
}

/// Where a page's encoding comes from if it declares none.
#[derive(Clone, Copy)]
enum Undeclared {
    /// The site's other pages have not been read yet.
    Wait,
    Take(&'static Encoding),
    /// No page declares one, so bytes that are not UTF-8 are ambiguous.
    RequireUtf8,
}

struct Outcome {
    declared: Option<&'static Encoding>,
    reading: Result<Reading>,
    findings: Vec<Finding>,
}

pub fn read_pages(
    catalog: &Catalog,
    options: &Options,
    progress: &dyn Progress,
    findings: &mut Vec<Finding>,
) -> Result<Pages> {
    let files: Vec<_> = catalog.ids().filter(|id| catalog.file(*id).is_page).collect();
    progress.start(Stage::Reading, files.len());
    let read = |id: FileId, undeclared: Undeclared| -> Result<Option<Outcome>> {
        let outcome = read_file(catalog, id, undeclared, options)?;
        progress.advance(usize::from(outcome.is_some()));
        match outcome {
            Some(Outcome { reading: Err(error), .. }) if !options.keep_going => {
                Err(PageFailure { page: catalog.file(id).path.clone(), cause: format!("{error:#}") }.into())
            }
            outcome => Ok(outcome),
        }
    };
    let given = options.encoding.map_or(Undeclared::Wait, |label| Undeclared::Take(label.0));
    let mut outcomes: Vec<_> =
        files.par_iter().with_max_len(1).map(|id| read(*id, given)).collect::<Result<_>>()?;

    let of_input = |input: usize| {
        let own = files.iter().zip(&outcomes).filter(|(id, _)| catalog.file(**id).input == input);
        let declared =
            own.filter_map(|(_, outcome)| Some(outcome.as_ref()?.declared?.output_encoding().name()));
        most_common(declared)
            .and_then(|name| Encoding::for_label(name.as_bytes()))
            .map_or(Undeclared::RequireUtf8, Undeclared::Take)
    };
    let of_site: Vec<_> = (0..catalog.inputs.len()).map(of_input).collect();
    files
        .par_iter()
        .zip(&mut outcomes)
        .with_max_len(1)
        .filter(|(_, outcome)| outcome.is_none())
        .try_for_each(|(id, outcome)| {
            read(*id, of_site[catalog.file(*id).input]).map(|second| *outcome = second)
        })?;

    fail_cut_pages(&mut outcomes);
    let mut pages = Pages::default();
    for (id, outcome) in files.into_iter().zip(outcomes.into_iter().flatten()) {
        findings.extend(outcome.findings);
        match outcome.reading {
            Ok(Reading::Page(page)) => pages.content.push(*page),
            Ok(Reading::Helper(helper)) => pages.helpers.push(helper),
            Err(error) if !options.keep_going => {
                return Err(
                    PageFailure { page: catalog.file(id).path.clone(), cause: format!("{error:#}") }.into()
                );
            }
            Err(error) => {
                findings.push(Finding::new(
                    FindingKind::FailedPage,
                    &catalog.file(id).path,
                    format!("{error:#}"),
                ));
                pages.failed.push(id);
            }
        }
    }
    Ok(pages)
}

/// Fails the generated pages that do not end as those of their site do.
fn fail_cut_pages(outcomes: &mut [Option<Outcome>]) {
    let mut sites: FxHashMap<_, (Vec<usize>, Vec<&PageEnd>)> = FxHashMap::default();
    for (at, outcome) in outcomes.iter().enumerate() {
        if let Some(Outcome { reading: Ok(Reading::Page(page)), .. }) = outcome
            && let Some(generator) = page.outline.generator
        {
            let (places, ends) = sites.entry((generator, &page.outline.root)).or_default();
            places.push(at);
            ends.push(&page.end);
        }
    }
    let mut cut = Vec::new();
    for (places, ends) in sites.values() {
        let usual = UsualEnd::of(ends);
        cut.extend(places.iter().zip(ends).filter(|(_, end)| usual.is_cut_off(end)).map(|(at, _)| *at));
    }
    for at in cut {
        if let Some(outcome) = &mut outcomes[at] {
            outcome.reading = Err(anyhow::anyhow!(ending::CUT_OFF));
        }
    }
}

/// None if the page has to wait for its site's encoding.
fn read_file(
    catalog: &Catalog,
    id: FileId,
    undeclared: Undeclared,
    options: &Options,
) -> Result<Option<Outcome>> {
    let file = catalog.file(id);
    let bytes = match catalog.read_limited(id, &options.limits()) {
        Ok(bytes) => bytes,
        Err(error) => return Ok(Some(Outcome { declared: None, reading: Err(error), findings: Vec::new() })),
    };
    let declared = encoding::declared(&bytes);
    let encoding = match (declared, undeclared) {
        (Some(encoding), _) | (None, Undeclared::Take(encoding)) => encoding,
        (None, Undeclared::Wait) => return Ok(None),
        (None, Undeclared::RequireUtf8) => UTF_8,
    };
    let (html, _, is_malformed) = encoding.decode(&bytes);
    let is_binary = memchr::memchr(0, &html.as_bytes()[..html.len().min(1024)]).is_some();
    let mut findings = Vec::new();
    if is_malformed && !is_binary {
        if let (None, Undeclared::RequireUtf8) = (declared, undeclared) {
            bail!(
                "{} is not valid UTF-8, and no page of its site declares an encoding; name it with --encoding, \
                 as in --encoding windows-1252 or --encoding shift_jis",
                file.path
            );
        }
        let detail = format!("bytes that are not valid {} were replaced", encoding.name());
        findings.push(Finding::new(FindingKind::BadBytes, &file.path, detail));
    }
    let reading = (!is_binary)
        .then(|| page::read(id, file, &html, options, &mut findings))
        .context("it holds NUL bytes, so it is not text, or is UTF-16 without a byte order mark")
        .flatten();
    Ok(Some(Outcome { declared, reading, findings }))
}

/// The error of a run that stopped at a page.
#[derive(Debug)]
pub struct PageFailure {
    pub page: String,
    pub cause: String,
}

impl std::fmt::Display for PageFailure {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "cannot convert {}: {}; --keep-going leaves such pages out", self.page, self.cause)
    }
}

impl std::error::Error for PageFailure {}

/// One generated site, as a generator's navigation rules see it.
pub struct Site<'a> {
    /// Its folder in the catalog.
    pub root: &'a str,
    pub pages: Vec<(&'a str, &'a Outline)>,
    pub helpers: Vec<(&'a str, &'a Helper)>,
    /// The path of its front page, if it has one.
    pub front: Option<&'a str>,
    pub catalog: &'a Catalog,
    pub options: &'a Options,
}

impl Site<'_> {
    /// The folders and the stem of a page, from the site's root.
    pub fn source_path(&self, path: &str) -> Vec<String> {
        let within = path.strip_prefix(self.root).unwrap_or(path);
        crate::source::href::without_ending(within).split('/').map(str::to_owned).collect()
    }
}
