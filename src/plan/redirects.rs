//! Leads each old URL to its chapter.

use super::Plan;
use crate::paths::{UrlPath, folded, href};
use crate::source::Catalog;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The longest file name that common file systems take.
const LONGEST_NAME: usize = 255;

/// Whether a server that had the old page would also serve a redirect of that name as a page.
fn has_web_ending(path: &str) -> bool {
    const ENDINGS: [&str; 9] = ["html", "htm", "xhtml", "shtml", "php", "asp", "aspx", "jsp", "cfm"];
    href::ending(path).is_some_and(|own| ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn of(catalog: &Catalog, plan: &Plan) -> BTreeMap<UrlPath, String> {
    let ending = plan.naming.page_ending;
    let live: FxHashSet<_> = plan.files().map(|(.., path)| folded(&path.page(ending))).collect();
    let nearest: FxHashMap<_, _> = plan
        .sites
        .helpers
        .iter()
        .filter_map(|helper| Some((helper.file, helper.nearest.as_ref()?)))
        .collect();
    let own = catalog.ids().map(|file| (&catalog.file(file).path, file));
    let all = own.chain(catalog.aliases.iter().map(|(path, file)| (path, *file)));
    let redirects = all.filter_map(|(path, id)| {
        let chapter =
            plan.links.chapter_of(id).or_else(|| plan.links.chapter_of(catalog.find(nearest.get(&id)?)?));
        let new = plan.chapters[chapter?].path.as_ref()?.page(ending);
        let root = &plan.sites.roots[catalog.file(id).input];
        let old = format!("{}{}", root.folder, path.strip_prefix(&root.base)?);
        // A redirect is a file of that name, and cannot take the place of a chapter.
        let is_usable = catalog.file(id).is_page
            && has_web_ending(&old)
            && !old.contains(['#', '?', '\\', '\0'])
            && old.split('/').all(|name| name.len() <= LONGEST_NAME);
        let way = href::relative(&old, &new);
        (is_usable && !live.contains(&folded(&old))).then(|| (UrlPath::new(old), way))
    });
    redirects.collect()
}
