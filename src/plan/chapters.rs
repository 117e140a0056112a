//! Lays out the chapters: each site's entries, filtered, put in a tree and given paths.

use super::paths::Names;
use super::{Chapter, Part, Sites, tree};
use crate::diagnostic::Finding;
use crate::model::{Entry, Generator, NavItem, PageKind, Parent};
use crate::options::{Filter, Options};
use crate::read::{Page, Pages, Site};
use crate::source::{Catalog, href};
use crate::{doxygen, javadoc};
use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

const UNPLACED_HEADING: &str = "Other pages";
/// Chapter paths end in it; `Names` keeps it.
const ENDING: &str = "md";

pub fn lay_out<'p>(
    catalog: &'p Catalog,
    pages: &'p Pages,
    sites: &Sites,
    options: &Options,
    names: &mut Names,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Chapter<'p>>> {
    let filter = options.filter()?;
    let mut chapters = Vec::new();
    if sites.folder_of(&sites.parts[0]) != options.folder() {
        let title = options.title.clone().unwrap_or_else(|| sites.title());
        let entry = Entry {
            path: parts(options.folder(), &["index".to_owned()]),
            ..Entry::new("", PageKind::Front, &title, Parent::Top)
        };
        chapters.push(Chapter { entry, page: None, path: None, part: None, parent: None, depth: 0 });
    }
    for (number, part) in sites.parts.iter().enumerate() {
        let own: FxHashMap<&str, &Page> = part
            .pages
            .iter()
            .map(|page| &pages.content[*page])
            .map(|page| (catalog.file(page.file).path.as_str(), page))
            .collect();
        let site = site_view(catalog, pages, part, options);
        let entries = match part.generator {
            Some(Generator::Doxygen) => doxygen::arrange(&site, findings),
            Some(Generator::Javadoc) => javadoc::arrange(&site),
            None => plain_entries(&site),
        };
        let base = &sites.origins[part.input].base;
        let mut found = with_pages(entries, &own, base, &filter);
        set_front_first(&mut found, part);
        let folder = sites.folder_of(part);
        for (entry, page) in &mut found {
            if options.keep_names && page.is_some() && entry.kind != PageKind::Front {
                entry.path = site.source_path(&entry.key);
            }
            entry.path = parts(&folder, &entry.path);
        }
        add_tree(&mut chapters, found, number, &own);
    }
    ensure!(chapters.iter().any(|chapter| chapter.page.is_some()), "the filters leave no page to convert");

    // Claims are made in an order that neither a new page nor the order of the contents disturbs.
    let mut claims: Vec<_> = chapters
        .iter_mut()
        .filter(|chapter| chapter.page.is_some() || chapter.entry.kind == PageKind::Front)
        .collect();
    claims.sort_by_cached_key(|Chapter { entry, part, .. }| {
        (entry.kind != PageKind::Front, *part, !entry.is_reached, entry.key.len(), entry.key.clone())
    });
    for chapter in claims {
        let source = chapter
            .part
            .and_then(|part| chapter.entry.key.strip_prefix(&sites.parts[part].root))
            .unwrap_or_default();
        chapter.path = Some(names.claim(&chapter.entry.path, Some(ENDING), href::without_ending(source)));
    }
    Ok(chapters)
}

fn parts(folder: &str, rest: &[String]) -> Vec<String> {
    folder.split_terminator('/').map(str::to_owned).chain(rest.iter().cloned()).collect()
}

fn site_view<'a>(catalog: &'a Catalog, pages: &'a Pages, part: &'a Part, options: &'a Options) -> Site<'a> {
    let path = |file| catalog.file(file).path.as_str();
    let own: Vec<_> = part
        .pages
        .iter()
        .map(|page| (path(pages.content[*page].file), &pages.content[*page].outline))
        .collect();
    let helpers: Vec<_> = pages
        .helpers
        .iter()
        .map(|helper| (path(helper.file), helper))
        .filter(|(path, _)| href::folder(path) == part.root)
        .collect();
    let named = |stem: &str| {
        own.iter()
            .map(|(path, _)| *path)
            .find(|path| href::without_ending(path).strip_prefix(&part.root) == Some(stem))
    };
    // Behind a frameset or a redirect, the front page has a name of its own.
    let front = named("index").or_else(|| match part.generator? {
        Generator::Doxygen => {
            named("main").filter(|_| helpers.iter().any(|(path, _)| href::stem(path) == "index"))
        }
        Generator::Javadoc => named("overview-summary"),
    });
    Site { root: &part.root, pages: own, helpers, front, catalog, options }
}

fn plain_entries(site: &Site) -> Vec<Entry> {
    let entries = site.pages.iter().map(|(path, outline)| {
        let kind = if Some(*path) == site.front { PageKind::Front } else { PageKind::Guide };
        Entry { path: site.source_path(path), ..Entry::new(path, kind, &outline.title, Parent::Top) }
    });
    entries.collect()
}

/// Gives each entry its page, unless that is missing or left out.
fn with_pages<'p>(
    entries: Vec<Entry>,
    pages: &FxHashMap<&str, &'p Page>,
    base: &str,
    filter: &Filter,
) -> Vec<(Entry, Option<&'p Page>)> {
    let with_page = |entry: Entry| {
        let page = pages
            .get(entry.key.as_str())
            .copied()
            .filter(|_| filter.keeps(entry.kind, &entry.key[base.len()..]));
        (entry, page)
    };
    entries.into_iter().map(with_page).collect()
}

/// Moves the front page to the start, or makes the entry for a contents page.
fn set_front_first(entries: &mut Vec<(Entry, Option<&Page>)>, part: &Part) {
    let is_index = |entry: &Entry| href::without_ending(&entry.key).strip_prefix(&part.root) == Some("index");
    let found = entries.iter().position(|(entry, _)| entry.kind == PageKind::Front);
    let found = found.or_else(|| entries.iter().position(|(entry, page)| page.is_none() && is_index(entry)));
    let (mut front, page) = match found.map(|at| entries.remove(at)) {
        Some((front, None)) => (Entry { title: part.title.clone(), ..front }, None),
        Some(front) => front,
        None => {
            (Entry::new(&NavItem::unlinked_key(None, ""), PageKind::Front, &part.title, Parent::Top), None)
        }
    };
    (front.kind, front.parent, front.path) = (PageKind::Front, Parent::Top, vec!["index".to_owned()]);
    entries.insert(0, (front, page));
}

/// Appends a site's entries in the order of their tree, less the drafts that hold nothing.
fn add_tree<'p>(
    chapters: &mut Vec<Chapter<'p>>,
    mut entries: Vec<(Entry, Option<&'p Page>)>,
    part: usize,
    pages: &FxHashMap<&str, &Page>,
) {
    let last = entries.len();
    entries.push((Entry::new("\0\0", PageKind::Index, UNPLACED_HEADING, Parent::Top), None));
    let index: FxHashMap<&str, usize> =
        entries.iter().enumerate().map(|(at, (entry, _))| (entry.key.as_str(), at)).collect();
    let parents = entries.iter().map(|(entry, _)| match &entry.parent {
        Parent::Top => None,
        Parent::Under(key) => Some(index.get(key.as_str()).copied().unwrap_or(last)),
        Parent::Unplaced => Some(last),
    });
    let lines = tree::in_order(parents.collect());

    // A tab whose page is missing from the input still shows what the site had.
    let is_tab = |entry: &Entry| {
        entry.parent == Parent::Top && !entry.key.contains('\0') && !pages.contains_key(entry.key.as_str())
    };
    let mut is_kept: Vec<_> = entries
        .iter()
        .map(|(entry, page)| page.is_some() || entry.kind == PageKind::Front || is_tab(entry))
        .collect();
    for line in lines.iter().rev() {
        if let (true, Some(parent)) = (is_kept[line.node], line.parent) {
            is_kept[parent] = true;
        }
    }
    let mut entries: Vec<_> = entries.into_iter().map(Some).collect();
    let mut numbers = vec![0; entries.len()];
    for line in lines.iter().filter(|line| is_kept[line.node]) {
        let Some((entry, page)) = entries[line.node].take() else { continue };
        numbers[line.node] = chapters.len();
        chapters.push(Chapter {
            entry,
            page,
            path: None,
            part: Some(part),
            parent: line.parent.map(|up| numbers[up]),
            depth: line.depth,
        });
    }
}
