//! Splits a build into batches of mdBook's renderer, and joins what they write.
//!
//! Each batch renders its own pages, with an empty neighbour at each end for the links to the previous and
//! the next chapter. All other files come from the frame.

use super::chapters::{Chapters, alone, page_of};
use super::log::Log;
use super::page_theme::PageTheme;
use super::reuse::{self, Made};
use super::{Build, division, frame, print};
use crate::progress::{Progress, Stage};
use crate::util::map_largest_first;
use anyhow::{Result, bail};
use mdbook_driver::book::{BookItem, Chapter};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::ops::Range;
use std::path::Path;

/// A batch that is in the book.
struct Done {
    key: String,
    made: Made,
    /// Those of its pages, if the book has a print page.
    contents: Vec<String>,
}

type Redirects<'a> = BTreeMap<&'a String, &'a String>;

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
        fs::create_dir_all(&self.config.build.build_dir)?;

        let batches = Batches { build: self, chapters: &chapters, all: &all, of_pages: &of_pages };
        let render_frame = || log.capture(|| frame::render(self, &chapters, &others));
        if self.html.hash_files {
            let frame = render_frame()?;
            batches.render(&PageTheme::write(self, Some(&frame))?, log, progress)?;
            frame.join(self)
        } else {
            let render_pages = || batches.render(&PageTheme::write(self, None)?, log, progress);
            let (frame, pages) = rayon::join(render_frame, render_pages);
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
        let batches = division::batches(&sizes);
        if batches.len() > 2 {
            theme.prefill(self.build)?;
        }
        let bytes_of = |batch: &Range<usize>| sizes[batch.clone()].iter().sum();
        let batches = map_largest_first(&batches, bytes_of, |batch| {
            let done = log.capture(|| self.batch(theme, batch.clone()));
            progress.advance(batch.len());
            done
        })?;
        let (mut record, mut contents) = (BTreeMap::new(), Vec::new());
        for batch in batches {
            record.insert(batch.key, batch.made);
            contents.extend(batch.contents);
        }
        // The next build has to give the same warnings.
        if log.messages().is_empty() {
            reuse::record(&self.build.config.build.build_dir, record)?;
        }
        if self.build.html.print.enable {
            print::write(self.build, theme, self.all, contents)?;
        }
        Ok(())
    }

    /// Puts the pages of some chapters into the book.
    fn batch(&self, theme: &PageTheme, own: Range<usize>) -> Result<Done> {
        let (all, build) = (self.all, self.build);
        let (filled, titles) = self.chapters.filled(&all[own.clone()])?;
        let neighbour = |at: Option<usize>| Some(alone(all.get(at?)?, String::new()));
        let mut chapters: Vec<_> = neighbour(own.start.checked_sub(1))
            .into_iter()
            .chain(filled)
            .chain(neighbour(Some(own.end)))
            .collect();
        // Each page gets a copy of what is known of every chapter in its batch.
        if !theme.shows_numbers {
            chapters.iter_mut().for_each(|chapter| chapter.number = None);
        }
        let mut pages: Vec<_> = all[own.clone()].iter().map(|chapter| page_of(chapter)).collect();
        let redirects: Redirects = pages.iter().flat_map(|page| self.of_pages[page].clone()).collect();
        // The first chapter is also the front page, unless a later one is index.md.
        if own.start == 0 && !self.of_pages.contains_key("index.html") {
            pages.push("index.html".to_owned());
        }

        let about = |chapter: &Chapter| {
            (alone(chapter, String::new()), chapter.path.as_ref().and_then(|path| titles.get(path)))
        };
        let about =
            serde_json::to_string(&(chapters.iter().map(about).collect::<Vec<_>>(), &redirects, &pages))?;
        let texts = chapters.iter().map(|chapter| chapter.content.as_str());
        let key = reuse::hash_of([theme.key.as_str(), &about].into_iter().chain(texts));
        let (made, texts) = match build.last.pages(&key, &pages) {
            Some((made, texts)) => {
                for (page, text) in pages.iter().zip(&texts) {
                    let to = build.config.build.build_dir.join(page);
                    in_its_folder(&to, || fs::hard_link(build.last.folder.join(page), &to))
                        .or_else(|_| fs::write(&to, text))?;
                }
                (made, texts)
            }
            None => {
                let mut config = theme.config.clone();
                config.set("output.html.redirect", redirects)?;
                // Each thread reuses one folder, which the renderer empties.
                let folder =
                    build.scratch.join(format!("batch-{}", rayon::current_thread_index().unwrap_or(0)));
                theme.render(
                    chapters.into_iter().map(BookItem::Chapter).collect(),
                    titles,
                    config,
                    &folder,
                )?;
                self.take_pages(&folder, &pages)?
            }
        };
        let contents = texts.iter().zip(&made.contents).take(own.len());
        let contents =
            contents.map(|(text, range)| text.get(range.clone()).unwrap_or_default().to_owned()).collect();
        Ok(Done { key, made, contents })
    }

    /// Moves pages from the renderer's folder into the book, and returns their texts.
    fn take_pages(&self, folder: &Path, pages: &[String]) -> Result<(Made, Vec<String>)> {
        let (mut texts, mut contents) = (Vec::new(), Vec::new());
        for page in pages {
            let (from, to) = (folder.join(page), self.build.config.build.build_dir.join(page));
            if self.build.html.print.enable {
                let [before, content, after] = PageTheme::cut(&from)?;
                contents.push(before.len()..before.len() + content.len());
                let text = before + &content + &after;
                in_its_folder(&to, || fs::write(&to, &text))?;
                texts.push(text);
            } else {
                texts.push(fs::read_to_string(&from)?);
                in_its_folder(&to, || fs::rename(&from, &to))?;
            }
        }
        Ok((Made { hash: reuse::hash_of(texts.iter().map(String::as_str)), contents }, texts))
    }
}

/// Makes the folder of `file` if writing needs it.
fn in_its_folder(file: &Path, write: impl Fn() -> std::io::Result<()>) -> std::io::Result<()> {
    write().or_else(|_| fs::create_dir_all(file.parent().unwrap_or(file)).and_then(|()| write()))
}
