//! Prints text: rebuilds nesting from flat spans, with delimiters only where they are sure to work.

use super::Writer;
use super::dialect::Formulas;
use super::escape::{self, Context, Position};
use crate::model::{Format, Length, LinkId, Picture, SpanKind, Style, Text};
use crate::util::{byte_set, position_in};
use std::ops::Range;

/// The styles that wrap other text, with their delimiter (if they have one) and their HTML element.
const WRAPPERS: [(Style, &str, &str); 7] = [
    (Style::STRONG, "**", "strong"),
    (Style::EMPHASIS, "*", "em"),
    (Style::STRIKE, "~~", "del"),
    (Style::SUB, "", "sub"),
    (Style::SUP, "", "sup"),
    (Style::UNDERLINE, "", "ins"),
    (Style::HIGHLIGHT, "", "mark"),
];

/// A span as it is printed: dead links and missing pictures are text, and unwritten anchors are gone.
pub(super) struct Piece {
    range: Range<usize>,
    kind: SpanKind,
    format: Format,
}

/// What stays the same while one text is printed.
#[derive(Clone, Copy)]
struct Line<'t> {
    chars: &'t str,
    position: Position,
    has_dollars: bool,
    has_tildes: bool,
    /// Where it starts in the output.
    start: usize,
}

impl Writer<'_> {
    pub(super) fn text(&mut self, text: &Text, position: Position) {
        let (mut pieces, chars) = (std::mem::take(&mut self.spare_pieces), text.as_str());
        self.cut(text, &mut pieces);
        let has_signs = memchr::memchr2(b'$', b'~', chars.as_bytes()).is_some();
        let has_several =
            |sign: u8| has_signs && memchr::memchr_iter(sign, chars.as_bytes()).nth(1).is_some();
        // With bare formulas, one dollar sign can pair with that of a formula.
        let has_dollars = self.setting.dialect.formulas == Formulas::Bare || has_several(b'$');
        // The paragraphs of a cell share a line.
        let has_tildes = position == Position::Cell
            || has_several(b'~')
            || pieces.iter().any(|piece| piece.format.style.has(Style::STRIKE));
        self.nested(
            &pieces,
            Format::default(),
            Line { chars, position, has_dollars, has_tildes, start: self.out.len() },
            true,
        );
        self.spare_pieces = pieces;
    }

    /// Whether printing the text would write anything.
    pub(super) fn shows(&self, text: &Text) -> bool {
        text.spans().any(|(range, kind, _)| match kind {
            SpanKind::Anchor(anchor) => self.setting.anchors.has_any(anchor),
            SpanKind::Picture(picture) if self.setting.destinations.url(picture.source).is_some() => true,
            _ => !text.as_str()[range].trim_ascii().is_empty(),
        })
    }

    fn cut(&self, text: &Text, pieces: &mut Vec<Piece>) {
        let is_live = |link: &LinkId| self.setting.destinations.url(*link).is_some();
        let is_gap = |piece: &Piece| {
            matches!(piece.kind, SpanKind::Words | SpanKind::Break)
                && text.as_str()[piece.range.clone()].trim_ascii().is_empty()
        };
        pieces.clear();
        for (range, kind, mut format) in text.spans() {
            format.link = format.link.filter(is_live);
            let kind = match kind {
                SpanKind::Anchor(anchor) if !self.setting.anchors.has_any(anchor) => continue,
                SpanKind::Picture(picture) if !is_live(&picture.source) && range.is_empty() => continue,
                SpanKind::Picture(picture) if !is_live(&picture.source) => SpanKind::Words,
                kind => kind,
            };
            let piece = Piece { range, kind, format };
            match pieces.last_mut() {
                None if is_gap(&piece) => {}
                Some(last) if last.kind == SpanKind::Break && is_gap(&piece) => {}
                Some(last)
                    if kind == SpanKind::Words
                        && last.kind == kind
                        && last.format == format
                        && last.range.end == piece.range.start =>
                {
                    last.range.end = piece.range.end;
                }
                _ => pieces.push(piece),
            }
        }
        while pieces.last().is_some_and(is_gap) {
            pieces.pop();
        }
    }

    /// Prints pieces inside the link and styles that are `open`. `ends_clear` says that a space, the
    /// end or a closing bracket follows them.
    fn nested(&mut self, mut pieces: &[Piece], open: Format, line: Line, ends_clear: bool) {
        while let (Some(first), false) = (pieces.first(), self.is_full()) {
            if first.format.link == open.link && first.format.style.without(Style::CODE) == open.style {
                // Only a space ends a URL, and so does the end of a paragraph or a cell.
                let is_last =
                    pieces.len() == 1 && open == Format::default() && line.position != Position::Cell;
                self.piece(first, open, line, is_last);
                pieces = &pieces[1..];
                continue;
            }
            // Of the link and the styles that start here, the one that lasts longest goes outside.
            let length =
                |has: &dyn Fn(Format) -> bool| pieces.iter().take_while(|piece| has(piece.format)).count();
            let styles = WRAPPERS
                .iter()
                .filter(|(style, ..)| first.format.style.has(*style) && !open.style.has(*style));
            let style = styles
                .map(|wrapper| (length(&|format| format.style.has(wrapper.0)), wrapper))
                .rev()
                .max_by_key(|(length, _)| *length);
            let link = first
                .format
                .link
                .filter(|_| open.link.is_none())
                .map(|link| (length(&|format| format.link == Some(link)), link));
            let length = match (link, style) {
                (Some((length, link)), _) if style.is_none_or(|(styled, _)| styled <= length) => {
                    self.link("[", link, line.position, |writer| {
                        writer.nested(&pieces[..length], Format { link: Some(link), ..open }, line, true)
                    });
                    length
                }
                (_, Some((length, wrapper))) => {
                    let next = pieces
                        .get(length)
                        .map_or(if ends_clear { Next::Clear } else { Next::Delimiter }, |next| {
                            Next::of(next, open, line)
                        });
                    self.wrapped(&pieces[..length], open, line, wrapper, next);
                    length
                }
                _ => pieces.len(),
            };
            pieces = &pieces[length..];
        }
    }

    fn link(&mut self, opening: &str, link: LinkId, position: Position, label: impl FnOnce(&mut Self)) {
        // An exclamation mark before a link would make it a picture.
        if self.out.ends_with('!') {
            self.out.insert(self.out.len() - 1, '\\');
        }
        self.raw(opening);
        label(self);
        self.raw("](");
        let url = self.setting.destinations.url(link).unwrap_or_default();
        escape::destination(&mut self.out, url, position, self.setting.dialect);
        self.raw(")");
        self.tally.links += 1;
    }

    fn wrapped(
        &mut self,
        pieces: &[Piece],
        open: Format,
        line: Line,
        &(style, delimiter, element): &(Style, &str, &str),
        next: Next,
    ) {
        let delimiter =
            if style == Style::STRIKE && self.setting.dialect.is_python() { "" } else { delimiter };
        let start = self.out.len();
        let before = self.out[line.start..].chars().next_back();
        // Something must stand between the text before and the text inside, while that is written.
        let opening = if delimiter.is_empty() { "*" } else { delimiter };
        self.raw(opening);
        self.nested(pieces, Format { style: open.style.with(style), ..open }, line, false);
        let inner = &self.out[start + opening.len()..];
        let (first, last) = (inner.chars().next().unwrap_or(' '), inner.chars().next_back().unwrap_or(' '));
        let is_delimiter = |c: char| matches!(c, '*' | '~' | '_');
        let is_clear = |c: char| c == ' ' || c.is_ascii_punctuation() && !is_delimiter(c);
        // Within a word only asterisks work, and next to another delimiter nothing is sure.
        let fits = |inside: char, outside_is_clear: bool, outside_is_word: bool| {
            !inside.is_whitespace()
                && !is_delimiter(inside)
                && (outside_is_clear || outside_is_word && inside.is_alphanumeric() && style != Style::STRIKE)
        };
        let opens = fits(
            first,
            before.is_none_or(|c| is_clear(c) || c == '\n'),
            before.is_some_and(|c| !is_delimiter(c)),
        );
        let closes = fits(last, next == Next::Clear, next == Next::Word);
        // Formatters write emphasis with underscores, which work between spaces.
        let is_apart = before.is_none_or(|c| matches!(c, ' ' | '\n' | '(' | '['))
            && next == Next::Clear
            && !inner.contains('_');
        if style == Style::EMPHASIS && opens && closes && is_apart {
            self.out.replace_range(start..=start, "_");
            self.raw("_");
        } else if !delimiter.is_empty() && opens && closes {
            self.raw(delimiter);
        } else {
            self.out.replace_range(start..start + opening.len(), &format!("<{element}>"));
            self.out.extend(["</", element, ">"]);
        }
    }

    fn piece(&mut self, piece: &Piece, open: Format, line: Line, is_last: bool) {
        let chars = &line.chars[piece.range.clone()];
        let context = Context {
            dialect: self.setting.dialect,
            position: line.position,
            starts_line: line.position == Position::Paragraph
                && (self.out.len() == line.start || self.is_at_line_start()),
            is_in_link: open.link.is_some() || line.position == Position::Title,
            is_code: false,
            has_dollars: line.has_dollars,
            has_tildes: line.has_tildes,
        };
        match piece.kind {
            SpanKind::Words if piece.format.style.has(Style::CODE) => {
                // Spaces at the ends read better outside the backticks.
                let code = chars.trim_matches(' ');
                if chars.starts_with(' ') && !context.starts_line {
                    self.raw(" ");
                }
                self.code_span(code, context);
                if chars.ends_with(' ') && !code.is_empty() {
                    self.raw(" ");
                }
            }
            SpanKind::Words => {
                let words = if context.starts_line { chars.trim_start_matches(' ') } else { chars };
                self.prose_with_urls(words, context, is_last)
            }
            SpanKind::Break => match line.position {
                // A tag alone on its line would start a block of HTML, in which nothing is Markdown.
                Position::Paragraph if self.out[line.start..].starts_with("<img") => self.raw("<br>"),
                Position::Paragraph => {
                    self.raw(if context.dialect.is_python() { "<br>" } else { "\\" });
                    self.new_line();
                }
                Position::Cell => self.raw("<br>"),
                Position::Heading | Position::Title => self.raw(" "),
            },
            SpanKind::Math => self.inline_math(chars, context),
            SpanKind::Anchor(anchor) => self.anchor(anchor),
            // Only the start of a list's item can be a task.
            SpanKind::Tick(is_ticked)
                if self.item_start == Some(self.out.len()) && line.chars.len() > chars.len() =>
            {
                self.raw(if is_ticked { "[x]" } else { "[ ]" })
            }
            SpanKind::Tick(_) => self.prose(chars, context),
            SpanKind::Coloured(colour) => {
                self.raw(&format!("<span style=\"color:#{colour:06x}\">"));
                self.prose_with_urls(chars, Context { starts_line: false, ..context }, false);
                self.raw("</span>");
            }
            SpanKind::Picture(picture)
                if picture.width.or(picture.height).is_some() && context.dialect.has_html_links =>
            {
                self.image(picture, chars, None);
                self.raw(">");
            }
            SpanKind::Picture(picture) => {
                let context = Context { starts_line: false, is_in_link: true, ..context };
                self.link("![", picture.source, line.position, |writer| writer.prose(chars, context));
                if context.dialect.is_python() && picture.width.or(picture.height).is_some() {
                    self.raw("{");
                    self.size(picture);
                    self.raw(" }");
                }
            }
        }
    }

    /// Writes an `img` tag, all but its closing bracket.
    pub(super) fn image(&mut self, picture: Picture, alt: &str, class: Option<&str>) {
        self.raw("<img");
        if let Some(class) = class {
            escape::attribute(&mut self.out, "class", class);
        }
        escape::attribute(
            &mut self.out,
            "src",
            self.setting.destinations.url(picture.source).unwrap_or_default(),
        );
        escape::attribute(&mut self.out, "alt", alt);
        self.size(picture);
    }

    fn size(&mut self, picture: Picture) {
        // With both, a narrow column would squeeze the picture out of shape.
        let (name, length) =
            if picture.width.is_some() { ("width", picture.width) } else { ("height", picture.height) };
        match length {
            Some(Length::Pixels(pixels)) => escape::attribute(&mut self.out, name, &pixels.to_string()),
            Some(Length::Percent(share)) => escape::attribute(&mut self.out, name, &format!("{share}%")),
            None => {}
        }
    }

    fn is_at_line_start(&self) -> bool {
        let before = self.out.len().checked_sub(self.prefix.len() + 1);
        before.is_some_and(|at| self.out.as_bytes()[at] == b'\n') && self.out.ends_with(&self.prefix)
    }

    pub(super) fn prose(&mut self, text: &str, context: Context) {
        self.tally.add_text(text);
        escape::prose(&mut self.out, text, context);
    }

    pub(super) fn code_span(&mut self, code: &str, context: Context) {
        if code.is_empty() {
            return;
        }
        const NEEDS_CARE: [bool; 256] = byte_set(b"`|{]");
        let is_ordinary = position_in(&NEEDS_CARE, code.as_bytes()).is_none() && !self.out.ends_with('`');
        // Python-Markdown does not split a row inside code.
        let is_in_cell = context.position == Position::Cell && !context.dialect.is_python();
        // Nothing can be escaped between backticks, except for a cell's pipes.
        let is_included = || self.setting.dialect.has_includes && escape::has_include(code);
        // A line that starts with [`a]:b`] defines a link.
        let ends_early = || is_in_cell && code.contains("\\|") || context.is_in_link && code.contains("]:");
        let derails = context.dialect.is_python() && code.contains("&#");
        if derails || !is_ordinary && (self.out.ends_with('`') || is_included() || ends_early()) {
            self.raw("<code>");
            self.prose(code, Context { starts_line: false, is_code: true, ..context });
            return self.raw("</code>");
        }
        self.tally.add_text(code);
        if is_ordinary {
            return self.out.extend(["`", code, "`"]);
        }
        let ticks = "`".repeat(super::code::most_backticks(code) + 1);
        let padding = if code.starts_with('`') || code.ends_with('`') { " " } else { "" };
        let code = if is_in_cell { code.replace('|', "\\|") } else { code.to_owned() };
        self.out.extend([&ticks, padding, &code, padding, &ticks]);
    }
}

/// What follows a closing delimiter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    /// A space, punctuation or the end.
    Clear,
    Word,
    /// Perhaps another delimiter.
    Delimiter,
}

impl Next {
    fn of(piece: &Piece, open: Format, line: Line) -> Self {
        let first = line.chars[piece.range.clone()].chars().next().unwrap_or(' ');
        let is_plain_word = piece.kind == SpanKind::Words
            && !piece.format.style.has(Style::CODE)
            && piece.format.link == open.link;
        if piece.format.style.without(Style::CODE) != open.style {
            Self::Delimiter
        } else if is_plain_word && first != ' ' && (first == '_' || !first.is_ascii_punctuation()) {
            Self::Word
        } else {
            Self::Clear
        }
    }
}
