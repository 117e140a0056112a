//! Prints signatures, examples, listings and displayed formulas.

use super::dialect::Formulas;
use super::escape::{self, Context, Position};
use super::layout::{DOT, labelled_line};
use super::{Setting, Writer};
use crate::model::Label;
use crate::model::{Code, CodeLanguage, Destinations, Format, LinkId, LinkKind, Style, Text};
use rustc_hash::FxHashSet;
use std::borrow::Cow;

impl Writer<'_> {
    pub(super) fn code(&mut self, code: &Code) {
        let is_linked = self.setting.keeps_links_in(&code.text);
        let is_included = self.setting.dialect.has_includes && escape::has_include(code.text.as_str());
        let language = self.language(code);
        let is_shifted =
            code.text.spans().any(|(.., format)| format.style.only(Style::SHIFTS) != Style::PLAIN);
        // Python-Markdown would read an indented `<pre>` as a paragraph.
        let can_be_html = !self.setting.dialect.is_python() || self.prefix.is_empty();
        if can_be_html && (is_linked || is_included || is_shifted) {
            self.html_code(&code.text, &language, is_linked);
        } else {
            self.fence(code.text.as_str(), &language);
        }
        let after = if is_linked { Text::default() } else { self.after_code(code) };
        if !after.is_empty() {
            self.blank_line();
            self.text(&after, Position::Paragraph);
        }
    }

    pub(super) fn language(&self, code: &Code) -> Cow<'static, str> {
        match &code.language {
            CodeLanguage::OfPage => self.setting.language.name().into(),
            CodeLanguage::Named(name) => match name.to_ascii_lowercase() {
                // mdBook hides lines of `rust` and runs it, and `math` is a formula.
                name if name == "rust" => "rs".into(),
                name if name != "math"
                    && !name.is_empty()
                    && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte)) =>
                {
                    name.into()
                }
                _ => "text".into(),
            },
            CodeLanguage::Unstated if self.setting.language.fits(code.text.as_str()) => {
                self.setting.language.name().into()
            }
            CodeLanguage::Unstated | CodeLanguage::Plain => "text".into(),
        }
    }

    /// The line below a code block, with the links that a fence cannot hold.
    pub(super) fn after_code(&self, code: &Code) -> Text {
        links_of(&code.text, self.setting)
    }

    pub(super) fn math(&mut self, tex: &str) {
        self.has_formulas = true;
        if self.setting.dialect.formulas == Formulas::InCode {
            return self.fence(&defused_tex(tex), "math");
        }
        self.raw("$$");
        // A blank line would end it.
        for line in tex.lines().map(str::trim).filter(|line| !line.is_empty()) {
            self.new_line();
            self.raw(&bare_tex(line, Position::Paragraph));
        }
        self.new_line();
        self.raw("$$");
    }

    pub(super) fn inline_math(&mut self, tex: &str, context: Context) {
        self.has_formulas = true;
        if self.setting.dialect.formulas == Formulas::InCode {
            self.tally.add_text("$$");
            self.raw("$");
            self.code_span(&defused_tex(tex), context);
            return self.raw("$");
        }
        let tex = bare_tex(tex.trim(), context.position);
        let touches = tex.contains('$') || tex.ends_with('\\') || self.out.ends_with('$');
        let [open, close] = match (touches, self.setting.dialect.is_python()) {
            (false, _) => ["$", "$"],
            (true, true) => ["\\(", " \\)"],
            (true, false) => [" $$ ", " $$"],
        };
        self.out.extend([open, &tex, close]);
    }

    fn fence(&mut self, code: &str, language: &str) {
        let ticks = "`".repeat(most_backticks(code).max(2) + 1);
        self.tally.add_text(code);
        self.out.extend([ticks.as_str(), language]);
        self.new_line();
        self.lines(code, |out, line| out.push_str(line));
        self.new_line();
        self.raw(&ticks);
    }

    fn lines(&mut self, code: &str, write: impl Fn(&mut String, &str)) {
        if self.prefix.is_empty() {
            return write(&mut self.out, code);
        }
        for (number, line) in code.split('\n').enumerate() {
            if number > 0 {
                self.new_line();
            }
            write(&mut self.out, line);
        }
    }

    /// Writes a piece of code in HTML as an exponent, an index or struck out, if its style says so.
    pub(super) fn shifted(&mut self, style: Style, write: impl FnOnce(&mut Self)) {
        let shifts = [(Style::SUP, "sup"), (Style::SUB, "sub"), (Style::STRIKE, "del")];
        let Some((_, element)) = shifts.iter().find(|(shift, _)| style.has(*shift)) else {
            return write(self);
        };
        self.out.extend(["<", element, ">"]);
        write(self);
        self.out.extend(["</", element, ">"]);
    }

    /// A block that starts with `<pre>` is HTML up to its end tag, blank lines included.
    fn html_code(&mut self, text: &Text, language: &str, is_linked: bool) {
        self.out.extend(["<pre><code class=\"language-", language, "\">"]);
        self.html_text(text, is_linked);
        self.raw("</code></pre>");
    }

    /// Writes text within a block of HTML, with its links if `is_linked`.
    pub(super) fn html_text(&mut self, text: &Text, is_linked: bool) {
        for (range, _, format) in text.spans() {
            let url = format
                .link
                .and_then(|link| self.setting.destinations.url(link))
                .filter(|_| is_linked && !self.is_full());
            if let Some(url) = url {
                self.raw("<a");
                escape::attribute(&mut self.out, "href", url);
                self.raw(">");
            }
            self.shifted(format.style, |writer| writer.lines(&text.as_str()[range], escape::html));
            if url.is_some() {
                self.raw("</a>");
            }
        }
    }
}

/// The links of `code` as a line of their own.
pub(super) fn links_of(code: &Text, setting: &Setting) -> Text {
    if code.spans().all(|(.., format)| format.link.is_none()) {
        return Text::default();
    }
    // An include names its file, and a member's name only leads to its place.
    let is_source = |(link, name): &(LinkId, &str)| {
        setting.destinations.kind(*link) == LinkKind::Listing && !name.contains('.')
    };
    let (sources, others): (Vec<_>, Vec<_>) = code.links().into_iter().partition(is_source);
    let mut line =
        labelled_line(setting.labels.get(Label::RefersTo), " ", &link_list(others, setting.destinations));
    for (link, _) in sources {
        line.join(DOT, Style::PLAIN, &Text::plain(setting.labels.get(Label::Source)).linked(Some(link)));
    }
    line
}

/// Each link that leads elsewhere, once, as code.
pub(super) fn link_list<'t>(
    links: impl IntoIterator<Item = (LinkId, &'t str)>,
    destinations: &Destinations,
) -> Text {
    let (mut list, mut seen) = (Text::default(), FxHashSet::default());
    for (link, label) in links {
        if destinations.kind(link) != LinkKind::OwnTop
            && destinations.url(link).is_some_and(|url| seen.insert(url))
        {
            list.join(
                ", ",
                Style::PLAIN,
                &Text::plain(label).reformatted(|_| Format { style: Style::CODE, link: Some(link) }),
            );
        }
    }
    list
}

pub(super) fn most_backticks(code: &str) -> usize {
    let (mut longest, mut length, mut next) = (0, 0, 0);
    for at in memchr::memchr_iter(b'`', code.as_bytes()) {
        length = if at == next { length + 1 } else { 1 };
        (longest, next) = (longest.max(length), at + 1);
    }
    longest
}

/// TeX ignores a space between braces, and with it `{{#1}}` is no include.
fn defused_tex(tex: &str) -> Cow<'_, str> {
    if escape::has_include(tex) { tex.replace("{{", "{ {").replace("{{", "{ {").into() } else { tex.into() }
}

/// The same formula, safe outside code: where nothing typesets it, it is still no tag and no link.
fn bare_tex(tex: &str, position: Position) -> String {
    let mut tex = tex
        .replace('<', "< ")
        .replace("](", "] (")
        .replace("$$", "$ $")
        .replace('`', "{\\lq}")
        .replace('\n', " ");
    if position == Position::Cell {
        tex = tex.replace("\\|", "\\Vert{}").replace('|', "\\vert{}");
    }
    tex.trim_end().to_owned()
}
