//! An mdBook project: its settings, theme and search, and the build.

mod config;
mod formulas;
mod guides;
mod inventory;
mod layout;
mod llms;
mod naming;
pub mod releases;
mod render;
mod search;
mod survey;
mod theme;

pub use guides::preprocess;
pub(super) use layout::built_path;

use super::chapter::Written;
use super::contents::{self, Drafts};
use super::{Book, Job, Rules, template};
use crate::api::Symbol;
use crate::finding::{Finding, FindingKind};
use crate::markdown::escape;
use crate::output::BuiltBook;
use crate::progress::Progress;
use crate::report::Report;
use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use theme::ApiSettings;

pub const RULES: Rules =
    Rules { layout: layout::of, naming: naming::NAMING, front_matter: |_, _| Ok(String::new()), surround };

fn surround(job: &Job, written: &[Written], symbols: &[Symbol], report: &mut Report) -> Result<()> {
    let Book { options, layout, .. } = *job.book;
    let other_chapters = job.book.other_chapters()?;
    let write_lists = || {
        let (list, inventory) =
            rayon::join(|| search::write_list(job, symbols), || inventory::write(job, symbols));
        list.and(inventory)
    };
    let (lists, frame) = rayon::join(write_lists, || write_frame(job, written, &other_chapters, report));
    lists.and(frame)?;
    guides::check(job, symbols, &other_chapters, &mut report.findings)?;
    if options.clean {
        write_linter_settings(job.book)?;
    }
    if options.build && layout.creates_missing {
        create_missing(job.book, &other_chapters)?;
    }
    Ok(())
}

/// Writes the contents, the settings and the theme. `other_chapters` stand outside this API.
fn write_frame(
    job: &Job,
    written: &[Written],
    other_chapters: &BTreeMap<String, String>,
    report: &mut Report,
) -> Result<()> {
    let (book, plan, options) = (job.book, job.plan, job.options);
    // A chapter wins over a redirect of the same name.
    let pages: BTreeSet<_> = other_chapters.keys().map(|path| layout::built_path(path)).collect();
    let redirects = plan
        .redirects
        .iter()
        .filter(|(old, _)| !pages.contains(old.split('#').next().unwrap_or_default()))
        .map(|(old, way)| (format!("/{old}"), way));
    let mut variables = job.variables(Drafts::EmptyLink, written);
    let sizes: Vec<_> = written.iter().map(|chapter| chapter.size).collect();
    variables["redirects"] = json!(redirects.collect::<BTreeMap<_, _>>());
    variables["searched"] = json!(options.full_text);
    variables["full_text"] = json!(search::full_text(plan, options, &sizes));
    variables["is_clean"] = json!(options.clean);

    let write_rest = || {
        contents::write(job, "Summary", &variables)?;
        book.write_theme(Some(ApiSettings::deserialize(&variables)?))?;
        if options.into.is_none() { book.write_ignore_file() } else { Ok(()) }
    };
    let (settings, rest) = rayon::join(|| write_settings(book, &variables, report), write_rest);
    rest.and(settings)
}

fn write_settings(book: &Book, variables: &Value, report: &mut Report) -> Result<()> {
    let Book { options, template, project, .. } = *book;
    let alone = template.render(template::CONFIG, variables)?;
    let settings = alone
        .parse()
        .with_context(|| format!("the template {} does not give valid TOML", template::CONFIG))?;
    match config::check(&book.write_config(&alone, &settings, &mut report.settings_added)?) {
        Ok(()) => {}
        Err(error) if options.build => return Err(error),
        Err(error) => {
            report.findings.push(Finding::new(FindingKind::Mdbook, config::BOOK_TOML, format!("{error:#}")))
        }
    }
    project.record_settings(settings);
    Ok(())
}

/// Tells markdownlint and Prettier what an API's chapters need, unless the project already tells them.
fn write_linter_settings(book: &Book) -> Result<()> {
    const FILES: [(&str, &str); 3] = [
        // mdBook reads the contents by rules of its own.
        (".prettierignore", "SUMMARY.md\n"),
        (".markdownlint.jsonc", include_str!("markdownlint.jsonc")),
        (".prettierrc.json", include_str!("prettierrc.json")),
    ];
    let folder = if book.options.into.is_some() {
        format!("{}{}", book.layout.source, book.options.folder())
    } else {
        String::new()
    };
    for (name, content) in FILES {
        let path = format!("{folder}{name}");
        if book.project.read(&path)?.is_none() {
            book.project.put_unowned(&path, content.as_bytes())?;
        }
    }
    Ok(())
}

/// As stock mdBook does, gives a file to each of these chapters that has none.
fn create_missing(book: &Book, chapters: &BTreeMap<String, String>) -> Result<()> {
    let project = book.project;
    for (path, label) in chapters {
        let path = format!("{}{path}", book.layout.source);
        if !project.will_hold(&path)
            && !project.history.lists(&path)
            && !project.history.is_of_other_api(&path)
        {
            project.put_unowned(&path, format!("# {}\n", escape::label(label)).as_bytes())?;
        }
    }
    Ok(())
}

/// Takes the API's entries and settings out of the book. Its files go as stale ones do.
pub fn remove_api(book: &Book) -> Result<()> {
    book.remove_from_summary()?;
    book.write_config("", &toml::Table::new(), &mut Vec::new())?;
    book.write_theme(None)
}

/// Builds the project aside, and compares the result with the build folder. A release comes in two parts: its
/// own folder, and then the top of the site.
pub fn build(book: &Book, progress: &dyn Progress, report: &mut Report) -> Result<Vec<BuiltBook>> {
    let Book { project, layout, options, .. } = *book;
    let aside = render::build(book, progress, report)?;
    llms::publish(&project.root().join(&layout.source), &aside.join(layout.html))
        .context("cannot publish the Markdown that llms.txt names")?;
    let folder = project.root().join(&layout.build);
    let Some(release) = &options.release else {
        return Ok(vec![project.compare_build(
            &aside,
            &folder,
            layout::built_before(layout, project),
            &[],
        )?]);
    };
    let top = releases::top(book, release, &aside)?;
    Ok(vec![project.compare_build(&aside, &folder.join(&release.0), BTreeSet::new(), &[])?, top])
}
