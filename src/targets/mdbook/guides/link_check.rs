//! Checks every link of a book that is built with no input.

use super::Fault;
use super::outline::{Outline, needs_no_anchor};
use crate::finding::{Finding, FindingKind};
use crate::paths::href;
use crate::report::Report;
use crate::util::locked;
use anyhow::Result;
use mdbook_driver::config::HtmlConfig;
use mdbook_preprocessor::book::Book;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use pulldown_cmark::Options;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

/// Sees each chapter as the other preprocessors leave it. Clones share what they find.
#[derive(Clone)]
pub struct LinkCheck {
    more_syntax: Options,
    /// The keys of the book's redirects.
    redirects: Arc<FxHashSet<String>>,
    /// The path and the outline of each chapter, by its page.
    chapters: Arc<Mutex<FxHashMap<String, (String, Outline)>>>,
}

/// Unlike `built_path`, it leaves a README its name, as mdBook does in a link.
fn page_of(path: &str) -> String {
    path.strip_suffix(".md").map_or_else(|| path.to_owned(), |stem| format!("{stem}.html"))
}

impl LinkCheck {
    pub fn new(html: &HtmlConfig) -> Self {
        let mut more_syntax = Options::empty();
        more_syntax.set(Options::ENABLE_SMART_PUNCTUATION, html.smart_punctuation);
        Self {
            more_syntax,
            redirects: Arc::new(html.redirect.keys().cloned().collect()),
            chapters: Arc::default(),
        }
    }

    /// `source` is the folder of chapters in the project at `root`, and `html` is the built book.
    pub fn finish(self, root: &Path, source: &str, html: &Path, report: &mut Report) {
        let chapters = &*locked(&self.chapters);
        let lack = |link: &str, from: &str| {
            let (address, fragment) = href::split(link);
            let mut page = page_of(&href::local(from, address).filter(|_| !address.starts_with('/'))?);
            if !chapters.contains_key(&page) && html.join(&page).is_dir() {
                page = href::join("", &format!("./{page}/index.html"))?;
            }
            let Some((_, outline)) = chapters.get(&page) else {
                let what = if address.ends_with(".md") { "chapter" } else { "file" };
                return (!html.join(&page).exists()).then_some(what);
            };
            let lands = needs_no_anchor(fragment)
                || outline.ids.contains(fragment)
                || outline.ids.contains(&*href::decode(fragment))
                || self.redirects.contains(&format!("/{page}#{fragment}"));
            (!lands).then_some("anchor")
        };
        let dead = chapters.par_iter().flat_map_iter(|(page, (path, outline))| {
            let (file, mut written) = (format!("{source}{path}"), None);
            outline.links.iter().filter_map(move |(link, at)| {
                let cause = format!("{link} leads to no {}", lack(link, page)?);
                // Preprocessors have moved the link, or brought it in from another file.
                let text: &String = written
                    .get_or_insert_with(|| std::fs::read_to_string(root.join(&file)).unwrap_or_default());
                Some(match text.match_indices(link).map(|(own, _)| own).min_by_key(|own| own.abs_diff(*at)) {
                    Some(at) => Fault { kind: FindingKind::DeadGuideLink, at, cause }.finding(&file, text),
                    None => Finding::new(FindingKind::DeadGuideLink, &file, cause),
                })
            })
        });
        let dead: Vec<_> = dead.collect();
        report.chapter_count = chapters.len();
        report.links = chapters.values().map(|(_, outline)| outline.links.len()).sum::<usize>() - dead.len();
        report.findings.extend(dead);
    }
}

impl Preprocessor for LinkCheck {
    fn name(&self) -> &str {
        "apibook-link-check"
    }

    fn supports_renderer(&self, renderer: &str) -> Result<bool> {
        Ok(renderer == "html")
    }

    fn run(&self, _: &PreprocessorContext, book: Book) -> Result<Book> {
        let chapters: Vec<_> = book.chapters().collect();
        let found = chapters.par_iter().filter_map(|chapter| {
            let path = href::of_path(chapter.path.as_ref()?)?;
            let file = chapter.source_path.as_deref().and_then(href::of_path).unwrap_or_else(|| path.clone());
            Some((page_of(&path), (file, Outline::of(&chapter.content, self.more_syntax))))
        });
        let found: Vec<_> = found.collect();
        locked(&self.chapters).extend(found);
        Ok(book)
    }
}
