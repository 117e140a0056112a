//! Builds the project with mdBook's own renderer.
//!
//! That renderer uses one thread, and its time grows with the square of the chapter count. So the book is
//! rendered in short batches of chapters, in parallel, and joined. The result is the same.

mod batches;
mod division;
mod log;

use super::guides::LinksByName;
use crate::finding::{Finding, FindingKind};
use crate::progress::{Progress, Stage};
use anyhow::{Context, Result, anyhow};
use log::Log;
use mdbook_driver::MDBook;
use mdbook_driver::config::{Config, HtmlConfig};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// Builds the project at `root` within the folder `scratch`, and returns the built book's folder.
pub fn build(
    root: &Path,
    scratch: &Path,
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
        // It takes the place of the command that book.toml may name for stock mdBook.
        let links = LinksByName::open(&root.join(&config.book.src))?;
        if let Some(split) = batches::Split::of(root, scratch, &config, &links)? {
            return split.render(&log, progress);
        }
        progress.start(Stage::Building, 1);
        MDBook::load_with_config(root, config)?.with_preprocessor(links).build()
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
