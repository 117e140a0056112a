//! What every reader shares: the walk over a page, authors' HTML, code, declarations and scripts.

pub mod about;
pub mod code;
pub mod declaration;
mod finish;
pub mod headings;
pub mod inline;
pub mod list;
mod outline;
mod references;
pub mod script;
pub mod table;
pub mod title;
mod walk;

pub use outline::{HelperOutline, NavItem, NavLink, Outline, SiteOutline};
pub use walk::{Content, Rules, Visit, Walk};

use crate::dom::{Document, Element};
use crate::limits::Limits;
use crate::paths::{CatalogPath, href};

/// A parsed page.
#[derive(Clone, Copy)]
pub struct Source<'d> {
    pub path: &'d str,
    pub html: &'d str,
    pub document: &'d Document<'d>,
    pub body: Element<'d>,
    pub limits: &'d Limits,
}

impl<'d> Source<'d> {
    pub fn walk<R: Rules>(&self, rules: R) -> Walk<'d, R> {
        Walk::new(self, rules)
    }

    /// The page that a link leads to, if it is in the catalog's folders.
    pub fn target(&self, link: Element) -> Option<CatalogPath> {
        href::local(self.path, link.href()?)
    }

    pub fn nav_link(&self, link: Element) -> NavLink {
        NavLink { path: self.target(link), label: link.text() }
    }
}
