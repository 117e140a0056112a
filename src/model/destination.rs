//! A chapter's links, once the plan has resolved them.

use super::{LinkId, Strings};

/// What a link leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// Nothing: the link becomes plain text.
    Nowhere,
    /// The same, because the user left its page out.
    LeftOut,
    /// The top of the chapter that holds the link.
    OwnTop,
    Chapter,
    Listing,
    /// A file that is copied into the book.
    File,
    External,
}

#[derive(Default)]
pub struct Destinations {
    urls: Strings,
    kinds: Vec<LinkKind>,
}

impl Destinations {
    pub fn push(&mut self, kind: LinkKind, url: &str) -> LinkId {
        self.kinds.push(kind);
        LinkId(self.urls.push(url))
    }

    pub fn kind(&self, link: LinkId) -> LinkKind {
        self.kinds[link.0 as usize]
    }

    pub fn url(&self, link: LinkId) -> Option<&str> {
        (!matches!(self.kind(link), LinkKind::Nowhere | LinkKind::LeftOut)).then(|| self.urls.get(link.0))
    }
}
