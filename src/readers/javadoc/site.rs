//! A site's contents: modules, packages, types and nested types, and then the navbar's own pages.

use super::recognise::split_index_number;
use crate::model::brackets::without_arguments;
use crate::model::{Entry, Key, Label, Labels, Language, PageKind, Parent};
use crate::paths::{CatalogPath, href};
use crate::readers::common::{Outline, SiteOutline, title};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

struct Tree<'a> {
    site: &'a SiteOutline<'a>,
    /// The pages by their paths less the ending.
    pages: FxHashMap<&'a str, (&'a str, &'a Outline)>,
}

pub fn arrange(site: &SiteOutline) -> Vec<Entry> {
    let tree = Tree {
        site,
        pages: site
            .pages
            .iter()
            .map(|(path, outline)| (href::without_ending(path), (*path, *outline)))
            .collect(),
    };
    let mut entries: Vec<_> =
        site.pages.par_iter().map(|(path, outline)| tree.entry(path, outline)).collect();

    let parents = entries
        .iter()
        .filter_map(|entry| if let Parent::Under(key) = &entry.parent { Some(key.clone()) } else { None });
    let missing: FxHashSet<_> =
        parents.filter(|key| tree.find(href::without_ending(key.path())).is_none()).collect();
    for key in missing {
        let folder = href::folder(key.path());
        entries.push(Entry::new(
            key.clone(),
            PageKind::Namespace,
            &tree.package_name(folder),
            tree.module(folder).map_or(Parent::Top, Parent::page),
        ));
    }

    let navbar =
        site.pages.iter().find(|(_, outline)| outline.kind == PageKind::Namespace).or(site.pages.first());
    let navbar = site
        .front
        .and_then(|front| tree.pages.get(href::without_ending(front)))
        .or(navbar)
        .map(|(_, outline)| &outline.menu[..]);
    let tab_of = |key: &Key| {
        navbar
            .unwrap_or_default()
            .iter()
            .enumerate()
            .find(|(_, tab)| tab.key.stem().replace("package-", "overview-") == key.stem())
    };
    for entry in
        entries.iter_mut().filter(|entry| entry.kind == PageKind::Index && entry.parent == Parent::Top)
    {
        tab_of(&entry.key).into_iter().for_each(|(_, tab)| entry.label.clone_from(&tab.label));
    }
    entries.sort_by_cached_key(|entry| {
        let group = match entry.kind {
            PageKind::Module | PageKind::Namespace | PageKind::Type => 0,
            PageKind::Guide => 1,
            _ => 2,
        };
        let tab = if entry.kind == PageKind::Index { tab_of(&entry.key) } else { None };
        (
            group,
            tab.map_or(usize::MAX, |(position, _)| position),
            split_index_number(entry.key.path()),
            if group == 0 { entry.label.to_lowercase() } else { String::new() },
            entry.key.clone(),
        )
    });
    entries
}

pub fn source_paths(site: &SiteOutline, entries: &[Entry]) -> BTreeMap<CatalogPath, String> {
    let listings = entries.iter().filter(|entry| entry.kind == PageKind::Listing).filter_map(|entry| {
        let folder = href::folder(entry.key.path()).strip_prefix(site.root)?.strip_prefix("src-html/")?;
        Some((CatalogPath::new(entry.key.path()), format!("{folder}{}", entry.title)))
    });
    listings.collect()
}

/// The navbar of a package has the site's words for its uses and its tree.
pub fn labels(site: &SiteOutline) -> Labels {
    let mut labels = Labels::default();
    for tab in site
        .pages
        .iter()
        .filter(|(_, outline)| outline.kind == PageKind::Namespace)
        .take(1)
        .flat_map(|(_, outline)| &outline.menu)
    {
        match tab.key.stem() {
            "package-use" if tab.label != "Use" => labels.0.insert(Label::Uses, tab.label.clone()),
            "package-tree" => labels.0.insert(Label::Tree, tab.label.clone()),
            _ => None,
        };
    }
    labels
}

impl Tree<'_> {
    fn find(&self, stem: &str) -> Option<&str> {
        self.pages.get(stem).map(|(path, _)| *path)
    }

    /// The module whose folder holds `folder`, from 11 on.
    fn module(&self, folder: &str) -> Option<&str> {
        let (name, _) = folder.strip_prefix(self.site.root)?.split_once('/')?;
        self.find(&format!("{}{name}/module-summary", self.site.root))
    }

    fn package_name(&self, folder: &str) -> String {
        let top = self.module(folder).map_or(self.site.root, href::folder);
        let name = folder.trim_prefix(top).trim_end_matches('/').replace('/', ".");
        if name.is_empty() { "(unnamed package)".to_owned() } else { name }
    }

    /// A type's title leaves its package out.
    fn qualified(&self, folder: &str, title: &str) -> String {
        let name = without_arguments(title);
        if folder == self.site.root { name } else { format!("{}.{name}", self.package_name(folder)) }
    }

    /// The page of the package in `folder`, which may be missing.
    fn package(&self, folder: &str) -> Parent {
        let stem = format!("{folder}package-summary");
        match self.find(&stem) {
            Some(path) => Parent::page(path),
            None if folder == self.site.root => Parent::Top,
            None => Parent::page(&(stem + ".html")),
        }
    }

    fn entry(&self, path: &str, outline: &Outline) -> Entry {
        let (folder, stem) = (href::folder(path), href::stem(path));
        let kind = if Some(path) == self.site.front { PageKind::Front } else { outline.kind };
        let mut entry = Entry::new(Key::page(path), kind, &outline.title, Parent::Top);
        (entry.path, entry.language) = (self.site.source_path(path), Language::JAVA);
        entry.type_kind = outline.type_kind;
        let type_in = |folder: &str| self.find(&format!("{folder}{stem}")).map(Parent::page);
        entry.parent = match kind {
            PageKind::Module => {
                let own_folder = href::file_name(folder.trim_end_matches('/'));
                name(
                    &mut entry,
                    if stem == "module-summary" { own_folder } else { stem.trim_end_matches("-summary") },
                );
                Parent::Top
            }
            PageKind::Namespace => {
                name(&mut entry, &self.package_name(folder));
                // In 9 and 10 only the navbar says which module a package is in.
                let is_module = |key: &&str| {
                    self.pages
                        .get(href::without_ending(key))
                        .is_some_and(|(_, page)| page.kind == PageKind::Module)
                };
                self.module(folder)
                    .or(outline.menu.iter().map(|tab| tab.key.path()).find(is_module))
                    .map_or(Parent::Top, Parent::page)
            }
            PageKind::Type => {
                name(&mut entry, stem);
                match stem
                    .rsplit_once('.')
                    .and_then(|(outer, _)| Some((outer, self.find(&format!("{folder}{outer}"))?)))
                {
                    Some((name, outer)) => {
                        entry.label = entry.title[name.len() + 1..].to_owned();
                        Parent::page(outer)
                    }
                    None => self.package(folder),
                }
            }
            PageKind::Uses if stem == "package-use" => {
                entry.own_label = Some(Label::Uses);
                self.package(folder)
            }
            PageKind::Uses => {
                let package = href::parent(folder).unwrap_or_default();
                type_in(package)
                    .inspect(|_| entry.own_label = Some(Label::Uses))
                    .unwrap_or_else(|| self.package(package))
            }
            PageKind::Listing => {
                entry.title = format!("{}.java", stem.split('.').next().unwrap_or(stem));
                let owner = type_in(&folder.replacen("src-html/", "", 1));
                (entry.label, entry.own_label) = (entry.title.clone(), owner.as_ref().map(|_| Label::Source));
                owner.unwrap_or(Parent::Unplaced)
            }
            PageKind::Index if stem == "package-tree" => {
                entry.own_label = Some(Label::Tree);
                self.package(folder)
            }
            PageKind::Index if split_index_number(path).is_some_and(|number| number > 1) => {
                self.find(&format!("{folder}index-1")).map_or(Parent::Top, Parent::page)
            }
            PageKind::Guide => match path.find("doc-files/").map(|at| &path[..at]) {
                Some(owner) => {
                    let summary = ["package-summary", "module-summary"]
                        .iter()
                        .find_map(|stem| self.find(&format!("{owner}{stem}")));
                    summary.map_or(Parent::Top, Parent::page)
                }
                None => Parent::Unplaced,
            },
            _ => Parent::Top,
        };
        entry.name =
            if kind == PageKind::Type { self.qualified(folder, &entry.title) } else { entry.title.clone() };
        entry
    }
}

/// Makes `name`, with any type parameters, the title. The rest of the page's own title, such as "Enum
/// Class" or "クラス", is its subject.
fn name(entry: &mut Entry, name: &str) {
    let title = std::mem::replace(&mut entry.title, name.to_owned());
    let whole = title::places_of(name, &title);
    let parameters = title.find('<').zip(title.rfind('>')).filter(|(open, close)| open < close);
    if let Some(start) = whole.take_while(|at| parameters.is_none_or(|(open, _)| *at < open)).last() {
        let end = parameters.map_or(0, |(_, close)| close + 1).max(start + name.len());
        entry.title = title[start..end].to_owned();
        entry.subject = format!("{} {}", title[..start].trim(), title[end..].trim()).trim().to_owned();
    }
    entry.label.clone_from(&entry.title);
}
