//! Leads each old URL to its chapter.

use super::paths::folded;
use super::{Chapter, Links, Sites};
use crate::source::{Catalog, has_page_ending, href};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// The longest file name that common file systems take.
const LONGEST_NAME: usize = 255;

pub fn of(catalog: &Catalog, sites: &Sites, chapters: &[Chapter], links: &Links) -> BTreeMap<String, String> {
    let built = |chapter: &Chapter| {
        chapter.path.as_deref().map(|path| format!("{}.html", href::without_ending(path)))
    };
    let live: FxHashSet<_> = chapters.iter().filter_map(built).map(|path| folded(&path)).collect();
    let own = catalog.ids().map(|file| (catalog.file(file).path.as_str(), file));
    let all = own.chain(catalog.aliases.iter().map(|(path, file)| (path.as_str(), *file)));
    let redirects = all.filter_map(|(path, id)| {
        let (file, new) = (catalog.file(id), built(&chapters[links.chapter_of(id)?])?);
        let old = format!("{}{}", sites.origins[file.input].folder, sites.within(file, path)?);
        // mdBook takes a `#` for a fragment, and refuses a redirect from a chapter.
        let is_usable = has_page_ending(&old)
            && !old.contains(['#', '\\', '\0'])
            && old.split('/').all(|name| name.len() <= LONGEST_NAME);
        (is_usable && !live.contains(&folded(&old))).then(|| (format!("/{old}"), href::relative(&old, &new)))
    });
    redirects.collect()
}
