//! Collects a page's anchors, links and symbols as the walk meets them.

use super::document::Element;
use super::tokens::Attr;
use super::walk::{Rules, Walk};
use crate::model::{Anchor, AnchorId, Keep, LinkId, Symbol, SymbolKind};
use std::borrow::Cow;

impl<'d, R: Rules> Walk<'d, R> {
    /// Lists the latest anchor in the search, under `name`.
    pub fn symbol(&mut self, name: &str, owner: Option<&str>, kind: SymbolKind) {
        if let (Some(anchor), false) = (self.last_anchor.take(), name.is_empty()) {
            self.references.symbols.push(Symbol {
                name: name.into(),
                owner: owner.map(Into::into),
                kind,
                anchor,
            });
        }
    }

    /// The name of the latest anchor that marks a member or a section.
    pub fn last_anchor(&self) -> &str {
        self.last_anchor.map_or("", |AnchorId(id)| &self.references.anchors[id as usize].name)
    }

    pub fn anchors_of(&mut self, element: Element<'d>) {
        let is_link = element.is("a");
        let is_landmark = is_link || element.is_heading() || element.is("section");
        self.anchor(element.id(), if is_landmark { Keep::Always } else { Keep::IfLinked });
        if is_link {
            self.anchor(element.attr(Attr::Name), Keep::Always);
        }
    }

    /// Lets the next anchor of this name count instead of the one that the page has had.
    pub fn forget_anchor(&mut self, name: &str) {
        if let Some(AnchorId(id)) = self.anchor_ids.remove(name) {
            self.references.anchors[id as usize].keep = Keep::Never;
        }
    }

    /// Adds an anchor. As in a browser, the first of a name is the one that counts.
    pub fn anchor(&mut self, name: &'d str, keep: Keep) {
        if name.is_empty() {
            return;
        }
        let id = *self.anchor_ids.entry(name).or_insert_with(|| {
            let id = AnchorId(self.references.anchors.len() as u32);
            self.references.anchors.push(Anchor { name: name.into(), keep, heading: None });
            self.text.anchor(id);
            id
        });
        if keep == Keep::Always {
            self.last_anchor = Some(id);
        }
    }

    pub fn link(&mut self, href: impl Into<Cow<'d, str>>) -> LinkId {
        *self.link_ids.entry(href.into()).or_insert_with_key(|href| LinkId(self.references.links.push(href)))
    }

    pub fn href(&self, link: LinkId) -> &str {
        self.references.links.get(link.0)
    }
}
