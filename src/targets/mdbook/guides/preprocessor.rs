//! Links by name as a preprocessor: within `--build`, or as a command that stock mdBook runs.

use super::by_name;
use crate::api::Names;
use crate::finding::Finding;
use crate::paths::href;
use crate::targets::markers;
use crate::targets::mdbook::formulas::Formulas;
use crate::targets::mdbook::layout;
use crate::targets::mdbook::survey::Survey;
use crate::util::locked;
use anyhow::{Context, Result};
use mdbook_preprocessor::book::Book;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use rustc_hash::FxHashSet;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

/// Its name in book.toml.
pub const PREPROCESSOR: &str = "apibook";

/// Clones share their names and findings, so each batch of a build can have one.
#[derive(Clone)]
pub struct LinksByName(Arc<Shared>);

struct Shared {
    names: Names,
    source: String,
    by_hand: FxHashSet<String>,
    findings: Mutex<Vec<Finding>>,
}

impl LinksByName {
    pub fn of(survey: &Survey) -> Self {
        let mut names = Names::default();
        if !survey.by_hand.is_empty() {
            names.add(survey.named());
        }
        let (source, by_hand) = (survey.source.clone(), survey.by_hand.clone());
        Self(Arc::new(Shared { names, source, by_hand, findings: Mutex::default() }))
    }

    /// The names that have led nowhere so far.
    pub fn take_findings(&self) -> Vec<Finding> {
        std::mem::take(&mut locked(&self.0.findings))
    }
}

impl Preprocessor for LinksByName {
    fn name(&self) -> &str {
        PREPROCESSOR
    }

    fn run(&self, _: &PreprocessorContext, mut book: Book) -> Result<Book> {
        let Shared { names, source, by_hand, findings } = &*self.0;
        book.for_each_chapter_mut(|chapter| {
            let path = chapter.source_path.as_deref().and_then(href::of_path);
            if let Some(path) = path.filter(|path| by_hand.contains(path) && !names.is_empty()) {
                let (resolved, file) =
                    (by_name::resolve(&chapter.content, &path, names), format!("{source}{path}"));
                locked(findings)
                    .extend(resolved.faults.iter().map(|fault| fault.finding(&file, &chapter.content)));
                chapter.content = resolved.text;
            }
        });
        Ok(book)
    }
}

/// Acts as a preprocessor of mdBook: reads a book as JSON, turns the names in its hand-written chapters into
/// links and its formulas into MathML, and writes it again. Returns what it could not do.
///
/// # Errors
/// If the input is not what mdBook gives a preprocessor, or the book's files cannot be read.
pub fn preprocess(input: impl Read, output: impl Write) -> Result<Vec<Finding>> {
    let (context, mut book) = mdbook_preprocessor::parse_input(std::io::BufReader::new(input))
        .context("--preprocess is for mdBook to run; name it as a preprocessor's command in book.toml")?;
    let source = layout::as_folder(&context.config.book.src.to_string_lossy());
    let summary = std::fs::read_to_string(context.root.join(&source).join("SUMMARY.md"))
        .context("cannot read SUMMARY.md")?;
    let survey = Survey::of(&context.root, &source, &markers::chapters_in(&summary))?;
    let links = LinksByName::of(&survey);
    book = links.run(&context, book)?;
    let mut findings = links.take_findings();
    let formulas = Formulas::new(&survey.apis, &context.config);
    if formulas.supports_renderer(&context.renderer)? {
        formulas.typeset(&mut book);
        findings.extend(formulas.take_findings());
    }
    let mut output = std::io::BufWriter::new(output);
    serde_json::to_writer(&mut output, &book)?;
    output.flush()?;
    Ok(findings)
}
