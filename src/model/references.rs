//! What a page points at and what can point into it. Links stay symbolic until the plan resolves them.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// An index into [`References::links`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LinkId(pub u32);

/// An index into [`References::anchors`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AnchorId(pub u32);

#[derive(Default)]
pub struct References {
    /// Each distinct `href` and `src`, as written.
    pub links: Strings,
    /// For each, whether the chapter has it. A summary's row keeps only one of its own.
    pub is_link_used: Vec<bool>,
    pub anchors: Vec<Anchor>,
    /// The text of each heading, in order.
    pub headings: Strings,
    pub symbols: Vec<Symbol>,
}

pub struct Anchor {
    pub name: Box<str>,
    pub keep: Keep,
    /// The heading that it stands just before.
    pub heading: Option<u32>,
    /// That heading, or else the one that it stands under.
    pub section: Option<u32>,
}

/// When an anchor is written to the chapter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// It marks a member or a section, so other sites may link to it.
    Always,
    /// It is the id of a row or a box, of interest only if the site links to it.
    IfLinked,
    /// It was in content that the reader dropped.
    Never,
}

/// A member, as the search lists it.
pub struct Symbol {
    pub name: Box<str>,
    /// The scope, where it is not the page's own subject.
    pub owner: Option<Box<str>>,
    pub kind: super::MemberKind,
    pub anchor: AnchorId,
    /// What tells it from its overloads, whether it has any or not.
    pub overload: Box<str>,
}

/// Many short strings in two allocations.
#[derive(Default)]
pub struct Strings {
    chars: String,
    ranges: Vec<Range<u32>>,
}

impl Strings {
    pub fn push(&mut self, string: &str) -> u32 {
        let start = self.chars.len() as u32;
        self.chars.push_str(string);
        self.ranges.push(start..self.chars.len() as u32);
        self.ranges.len() as u32 - 1
    }

    pub fn get(&self, index: u32) -> &str {
        let range = &self.ranges[index as usize];
        &self.chars[range.start as usize..range.end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ranges.len() as u32).map(|index| self.get(index))
    }

    pub fn shrink(&mut self) {
        self.chars.shrink_to_fit();
        self.ranges.shrink_to_fit();
    }
}
