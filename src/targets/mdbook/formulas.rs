//! Typesets formulas to MathML while a book is built, so that a reader needs no script and no other host.

use super::theme::{ApiSettings, api_of};
use crate::finding::{Finding, FindingKind};
use crate::markdown::MDBOOK_SYNTAX;
use crate::paths::href;
use crate::util::locked;
use anyhow::Result;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use mdbook_driver::config::Config;
use mdbook_preprocessor::book::Book;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// What LaTeX has and the typesetter lacks.
const MACROS: [(&str, &str); 2] = [("hdots", r"\ldots"), ("ensuremath", "{#1}")];
/// The typesetter recurses, by at most a level for each byte. These two keep it within its stack.
const LONGEST_FORMULA: usize = 4000;
const STACK: usize = if cfg!(debug_assertions) { 512 << 20 } else { 64 << 20 };

/// Clones share their findings.
#[derive(Clone)]
pub struct Formulas {
    apis: Arc<Vec<ApiSettings>>,
    findings: Arc<Mutex<Vec<Finding>>>,
}

struct Formula {
    span: Range<usize>,
    tex: String,
    display: MathDisplay,
}

impl Formulas {
    pub fn new(apis: &[ApiSettings], config: &Config) -> Self {
        // The book's own MathJax gets the formulas from our script.
        let has_mathjax = config.html_config().is_some_and(|html| html.mathjax_support);
        Self {
            apis: Arc::new(if has_mathjax { Vec::new() } else { apis.to_vec() }),
            findings: Arc::default(),
        }
    }

    /// The formulas that could not be typeset so far.
    pub fn take_findings(&self) -> Vec<Finding> {
        std::mem::take(&mut locked(&self.findings))
    }

    pub fn typeset(&self, book: &mut Book) {
        book.for_each_chapter_mut(|chapter| {
            let path = chapter.source_path.as_deref().and_then(href::of_path);
            let path = path.unwrap_or_default();
            let api = api_of(&self.apis, &path).or(self.apis.first());
            let could_have = chapter.content.contains("$`") || chapter.content.contains("```math");
            if let Some(api) = api.filter(|api| could_have && api.mathjax.is_empty()) {
                let typeset = std::thread::scope(|scope| {
                    let work = || self.typeset_chapter(&chapter.content, &path, api);
                    std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok()?.join().ok()
                });
                match typeset {
                    Some(typeset) => chapter.content = typeset,
                    None => self.note(&path, "the typesetter failed on this chapter"),
                }
            }
        });
    }

    fn note(&self, path: &str, cause: &str) {
        let finding = Finding::new(FindingKind::BadFormula, path, cause);
        locked(&self.findings).push(finding);
    }

    fn typeset_chapter(&self, text: &str, path: &str, api: &ApiSettings) -> String {
        let (mut typesetter, mut typeset, mut copied) = (typesetter(api), String::new(), 0);
        for Formula { span, tex, display } in formulas(text) {
            let mathml = if tex.len() > LONGEST_FORMULA {
                Err("it is too long".to_owned())
            } else {
                let made = typesetter.convert_with_global_state(&modernised(&tex, api), display);
                made.map(|made| with_annotation(&made.mathml, &tex)).map_err(|error| error.error_message())
            };
            match mathml {
                Ok(mathml) => {
                    typeset.extend([&text[copied..span.start], &inert(&mathml)]);
                    copied = span.end;
                }
                Err(cause) => self.note(path, &format!("{}: {}", cause.trim_end_matches('.'), tex.trim())),
            }
        }
        typeset + &text[copied..]
    }
}

/// A macro that it cannot read is left out, and the formulas that use it are then findings.
fn typesetter(api: &ApiSettings) -> LatexToMathML {
    let with = |macros| {
        let config = MathCoreConfig {
            allow_unreliable_rendering: true,
            annotation: true,
            // As in MathJax, a `\newcommand` holds for the rest of the page.
            global_group: true,
            ..MathCoreConfig::default()
        };
        LatexToMathML::new(config, macros)
    };
    // MathJax takes a macro as its text, or as that and its number of arguments.
    let own = api
        .macros
        .iter()
        .filter_map(|(name, text)| Some((name.as_str(), text.as_str().or(text[0].as_str())?)));
    let all = MACROS.into_iter().chain(own).map(|(name, text)| (name.to_owned(), modernised(text, api)));
    let all: Vec<_> = all.collect();
    with(all.clone())
        .or_else(|_| with(all.into_iter().filter(|each| with(vec![each.clone()]).is_ok()).collect()))
        .unwrap_or_default()
}

/// The same formula without the old forms that authors of comments still use.
fn modernised(tex: &str, api: &ApiSettings) -> String {
    let mut tex = tex
        .replace(r"\mbox", r"\text")
        .replace("{displaymath}", "{equation*}")
        .replace("{smallmatrix}", "{matrix}");
    if tex.contains("{eqnarray") {
        // Its three columns are right, centre and left, and `align` has the outer two.
        let rows = tex.split(r"\\").map(|row| match row.rsplit_once('&') {
            Some((before, after)) if before.contains('&') => format!("{before}{after}"),
            _ => row.to_owned(),
        });
        tex = rows.collect::<Vec<_>>().join(r"\\").replace("{eqnarray", "{align");
    }
    if api.equation_numbers.is_none() {
        for name in ["equation", "align", "gather", "multline"] {
            tex = tex.replace(&format!("{{{name}}}"), &format!("{{{name}*}}"));
        }
    }
    tex
}

/// Those in GitHub's forms. One in a heading stays, since the heading's id comes from its text.
fn formulas(text: &str) -> Vec<Formula> {
    let (mut events, mut found) =
        (Parser::new_ext(text, MDBOOK_SYNTAX).into_offset_iter(), Vec::<Formula>::new());
    while let Some((event, span)) = events.next() {
        match event {
            Event::Start(Tag::Heading { .. }) => {
                _ = events.find(|(event, _)| matches!(event, Event::End(TagEnd::Heading(_))))
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if &*language == "math" => {
                let lines = events.by_ref().map_while(|(event, _)| {
                    if let Event::Text(line) = event { Some(line.into_string()) } else { None }
                });
                let span = span.start..span.start + text[span].trim_end().len();
                found.push(Formula { span, tex: lines.collect(), display: MathDisplay::Block });
            }
            Event::Code(tex) => {
                let before = &text[found.last().map_or(0, |last| last.span.end)..span.start];
                if before.ends_with('$') && !before.ends_with("\\$") && text[span.end..].starts_with('$') {
                    found.push(Formula {
                        span: span.start - 1..span.end + 1,
                        tex: tex.into_string(),
                        display: MathDisplay::Inline,
                    });
                }
            }
            _ => {}
        }
    }
    found
}

/// The author's own TeX in place of what the typesetter was given, for copying and for screen readers.
fn with_annotation(mathml: &str, tex: &str) -> String {
    let Some((formula, _)) = mathml.rsplit_once("<annotation ") else { return mathml.to_owned() };
    let mut whole = format!("{formula}<annotation encoding=\"application/x-tex\">");
    crate::markdown::escape::html(&mut whole, tex.trim());
    whole + "</annotation></semantics></math>"
}

/// On one line, and with no sign in its text that Markdown would read.
fn inert(mathml: &str) -> String {
    let (mut out, mut is_in_tag) = (String::new(), false);
    for c in mathml.chars() {
        is_in_tag |= c == '<';
        if c == '|' || c == '\n' || !is_in_tag && c.is_ascii_punctuation() && !"&#;".contains(c) {
            out += &format!("&#{};", u32::from(c));
        } else {
            out.push(c);
        }
        is_in_tag &= c != '>';
    }
    out
}

impl Preprocessor for Formulas {
    fn name(&self) -> &str {
        "apibook-formulas"
    }

    fn supports_renderer(&self, renderer: &str) -> Result<bool> {
        Ok(renderer == "html")
    }

    fn run(&self, _: &PreprocessorContext, mut book: Book) -> Result<Book> {
        self.typeset(&mut book);
        Ok(book)
    }
}
