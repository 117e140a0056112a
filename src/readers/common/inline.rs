//! Inline HTML: styles, links, pictures and formulas.

use super::walk::Mode;
use super::{Rules, Walk};
use crate::dom::{Attr, Element};
use crate::model::{Area, Block, Diagram, Format, SpanKind, Style, Text};
use std::borrow::Cow;

pub(super) fn read<'d, R: Rules>(walk: &mut Walk<'d, R>, element: Element<'d>) {
    let style = match element.tag() {
        "a" => {
            return match element.href() {
                Some(href) => linked(walk, href, element),
                None => walk.children(element),
            };
        }
        "br" => return line_break(walk),
        "img" if element.attr(Attr::Usemap).is_empty() => {
            return picture(walk, element.attr(Attr::Src), element.attr(Attr::Alt));
        }
        "img" => return diagram(walk, element),
        "iframe" | "object" | "embed" if element.attr(Attr::Src).ends_with(".svg") => {
            return diagram(walk, element);
        }
        "iframe" | "object" | "embed" | "video" | "audio" | "applet" | "canvas" | "svg" => {
            return walk.dropped.push(format!("<{}>", element.tag()));
        }
        "map" | "button" | "select" | "input" => return,
        "code" | "tt" | "kbd" | "samp" => Style::CODE,
        "b" | "strong" => Style::STRONG,
        "i" | "em" | "var" | "cite" | "dfn" => Style::EMPHASIS,
        "s" | "strike" | "del" => Style::STRIKE,
        "sub" => Style::SUB,
        "sup" => Style::SUP,
        _ => Style::PLAIN,
    };
    styled(walk, style, |walk| walk.children(element));
}

pub fn styled<'d, R: Rules>(walk: &mut Walk<'d, R>, style: Style, read: impl FnOnce(&mut Walk<'d, R>)) {
    formatted(walk, Format { style: walk.format.style.with(style), ..walk.format }, read);
}

/// Reads the children of `element` as a link to `href`.
pub fn linked<'d, R: Rules>(walk: &mut Walk<'d, R>, href: impl Into<Cow<'d, str>>, element: Element<'d>) {
    let link = Some(walk.references.link(href));
    formatted(walk, Format { link, ..walk.format }, |walk| walk.children(element));
}

fn formatted<'d, R: Rules>(walk: &mut Walk<'d, R>, format: Format, read: impl FnOnce(&mut Walk<'d, R>)) {
    let outer = std::mem::replace(&mut walk.format, format);
    read(walk);
    walk.format = outer;
}

/// Adds a text node, which on a page that loads MathJax may hold formulas.
pub(super) fn prose<'d, R: Rules>(walk: &mut Walk<'d, R>, mut text: &str) {
    if walk.document.head.loads_mathjax && !walk.format.style.has(Style::CODE) {
        while let Some((before, formula, after)) = split_at_formula(text) {
            walk.words(before);
            self::formula(walk, formula);
            text = after;
        }
    }
    walk.words(text);
}

/// Adds TeX that still has its delimiters: `$..$`, `\(..\)`, `\[..\]` or an environment.
pub fn formula<'d, R: Rules>(walk: &mut Walk<'d, R>, source: &str) {
    let source = source.trim();
    let between = |open: &str, close: &str| source.strip_prefix(open)?.strip_suffix(close);
    let displayed = between("\\[", "\\]").or(between("$$", "$$"));
    let inline = between("\\(", "\\)").or(between("$", "$")).filter(|_| displayed.is_none());
    let tex = inline.or(displayed).unwrap_or(source).trim();
    let one_line = Text::plain(tex);
    if one_line.is_empty() {
    } else if walk.flow.mode != Mode::Line && (displayed.is_some() || source.starts_with("\\begin")) {
        walk.push(Block::Math(tex.chars().filter(|c| *c == '\n' || *c == '\t' || !c.is_control()).collect()));
    } else {
        walk.flow.text.object(one_line.as_str(), SpanKind::Math, walk.format);
    }
}

fn line_break<'d, R: Rules>(walk: &mut Walk<'d, R>) {
    // Two breaks in a row are how many authors end a paragraph.
    if walk.flow.mode == Mode::Line || walk.flow.text.ends_in_break() {
        walk.flush();
    } else {
        walk.flow.text.line_break(walk.format);
    }
}

pub(super) fn picture<'d, R: Rules>(walk: &mut Walk<'d, R>, source: &'d str, alt: &str) {
    if !source.is_empty() {
        let picture = SpanKind::Picture(walk.references.link(source));
        walk.flow.text.object(Text::plain(alt).as_str(), picture, walk.format);
    }
}

/// Reads a picture with an image map, or an embedded SVG.
fn diagram<'d, R: Rules>(walk: &mut Walk<'d, R>, element: Element<'d>) {
    let (source, alt) = (element.attr(Attr::Src), element.attr(Attr::Alt));
    if walk.flow.mode == Mode::Line {
        return picture(walk, source, alt);
    }
    let map = walk.references.image_map(walk.document, element.attr(Attr::Usemap).trim_start_matches('#'));
    let mut areas = Vec::new();
    for area in map.into_iter().flat_map(Element::descendants).filter(|each| each.is("area")) {
        if let Some(href) = area.href().filter(|href| walk.budget.spend(href.len() + size_of::<Area>())) {
            let (shape, coords) =
                (area.attr(Attr::Shape).to_ascii_lowercase(), area.attr(Attr::Coords).to_owned());
            areas.push(Area { link: walk.references.link(href), shape, coords });
        }
    }
    let picture = walk.references.link(source);
    walk.push(Block::Diagram(Diagram { picture, alt: Text::plain(alt).as_str().to_owned(), areas }));
}

/// The text before the first formula, the formula with its delimiters, and the rest.
fn split_at_formula(text: &str) -> Option<(&str, &str, &str)> {
    let start =
        memchr::memchr_iter(b'\\', text.as_bytes()).find(|at| text[at + 1..].starts_with(['(', '[']))?;
    let close = if text[start..].starts_with("\\(") { "\\)" } else { "\\]" };
    let end = start + text[start..].find(close)? + close.len();
    Some((&text[..start], &text[start..end], &text[end..]))
}
