//! Writes the files of the project: chapters, their pictures, and everything around them.

mod chapter;
mod config;
mod layout;
mod markers;
mod search;
mod summary;
mod template;
mod theme;

pub use layout::Layout;
pub use template::{Template, write_template};

use crate::diagnostic::{Finding, FindingKind};
use crate::html::svg;
use crate::markdown::escape;
use crate::model::About;
use crate::options::Options;
use crate::output::{Hash, Project};
use crate::plan::Plan;
use crate::progress::{Progress, Stage};
use crate::read::{PageFailure, script};
use crate::report::Report;
use crate::source::{Catalog, FileId, encoding, href};
use anyhow::{Context, Result};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// The project that a run writes to.
#[derive(Clone, Copy)]
pub struct Book<'a> {
    pub options: &'a Options,
    pub template: &'a Template,
    pub layout: &'a Layout,
    pub project: &'a Project<'a>,
}

pub struct Job<'a> {
    pub book: &'a Book<'a>,
    pub catalog: &'a Catalog,
    pub plan: &'a Plan<'a>,
    pub options: &'a Options,
    pub progress: &'a dyn Progress,
}

impl Book<'_> {
    /// Takes the API's entries and settings out. Its files go as stale ones do.
    pub fn remove_api(&self) -> Result<()> {
        self.remove_from_summary()?;
        self.write_config("", &toml::Table::new(), &mut Vec::new())?;
        self.write_theme(None)
    }

    /// As stock mdBook does, gives a file to each of these chapters that has none.
    fn create_missing(&self, chapters: &BTreeMap<String, String>) -> Result<()> {
        for (path, label) in chapters {
            let path = format!("{}{path}", self.layout.source);
            if !self.project.will_hold(&path)
                && !self.project.history.lists(&path)
                && !self.project.history.is_of_other_api(&path)
            {
                self.project.put_unowned(&path, format!("# {}\n", escape::label(label)).as_bytes())?;
            }
        }
        Ok(())
    }
}

impl Job<'_> {
    pub fn write(&self, report: &mut Report) -> Result<()> {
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
        let write_symbols = || {
            if self.options.plain {
                Ok(())
            } else {
                self.put(
                    &format!("{}{}", self.options.folder(), search::SYMBOLS),
                    search::symbols(self.plan)?.as_bytes(),
                )
            }
        };
        let (symbols, (written, copied)) =
            rayon::join(write_symbols, || rayon::join(write_chapters, copy_files));
        let ((), written, copied) = (symbols?, written?, copied?);

        report.chapter_count = chapters.len();
        report.links = written.iter().map(|chapter| chapter.links).sum();
        let sizes: Vec<_> = written.iter().map(|chapter| chapter.size).collect();
        report.findings.extend(
            written.into_iter().flat_map(|chapter| chapter.findings).chain(copied.into_iter().flatten()),
        );

        self.write_surroundings(&sizes, report)
    }

    /// Writes the contents, the settings and the theme. `sizes` are those of the chapters.
    fn write_surroundings(&self, sizes: &[usize], report: &mut Report) -> Result<()> {
        let Book { options, template, layout, project } = *self.book;
        let other_chapters = if options.plain { BTreeMap::new() } else { self.book.other_chapters()? };
        let variables = self.variables(sizes, &other_chapters, &mut report.findings);
        let contents = format!("\n\n{}\n\n", template.render(template::SUMMARY, &variables)?.trim());
        let title = if options.plain { escape::label(&self.title()) } else { "Summary".to_owned() };
        self.book.write_summary(&title, &contents)?;
        if options.llms_txt {
            self.put(
                &format!("{}llms.txt", options.folder()),
                template.render(template::LLMS, &variables)?.as_bytes(),
            )?;
        }
        if options.plain {
            project.record(Hash::of(contents.as_bytes()), toml::Table::new());
            return self.book.refuse_edited_theme();
        }

        let alone = template.render(template::CONFIG, &variables)?;
        let settings = alone
            .parse()
            .with_context(|| format!("the template {} does not give valid TOML", template::CONFIG))?;
        match config::check(&self.book.write_config(&alone, &settings, &mut report.settings_added)?) {
            Ok(()) => {}
            Err(error) if options.build => return Err(error),
            Err(error) => report.findings.push(Finding::new(
                FindingKind::Mdbook,
                config::BOOK_TOML,
                format!("{error:#}"),
            )),
        }
        project.record(Hash::of(contents.as_bytes()), settings);
        self.book.write_theme(Some(serde_json::from_value(variables)?))?;
        if options.into.is_none() {
            self.book.write_ignore_file()?;
        }
        if options.build && layout.creates_missing {
            self.book.create_missing(&other_chapters)?;
        }
        Ok(())
    }

    /// Offers a file of the Markdown tree.
    fn put(&self, path: &str, content: &[u8]) -> Result<()> {
        self.book.project.put(&format!("{}{path}", self.book.layout.source), content)
    }

    /// Reports what cannot be converted, or fails the run.
    fn failure(&self, page: &str, cause: String) -> Result<Finding> {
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
        let ending = if self.options.plain { ".md" } else { ".html" };
        let clean = match svg::sanitize(&text, &limits, |link| self.plan.link_in_picture(file, link, ending))
        {
            Ok(clean) => clean,
            Err(limit) => return self.failure(source, limit.to_string()).map(Some),
        };
        self.put(path, clean.as_deref().unwrap_or(svg::EMPTY).as_bytes())?;
        Ok(clean.is_none().then(|| Finding::new(FindingKind::MissingPicture, source, "it holds no drawing")))
    }

    fn title(&self) -> String {
        self.options.title.clone().unwrap_or_else(|| self.plan.sites.title())
    }

    /// The variables of every template but the chapter's. `sizes` are those of the chapters.
    fn variables(
        &self,
        sizes: &[usize],
        other_chapters: &BTreeMap<String, String>,
        findings: &mut Vec<Finding>,
    ) -> Value {
        // A chapter wins over a redirect of the same name.
        let pages: BTreeSet<_> =
            other_chapters.keys().map(|path| format!("/{}", layout::built_path(path))).collect();
        let redirects: BTreeMap<_, _> =
            self.plan.redirects.iter().filter(|(old, _)| !pages.contains(*old)).collect();
        let (options, parts) = (self.options, &self.plan.sites.parts);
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

        let mut macros = serde_json::Map::new();
        for (part, config) in parts.iter().filter_map(|part| Some((part, part.about.math_config.as_deref()?)))
        {
            // MathJax 2 spells it with a capital.
            match script::assigned::<serde_json::Map<_, _>>(config, "Macros")
                .or_else(|_| script::assigned(config, "macros"))
            {
                Ok(own) => macros.extend(own),
                Err(error) => findings.push(Finding::new(
                    FindingKind::BadNavigation,
                    &format!("{}index.html", part.root),
                    format!("MathJax macros: {error:#}"),
                )),
            }
        }
        json!({
            "title": self.title(),
            "language": options.language.clone().or(of_site(|about| &about.language).filter(is_tag)).unwrap_or_else(|| "en".to_owned()),
            "site_path": site_url.as_ref().map(|url| url::Url::parse(url).map_or_else(|_| url.clone(), |url| url.path().to_owned())),
            "repository_icon": if repository.as_ref().is_some_and(|url| url.contains("//github.com/")) { "fab-github" } else { "fas-code-branch" },
            "repository_url": repository,
            "is_own_book": options.into.is_none(),
            "folder": options.folder(),
            "parts": summary::parts(self.plan, options, site_url.as_deref()),
            "site_url": site_url,
            "redirects": redirects,
            "full_text": search::full_text(self.plan, options, sizes),
            "mathjax": options.mathjax,
            "macros": macros,
        })
    }
}

/// `text` with CR LF, if that is what `model` has.
fn with_line_ends_of(model: &str, text: &str) -> String {
    if model.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text.to_owned() }
}
