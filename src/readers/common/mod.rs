//! What every reader shares: the walk over a page, authors' HTML, code, declarations and scripts.

pub mod about;
mod claims;
pub mod code;
pub mod declaration;
pub mod finish;
pub mod headings;
pub mod inline;
pub mod list;
mod mathml;
mod outline;
mod picture;
mod references;
pub mod script;
mod style;
pub mod summary;
pub mod table;
pub mod title;
mod trim;
mod walk;

pub use claims::Chrome;
pub use outline::{HelperOutline, NavItem, NavLink, Outline, SiteOutline};
pub use walk::{Content, Rules, Visit, Walk};

use crate::dom::{Document, Element};
use crate::limits::Limits;
use crate::paths::{CatalogPath, href};

/// A parsed page.
#[derive(Clone, Copy)]
pub struct Source<'d> {
    pub path: &'d str,
    /// The name that its generator gave it, less the ending. A browser saves a page under its title.
    pub stem: &'d str,
    /// Whether a generator has left its mark on it.
    pub is_signed: bool,
    pub html: &'d str,
    pub document: &'d Document<'d>,
    pub body: Element<'d>,
    pub limits: &'d Limits,
    /// The parts of each page that the user wants left out.
    pub skip: &'d [crate::options::Skip],
}

impl<'d> Source<'d> {
    pub fn walk<R: Rules>(&self, rules: R) -> Walk<'d, R> {
        Walk::new(self, rules)
    }

    /// The page that a link leads to, if it is in the catalog's folders.
    pub fn target(&self, link: Element) -> Option<CatalogPath> {
        href::local(self.path, link.href()?)
    }

    /// How many characters the page shows outside its links.
    pub fn prose_length(&self) -> usize {
        let length =
            |element: Element| element.texts().flat_map(str::chars).filter(|c| !c.is_whitespace()).count();
        length(self.body).saturating_sub(self.body.links().map(|(_, link)| length(link)).sum())
    }

    pub fn nav_link(&self, link: Element) -> NavLink {
        NavLink { path: self.target(link), label: link.text() }
    }
}
