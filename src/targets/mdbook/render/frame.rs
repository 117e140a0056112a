//! All files of a book but its chapters' pages: the static files, the sidebar, the redirects and the 404 page.

use super::chapters::Chapters;
use super::{Build, sidebar};
use crate::targets::mdbook::search;
use anyhow::Result;
use mdbook_driver::book::{Book, BookItem, Chapter};
use mdbook_html::HtmlHandlebars;
use mdbook_renderer::{RenderContext, Renderer};
use serde::Serialize;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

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

    /// Makes one book of these files and the pages. The pages move, since they lie in a few folders, while
    /// a site's redirects may be thousands of files at the top.
    pub fn join(self, build: &Build) -> Result<()> {
        let book = &build.config.build.build_dir;
        self.take_pages(book, Path::new(""))?;
        fs::remove_dir_all(book)?;
        Ok(fs::rename(&self.folder, book)?)
    }

    /// As in mdBook, a file among the chapters wins over a page, and a page over a redirect.
    fn take_pages(&self, book: &Path, within: &Path) -> Result<()> {
        for entry in WalkDir::new(book.join(within)).min_depth(1).max_depth(1).sort_by_file_name() {
            let entry = entry?;
            let path = within.join(entry.file_name());
            let to = self.folder.join(&path);
            if entry.file_type().is_dir() && to.is_dir() {
                self.take_pages(book, &path)?;
            } else if !to.exists() || !self.source.join(&path).is_file() && path != Path::new("404.html") {
                fs::rename(entry.path(), to)?;
            }
        }
        Ok(())
    }
}
