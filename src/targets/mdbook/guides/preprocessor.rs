//! Links by name as a preprocessor: within `--build`, or as a command that stock mdBook runs.

use super::{NAMES, by_name, load};
use crate::api::Names;
use crate::finding::{Finding, FindingKind};
use crate::paths::href;
use crate::targets::markers;
use crate::targets::mdbook::formulas::Formulas;
use anyhow::{Context, Result};
use mdbook_preprocessor::book::Book;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

/// Its name in book.toml.
pub const PREPROCESSOR: &str = "apibook";

/// Clones share their names, so each batch of a build can have one.
#[derive(Clone)]
pub struct LinksByName {
    names: Arc<Names>,
    guides: Arc<BTreeMap<String, String>>,
}

impl LinksByName {
    /// `source` is the folder of the book's chapters.
    pub fn open(source: &Path) -> Result<Self> {
        let summary = std::fs::read_to_string(source.join("SUMMARY.md")).context("cannot read SUMMARY.md")?;
        let (mut names, guides) = (Names::default(), BTreeMap::from_iter(markers::guides_in(&summary)));
        if !guides.is_empty() {
            load(&mut names, source, &markers::api_folders(&summary))?;
        }
        Ok(Self { names: Arc::new(names), guides: Arc::new(guides) })
    }

    fn link(&self, book: &mut Book) -> Vec<Finding> {
        let mut findings = Vec::new();
        book.for_each_chapter_mut(|chapter| {
            let path = chapter.source_path.as_deref().and_then(href::of_path);
            if let Some(path) = path.filter(|path| self.guides.contains_key(path) && !self.names.is_empty()) {
                let resolved = by_name::resolve(&chapter.content, &path, &self.names);
                findings.extend(resolved.faults.iter().map(|fault| fault.finding(&path, &chapter.content)));
                chapter.content = resolved.text;
            }
        });
        findings
    }
}

impl Preprocessor for LinksByName {
    fn name(&self) -> &str {
        PREPROCESSOR
    }

    /// The run has already reported the names that lead nowhere.
    fn run(&self, _: &PreprocessorContext, mut book: Book) -> Result<Book> {
        self.link(&mut book);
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
    let links = LinksByName::open(&context.root.join(&context.config.book.src))?;
    let mut findings = links.link(&mut book);
    if links.names.is_empty() && !links.guides.is_empty() {
        let cause = "the book has none, so no name becomes a link; convert the API again";
        findings.push(Finding::new(FindingKind::UnknownName, NAMES, cause));
    }
    let formulas = Formulas::open(&context.root, &context.config)?;
    if formulas.supports_renderer(&context.renderer)? {
        formulas.typeset(&mut book);
        findings.extend(formulas.take_findings());
    }
    let mut output = std::io::BufWriter::new(output);
    serde_json::to_writer(&mut output, &book)?;
    output.flush()?;
    Ok(findings)
}
