//! All files of a book but its chapters' pages: the static files, the sidebar, the redirects and the 404 page.

use super::chapters::Chapters;
use super::{Build, sidebar};
use crate::targets::mdbook::search;
use anyhow::Result;
use mdbook_driver::book::{Book, BookItem, Chapter};
use mdbook_html::HtmlHandlebars;
use mdbook_renderer::{RenderContext, Renderer};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const LIST_START: &str = "<ol class=\"chapter\">";
const LIST_END: &str = "</ol>";
const HASH_DIGITS: usize = 8;

pub struct Frame {
    folder: PathBuf,
    source: PathBuf,
}

/// mdBook gets only the chapters that its own search needs, and a part title that holds the sidebar's place.
pub fn render(build: &Build, chapters: &Chapters, redirects: &impl Serialize) -> Result<Frame> {
    let settings = build.html.search.clone().unwrap_or_default();
    let is_searched = |chapter: &&Chapter| {
        chapter
            .source_path
            .as_ref()
            .or(chapter.path.as_ref())
            .is_some_and(|path| search::is_searched(&settings, path))
    };
    let searched: Vec<_> = chapters.tree.chapters().filter(is_searched).collect();
    let mut config = build.config.clone();
    config.set("output.html.redirect", redirects)?;
    config.set("output.html.search.chapter", toml::Table::new())?;
    // Where the chapters lie at the top of the project, this keeps mdBook from copying our work.
    config.build.build_dir = build.scratch.to_owned();

    let in_script = sidebar::markup(&chapters.tree, &build.html, "");
    // With it, the hash in the script's name changes when the sidebar does.
    let mark = format!("apibook-sidebar-{:x}", xxhash_rust::xxh3::xxh3_64(in_script.as_bytes()));
    let flat = |chapter| BookItem::Chapter(Chapter { number: None, ..chapter });
    let items =
        chapters.filled(&searched)?.0.into_iter().map(flat).chain([BookItem::PartTitle(mark.clone())]);
    let frame = Frame { folder: build.scratch.join("frame"), source: build.root.join(&config.book.src) };
    HtmlHandlebars::new().render(&RenderContext::new(
        build.root,
        Book::new_with_items(items.collect()),
        config,
        &frame.folder,
    ))?;

    let in_page = sidebar::markup(&chapters.tree, &build.html, " target=\"_parent\"");
    for (name, markup) in [(frame.name_of("toc.js"), in_script), ("toc.html".to_owned(), in_page)] {
        let path = frame.folder.join(name);
        let mut text = fs::read_to_string(&path)?;
        while let Some(at) = text.find(&mark)
            && let Some((start, end)) = text[..at].rfind(LIST_START).zip(text[at..].find(LIST_END))
        {
            text.replace_range(start..at + end + LIST_END.len(), &markup);
        }
        fs::write(path, text)?;
    }
    Ok(frame)
}

impl Frame {
    /// The name that a static file got: `css/chrome-1a2b3c4d.css`, in a book that hashes them.
    pub fn name_of(&self, file: &str) -> String {
        // mdBook puts the hash before the path's first dot, even that of a folder.
        let Some((stem, ending)) = file.split_once('.') else { return file.to_owned() };
        let folder = crate::paths::href::folder(stem);
        let hashed = |entry: fs::DirEntry| {
            let found = format!("{folder}{}", entry.file_name().to_str()?);
            let hash = found.strip_prefix(stem)?.strip_prefix('-')?.split_once('.')?.0;
            let name = format!("{stem}-{hash}.{ending}");
            let is_hash = hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
            (is_hash && self.folder.join(&name).is_file() && !self.source.join(&name).exists())
                .then_some(name)
        };
        let mut entries = fs::read_dir(self.folder.join(folder)).into_iter().flatten().flatten();
        entries.find_map(hashed).unwrap_or_else(|| file.to_owned())
    }

    /// Moves the files in beside the pages.
    pub fn join(self, build: &Build) -> Result<()> {
        self.merge(&build.config.build.build_dir, &self.folder, Path::new(""))
    }

    /// Moves all that is in `files` into `pages`, which are the folder `within` of the frame and of the book.
    fn merge(&self, pages: &Path, files: &Path, within: &Path) -> Result<()> {
        let (of_pages, mut of_files) = (names_in(pages)?, names_in(files)?);
        let of_both: Vec<_> = of_pages.iter().filter(|name| of_files.remove(*name)).collect();
        of_both.into_par_iter().try_for_each(|name| {
            let (page, file, path) = (pages.join(name), files.join(name), within.join(name));
            if page.is_dir() && file.is_dir() {
                self.merge(&page, &file, &path)
            } else if self.source.join(&path).is_file() || path == Path::new("404.html") {
                // As in mdBook, a file among the chapters wins over a page, and a page over a redirect.
                Ok(fs::rename(file, page)?)
            } else {
                Ok(fs::remove_file(file)?)
            }
        })?;
        // A site's redirects may be thousands of files beside a few folders, so the smaller side moves.
        if of_files.len() <= of_pages.len() {
            of_files.iter().try_for_each(|name| fs::rename(files.join(name), pages.join(name)))?;
            return Ok(fs::remove_dir(files)?);
        }
        of_pages.iter().try_for_each(|name| fs::rename(pages.join(name), files.join(name)))?;
        fs::remove_dir(pages)?;
        Ok(fs::rename(files, pages)?)
    }
}

fn names_in(folder: &Path) -> Result<BTreeSet<OsString>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
}
