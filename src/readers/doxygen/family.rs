//! A chapter's path and language, which depend on its name and on the chapters above it.

use super::names::scopes;
use super::recognise::index_name;
use crate::model::{Entry, Key, Language, PageKind, Parent};
use crate::util::most_common;
use rustc_hash::FxHashMap;

/// Scopes and folders nest no deeper; it also ends a cycle of parents.
const DEEPEST: usize = 32;
const FOLDER_PAGE: &str = "index";

/// The path, as far as the page alone decides it.
pub fn wanted_path(kind: PageKind, key: &Key, title: &str, label: &str) -> Vec<String> {
    let slug = || {
        let words: Vec<_> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        vec![if words.is_empty() { key.stem().to_owned() } else { words.join("-").to_lowercase() }]
    };
    let parts = || label.split(['/', '\\']).filter(|part| !part.is_empty()).map(str::to_owned).collect();
    let (folder, names) = match kind {
        PageKind::Namespace | PageKind::Member => ("api", scopes(title)),
        PageKind::Type => {
            let mut scopes = scopes(title);
            // A specialisation is labelled with its arguments.
            if let (Some(name), Some(at)) =
                (scopes.last_mut(), label.find('<').filter(|at| *at > 0 && label.ends_with('>')))
            {
                name.push_str(&label[at..]);
            }
            ("api", scopes)
        }
        PageKind::Module => ("modules", vec![title.to_owned()]),
        PageKind::Topic => ("topics", slug()),
        PageKind::Example => ("examples", parts()),
        PageKind::File | PageKind::Listing | PageKind::Directory => ("files", parts()),
        PageKind::Index => ("indexes", index_name(key.stem()).map_or_else(slug, |name| vec![name])),
        _ => ("pages", slug()),
    };
    let own_page = matches!(kind, PageKind::Namespace | PageKind::Directory).then(|| FOLDER_PAGE.to_owned());
    std::iter::once(folder.to_owned()).chain(names).chain(own_page).collect()
}

/// Each entry's parent.
pub struct Family(Vec<Option<usize>>);

impl Family {
    pub fn of(entries: &[Entry]) -> Self {
        let index: FxHashMap<&Key, usize> =
            entries.iter().enumerate().map(|(at, entry)| (&entry.key, at)).collect();
        Self(
            entries
                .iter()
                .map(
                    |entry| {
                        if let Parent::Under(key) = &entry.parent { index.get(key).copied() } else { None }
                    },
                )
                .collect(),
        )
    }

    pub fn ancestors(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.0[at], |at| self.0[*at]).take(DEEPEST)
    }

    /// Puts each chapter into the folder of its scope or directory, and each appendix beside its owner.
    pub fn nest_paths(&self, entries: &mut [Entry]) {
        let mut downwards: Vec<_> = (0..entries.len()).collect();
        downwards.sort_by_cached_key(|at| self.ancestors(*at).count());
        for at in downwards {
            let parent = self.0[at].map(|up| &entries[up]).filter(|_| self.ancestors(at).count() < DEEPEST);
            let (entry, own) = (&entries[at], &entries[at].path);
            let inside = |parent: &Entry, names: &[String]| {
                let is_folder = matches!(parent.kind, PageKind::Namespace | PageKind::Directory);
                [&parent.path[..parent.path.len() - usize::from(is_folder)], names].concat()
            };
            let last = |count: usize| &own[own.len().saturating_sub(count)..];
            let (mut path, owner) = match (entry.kind, parent.map(|parent| (parent.kind, parent))) {
                (PageKind::Member, Some((_, parent))) => {
                    (inside(parent, std::slice::from_ref(&entry.label)), Some(parent))
                }
                (PageKind::MemberList, Some((PageKind::Type, parent)))
                | (PageKind::Listing, Some((PageKind::File, parent))) => (parent.path.clone(), Some(parent)),
                (PageKind::Type, Some((PageKind::Type | PageKind::Namespace, parent))) => {
                    (inside(parent, last(1)), None)
                }
                (PageKind::Namespace, Some((PageKind::Namespace, parent))) => (inside(parent, last(2)), None),
                (
                    PageKind::File | PageKind::Listing | PageKind::Directory,
                    Some((PageKind::Directory, parent)),
                ) => (inside(parent, own.get(1..).unwrap_or_default()), None),
                _ => (own.clone(), None),
            };
            let (suffix, label) = match (entry.kind, owner) {
                (PageKind::MemberList, Some(owner)) => {
                    ("-members", Some(entry.title.replace(&owner.title, "").trim().to_owned()))
                }
                (PageKind::Listing, _) => ("-source", None),
                _ => ("", None),
            };
            path.last_mut().into_iter().for_each(|stem| stem.push_str(suffix));
            let own_label =
                owner.filter(|_| entry.kind == PageKind::Listing).map(|_| crate::model::Label::Source);
            let is_reached = owner.map_or(entry.is_reached, |owner| owner.is_reached);
            let entry = &mut entries[at];
            (entry.path, entry.is_reached, entry.own_label) =
                (path, is_reached, own_label.or(entry.own_label));
            if let Some(label) = label.filter(|label| !label.is_empty()) {
                entry.label = label;
            }
        }
    }

    /// `own` is the language that each page shows for itself.
    pub fn settle_languages(&self, entries: &mut [Entry], mut own: Vec<Option<Language>>) {
        let is_cpp_only = |entry: &Entry| match entry.kind {
            PageKind::Namespace => entry.key.is_page(),
            PageKind::Type => entry.key.stem().starts_with("class") || entry.title.contains('<'),
            _ => false,
        };
        let is_cpp = own.contains(&Some(Language::CPP))
            || entries
                .iter()
                .zip(&own)
                .any(|(entry, own)| is_cpp_only(entry) && own.is_none_or(|own| own == Language::HEADER));
        let header = if is_cpp { Language::CPP } else { Language::C };
        own.iter_mut()
            .flatten()
            .filter(|language| **language == Language::HEADER)
            .for_each(|language| *language = header);
        let usual = most_common(own.iter().flatten().copied()).unwrap_or(Language::CPP);
        // A namespace takes the language of its classes, and a member page that of its class.
        for at in (0..entries.len()).filter(|at| entries[*at].kind == PageKind::Type) {
            for up in self.ancestors(at).filter(|up| entries[*up].kind == PageKind::Namespace) {
                own[up] = own[up].or(own[at]);
            }
        }
        for (at, entry) in entries.iter_mut().enumerate() {
            let inherited = self.0[at].and_then(|up| own[up]).filter(|_| entry.kind == PageKind::Member);
            entry.language = own[at].or(inherited).unwrap_or(if entry.kind == PageKind::Listing {
                Language::TEXT
            } else {
                usual
            });
        }
    }
}
