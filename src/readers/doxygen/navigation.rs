//! Doxygen's navigation: tabs, nav-paths, navtabs, the frame tree, and the menu and tree scripts.

use super::recognise::{index_name, kind_by_name};
use crate::dom::{Element, cells, collapsed, decode_entities, rows};
use crate::finding::{Finding, FindingKind};
use crate::model::{Key, PageKind};
use crate::paths::href;
use crate::readers::common::{NavItem, NavLink, SiteOutline, Source, script};
use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;

/// The rows of tabs. Each row stands below the current tab of the row before.
pub fn tabs<'d>(source: &Source<'d>, header: impl Iterator<Item = Element<'d>>) -> Vec<NavItem> {
    let is_row = |each: &Element| {
        each.is("div") && matches!(each.class(), "tabs" | "tabs2" | "tabs3" | "tabs4" | "qindex")
    };
    let (mut items, mut parent) = (Vec::new(), None);
    for row in header.filter(is_row) {
        let mut current = None;
        // The letters of an index look like the tabs of 1.3.
        for (_, link) in row
            .links()
            .filter(|(href, _)| !href.starts_with('#') && (row.class() != "qindex" || !href.contains('#')))
        {
            let NavLink { path: Some(path), label } = source.nav_link(link) else { continue };
            let key = Key::Page(path);
            let tab = link.parent().filter(|tab| tab.is("li")).unwrap_or(link);
            if tab.has("current") || tab.id() == "current" || tab.has("qindexHL") {
                current = Some(key.clone());
            }
            if parent.as_ref() != Some(&key) {
                items.push(NavItem { key, label, parent: parent.clone() });
            }
        }
        let Some(current) = current else { break };
        parent = Some(current);
    }
    items
}

pub fn crumbs<'d>(source: &Source<'d>, nav_path: Element<'d>) -> Vec<NavLink> {
    if nav_path.find(|each| each.is("li")).is_none() {
        return nav_path.links().map(|(_, link)| source.nav_link(link)).collect();
    }
    let items = nav_path.descendants().filter(|item| item.is("li") && item.class() != "footer");
    let crumbs = items.map(|item| source.nav_link(item.links().next().map_or(item, |(_, link)| link)));
    crumbs.filter(|crumb| !crumb.label.is_empty()).collect()
}

/// A separate member page's own line in the list of its siblings.
pub struct Navtab {
    pub position: Option<usize>,
    pub label: String,
}

pub fn navtab(layout: Element) -> Option<Navtab> {
    let list = cells(rows(layout).next()?).next()?.first().filter(|first| first.class() == "navtab")?;
    let is_current = |link: Element| {
        link.class() == "qindexHL" || link.ancestors().take(2).any(|cell| cell.class() == "navtabHL")
    };
    let current = list.links().enumerate().find(|(_, (_, link))| is_current(*link));
    Some(Navtab {
        position: current.map(|(position, _)| position),
        label: current.map_or_default(|(_, (_, link))| link.text()),
    })
}

/// The lines of tree.html, the left frame of 1.6 and earlier. Empty for any other page.
pub fn frame_tree(source: &Source) -> Vec<NavItem> {
    let tree =
        source.body.first().filter(|first| href::stem(source.path) == "tree" && first.class() == "directory");
    let lines =
        tree.into_iter().flat_map(Element::descendants).filter(|line| line.is("p")).filter_map(|line| {
            let name = line.elements().find(|each| matches!(each.tag(), "a" | "b"))?;
            Some((line.ancestors().count(), source.nav_link(name)))
        });
    NavItem::nest(lines)
}

#[derive(Deserialize)]
struct Menu {
    #[serde(default)]
    text: String,
    #[serde(default)]
    url: String,
    #[serde(default)]
    children: Vec<Menu>,
}

#[derive(Deserialize)]
struct Branch(String, Option<String>, Option<Children>);

#[derive(Deserialize)]
#[serde(untagged)]
enum Children {
    Here(Vec<Branch>),
    /// The name of the script that holds them.
    Script(String),
}

/// Reads the navigation that lives in scripts.
pub struct Scripts<'a> {
    pub site: &'a SiteOutline<'a>,
    pub findings: &'a mut Vec<Finding>,
}

impl Scripts<'_> {
    pub fn menu(&mut self) -> Vec<NavItem> {
        let top = self.data::<Menu>("menudata.js", "menudata").map_or_default(|menu| menu.children);
        let (mut lines, mut waiting): (Vec<_>, Vec<_>) =
            (Vec::new(), top.into_iter().rev().map(|item| (0, item)).collect());
        while let Some((depth, item)) = waiting.pop() {
            lines.push((depth, self.link(&item.text, &item.url)));
            waiting.extend(item.children.into_iter().rev().map(|child| (depth + 1, child)));
        }
        // A tool that mirrors a site cannot follow the links in a script.
        let pages: BTreeSet<_> =
            lines.iter().filter_map(|(_, link): &(_, NavLink)| link.path.as_ref()).collect();
        let missing: Vec<_> = pages.iter().filter(|path| self.site.catalog.find(path).is_none()).collect();
        if missing.len() * 2 > pages.len() {
            let detail = format!(
                "{} of the {} pages in the menu were not saved, such as {}",
                missing.len(),
                pages.len(),
                missing[0]
            );
            self.findings.push(Finding::new(
                FindingKind::PartialMirror,
                &format!("{}menudata.js", self.site.root),
                detail,
            ));
        }
        NavItem::nest(lines)
    }

    pub fn tree(&mut self) -> Vec<NavItem> {
        let has_own_file = self.site.catalog.find(&format!("{}navtreedata.js", self.site.root)).is_some();
        let roots: Vec<Branch> = self
            .data(if has_own_file { "navtreedata.js" } else { "navtree.js" }, "NAVTREE")
            .unwrap_or_default();
        let (mut lines, mut loaded) = (Vec::new(), FxHashSet::default());
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (0, root)).collect();
        while let Some((depth, Branch(label, url, children))) = waiting.pop() {
            let url = url.unwrap_or_default();
            let (page, fragment) = href::split(&url);
            let stem = href::stem(page);
            // The root is the project itself, and a line with a fragment is a member or a heading.
            let is_page = depth > 0 && (fragment.is_empty() || index_name(stem).is_some());
            lines.extend(is_page.then(|| (depth, self.link(&label, page))));
            let lists_members = matches!(kind_by_name(stem), Some(PageKind::Type | PageKind::File));
            let children = match children {
                Some(Children::Here(children)) => children,
                Some(Children::Script(name)) if !lists_members && loaded.insert(name.clone()) => {
                    self.data(&format!("{name}.js"), "").unwrap_or_default()
                }
                _ => Vec::new(),
            };
            waiting.extend(children.into_iter().rev().map(|child| (depth + 1, child)));
        }
        NavItem::nest(lines)
    }

    fn link(&self, label: &str, url: &str) -> NavLink {
        // A `^` marks a page of another site.
        let path = href::local(&format!("{}index.html", self.site.root), url)
            .filter(|_| !url.is_empty() && !url.starts_with('^'))
            .map(|path| self.site.catalog.own_path(path));
        NavLink { path, label: collapsed(&decode_entities(label)) }
    }

    /// The value of `variable` in a script; None if the site has no such script, or a broken one.
    fn data<T: DeserializeOwned>(&mut self, file: &str, variable: &str) -> Option<T> {
        let path = href::join(self.site.root, file)?;
        let id = self.site.catalog.find(&path)?;
        let read = || -> Result<Option<T>> {
            let bytes = self.site.catalog.read_limited(id, &self.site.options.limits())?;
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            // From 1.8.9 on, navtree.js is only the program.
            if file == "navtree.js" && !text.contains("var NAVTREE =") {
                return Ok(None);
            }
            script::assigned(&text, variable).map(Some)
        };
        read().unwrap_or_else(|error| {
            self.findings.push(Finding::new(FindingKind::BadNavigation, &path, format!("{error:#}")));
            None
        })
    }
}
