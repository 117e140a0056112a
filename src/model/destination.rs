//! A chapter's links and anchors, once the plan has resolved them.

use super::{AnchorId, LinkId, Strings};
use std::ops::Range;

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

/// The ids that a chapter has in place of each anchor of its page.
#[derive(Default)]
pub struct AnchorIds {
    ids: Strings,
    /// For each anchor, which of them are its own.
    places: Vec<Range<u32>>,
}

impl AnchorIds {
    /// Adds those of the next anchor.
    pub fn push<'i>(&mut self, ids: impl IntoIterator<Item = &'i str>) {
        let start = self.places.last().map_or(0, |last| last.end);
        let end = ids.into_iter().fold(start, |_, id| self.ids.push(id) + 1);
        self.places.push(start..end);
    }

    pub fn has_any(&self, anchor: AnchorId) -> bool {
        !self.places[anchor.0 as usize].is_empty()
    }

    pub fn of(&self, anchor: AnchorId) -> impl Iterator<Item = &str> {
        self.places[anchor.0 as usize].clone().map(|place| self.ids.get(place))
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.ids.iter()
    }
}
