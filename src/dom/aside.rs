//! The attributes of the usual elements. In the tree each list would be an allocation, and each value a
//! counted reference.

use super::attr::Attr;
use ego_tree::NodeId;
use std::borrow::Cow;

#[derive(Default)]
pub struct Aside<'p> {
    attrs: Vec<(Attr, Cow<'p, str>)>,
    /// Each element, in the order in which they were made, and where its attributes end.
    owners: Vec<(NodeId, usize)>,
}

impl<'p> Aside<'p> {
    pub fn add(&mut self, owner: NodeId, attrs: impl Iterator<Item = (Attr, Cow<'p, str>)>) {
        self.attrs.extend(attrs);
        self.owners.push((owner, self.attrs.len()));
    }

    pub fn len(&self) -> usize {
        self.attrs.len()
    }

    /// Finds the attributes of one element after another. It is quickest in the order in which they were
    /// made, which is that of the document unless the builder has moved some.
    pub fn finder<'a>(&'a self) -> impl FnMut(NodeId) -> &'a [(Attr, Cow<'p, str>)] {
        let mut next = 0;
        move |element| {
            let (before, after) = self.owners.split_at(next);
            if before.last().is_some_and(|(owner, _)| *owner >= element)
                || after.first().is_some_and(|(owner, _)| *owner < element)
            {
                next = self.owners.partition_point(|(owner, _)| *owner < element);
            }
            let Some(&(_, end)) = self.owners.get(next).filter(|(owner, _)| *owner == element) else {
                return &[];
            };
            let start = self.owners[..next].last().map_or(0, |(_, end)| *end);
            next += 1;
            &self.attrs[start..end]
        }
    }
}
