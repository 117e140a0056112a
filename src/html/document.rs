//! A parsed page, and the one entry point that makes it.

use super::sieve::Sieve;
use super::tokens::{Attr, StartTag, first_class, tokenize};
use crate::limits::{Exceeded, Limits};
use crate::model::Text;
use ego_tree::NodeRef;
use html5ever::{LocalName, local_name};
use scraper::{Html, Node};

pub struct Parsing<'a> {
    pub limits: &'a Limits,
    /// Whether to keep the links that a generator puts into code.
    pub links_in_code: bool,
    /// Elements that are skipped with all that they hold.
    pub is_chrome: &'a (dyn Fn(&StartTag) -> bool + Sync),
    pub boundary: fn(&StartTag) -> Option<Boundary>,
}

/// An element that only a generator writes, where what an author left open ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boundary {
    /// Ends styles and code. It may stand in one of the generator's own tables.
    Styles,
    /// Also ends tables, and the comment that they kept from ending.
    Comment,
}

pub fn parse(html: &str, parsing: &Parsing) -> Result<Document, Exceeded> {
    let mut sieve = Sieve::new(parsing, html);
    tokenize(html, &mut sieve);
    sieve.into_document()
}

pub struct Document {
    html: Html,
    pub head: Head,
    codes: Vec<RawCode>,
}

/// What the page says outside its content.
#[derive(Default)]
pub struct Head {
    pub title: String,
    pub language: Option<String>,
    pub generator: String,
    /// The page's own public address.
    pub canonical: Option<String>,
    pub stylesheets: Vec<String>,
    /// Where the page sends the browser at once.
    pub refresh: Option<String>,
    /// The name and the source of each frame.
    pub frames: Vec<(String, String)>,
    pub comments: Vec<String>,
    pub loads_mathjax: bool,
    pub math_config: String,
}

impl Head {
    pub(super) fn note(&mut self, tag: &StartTag) {
        let owned = |attr: Attr| Some(tag.attr(attr).trim().to_owned()).filter(|value| !value.is_empty());
        match tag.name {
            "html" => self.language = self.language.take().or(owned(Attr::Lang)),
            "meta" => match tag.attr(Attr::Name).to_ascii_lowercase().as_str() {
                "generator" => self.generator = tag.attr(Attr::Content).to_owned(),
                "og:url" => self.canonical = owned(Attr::Content),
                "refresh" => {
                    let target = tag.attr(Attr::Content).split_once(';').map(|(_, target)| target.trim());
                    let has_key =
                        |target: &&str| target.get(..4).is_some_and(|key| key.eq_ignore_ascii_case("url="));
                    let url = target.filter(has_key).map(|target| &target[4..]).or(target);
                    self.refresh = url.map(|url| url.trim_matches(['\'', '"']).to_owned());
                }
                _ => {}
            },
            "link" => match tag.attr(Attr::Rel).to_ascii_lowercase().as_str() {
                "stylesheet" => self.stylesheets.extend(owned(Attr::Href)),
                "canonical" => self.canonical = owned(Attr::Href),
                _ => {}
            },
            "frame" => self.frames.push((tag.attr(Attr::Name).to_owned(), tag.attr(Attr::Src).to_owned())),
            "iframe" if tag.attr(Attr::Name) == "classFrame" => {
                self.frames.push(("classFrame".to_owned(), tag.attr(Attr::Src).to_owned()));
            }
            "script" => self.loads_mathjax |= tag.attr(Attr::Src).to_ascii_lowercase().contains("mathjax"),
            _ => {}
        }
    }

    pub(super) fn note_text(&mut self, element: &str, text: &str) {
        match element {
            "title" if self.title.is_empty() => self.title = Text::plain(text).as_str().to_owned(),
            "script" if text.contains("MathJax") => {
                self.loads_mathjax = true;
                self.math_config.push_str(text);
            }
            _ => {}
        }
    }
}

/// A code block as the streaming reader leaves it. Offsets are into `text`.
#[derive(Default)]
pub struct RawCode {
    pub text: String,
    pub(super) marks: Vec<(usize, Mark)>,
    pub(super) numbers: Vec<(usize, u32)>,
    pub(super) language: Option<Box<str>>,
    pub(super) is_verbatim: bool,
}

pub(super) enum Mark {
    Link(Box<str>),
    LinkEnd,
    Anchor(Box<str>),
    /// The source and the alternative text.
    Picture(Box<str>, Box<str>),
}

impl RawCode {
    pub fn has_picture(&self, file_name: &str) -> bool {
        self.marks
            .iter()
            .any(|(_, mark)| matches!(mark, Mark::Picture(source, _) if source.ends_with(file_name)))
    }

    pub fn is_numbered(&self) -> bool {
        let first = self.text.trim_start().as_bytes();
        !self.numbers.is_empty()
            || first.starts_with(b"00") && first.get(..5).is_some_and(|n| n.iter().all(u8::is_ascii_digit))
    }
}

impl Document {
    pub(super) fn new(html: Html, head: Head, codes: Vec<RawCode>) -> Self {
        Self { html, head, codes }
    }

    pub fn body(&self) -> Option<Element<'_>> {
        let html = self.html.tree.root().children().find_map(|node| Element::wrap(node, self))?;
        html.elements().find(|element| element.is("body"))
    }
}

#[derive(Clone, Copy)]
pub struct Element<'d> {
    node: NodeRef<'d, Node>,
    data: &'d scraper::node::Element,
    document: &'d Document,
}

#[derive(Clone, Copy)]
pub enum Child<'d> {
    Element(Element<'d>),
    Text(&'d str),
}

impl<'d> Child<'d> {
    pub fn element(self) -> Option<Element<'d>> {
        if let Self::Element(element) = self { Some(element) } else { None }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim().is_empty())
    }
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node.id() == other.node.id()
    }
}

impl<'d> Element<'d> {
    fn wrap(node: NodeRef<'d, Node>, document: &'d Document) -> Option<Self> {
        node.value().as_element().map(|data| Self { node, data, document })
    }

    fn child(self, node: NodeRef<'d, Node>) -> Option<Child<'d>> {
        match node.value() {
            Node::Text(text) => Some(Child::Text(text)),
            _ => Self::wrap(node, self.document).map(Child::Element),
        }
    }

    pub fn tag(self) -> &'d str {
        &self.data.name.local
    }

    pub fn is(self, tag: &str) -> bool {
        self.tag() == tag
    }

    pub fn is_heading(self) -> bool {
        matches!(self.tag().as_bytes(), [b'h', b'1'..=b'6'])
    }

    /// The attribute's value; empty if it is absent.
    pub fn attr(self, attr: Attr) -> &'d str {
        let wanted = local_name(attr);
        self.data.attrs.iter().find(|(name, _)| name.local == wanted).map_or("", |(_, value)| value)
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
        first_class(self.attr(Attr::Class))
    }

    pub fn classes(self) -> impl Iterator<Item = &'d str> {
        self.attr(Attr::Class).split_ascii_whitespace()
    }

    pub fn has(self, class: &str) -> bool {
        self.classes().any(|each| each == class)
    }

    pub fn children(self) -> impl Iterator<Item = Child<'d>> {
        self.node.children().filter_map(move |node| self.child(node))
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.node.children().filter_map(move |node| Self::wrap(node, self.document))
    }

    /// The first child that is not white space, if it is an element.
    pub fn first(self) -> Option<Self> {
        self.children().find(|child| !child.is_blank())?.element()
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.node.descendants().skip(1).filter_map(move |node| Self::wrap(node, self.document))
    }

    pub fn find(self, wanted: impl Fn(Self) -> bool) -> Option<Self> {
        self.descendants().find(|element| wanted(*element))
    }

    pub fn links(self) -> impl Iterator<Item = (&'d str, Self)> {
        self.descendants().filter(|element| element.is("a")).filter_map(|link| Some((link.href()?, link)))
    }

    pub fn parent(self) -> Option<Self> {
        Self::wrap(self.node.parent()?, self.document)
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |element| element.parent())
    }

    /// The later siblings.
    pub fn following(self) -> impl Iterator<Item = Child<'d>> {
        self.node.next_siblings().filter_map(move |node| self.child(node))
    }

    /// The earlier siblings, nearest first.
    pub fn preceding(self) -> impl Iterator<Item = Child<'d>> {
        self.node.prev_siblings().filter_map(move |node| self.child(node))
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
        self.node.descendants().filter_map(|node| node.value().as_text().map(|text| &**text))
    }

    /// All text below, with white space collapsed.
    pub fn text(self) -> String {
        Text::plain(&self.texts().collect::<String>()).as_str().to_owned()
    }

    /// The code block that this `pre` stands for.
    pub fn code(self) -> Option<&'d RawCode> {
        self.document.codes.get(self.is("pre").then(|| self.attr(Attr::Start))?.parse::<usize>().ok()?)
    }
}

pub(super) fn local_name(attr: Attr) -> LocalName {
    match attr {
        Attr::Class => local_name!("class"),
        Attr::Id => local_name!("id"),
        Attr::Name => local_name!("name"),
        Attr::Href => local_name!("href"),
        Attr::Src => local_name!("src"),
        Attr::Alt => local_name!("alt"),
        Attr::Colspan => local_name!("colspan"),
        Attr::Rowspan => local_name!("rowspan"),
        Attr::Usemap => local_name!("usemap"),
        Attr::Shape => local_name!("shape"),
        Attr::Coords => local_name!("coords"),
        Attr::Start => local_name!("start"),
        Attr::Style => local_name!("style"),
        Attr::Color => local_name!("color"),
        Attr::Content => local_name!("content"),
        Attr::Rel => local_name!("rel"),
        Attr::Lang => local_name!("lang"),
    }
}
