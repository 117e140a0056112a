//! Collects a page's anchors, links and symbols as the walk meets them.

use crate::dom::{Attr, Document, Element};
use crate::model::{Anchor, AnchorId, Keep, LinkId, Member, MemberKind, References, Symbol};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::borrow::Cow;

#[derive(Default)]
pub struct Collector<'d> {
    found: References,
    link_ids: FxHashMap<Cow<'d, str>, LinkId>,
    anchor_ids: FxHashMap<&'d str, AnchorId>,
    /// The latest anchor that marks a member or a section, until a symbol takes it.
    last_anchor: Option<AnchorId>,
    /// The anchors that members have taken.
    declared: FxHashSet<AnchorId>,
    /// The page's image maps, once one has been asked for.
    maps: Option<FxHashMap<&'d str, Element<'d>>>,
}

impl<'d> Collector<'d> {
    /// With room for the links of a usual page of this size.
    pub fn for_page(size: usize) -> Self {
        const BYTES_PER_LINK: usize = 512;
        let link_ids = FxHashMap::with_capacity_and_hasher(size / BYTES_PER_LINK, FxBuildHasher);
        Self { link_ids, ..Self::default() }
    }

    pub fn into_references(self) -> References {
        self.found
    }

    /// Gives a member the latest anchor, and lists it as a symbol.
    pub fn declare(&mut self, member: &mut Member) {
        member.anchor = self.last_anchor.take().filter(|_| !member.name.is_empty());
        if let Some(anchor) = member.anchor {
            self.declared.insert(anchor);
            let (name, owner, overload) = (
                member.name.as_str().into(),
                member.owner.as_deref().map(Into::into),
                member.overload.as_str().into(),
            );
            self.found.symbols.push(Symbol { name, owner, kind: member.kind, anchor, overload });
        }
    }

    pub fn anchor_named(&self, name: &str) -> Option<AnchorId> {
        self.anchor_ids.get(name).copied()
    }

    /// Lists an anchor that the page has had as that of an index term.
    pub fn keep_as_term(&mut self, anchor: &str, term: &str) {
        if let Some(&anchor) = self.anchor_ids.get(anchor).filter(|_| !term.is_empty()) {
            self.found.anchors[anchor.0 as usize].keep = Keep::Always;
            self.found.symbols.push(Symbol {
                name: term.into(),
                owner: None,
                kind: MemberKind::Term,
                anchor,
                overload: "".into(),
            });
        }
    }

    /// The name of the latest anchor that marks a member or a section.
    pub fn last_anchor(&self) -> &str {
        self.last_anchor.map_or("", |AnchorId(id)| &self.found.anchors[id as usize].name)
    }

    /// Lets the next anchor of this name count instead of the one that the page has had.
    pub fn forget_anchor(&mut self, name: &str) {
        if let Some(AnchorId(id)) = self.anchor_ids.remove(name) {
            self.found.anchors[id as usize].keep = Keep::Never;
        }
    }

    /// Notes an anchor, and returns it if it is new. As in a browser, the first of a name counts.
    pub(super) fn anchor(&mut self, name: &'d str, keep: Keep) -> Option<AnchorId> {
        if name.is_empty() {
            return None;
        }
        let next = AnchorId(self.found.anchors.len() as u32);
        let id = *self.anchor_ids.entry(name).or_insert(next);
        // javadoc 8 gives overloads with a type variable one anchor, and another of their own before it.
        let follows_own = id != next
            && self.declared.contains(&id)
            && self.last_anchor.is_some_and(|last| last.0 + 1 == next.0);
        if keep == Keep::Always && !follows_own {
            self.last_anchor = Some(id);
        }
        if id != next {
            return None;
        }
        self.found.anchors.push(Anchor { name: name.into(), keep, heading: None, section: None });
        Some(id)
    }

    pub fn link(&mut self, href: impl Into<Cow<'d, str>>) -> LinkId {
        *self.link_ids.entry(href.into()).or_insert_with_key(|href| LinkId(self.found.links.push(href)))
    }

    pub fn href(&self, link: LinkId) -> &str {
        self.found.links.get(link.0)
    }

    pub(super) fn image_map(&mut self, document: &'d Document, name: &str) -> Option<Element<'d>> {
        let maps = self.maps.get_or_insert_with(|| {
            let maps =
                document.body().into_iter().flat_map(Element::descendants).filter(|each| each.is("map"));
            maps.flat_map(|map| [(map.id(), map), (map.attr(Attr::Name), map)])
                .filter(|(name, _)| !name.is_empty())
                .collect()
        });
        maps.get(name).copied()
    }
}
