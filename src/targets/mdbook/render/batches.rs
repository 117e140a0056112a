//! Splits a build into batches of mdBook's renderer, and joins what they write.
//!
//! Each batch renders its own pages, with an empty neighbour at each end for the links to the previous and
//! the next chapter. All other files come from the frame.

use super::chapters::{Chapters, alone, page_of};
use super::log::Log;
use super::page_theme::PageTheme;
use super::{Build, division, frame, print};
use crate::progress::{Progress, Stage};
use anyhow::{Result, bail};
use mdbook_driver::book::{BookItem, Chapter};
use rayon::prelude::*;
use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

type Redirects<'a> = HashMap<&'a String, &'a String>;

struct Batches<'a> {
    build: &'a Build<'a>,
    chapters: &'a Chapters<'a>,
    /// Those that are no drafts.
    all: &'a [&'a Chapter],
    /// The redirects from fragments, by the page of the chapter that holds them.
    of_pages: &'a HashMap<String, Redirects<'a>>,
}

impl Build<'_> {
    pub(super) fn render_in_batches(&self, log: &Log, progress: &dyn Progress) -> Result<()> {
        let chapters = Chapters::of(self)?;
        let all: Vec<_> = chapters.tree.chapters().collect();
        let mut of_pages: HashMap<_, _> =
            all.iter().map(|chapter| (page_of(chapter), Redirects::new())).collect();
        let mut others = Redirects::new();
        for (old, new) in &self.html.redirect {
            let page = old.split('#').next().and_then(|page| page.strip_prefix('/'));
            match page.and_then(|page| of_pages.get_mut(page)) {
                Some(own) if old.contains('#') => own.insert(old, new),
                Some(_) => bail!("book.toml has a redirect from {old}, which is a chapter"),
                None => others.insert(old, new),
            };
        }
        progress.start(Stage::Building, all.len());

        let batches = Batches { build: self, chapters: &chapters, all: &all, of_pages: &of_pages };
        let render_frame = || log.capture(|| frame::render(self, &chapters, &others));
        if self.html.hash_files {
            let frame = render_frame()?;
            batches.render(&PageTheme::write(self, Some(&frame))?, log, progress)?;
            frame.join(self)
        } else {
            let theme = PageTheme::write(self, None)?;
            let (frame, pages) = rayon::join(render_frame, || batches.render(&theme, log, progress));
            pages.and(frame)?.join(self)
        }
    }
}

impl Batches<'_> {
    fn render(&self, theme: &PageTheme, log: &Log, progress: &dyn Progress) -> Result<()> {
        let source = self.build.root.join(&self.build.config.book.src);
        let size =
            |chapter: &Chapter| Some(fs::metadata(source.join(chapter.source_path.as_ref()?)).ok()?.len());
        let sizes: Vec<_> = self.all.par_iter().map(|chapter| size(chapter).unwrap_or(0)).collect();
        let contents = division::batches(&sizes).into_par_iter().with_max_len(1).map(|batch| {
            let contents = log.capture(|| self.batch(theme, batch.clone()));
            progress.advance(batch.len());
            contents
        });
        let contents = contents.collect::<Result<Vec<_>>>()?;
        if self.build.html.print.enable {
            print::write(self.build, theme, self.all, contents.into_iter().flatten().collect())?;
        }
        Ok(())
    }

    /// Moves the pages of some chapters into the book. If it has a print page, returns their contents.
    fn batch(&self, theme: &PageTheme, own: Range<usize>) -> Result<Vec<String>> {
        let (all, build) = (self.all, self.build);
        let (filled, titles) = self.chapters.filled(&all[own.clone()])?;
        let neighbour = |at: Option<usize>| Some(alone(all.get(at?)?, String::new()));
        let chapters =
            neighbour(own.start.checked_sub(1)).into_iter().chain(filled).chain(neighbour(Some(own.end)));
        let pages: Vec<_> = all[own.clone()].iter().map(|chapter| page_of(chapter)).collect();
        let redirects: Redirects = pages.iter().flat_map(|page| self.of_pages[page].clone()).collect();
        let mut config = theme.config.clone();
        config.set("output.html.redirect", redirects)?;
        // Each thread reuses one folder, which the renderer empties.
        let folder = build.scratch.join(format!("batch-{}", rayon::current_thread_index().unwrap_or(0)));
        theme.render(chapters.map(BookItem::Chapter).collect(), titles, config, &folder)?;

        // The first chapter is also the front page, unless a later one is index.md.
        let front = (own.start == 0 && !self.of_pages.contains_key("index.html")).then_some("index.html");
        let mut contents = Vec::new();
        for page in pages.iter().map(String::as_str).chain(front) {
            let (from, to) = (folder.join(page), build.config.build.build_dir.join(page));
            if build.html.print.enable {
                let [before, content, after] = PageTheme::cut(&from)?;
                in_its_folder(&to, || fs::write(&to, [&*before, &content, &after].concat()))?;
                contents.push(content);
            } else {
                in_its_folder(&to, || fs::rename(&from, &to))?;
            }
        }
        contents.truncate(pages.len());
        Ok(contents)
    }
}

/// Makes the folder of `file` if writing needs it.
fn in_its_folder(file: &Path, write: impl Fn() -> std::io::Result<()>) -> std::io::Result<()> {
    write().or_else(|_| fs::create_dir_all(file.parent().unwrap_or(file)).and_then(|()| write()))
}
