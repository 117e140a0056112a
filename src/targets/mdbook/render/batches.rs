//! Splits a build into batches of mdBook's renderer, and joins what they write.
//!
//! - Each batch of chapters renders its own pages, with an empty neighbour at each end for the links to
//!   the previous and the next chapter.
//! - The frame batch sees the whole tree, and writes the sidebar, the search index and the static files.
//! - The files batch has no chapters. It copies src/ and writes the redirects and the 404 page.

use super::log::Log;
use super::{OwnPreprocessors, division};
use crate::progress::{Progress, Stage};
use crate::targets::mdbook::guides::PREPROCESSOR;
use crate::targets::mdbook::search;
use anyhow::{Context, Result, bail};
use mdbook_driver::MDBook;
use mdbook_driver::book::{Book, BookItem, Chapter};
use mdbook_driver::config::{Config, HtmlConfig};
use mdbook_html::HtmlHandlebars;
use mdbook_renderer::{RenderContext, Renderer};
use mdbook_summary::{Link, Summary, SummaryItem, parse_summary};
use rayon::prelude::*;
use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Files of the theme that only the frame batch needs. Empty, they cost the other batches nothing.
const BLANKED: [&str; 9] = [
    "toc.js.hbs",
    "toc.html.hbs",
    "fonts/fonts.css",
    "book.js",
    "highlight.js",
    "clipboard.min.js",
    "css/chrome.css",
    "css/general.css",
    "css/variables.css",
];
/// The files of the theme that decide what a page looks like.
const PAGE_TEMPLATES: [&str; 6] =
    ["index.hbs", "head.hbs", "header.hbs", "redirect.hbs", "favicon.png", "favicon.svg"];

type Titles = HashMap<PathBuf, String>;

pub struct Split<'a> {
    root: &'a Path,
    scratch: &'a Path,
    config: &'a Config,
    own: &'a OwnPreprocessors,
    html: HtmlConfig,
    /// The settings less the redirects, which the renderer would copy and search for every chapter.
    lean: Config,
    summary: Summary,
    /// The keys of the redirects from fragments, by their page.
    by_page: HashMap<String, Vec<String>>,
}

impl<'a> Split<'a> {
    /// None if the book needs one unsplit batch.
    pub fn of(
        root: &'a Path,
        scratch: &'a Path,
        config: &'a Config,
        own: &'a OwnPreprocessors,
    ) -> Result<Option<Self>> {
        let Some(html) = config.html_config() else { return Ok(None) };
        let theme = html.theme_dir(root);
        let reads_all_chapters = |name: &&str| {
            let text = fs::read_to_string(theme.join(name)).unwrap_or_default();
            text.split("{{")
                .skip(1)
                .filter_map(|rest| rest.split("}}").next())
                .any(|tag| tag.contains("chapters") || tag.trim_matches(['#', '~', ' ']) == "toc")
        };
        let needs_whole_book = config.outputs::<toml::Value>()?.len() > 1
            || html.print.enable
            || html.hash_files
            || html.theme.is_some() && !theme.is_dir()
            || html
                .additional_css
                .iter()
                .chain(&html.additional_js)
                .any(|path| crate::paths::href::of_path(path).is_none())
            || scratch.starts_with(root.join(&config.book.src))
            || PAGE_TEMPLATES.iter().any(reads_all_chapters);
        if needs_whole_book {
            return Ok(None);
        }
        let path = root.join(&config.book.src).join("SUMMARY.md");
        let summary = parse_summary(&fs::read_to_string(path)?).context("cannot read SUMMARY.md")?;
        let mut lean = config.clone();
        lean.set("output.html.redirect", toml::Table::new())?;
        let mut by_page: HashMap<_, Vec<_>> = HashMap::new();
        for (old, (page, _)) in html.redirect.keys().filter_map(|old| Some((old, old.split_once('#')?))) {
            by_page.entry(page.to_owned()).or_default().push(old.clone());
        }
        Ok(Some(Self { root, scratch, config, own, html, lean, summary, by_page }))
    }

    pub fn render(&self, log: &Log, progress: &dyn Progress) -> Result<()> {
        // A preprocessor of the user's sees the whole book, once. mdBook's own work on any part of it.
        let has_preprocessors =
            self.config.preprocessors::<toml::Value>()?.keys().any(|name| name != PREPROCESSOR);
        let whole = has_preprocessors.then(|| self.load(self.summary.clone())).transpose()?;
        let tree = whole.as_ref().map_or_else(|| self.tree(), |(book, _)| book.clone());
        let chapters: Vec<_> = tree.chapters().collect();
        let filled = |chapters: &[&Chapter]| match &whole {
            Some((_, titles)) => Ok((
                chapters.iter().map(|chapter| alone(chapter, &chapter.content)).collect(),
                titles.clone(),
            )),
            None => self.fill(chapters),
        };
        if let Some(old) =
            chapters.iter().map(|chapter| old_url(chapter)).find(|old| self.html.redirect.contains_key(old))
        {
            bail!("book.toml has a redirect from {old}, which is a chapter");
        }
        progress.start(Stage::Building, chapters.len());
        let (book, bare) = (&self.config.build.build_dir, self.bare_root()?);

        let source = self.root.join(&self.config.book.src);

        let render_batches = || {
            let size = |chapter: &&Chapter| {
                Some(fs::metadata(source.join(chapter.source_path.as_ref()?)).ok()?.len())
            };
            let sizes: Vec<_> = chapters.par_iter().map(|chapter| size(chapter).unwrap_or(0)).collect();
            division::batches(&sizes).into_par_iter().with_max_len(1).try_for_each(|batch| {
                log.capture(|| {
                    self.batch(&bare, &chapters, batch.clone(), filled(&chapters[batch.clone()])?)
                })?;
                progress.advance(batch.len());
                anyhow::Ok(())
            })
        };
        let render_frame = || {
            let searched: Vec<_> =
                chapters.iter().copied().filter(|chapter| self.is_searched(chapter)).collect();
            self.frame(tree.clone(), filled(&searched)?.0)
        };
        let (frame, (files, batches)) = rayon::join(
            || log.capture(render_frame),
            || rayon::join(|| log.capture(|| self.files(&chapters)), render_batches),
        );
        batches.and(frame).and(files)?;

        // As in mdBook, a file of src/ wins over a page, and a page over a redirect.
        let is_copied =
            |path: &Path| source.join(path).is_file() && path.extension().is_none_or(|ending| ending != "md");
        merge(&self.scratch.join("frame"), book, Path::new(""), &|_| true)?;
        merge(&self.scratch.join("files"), book, Path::new(""), &is_copied)
    }

    /// Reads chapters and runs the preprocessors, as `mdbook build` does.
    fn load(&self, summary: Summary) -> Result<(Book, Titles)> {
        let mut loaded = MDBook::load_with_config_and_summary(self.root, self.lean.clone(), summary)?;
        let (book, context) = self.own.add_to(&mut loaded).preprocess_book(&HtmlHandlebars::new())?;
        Ok((book, context.chapter_titles.take()))
    }

    /// The chapters with their text.
    fn fill(&self, chapters: &[&Chapter]) -> Result<(Vec<Chapter>, Titles)> {
        let mut summary = Summary::default();
        summary.numbered_chapters = chapters
            .iter()
            .filter_map(|chapter| Some(Link::new(&chapter.name, chapter.source_path.as_ref()?).into()))
            .collect();
        let (book, titles) = self.load(summary)?;
        let texts = book
            .items
            .into_iter()
            .filter_map(|item| if let BookItem::Chapter(read) = item { Some(read.content) } else { None });
        Ok((
            chapters
                .iter()
                .zip(texts)
                .map(|(chapter, content)| Chapter { content, ..alone(chapter, "") })
                .collect(),
            titles,
        ))
    }

    /// The book with no text in it.
    fn tree(&self) -> Book {
        fn items(links: &[SummaryItem], above: &[String], renames_readme: bool) -> Vec<BookItem> {
            let item = |item: &SummaryItem| match item {
                SummaryItem::Link(link) => {
                    let mut chapter = Chapter::new_draft(&link.name, above.to_vec());
                    let is_readme = |path: &PathBuf| {
                        renames_readme
                            && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
                    };
                    chapter.path = link.location.as_ref().map(|path| {
                        if is_readme(path) { path.with_file_name("index.md") } else { path.clone() }
                    });
                    (chapter.source_path, chapter.number) = (link.location.clone(), link.number.clone());
                    if !link.nested_items.is_empty() {
                        chapter.sub_items = items(
                            &link.nested_items,
                            &[above, std::slice::from_ref(&link.name)].concat(),
                            renames_readme,
                        );
                    }
                    BookItem::Chapter(chapter)
                }
                SummaryItem::PartTitle(title) => BookItem::PartTitle(title.clone()),
                _ => BookItem::Separator,
            };
            links.iter().map(item).collect()
        }
        let Summary { prefix_chapters, numbered_chapters, suffix_chapters, .. } = &self.summary;
        let all = [prefix_chapters, numbered_chapters, suffix_chapters]
            .map(|links| items(links, &[], self.config.build.use_default_preprocessors));
        Book::new_with_items(all.concat())
    }

    fn is_searched(&self, chapter: &Chapter) -> bool {
        let path = chapter.source_path.as_ref().or(chapter.path.as_ref());
        self.html.search.as_ref().zip(path).is_none_or(|(settings, path)| search::is_searched(settings, path))
    }

    /// A project with no chapters or files, whose theme makes the same pages as the real one.
    fn bare_root(&self) -> Result<PathBuf> {
        let (bare, theme) = (self.scratch.join("bare"), self.html.theme_dir(self.root));
        let put = |path: PathBuf, content: Vec<u8>| {
            fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| fs::write(path, content))
        };
        fs::create_dir_all(bare.join("src"))?;
        BLANKED.iter().try_for_each(|name| put(bare.join("theme").join(name), Vec::new()))?;
        for name in PAGE_TEMPLATES.iter().filter(|name| theme.join(name).is_file()) {
            put(bare.join("theme").join(name), fs::read(theme.join(name))?)?;
        }
        for path in self.html.additional_css.iter().chain(&self.html.additional_js) {
            if !bare.join(path).exists() {
                put(bare.join(path), Vec::new())?;
            }
        }
        Ok(bare)
    }

    /// The settings of a batch in the bare project.
    fn bare_config(&self) -> Result<Config> {
        let mut config = self.lean.clone();
        config.book.src = "src".into();
        config.set("output.html.theme", "theme")?;
        config.set("output.html.input-404", "")?;
        config.set("output.html.search.chapter", toml::toml! { "" = { enable = false } })?;
        Ok(config)
    }

    /// Renders `all[own]`, whose text is in `filled`, and moves their pages into the book.
    fn batch(
        &self,
        bare: &Path,
        all: &[&Chapter],
        own: Range<usize>,
        (filled, titles): (Vec<Chapter>, Titles),
    ) -> Result<()> {
        let neighbour = |at: Option<usize>| at.and_then(|at| all.get(at)).map(|chapter| alone(chapter, ""));
        let chapters =
            neighbour(own.start.checked_sub(1)).into_iter().chain(filled).chain(neighbour(Some(own.end)));
        let mut config = self.bare_config()?;
        config.set("output.html.redirect", self.redirects(all[own.clone()].iter().copied()))?;
        // Each thread reuses one folder, which the renderer empties.
        let folder = self.scratch.join(format!("batch-{}", rayon::current_thread_index().unwrap_or(0)));
        let mut context = RenderContext::new(
            bare,
            Book::new_with_items(chapters.map(BookItem::Chapter).collect()),
            config,
            &folder,
        );
        context.chapter_titles = titles;
        HtmlHandlebars::new().render(&context)?;

        // The first chapter is also the front page, unless a later one is index.md.
        let has_index = all.iter().any(|chapter| page_of(chapter) == Path::new("index.html"));
        let front = (own.start == 0 && !has_index).then(|| PathBuf::from("index.html"));
        for page in all[own].iter().map(|chapter| page_of(chapter)).chain(front) {
            let (from, to) = (folder.join(&page), self.config.build.build_dir.join(&page));
            fs::rename(&from, &to).or_else(|_| {
                fs::create_dir_all(to.parent().unwrap_or(&to)).and_then(|()| fs::rename(&from, &to))
            })?;
        }
        Ok(())
    }

    /// Writes the files that depend on the whole tree. mdBook writes them before any page, so the batch is
    /// stopped at its first chapter, by a redirect that it must refuse.
    fn frame(&self, mut tree: Book, searched: Vec<Chapter>) -> Result<()> {
        let mut texts: HashMap<_, _> =
            searched.into_iter().map(|chapter| (chapter.path, chapter.content)).collect();
        tree.for_each_chapter_mut(|chapter| {
            chapter.content = texts.remove(&chapter.path).unwrap_or_default()
        });
        let mut config = self.lean.clone();
        let first = tree.chapters().next().map(old_url).context("SUMMARY.md lists no chapter")?;
        config.set("output.html.redirect", HashMap::from([(first, "")]))?;
        match HtmlHandlebars::new().render(&RenderContext::new(
            self.root,
            tree,
            config,
            self.scratch.join("frame"),
        )) {
            Err(error) if error.to_string().starts_with("redirect found for existing chapter") => Ok(()),
            other => other,
        }
    }

    /// The redirects from fragments of these chapters, which their own pages hold.
    fn redirects<'c>(&self, chapters: impl Iterator<Item = &'c Chapter>) -> HashMap<&String, &String> {
        let keys = chapters.filter_map(|chapter| self.by_page.get(&old_url(chapter))).flatten();
        keys.map(|old| (old, &self.html.redirect[old])).collect()
    }

    fn files(&self, chapters: &[&Chapter]) -> Result<()> {
        let mut config = self.config.clone();
        let (of_chapters, mut rest) = (self.redirects(chapters.iter().copied()), self.html.redirect.clone());
        rest.retain(|old, _| !of_chapters.contains_key(old));
        config.set("output.html.redirect", rest)?;
        config.set("output.html.search.chapter", toml::Table::new())?;
        HtmlHandlebars::new().render(&RenderContext::new(
            self.root,
            Book::new(),
            config,
            self.scratch.join("files"),
        ))
    }
}

/// A chapter without those below it.
fn alone(chapter: &Chapter, content: &str) -> Chapter {
    let Chapter { name, number, path, source_path, parent_names, .. } = chapter;
    Chapter {
        name: name.clone(),
        content: content.to_owned(),
        number: number.clone(),
        sub_items: Vec::new(),
        path: path.clone(),
        source_path: source_path.clone(),
        parent_names: parent_names.clone(),
    }
}

fn page_of(chapter: &Chapter) -> PathBuf {
    chapter.path.clone().unwrap_or_default().with_extension("html")
}

/// The key that a redirect from a chapter's page would have.
fn old_url(chapter: &Chapter) -> String {
    format!("/{}", page_of(chapter).to_string_lossy().replace('\\', "/"))
}

/// Moves `from/within` into `to/within`. A file that is in both moves only if it `wins`.
fn merge(from: &Path, to: &Path, within: &Path, wins: &dyn Fn(&Path) -> bool) -> Result<()> {
    for entry in WalkDir::new(from.join(within)).min_depth(1).max_depth(1).sort_by_file_name() {
        let entry = entry?;
        let path = within.join(entry.file_name());
        let exists = to.join(&path).exists();
        if exists && entry.file_type().is_dir() {
            merge(from, to, &path, wins)?;
        } else if !exists || wins(&path) {
            fs::rename(entry.path(), to.join(&path))?;
        }
    }
    Ok(())
}
