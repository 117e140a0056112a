//! Leads each old URL to its chapter.

use super::Plan;
use crate::paths::{UrlPath, folded, href};
use crate::source::{Catalog, has_page_ending};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// The longest file name that common file systems take.
const LONGEST_NAME: usize = 255;

pub fn of(catalog: &Catalog, plan: &Plan) -> BTreeMap<UrlPath, String> {
    let ending = plan.naming.page_ending;
    let live: FxHashSet<_> = plan.files().map(|(.., path)| folded(&path.page(ending))).collect();
    let own = catalog.ids().map(|file| (&catalog.file(file).path, file));
    let all = own.chain(catalog.aliases.iter().map(|(path, file)| (path, *file)));
    let redirects = all.filter_map(|(path, id)| {
        let new = plan.chapters[plan.links.chapter_of(id)?].path.as_ref()?.page(ending);
        let root = &plan.sites.roots[catalog.file(id).input];
        let old = format!("{}{}", root.folder, path.strip_prefix(&root.base)?);
        // A redirect is a file of that name, and cannot take the place of a chapter.
        let is_usable = has_page_ending(&old)
            && !old.contains(['#', '\\', '\0'])
            && old.split('/').all(|name| name.len() <= LONGEST_NAME);
        let way = href::relative(&old, &new);
        (is_usable && !live.contains(&folded(&old))).then(|| (UrlPath::new(old), way))
    });
    redirects.collect()
}
