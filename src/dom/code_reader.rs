//! The one reader of code: listings, examples and `pre` signatures. It works on tokens, since a
//! listing's tree would be most of a site's nodes and is never needed.

use super::attr::Attr;
use super::markup::{CodePart, Markup};
use super::name::is_block;
use super::tokens::StartTag;
use crate::util::{byte_set, position_in};
use compact_str::CompactString;
use html5ever::local_name;

/// The controls but for line ends and tabs, and the first bytes of the other characters that [`visible`] changes.
const MAY_NOT_SHOW: [bool; 256] = {
    let (mut set, mut control) = (byte_set(b"\x7f\xc2\xe2"), 0);
    while control < b' ' {
        set[control as usize] = !matches!(control, b'\n' | b'\t');
        control += 1;
    }
    set
};

/// A code block as it is read. Offsets are into `text`.
#[derive(Default)]
pub struct RawCode {
    pub text: String,
    pub marks: Vec<(usize, Mark)>,
    /// The line numbers that the markup sets apart.
    pub numbers: Vec<(usize, u32)>,
    pub language: Option<Box<str>>,
    pub is_verbatim: bool,
    /// Whether it is a `pre` within the generator's own box.
    pub is_boxed: bool,
}

pub enum Mark {
    Link(Box<str>),
    LinkEnd,
    /// Text that follows is raised, lowered or struck out, which changes what code says.
    Shift(Shift),
    ShiftEnd,
    Anchor(Box<str>),
    /// The source and the alternative text.
    Picture(Box<str>, Box<str>),
}

#[derive(Clone, Copy)]
pub enum Shift {
    Raised,
    Lowered,
    Struck,
}

/// Whether a tag ends the code block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    NotYet,
    /// It is the block's own end tag.
    Here,
    /// It belongs to the page around the block.
    Before,
}

pub struct CodeReader<'p> {
    code: RawCode,
    markup: &'p dyn Markup,
    keeps_generated_links: bool,
    /// The block elements that are open, the code block itself first.
    open: Vec<Open>,
    /// The digits of the line number being read.
    number: Option<CompactString>,
    /// A no-break space after the number belongs to it.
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
            Self::Pre => matches!(name, "pre" | "xmp" | "listing" | "textarea"),
            Self::Fragment | Self::Line | Self::Div => name == "div",
            Self::Other(..) => name != "div" && self == Self::other(name),
        }
    }
}

impl<'p> CodeReader<'p> {
    pub fn new(tag: &StartTag, markup: &'p dyn Markup, keeps_generated_links: bool) -> Self {
        let part = markup.code_part(tag);
        let outermost = match tag.name {
            "div" if part == Some(CodePart::Lines) => Open::Fragment,
            "div" => Open::Div,
            _ => Open::Pre,
        };
        let is_verbatim = part == Some(CodePart::Verbatim) || part.is_none() && tag.name != "pre";
        let mut reader = Self {
            code: RawCode { is_verbatim, ..RawCode::default() },
            markup,
            keeps_generated_links,
            open: vec![outermost],
            number: None,
            after_number: false,
            at_start: outermost == Open::Pre,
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
            text = text.trim_prefix('\n');
        }
        if std::mem::take(&mut self.after_number) {
            text = text.trim_prefix('\u{a0}');
        }
        if self.open.last() == Some(&Open::Fragment) && text.trim_ascii().is_empty() {
            return;
        }
        let chars = &mut self.code.text;
        if position_in(&MAY_NOT_SHOW, text.as_bytes()).is_none() {
            return chars.push_str(text);
        }
        chars.extend(visible(text));
    }

    pub fn start(&mut self, tag: &StartTag) -> Ending {
        self.at_start = tag.name == "pre";
        let part = self.markup.code_part(tag);
        match tag.name {
            _ if part == Some(CodePart::Number)
                || part == Some(CodePart::LeadingNumber) && self.at_line_start() =>
            {
                self.number = Some(CompactString::default())
            }
            "a" => self.start_link(tag, part == Some(CodePart::AutomaticLink)),
            "br" => self.code.text.push('\n'),
            "img" => self.mark(Mark::Picture(tag.attr(Attr::Src).into(), tag.attr(Attr::Alt).into())),
            "table" => return Ending::Before,
            "div" => {
                self.end_line();
                self.open.push(match (part, self.open.last()) {
                    (Some(CodePart::Line), _) => Open::Line,
                    (_, Some(Open::Fragment)) => Open::Fragment,
                    _ => Open::Div,
                });
            }
            "pre" => {
                self.code.is_boxed |= self.open == [Open::Fragment];
                self.open.push(Open::Pre);
            }
            "sup" => self.mark(Mark::Shift(Shift::Raised)),
            "sub" => self.mark(Mark::Shift(Shift::Lowered)),
            "s" | "del" | "strike" => self.mark(Mark::Shift(Shift::Struck)),
            name if is_block(name) => {
                self.end_line();
                // The other blocks need no end tag, and theirs is taken as the page's.
                if matches!(name, "ul" | "ol" | "dl" | "blockquote") {
                    self.open.push(Open::other(name));
                }
            }
            _ => {}
        }
        if matches!(tag.known.atom, local_name!("code") | local_name!("a") | local_name!("span")) {
            self.note_attributes(tag);
        }
        Ending::NotYet
    }

    pub fn end(&mut self, name: &str) -> Ending {
        match name {
            "span" | "font" => self.end_number(),
            "sup" | "sub" | "s" | "del" | "strike" => self.mark(Mark::ShiftEnd),
            "a" if std::mem::take(&mut self.in_link) => self.mark(Mark::LinkEnd),
            "li" | "dd" | "dt" if matches!(self.open.last(), Some(Open::Other(..))) => {}
            "div" | "pre" | "xmp" | "listing" | "textarea" | "ul" | "ol" | "dl" | "blockquote" | "li"
            | "dd" | "td" | "section" | "body" => {
                // Only the nearest few are searched, so that deep nesting stays linear.
                let Some(outward) = self.open.iter().rev().take(8).position(|open| open.is_named(name))
                else {
                    return Ending::Before;
                };
                let at = self.open.len() - 1 - outward;
                if self.open[at] == Open::Line {
                    self.trim_line();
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
                Attr::Id | Attr::Name if !self.markup.is_line_anchor(value) => {
                    self.mark(Mark::Anchor(value.into()))
                }
                Attr::Class if value == "mermaid" => self.code.language = Some(value.into()),
                Attr::Class if matches!(tag.name, "pre" | "code") => {
                    let named =
                        value.split_ascii_whitespace().find_map(|class| class.strip_prefix("language-"));
                    self.code.language = named.map(Into::into).or(self.code.language.take());
                }
                _ => {}
            }
        }
    }

    fn start_link(&mut self, tag: &StartTag, is_generated: bool) {
        let href = tag.attr(Attr::Href);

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

    /// A line that is a box of its own needs a space in it to have any height.
    fn trim_line(&mut self) {
        let RawCode { text, marks, numbers, .. } = &mut self.code;
        let marked = marks.last().map(|(at, _)| *at).max(numbers.last().map(|(at, _)| *at)).unwrap_or(0);
        text.truncate(marked + text[marked..].trim_end_matches(' ').len());
    }

    fn end_line(&mut self) {
        if !self.at_line_start() {
            self.code.text.push('\n');
        }
    }
}

/// The characters that belong in code: no controls, and only ordinary spaces.
pub fn visible(text: &str) -> impl Iterator<Item = char> {
    let shown = text.chars().filter(|c| matches!(c, '\n' | '\t') || !(c.is_control() || *c == '\u{200b}'));
    shown.map(|c| if c == '\u{a0}' { ' ' } else { c })
}
