//! Releases side by side. Each has a folder of the build folder, whose top leads to the latest.

mod list;
mod order;

use super::survey::Survey;
use crate::options::Release;
use crate::output::{BuiltBook, built_files, files_in};
use crate::paths::href;
use crate::targets::template::{self, script_literal};
use crate::targets::{Book, markers};
use anyhow::{Result, ensure};
use handlebars::Handlebars;
use list::{LATEST, VERSIONS};
use mdbook_summary::Summary;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// In each release: its pages, for the switcher of any release.
const PLACES: &str = "apibook-places.js";
/// At the top: the list of releases and the switcher. So a page learns of releases that came after it.
const SWITCHER: &str = "apibook-releases.js";
/// What other programs fetch by name, and follow no redirect to.
const FETCHED: [&str; 5] = ["objects.inv", "element-list", "package-list", "llms.txt", "llms-full.txt"];
/// What a host reads only at the top of a site.
const OF_HOST: [&str; 5] = [".nojekyll", "404.html", "CNAME", "_headers", "_redirects"];
const UNSAFE_IN_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'?');

/// What each page of a release has in its head, as a template.
pub fn head(release: &Release) -> String {
    format!(
        "<script defer src=\"{{{{ path_to_root }}}}../{SWITCHER}\" data-release=\"{}\"></script>\n",
        release.0
    )
}

/// Lists each page with the name of what it documents, and the number of the page above it.
pub fn write_places(html: &Path, release: &Release, summary: &Summary, survey: &Survey) -> Result<()> {
    let names: FxHashMap<_, _> =
        survey.pages.iter().filter_map(|page| Some((page.path.as_str(), page.subject()?))).collect();
    let places = markers::tree_of(summary).into_iter().map(|(path, _, parent)| {
        let page = super::built_path(&path);
        let name = names.get(href::without_ending(&page)).cloned();
        (page, name, parent)
    });
    let (name, places) = (script_literal(&release.0)?, script_literal(&places.collect::<Vec<_>>())?);
    Ok(fs::write(html.join(PLACES), format!("apibookPlaces({name},{places});\n"))?)
}

/// Refuses a run that would damage the releases in the build folder, or what is beside them.
pub fn refuse_clash(book: &Book) -> Result<()> {
    let site = book.project.root().join(&book.layout.build);
    let made = built_files(&site)?;
    let Some(Release(name)) = &book.options.release else {
        ensure!(
            !made.contains(SWITCHER),
            "{} holds releases side by side; say which this is with --release NAME",
            site.display()
        );
        return Ok(());
    };
    ensure!(book.layout.html.is_empty(), "--release needs a book whose only renderer is html");
    ensure!(
        !made.iter().any(|path| path.split('/').next().is_some_and(|first| first.eq_ignore_ascii_case(name))),
        "the site already has pages under {name}; give the release another name"
    );
    ensure!(
        !site.join(name).is_symlink(),
        "{} is a symbolic link, which is never followed",
        site.join(name).display()
    );
    Ok(())
}

/// Makes the top of the site aside. `built` is the release of this run.
pub fn top(book: &Book, Release(name): &Release, built: &Path) -> Result<BuiltBook> {
    let (site, aside) = (book.project.root().join(&book.layout.build), book.project.scratch().join("top"));
    let entries = list::with(name, &site)?;
    let files_of =
        |release: &str| if release == name { files_in(built) } else { built_files(&site.join(release)) };
    let is_free = |path: &str| {
        let first = path.split('/').next().unwrap_or_default();
        [LATEST, VERSIONS]
            .into_iter()
            .chain(entries.iter().map(|entry| entry.version.as_str()))
            .all(|taken| !taken.eq_ignore_ascii_case(first))
    };

    // For each file, its release and its path there. An old URL that the latest lacks leads to the newest that has it.
    let mut wanted: BTreeMap<String, (&str, String)> = BTreeMap::new();
    for entry in entries.iter().skip_while(|entry| !entry.is_latest()) {
        let files: BTreeSet<_> = files_of(&entry.version)?;
        for path in files.into_iter().chain(["index.html".to_owned()]) {
            let is_fetched = FETCHED.contains(&href::file_name(&path))
                || href::ending(&path).is_some_and(|ending| ending.contains("tag"));
            let is_kept = href::has_web_ending(&path) || is_fetched && entry.is_latest();
            if entry.is_latest() && is_kept && !OF_HOST.contains(&&*path) {
                wanted.insert(format!("{LATEST}/{path}"), (&entry.version, path.clone()));
            }
            if is_free(&path) && (is_kept || entry.is_latest() && OF_HOST.contains(&&*path)) {
                wanted.entry(path.clone()).or_insert((&entry.version, path));
            }
        }
    }
    let mut redirect = Handlebars::new();
    redirect.register_template_string("redirect", book.template.redirect())?;
    fs::create_dir_all(&aside)?;
    wanted.par_iter().try_for_each(|(path, (release, source))| -> Result<()> {
        fs::create_dir_all(aside.join(href::folder(path)))?;
        let content = if href::has_web_ending(source) && !OF_HOST.contains(&source.as_str()) {
            let url =
                utf8_percent_encode(&href::relative(path, &format!("{release}/{source}")), UNSAFE_IN_PATH)
                    .to_string();
            redirect.render("redirect", &json!({ "url": url, "fragment_map": "{}" }))?.into_bytes()
        } else {
            fs::read(if release == name { built.join(source) } else { site.join(release).join(source) })?
        };
        Ok(fs::write(aside.join(path), content)?)
    })?;
    fs::write(aside.join(VERSIONS), serde_json::to_string_pretty(&entries)? + "\n")?;
    fs::write(
        aside.join(SWITCHER),
        format!("const apibookReleases = {};\n{}", script_literal(&entries)?, template::SWITCHER_SCRIPT),
    )?;
    // The list was merged, so it is ours to replace whoever wrote it.
    book.project.compare_build(&aside, &site, BTreeSet::new(), &[VERSIONS])
}
