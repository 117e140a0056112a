//! The regions of a page: where its content is, and what its title, nav-path and kind are.

use super::rules::{Doxygen, is_footer, is_navigation};
use super::{index, navigation, opening, recognise};
use crate::dom::{Child, Element};
use crate::limits::Exceeded;
use crate::model::{Language, PageKind, Part, Subtitle, Text};
use crate::paths::CatalogPath;
use crate::paths::href;
use crate::readers::common::about::{about, after};
use crate::readers::common::{Content, NavItem, NavLink, Outline, Source, Walk, code, title};

/// The parts of a page that stand before or around its content.
#[derive(Default)]
struct Regions<'d> {
    /// Everything before the content, in document order.
    header: Vec<Element<'d>>,
    title: Option<Element<'d>>,
    contents: Option<Element<'d>>,
    content: Vec<Child<'d>>,
}

impl<'d> Regions<'d> {
    fn of(source: &Source<'d>) -> Self {
        let (body, end) = (source.body, source.document.end_of_content);
        let contents = body.find(|element| element.is("div") && element.has("contents"));
        let first =
            contents.or_else(|| body.find(is_navigation)).or_else(|| body.find(|element| element.is("h1")));
        let header: Vec<_> =
            body.descendants().take_while(|element| first.is_some_and(|first| *element != first)).collect();
        let mut content: Vec<Child> = match (contents, first) {
            (Some(contents), _) => contents.children().collect(),
            (None, Some(first)) => std::iter::once(Child::Element(first)).chain(first.following()).collect(),
            (None, None) => body.children().collect(),
        };
        // An author's stray `</div>` ends the box early, and the members then follow it.
        if let Some(contents) = contents {
            let rest: Vec<_> = after(contents).collect();
            let last = rest.iter().rposition(|child| {
                child.element().is_some_and(|each| matches!(each.class(), "memitem" | "memberdecls"))
            });
            // From 1.7.5 on a comment marks the true end.
            let is_marked = |child: &&Child| end.is_some_and(|end| child.places().start < end);
            content.extend(
                &rest[..last.map_or(0, |last| last + 1).max(rest.iter().take_while(is_marked).count())],
            );
        }
        let is_past_content = |child: &Child| {
            end.is_none_or(|end| child.places().start >= end) && child.element().is_some_and(is_footer)
        };
        content.truncate(content.iter().position(is_past_content).unwrap_or(content.len()));

        let elements = || content.iter().filter_map(|child| child.element());
        let boxed =
            header.iter().copied().chain(elements()).rfind(|element| element.class() == "headertitle");
        let title = match boxed {
            Some(boxed) => boxed.find(|element| element.class() == "title" || element.is("h1")),
            None => elements()
                .find(|element| !is_navigation(*element) && !matches!(element.tag(), "a" | "p" | "br"))
                .filter(|first| first.is("h1")),
        };
        Self { header, title, contents, content }
    }

    /// The header, and the navigation that old pages put first in their content.
    fn navigation(&self) -> impl Iterator<Item = Element<'d>> {
        let leading = self.elements().take_while(|element| is_navigation(*element));
        self.header
            .iter()
            .copied()
            .chain(leading.flat_map(|element| std::iter::once(element).chain(element.descendants())))
    }

    fn elements(&self) -> impl Iterator<Item = Element<'d>> {
        self.content.iter().filter_map(|child| child.element())
    }

    fn is_prose(&self) -> bool {
        self.header.iter().any(|element| element.class() == "PageDoc")
    }

    fn footer(&self) -> impl Iterator<Item = Child<'d>> {
        let last = self.elements().last().or(self.contents);
        last.into_iter().flat_map(after).skip_while(|child| child.element().is_none())
    }
}

pub fn read<'d>(source: &Source<'d>) -> Result<(Outline, Content), Exceeded> {
    let regions = Regions::of(source);
    let stem = source.stem;
    let navtab = regions.elements().find(|each| each.is("table")).and_then(navigation::navtab);
    let mut walk = source.walk(Doxygen {
        is_member_page: navtab.is_some(),
        stem: stem.to_owned(),
        has_members: source
            .body
            .find(|each| matches!(each.class(), "memitem" | "memItemLeft" | "memTemplItemLeft" | "mdTable"))
            .is_some(),
        ..Doxygen::default()
    });
    let mut outline = Outline {
        root: Some(recognise::site_root(source.path).to_owned()),
        menu: navigation::tabs(source, regions.navigation()),
        can_name_site: true,
        has_known_theme: regions.contents.is_some() || regions.navigation().any(is_navigation),
        // A link to another project has the class `elRef`.
        unmirrored: source
            .body
            .links()
            .find(|(href, link)| link.class() == "el" && href.starts_with("http"))
            .map(|(href, _)| href.to_owned()),
        ..Outline::default()
    };
    let is_nav_path = |element: &Element| element.is("div") && matches!(element.class(), "navpath" | "nav");
    let in_footer = regions
        .footer()
        .filter_map(Child::element)
        .flat_map(|each| std::iter::once(each).chain(each.descendants()));
    if let Some(nav_path) = regions.navigation().chain(in_footer).find(is_nav_path) {
        outline.crumbs = navigation::crumbs(source, nav_path);
    }

    let project =
        regions.header.iter().find(|element| element.id() == "projectname").map(|name| project_name(*name));
    let (prefix, window_title) =
        source.document.head.title.split_once(": ").unwrap_or(("", &source.document.head.title));
    let subtitle =
        regions.title.map_or_default(|title| read_title(source, &mut walk, title, &regions, &mut outline));
    if outline.title.is_empty() {
        window_title.clone_into(&mut outline.title);
    }

    let listing = regions.elements().find(|each| each.code().is_some_and(code::is_numbered));
    let is_source = stem.ends_with("_source") || stem.ends_with("-source");
    let is_bare = regions
        .elements()
        .filter(|each| matches!(each.tag(), "pre" | "div" | "table" | "h2") && !is_navigation(*each))
        .count()
        <= 1;
    let listing = listing.filter(|_| is_source || is_bare);
    let content: Vec<_> = regions
        .content
        .iter()
        .copied()
        .filter(|child| child.element().is_none_or(|each| Some(each) != regions.title))
        .collect();
    let is_of_api = matches!(
        recognise::kind_by_name(stem),
        Some(PageKind::Type | PageKind::Namespace | PageKind::File | PageKind::Topic)
    );
    let has_details = content.iter().any(|child| {
        child.element().is_some_and(|each| matches!(each.anchor_name(), "details" | "_details"))
    });
    if listing.is_none()
        && navtab.is_none()
        && (is_of_api && !regions.is_prose() || has_details || walk.rules.has_members)
    {
        opening::read(&mut walk, &content, subtitle);
    } else {
        walk.push(Part::Subtitle(subtitle));
        for child in content {
            match listing {
                Some(listing) if child.element() == Some(listing) => code::listing(&mut walk, listing),
                _ => walk.node(child),
            }
        }
    }

    // A type's page ends with the files that declare it.
    let file_named = |text: &str| text.split_whitespace().find_map(Language::of_file);
    let files = regions.elements().last().filter(|last| last.is("ul"));
    let declared_in = files.and_then(|list| list.elements().find_map(|item| file_named(&item.text())));
    let by_name = recognise::kind_by_name(stem);
    outline.kind = match by_name {
        _ if navtab.is_some() => PageKind::Member,
        Some(PageKind::Example) => PageKind::Example,
        _ if listing.is_some() => PageKind::Listing,
        _ if regions.is_prose() => PageKind::Guide,
        // A long name is cut short, and loses the ending that marks a member list.
        _ if walk.rules.kind == Some(PageKind::MemberList) => PageKind::MemberList,
        Some(kind) => kind,
        None if declared_in.is_some() && recognise::is_short_name(stem) => PageKind::Type,
        None => walk.rules.kind.unwrap_or_default(),
    };
    if matches!(outline.kind, PageKind::Listing | PageKind::MemberList) {
        let lead =
            regions.elements().filter(|each| matches!(each.tag(), "a" | "p") && Some(*each) != regions.title);
        let mut links = lead.flat_map(|each| std::iter::once(each).chain(each.descendants()));
        outline.owner = links.find_map(|link| source.target(link));
    }
    if let Some(navtab) = navtab {
        outline.position = navtab.position;
        outline.overload = std::mem::take(&mut walk.rules.overload);
        outline.crumbs.push(NavLink { path: Some(CatalogPath::new(source.path)), label: navtab.label });
    }
    if recognise::LISTS.iter().any(|(list, _)| *list == stem) || stem == "hierarchy" {
        outline.listed = index::listed(source, regions.elements());
    } else if matches!(stem, "index" | "main") {
        let links = regions.elements().flat_map(Element::links).map(|(_, link)| source.nav_link(link));
        outline.listed = NavItem::nest(links.filter(|link| link.path.is_some()).map(|link| (0, link)));
    }

    outline.language = match outline.kind {
        PageKind::File | PageKind::Listing | PageKind::Example => file_named(&outline.title),
        PageKind::Guide => walk.rules.language,
        _ => declared_in.or(walk.rules.language),
    };
    // With a header of its own, an old site names itself only in the title of its front page.
    let in_title = outline.title.strip_suffix(" Documentation").filter(|_| stem == "index");
    let project = project.or_else(|| Some(in_title.unwrap_or(prefix).to_owned()));
    outline.about = about(source, project, regions.header.iter().copied(), regions.footer());
    let logo = regions
        .header
        .iter()
        .find_map(|header| header.find(|each| each.id() == "projectlogo")?.find(|each| each.is("img")));
    outline.about.logo = logo
        .and_then(|logo| href::local(source.path, logo.attr(crate::dom::Attr::Src)))
        .map(|path| path.to_string());
    outline.about.version =
        regions.header.iter().find(|element| element.id() == "projectnumber").map(|number| number.text());
    outline.type_kind = recognise::type_kind(stem, &outline.title);
    Ok((outline, walk.finish()?.0))
}

/// The project's name and version, which the markup does not always separate.
fn project_name(name: Element) -> String {
    Text::plain(&name.texts().collect::<Vec<_>>().join(" ")).as_str().to_owned()
}

/// Takes the title's words, and returns what else the header holds: labels, groups and
/// the link to the member list.
fn read_title<'d>(
    source: &Source<'d>,
    walk: &mut Walk<'d, Doxygen>,
    title: Element<'d>,
    regions: &Regions<'d>,
    outline: &mut Outline,
) -> Subtitle {
    walk.rules.is_in_title = true;
    outline.title = title::read(walk, title);
    walk.rules.is_in_title = false;

    let labels = title.descendants().filter(|each| each.class() == "mlabel").map(Element::text).collect();
    let mut subtitle = Subtitle { labels, ..Subtitle::default() };
    let boxed = title.parent().filter(|parent| parent.class() == "headertitle").unwrap_or(title);
    if let Some(groups) =
        boxed.find(|each| each.class() == "ingroups" || each.is("small") && each.links().next().is_some())
    {
        outline.owner = groups.links().last().and_then(|(_, link)| source.target(link));
        subtitle.topics = walk.line_of(groups);
    }
    let shortcuts = regions
        .header
        .iter()
        .filter(|element| element.class() == "summary")
        .flat_map(|summary| summary.links());
    for (_, link) in shortcuts.filter(|(href, _)| !href.contains('#')) {
        subtitle.appendices.push(walk.line(|walk| walk.element(link)));
    }
    subtitle
}
