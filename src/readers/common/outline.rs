//! What a page says about itself and its place in the site.

use super::Source;
use super::about::Said;
use crate::model::{Key, Language, MemberKind, PageKind};
use crate::options::Options;
use crate::paths::{CatalogPath, href};
use crate::source::Catalog;

#[derive(Default)]
pub struct Outline {
    /// The folder of the site that the generator made the page for.
    pub root: Option<String>,
    pub kind: PageKind,
    pub title: String,
    /// Whether the title may stand for the site's, if it is the front page or the only one.
    pub can_name_site: bool,
    /// The nav-path, outermost first.
    pub crumbs: Vec<NavLink>,
    /// The page that this one is an appendix of, or the group that it is in.
    pub owner: Option<CatalogPath>,
    /// The tabs or the navbar.
    pub menu: Vec<NavItem>,
    /// The pages that this page lists, if it is an index or the front page.
    pub listed: Vec<NavItem>,
    /// Its place in the navtab of a separate member page.
    pub position: Option<usize>,
    /// What tells a separate member page from its overloads: `(int, char) const`.
    pub overload: String,
    pub language: Option<Language>,
    pub about: Said,
    /// For a type, what kind it is, if the page says.
    pub type_kind: Option<MemberKind>,
    /// Whether its content stood where the generator puts it.
    pub has_known_theme: bool,
    /// A link that its generator wrote as a relative one, and that now leads to the site's old host.
    pub unmirrored: Option<String>,
}

impl Outline {
    /// Names each page by its own path, where a link used that of a symbolic link or another spelling.
    pub fn use_own_paths(&mut self, catalog: &Catalog) {
        let in_crumbs = self.crumbs.iter_mut().filter_map(|crumb| crumb.path.as_mut());
        let keys = self
            .menu
            .iter_mut()
            .chain(&mut self.listed)
            .flat_map(|item| std::iter::once(&mut item.key).chain(&mut item.parent));
        let in_keys = keys.filter_map(|key| if let Key::Page(path) = key { Some(path) } else { None });
        for path in in_crumbs.chain(in_keys).chain(&mut self.owner) {
            *path = catalog.own_path(std::mem::take(path));
        }
    }
}

/// What a helper page adds to the navigation.
#[derive(Default)]
pub struct HelperOutline {
    /// The page that a visitor ends up seeing.
    pub forward: Option<CatalogPath>,
    /// The page that best stands in for it, if that is not the front page.
    pub nearest: Option<CatalogPath>,
    pub listed: Vec<NavItem>,
}

impl HelperOutline {
    pub fn showing(source: &Source, link: &str) -> Self {
        Self { forward: href::local(source.path, link), ..Self::default() }
    }

    /// For a frameset that has a frame of this name.
    pub fn showing_frame(source: &Source, name: &str) -> Option<Self> {
        let head = source.document.head;
        let (_, page) = head.frames.iter().chain(&head.named_iframes).find(|(own, _)| own == name)?;
        Some(Self::showing(source, page))
    }
}

/// One site, as its generator's navigation rules see it.
pub struct SiteOutline<'a> {
    /// Its folder in the catalog.
    pub root: &'a str,
    pub pages: Vec<(&'a str, &'a Outline)>,
    pub helpers: Vec<(&'a str, &'a HelperOutline)>,
    /// The path of its front page, if it has one.
    pub front: Option<&'a str>,
    pub catalog: &'a Catalog,
    pub options: &'a Options,
}

impl SiteOutline<'_> {
    pub fn source_path(&self, path: &str) -> Vec<String> {
        href::steps_from(self.root, path)
    }
}

#[derive(Clone, Debug)]
pub struct NavLink {
    /// None for a scope that has no page.
    pub path: Option<CatalogPath>,
    pub label: String,
}

/// One line of a menu or a tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NavItem {
    pub key: Key,
    pub label: String,
    pub parent: Option<Key>,
}

impl NavItem {
    /// Turns lines with a depth, a page and a label into items. Consecutive levels that name the same
    /// page, as "Classes" and "Class List" do, count as one.
    pub fn nest(lines: impl IntoIterator<Item = (usize, NavLink)>) -> Vec<Self> {
        /// Keys nest as their lines do, and no real navigation is deeper.
        const DEEPEST: usize = 64;
        let mut open: Vec<(usize, Key)> = Vec::new();
        let mut items = Vec::new();
        for (depth, NavLink { path, label }) in lines {
            open.truncate(open.partition_point(|(level, _)| *level < depth).min(DEEPEST));
            let parent = open.last().map(|(_, key)| key.clone());
            let key = match path {
                Some(path) => Key::Page(path),
                None => Key::Label { parent: parent.clone().map(Box::new), label: label.clone() },
            };
            open.push((depth, key.clone()));
            if parent.as_ref() != Some(&key) {
                items.push(Self { key, label, parent });
            }
        }
        items
    }
}
