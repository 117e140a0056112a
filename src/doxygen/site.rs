//! Joins a site's tabs, indexes, trees and nav-paths into its contents.

use super::names::{Titles, scopes};
use super::navigation::Scripts;
use super::signs::{LISTS, index_name, kind_by_name};
use crate::diagnostic::Finding;
use crate::model::{Entry, Language, NavItem, Outline, PageKind, Parent};
use crate::read::Site;
use crate::read::signature::tight_name;
use crate::source::href;
use crate::util::most_common;
use rustc_hash::FxHashMap;

/// What the site's navigation says about one key.
struct Mention {
    order: usize,
    label: String,
    parent: Parent,
    /// The kind of the pages that the mentioning index lists.
    kind: Option<PageKind>,
    /// False if only a nav-path names it.
    is_listed: bool,
}

#[derive(Default)]
struct Mentions(FxHashMap<String, Mention>);

impl Mentions {
    /// The first mention of a key counts. `top` is the parent of the items that have none.
    fn add<'a>(
        &mut self,
        items: impl IntoIterator<Item = &'a NavItem>,
        top: &Parent,
        kind: Option<PageKind>,
    ) {
        for item in items {
            let (order, parent) =
                (self.0.len(), item.parent.clone().map_or_else(|| top.clone(), Parent::Under));
            let is_listed = *top != Parent::Unplaced;
            let new = || Mention { order, label: tight_name(&item.label), parent, kind, is_listed };
            let mention = if let Some(known) = self.0.get_mut(&item.key) {
                known
            } else {
                self.0.entry(item.key.clone()).or_insert_with(new)
            };
            mention.kind = mention.kind.or(kind);
        }
    }
}

type Outlines<'a> = FxHashMap<&'a str, &'a Outline>;

pub fn arrange(site: &Site, findings: &mut Vec<Finding>) -> Vec<Entry> {
    let outlines: Outlines = site.pages.iter().copied().collect();
    let mentions = mentions(site, &outlines, findings);
    let is_named = |kind: PageKind| {
        !matches!(kind, PageKind::Guide | PageKind::Index | PageKind::Member | PageKind::Listing)
    };
    let titles = Titles::new(
        outlines.values().filter(|outline| is_named(outline.kind)).map(|outline| outline.title.as_str()),
    );

    let pages = site
        .pages
        .iter()
        .map(|(path, outline)| page_entry(site, path, outline, &mentions, &titles, &outlines));
    let drafts =
        mentions.0.iter().filter(|(key, _)| !outlines.contains_key(key.as_str())).map(|(key, mention)| {
            let kind = kind_by_name(href::stem(key))
                .filter(|_| !key.contains('\0'))
                .or(mention.kind)
                .unwrap_or(PageKind::Namespace);
            Entry {
                path: wanted_path(kind, key, &mention.label, &mention.label),
                ..Entry::new(key, kind, &mention.label, mention.parent.clone())
            }
        });
    let mut entries: Vec<_> = pages.chain(drafts).collect();
    entries.sort_by_cached_key(|entry| {
        let is_appendix = matches!(entry.kind, PageKind::MemberList | PageKind::Member);
        let order = mentions
            .0
            .get(&entry.key)
            .filter(|mention| mention.is_listed && !is_appendix)
            .map(|mention| mention.order);
        let position = outlines.get(entry.key.as_str()).and_then(|outline| outline.position);
        (
            order.unwrap_or(usize::MAX),
            is_appendix,
            position.unwrap_or(usize::MAX),
            entry.label.to_lowercase(),
            entry.key.clone(),
        )
    });
    place_by_kind(site, &outlines, &mut entries);
    derive_from_parents(&outlines, &mut entries);
    entries
}

fn mentions(site: &Site, outlines: &Outlines, findings: &mut Vec<Finding>) -> Mentions {
    let mut scripts = Scripts { site, findings };
    let (menu, mut tree) = (scripts.menu(), scripts.tree());
    tree.extend(site.helpers.iter().flat_map(|(_, helper)| helper.listed.iter().cloned()));
    let mut mentions = Mentions::default();
    mentions.add(
        site.front.and_then(|front| outlines.get(front)).into_iter().flat_map(|front| &front.menu),
        &Parent::Top,
        None,
    );
    mentions.add(&menu, &Parent::Top, None);
    let has_tabs = !mentions.0.is_empty();
    // With no tabs the tree is the navigation. Its top and its guides come before the indexes, and the
    // rest after them, since it also repeats classes under their files and groups.
    let is_leading = |item: &&NavItem| {
        item.parent.is_none()
            || outlines
                .get(item.key.as_str())
                .is_some_and(|page| matches!(page.kind, PageKind::Guide | PageKind::Topic | PageKind::Index))
    };
    let is_short = |item: &&NavItem| {
        item.parent.is_some()
            && href::stem(&item.key).strip_prefix('a').is_some_and(|rest| rest.parse::<u32>().is_ok())
    };
    mentions.add(
        tree.iter().filter(|item| !has_tabs && is_leading(item) && !is_short(item)),
        &Parent::Top,
        None,
    );
    // Tabs on other pages add the lower rows. Stale pages may name tabs that are gone.
    let has_top = !mentions.0.is_empty();
    for (_, outline) in &site.pages {
        mentions.add(
            outline.menu.iter().filter(|item| !has_top || outlines.contains_key(item.key.as_str())),
            &Parent::Top,
            None,
        );
    }
    for (stem, kind) in LISTS {
        for (path, list) in
            site.pages.iter().filter(|(path, outline)| !outline.listed.is_empty() && href::stem(path) == stem)
        {
            mentions.add(&list.listed, &Parent::Under((*path).to_owned()), Some(kind));
        }
    }
    mentions.add(&tree, &Parent::Top, None);
    for (path, outline) in &site.pages {
        mentions.add(&crumb_items(site, path, outline), &Parent::Unplaced, None);
    }
    mentions
}

/// The nav-path as items, less the front page and the page itself.
fn crumb_items(site: &Site, path: &str, outline: &Outline) -> Vec<NavItem> {
    let others = outline
        .crumbs
        .iter()
        .filter(|crumb| crumb.path.as_deref().is_none_or(|own| own != path && Some(own) != site.front));
    let mut crumbs: Vec<_> = others.cloned().collect();
    // A listing's nav-path ends in the name of its file, which is no link if the file has no page.
    crumbs.pop_if(|last| last.path.is_none() && matches!(outline.kind, PageKind::Listing | PageKind::File));
    NavItem::nest(crumbs.into_iter().enumerate())
}

fn page_entry(
    site: &Site,
    path: &str,
    outline: &Outline,
    mentions: &Mentions,
    titles: &Titles,
    outlines: &Outlines,
) -> Entry {
    let (mention, stem) = (mentions.0.get(path), href::stem(path));
    let kind = match (outline.kind, mention.and_then(|mention| mention.kind)) {
        _ if Some(path) == site.front => PageKind::Front,
        (PageKind::Index | PageKind::Member | PageKind::MemberList | PageKind::Module, _) => outline.kind,
        (_, Some(listed @ (PageKind::Guide | PageKind::Example))) => listed,
        (PageKind::Listing, _) | (_, None) => outline.kind,
        // The list of namespaces also holds their classes, and the list of files their folders.
        _ if let Some(named) = kind_by_name(stem) => named,
        (PageKind::Type, Some(PageKind::Namespace)) => PageKind::Type,
        (_, Some(listed)) => listed,
    };
    let own_crumb = outline
        .crumbs
        .last()
        .filter(|crumb| crumb.path.as_deref() == Some(path))
        .map(|crumb| tight_name(&crumb.label));
    let listed = mention.map(|mention| mention.label.clone());
    let label =
        if kind == PageKind::Index { listed } else { own_crumb.or(listed) }.filter(|label| !label.is_empty());

    let owner = outline.owner.clone().filter(|owner| owner != path && outlines.contains_key(owner.as_str()));
    let by_owner = owner.clone().filter(|_| matches!(kind, PageKind::MemberList | PageKind::Listing));
    let by_crumbs = crumb_items(site, path, outline).pop().map(|item| item.key);
    let by_mention =
        mention.map(|mention| mention.parent.clone()).filter(|parent| *parent != Parent::Unplaced);
    let parent = by_owner.or(by_crumbs).map(Parent::Under).or(by_mention).or(owner.map(Parent::Under));

    let mut entry = Entry::new(path, kind, &tight_name(&outline.title), parent.unwrap_or(Parent::Unplaced));
    entry.is_reached = mention.is_some_and(|mention| mention.is_listed);
    match kind {
        PageKind::Type | PageKind::Namespace | PageKind::Module | PageKind::File | PageKind::Directory => {
            let name = titles.name(&outline.title, label.as_deref(), stem);
            let is_file = matches!(kind, PageKind::File | PageKind::Directory);
            let short = if is_file {
                Some(href::file_name(name.qualified.trim_end_matches('/')).to_owned())
            } else {
                scopes(&name.qualified).pop()
            };
            entry.label = label.or(short).unwrap_or_default();
            (entry.title, entry.subject) = (name.qualified, name.subject);
        }
        PageKind::Member | PageKind::Index | PageKind::Example => entry.label = label.unwrap_or(entry.label),
        _ => {}
    }
    entry.path = match outline.generator {
        Some(_) => wanted_path(kind, path, &entry.title, &entry.label),
        None => std::iter::once("pages".to_owned()).chain(site.source_path(path)).collect(),
    };
    entry
}

/// The path, as far as the page alone decides it.
fn wanted_path(kind: PageKind, key: &str, title: &str, label: &str) -> Vec<String> {
    let under = |folder: &str, parts: Vec<String>| {
        std::iter::once(folder.to_owned()).chain(parts).collect::<Vec<_>>()
    };
    let slug = || {
        let words: Vec<_> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        vec![if words.is_empty() { href::stem(key).to_owned() } else { words.join("-").to_lowercase() }]
    };
    let parts =
        |name: &str| name.split(['/', '\\']).filter(|part| !part.is_empty()).map(str::to_owned).collect();
    match kind {
        PageKind::Namespace => under("api", [scopes(title), vec!["index".to_owned()]].concat()),
        PageKind::Type => {
            let mut scopes = scopes(title);
            // A specialisation is labelled with its arguments.
            scopes
                .last_mut()
                .zip(label.find('<'))
                .into_iter()
                .for_each(|(name, at)| name.push_str(&label[at..]));
            under("api", scopes)
        }
        PageKind::Module => under("modules", vec![title.to_owned()]),
        PageKind::Topic => under("topics", slug()),
        PageKind::Example => under("examples", parts(label)),
        PageKind::File | PageKind::Listing => under("files", parts(label)),
        PageKind::Directory => under("files", [parts(label), vec!["index".to_owned()]].concat()),
        PageKind::Index => under("indexes", index_name(href::stem(key)).map_or_else(slug, |name| vec![name])),
        PageKind::Member => under("api", scopes(title)),
        _ => under("pages", slug()),
    }
}

/// Where the index of a kind is only a draft, it cannot list its pages, so they go below it by kind.
/// An index that nothing mentions stands at the top.
fn place_by_kind(site: &Site, outlines: &Outlines, entries: &mut [Entry]) {
    let drafts: Vec<_> = entries
        .iter()
        .filter(|entry| entry.kind == PageKind::Index && !outlines.contains_key(entry.key.as_str()))
        .map(|entry| entry.key.clone())
        .collect();
    for entry in entries.iter_mut().filter(|entry| entry.parent == Parent::Unplaced) {
        let kind = if entry.kind == PageKind::Directory { PageKind::File } else { entry.kind };
        let lists = || LISTS.iter().filter(|(_, listed)| *listed == kind).map(|(stem, _)| *stem);
        let is_list =
            |key: &str| href::folder(key) == site.root && lists().any(|stem| stem == href::stem(key));
        // A scope with no page is in no index either.
        let holder = if entry.key.contains('\0') {
            site.pages.iter().map(|(path, _)| *path).find(|path| href::stem(path) == "annotated")
        } else {
            None
        };
        if let Some(list) = drafts.iter().map(String::as_str).find(|key| is_list(key)).or(holder) {
            entry.parent = Parent::Under(list.to_owned());
        } else if kind == PageKind::Index && LISTS.iter().any(|(stem, _)| *stem == href::stem(&entry.key)) {
            entry.parent = Parent::Top;
        }
    }
}

/// Fills in what depends on other pages: the paths of files and appendixes, and languages.
fn derive_from_parents(outlines: &Outlines, entries: &mut [Entry]) {
    /// Folders nest no deeper; it also ends a cycle of parents.
    const DEEPEST: usize = 32;
    let index: FxHashMap<&str, usize> =
        entries.iter().enumerate().map(|(at, entry)| (entry.key.as_str(), at)).collect();
    let parent_of = |entry: &Entry| {
        if let Parent::Under(key) = &entry.parent { index.get(key.as_str()).copied() } else { None }
    };
    let parents: Vec<_> = entries.iter().map(parent_of).collect();
    let ancestors = |at: usize| std::iter::successors(parents[at], |at| parents[*at]).take(DEEPEST);

    for at in 0..entries.len() {
        if matches!(entries[at].kind, PageKind::File | PageKind::Directory | PageKind::Listing) {
            let is_folder =
                |up: &usize| entries[*up].kind == PageKind::Directory || entries[*up].key.contains('\0');
            let folders: Vec<_> =
                ancestors(at).take_while(is_folder).map(|up| entries[up].label.clone()).collect();
            entries[at]
                .path
                .splice(1..1, folders.iter().rev().flat_map(|folder| folder.split('/')).map(str::to_owned));
        }
    }
    for at in 0..entries.len() {
        let owner = parents[at].filter(|up| {
            !matches!(entries[*up].kind, PageKind::Index | PageKind::Directory)
                && !entries[*up].key.contains('\0')
        });
        let base =
            owner.map(|up| (entries[up].path.clone(), entries[up].title.clone(), entries[up].is_reached));
        let entry = &mut entries[at];
        let add_to_stem = |path: &mut Vec<String>, suffix: &str| {
            path.last_mut().into_iter().for_each(|stem| stem.push_str(suffix))
        };
        match (entry.kind, base) {
            (PageKind::Member, Some((mut path, _, is_reached))) => {
                path.pop_if(|last| last == "index");
                path.push(entry.label.clone());
                (entry.path, entry.is_reached) = (path, is_reached);
            }
            (PageKind::MemberList, Some((path, title, is_reached))) => {
                (entry.path, entry.is_reached) = (path, is_reached);
                add_to_stem(&mut entry.path, "-members");
                let own = entry.title.replace(&title, "");
                entry.label = if own.trim().is_empty() { own } else { own.trim().to_owned() };
            }
            (PageKind::Listing, base) => {
                if let Some((path, _, is_reached)) = base {
                    (entry.path, entry.is_reached, entry.label) = (path, is_reached, "Source".to_owned());
                }
                entry.subject = "Source".to_owned();
                add_to_stem(&mut entry.path, "-source");
            }
            _ => {}
        }
    }

    let mut own: Vec<_> = entries
        .iter()
        .map(|entry| outlines.get(entry.key.as_str()).and_then(|outline| outline.language))
        .collect();
    let is_cpp = own.contains(&Some(Language::CPP))
        || entries.iter().any(|entry| {
            entry.kind == PageKind::Namespace && !entry.key.contains('\0')
                || href::stem(&entry.key).starts_with("class") && entry.kind == PageKind::Type
        });
    let header = if is_cpp { Language::CPP } else { Language::C };
    own.iter_mut()
        .flatten()
        .filter(|language| **language == Language::HEADER)
        .for_each(|language| *language = header);
    let usual = most_common(own.iter().flatten().copied()).unwrap_or(Language::CPP);
    // A namespace takes the language of its classes, and a member page that of its class.
    for at in 0..entries.len() {
        if let (Some(language), PageKind::Type) = (own[at], entries[at].kind) {
            ancestors(at)
                .filter(|up| entries[*up].kind == PageKind::Namespace)
                .for_each(|up| _ = own[up].get_or_insert(language));
        }
    }
    for (at, entry) in entries.iter_mut().enumerate() {
        let fallback = if entry.kind == PageKind::Listing { Language::TEXT } else { usual };
        entry.language = own[at]
            .or(parents[at].and_then(|up| own[up]).filter(|_| entry.kind == PageKind::Member))
            .unwrap_or(fallback);
    }
}
