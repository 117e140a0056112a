//! Each type's bases and subtypes, from the site's list of the class hierarchy.

use crate::model::brackets::without_arguments;
use crate::model::{Entry, Key, PageKind, Relative};
use crate::paths::{CatalogPath, href};
use crate::readers::common::SiteOutline;
use crate::readers::common::declaration::tight_name;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub fn add_relatives(site: &SiteOutline, entries: &mut [Entry]) {
    let lines = site
        .pages
        .iter()
        .filter(|(path, _)| href::stem(path) == "hierarchy")
        .flat_map(|(_, outline)| &outline.listed);
    // A template is listed again for each set of arguments, so a line's base is the latest of its key.
    let mut latest: FxHashMap<&Key, Relative> = FxHashMap::default();
    let (mut bases, mut subtypes): (FxHashMap<_, BTreeSet<_>>, FxHashMap<_, BTreeSet<_>>) =
        Default::default();
    for line in lines {
        let page = line.key.is_page().then(|| CatalogPath::new(line.key.path()));
        let own = Relative { name: tight_name(&line.label), page };
        if let Some((key, base)) = line.parent.as_ref().and_then(|key| latest.get_key_value(key)) {
            bases.entry(&line.key).or_default().insert(base.clone());
            subtypes.entry(*key).or_default().insert(own.clone());
        }
        latest.insert(&line.key, own);
    }
    let once_each = |all: Option<BTreeSet<Relative>>| {
        let mut seen = BTreeSet::new();
        all.into_iter()
            .flatten()
            .filter(|each| seen.insert((each.page.clone(), without_arguments(&each.name))))
            .collect()
    };
    for entry in entries.iter_mut().filter(|entry| entry.kind == PageKind::Type) {
        entry.bases = once_each(bases.get(&entry.key).cloned());
        entry.subtypes = once_each(subtypes.get(&entry.key).cloned());
    }
}
