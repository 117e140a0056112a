//! The paths of a project's files, which Doxygen may give from the root of the machine that ran it.

use crate::model::{Entry, PageKind};
use crate::paths::{CatalogPath, href};
use crate::readers::common::SiteOutline;
use std::collections::BTreeMap;

fn is_file(entry: &Entry) -> bool {
    matches!(entry.kind, PageKind::File | PageKind::Listing)
}

/// Removes the folders that all files lie in, but for the last, from paths, labels and titles.
pub fn strip_shared_folders(entries: &mut [Entry]) {
    /// Each path starts with `files`.
    const TOP: usize = 1;
    let placed = entries.iter().filter(|entry| is_file(entry) && entry.path.len() > TOP + 1);
    let Some(shared) = shared_start(placed.map(|entry| entry.path[..entry.path.len() - 1].to_vec())) else {
        return;
    };
    let dropped = &shared[..shared.len().saturating_sub(1).max(TOP)];
    let titles = entries.iter().filter(|entry| entry.kind == PageKind::File && entry.title.contains('/'));
    let in_titles = shared_start(
        titles.map(|entry| href::folder(&entry.title).split_inclusive('/').map(str::to_owned).collect()),
    );
    let prefix = in_titles.and_then(|folders| Some(folders.split_last()?.1.concat())).unwrap_or_default();
    for entry in entries.iter_mut().filter(|entry| is_file(entry) || entry.kind == PageKind::Directory) {
        if entry.path.starts_with(dropped) && entry.path.len() > dropped.len() {
            entry.path.drain(TOP..dropped.len());
        }
        for text in [&mut entry.title, &mut entry.label] {
            if let Some(rest) = text.strip_prefix(&prefix).filter(|rest| !rest.is_empty()) {
                *text = rest.to_owned();
            }
        }
    }
}

fn shared_start(paths: impl Iterator<Item = Vec<String>>) -> Option<Vec<String>> {
    paths.reduce(|shared, path| {
        shared.into_iter().zip(path).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    })
}

/// A file's name is its path as the site states it. Its listing may be missing from the input.
pub fn source_paths(_: &SiteOutline, entries: &[Entry]) -> BTreeMap<CatalogPath, String> {
    let mut paths = BTreeMap::new();
    for entry in entries.iter().filter(|entry| is_file(entry) && entry.key.is_page()) {
        let page = entry.key.path();
        let in_tree = entry.path[1..].join("/");
        let is_absolute = entry.name.starts_with('/') || entry.name.contains(":/");
        let path = if entry.kind == PageKind::File && entry.name.contains('/') && !is_absolute {
            &entry.name
        } else {
            in_tree.trim_end_matches("-source")
        };
        if entry.kind == PageKind::Listing {
            paths.entry(CatalogPath::new(page)).or_insert_with(|| path.to_owned());
            continue;
        }
        for suffix in ["_source", "-source"] {
            let listing =
                format!("{}{suffix}.{}", href::without_ending(page), href::ending(page).unwrap_or_default());
            paths.insert(CatalogPath::new(listing), path.to_owned());
        }
    }
    paths
}
