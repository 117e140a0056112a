//! Builds the project with mdBook's own renderer.
//!
//! That renderer uses one thread, and its time grows with the square of the chapter count. So the book is
//! rendered in short batches of chapters, in parallel, and joined. The result is the same.

mod batches;
mod chapters;
mod division;
mod frame;
mod head;
mod log;
mod page_theme;
mod prefill;
mod print;
mod reuse;
mod sidebar;

use super::config::BOOK_TOML;
use super::formulas::Formulas;
use super::guides::{LinkCheck, LinksByName};
use super::releases;
use super::search::{self, Indexer};
use super::survey::Survey;
use crate::finding::{Finding, FindingKind};
use crate::progress::{Progress, Stage};
use crate::report::Report;
use crate::targets::{Book, markers};
use anyhow::{Context, Result, anyhow, ensure};
use log::Log;
use mdbook_driver::MDBook;
use mdbook_driver::config::{Config, HtmlConfig};
use mdbook_summary::Summary;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// What our build does to the chapters beyond what stock mdBook does.
struct OwnPreprocessors {
    /// It takes the place of the command that book.toml may name for stock mdBook.
    links: LinksByName,
    /// A run that converts has checked the links already.
    check: Option<LinkCheck>,
    indexer: Option<Indexer>,
    formulas: Formulas,
}

/// One build of a project.
struct Build<'a> {
    root: &'a Path,
    scratch: &'a Path,
    /// Its build folder lies in the scratch folder, and it has no redirects.
    config: Config,
    /// The settings of the pages, with the redirects.
    html: HtmlConfig,
    summary: Summary,
    own: OwnPreprocessors,
    last: reuse::LastBuild,
}

/// Builds the project aside, and returns the built book's folder.
pub fn build(book: &Book, progress: &dyn Progress, report: &mut Report) -> Result<PathBuf> {
    // On Windows a canonical path starts with `\\?\`, and a preprocessor's shell cannot start in such a folder.
    let (root, scratch) =
        (dunce::simplified(book.project.root()), dunce::simplified(&book.project.scratch()).to_owned());
    let log = Log::default();
    // Some HTML in a hand-written chapter makes mdBook panic.
    catch_unwind(AssertUnwindSafe(|| log.capture(|| render(book, &scratch, &log, progress, report))))
        .unwrap_or_else(|_| Err(anyhow!("it panicked")))
        .context("mdBook cannot build the book")?;

    let built = book.project.scratch().join("book");
    // mdBook copies all that lies among the chapters but the folder that it builds in, which was ours.
    if let Ok(folder) = root.join(&book.layout.build).strip_prefix(root.join(&book.layout.source)) {
        for copy in [built.join(folder), built.join("html").join(folder)].iter().filter(|copy| copy.is_dir())
        {
            fs::remove_dir_all(copy)?;
        }
    }
    let without_paths = |message: String| message.replace(&format!("{}/", root.display()), "");
    let warnings = log.messages().into_iter().map(without_paths);
    report.findings.extend(warnings.map(|message| Finding::new(FindingKind::Mdbook, BOOK_TOML, message)));
    Ok(built)
}

fn render(
    book: &Book,
    scratch: &Path,
    log: &Log,
    progress: &dyn Progress,
    report: &mut Report,
) -> Result<()> {
    let Book { project, layout, options, .. } = *book;
    let (root, settings) = (dunce::simplified(project.root()), project.root().join(BOOK_TOML));
    let mut config = if settings.exists() { Config::from_disk(settings)? } else { Config::default() };
    config.update_from_env()?;
    let given = config.get::<HtmlConfig>("output.html")?.unwrap_or_default();
    // From here on the settings lack the redirects, which mdBook would copy and search for every chapter.
    if !given.redirect.is_empty() {
        config.set("output.html.redirect", toml::Table::new())?;
    }
    let summary = chapters::summary(book, &config, &mut report.findings)?;
    config.build.build_dir = scratch.join("book");

    let survey = Survey::of(root, &layout.source, &markers::chapters_of(&summary))?;
    let html_folder = config.build.build_dir.join(layout.html);
    let theme = given.theme_dir(root);
    let takes_additions = head::is_open(&theme);
    let own = OwnPreprocessors {
        links: LinksByName::of(&survey),
        check: options.only_builds().then(|| LinkCheck::new(&given)),
        formulas: Formulas::new(&survey.apis, &config),
        indexer: Indexer::take_over(&mut config, &given, &survey, takes_additions)?,
    };
    let mut added = own.indexer.as_ref().map_or_default(Indexer::head);
    if let Some(release) = &options.release {
        ensure!(takes_additions, "--release needs {{{{> head}}}} in the theme's index.hbs, for the switcher");
        added += &releases::head(release);
        let site = config.get::<String>("output.html.site-url")?.unwrap_or_default();
        config.set("output.html.site-url", format!("{}/{}/", site.trim_end_matches('/'), release.0))?;
    }
    // A theme that book.toml names and that is not there is for mdBook to refuse.
    if !added.is_empty() && (theme.is_dir() || !config.contains_key("output.html.theme")) {
        head::add(&added, &theme, scratch, &mut config)?;
    }
    let mut html = config.html_config().unwrap_or_default();
    html.redirect = given.redirect;
    let last = reuse::LastBuild::in_folder(book.pages_folder(root));
    let build = Build { root, scratch, config, html, summary, own, last };
    if build.needs_one_batch()? {
        progress.start(Stage::Building, 1);
        let mut config = build.config.clone();
        if !build.html.redirect.is_empty() {
            config.set("output.html.redirect", &build.html.redirect)?;
        }
        build.open(config, build.summary.clone())?.build()?;
    } else {
        build.render_in_batches(log, progress)?;
    }

    if let Some(release) = &options.release {
        releases::write_places(&html_folder, release, &build.summary, &survey)?;
    }
    let OwnPreprocessors { links, check, indexer, formulas } = build.own;
    report.findings.extend(formulas.take_findings());
    if let Some(check) = check {
        report.findings.extend(links.take_findings());
        check.finish(root, &layout.source, &html_folder, report);
    }
    match indexer {
        Some(indexer) => indexer.write(&html_folder, &survey),
        None => search::refresh_lists(&html_folder, &survey),
    }
}

impl Build<'_> {
    /// Whether something needs the whole book at once.
    fn needs_one_batch(&self) -> Result<bool> {
        let theme = self.html.theme_dir(self.root);
        let mut additional = self.html.additional_css.iter().chain(&self.html.additional_js);
        Ok(self.config.outputs::<toml::Value>()?.keys().any(|name| name != "html")
            || self.html.theme.is_some() && !theme.is_dir()
            || additional.any(|path| crate::paths::href::of_path(path).is_none())
            || page_theme::reads_all_chapters(&theme))
    }

    /// Reads the chapters of `summary`, ready for the preprocessors.
    fn open(&self, config: Config, summary: Summary) -> Result<MDBook> {
        let mut book = MDBook::load_with_config_and_summary(self.root, config, summary)?;
        book.with_preprocessor(self.own.links.clone());
        if let Some(check) = &self.own.check {
            book.with_preprocessor(check.clone());
        }
        if let Some(indexer) = &self.own.indexer {
            book.with_preprocessor(indexer.clone());
        }
        book.with_preprocessor(self.own.formulas.clone());
        Ok(book)
    }
}
