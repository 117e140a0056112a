//! Sends each of Javadoc's elements to its rule.

use super::recognise::is_old_navbar;
use super::{member, notes, summary};
use crate::dom::Element;
use crate::model::{MemberKind, PageKind, Text};
use crate::readers::common::headings::SECTION_RANK;
use crate::readers::common::{Chrome, Rules, Visit, Walk, headings, title};

/// Lists that only lay the page out.
const LAYOUT_LISTS: [&str; 7] = [
    "blockList",
    "blockListLast",
    "block-list",
    "summary-list",
    "details-list",
    "member-list",
    "block-list-details",
];

#[derive(Default)]
pub struct Javadoc {
    pub kind: PageKind,
    /// Whether the page is from 6 or earlier, which have tables and no containers.
    pub is_old: bool,
    pub title: Option<String>,
    pub has_ended: bool,
    /// Whether the walk is in a comment, where markup that looks like the generator's is not.
    pub is_in_comment: bool,
    pub has_declaration: bool,
    pub type_kind: Option<MemberKind>,
    /// Before 7, whether a titled table has ended the type's own description.
    pub has_sections: bool,
    /// A heading that waits for the signature or the list of inherited members after it.
    pub heading: Option<Text>,
    /// Whether captions are subheadings, as they are once one has followed a heading directly.
    pub captions_nest: bool,
    /// The tabs of the next summary: the class that marks each one's rows, and its label.
    pub tabs: Vec<(String, String)>,
    /// A row's link to one of the site's own pages that leads to its old host.
    pub unmirrored: Option<String>,
}

impl Javadoc {
    pub fn new(kind: PageKind, is_old: bool) -> Self {
        Self { kind, is_old, ..Self::default() }
    }
}

impl Rules for Javadoc {
    fn visit<'d>(walk: &mut Walk<'d, Self>, element: Element<'d>) -> Visit {
        let tag = element.tag();
        match tag {
            _ if walk.rules.has_ended => {
                walk.skip(Chrome::Footer, element);
                return Visit::Done;
            }
            "button" if !walk.rules.is_in_comment || element.class().contains("copy") => {
                walk.skip(Chrome::Control, element);
                return Visit::Done;
            }
            "img" if is_link_icon(element) => {
                walk.skip(Chrome::Decoration, element);
                return Visit::Done;
            }
            // A module's graph is there twice: small, and in full for a pointer that rests on it.
            "img" if is_enlarged_graph(element) => {
                walk.skip(Chrome::Repetition, element);
                return Visit::Done;
            }
            "span" | "a" if matches!(element.class(), "search-tag-result" | "searchTagResult") => {
                walk.references.keep_as_term(element.id(), &element.text());
                return Visit::Plain;
            }
            "span" if matches!(element.class(), "vertical-separator" | "verticalSeparator") => {
                walk.words(" | ");
                walk.skip(Chrome::Decoration, element);
                return Visit::Done;
            }
            "a" | "span" | "br" => return Visit::Plain,
            _ if walk.is_in_line() => return Visit::Plain,
            "code" => return member::inherited(walk, element),
            "b" if walk.rules.is_old => return notes::old_deprecated_type(walk, element),
            "pre" => return member::preformatted(walk, element),
            "dl" => return notes::read(walk, element),
            _ if element.is_heading() => return heading(walk, element),
            _ => {}
        }
        match (tag, element.class()) {
            ("div", "block") => notes::block(walk, element),
            ("div", "deprecation-block" | "deprecationBlock") => {
                notes::deprecation(walk, &element.children().collect::<Vec<_>>())
            }
            (
                "div",
                "member-signature" | "memberSignature" | "type-signature" | "package-signature"
                | "module-signature",
            ) => {
                member::signature(walk, element);
            }
            ("div", "summary-table" | "details-table") => summary::grid(walk, element),
            // A subtitle names the package, except in 7, where it also holds a package's or the overview's text.
            ("div", "subTitle" | "sub-title" | "navPadding")
                if element.find(|each| each.class() == "block").is_none() =>
            {
                walk.skip(Chrome::Navigation, element)
            }
            ("div" | "ul", "inheritance") => member::inheritance(walk, element),
            ("div", "caption") if !walk.rules.is_in_comment => summary::caption(walk, element),
            ("div", "table-tabs" | "")
                if let Some(tab) =
                    element.first().filter(|tab| tab.is("button") && tab.class().starts_with("active")) =>
            {
                summary::tabs(walk, element, tab);
            }
            ("ul", class) if LAYOUT_LISTS.contains(&class) => walk.container(element),
            ("table", _) if is_old_navbar(element) => end(walk, element),
            ("table", _) => return summary::table(walk, element),
            ("footer", _) | ("p", "legalCopy" | "legal-copy") if !walk.rules.is_in_comment => {
                end(walk, element)
            }
            ("hr", _) if !walk.rules.is_in_comment || walk.rules.is_old => walk.flush(),
            ("p", _)
                if walk.rules.kind != PageKind::Type
                    && !walk.rules.is_in_comment
                    && points_to_description(element) =>
            {
                walk.skip(Chrome::Pointer, element)
            }
            _ => return Visit::Plain,
        }
        Visit::Done
    }
}

fn end<'d>(walk: &mut Walk<'d, Javadoc>, footer: Element<'d>) {
    walk.rules.has_ended = true;
    walk.skip(Chrome::Footer, footer);
}

fn is_enlarged_graph(picture: Element) -> bool {
    let link = picture.parent().filter(|span| span.is("span")).and_then(Element::parent);
    link.is_some_and(|link| matches!(link.class(), "module-graph" | "moduleGraph" | "sealed-graph"))
}

/// The script of 21 and later adds one to each heading, and a browser saves it.
fn is_link_icon(picture: Element) -> bool {
    picture.parent().is_some_and(|link| link.class() == "anchor-link")
}

/// Reads an author's text.
pub fn comment<'d>(walk: &mut Walk<'d, Javadoc>, read: impl FnOnce(&mut Walk<'d, Javadoc>)) {
    let outer = std::mem::replace(&mut walk.rules.is_in_comment, true);
    headings::authored(walk, read);
    walk.rules.is_in_comment = outer;
}

/// Up to 8, "See: Description" follows the first sentence of a package or an overview, outside the comment.
fn points_to_description(paragraph: Element) -> bool {
    let is_pointer = |href: &str| {
        ["#package", "#overview"].iter().any(|start| href.starts_with(start)) && href.ends_with("description")
    };
    paragraph.links().any(|(href, _)| is_pointer(href)) && paragraph.links().count() == 1
}

fn heading<'d>(walk: &mut Walk<'d, Javadoc>, heading: Element<'d>) -> Visit {
    if member::is_member_heading(&walk.rules, heading) {
        walk.rules.heading = Some(walk.line_of(heading));
        return Visit::Done;
    }
    if walk.rules.is_in_comment {
        return Visit::Plain;
    }
    if walk.rules.title.is_none() && is_title(&walk.rules, heading) {
        let title = title::read(walk, heading);
        // Before 7 the package stands on a line of its own above a type's name.
        let package =
            heading.elements().next().filter(|first| first.is("font")).map_or_default(Element::text);
        let has_package = walk.rules.kind == PageKind::Type && heading.elements().any(|each| each.is("br"));
        let own = title.strip_prefix(package.trim()).filter(|_| has_package).unwrap_or(&title);
        walk.rules.title = Some(own.trim().to_owned());
        return Visit::Done;
    }
    walk.rules.captions_nest = false;
    if walk.rules.kind != PageKind::Type || walk.rules.is_old {
        return Visit::Plain;
    }
    let text = walk.line_of(heading);
    headings::add(walk, SECTION_RANK, text);
    Visit::Done
}

fn is_title(rules: &Javadoc, heading: Element) -> bool {
    let is_letter = || heading.previous().is_some_and(|anchor| anchor.anchor_name().starts_with('_'));
    let is_in_header = heading.parent().is_some_and(|parent| parent.class() == "header");
    heading.is("h1")
        || heading.is("h2")
            && if rules.is_old { !is_letter() } else { is_in_header && heading.class() == "title" }
}
