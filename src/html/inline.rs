//! Inline HTML: styles, links, pictures and formulas.

use super::document::Element;
use super::tokens::Attr;
use super::walk::{Mode, Rules, Walk};
use crate::model::{Area, Block, Diagram, Format, RunKind, Style, Text};
use std::borrow::Cow;

impl<'d, R: Rules> Walk<'d, R> {
    pub(super) fn inline(&mut self, element: Element<'d>) {
        let style = match element.tag() {
            "a" => {
                return match element.href() {
                    Some(href) => self.linked(href, element),
                    None => self.children(element),
                };
            }
            "br" => return self.line_break(),
            "img" if element.attr(Attr::Usemap).is_empty() => {
                return self.picture(element.attr(Attr::Src), element.attr(Attr::Alt));
            }
            "img" => return self.diagram(element),
            "iframe" | "object" | "embed" if element.attr(Attr::Src).ends_with(".svg") => {
                return self.diagram(element);
            }
            "iframe" | "object" | "embed" | "video" | "audio" | "applet" | "canvas" | "svg" => {
                return self.drop_element(element.tag());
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
        self.styled(style, |walk| walk.children(element));
    }

    pub fn styled(&mut self, style: Style, read: impl FnOnce(&mut Self)) {
        self.formatted(Format { style: self.format.style.with(style), ..self.format }, read);
    }

    /// Reads the children of `element` as a link to `href`.
    pub fn linked(&mut self, href: impl Into<Cow<'d, str>>, element: Element<'d>) {
        let link = Some(self.link(href));
        self.formatted(Format { link, ..self.format }, |walk| walk.children(element));
    }

    fn formatted(&mut self, format: Format, read: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.format, format);
        read(self);
        self.format = outer;
    }

    pub fn words(&mut self, words: &str) {
        self.text.words(words, self.format);
    }

    /// Adds a text node, which on a page that loads MathJax may hold formulas.
    pub(super) fn prose(&mut self, mut text: &str) {
        if self.document.head.loads_mathjax && !self.format.style.has(Style::CODE) {
            while let Some((before, formula, after)) = split_at_formula(text) {
                self.words(before);
                self.formula(formula);
                text = after;
            }
        }
        self.words(text);
    }

    /// Adds TeX that still has its delimiters: `$..$`, `\(..\)`, `\[..\]` or an environment.
    pub fn formula(&mut self, source: &str) {
        let source = source.trim();
        let between = |open: &str, close: &str| source.strip_prefix(open)?.strip_suffix(close);
        let displayed = between("\\[", "\\]").or(between("$$", "$$"));
        let inline = between("\\(", "\\)").or(between("$", "$")).filter(|_| displayed.is_none());
        let tex = inline.or(displayed).unwrap_or(source).trim();
        let one_line = Text::plain(tex);
        if one_line.is_empty() {
        } else if self.mode != Mode::Line && (displayed.is_some() || source.starts_with("\\begin")) {
            self.push(Block::Math(
                tex.chars().filter(|c| *c == '\n' || *c == '\t' || !c.is_control()).collect(),
            ));
        } else {
            self.text.object(one_line.as_str(), RunKind::Math, self.format);
        }
    }

    fn line_break(&mut self) {
        // Two breaks in a row are how many authors end a paragraph.
        if self.mode == Mode::Line || self.text.ends_in_break() {
            self.flush();
        } else {
            self.text.line_break(self.format);
        }
    }

    pub(super) fn picture(&mut self, source: &'d str, alt: &str) {
        if !source.is_empty() {
            let picture = RunKind::Picture(self.link(source));
            self.text.object(Text::plain(alt).as_str(), picture, self.format);
        }
    }

    /// Reads a picture with an image map, or an embedded SVG.
    fn diagram(&mut self, element: Element<'d>) {
        let (source, alt) = (element.attr(Attr::Src), element.attr(Attr::Alt));
        if self.mode == Mode::Line {
            return self.picture(source, alt);
        }
        let document = self.document;
        let maps = self.maps.get_or_insert_with(|| {
            let maps =
                document.body().into_iter().flat_map(Element::descendants).filter(|each| each.is("map"));
            maps.flat_map(|map| [(map.id(), map), (map.attr(Attr::Name), map)])
                .filter(|(name, _)| !name.is_empty())
                .collect()
        });
        let map = maps.get(element.attr(Attr::Usemap).trim_start_matches('#')).copied();
        let mut areas = Vec::new();
        for area in map.into_iter().flat_map(Element::descendants).filter(|each| each.is("area")) {
            if let Some(href) = area.href().filter(|href| self.spend(href.len() + size_of::<Area>())) {
                let (shape, coords) =
                    (area.attr(Attr::Shape).to_ascii_lowercase(), area.attr(Attr::Coords).to_owned());
                areas.push(Area { link: self.link(href), shape, coords });
            }
        }
        let picture = self.link(source);
        self.push(Block::Diagram(Diagram { picture, alt: Text::plain(alt).as_str().to_owned(), areas }));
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
