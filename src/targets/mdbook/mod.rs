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
use crate::finding::{Finding, FindingKind};
use crate::markdown::escape;
use crate::output::BuiltBook;
use crate::progress::Progress;
use crate::report::Report;
use anyhow::{Context, Result};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

pub const RULES: Rules =
    Rules { layout: layout::of, naming: naming::NAMING, front_matter: |_, _| Ok(String::new()), surround };

fn surround(job: &Job, written: &[Written], report: &mut Report) -> Result<()> {
    let (book, plan) = (job.book, job.plan);
    let Book { options, template, layout, project } = *book;
    let other_chapters = book.other_chapters()?;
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

    let (symbols, contents) =
        rayon::join(|| search::write_list(job), || contents::write(job, "Summary", &variables));
    symbols.and(contents)?;
    guides::check(job, &other_chapters, &mut report.findings)?;
    inventory::write(job)?;

    let alone = template.render(template::CONFIG, &variables)?;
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
    book.write_theme(Some(serde_json::from_value(variables)?))?;
    if options.into.is_none() {
        book.write_ignore_file()?;
    }
    if options.clean {
        write_linter_settings(book)?;
    }
    if options.build && layout.creates_missing {
        create_missing(book, &other_chapters)?;
    }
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
