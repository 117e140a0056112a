//! What every target writes: the chapters, and the files that they show.

use super::contents::{self, Drafts};
use super::{Book, Rules};
use crate::dom::svg;
use crate::finding::{Finding, FindingKind, PageFailure};
use crate::model::About;
use crate::options::Options;
use crate::paths::href;
use crate::plan::Plan;
use crate::progress::{Progress, Stage};
use crate::readers;
use crate::report::Report;
use crate::source::{Catalog, FileId, encoding};
use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

pub struct Job<'a> {
    pub book: &'a Book<'a>,
    pub catalog: &'a Catalog,
    pub plan: &'a Plan<'a>,
    pub options: &'a Options,
    pub progress: &'a dyn Progress,
}

impl Job<'_> {
    pub fn write(&self, rules: &Rules, report: &mut Report) -> Result<()> {
        let chapters: Vec<_> = self.plan.files().collect();
        self.progress.start(Stage::Writing, chapters.len());
        let write_chapters = || {
            chapters
                .par_iter()
                .with_max_len(4)
                .map(|(number, ..)| self.chapter(*number))
                .collect::<Result<Vec<_>>>()
        };
        let copy_files = || {
            self.plan
                .links
                .files
                .par_iter()
                .map(|(file, path)| self.copy(*file, path))
                .collect::<Result<Vec<_>>>()
        };
        let (written, copied) = rayon::join(write_chapters, copy_files);
        let (written, copied) = (written?, copied?);

        report.chapter_count = chapters.len();
        report.links = written.iter().map(|chapter| chapter.links).sum();
        let sizes: Vec<_> = written.iter().map(|chapter| chapter.size).collect();
        report.findings.extend(
            written.into_iter().flat_map(|chapter| chapter.findings).chain(copied.into_iter().flatten()),
        );

        (rules.surround)(self, &sizes, report)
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
        let is_svg = href::ending(path).is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
        let read =
            if is_svg { self.catalog.read_limited(file, &limits) } else { self.catalog.read(file, &limits) };
        let bytes = match read {
            Ok(bytes) => bytes,
            Err(error) => return self.failure(source, format!("{error:#}")).map(Some),
        };
        if !is_svg {
            return self.put(path, &bytes).map(|()| None);
        }
        let (text, ..) = encoding::declared(&bytes).unwrap_or(encoding_rs::UTF_8).decode(&bytes);
        let text = readers::still_drawing(&text).map_or(text, Into::into);
        let clean = match svg::sanitize(&text, &limits, |link| self.plan.link_in_picture(file, link)) {
            Ok(clean) => clean,
            Err(limit) => return self.failure(source, limit.to_string()).map(Some),
        };
        self.put(path, clean.as_deref().unwrap_or(svg::EMPTY).as_bytes())?;
        Ok(clean.is_none().then(|| Finding::new(FindingKind::MissingPicture, source, "it holds no drawing")))
    }

    pub(super) fn title(&self) -> String {
        self.options.title.clone().unwrap_or_else(|| self.plan.sites.title())
    }

    /// The variables of every template but the chapter's.
    pub(super) fn variables(&self, drafts: Drafts) -> Value {
        let (options, parts) = (self.options, &self.plan.sites.all);
        let of_site =
            |field: fn(&About) -> &Option<String>| parts.iter().find_map(|part| field(&part.about).clone());
        let is_web =
            |url: &String| url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        let is_tag = |tag: &String| tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let site_url = options
            .site_url
            .clone()
            .or(of_site(|about| &about.url).filter(is_web))
            .map(|url| format!("{}/", url.trim_end_matches('/')));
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
            "parts": contents::parts(self.plan, options, site_url.as_deref(), drafts),
            "site_url": site_url,
            "redirects": {},
            "full_text": {},
            "mathjax": options.mathjax,
            "macros": macros,
        })
    }
}
