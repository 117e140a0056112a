//! Inline HTML: styles, links, controls and formulas. docs/html.md has the whole table.

use super::walk::Mode;
use super::{Chrome, Rules, Walk, mathml, picture};
use crate::dom::{Attr, Element};
use crate::model::{Block, Format, SpanKind, Style, Text};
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
        "img" | "svg" | "iframe" | "object" | "embed" | "video" | "audio" | "applet" | "canvas" => {
            return picture::read(walk, element);
        }
        "math" => {
            walk.claims.claim(element.into());
            let (open, close) =
                if element.attr(Attr::Display) == "block" { ("\\[", "\\]") } else { ("\\(", "\\)") };
            return formula(walk, &format!("{open}{}{close}", mathml::to_tex(element)));
        }
        "input" => return input(walk, element),
        "rp" | "datalist" => return walk.skip(Chrome::Unseen, element),
        "q" => return between(walk, "“", element, "”"),
        "rt" => return between(walk, "(", element, ")"),
        "option" | "button" => return between(walk, " ", element, " "),
        "abbr" | "acronym" if !element.attr(Attr::Title).trim().is_empty() => {
            return between(walk, "", element, &format!(" ({})", element.attr(Attr::Title).trim()));
        }
        "progress" | "meter" if element.text().is_empty() => {
            let most = Some(element.attr(Attr::Max)).filter(|most| !most.is_empty()).unwrap_or("1");
            return walk.words(&format!("{}/{most}", element.attr(Attr::Value)));
        }
        "u" | "ins" => Style::UNDERLINE,
        "mark" => Style::HIGHLIGHT,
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

fn between<'d, R: Rules>(walk: &mut Walk<'d, R>, before: &str, element: Element<'d>, after: &str) {
    walk.words(before);
    walk.children(element);
    walk.words(after);
}

fn input<'d, R: Rules>(walk: &mut Walk<'d, R>, input: Element<'d>) {
    walk.claims.claim(input.into());
    match input.attr(Attr::Type).to_ascii_lowercase().as_str() {
        "checkbox" | "radio" => tick(walk, input.has_attr(Attr::Checked)),
        "hidden" => {}
        "image" => picture::add(walk, input.attr(Attr::Src), input.attr(Attr::Alt), Some(input)),
        _ => {
            walk.dropped.push("<input>".to_owned());
            walk.words(&format!(" {} ", input.attr(Attr::Value)));
        }
    }
}

pub(super) fn tick<R: Rules>(walk: &mut Walk<R>, is_ticked: bool) {
    walk.flow.text.object(if is_ticked { "☑" } else { "☐" }, SpanKind::Tick(is_ticked), Format::default());
    walk.words(" ");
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
    // Doxygen puts a joiner into the delimiters of a picture's TeX, to keep MathJax away from it.
    let source = source.replace('\u{200d}', "");
    let source = source.trim();
    let displayed = source.strip_circumfix("\\[", "\\]").or(source.strip_circumfix("$$", "$$"));
    let inline = source
        .strip_circumfix("\\(", "\\)")
        .or(source.strip_circumfix("$", "$"))
        .filter(|_| displayed.is_none());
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

/// The text before the first formula, the formula with its delimiters, and the rest.
fn split_at_formula(text: &str) -> Option<(&str, &str, &str)> {
    let start =
        memchr::memchr_iter(b'\\', text.as_bytes()).find(|at| text[at + 1..].starts_with(['(', '[']))?;
    let close = if text[start..].starts_with("\\(") { "\\)" } else { "\\]" };
    let end = start + text[start..].find(close)? + close.len();
    Some((&text[..start], &text[start..end], &text[end..]))
}
