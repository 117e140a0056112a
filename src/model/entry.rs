//! A line of the book's contents, as a generator's navigation proposes it.

use super::{Label, Language, MemberKind};
use crate::paths::{CatalogPath, href};
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Entry {
    pub key: Key,
    pub kind: PageKind,
    pub title: String,
    /// The qualified name of what the page documents, without type arguments; else the title.
    pub name: String,
    /// The short name for the sidebar and for breadcrumbs.
    pub label: String,
    /// Our own word for it, where the site has none.
    pub own_label: Option<Label>,
    /// What the page documents, in the site's words: "Struct template".
    pub subject: String,
    /// The folders and the file stem that the chapter should have within its site.
    pub path: Vec<String>,
    /// The stem that it would have if it had no overloads. A link to that should still land.
    pub bare_stem: Option<String>,
    /// For a type, what kind it is, if the site says.
    pub type_kind: Option<MemberKind>,
    pub bases: Vec<Relative>,
    pub subtypes: Vec<Relative>,
    pub parent: Parent,
    /// Whether the site's navigation leads to it, which wins it the clean name in a collision.
    pub is_reached: bool,
    pub language: Language,
}

/// A base or a subtype, which may have no page.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Relative {
    pub name: String,
    pub page: Option<CatalogPath>,
}

/// What tells a line of the navigation from all others.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    /// If the input lacks this page, the entry is a draft.
    Page(CatalogPath),
    /// A line that is no link.
    Label { parent: Option<Box<Key>>, label: String },
    /// A heading of ours.
    Heading(Label),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parent {
    Top,
    Under(Key),
    /// Nothing places the page.
    Unplaced,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// Our own list of what has changed in the API.
    Changes,
    /// Prose: a guide, or a page of unknown make.
    #[default]
    Guide,
}

impl Key {
    pub fn page(path: &str) -> Self {
        Self::Page(CatalogPath::new(path))
    }

    pub fn is_page(&self) -> bool {
        matches!(self, Self::Page(_))
    }

    /// Empty unless the line is a page.
    pub fn path(&self) -> &str {
        if let Self::Page(path) = self { path } else { "" }
    }

    pub fn stem(&self) -> &str {
        href::stem(self.path())
    }
}

impl Parent {
    pub fn page(path: &str) -> Self {
        Self::Under(Key::page(path))
    }
}

impl Entry {
    /// An entry that has no page, and that only gathers others.
    pub fn heading(label: Label) -> Self {
        Self { own_label: Some(label), ..Self::new(Key::Heading(label), PageKind::Index, "", Parent::Top) }
    }
    pub fn new(key: Key, kind: PageKind, title: &str, parent: Parent) -> Self {
        Self {
            key,
            kind,
            title: title.to_owned(),
            name: title.to_owned(),
            label: title.to_owned(),
            subject: String::new(),
            path: Vec::new(),
            own_label: None,
            bare_stem: None,
            type_kind: None,
            bases: Vec::new(),
            subtypes: Vec::new(),
            parent,
            is_reached: true,
            language: Language::TEXT,
        }
    }
}
