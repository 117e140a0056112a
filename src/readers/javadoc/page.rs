//! The frame of a page: where its content starts and ends, its title and its navbar.

use super::recognise::{is_old_navbar, kind_by_name, split_index_number};
use super::rules::Javadoc;
use crate::dom::{Child, Element};
use crate::limits::Exceeded;
use crate::model::{Block, Language, PageKind, Part};
use crate::paths::href;
use crate::readers::common::about::{about, after};
use crate::readers::common::{Content, NavItem, Outline, Source, Walk, finish};
use regex::Regex;
use std::sync::LazyLock;

static WAY_TO_ROOT: LazyLock<Regex> = LazyLock::new(|| {
    let pages = "index-all|index-files/index-1|help-doc|deprecated-list|overview-summary|overview-tree|allclasses-noframe";
    Regex::new(&format!(r#"(?i-u)(?:href="|pathtoroot = ")((?:\.\.?/)*)(?:(?:{pages})\.html|";)"#))
        .expect("a valid pattern")
});

pub fn read<'d>(source: &Source<'d>) -> Result<(Outline, Content), Exceeded> {
    let (body, kind) = (source.body, kind_by_name(source.path));
    let is_navbar = |each: Element| is_old_navbar(each) || matches!(each.class(), "topNav" | "top-nav");
    let opens_content = |each: Element| {
        each.is("main") || matches!(each.class(), "header" | "contentContainer" | "sourceContainer")
    };
    let start = body.find(|each| opens_content(each) || is_old_navbar(each));
    let header: Vec<_> =
        body.descendants().take_while(|each| start.is_some_and(|start| *each != start)).collect();
    let navbar = header.iter().copied().chain(start).find(|each| is_navbar(*each));
    let is_old = start.is_none_or(is_old_navbar);

    let mut walk = source.walk(Javadoc::new(kind, is_old));
    // An author's stray end tags can close any box early, so the walk goes on to the footer.
    let mut nodes: Box<dyn Iterator<Item = Child>> = match start {
        Some(navbar) if is_old => Box::new(after(navbar)),
        Some(start) => Box::new(std::iter::once(Child::Element(start)).chain(after(start))),
        None => Box::new(body.children()),
    };
    let mut last = None;
    while let (false, Some(node)) = (walk.rules.has_ended, nodes.next()) {
        last = Some(node);
        walk.node(node);
    }
    let closing =
        last.filter(|last| walk.rules.has_ended && last.element().is_some_and(|each| !is_old_navbar(each)));
    let footer = closing.into_iter().flat_map(|closing| {
        match closing.element().and_then(|each| each.find(|part| part.is("footer"))) {
            Some(footer) => Some(Child::Element(footer)),
            None => Some(closing),
        }
    });

    // "Name (Project API)", or only the name.
    let window_title = source.document.head.title.as_str();
    let named = window_title.strip_suffix(')').and_then(|rest| rest.split_once(" ("));
    // 1.3 writes "Project: Name".
    let named = named.or_else(|| window_title.split_once(": ").map(|(project, name)| (name, project)));
    let own_title =
        walk.rules.title.clone().filter(|_| matches!(href::stem(source.path), "index" | "overview-summary"));
    let project = named.map(|(_, project)| project.to_owned()).or(own_title);
    let links = navbar.into_iter().flat_map(Element::links).map(|(_, link)| source.nav_link(link));
    let menu = NavItem::nest(
        links.filter(|link| link.path.is_some() && !link.label.is_empty()).map(|link| (0, link)),
    );
    let about = about(source, project, header.iter().copied(), footer.chain(nodes));
    let blocks = walk.take_blocks();
    let blocks = with_description_first(blocks, &walk);
    walk.extend(blocks);
    let (content, rules) = walk.finish()?;
    // Each page of a split index has the same heading, and its letter only in the window's title.
    let title = rules.title.filter(|title| !title.is_empty() && split_index_number(source.path).is_none());
    let outline = Outline {
        root: root(source, kind),
        kind,
        title: title.unwrap_or_else(|| named.map_or(window_title, |(name, _)| name).to_owned()),
        menu,
        language: Some(Language::JAVA),
        has_known_theme: start.is_some() || kind == PageKind::Listing || navbar.is_some(),
        unmirrored: rules.unmirrored,
        type_kind: rules.type_kind,
        about,
        ..Outline::default()
    };
    Ok((outline, content))
}

/// Javadoc opens a type with its ancestors and its declaration. Up to 8 it opens a package with one
/// sentence, and ends it with the description.
fn with_description_first(mut blocks: Vec<Block>, walk: &Walk<Javadoc>) -> Vec<Block> {
    let names =
        ["package_description", "package.description", "overview_description", "overview.description"];
    let anchor = names.iter().find_map(|name| walk.references.anchor_named(name)).map(Block::Anchor);
    let late = blocks.iter().position(|block| Some(block) == anchor.as_ref());
    if let Some(at) =
        late.filter(|at| blocks[..*at].iter().any(|block| matches!(block.part(), Some(Part::Summary(_)))))
    {
        let mut description = blocks.split_off(at);
        let levels = description
            .iter_mut()
            .filter_map(|block| if let Block::Heading { level, .. } = block { Some(level) } else { None });
        let mut excess = None;
        levels.for_each(|level| *level = level.saturating_sub(*excess.get_or_insert(*level - 2)).max(2));
        blocks.retain(
            |block| !matches!(block, Block::Paragraph(brief) if finish::repeats(&description, brief)),
        );
        description.append(&mut blocks);
        return description;
    }
    let Some(at) = blocks.iter().position(|block| matches!(block.part(), Some(Part::Declaration(_)))) else {
        return blocks;
    };
    if blocks[..at].iter().any(|block| finish::level(block).is_some()) {
        return blocks;
    }
    let rest = blocks.split_off(at + 1);
    blocks.rotate_right(1);
    let is_warning =
        |block: &mut Block| block.is_anchor() || matches!(block.part(), Some(Part::Deprecation(_)));
    let mut first: Vec<_> = blocks.extract_if(.., is_warning).collect();
    first.extend(finish::after_opening(blocks, rest));
    first
}

/// The site's folder: every page climbs to it for its stylesheet. A mirror may link to the old host for
/// that, and then the navbar or the page's script tells.
fn root(source: &Source, kind: PageKind) -> Option<String> {
    if kind == PageKind::Listing {
        return source.path.rfind("src-html/").map(|at| source.path[..at].to_owned());
    }
    let sheet = source
        .document
        .head
        .stylesheets
        .iter()
        .map(String::as_str)
        .find(|sheet| !sheet.contains(':') && !sheet.starts_with('/'))
        .or_else(|| Some(WAY_TO_ROOT.captures(source.html)?.get(1)?.as_str()))?;
    let levels =
        sheet.split('/').take_while(|part| matches!(*part, "." | "..")).filter(|part| *part == "..").count();
    let mut folders = href::folders(source.path);
    // Pages that were taken out of their site share whatever folder is left.
    Some(folders.nth(levels).unwrap_or_default().to_owned())
}
