//! Writes the files of the project: chapters, their pictures, and everything around them.

mod chapter;
mod config;
mod layout;
mod search;
mod summary;
mod template;

pub use layout::Layout;
pub use template::{Template, write_template};

use crate::diagnostic::{Finding, FindingKind};
use crate::html::svg;
use crate::model::About;
use crate::options::Options;
use crate::output::{Hash, Project};
use crate::plan::Plan;
use crate::progress::{Progress, Stage};
use crate::read::{PageFailure, script};
use crate::report::Report;
use crate::source::{Catalog, FileId, encoding, href};
use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

pub struct Job<'a> {
    pub catalog: &'a Catalog,
    pub plan: &'a Plan<'a>,
    pub options: &'a Options,
    pub template: &'a Template,
    pub layout: &'a Layout,
    pub project: &'a Project<'a>,
    pub progress: &'a dyn Progress,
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

        let book = self.variables(&sizes, &mut report.findings);
        let contents = self.write_summary(&book)?;
        let settings = if self.options.plain {
            toml::Table::new()
        } else {
            self.write_config(&book, &mut report.settings_added)?
        };
        self.project.record(Hash::of(contents.as_bytes()), settings);
        if self.options.llms_txt {
            self.put(
                &format!("{}llms.txt", self.options.folder()),
                self.template.render(template::LLMS, &book)?.as_bytes(),
            )?;
        }
        if !self.options.plain {
            self.write_theme(&book)?;
        }
        Ok(())
    }

    /// Offers a file of the Markdown tree.
    fn put(&self, path: &str, content: &[u8]) -> Result<()> {
        self.project.put(&format!("{}{path}", self.layout.source), content)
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
    fn variables(&self, sizes: &[usize], findings: &mut Vec<Finding>) -> Value {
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
            "redirects": self.plan.redirects,
            "full_text": search::full_text(self.plan, options, sizes),
            "mathjax": options.mathjax,
            "macros": macros,
        })
    }

    fn write_theme(&self, book: &Value) -> Result<()> {
        let settings =
            json!({ "folder": book["folder"], "mathjax": book["mathjax"], "macros": book["macros"] });
        let settings = format!("const apibookSettings = {};\n", template::script_literal(&settings)?);
        for (path, content) in self.template.theme() {
            let lead = if path == template::SCRIPT { settings.as_bytes() } else { &[] };
            // Somebody else's book keeps its own theme; only our additions go in.
            if self.options.into.is_none() || href::stem(path) == "apibook" {
                self.project.put(path, &[lead, content].concat())?;
            }
        }
        if self.options.into.is_none() {
            let line = format!("/{}", self.layout.build);
            let ignores =
                |text: &str| text.lines().any(|each| each.trim().trim_matches('/') == line.trim_matches('/'));
            self.project.put_shared(".gitignore", &format!("{line}\n"), |text| {
                let separator = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
                Ok(if ignores(text) {
                    text.to_owned()
                } else {
                    format!("{text}{separator}{}", with_line_ends_of(text, &format!("{line}\n")))
                })
            })?;
        }
        Ok(())
    }
}

/// `text` with CR LF, if that is what `model` has.
fn with_line_ends_of(model: &str, text: &str) -> String {
    if model.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text.to_owned() }
}
