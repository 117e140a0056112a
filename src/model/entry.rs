//! A line of the book's contents, as a generator's navigation proposes it.

use super::{Language, PageKind};

pub struct Entry {
    /// The page's catalog path. If no page has it, the entry is a draft.
    pub key: String,
    pub kind: PageKind,
    pub title: String,
    /// The short name for the sidebar and for breadcrumbs.
    pub label: String,
    /// What the page documents, in the site's words: "Struct template".
    pub subject: String,
    /// The folders and the file stem that the chapter should have within its site.
    pub path: Vec<String>,
    pub parent: Parent,
    /// Whether the site's navigation leads to it, which wins it the clean name in a collision.
    pub is_reached: bool,
    pub language: Language,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parent {
    Top,
    /// Below the entry with this key.
    Under(String),
    /// Nothing places the page.
    Unplaced,
}

impl Entry {
    pub fn new(key: &str, kind: PageKind, title: &str, parent: Parent) -> Self {
        Self {
            key: key.to_owned(),
            kind,
            title: title.to_owned(),
            label: title.to_owned(),
            subject: String::new(),
            path: Vec::new(),
            parent,
            is_reached: true,
            language: Language::TEXT,
        }
    }
}
