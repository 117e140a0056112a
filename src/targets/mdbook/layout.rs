//! Where things are in the project, which its book.toml may say.

use super::config::BOOK_TOML;
use crate::markdown::{Dialect, SmartPunctuation};
use crate::options::Options;
use crate::output::Project;
use crate::paths::href;
use crate::targets::Layout;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;

pub fn of(project: &Project, options: &Options) -> Result<Layout> {
    let text = project.read_text(BOOK_TOML)?;
    let is_book = text.is_some() || project.root().join("src/SUMMARY.md").exists();
    let lack = format!("{} has neither {BOOK_TOML} nor src/SUMMARY.md", project.root().display());
    ensure!(
        is_book || !options.only_builds(),
        "with no input, --build builds the book that is in the output folder, but {lack}"
    );
    ensure!(is_book || options.into.is_none(), "--into adds to a book, but {lack}");
    let config: toml::Table =
        text.unwrap_or_default().parse().with_context(|| format!("cannot read {BOOK_TOML}"))?;
    let config = toml::Value::Table(config);
    let setting = |path: &str| path.split('.').try_fold(&config, |table, key| table.get(key));
    let is_on = |path: &str| setting(path).and_then(toml::Value::as_bool).unwrap_or(options.into.is_some());

    let given = setting("book.src").and_then(toml::Value::as_str).unwrap_or("src");
    ensure!(
        options.only_builds() || href::join("", given).is_some_and(|path| !path.contains(':')),
        "book.src in {BOOK_TOML} is {given}, which leads out of the output folder"
    );
    let source = as_folder(given);
    let build = setting("build.build-dir").and_then(toml::Value::as_str).unwrap_or("book");
    if options.build
        && let Some(inside) = href::join("", build)
    {
        let inside = as_folder(&inside);
        ensure!(
            !source.starts_with(&inside),
            "build.build-dir in {BOOK_TOML} holds the chapters; give it a folder of its own"
        );
        project.refuse_links(&inside).context("name the folder itself as build.build-dir in book.toml")?;
    }
    let has_other_renderers =
        setting("output").and_then(toml::Value::as_table).is_some_and(|all| all.len() > 1);
    // These two are on in mdBook, and off in a book.toml of ours.
    let smart_punctuation =
        if is_on("output.html.smart-punctuation") { SmartPunctuation::On } else { SmartPunctuation::Off };
    let dialect = Dialect { smart_punctuation, ..Dialect::CAREFUL };
    let creates_missing = is_on("build.create-missing");
    Ok(Layout {
        source,
        build: build.into(),
        html: if has_other_renderers { "html/" } else { "" },
        creates_missing,
        dialect,
    })
}

/// A folder that book.toml names, with a closing slash unless it is the project's own.
pub fn as_folder(given: &str) -> String {
    let path = href::join("", given).unwrap_or_else(|| given.trim_end_matches('/').to_owned());
    if path.is_empty() { path } else { path + "/" }
}

/// The files that a build made of what earlier runs wrote.
pub fn built_before(layout: &Layout, project: &Project) -> BTreeSet<String> {
    const STOCK_SEARCH: [&str; 4] = ["elasticlunr.min.js", "mark.min.js", "searcher.js", "searchindex.js"];
    let mut built = BTreeSet::from(STOCK_SEARCH.map(|name| format!("{}{name}", layout.html)));
    for api in project.history.own() {
        let redirects =
            api.settings.get("output").and_then(|output| output.get("html")?.get("redirect")?.as_table());
        let stubs =
            redirects.into_iter().flat_map(|table| table.keys()).map(|old| old.trim_start_matches('/'));
        for path in api.files.keys().filter_map(|path| path.strip_prefix(&layout.source)).chain(stubs) {
            built.insert(format!("{}{}", layout.html, built_path(path)));
        }
    }
    built
}

/// Where mdBook puts a file of the Markdown tree.
pub fn built_path(path: &str) -> String {
    match path.strip_suffix(".md") {
        Some(_) if href::stem(path).eq_ignore_ascii_case("readme") => {
            format!("{}index.html", href::folder(path))
        }
        Some(stem) => format!("{stem}.html"),
        None => path.to_owned(),
    }
}
