//! Joins a site's tabs, indexes, trees and nav-paths into its contents.

use super::family::{Family, wanted_path};
use super::names::{Titles, scopes};
use super::navigation::Scripts;
use super::recognise::{LISTS, is_short_name, kind_by_name};
use crate::finding::Finding;
use crate::model::{Entry, Key, PageKind, Parent};
use crate::paths::{href, portable};
use crate::readers::common::declaration::tight_name;
use crate::readers::common::{NavItem, Outline, SiteOutline};
use rayon::prelude::*;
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
struct Mentions(FxHashMap<Key, Mention>);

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

pub fn arrange(site: &SiteOutline, findings: &mut Vec<Finding>) -> Vec<Entry> {
    let outlines: Outlines = site.pages.iter().copied().collect();
    let mentions = mentions(site, &outlines, findings);
    let is_named = |kind: PageKind| {
        !matches!(kind, PageKind::Guide | PageKind::Index | PageKind::Member | PageKind::Listing)
    };
    let titles = Titles::new(
        outlines.values().filter(|outline| is_named(outline.kind)).map(|outline| outline.title.as_str()),
    );

    let pages = site.pages.par_iter();
    let mut entries: Vec<_> =
        pages.map(|(path, outline)| page_entry(site, path, outline, &mentions, &titles, &outlines)).collect();
    let drafts =
        mentions.0.iter().filter(|(key, _)| !outlines.contains_key(key.path())).map(|(key, mention)| {
            let kind = kind_by_name(key.stem())
                .or(match mention.kind {
                    // A line of an index that is no link, yet holds others, is a scope or a folder.
                    Some(PageKind::File) => Some(PageKind::Directory),
                    Some(PageKind::Type) | None => None,
                    kind => kind,
                })
                .unwrap_or(PageKind::Namespace);
            Entry {
                path: wanted_path(kind, key, &mention.label, &mention.label),
                ..Entry::new(key.clone(), kind, &mention.label, mention.parent.clone())
            }
        });
    entries.extend(drafts);
    entries.sort_by_cached_key(|entry| {
        let is_appendix = matches!(entry.kind, PageKind::MemberList | PageKind::Member);
        let order = mentions
            .0
            .get(&entry.key)
            .filter(|mention| mention.is_listed && !is_appendix)
            .map(|mention| mention.order);
        let position = outlines.get(entry.key.path()).and_then(|outline| outline.position);
        (
            order.unwrap_or(usize::MAX),
            is_appendix,
            position.unwrap_or(usize::MAX),
            entry.label.to_lowercase(),
            entry.key.clone(),
        )
    });
    super::placing::place_rest(site, &mut entries);
    let own = entries
        .iter()
        .map(|entry| outlines.get(entry.key.path()).and_then(|outline| outline.language))
        .collect();
    let family = Family::of(&entries);
    family.nest_paths(&mut entries);
    family.settle_languages(&mut entries, own);
    label_overloads(&outlines, &mut entries);
    super::files::strip_shared_folders(&mut entries);
    super::hierarchy::add_relatives(site, &mut entries);
    entries
}

/// Adds the parameter types to the labels and the paths of member pages that share a name and a parent.
fn label_overloads(outlines: &Outlines, entries: &mut [Entry]) {
    let mut members: Vec<_> = entries.iter_mut().filter(|entry| entry.kind == PageKind::Member).collect();
    members.sort_by(|a, b| (&a.parent, &a.label).cmp(&(&b.parent, &b.label)));
    let overloads = members.chunk_by_mut(|a, b| (&a.parent, &a.label) == (&b.parent, &b.label));
    for entry in overloads.filter(|overloads| overloads.len() > 1).flatten() {
        let overload = outlines.get(entry.key.path()).map_or("", |outline| &outline.overload);
        entry.label.push_str(overload);
        // No overload has the bare name, so that a new one never takes another's URL.
        if let Some(stem) = entry.path.last_mut().filter(|_| !overload.is_empty()) {
            let bare = portable(stem);
            *stem = format!("{bare}{}", overload.replace("()", "(void)"));
            entry.bare_stem = Some(bare);
        }
    }
}

fn mentions(site: &SiteOutline, outlines: &Outlines, findings: &mut Vec<Finding>) -> Mentions {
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
                .get(item.key.path())
                .is_some_and(|page| matches!(page.kind, PageKind::Guide | PageKind::Topic | PageKind::Index))
    };
    let is_short = |item: &&NavItem| item.parent.is_some() && is_short_name(item.key.stem());
    mentions.add(
        tree.iter().filter(|item| !has_tabs && is_leading(item) && !is_short(item)),
        &Parent::Top,
        None,
    );
    // Tabs on other pages add the lower rows. Stale pages may name tabs that are gone.
    let has_top = !mentions.0.is_empty();
    for (_, outline) in &site.pages {
        mentions.add(
            outline.menu.iter().filter(|item| !has_top || outlines.contains_key(item.key.path())),
            &Parent::Top,
            None,
        );
    }
    for (stem, kind) in LISTS {
        for (path, list) in
            site.pages.iter().filter(|(path, outline)| !outline.listed.is_empty() && href::stem(path) == stem)
        {
            mentions.add(&list.listed, &Parent::page(path), Some(kind));
        }
    }
    mentions.add(&tree, &Parent::Top, None);
    // Subpages of the front page can be in no index, and then only its links give their order.
    if let Some((front, outline)) = site.front.and_then(|front| outlines.get_key_value(front)) {
        let is_guide = |item: &&NavItem| {
            item.key.path() != *front
                && outlines.get(item.key.path()).is_some_and(|page| page.kind == PageKind::Guide)
        };
        mentions.add(outline.listed.iter().filter(is_guide), &Parent::page(front), None);
    }
    for (path, outline) in &site.pages {
        mentions.add(&crumb_items(site, path, outline), &Parent::Unplaced, None);
    }
    mentions
}

/// The nav-path as items, less the front page and the page itself.
fn crumb_items(site: &SiteOutline, path: &str, outline: &Outline) -> Vec<NavItem> {
    let others = outline
        .crumbs
        .iter()
        .filter(|crumb| crumb.path.as_deref().is_none_or(|own| own != path && Some(own) != site.front));
    let mut crumbs: Vec<_> = others.cloned().collect();
    // A listing's nav-path ends in the name of its file, which is no link if the file has no page.
    if matches!(outline.kind, PageKind::Listing | PageKind::File | PageKind::Directory) {
        crumbs.pop_if(|last| last.path.is_none());
        // Folders with no text of their own are no links either, and then the list of files knows better.
        if crumbs.iter().any(|crumb| crumb.path.is_none()) {
            crumbs.clear();
        }
    }
    NavItem::nest(crumbs.into_iter().enumerate())
}

fn page_entry(
    site: &SiteOutline,
    path: &str,
    outline: &Outline,
    mentions: &Mentions,
    titles: &Titles,
    outlines: &Outlines,
) -> Entry {
    let key = Key::page(path);
    let (mention, stem) = (mentions.0.get(&key), href::stem(path));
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

    let owner = outline
        .owner
        .as_deref()
        .filter(|owner| *owner != path && outlines.contains_key(owner))
        .map(Key::page);
    let by_owner = owner.clone().filter(|_| matches!(kind, PageKind::MemberList | PageKind::Listing));
    let is_subpage = |front: &&str| {
        kind == PageKind::Guide && outline.crumbs.iter().any(|crumb| crumb.path.as_deref() == Some(front))
    };
    let by_crumbs = crumb_items(site, path, outline).pop().map(|item| item.key);
    let by_crumbs = by_crumbs.or_else(|| site.front.filter(is_subpage).map(Key::page));
    let by_mention =
        mention.map(|mention| mention.parent.clone()).filter(|parent| *parent != Parent::Unplaced);
    let parent = by_owner.or(by_crumbs).map(Parent::Under).or(by_mention).or(owner.map(Parent::Under));

    let mut entry = Entry::new(key, kind, &tight_name(&outline.title), parent.unwrap_or(Parent::Unplaced));
    entry.is_reached = mention.is_some_and(|mention| mention.is_listed);
    entry.type_kind = outline.type_kind.filter(|_| kind == PageKind::Type);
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

        PageKind::Member => entry.label = label.or_else(|| scopes(&entry.title).pop()).unwrap_or_default(),
        PageKind::Index | PageKind::Example => entry.label = label.unwrap_or(entry.label),
        _ => {}
    }
    entry.name = if kind == PageKind::Type {
        scopes(&entry.title).join(if entry.title.contains("::") {
            "::"
        } else if entry.title.contains('\\') {
            "\\"
        } else {
            "."
        })
    } else {
        entry.title.clone()
    };
    // A hand-written page has no root of its own.
    entry.path = match outline.root {
        Some(_) => wanted_path(kind, &entry.key, &entry.title, &entry.label),
        None => std::iter::once("pages".to_owned()).chain(site.source_path(path)).collect(),
    };
    entry
}
