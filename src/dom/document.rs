//! A parsed page as one list of nodes in document order, so that a subtree is a range of it.

use super::aside::Value;
use super::attr::{Attr, first_class};
use super::code_reader::RawCode;
use super::filter::Parsed;
use super::head::Head;
use ego_tree::{NodeId, NodeRef};
use rustc_hash::FxHashMap;
use std::ops::{Deref, Range};

/// The place of a node that does not exist.
const NONE: u32 = u32::MAX;

pub struct Document<'p> {
    nodes: Vec<Node<'p>>,
    /// Those of all elements, in order.
    attrs: Vec<(Attr, &'p str)>,
    parsed: &'p Parsed<'p>,
    /// For the place of each `pre` and `svg`, the key of what it holds.
    sources: FxHashMap<u32, NodeId>,
    pub head: &'p Head,
    /// The place after the content, if the generator marks it.
    pub end_of_content: Option<u32>,
}

struct Node<'p> {
    /// Empty for text.
    tag: &'p str,
    /// An element's first class, or the text.
    words: &'p str,
    /// A bit for each of its attributes, since most that are asked for are absent.
    present: u64,
    first_attr: u32,
    parent: u32,
    previous: u32,
    /// The place after its last descendant.
    end: u32,
}

impl<'p> Document<'p> {
    pub fn of(parsed: &'p Parsed<'p>) -> Self {
        let mut document = Self {
            nodes: Vec::with_capacity(parsed.html.tree.values().len() + parsed.aside.len()),
            attrs: Vec::with_capacity(parsed.aside.len()),
            parsed,
            sources: FxHashMap::default(),
            head: &parsed.head,
            end_of_content: None,
        };
        let (mut parent, mut previous, mut kept_aside) = (NONE, NONE, parsed.aside.finder());
        let mut next = parsed.html.tree.root().first_child();
        while let Some(mut source) = next {
            let at = document.nodes.len() as u32;
            document.add(source, kept_aside(source.id()), parent, previous);
            let end = document.nodes.len() as u32;
            if Some(source.id()) == parsed.last_of_content {
                document.end_of_content = Some(end);
            }

            next = source.first_child();
            if next.is_some() {
                (parent, previous) = (at, NONE);
                continue;
            }
            (next, previous) = (source.next_sibling(), at);
            while next.is_none()
                && let Some((node, above)) = document.nodes.get_mut(parent as usize).zip(source.parent())
            {
                node.end = end;
                (source, next, parent, previous) = (above, above.next_sibling(), node.parent, parent);
            }
        }
        document
    }

    /// Adds a node, with what was kept aside of it. The filter passes on only elements and texts.
    fn add(&mut self, source: NodeRef<'p, scraper::Node>, aside: &'p [Value], parent: u32, previous: u32) {
        let at = self.nodes.len() as u32;
        let scraper::Node::Element(element) = source.value() else {
            let words = source.value().as_text().map_or("", |text| text);
            return self.nodes.push(Node::text(words, at, parent, previous));
        };
        let (tag, first_attr) = (&*element.name.local, self.attrs.len() as u32);
        let (mut node, mut own_text) =
            (Node { tag, first_attr, ..Node::text("", at, parent, previous) }, None);
        let mut add_attr = |attr: Attr, value: &'p str| {
            node.present |= attr.bit();
            if attr == Attr::Class {
                node.words = first_class(value);
            }
            self.attrs.push((attr, value));
        };
        for (name, value) in &element.attrs {
            if let Some(attr) = Attr::of(&name.local) {
                add_attr(attr, value);
            }
        }
        for (name, value) in aside {
            match name {
                Some(attr) => add_attr(*attr, value),
                None => own_text = Some(Node::text(value, at + 1, at, NONE)),
            }
        }
        node.end += u32::from(own_text.is_some());
        self.nodes.push(node);
        self.nodes.extend(own_text);
        if matches!(tag, "pre" | "svg") {
            self.sources.insert(at, source.id());
        }
    }

    /// Every node, in order.
    pub fn all(&self) -> impl Iterator<Item = Child<'_>> {
        (0..self.nodes.len() as u32).filter_map(|at| self.child(at))
    }

    pub fn body(&self) -> Option<Element<'_>> {
        self.child(0)?.element()?.elements().find(|element| element.is("body"))
    }

    /// The node at a place in document order.
    pub fn child(&self, at: u32) -> Option<Child<'_>> {
        let node = self.nodes.get(at as usize)?;
        Some(if node.tag.is_empty() {
            Child::Text(Words { text: node.words, at })
        } else {
            Child::Element(Element { node, at, document: self })
        })
    }
}

impl<'p> Node<'p> {
    fn text(words: &'p str, at: u32, parent: u32, previous: u32) -> Self {
        Self { tag: "", words, present: 0, first_attr: 0, parent, previous, end: at + 1 }
    }
}

#[derive(Clone, Copy)]
pub struct Element<'d> {
    node: &'d Node<'d>,
    at: u32,
    document: &'d Document<'d>,
}

/// A node of text.
#[derive(Clone, Copy)]
pub struct Words<'d> {
    pub text: &'d str,
    at: u32,
}

impl Deref for Words<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

#[derive(Clone, Copy)]
pub enum Child<'d> {
    Element(Element<'d>),
    Text(Words<'d>),
}

impl<'d> Child<'d> {
    pub fn element(self) -> Option<Element<'d>> {
        if let Self::Element(element) = self { Some(element) } else { None }
    }

    pub fn text(self) -> Option<&'d str> {
        if let Self::Text(words) = self { Some(words.text) } else { None }
    }

    pub fn is(&self, tag: &str) -> bool {
        matches!(self, Self::Element(element) if element.is(tag))
    }

    pub fn is_blank(&self) -> bool {
        let Self::Text(text) = self else { return false };
        // Most texts show in their first bytes that they are not.
        !text.bytes().take(2).any(|byte| byte.is_ascii_graphic()) && text.chars().all(char::is_whitespace)
    }

    /// The places of the node and its descendants.
    pub fn places(self) -> Range<u32> {
        match self {
            Self::Element(element) => element.at..element.node.end,
            Self::Text(words) => words.at..words.at + 1,
        }
    }
}

impl<'d> From<Element<'d>> for Child<'d> {
    fn from(element: Element<'d>) -> Self {
        Self::Element(element)
    }
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl<'d> Element<'d> {
    pub fn tag(self) -> &'d str {
        self.node.tag
    }

    pub fn is(self, tag: &str) -> bool {
        self.tag() == tag
    }

    pub fn is_heading(self) -> bool {
        matches!(self.tag().as_bytes(), [b'h', b'1'..=b'6'])
    }

    /// The attribute's value; empty if it is absent.
    pub fn attr(self, attr: Attr) -> &'d str {
        if !self.has_attr(attr) {
            return "";
        }
        let mut own = self.document.attrs[self.node.first_attr as usize..].iter();
        own.find(|(each, _)| *each == attr).map_or("", |(_, value)| value)
    }

    pub fn has_attr(self, attr: Attr) -> bool {
        self.node.present & attr.bit() != 0
    }

    /// The value that its inline style gives a property.
    pub fn style(self, property: &str) -> Option<String> {
        super::style_value(self.attr(Attr::Style), property)
    }

    /// The source of this `svg`.
    pub fn drawing(self) -> Option<&'d str> {
        self.document.parsed.drawings.get(self.document.sources.get(&self.at)?).map(String::as_str)
    }

    pub fn id(self) -> &'d str {
        self.attr(Attr::Id)
    }

    /// The name by which a fragment finds the element.
    pub fn anchor_name(self) -> &'d str {
        if self.id().is_empty() && self.is("a") { self.attr(Attr::Name) } else { self.id() }
    }

    pub fn href(self) -> Option<&'d str> {
        Some(self.attr(Attr::Href)).filter(|href| !href.is_empty())
    }

    /// The first class, which is the one that says what a generator's element is.
    pub fn class(self) -> &'d str {
        self.node.words
    }

    pub fn classes(self) -> impl Iterator<Item = &'d str> {
        self.attr(Attr::Class).split_ascii_whitespace()
    }

    pub fn has(self, class: &str) -> bool {
        self.classes().any(|each| each == class)
    }

    /// The siblings that start at `first` and end before `end`.
    fn siblings(self, first: u32, end: u32) -> impl Iterator<Item = Child<'d>> {
        let at = move |place: u32| if place < end { self.document.child(place) } else { None };
        std::iter::successors(at(first), move |child| at(child.places().end))
    }

    pub fn children(self) -> impl Iterator<Item = Child<'d>> {
        self.siblings(self.at + 1, self.node.end)
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.children().filter_map(Child::element)
    }

    /// The first child that is not white space, if it is an element.
    pub fn first(self) -> Option<Self> {
        self.children().find(|child| !child.is_blank())?.element()
    }

    fn below(self) -> impl Iterator<Item = Child<'d>> {
        (self.at + 1..self.node.end).filter_map(move |at| self.document.child(at))
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.below().filter_map(Child::element)
    }

    pub fn find(self, wanted: impl Fn(Self) -> bool) -> Option<Self> {
        self.descendants().find(|element| wanted(*element))
    }

    pub fn links(self) -> impl Iterator<Item = (&'d str, Self)> {
        self.descendants().filter(|element| element.is("a")).filter_map(|link| Some((link.href()?, link)))
    }

    pub fn parent(self) -> Option<Self> {
        self.document.child(self.node.parent)?.element()
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |element| element.parent())
    }

    /// The later siblings.
    pub fn following(self) -> impl Iterator<Item = Child<'d>> {
        self.siblings(self.node.end, self.parent().map_or(0, |parent| parent.node.end))
    }

    /// The earlier siblings, nearest first.
    pub fn preceding(self) -> impl Iterator<Item = Child<'d>> {
        let before = move |child: &Child| {
            self.document.child(self.document.nodes[child.places().start as usize].previous)
        };
        std::iter::successors(before(&self.into()), before)
    }

    /// The next sibling that is not white space, if it is an element.
    pub fn next(self) -> Option<Self> {
        self.following().find(|child| !child.is_blank())?.element()
    }

    /// The previous sibling that is not white space, if it is an element.
    pub fn previous(self) -> Option<Self> {
        self.preceding().find(|child| !child.is_blank())?.element()
    }

    pub fn texts(self) -> impl Iterator<Item = &'d str> {
        self.below().filter_map(Child::text)
    }

    /// All text below, with white space collapsed.
    pub fn text(self) -> String {
        super::collapsed(&self.texts().collect::<String>())
    }

    /// What this `pre` holds.
    pub fn code(self) -> Option<&'d RawCode> {
        self.document.parsed.codes.get(self.is("pre").then(|| self.document.sources.get(&self.at))??)
    }
}

/// A table's own rows, not those of tables within it.
pub fn rows(table: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    table.elements().flat_map(Element::elements).filter(|row| row.is("tr"))
}

pub fn cells(row: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    row.elements().filter(|cell| matches!(cell.tag(), "td" | "th"))
}
