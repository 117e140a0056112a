//! Reads every page once, in parallel, into an outline and a body.

use super::common::HelperOutline;
use super::ending::{self, PageEnd, UsualEnd};
use super::page::{self, ContentPage, Reading};
use crate::dom::Selection;
use crate::finding::{Finding, FindingKind, PageFailure};
use crate::options::Options;
use crate::progress::{Progress, Stage};
use crate::source::{Catalog, FileId, encoding};
use crate::util::{map_largest_first, most_common};
use anyhow::{Result, anyhow, bail};
use encoding_rs::{Encoding, UTF_8};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub struct Pages {
    pub content: Vec<ContentPage>,
    pub helpers: Vec<(FileId, HelperOutline)>,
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

struct Attempt {
    declared: Option<&'static Encoding>,
    reading: Result<Reading>,
    findings: Vec<Finding>,
}

pub fn read(
    catalog: &Catalog,
    options: &Options,
    progress: &dyn Progress,
    findings: &mut Vec<Finding>,
) -> Result<Pages> {
    let files: Vec<_> = catalog.ids().filter(|id| catalog.file(*id).is_page).collect();
    progress.start(Stage::Reading, files.len());
    let selection = Selection::new(&options.content, &options.drop)?;
    let read = |id: FileId, undeclared: Undeclared| -> Result<Option<Attempt>> {
        let attempt = read_file(catalog, id, undeclared, &selection, options)?;
        progress.advance(usize::from(attempt.is_some()));
        match attempt {
            Some(Attempt { reading: Err(error), .. }) if !options.keep_going => {
                Err(PageFailure { page: catalog.file(id).path.to_string(), cause: format!("{error:#}") }
                    .into())
            }
            attempt => Ok(attempt),
        }
    };
    let given = options.encoding.map_or(Undeclared::Wait, |label| Undeclared::Take(label.0));
    let mut attempts = map_largest_first(&files, |id| catalog.stored_size(*id), |id| read(*id, given))?;

    let of_input = |input: usize| {
        let own = files.iter().zip(&attempts).filter(|(id, _)| catalog.file(**id).input == input);
        let declared =
            own.filter_map(|(_, attempt)| Some(attempt.as_ref()?.declared?.output_encoding().name()));
        most_common(declared)
            .and_then(|name| Encoding::for_label(name.as_bytes()))
            .map_or(Undeclared::RequireUtf8, Undeclared::Take)
    };
    let of_site: Vec<_> = (0..catalog.inputs.len()).map(of_input).collect();
    files
        .par_iter()
        .zip(&mut attempts)
        .with_max_len(1)
        .filter(|(_, attempt)| attempt.is_none())
        .try_for_each(|(id, attempt)| {
            read(*id, of_site[catalog.file(*id).input]).map(|second| *attempt = second)
        })?;

    fail_cut_pages(&mut attempts);
    let mut pages = Pages { content: Vec::with_capacity(files.len()), helpers: Vec::new() };
    for (id, attempt) in files.into_iter().zip(attempts.into_iter().flatten()) {
        findings.extend(attempt.findings);
        match attempt.reading {
            Ok(Reading::Content(page)) => pages.content.push(page),
            Ok(Reading::Helper(helper)) => pages.helpers.push((id, helper)),
            Err(error) if !options.keep_going => {
                return Err(PageFailure {
                    page: catalog.file(id).path.to_string(),
                    cause: format!("{error:#}"),
                }
                .into());
            }
            Err(error) => {
                findings.push(Finding::new(
                    FindingKind::FailedPage,
                    &catalog.file(id).path,
                    format!("{error:#}"),
                ));
            }
        }
    }
    Ok(pages)
}

/// Fails the generated pages that do not end as those of their site do.
fn fail_cut_pages(attempts: &mut [Option<Attempt>]) {
    let mut sites: FxHashMap<_, (Vec<usize>, Vec<&PageEnd>)> = FxHashMap::default();
    for (at, attempt) in attempts.iter().enumerate() {
        if let Some(Attempt { reading: Ok(Reading::Content(page)), .. }) = attempt
            && let Some(generator) = page.generator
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
        if let Some(attempt) = &mut attempts[at] {
            attempt.reading = Err(anyhow!(ending::CUT_OFF));
        }
    }
}

/// None if the page has to wait for its site's encoding.
fn read_file(
    catalog: &Catalog,
    id: FileId,
    undeclared: Undeclared,
    selection: &Selection,
    options: &Options,
) -> Result<Option<Attempt>> {
    let file = catalog.file(id);
    let bytes = match catalog.read_limited(id, &options.limits()) {
        Ok(bytes) => bytes,
        Err(error) => return Ok(Some(Attempt { declared: None, reading: Err(error), findings: Vec::new() })),
    };
    let declared = encoding::declared(&bytes);
    let encoding = match (declared, undeclared) {
        (Some(encoding), _) | (None, Undeclared::Take(encoding)) => encoding,
        // Every encoding that a page can declare reads these bytes alike.
        (None, Undeclared::Wait) if Encoding::iso_2022_jp_ascii_valid_up_to(&bytes) == bytes.len() => UTF_8,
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
    let mut reading = if is_binary {
        Err(anyhow!("it holds NUL bytes, so it is not text, or is UTF-16 without a byte order mark"))
    } else {
        page::read(id, file, &html, selection, options, &mut findings)
    };
    if let Ok(Reading::Content(page)) = &mut reading {
        page.outline.use_own_paths(catalog);
    }
    Ok(Some(Attempt { declared, reading, findings }))
}
