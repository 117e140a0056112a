//! How a chapter opens. Doxygen writes a brief, then the summaries, and only then the description.

use super::rules::Doxygen;
use super::{member, rules};
use crate::dom::{Child, Element, is_block};
use crate::model::{
    Block, Declaration, Format, Language, PageKind, Part, Relations, SpanKind, Style, Subtitle, Text,
};
use crate::paths::href;
use crate::readers::common::{Chrome, Visit, Walk, finish};
use std::ops::Range;

/// Reads a page's content, with the description first.
pub fn read<'d>(walk: &mut Walk<'d, Doxygen>, content: &[Child<'d>], mut subtitle: Subtitle) {
    // Before 1.6 a paragraph is left open, and then holds the table that follows it.
    let holds_table = |each: &Element| each.is("p") && each.elements().any(|inner| inner.is("table"));
    let unwrapped = |child: &Child<'d>| {
        child
            .element()
            .filter(holds_table)
            .map_or_else(|| vec![*child], |paragraph| paragraph.children().collect())
    };
    let content: Vec<_> = content.iter().flat_map(unwrapped).collect();
    let named = super::recognise::kind_by_name(&walk.rules.stem);
    let has_files = matches!(named, None | Some(PageKind::Type | PageKind::Namespace));
    let (content, files) = if has_files { split_off_files(&content) } else { (&content[..], None) };
    let described = description(content).unwrap_or(content.len()..content.len());
    let lead = content[..described.start]
        .iter()
        .take_while(|child| child.element().is_none_or(|each| !opens_section(each)))
        .count();

    let start = walk.take_blocks();
    // Before 1.7.5 an author's headings follow that of the description with no box around them, so it stays.
    let mut nodes = &content[described.clone()];
    let mut heading = Vec::new();
    if nodes
        .first()
        .and_then(|anchor| anchor.element())
        .is_some_and(|anchor| anchor.anchor_name() == "_details" && anchor.id() != "details")
    {
        let (own, rest) =
            nodes.split_at(nodes.iter().position(|child| child.is("h2")).map_or(0, |at| at + 1));
        (heading, nodes) = (walk.blocks(|walk| walk.nodes(own)), rest);
    }
    let mut details = walk.blocks(|walk| read_description(walk, nodes, heading.is_empty()));
    let declared = details
        .iter()
        .position(|block| matches!(block.part(), Some(Part::Declaration(_))))
        .map(|at| details.remove(at));
    let mut declaration = if let Some(Part::Declaration(own)) = declared.as_ref().and_then(Block::part) {
        own.clone()
    } else {
        Box::<Declaration>::default()
    };

    let mut places = Vec::new();
    for block in details.extract_if(.., |block| matches!(block.part(), Some(Part::Source(_)))) {
        if let Some(Part::Source(own)) = block.part() {
            places.extend(own.iter().cloned());
        }
    }
    let (mut front, mut names_relations) = (Vec::new(), false);
    let has_description = !described.is_empty();
    for group in content[..lead].chunk_by(|first, next| is_loose(first) && is_loose(next)) {
        let mut blocks = walk.blocks(|walk| walk.nodes(group));
        let has_pointer = group.iter().filter_map(|child| child.element()).any(points_to_details);
        let mut is_brief = has_pointer;
        blocks.retain_mut(|block| match block {
            Block::Paragraph(text) if finish::repeats(&details, text) => false,
            Block::Paragraph(text) if is_include(text) => {
                declaration.includes.extend(lines(text));
                false
            }
            Block::Paragraph(text) if is_appendix(walk, text) => {
                subtitle.appendices.push(std::mem::take(text));
                false
            }
            Block::Paragraph(_) if std::mem::take(&mut is_brief) => {
                details.insert(0, block.clone());
                false
            }
            Block::Paragraph(text) => {
                // With no diagram, Doxygen writes the bases and the subtypes as a sentence each.
                names_relations |= group[0].is("p")
                    && text.as_str().ends_with(['.', '。'])
                    && (has_description || !text.links().is_empty());
                true
            }
            _ => true,
        });
        front.append(&mut blocks);
    }
    let rest = walk.blocks(|walk| {
        walk.nodes(&content[lead..described.start]);
        walk.nodes(&content[described.end..]);
    });

    let mut facts: Vec<Block> = vec![Part::Declaration(declaration).into()];
    if !names_relations {
        facts.push(
            Part::Relations(Relations { bases: std::mem::take(&mut walk.rules.bases), subtypes: Vec::new() })
                .into(),
        );
    }
    if details.iter().all(Block::is_anchor)
        && matches!(front.first(), Some(Block::Paragraph(text)) if text.as_str().ends_with('.'))
        && !names_relations
    {
        details.push(front.remove(0));
    }
    walk.push(Part::Subtitle(subtitle));
    walk.extend(start);
    walk.extend(heading);
    walk.extend(finish::after_opening(facts.into_iter().chain(front).collect(), details));
    walk.extend(rest);
    for item in files.into_iter().flat_map(Element::elements) {
        let file = file_link(walk.line_of(item));
        let is_at_line = |place: &Text| {
            place.as_str().strip_prefix(file.as_str()).is_some_and(|rest| rest.starts_with(':'))
        };
        let is_listing =
            file.links().iter().all(|(link, _)| href::stem(walk.references.href(*link)).ends_with("source"));
        if !(is_listing && places.iter().any(is_at_line)) {
            places.push(file);
        }
    }
    if !places.is_empty() {
        walk.extend([Block::Rule, Part::Source(places).into()]);
    }
}

/// Text and inline elements, which form one paragraph with their like.
fn is_loose(child: &Child) -> bool {
    child.element().is_none_or(|each| !is_block(each.tag()))
}

fn opens_section(element: Element) -> bool {
    let is_summary = || element.find(|each| each.is("h2") || each.class() == "memItemLeft").is_some();
    element.is("h2") || element.class() == "memitem" || element.is("table") && is_summary()
}

fn points_to_details(element: Element) -> bool {
    element
        .href()
        .into_iter()
        .chain(element.links().map(|(href, _)| href))
        .any(|href| href.ends_with("#details") || href.ends_with("#_details"))
}

/// From the anchor of the description to the next of Doxygen's own sections.
fn description(content: &[Child]) -> Option<Range<usize>> {
    let is_anchor = |child: &Child| {
        child
            .element()
            .is_some_and(|each| each.is("a") && matches!(each.anchor_name(), "details" | "_details"))
    };
    let start = content.iter().position(is_anchor)?;
    let heading = start + content[start..].iter().take(6).position(|child| child.is("h2"))?;
    // Before 1.8 the description has no box, and a rule stands before each section.
    let is_own = |each: Element| {
        let holds_members = || {
            each.following()
                .filter_map(Child::element)
                .find(|next| !matches!(next.tag(), "a" | "p"))
                .is_some_and(|next| matches!(next.class(), "memitem" | "mdTable"))
        };
        each.is("h2") && (each.class() == "groupheader" || holds_members())
            || each.is("table") && is_summary(each)
    };
    let end = content[heading + 1..].iter().position(|child| child.element().is_some_and(is_own));
    Some(start..end.map_or(content.len(), |length| heading + 1 + length))
}

fn is_summary(table: Element) -> bool {
    table.class() == "memberdecls" || table.find(|each| each.class() == "memItemLeft").is_some()
}

fn read_description<'d>(walk: &mut Walk<'d, Doxygen>, nodes: &[Child<'d>], has_heading: bool) {
    let heading = nodes.iter().position(|child| child.is("h2")).filter(|_| has_heading);
    rules::comment(walk, |walk| {
        for (at, node) in nodes.iter().enumerate() {
            match node.element() {
                Some(title) if Some(at) == heading => {
                    std::iter::once(title).chain(title.descendants()).for_each(|each| walk.anchors_of(each));
                    walk.skip(Chrome::Repetition, title);
                }
                Some(head) if member::is_old_template_head(head) => member::template_head(walk, head),
                _ => walk.node(*node),
            }
        }
    });
}

fn is_include(text: &Text) -> bool {
    let is_code =
        text.spans().all(|(_, kind, format)| kind != SpanKind::Words || format.style.has(Style::CODE));
    is_code
        && text.anchors().next().is_none()
        && ["#include ", "#import ", "import ", "using "].iter().any(|word| text.as_str().starts_with(word))
}

fn lines(text: &Text) -> Vec<Text> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for (gap, ..) in text.spans().filter(|(_, kind, _)| *kind == SpanKind::Break) {
        lines.push(text.slice(std::mem::replace(&mut start, gap.end)..gap.start));
    }
    lines.push(text.split_at(start).1);
    lines
}

/// "List of all members" and "Go to the source code of this file".
fn is_appendix(walk: &Walk<Doxygen>, text: &Text) -> bool {
    let [(link, words)] = text.links()[..] else { return false };
    let stem = href::stem(walk.references.href(link));
    words == text.as_str() && ["-members", "-source", "_source"].iter().any(|ending| stem.ends_with(ending))
}

/// A type's page ends with a rule, a sentence and a list of the files that declare it.
fn split_off_files<'c, 'd>(content: &'c [Child<'d>]) -> (&'c [Child<'d>], Option<Element<'d>>) {
    let mut shown = content.iter().enumerate().rev().filter(|(_, child)| !child.is_blank());
    let (Some((_, list)), Some((_, sentence)), Some((rule, _))) =
        (shown.next(), shown.next(), shown.next().filter(|(_, child)| child.is("hr")))
    else {
        return (content, None);
    };
    let is_sentence = sentence.text().is_some_and(|text| text.trim_end().ends_with([':', '：']));
    match list
        .element()
        .filter(|list| list.is("ul") && list.children().all(|item| item.is("li") || item.is_blank()))
    {
        Some(list) if is_sentence => (&content[..rule], Some(list)),
        _ => (content, None),
    }
}

/// A path whose last part is a link, as one link.
fn file_link(path: Text) -> Text {
    let link = path.links().last().map(|(link, _)| *link);
    path.reformatted(|_| Format { link, ..Format::default() })
}

/// "Definition at line 12 of file a.h", in any language: a paragraph with just those two links.
pub fn definition<'d>(walk: &mut Walk<'d, Doxygen>, paragraph: Element<'d>) -> Visit {
    let mut links = paragraph.elements();
    let (Some(first), Some(second), None) = (links.next(), links.next(), links.next()) else {
        return Visit::Plain;
    };
    let number = |link: Element| {
        super::recognise::line_number(href::split(link.href()?).1)
            .filter(|line| link.text() == line.to_string())
    };
    let (line, file) = if number(first).is_some() { (first, second) } else { (second, first) };
    let (Some(number), Some(address), "el", "el") = (number(line), line.href(), line.class(), file.class())
    else {
        return Visit::Plain;
    };
    let name = file.text();
    walk.rules.language = walk.rules.language.or(Language::of_file(&name));
    let mut places =
        vec![Text::plain(&format!("{name}:{number}")).linked(Some(walk.references.link(address)))];
    if let Some(other) = file.href().filter(|other| *other != href::split(address).0) {
        places.push(Text::plain(&name).linked(Some(walk.references.link(other))));
    }
    walk.skip(Chrome::Repetition, paragraph);
    walk.push(Part::Source(places));
    Visit::Done
}
