//! Leads each old URL to its chapter.

use super::Plan;
use crate::model::{AnchorId, Keep};
use crate::paths::{UrlPath, folded, href};
use crate::source::Catalog;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

const ESCAPED_BY_BROWSERS: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');
/// The longest file name that common file systems take.
const LONGEST_NAME: usize = 255;

/// With `maps_fragments`, each old anchor gets a redirect too, since the chapters lack them.
pub fn of(catalog: &Catalog, plan: &Plan, maps_fragments: bool) -> BTreeMap<UrlPath, String> {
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
    let mut redirects = BTreeMap::new();
    for (path, id) in all {
        let number = plan.links.chapter_of(id).or_else(|| plan.chapter_at(nearest.get(&id)?));
        let root = &plan.sites.roots[catalog.file(id).input];
        let (Some(number), Some(within)) = (number, path.strip_prefix(&root.base)) else { continue };
        let Some(new) = plan.chapters[number].path.as_ref().map(|path| path.page(ending)) else { continue };
        let old = format!("{}{within}", root.folder);
        // A redirect is a file of that name, and cannot take the place of a chapter.
        let is_usable = href::has_web_ending(&old)
            && !old.contains(['#', '?', '\\', '\0'])
            && old.split('/').all(|name| name.len() <= LONGEST_NAME);
        if !is_usable || !catalog.file(id).is_page || old != *new && live.contains(&folded(&old)) {
            continue;
        }
        let way = href::relative(&old, &new);
        let page = plan.chapters[number].page.filter(|page| maps_fragments && page.file == id);
        for (anchor, id) in page.into_iter().flat_map(|page| &page.references.anchors).zip(0..) {
            let target = plan.links.fragments[number]
                .nearest(AnchorId(id))
                .filter(|target| anchor.keep == Keep::Always && **target != *anchor.name);
            if let Some(target) = target.filter(|_| !anchor.name.contains('#')) {
                let fragment = utf8_percent_encode(&anchor.name, ESCAPED_BY_BROWSERS).to_string();
                // Javadoc's own links escape square brackets too.
                for spelling in [fragment.replace('[', "%5B").replace(']', "%5D"), fragment] {
                    redirects.insert(UrlPath::new(format!("{old}#{spelling}")), format!("{way}#{target}"));
                }
            }
        }
        if old != *new {
            redirects.insert(UrlPath::new(old), way);
        }
    }
    // The URL that a member's page had before it got overloads leads to the first of them.
    for (_, chapter, path) in plan.files() {
        let Some(old) =
            chapter.entry.bare_stem.as_ref().map(|stem| format!("{}{stem}{ending}", href::folder(path)))
        else {
            continue;
        };
        if !live.contains(&folded(&old)) {
            redirects
                .entry(UrlPath::new(old))
                .or_insert_with(|| href::file_name(&path.page(ending)).to_owned());
        }
    }
    redirects
}
