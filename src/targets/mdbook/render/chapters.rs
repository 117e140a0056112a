//! The book's tree, and the text of a few of its chapters at a time.

use super::Build;
use crate::finding::{Finding, FindingKind};
use crate::targets::mdbook::guides::PREPROCESSOR;
use anyhow::{Context, Result};
use mdbook_driver::book::{Book, BookItem, Chapter};
use mdbook_driver::config::Config;
use mdbook_html::HtmlHandlebars;
use mdbook_summary::{Link, Summary, SummaryItem, parse_summary};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The titles that chapters give themselves with `{{#title}}`.
pub type Titles = HashMap<PathBuf, String>;

/// Where stock mdBook would make an empty file for an entry, the entry becomes a draft and a finding.
pub fn summary(book: &crate::targets::Book, config: &Config, findings: &mut Vec<Finding>) -> Result<Summary> {
    let (root, name) = (book.project.root(), book.summary_path());
    let text = std::fs::read_to_string(root.join(&name)).with_context(|| format!("cannot read {name}"))?;
    let mut summary = parse_summary(&text).with_context(|| format!("cannot read {name}"))?;
    if config.build.create_missing {
        let Summary { prefix_chapters, numbered_chapters, suffix_chapters, .. } = &mut summary;
        let mut waiting: Vec<_> =
            [prefix_chapters, numbered_chapters, suffix_chapters].into_iter().flatten().collect();
        let source = root.join(&book.layout.source);
        while let Some(item) = waiting.pop() {
            let SummaryItem::Link(Link { location, nested_items, .. }) = item else { continue };
            if let Some(path) = location.take_if(|path| !source.join(path).exists()) {
                let cause = format!("{} leads to no chapter", path.display());
                findings.push(Finding::new(FindingKind::DeadGuideLink, &name, cause));
            }
            waiting.extend(nested_items);
        }
    }
    Ok(summary)
}

pub struct Chapters<'b> {
    build: &'b Build<'b>,
    /// Its chapters have text only if it is preprocessed.
    pub tree: Book,
    /// Some, if the tree is preprocessed.
    titles: Option<Titles>,
}

impl<'b> Chapters<'b> {
    pub fn of(build: &'b Build<'b>) -> Result<Self> {
        // A preprocessor of the user's sees the whole book, once. mdBook's own work on any part of it.
        if build.config.preprocessors::<toml::Value>()?.keys().any(|name| name != PREPROCESSOR) {
            let (tree, titles) = preprocessed(build, build.summary.clone())?;
            return Ok(Self { build, tree, titles: Some(titles) });
        }
        let Summary { prefix_chapters, numbered_chapters, suffix_chapters, .. } = &build.summary;
        let renames_readme = build.config.build.use_default_preprocessors;
        let all = [prefix_chapters, numbered_chapters, suffix_chapters]
            .map(|links| items(links, &[], renames_readme));
        Ok(Self { build, tree: Book::new_with_items(all.into_iter().flatten().collect()), titles: None })
    }

    /// Some chapters of the tree with their text, and without those below them.
    pub fn filled(&self, chapters: &[&Chapter]) -> Result<(Vec<Chapter>, Titles)> {
        if let Some(titles) = &self.titles {
            let filled = chapters.iter().map(|chapter| alone(chapter, chapter.content.clone()));
            return Ok((filled.collect(), titles.clone()));
        }
        let link = |chapter: &&Chapter| Some(Link::new(&chapter.name, chapter.source_path.as_ref()?).into());
        let mut summary = Summary::default();
        summary.numbered_chapters = chapters.iter().filter_map(link).collect();
        let (book, titles) = preprocessed(self.build, summary)?;
        let texts = book.items.into_iter().filter_map(|item| match item {
            BookItem::Chapter(read) => Some(read.content),
            _ => None,
        });
        Ok((chapters.iter().zip(texts).map(|(chapter, text)| alone(chapter, text)).collect(), titles))
    }
}

fn preprocessed(build: &Build, summary: Summary) -> Result<(Book, Titles)> {
    let (book, context) =
        build.open(build.config.clone(), summary)?.preprocess_book(&HtmlHandlebars::new())?;
    Ok((book, context.chapter_titles.take()))
}

/// The entries as chapters with no text. `above` are the names of their parents.
fn items(links: &[SummaryItem], above: &[String], renames_readme: bool) -> Vec<BookItem> {
    let renamed = |path: &PathBuf| {
        let is_readme = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
        if renames_readme && is_readme { path.with_file_name("index.md") } else { path.clone() }
    };
    let item = |item: &SummaryItem| match item {
        SummaryItem::Link(link) => {
            let mut chapter = Chapter::new_draft(&link.name, above.to_vec());
            // `./a.md` is `a.md`.
            chapter.source_path = link.location.as_deref().map(|path| path.trim_prefix(".").to_owned());
            chapter.path = chapter.source_path.as_ref().map(renamed);
            chapter.number = link.number.clone();
            if !link.nested_items.is_empty() {
                let above = [above, std::slice::from_ref(&link.name)].concat();
                chapter.sub_items = items(&link.nested_items, &above, renames_readme);
            }
            BookItem::Chapter(chapter)
        }
        SummaryItem::PartTitle(title) => BookItem::PartTitle(title.clone()),
        _ => BookItem::Separator,
    };
    links.iter().map(item).collect()
}

/// A chapter without those below it.
pub fn alone(chapter: &Chapter, content: String) -> Chapter {
    let Chapter { name, number, path, source_path, parent_names, .. } = chapter;
    Chapter {
        name: name.clone(),
        content,
        number: number.clone(),
        sub_items: Vec::new(),
        path: path.clone(),
        source_path: source_path.clone(),
        parent_names: parent_names.clone(),
    }
}

/// From the top of the built book.
pub fn page_of(chapter: &Chapter) -> String {
    let path = chapter.path.as_deref().unwrap_or(Path::new(""));
    path.with_extension("html").to_string_lossy().replace('\\', "/")
}
