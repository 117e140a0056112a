//! Prints signatures, examples, listings and displayed formulas.

use super::escape::{self, Place};
use super::{Dialect, Writer};
use crate::model::{Code, CodeLanguage, CodeRole, Format, Reach, Style, Text};
use std::borrow::Cow;

impl Writer<'_> {
    pub(super) fn code(&mut self, code: &Code) {
        let is_linked = self.setting.has_linked_code
            && code.text.links().iter().any(|(link, _)| self.setting.destinations.url(*link).is_some());
        let is_included = self.setting.dialect != Dialect::GitHub && escape::has_include(code.text.as_str());
        let language = self.language(code);
        if is_linked || is_included {
            self.html_code(&code.text, &language, is_linked);
        } else {
            self.fence(code.text.as_str(), &language);
        }
        let after = self.after_code(code, is_linked);
        if !after.is_empty() {
            self.blank_line();
            self.text(&after, Place::Paragraph);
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
            CodeLanguage::Plain => "text".into(),
        }
    }

    /// The line below a code block: its labels, and the links that a fence cannot hold.
    pub(super) fn after_code(&self, code: &Code, is_linked: bool) -> Text {
        let mut line = Text::default();
        let lead = match &code.role {
            CodeRole::Signature(labels) => {
                labels
                    .iter()
                    .for_each(|label| line.join(" ", Style::PLAIN, &Text::styled(label, Style::CODE)));
                "Types: "
            }
            CodeRole::Example => "See: ",
        };
        if is_linked {
            return line;
        }
        let (sources, others): (Vec<_>, Vec<_>) = code
            .text
            .links()
            .into_iter()
            .partition(|(link, _)| self.setting.destinations.reach(*link) == Reach::Listing);
        let links = self.link_list(others);
        if !links.is_empty() {
            line.join(" · ", Style::PLAIN, &Text::plain(lead));
            line.join(" ", Style::PLAIN, &links);
        }
        for (link, _) in sources {
            line.join(
                " · ",
                Style::PLAIN,
                &Text::plain("Source").reformatted(|format| Format { link: Some(link), ..format }),
            );
        }
        line
    }

    pub(super) fn math(&mut self, tex: &str) {
        self.fence(&defused_tex(tex), "math");
    }

    fn fence(&mut self, code: &str, language: &str) {
        let ticks = "`".repeat(longest_backtick_run(code).max(2) + 1);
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

    /// A block that starts with `<pre>` is HTML up to its end tag, blank lines included.
    fn html_code(&mut self, text: &Text, language: &str, is_linked: bool) {
        self.out.extend(["<pre><code class=\"language-", language, "\">"]);
        for (range, _, format) in text.runs() {
            let url = format
                .link
                .and_then(|link| self.setting.destinations.url(link))
                .filter(|_| is_linked && !self.is_full());
            if let Some(url) = url {
                self.raw("<a");
                escape::attribute(&mut self.out, "href", url);
                self.raw(">");
            }
            self.lines(&text.as_str()[range], escape::html);
            self.out.extend(url.map(|_| "</a>"));
        }
        self.raw("</code></pre>");
    }
}

pub(super) fn longest_backtick_run(code: &str) -> usize {
    let (mut longest, mut run, mut next) = (0, 0, 0);
    for at in memchr::memchr_iter(b'`', code.as_bytes()) {
        run = if at == next { run + 1 } else { 1 };
        (longest, next) = (longest.max(run), at + 1);
    }
    longest
}

/// TeX ignores a space between braces, and with it `{{#1}}` is no include.
pub(super) fn defused_tex(tex: &str) -> Cow<'_, str> {
    if escape::has_include(tex) { tex.replace("{{", "{ {").replace("{{", "{ {").into() } else { tex.into() }
}
