//! Sends each of Doxygen's elements to its rule.

use super::{index, member, opening, section, summary};
use crate::dom::{Attr, Child, Element, cells, rows};
use crate::model::{Language, PageKind, Style, Text};
use crate::paths::href;
use crate::readers::common::headings::SECTION_RANK;
use crate::readers::common::{Chrome, Rules, Visit, Walk, headings, inline, table};
use rustc_hash::{FxHashMap, FxHashSet};

/// Below any heading of an author's.
const OWN_SECTION_RANK: u8 = 0;

#[derive(Default)]
pub struct Doxygen {
    pub stem: String,
    pub has_members: bool,
    /// The values that the summary lists for each enum, by its anchor.
    pub values: FxHashMap<String, Vec<Text>>,
    /// The types that the page's subject inherits members from.
    pub bases: Vec<Text>,
    /// Whether the walk is in a comment, where markup that looks like the generator's is not.
    pub is_in_comment: bool,
    /// The anchor of the member whose row is being read.
    pub row_anchor: Option<String>,
    /// Whether the page is one member's, whose name is then the chapter's title.
    pub is_member_page: bool,
    /// What tells that member from its overloads.
    pub overload: String,
    pub is_in_title: bool,
    /// The labels of the signature being read.
    pub labels: Option<Vec<String>>,
    /// The name in the heading before the next member, from 1.8.12 on.
    pub next_name: Option<String>,
    /// The name that the summary gives each member's anchor.
    pub names: FxHashMap<String, String>,
    /// The anchors that stand in rows of the summary.
    pub in_summary: FxHashSet<String>,
    /// What the content suggests that the page is.
    pub kind: Option<PageKind>,
    pub language: Option<Language>,
}

impl Doxygen {
    /// With CREATE_SUBDIRS even a link within the page goes by way of the site's top.
    pub fn is_own_page(&self, address: &str) -> bool {
        address.is_empty() || href::stem(address) == self.stem
    }
}

impl Rules for Doxygen {
    fn visit<'d>(walk: &mut Walk<'d, Self>, element: Element<'d>) -> Visit {
        let is_in_comment = walk.rules.is_in_comment;
        match (element.tag(), element.class()) {
            ("a", _) => return link(walk, element),
            ("img", class) => return picture(walk, element, class),
            ("span", "icon" | "arrow" | "legend") if !is_in_comment => walk.skip(Chrome::Decoration, element),
            ("div", "levels") if !is_in_comment => walk.skip(Chrome::Control, element),
            ("div", "navtab") => walk.skip(Chrome::Navigation, element),
            ("div", "toc") if is_table_of_contents(element) => walk.skip(Chrome::Navigation, element),
            ("div", "headertitle") => walk.skip(Chrome::Repetition, element),
            // The subtitle has them.
            ("span", "mlabels") | ("div", "ingroups") if walk.rules.is_in_title => {
                walk.skip(Chrome::Repetition, element)
            }
            ("small", _) if walk.rules.is_in_title && element.links().next().is_some() => {
                walk.skip(Chrome::Repetition, element)
            }
            ("span", "mlabel") => {
                walk.words(" ");
                walk.children(element);
                walk.words(" ");
            }
            ("span", "tt") => inline::styled(walk, Style::CODE, |walk| walk.children(element)),
            ("code", _) => return member::old_labels(walk, element),
            _ if walk.is_in_line() => return Visit::Plain,
            ("div", _) if is_navigation(element) && !is_in_comment => walk.skip(Chrome::Navigation, element),
            ("address", _) if is_footer(element) && !is_in_comment => walk.skip(Chrome::Footer, element),
            ("div", "memitem") => member::read(walk, element),
            ("div", "textblock" | "memdoc") => comment(walk, |walk| walk.children(element)),
            ("div", "compoundTemplParams") => member::template_head(walk, element),
            ("div", "groupHeader") => {
                let title = walk.line_of(element);
                headings::add(walk, SECTION_RANK + 1, title);
            }
            ("p" | "div", "formulaDsp") if element.elements().next().is_none() => {
                walk.skip(Chrome::Repetition, element);
                inline::formula(walk, &element.texts().collect::<String>())
            }
            ("p", "" | "definition") => return opening::definition(walk, element),
            ("h3", _) if member::is_old_template_head(element) && element.previous().is_none() => {
                member::template_head(walk, element)
            }
            ("h2", "memtitle") => {
                walk.rules.next_name = Some(member::name_in_title(element));
                walk.skip(Chrome::Repetition, element);
            }
            ("h2", class) if class == "groupheader" || walk.rules.has_members && !is_in_comment => {
                let title = walk.line_of(element);
                headings::add(walk, OWN_SECTION_RANK, title);
            }
            ("dl", _) => return section::read(walk, element),
            ("table", _) => return table(walk, element),
            _ => return Visit::Plain,
        }
        Visit::Done
    }
}

/// Reads an author's text.
pub fn comment<'d>(walk: &mut Walk<'d, Doxygen>, read: impl FnOnce(&mut Walk<'d, Doxygen>)) {
    let outer = std::mem::replace(&mut walk.rules.is_in_comment, true);
    headings::authored(walk, read);
    walk.rules.is_in_comment = outer;
}

/// A heading and links to the page's own sections, which the book's sidebar lists.
fn is_table_of_contents(toc: Element) -> bool {
    toc.links().all(|(href, _)| href.contains('#')) && toc.find(|each| each.class() == "level1").is_some()
}

pub fn is_navigation(element: Element) -> bool {
    element.is("div")
        && match element.class() {
            "qindex" | "navigation" | "navpath" | "nav" => true,
            "tabs" | "tabs2" | "tabs3" | "tabs4" => element.first().is_some_and(|list| list.is("ul")),
            _ => false,
        }
}

pub fn is_footer(element: Element) -> bool {
    element.class() == "footer"
        || element.is("address") && element.first().is_some_and(|first| first.is("small"))
}

fn table<'d>(walk: &mut Walk<'d, Doxygen>, table: Element<'d>) -> Visit {
    /// A summary opens with an empty row, a heading and perhaps a group's title and text.
    const OPENING_ROWS: usize = 6;
    let mut opening = rows(table).take(OPENING_ROWS).flat_map(cells).map(Element::class);
    let first_row = rows(table).next();
    match table.class() {
        "memberdecls" => summary::read(walk, table),
        "fieldtable" => summary::fields(walk, table),
        "mdTable" => member::read_old(walk, table),
        "directory" if first_row.is_some_and(|row| row.id().starts_with("row_")) => index::tree(walk, table),
        "directory" => index::member_list(walk, table),
        "classindex" => index::letters(walk, table),
        // Doxygen's own tables with no class never stand in a comment.
        "" if walk.rules.is_in_comment => return Visit::Plain,
        "" if first_row.is_some_and(|row| row.class() == "memlist") => index::member_list(walk, table),
        "" if member::follows_old_signature(table) => comment(walk, |walk| table::read_layout(walk, table)),
        "" if walk.rules.is_member_page && super::navigation::navtab(table).is_some() => {
            table::read_layout(walk, table)
        }
        "" if first_row.is_some_and(|row| row.find(|each| each.class() == "ah").is_some()) => {
            index::letters(walk, table)
        }
        "" => match opening.find(|class| !class.is_empty()) {
            Some("memItemLeft" | "memTemplParams" | "memTemplItemLeft") => summary::read(walk, table),
            Some("indexkey") => index::flat(walk, table),
            _ if first_row.is_some_and(|row| row.texts().next().is_none())
                && table.find(|each| each.is("h2")).is_some() =>
            {
                summary::read(walk, table);
            }
            _ => return Visit::Plain,
        },
        _ => return Visit::Plain,
    }
    Visit::Done
}

fn link<'d>(walk: &mut Walk<'d, Doxygen>, link: Element<'d>) -> Visit {
    let Some(address) = link.href() else {
        // A friend can have its anchor in the summary and again at its detail, which says more.
        let is_at_detail = || link.next().is_some_and(|next| matches!(next.class(), "memtitle" | "memitem"));
        if walk.rules.in_summary.contains(link.anchor_name()) && is_at_detail() {
            walk.rules.in_summary.remove(link.anchor_name());
            walk.references.forget_anchor(link.anchor_name());
            walk.anchors_of(link);
        }
        if ["pub-", "pro-", "pri-"].iter().any(|access| link.anchor_name().starts_with(access)) {
            walk.rules.kind = Some(PageKind::Type);
        }
        return Visit::Plain;
    };
    if address == "#" || address.starts_with("mai'+") {
        // An e-mail address, which a script would put together. From 1.18 on its pieces are in the link.
        let text = link.text();
        if text.contains('@') {
            inline::linked(walk, format!("mailto:{text}"), link)
        } else {
            walk.children(link)
        }
        return Visit::Done;
    }
    let (page, fragment) = href::split(address);
    if link.class().is_empty()
        && !fragment.is_empty()
        && !page.contains(':')
        && is_more_link(&walk.rules, link)
    {
        walk.skip(Chrome::Pointer, link);
        return Visit::Done;
    }
    if walk.rules.language.is_none() && super::recognise::line_number(fragment).is_some() {
        let beside = link.following().take(2).chain(link.preceding().take(2)).filter_map(Child::element);
        walk.rules.language = beside.into_iter().find_map(|file| Language::of_file(&file.text()));
    }
    Visit::Plain
}

/// "More...", in any language: it ends in dots, and leads from a brief to the text that goes on from it.
fn is_more_link(rules: &Doxygen, link: Element) -> bool {
    let (page, fragment) = href::split(link.href().unwrap_or_default());
    let is_last = link.following().all(|child| child.is_blank() || child.is("br") || child.is("p"));
    let is_in_row = || link.ancestors().take(4).any(|above| above.class() == "mdescRight");
    // A nameless enum or union has no link of its own, only a hash for an anchor.
    let is_hash = fragment.bytes().filter(u8::is_ascii_hexdigit).count() >= 32;
    let leads_on = if is_in_row() {
        fragment.ends_with("details") || is_last && (is_hash || rules.row_anchor.as_deref() == Some(fragment))
    } else {
        fragment.ends_with("details") && rules.is_own_page(page) && !rules.is_in_comment
    };
    leads_on && link.texts().last().is_some_and(|text| text.trim_end().ends_with("..."))
}

fn picture<'d>(walk: &mut Walk<'d, Doxygen>, picture: Element<'d>, class: &str) -> Visit {
    let (name, alt) = (href::file_name(picture.attr(Attr::Src)), picture.attr(Attr::Alt));
    let is_trigger =
        || picture.ancestors().take(2).any(|above| matches!(above.class(), "dynheader" | "inherit_header"));
    if (class.starts_with("formula") || name.starts_with("form_"))
        && alt.trim_start().starts_with(['$', '\\'])
    {
        // From 1.9.5 on, a formula has a second picture for dark pages.
        if !picture.has("dark-mode-visible") {
            inline::formula(walk, alt);
        }
        walk.skip(Chrome::Repetition, picture);
    } else if !walk.rules.is_in_comment && name.starts_with("ftv2") || is_trigger() {
        walk.skip(Chrome::Decoration, picture);
    } else {
        return Visit::Plain;
    }
    Visit::Done
}
