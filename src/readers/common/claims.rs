//! Accounts for all that a page shows. Each text and picture is read, or dropped as a named kind of
//! chrome; the walk reads whatever else a rule leaves as plain HTML.

use crate::dom::{Child, Document};
use std::ops::Range;

/// What a rule may drop. Menus, tooltips and line numbers are dropped before they become nodes.
#[derive(Clone, Copy)]
pub enum Chrome {
    /// Tabs, nav-paths, lists of siblings and of a page's own sections. The book has its own.
    Navigation,
    /// Icons, arrows and spacers.
    Decoration,
    /// What only works with the site's scripts.
    Control,
    /// "More..." and "See: Description".
    Pointer,
    /// What the chapter already says: a title, a second copy of a picture.
    Repetition,
    Footer,
    /// What no browser shows, or shows only in place of something that the chapter has.
    Unseen,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    ShowsNothing,
    Open,
    Claimed,
}

/// One for each place of the document.
pub struct Claims(Vec<State>);

impl Claims {
    pub fn of(document: &Document) -> Self {
        let shows = |node: Child| match node {
            Child::Text(_) => !node.is_blank(),
            Child::Element(element) => matches!(
                element.tag(),
                "img" | "pre" | "svg" | "iframe" | "object" | "embed" | "video" | "audio" | "input"
            ),
        };
        Self(document.all().map(|node| if shows(node) { State::Open } else { State::ShowsNothing }).collect())
    }

    fn of_places(&self, places: Range<u32>) -> &[State] {
        &self.0[places.start as usize..places.end as usize]
    }

    /// Claims a node with all that it holds.
    pub fn claim(&mut self, node: Child) {
        let places = node.places();
        self.0[places.start as usize..places.end as usize].fill(State::Claimed);
    }

    pub fn has_open(&self, node: Child) -> bool {
        self.of_places(node.places()).contains(&State::Open)
    }

    pub fn is_untouched(&self, node: Child) -> bool {
        !self.of_places(node.places()).contains(&State::Claimed)
    }
}
