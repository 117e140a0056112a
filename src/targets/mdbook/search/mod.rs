//! The book's search. Its index is made at build time, in small scripts that a page loads as it needs them.
//! Unlike JSON, a script loads from file:// too. book-template/script/index.js reads them.

mod passages;
mod stock;
mod symbols;
mod words;

pub use stock::{full_text, is_searched};
pub use symbols::{SYMBOLS, script};

use super::layout::built_path;
use super::theme;
use crate::model::PageKind;
use crate::options::FullText;
use crate::paths::href;
use crate::targets::template::script_literal;
use crate::util::locked;
use anyhow::{Context, Result};
use mdbook_driver::config::{Config, Search};
use mdbook_preprocessor::book::Book;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use passages::Passage;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};
use symbols::ListedPage;

const FOLDER: &str = "apibook-search";

/// Sees each chapter as the other preprocessors leave it. Clones share what they find.
#[derive(Clone)]
pub struct Indexer {
    pages: Arc<Vec<ListedPage>>,
    /// How much of each generated chapter is searched, by its page.
    extents: Arc<FxHashMap<String, FullText>>,
    /// For the generated chapters that need it, what the script has to know of them.
    notes: Arc<FxHashMap<String, String>>,
    /// The book's own settings, which may leave chapters out.
    settings: Arc<Search>,
    passages: Arc<Mutex<BTreeMap<String, Vec<Passage>>>>,
}

impl Indexer {
    /// Turns mdBook's index and search script off in `config`. None if the book has no search box, or a
    /// script of the user's that cannot read our index.
    pub fn take_over(root: &Path, config: &mut Config) -> Result<Option<Self>> {
        let mut search = config.html_config().and_then(|html| html.search).unwrap_or_default();
        let script = fs::read(root.join(crate::targets::template::SCRIPT)).unwrap_or_default();
        if !search.enable || memchr::memmem::find(&script, b"apibookSearchPart").is_none() {
            return Ok(None);
        }
        let (mut pages, mut extents, mut notes) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
        let apis = theme::apis_in(&script)?;
        for api in &apis {
            let path = format!("{}{SYMBOLS}", api.folder);
            // A clean migration's owners may have deleted it.
            let Ok(text) = fs::read_to_string(root.join(&config.book.src).join(&path)) else { continue };
            for page in symbols::parse(&text).with_context(|| format!("cannot read {path}"))? {
                let is_list = matches!(
                    page.kind,
                    PageKind::Listing | PageKind::Index | PageKind::MemberList | PageKind::Uses
                );
                let extent =
                    if is_list && api.searched == FullText::Auto { FullText::None } else { api.searched };
                extents.insert(format!("{}.html", page.path), extent);
                notes.extend(page.note().map(|note| (format!("{}.md", page.path), note)));
                pages.push(page);
            }
        }
        // What we turn off for stock mdBook is the top level of each API.
        let top = |page: &ListedPage| {
            let folder =
                apis.iter().rfind(|api| page.path.starts_with(&api.folder)).map_or("", |api| &api.folder);
            stock::top(&format!("{}.md", page.path), folder)
        };
        let ours: FxHashSet<_> = pages.iter().map(top).collect();
        search.chapter.retain(|path, _| !ours.contains(path));
        config.set("output.html.search.copy-js", false)?;
        config.set("output.html.search.chapter", toml::toml! { "" = { enable = false } })?;
        let (pages, extents, settings) = (Arc::new(pages), Arc::new(extents), Arc::new(search));
        Ok(Some(Self { pages, extents, settings, notes: Arc::new(notes), passages: Arc::default() }))
    }

    /// Writes the index into the built book.
    pub fn write(&self, html: &Path) -> Result<()> {
        let folder = html.join(FOLDER);
        fs::create_dir_all(&folder)?;
        let put = |name: &str, data: String| {
            fs::write(folder.join(format!("{name}.js")), format!("apibookSearchPart(\"{name}\",{data});\n"))
        };
        let pages = std::mem::take(&mut *locked(&self.passages));
        let passages: Vec<_> = pages.into_values().flatten().collect();
        let words = words::Index::of(&passages);
        let (names, symbols) = symbols::shards(&self.pages);
        let starts = passages::starts_of_files(&passages);
        let texts: Vec<_> = starts.windows(2).map(|pair| &passages[pair[0]..pair[1]]).collect();
        put_shards("words", &words.shards, put)?;
        put_shards("symbols", &symbols, put)?;
        put_shards("texts", &texts, put)?;
        put("names", script_literal(&names.join("\t"))?)?;
        let top = json!({ "words": words.shards.len(), "symbols": symbols.len(), "texts": starts, "common": words.common });
        Ok(put("top", script_literal(&top)?)?)
    }
}

fn put_shards(
    kind: &str,
    shards: &[impl Serialize + Sync],
    put: impl Fn(&str, String) -> std::io::Result<()> + Sync,
) -> Result<()> {
    let numbered = shards.par_iter().enumerate();
    numbered.try_for_each(|(number, shard)| Ok(put(&format!("{kind}-{number}"), script_literal(shard)?)?))
}

/// Which of `count` shards holds a key: FNV-1a over its code points.
fn shard_of(key: impl Iterator<Item = char>, count: usize) -> usize {
    key.fold(0x811c_9dc5_u32, |hash, c| (hash ^ u32::from(c)).wrapping_mul(0x0100_0193)) as usize % count
}

impl Preprocessor for Indexer {
    fn name(&self) -> &str {
        "apibook-search"
    }

    fn supports_renderer(&self, renderer: &str) -> Result<bool> {
        Ok(renderer == "html")
    }

    fn run(&self, _: &PreprocessorContext, mut book: Book) -> Result<Book> {
        let chapters: Vec<_> = book.chapters().collect();
        let found = chapters.par_iter().filter_map(|chapter| {
            let path = chapter.path.as_ref()?;
            let page = built_path(&href::of_path(path)?);
            let source = chapter.source_path.as_ref().unwrap_or(path);
            let extent = self.extents.get(&page).copied();
            let is_wanted = extent != Some(FullText::None) && is_searched(&self.settings, source);
            // A hand-written chapter is searched whole.
            is_wanted.then(|| {
                (
                    page.clone(),
                    passages::of(&chapter.content, &page, &chapter.name, extent != Some(FullText::Auto)),
                )
            })
        });
        let found: Vec<_> = found.collect();
        locked(&self.passages).extend(found);
        book.for_each_chapter_mut(|chapter| {
            let path = chapter.path.as_deref().and_then(href::of_path);
            chapter.content.extend(path.and_then(|path| self.notes.get(&path)).map(String::as_str));
        });
        Ok(book)
    }
}
