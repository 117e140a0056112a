//! The attributes of the usual elements, and the text of the smallest. In the tree each would be an allocation
//! and a counted reference, and the builder has no use for them.

use super::attr::Attr;
use ego_tree::NodeId;
use std::borrow::Cow;

/// That of an attribute or, with none, an element's text.
pub type Value<'p> = (Option<Attr>, Cow<'p, str>);

pub struct Aside<'p> {
    page: &'p str,
    values: Vec<Value<'p>>,
    /// Each element, in the order in which they were made, and where its values start.
    owners: Vec<(NodeId, usize)>,
}

impl<'p> Aside<'p> {
    pub fn new(page: &'p str) -> Self {
        const BYTES_PER_ELEMENT: usize = 128;
        let elements = page.len().min(1 << 20) / BYTES_PER_ELEMENT;
        Self { page, values: Vec::with_capacity(elements), owners: Vec::with_capacity(elements) }
    }

    pub fn add_element(&mut self, element: NodeId, attrs: &[(Attr, &str)]) {
        self.owners.push((element, self.values.len()));
        attrs.iter().for_each(|(attr, value)| self.add(Some(*attr), value));
    }

    /// Gives the latest element all that it holds.
    pub fn add_text(&mut self, text: &str) {
        self.add(None, text);
    }

    fn add(&mut self, name: Option<Attr>, value: &str) {
        let value = match self.page.substr_range(value) {
            Some(range) => Cow::Borrowed(&self.page[range]),
            None => Cow::Owned(value.to_owned()),
        };
        self.values.push((name, value));
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Finds the values of one element after another. It is quickest in the order in which they were made,
    /// which is that of the document unless the builder has moved some.
    pub fn finder<'a>(&'a self) -> impl FnMut(NodeId) -> &'a [Value<'p>] {
        let mut next = 0;
        move |element| {
            let (before, after) = self.owners.split_at(next);
            if before.last().is_some_and(|(owner, _)| *owner >= element)
                || after.first().is_some_and(|(owner, _)| *owner < element)
            {
                next = self.owners.partition_point(|(owner, _)| *owner < element);
            }
            let Some(&(_, start)) = self.owners.get(next).filter(|(owner, _)| *owner == element) else {
                return &[];
            };
            next += 1;
            &self.values[start..self.owners.get(next).map_or(self.values.len(), |(_, end)| *end)]
        }
    }
}
