//! Builds the project with mdBook's own renderer.
//!
//! That renderer uses one thread, and its time grows with the square of the chapter count. So the book is
//! rendered in short batches of chapters, in parallel, and joined. The result is the same.

mod batches;
mod division;
mod log;

use super::formulas::Formulas;
use super::guides::LinksByName;
use super::search::Indexer;
use crate::finding::{Finding, FindingKind};
use crate::progress::{Progress, Stage};
use anyhow::{Context, Result, anyhow};
use log::Log;
use mdbook_driver::MDBook;
use mdbook_driver::config::{Config, HtmlConfig};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// What our build does to the chapters beyond what stock mdBook does.
struct OwnPreprocessors {
    /// It takes the place of the command that book.toml may name for stock mdBook.
    links: LinksByName,
    indexer: Option<Indexer>,
    formulas: Formulas,
}

impl OwnPreprocessors {
    fn add_to<'b>(&self, book: &'b mut MDBook) -> &'b mut MDBook {
        book.with_preprocessor(self.links.clone());
        if let Some(indexer) = &self.indexer {
            book.with_preprocessor(indexer.clone());
        }
        book.with_preprocessor(self.formulas.clone())
    }
}

/// Builds the project at `root` within the folder `scratch`, and returns the built book's folder.
/// `html` is the folder of the HTML within that.
pub fn build(
    root: &Path,
    scratch: &Path,
    html: &str,
    progress: &dyn Progress,
    findings: &mut Vec<Finding>,
) -> Result<PathBuf> {
    let (log, book) = (Log::default(), scratch.join("book"));
    let mut copied_build = None;
    let render = || {
        let settings = root.join("book.toml");
        let mut config = if settings.exists() { Config::from_disk(settings)? } else { Config::default() };
        config.update_from_env()?;
        config.get::<HtmlConfig>("output.html")?;
        let own_build = root.join(&config.build.build_dir);
        copied_build = own_build.strip_prefix(root.join(&config.book.src)).ok().map(Path::to_owned);
        (config.build.build_dir, config.build.create_missing) = (book.clone(), false);
        let own = OwnPreprocessors {
            links: LinksByName::open(&root.join(&config.book.src))?,
            indexer: Indexer::take_over(root, &mut config)?,
            formulas: Formulas::open(root, &config)?,
        };
        if let Some(split) = batches::Split::of(root, scratch, &config, &own)? {
            split.render(&log, progress)?;
        } else {
            progress.start(Stage::Building, 1);
            own.add_to(&mut MDBook::load_with_config(root, config)?).build()?;
        }
        findings.extend(own.formulas.take_findings());
        own.indexer.as_ref().map_or(Ok(()), |indexer| indexer.write(&book.join(html)))
    };
    // Some HTML in a hand-written chapter makes mdBook panic.
    let built = catch_unwind(AssertUnwindSafe(|| log.capture(render)))
        .unwrap_or_else(|_| Err(anyhow!("it panicked")));
    built.context("mdBook cannot build the book")?;
    // mdBook copies all that lies among the chapters but the folder that it builds in, which was ours.
    if let Some(folder) = copied_build {
        for copy in [book.join(&folder), book.join("html").join(&folder)].iter().filter(|copy| copy.is_dir())
        {
            std::fs::remove_dir_all(copy)?;
        }
    }
    let without_paths = |message: String| message.replace(&format!("{}/", root.display()), "");
    findings.extend(
        log.messages()
            .into_iter()
            .map(|message| Finding::new(FindingKind::Mdbook, "book.toml", without_paths(message))),
    );
    Ok(book)
}
