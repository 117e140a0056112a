//! The one reader of code: listings, examples and `pre` signatures. It works on tokens, since a
//! listing's tree would be most of a site's nodes and is never needed.

use super::document::{Mark, RawCode};
use super::sieve::is_block;
use super::tokens::{Attr, StartTag};
use super::walk::{Mode, Rules, Walk};
use crate::limits::Exceeded;
use crate::model::{Block, Code, CodeLanguage, CodeRole, Edit, Format, Keep, RunKind, Style, Text};
use crate::source::href::line_number;

/// Whether a tag ends the code block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    NotYet,
    /// It is the block's own end tag.
    Here,
    /// It belongs to the page around the block.
    Before,
}

pub struct CodeReader {
    code: RawCode,
    keeps_generated_links: bool,
    /// The block elements that are open, the code block itself first.
    open: Vec<Open>,
    /// The digits of the line number being read.
    number: Option<String>,
    /// Before 1.9.3, Doxygen puts a no-break space after the number.
    after_number: bool,
    at_start: bool,
    in_link: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Pre,
    /// Holds lines; the white space between them is not code.
    Fragment,
    Line,
    Div,
    /// Any other block, by the first letter of its name and its length.
    Other(u8, usize),
}

impl Open {
    fn other(name: &str) -> Self {
        Self::Other(name.as_bytes()[0], name.len())
    }

    fn is_named(self, name: &str) -> bool {
        match self {
            Self::Pre => name == "pre",
            Self::Fragment | Self::Line | Self::Div => name == "div",
            Self::Other(..) => name != "div" && self == Self::other(name),
        }
    }
}

impl CodeReader {
    pub fn new(tag: &StartTag, keeps_generated_links: bool) -> Self {
        let is_pre = tag.name == "pre";
        let mut reader = Self {
            code: RawCode { is_verbatim: is_pre && tag.class() == "fragment", ..RawCode::default() },
            keeps_generated_links,
            open: vec![if is_pre { Open::Pre } else { Open::Fragment }],
            number: None,
            after_number: false,
            at_start: is_pre,
            in_link: false,
        };
        reader.note_attributes(tag);
        reader
    }

    pub fn text(&mut self, mut text: &str) {
        if text.is_empty() {
            return;
        }
        if let Some(number) = &mut self.number {
            return number.push_str(text);
        }
        if std::mem::take(&mut self.at_start) {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        if std::mem::take(&mut self.after_number) {
            text = text.strip_prefix('\u{a0}').unwrap_or(text);
        }
        if self.open.last() == Some(&Open::Fragment) && text.trim_ascii().is_empty() {
            return;
        }
        let chars = &mut self.code.text;
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
            return chars.push_str(text);
        }
        chars.extend(visible(text));
    }

    pub fn start(&mut self, tag: &StartTag) -> Ending {
        self.at_start = tag.name == "pre";
        match tag.name {
            "span" if matches!(tag.class(), "lineno" | "sourceLineNo" | "source-line-no") => {
                self.number = Some(String::new())
            }
            "font" if tag.attr(Attr::Color) == "green" && self.at_line_start() => {
                self.number = Some(String::new())
            }
            "a" => self.start_link(tag),
            "br" => self.code.text.push('\n'),
            "img" => self.mark(Mark::Picture(tag.attr(Attr::Src).into(), tag.attr(Attr::Alt).into())),
            "table" => return Ending::Before,
            "div" => {
                self.end_line();
                self.open.push(match (tag.class(), self.open.last()) {
                    ("line", _) => Open::Line,
                    (_, Some(Open::Fragment)) => Open::Fragment,
                    _ => Open::Div,
                });
            }
            "pre" => self.open.push(Open::Pre),
            name if is_block(name) => {
                self.end_line();
                // The other blocks need no end tag, and theirs is taken as the page's.
                if matches!(name, "ul" | "ol" | "dl" | "blockquote") {
                    self.open.push(Open::other(name));
                }
            }
            _ => {}
        }
        if matches!(tag.name, "code" | "a" | "span") {
            self.note_attributes(tag);
        }
        Ending::NotYet
    }

    pub fn end(&mut self, name: &str) -> Ending {
        match name {
            "span" | "font" => self.end_number(),
            "a" if std::mem::take(&mut self.in_link) => self.mark(Mark::LinkEnd),
            "li" | "dd" | "dt" if matches!(self.open.last(), Some(Open::Other(..))) => {}
            "div" | "pre" | "ul" | "ol" | "dl" | "blockquote" | "li" | "dd" | "td" | "section" | "body" => {
                // Only the nearest few are searched, so that deep nesting stays linear.
                let Some(outward) = self.open.iter().rev().take(8).position(|open| open.is_named(name))
                else {
                    return Ending::Before;
                };
                let at = self.open.len() - 1 - outward;
                if self.open[at] == Open::Line {
                    self.code.text.push('\n');
                }
                self.open.truncate(at);
                if at == 0 {
                    return Ending::Here;
                }
            }
            _ => {}
        }
        Ending::NotYet
    }

    pub fn finish(mut self) -> RawCode {
        self.end_number();
        self.code
    }

    fn note_attributes(&mut self, tag: &StartTag) {
        for (attr, value) in tag.attrs() {
            match attr {
                Attr::Id | Attr::Name if line_number(value).is_none() => {
                    self.mark(Mark::Anchor(value.into()))
                }
                Attr::Class if matches!(tag.name, "pre" | "code") => {
                    let named =
                        value.split_ascii_whitespace().find_map(|class| class.strip_prefix("language-"));
                    self.code.language = named.map(Into::into).or(self.code.language.take());
                }
                _ => {}
            }
        }
    }

    fn start_link(&mut self, tag: &StartTag) {
        let href = tag.attr(Attr::Href);
        let is_generated = matches!(tag.class(), "code" | "codeRef" | "line" | "lineRef");
        if !href.is_empty() && self.number.is_none() && (self.keeps_generated_links || !is_generated) {
            self.in_link = true;
            self.mark(Mark::Link(href.into()));
        }
    }

    fn end_number(&mut self) {
        let Some(digits) = self.number.take() else { return };
        match digits.trim().parse() {
            Ok(number) => {
                self.code.numbers.push((self.code.text.len(), number));
                self.after_number = true;
            }
            Err(_) => self.text(&digits),
        }
    }

    fn mark(&mut self, mark: Mark) {
        self.code.marks.push((self.code.text.len(), mark));
    }

    fn at_line_start(&self) -> bool {
        self.code.text.is_empty() || self.code.text.ends_with('\n')
    }

    fn end_line(&mut self) {
        if !self.at_line_start() {
            self.code.text.push('\n');
        }
    }
}

impl<'d, R: Rules> Walk<'d, R> {
    /// The code's characters and links. Its anchors go into the page before it.
    pub fn code_text(&mut self, code: &'d RawCode) -> Text {
        let (mut text, mut format, mut at) = (Text::default(), Format::default(), 0);
        for (offset, mark) in &code.marks {
            text.push(&code.text[std::mem::replace(&mut at, *offset)..*offset], RunKind::Words, format);
            match mark {
                Mark::Link(href) => format.link = Some(self.link(&**href)),
                Mark::LinkEnd => format.link = None,
                Mark::Anchor(name) => self.anchor(name, Keep::IfLinked),
                Mark::Picture(..) => {}
            }
        }
        text.push(&code.text[at..], RunKind::Words, format);
        text
    }

    pub(super) fn code(&mut self, code: &'d RawCode) {
        let text = self.code_text(code);
        if self.mode == Mode::Line {
            for (range, _, format) in text.runs() {
                self.text.words(&text.as_str()[range], Format { link: format.link, ..self.format });
            }
            return;
        }
        let language = match code.language.as_deref() {
            Some(name) => CodeLanguage::Named(name.to_owned()),
            None if code.is_verbatim => CodeLanguage::Plain,
            None => R::code_language(&code.text),
        };
        let text = without_margins(without_number_column(text).0);
        self.push_code(text, language);
        for (_, mark) in &code.marks {
            if let Mark::Picture(source, alt) = mark {
                self.picture(source, alt);
            }
        }
    }

    /// Reads a source file, so that line N of the block is line N of the file.
    pub fn listing(&mut self, code: &'d RawCode) {
        let (text, column) = without_number_column(self.code_text(code));
        let numbers = if column.is_empty() { &code.numbers } else { &column };
        let (mut gaps, mut line, mut counted) = (Vec::new(), 1, 0);
        for &(offset, number) in numbers {
            line += memchr::memchr_iter(b'\n', &text.as_str().as_bytes()[counted..offset]).count();
            counted = offset;
            if number as usize > line {
                gaps.push((offset, number as usize - line));
                line = number as usize;
            }
        }
        if !self.spend(line) {
            return;
        }
        let blank_lines = "\n".repeat(gaps.iter().map(|(_, lines)| *lines).max().unwrap_or(0));
        let edits: Vec<Edit> = gaps.iter().map(|&(at, lines)| (at..at, &blank_lines[..lines])).collect();
        self.push_code(text.edited(&edits).trimmed_end(&['\n', ' ', '\t']), CodeLanguage::OfPage);
    }

    /// Adds plain text as a code block.
    pub fn verbatim(&mut self, plain: &str) {
        let mut text = Text::default();
        text.push_str(&visible(plain).collect::<String>(), Style::PLAIN);
        self.push_code(without_margins(text), CodeLanguage::Plain);
    }

    fn push_code(&mut self, text: Text, language: CodeLanguage) {
        if !text.is_empty() {
            self.push(Block::Code(Code { text, language, role: CodeRole::Example }));
        }
    }

    /// Counts bytes of output that the page asks for without holding them. False past the limit.
    pub(super) fn spend(&mut self, bytes: usize) -> bool {
        match self.allowance.checked_sub(bytes) {
            Some(left) => self.allowance = left,
            None => self.failure = Some(Exceeded::Growth(self.max_growth)),
        }
        self.failure.is_none()
    }
}

/// The characters that belong in code: no controls, and only ordinary spaces.
fn visible(text: &str) -> impl Iterator<Item = char> {
    let shown = text.chars().filter(|c| matches!(c, '\n' | '\t') || !(c.is_control() || *c == '\u{200b}'));
    shown.map(|c| if c == '\u{a0}' { ' ' } else { c })
}

/// Each line with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)))
}

/// Removes the five-digit numbers that Doxygen before 1.8 writes as text, and says where each stood.
fn without_number_column(text: Text) -> (Text, Vec<(usize, u32)>) {
    let (mut edits, mut numbers, mut removed) = (Vec::new(), Vec::new(), 0);
    for (at, line) in lines(text.as_str()).filter(|(_, line)| !line.trim_ascii().is_empty()) {
        let digits = line.get(..5).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
        let number = digits.and_then(|digits| digits.parse().ok());
        let rises = |number: &u32| numbers.last().map_or(*number < 10_000, |(_, last)| number > last);
        let (Some(number), None | Some(b' ' | b'\n')) = (number.filter(rises), line.as_bytes().get(5)) else {
            edits.clear();
            numbers.clear();
            break;
        };
        let width = 5 + usize::from(line[5..].starts_with(' '));
        edits.push((at..at + width, ""));
        numbers.push((at - removed, number));
        removed += width;
    }
    (text.edited(&edits), numbers)
}

/// Removes blank lines at both ends, spaces at line ends, and the indent that all lines share.
fn without_margins(text: Text) -> Text {
    let code = text.as_str().trim_ascii_end();
    let filled = || lines(code).filter(|(_, line)| !line.trim_ascii().is_empty());
    let start = filled().next().map_or(0, |(at, _)| at);
    let indent = filled().map(|(_, line)| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    // Tab stops would move with the indent.
    let indent = if code.contains('\t') { 0 } else { indent };
    let mut edits = vec![(0..start, "")];
    for (at, line) in lines(code).skip_while(|(at, _)| *at < start) {
        let (kept, end) = (line.trim_ascii_end().len(), line.trim_end_matches('\n').len());
        edits.extend([(at..at + indent.min(kept), ""), (at + kept..at + end, "")]);
    }
    edits.push((code.len()..text.as_str().len(), ""));
    edits.retain(|(range, _)| !range.is_empty());
    text.edited(&edits)
}
