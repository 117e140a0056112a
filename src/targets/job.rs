//! What every target writes: the chapters, and the files that they show.

use super::chapter::Written;
use super::contents::{self, Drafts};
use super::{Book, Rules};
use crate::api::{self, ApiChanges, Detail, Symbol};
use crate::dom::svg;
use crate::finding::{Finding, FindingKind, PageFailure};
use crate::model::{About, PageKind};
use crate::options::Options;
use crate::paths::href;
use crate::plan::Plan;
use crate::progress::{Progress, Stage};
use crate::readers;
use crate::report::Report;
use crate::source::{Catalog, FileId, encoding};
use crate::util::map_largest_first;
use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

pub struct Job<'a> {
    pub book: &'a Book<'a>,
    pub catalog: &'a Catalog,
    pub plan: &'a Plan<'a>,
    /// Those of each site.
    pub labels: &'a [crate::model::Labels],
    /// None if nothing needs the symbols.
    pub detail: Option<Detail>,
    pub options: &'a Options,
    pub progress: &'a dyn Progress,
}

impl Job<'_> {
    /// Returns the symbols. `compare` finds what has changed in them, if the run asks for that.
    pub fn write(
        &self,
        rules: &Rules,
        compare: impl FnOnce(&[Symbol]) -> Option<ApiChanges>,
        report: &mut Report,
    ) -> Result<Vec<Symbol>> {
        let mut chapters: Vec<_> = self.plan.files().map(|(number, ..)| number).collect();
        report.chapter_count = chapters.len();
        self.progress.start(Stage::Writing, chapters.len());
        let of_changes = chapters.pop_if(|last| self.plan.chapters[*last].entry.kind == PageKind::Changes);
        let size = |number: &usize| self.plan.chapters[*number].page.map_or(0, |page| page.size as u64);
        let write_chapters =
            || map_largest_first(&chapters, size, |number| self.chapter(*number, rules, None));
        let copy_files = || {
            self.plan
                .links
                .files
                .par_iter()
                .map(|(file, path)| self.copy(*file, path))
                .collect::<Result<Vec<_>>>()
        };
        let (written, copied) = rayon::join(write_chapters, copy_files);
        for (path, url) in &self.plan.links.embedded {
            report.findings.extend(self.unpack(url, path)?);
        }
        let (mut written, copied) = (written?, copied?);

        let declared = written.iter_mut().map(|chapter| std::mem::take(&mut chapter.declared));
        let symbols = api::merged(self.plan, chapters.into_iter().zip(declared).collect());
        report.api = compare(&symbols);
        if let Some(number) = of_changes {
            written.push(self.chapter(number, rules, report.api.as_ref())?);
        }

        report.links = written.iter().map(|chapter| chapter.links).sum();
        report.findings.extend(written.iter_mut().flat_map(|chapter| chapter.findings.drain(..)));
        report.findings.extend(copied.into_iter().flatten());
        (rules.surround)(self, &written, &symbols, report)?;
        Ok(symbols)
    }

    /// Offers a file of the Markdown tree.
    pub(super) fn put(&self, path: &str, content: &[u8]) -> Result<()> {
        self.book.project.put(&format!("{}{path}", self.book.layout.source), content)
    }

    /// Reports what cannot be converted, or fails the run.
    pub(super) fn failure(&self, page: &str, cause: String) -> Result<Finding> {
        let finding = Finding::new(FindingKind::FailedPage, page, &cause);
        if self.options.keep_going {
            Ok(finding)
        } else {
            Err(PageFailure { page: page.to_owned(), cause }.into())
        }
    }

    fn copy(&self, file: FileId, path: &str) -> Result<Option<Finding>> {
        let (source, limits) = (&self.catalog.file(file).path, self.options.limits());

        let read = if is_svg(path) {
            self.catalog.read_limited(file, &limits)
        } else {
            self.catalog.read(file, &limits)
        };
        let bytes = match read {
            Ok(bytes) => bytes,
            Err(error) => return self.failure(source, format!("{error:#}")).map(Some),
        };
        self.put_file(path, &bytes, source, |link| self.plan.link_in_picture(file, link))
    }

    /// Writes a picture that a page holds as a `data:` URL.
    fn unpack(&self, url: &str, path: &str) -> Result<Option<Finding>> {
        let bytes = data_url::DataUrl::process(url).ok().and_then(|url| url.decode_to_vec().ok());
        self.put_file(path, &bytes.map_or_default(|(bytes, _)| bytes), path, |_| None)
    }

    /// `relink` gives the new address of each relative link in an SVG.
    fn put_file(
        &self,
        path: &str,
        bytes: &[u8],
        source: &str,
        relink: impl Fn(&str) -> Option<String> + Send + Sync,
    ) -> Result<Option<Finding>> {
        if !is_svg(path) {
            self.put(path, bytes)?;
            let is_wrong = href::is_picture(path) && !infer::is_image(bytes)
                || href::ending(path)
                    .is_some_and(|ending| ["pdf", "zip"].contains(&ending) && !infer::is(bytes, ending));
            return Ok(is_wrong
                .then(|| Finding::new(FindingKind::WrongContent, source, "it is not what its ending says")));
        }
        let (text, ..) = encoding::declared(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes);
        let text = readers::still_drawing(&text).map_or(text, Into::into);
        // An SVG that is shown as a picture can load nothing, so its own pictures go into it.
        let clean = match svg::sanitize(&text, &self.options.limits(), |link| {
            self.embed(source, link).or_else(|| relink(link))
        }) {
            Ok(clean) => clean,
            Err(limit) => return self.failure(source, limit.to_string()).map(Some),
        };
        self.put(path, clean.as_deref().unwrap_or(svg::EMPTY).as_bytes())?;
        Ok(clean.is_none().then(|| Finding::new(FindingKind::WrongContent, source, "it holds no drawing")))
    }

    /// The picture that `link` names on the file at `from`, as a `data:` URL.
    fn embed(&self, from: &str, link: &str) -> Option<String> {
        let file = self.catalog.find(&href::local(from, link).filter(|path| href::is_picture(path))?)?;
        let bytes = self.catalog.read_limited(file, &self.options.limits()).ok()?;
        let kind = infer::get(&bytes).filter(|_| infer::is_image(&bytes))?.mime_type();
        Some(format!(
            "data:{kind},{}",
            percent_encoding::percent_encode(&bytes, percent_encoding::NON_ALPHANUMERIC)
        ))
    }

    pub(super) fn title(&self) -> String {
        self.options.title.clone().unwrap_or_else(|| self.plan.sites.title())
    }

    /// Where the book will be published, with a closing slash.
    pub(super) fn site_url(&self) -> Option<String> {
        let is_web =
            |url: &&String| url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        let own = self.plan.sites.all.iter().find_map(|site| site.about.url.as_ref()).filter(is_web);
        self.options.site_url.as_ref().or(own).map(|url| format!("{}/", url.trim_end_matches('/')))
    }

    /// Where this run's pages will be: in the folder of its release, if it has one.
    pub(super) fn pages_url(&self) -> Option<String> {
        let release = self.options.release.as_ref().map(|release| format!("{}/", release.0));
        Some(self.site_url()? + &release.unwrap_or_default())
    }

    /// The variables of every template but the chapter's.
    pub(super) fn variables(&self, drafts: Drafts, written: &[Written]) -> Value {
        let (options, parts) = (self.options, &self.plan.sites.all);
        let of_site =
            |field: fn(&About) -> &Option<String>| parts.iter().find_map(|part| field(&part.about).clone());
        let is_tag = |tag: &String| tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let site_url = self.site_url();
        let repository = options.repository_url.clone().or(of_site(|about| &about.repository));

        let macros: serde_json::Map<_, _> = parts.iter().flat_map(|site| site.about.macros.clone()).collect();
        json!({
            "title": self.title(),
            "language": options.language.clone().or(of_site(|about| &about.language).filter(is_tag)).unwrap_or_else(|| "en".to_owned()),
            "site_path": site_url.as_ref().map(|url| url::Url::parse(url).map_or_else(|_| url.clone(), |url| url.path().to_owned())),
            "repository_icon": if repository.as_ref().is_some_and(|url| url.contains("//github.com/")) { "fab-github" } else { "fas-code-branch" },
            "repository_url": repository,
            "is_own_book": options.into.is_none(),
            "folder": options.folder(),
            "parts": contents::parts(self, drafts, written),
            "site_url": site_url,
            "logo": self.plan.logo().map(|path| &**path),
            "redirects": {},
            "full_text": {},
            "mathjax": options.mathjax,
            "macros": macros,
            "tex_packages": parts.iter().flat_map(|site| &site.about.tex_packages).collect::<BTreeSet<_>>(),
            "equation_numbers": of_site(|about| &about.equation_numbers),
        })
    }
}

fn is_svg(path: &str) -> bool {
    href::ending(path).is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
}
