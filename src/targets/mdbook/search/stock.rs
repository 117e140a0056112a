//! As much prose as mdBook's own index can hold cheaply, for a book that stock mdBook builds.

use crate::model::PageKind;
use crate::options::{FullText, Options};
use crate::plan::{Chapter, Plan};
use mdbook_driver::config::Search;
use std::collections::BTreeMap;
use std::path::Path;

/// The most Markdown that gets into mdBook's index, which is about four times that size.
const FULL_TEXT_BUDGET: usize = 560 << 10;

/// The entries of `[output.html.search.chapter]`: folders and files, and whether each is indexed.
/// `sizes` are those of the chapters that are files.
pub fn full_text(plan: &Plan, options: &Options, sizes: &[usize]) -> BTreeMap<String, bool> {
    let chapters = || plan.files().zip(sizes).map(|((_, chapter, path), size)| (chapter, path, *size));
    let budget = match options.full_text {
        FullText::All => return BTreeMap::new(),
        // Which chapters there are will change, and there is no list of symbols to make up for those left out.
        FullText::Auto if options.clean => return BTreeMap::new(),
        FullText::Auto if sizes.iter().sum::<usize>() <= FULL_TEXT_BUDGET => return BTreeMap::new(),
        FullText::Auto => FULL_TEXT_BUDGET,
        FullText::None => 0,
    };
    // Only our own folders are turned off, so that hand-written chapters stay searchable.
    let mut entries: BTreeMap<_, _> =
        chapters().map(|(_, path, _)| (top(path, options.folder()), false)).collect();
    let is_bare_topic = |chapter: &Chapter| {
        chapter.entry.kind == PageKind::Topic
            && chapter.page.is_some_and(|page| page.references.symbols.is_empty())
    };
    let mut guides: Vec<_> =
        chapters().filter(|(chapter, ..)| chapter.is_prose() || is_bare_topic(chapter)).collect();
    // The front pages come first, and then as many pages as fit.
    guides.sort_by_key(|(chapter, _, size)| (chapter.entry.kind != PageKind::Front, *size));
    let mut left = budget;
    for (_, path, size) in guides {
        if let Some(rest) = left.checked_sub(size) {
            left = rest;
            entries.insert(path.to_string(), true);
        }
    }
    entries
}

/// The file or the folder directly in `folder` that a path leads through.
pub fn top(path: &str, folder: &str) -> String {
    path[..path[folder.len()..].find('/').map_or(path.len(), |at| folder.len() + at)].to_owned()
}

/// Whether mdBook's settings ask for a chapter to be searched. The nearest folder's decides.
pub fn is_searched(search: &Search, path: &Path) -> bool {
    let mut settings = path.ancestors().filter_map(|above| {
        let key = above.to_str()?;
        search.chapter.get(key).or_else(|| search.chapter.get(&format!("{key}/")))?.enable
    });
    search.enable && settings.next().unwrap_or(true)
}
