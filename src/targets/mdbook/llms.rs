//! Publishes the chapters' Markdown for language models. mdBook copies no Markdown, so the llms.txt among
//! the chapters links to pages, and that of our own build links to the Markdown beside each page.

use super::layout::built_path;
use crate::paths::href;
use crate::targets::contents::{LLMS, LLMS_FULL};
use crate::targets::markers;
use anyhow::Result;
use regex::{Captures, Regex};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Does so for each API of the book that has an llms.txt. `html` is the built book.
pub fn publish(source: &Path, html: &Path) -> Result<()> {
    let summary = fs::read_to_string(source.join("SUMMARY.md"))?;
    // A clean book has no markers.
    let folders = BTreeSet::from_iter(markers::api_folders(&summary).into_iter().chain([String::new()]));
    let page_link = Regex::new(r"\]\(([^()]+\.html)\)")?;
    for folder in &folders {
        let list =
            fs::read_to_string(source.join(folder).join(LLMS)).ok().filter(|_| html.join(folder).is_dir());
        // A file of the user's wins.
        let Some(list) = list.filter(|_| !source.join(folder).join(LLMS_FULL).exists()) else { continue };
        let chapters = markers::chapters_in(&summary);
        let by_page: FxHashMap<_, _> = chapters.iter().map(|(path, _)| (built_path(path), path)).collect();
        let mut linked = Vec::new();
        let list = page_link.replace_all(&list, |link: &Captures| {
            // An absolute URL ends in the page's path.
            let url = href::decode(&link[1]);
            let endings = url
                .match_indices('/')
                .map(|(at, _)| url[at + 1..].to_owned())
                .filter(|_| url.contains("://"));
            let found =
                href::join(folder, &url).into_iter().chain(endings).find_map(|page| by_page.get(&page));
            let Some(path) = found else { return link[0].to_owned() };
            linked.push(*path);
            format!("]({}{})", href::folder(&link[1]), href::file_name(path).replace(' ', "%20"))
        });
        let mut full = String::new();
        for path in linked {
            let text = fs::read_to_string(source.join(path))?;
            fs::write(html.join(path), &text)?;
            full.extend([text.trim_end(), "\n\n"]);
        }
        fs::write(html.join(folder).join(LLMS), list.as_bytes())?;
        fs::write(html.join(folder).join(LLMS_FULL), full)?;
    }
    Ok(())
}
