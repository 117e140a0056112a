//! A chapter's links, once the plan has resolved them.

use super::{LinkId, Strings};

/// What a link leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Nothing: the link becomes plain text.
    Nowhere,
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
    reaches: Vec<Reach>,
}

impl Destinations {
    pub fn push(&mut self, reach: Reach, url: &str) -> LinkId {
        self.reaches.push(reach);
        LinkId(self.urls.push(url))
    }

    pub fn reach(&self, link: LinkId) -> Reach {
        self.reaches[link.0 as usize]
    }

    pub fn url(&self, link: LinkId) -> Option<&str> {
        (self.reach(link) != Reach::Nowhere).then(|| self.urls.get(link.0))
    }
}
