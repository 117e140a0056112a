//! Lays out the chapters: each site's entries, filtered, put in a tree and given paths.

use super::paths::Names;
use super::{Chapter, tree};
use crate::model::{Entry, Key, Label, Page, PageKind, Parent, Site, Sites};
use crate::options::Options;
use crate::paths::href;
use crate::source::Catalog;
use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

/// Chapter paths end in it; `Names` keeps it.
const ENDING: &str = "md";

/// An entry, and its page unless that is missing or left out.
struct Found<'p> {
    entry: Entry,
    page: Option<&'p Page>,
}

pub fn lay_out<'p>(
    catalog: &'p Catalog,
    sites: &'p Sites,
    options: &Options,
    names: &mut Names,
) -> Result<Vec<Chapter<'p>>> {
    let filter = options.filter()?;
    let mut chapters = Vec::new();
    if sites.folder_of(&sites.all[0]) != options.folder() {
        let title = options.title.clone().unwrap_or_else(|| sites.title());
        let entry = Entry { path: parts(options.folder(), &["index".to_owned()]), ..contents_page(&title) };
        chapters.push(Chapter { entry, page: None, path: None, site: None, parent: None, depth: 0 });
    }
    for (number, site) in sites.all.iter().enumerate() {
        let own: FxHashMap<&str, &Page> =
            site.pages.iter().map(|page| (&*catalog.file(page.file).path, page)).collect();
        let base = &sites.roots[site.input].base;
        let with_page = |entry: &Entry| {
            let path = entry.key.path();
            Found {
                entry: entry.clone(),
                page: own.get(path).copied().filter(|_| filter.keeps(entry.kind, &path[base.len()..])),
            }
        };
        let mut found = site.entries.iter().map(with_page).collect();
        set_front_first(&mut found, site);
        let folder = sites.folder_of(site);
        for Found { entry, page } in &mut found {
            if options.keep_names && page.is_some() && entry.kind != PageKind::Front {
                entry.path = href::steps_from(&site.root, entry.key.path());
            }
            entry.path = parts(&folder, &entry.path);
        }
        add_tree(&mut chapters, found, number, &own);
    }
    ensure!(chapters.iter().any(|chapter| chapter.page.is_some()), "the filters leave no page to convert");
    if options.since.is_some() {
        let path = parts(options.folder(), &["api-changes".to_owned()]);
        let entry =
            Entry { kind: PageKind::Changes, path, is_reached: false, ..Entry::heading(Label::ApiChanges) };
        let site = Some(sites.all.len() - 1);
        chapters.push(Chapter { entry, page: None, path: None, site, parent: None, depth: 0 });
    }

    // Claims are made in an order that neither a new page nor the order of the contents disturbs.
    let mut claims: Vec<_> = chapters
        .iter_mut()
        .filter(|chapter| {
            chapter.page.is_some() || matches!(chapter.entry.kind, PageKind::Front | PageKind::Changes)
        })
        .collect();
    claims.sort_by_cached_key(|Chapter { entry, site, .. }| {
        (entry.kind != PageKind::Front, *site, !entry.is_reached, entry.key.path().len(), entry.key.clone())
    });
    for chapter in claims {
        let source = chapter
            .site
            .and_then(|site| chapter.entry.key.path().strip_prefix(&sites.all[site].root))
            .unwrap_or_default();
        chapter.path = Some(names.claim(&chapter.entry.path, Some(ENDING), href::without_ending(source)));
    }
    Ok(chapters)
}

fn parts(folder: &str, rest: &[String]) -> Vec<String> {
    folder.split_terminator('/').map(str::to_owned).chain(rest.iter().cloned()).collect()
}

fn contents_page(title: &str) -> Entry {
    Entry::new(Key::Label { parent: None, label: String::new() }, PageKind::Front, title, Parent::Top)
}

/// Moves the front page to the start, or makes the entry for a contents page.
fn set_front_first(entries: &mut Vec<Found>, site: &Site) {
    let is_index =
        |entry: &Entry| href::without_ending(entry.key.path()).strip_prefix(&site.root) == Some("index");
    let at = entries.iter().position(|each| each.entry.kind == PageKind::Front);
    let at = at.or_else(|| entries.iter().position(|each| each.page.is_none() && is_index(&each.entry)));
    let Found { mut entry, page } =
        at.map_or_else(|| Found { entry: contents_page(&site.title), page: None }, |at| entries.remove(at));
    if page.is_none() {
        entry.title.clone_from(&site.title);
    }
    (entry.kind, entry.parent, entry.path) = (PageKind::Front, Parent::Top, vec!["index".to_owned()]);
    entries.insert(0, Found { entry, page });
}

/// Appends a site's entries in the order of their tree, less the drafts that hold nothing.
fn add_tree<'p>(
    chapters: &mut Vec<Chapter<'p>>,
    mut entries: Vec<Found<'p>>,
    site: usize,
    pages: &FxHashMap<&str, &Page>,
) {
    let last = entries.len();
    entries.push(Found { entry: Entry::heading(Label::OtherPages), page: None });
    let index: FxHashMap<&Key, usize> =
        entries.iter().enumerate().map(|(at, each)| (&each.entry.key, at)).collect();
    let parents = entries.iter().map(|each| match &each.entry.parent {
        Parent::Top => None,
        Parent::Under(key) => Some(index.get(key).copied().unwrap_or(last)),
        Parent::Unplaced => Some(last),
    });
    let lines = tree::in_order(parents.collect());

    // A tab whose page is missing from the input still shows what the site had.
    let is_tab = |entry: &Entry| {
        entry.parent == Parent::Top && entry.key.is_page() && !pages.contains_key(entry.key.path())
    };
    let mut is_kept: Vec<_> = entries
        .iter()
        .map(|Found { entry, page }| page.is_some() || entry.kind == PageKind::Front || is_tab(entry))
        .collect();
    for line in lines.iter().rev() {
        if let (true, Some(parent)) = (is_kept[line.node], line.parent) {
            is_kept[parent] = true;
        }
    }
    let mut entries: Vec<_> = entries.into_iter().map(Some).collect();
    let mut numbers = vec![0; entries.len()];
    for line in lines.iter().filter(|line| is_kept[line.node]) {
        let Some(Found { entry, page }) = entries[line.node].take() else { continue };
        numbers[line.node] = chapters.len();
        chapters.push(Chapter {
            entry,
            page,
            path: None,
            site: Some(site),
            parent: line.parent.map(|up| numbers[up]),
            depth: line.depth,
        });
    }
}
