//! Places what the site's navigation leaves out, or puts where no reader would look.

use super::family::Family;
use super::recognise::LISTS;
use crate::model::{Entry, Key, Label, PageKind, Parent};
use crate::paths::href;
use crate::readers::common::SiteOutline;
use rustc_hash::{FxHashMap, FxHashSet};

/// The indexes of members, and the index of pages whose tab each belongs under.
const TABS: [(&str, &str); 7] = [
    ("functions", "annotated"),
    ("classes", "annotated"),
    ("hierarchy", "annotated"),
    ("inherits", "annotated"),
    ("globals", "files"),
    ("namespacemembers", "namespaces"),
    ("modulemembers", "modules"),
];
const MEMBER_KINDS: [(&str, &str); 10] = [
    ("func", "Functions"),
    ("vars", "Variables"),
    ("type", "Typedefs"),
    ("enum", "Enumerations"),
    ("eval", "Enumerators"),
    ("defs", "Macros"),
    ("rela", "Related"),
    ("prop", "Properties"),
    ("evnt", "Events"),
    ("dict", "Dictionaries"),
];

type Indexes = FxHashMap<String, Key>;

pub fn place_rest(site: &SiteOutline, entries: &mut Vec<Entry>) {
    let indexes = entries
        .iter()
        .filter(|entry| entry.kind == PageKind::Index && href::folder(entry.key.path()) == site.root);
    let mut indexes: Indexes =
        indexes.map(|entry| (entry.key.stem().to_owned(), entry.key.clone())).collect();
    // The plan drops a heading that ends up with nothing under it.
    for (stem, label) in [("annotated", Label::Classes), ("files", Label::Files)] {
        if !indexes.contains_key(stem) {
            indexes.insert(stem.to_owned(), Key::Heading(label));
            entries.push(Entry::heading(label));
        }
    }
    let scopes = entries
        .iter()
        .filter(|entry| matches!(entry.kind, PageKind::Type | PageKind::Namespace) && entry.key.is_page());
    let scopes: Indexes = scopes.map(|entry| (entry.name.replace("::", "."), entry.key.clone())).collect();
    let is_in_tabs =
        |stem: &str| entries.iter().any(|entry| entry.key.stem() == stem && entry.parent != Parent::Unplaced);
    // The tab leads to one form of the hierarchy, and that page to the other.
    let hierarchy = ["hierarchy", "inherits"]
        .into_iter()
        .find(|stem| is_in_tabs(stem))
        .and_then(|stem| indexes.get(stem));

    for entry in entries.iter_mut().filter(|entry| entry.parent == Parent::Unplaced) {
        let stem = entry.key.stem().to_owned();
        let name = entry.name.replace("::", ".");
        let holder = match entry.kind {
            PageKind::Index if LISTS.iter().any(|(list, _)| *list == stem) => {
                entry.parent = Parent::Top;
                continue;
            }
            PageKind::Index if hierarchy.is_some() && matches!(&*stem, "hierarchy" | "inherits") => {
                entry.label.push_str(if stem == "inherits" { " (graph)" } else { " (list)" });
                hierarchy
            }
            PageKind::Index => place_index(entry, &stem, &indexes),
            PageKind::File | PageKind::Listing | PageKind::Directory => indexes.get("files"),
            // A nameless union is in no index, but its title names the type around it.
            PageKind::Type
                if let Some(outer) = name.rsplit_once('.').and_then(|(outer, _)| scopes.get(outer)) =>
            {
                Some(outer)
            }
            PageKind::Type | PageKind::MemberList => indexes.get("annotated"),
            PageKind::Namespace => {
                indexes.get("namespaces").filter(|_| entry.key.is_page()).or(indexes.get("annotated"))
            }
            kind => {
                LISTS.iter().filter(|(_, listed)| *listed == kind).find_map(|(stem, _)| indexes.get(*stem))
            }
        };
        entry.parent = holder.cloned().map_or(Parent::Unplaced, Parent::Under);
    }
    gather_classes(entries, &indexes);
}

/// `functions_func_b` goes under `functions_func` as its letter, and that under `functions` as its kind.
fn place_index<'i>(entry: &mut Entry, stem: &str, indexes: &'i Indexes) -> Option<&'i Key> {
    let Some((first, rest)) = stem.split_once('_') else {
        return TABS.iter().find(|(own, _)| *own == stem).and_then(|(_, tab)| indexes.get(*tab));
    };
    let kind = MEMBER_KINDS.iter().find(|(word, _)| rest.starts_with(word));
    let letter = kind.map_or(Some(rest), |(word, _)| rest[word.len()..].strip_prefix('_'));
    let code = letter
        .and_then(|letter| u32::from_str_radix(letter.strip_prefix("0x")?, 16).ok())
        .and_then(char::from_u32);
    let own =
        code.map(String::from).or(letter.map(str::to_owned)).or(kind.map(|(_, name)| (*name).to_owned()))?;
    let of_kind =
        kind.filter(|_| letter.is_some()).and_then(|(word, _)| indexes.get(&format!("{first}_{word}")));
    let holder = of_kind.or(indexes.get(first));
    entry.label = if holder.is_some() { own } else { format!("{} ({own})", entry.label) };
    holder.or_else(|| TABS.iter().find(|(own, _)| *own == first).and_then(|(_, tab)| indexes.get(*tab)))
}

/// A class stands under its namespace, so a namespace that has classes goes under their tab.
fn gather_classes(entries: &mut [Entry], indexes: &Indexes) {
    let Some(classes) = indexes.get("annotated").filter(|key| key.is_page()) else { return };
    let family = Family::of(entries);
    let types = (0..entries.len()).filter(|at| entries[*at].kind == PageKind::Type);
    let holders: FxHashSet<_> = types.flat_map(|at| family.ancestors(at)).collect();
    let tabs = ["namespaces", "packages"].map(|stem| indexes.get(stem).cloned().map(Parent::Under));
    for at in holders {
        if entries[at].kind == PageKind::Namespace && tabs.contains(&Some(entries[at].parent.clone())) {
            entries[at].parent = Parent::Under(classes.clone());
        }
    }
}
