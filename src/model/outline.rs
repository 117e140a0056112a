//! What a page says about itself and its place in the site. Paths are catalog paths.

use super::Language;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Generator {
    Doxygen,
    Javadoc,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PageKind {
    Front,
    Module,
    /// A namespace or a package.
    Namespace,
    Type,
    /// One member on a page of its own.
    Member,
    MemberList,
    /// Where a type or a package is used.
    Uses,
    Topic,
    Directory,
    File,
    Listing,
    Example,
    Index,
    /// Prose: a guide, or a page of unknown make.
    #[default]
    Guide,
}

#[derive(Default)]
pub struct Outline {
    /// None for a hand-written page.
    pub generator: Option<Generator>,
    /// The folder of the site that the generator made the page for.
    pub root: Option<String>,
    pub kind: PageKind,
    pub title: String,
    /// The nav-path, outermost first.
    pub crumbs: Vec<NavLink>,
    /// The page that this one is an appendix of, or the group that it is in.
    pub owner: Option<String>,
    /// The tabs or the navbar.
    pub menu: Vec<NavItem>,
    /// The pages that this page lists, if it is an index or the front page.
    pub listed: Vec<NavItem>,
    /// Its place in the navtab of a separate member page.
    pub position: Option<usize>,
    /// What tells a separate member page from its overloads: `(int, char) const`.
    pub overload: String,
    pub language: Option<Language>,
    pub about: About,
}

#[derive(Clone, Debug)]
pub struct NavLink {
    /// None for a scope that has no page.
    pub path: Option<String>,
    pub label: String,
}

/// One line of a menu or a tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NavItem {
    /// A page's path, or a made-up key for a line that is no link.
    pub key: String,
    pub label: String,
    pub parent: Option<String>,
}

impl NavItem {
    /// Turns lines with a depth, a page and a label into items. Consecutive levels that name the same
    /// page, as "Classes" and "Class List" do, count as one.
    pub fn nest(lines: impl IntoIterator<Item = (usize, NavLink)>) -> Vec<Self> {
        let mut open: Vec<(usize, String)> = Vec::new();
        let mut items = Vec::new();
        for (depth, NavLink { path, label }) in lines {
            open.truncate(open.partition_point(|(level, _)| *level < depth));
            let parent = open.last().map(|(_, key)| key.clone());
            let key = path.unwrap_or_else(|| Self::unlinked_key(parent.as_deref(), &label));
            open.push((depth, key.clone()));
            if parent.as_ref() != Some(&key) {
                items.push(Self { key, label, parent });
            }
        }
        items
    }

    /// No path holds a NUL, so this key names no page.
    pub fn unlinked_key(parent: Option<&str>, label: &str) -> String {
        format!("{}\0{label}", parent.unwrap_or_default())
    }
}

/// What a page says about the whole site.
#[derive(Clone, Default)]
pub struct About {
    pub project: Option<String>,
    pub language: Option<String>,
    pub url: Option<String>,
    pub repository: Option<String>,
    pub copyright: Option<String>,
    /// The script that configures MathJax.
    pub math_config: Option<String>,
}
