//! The book's search. Its index is made at build time, in small scripts that a page loads as it needs them.
//! Unlike JSON, a script loads from file:// too. book-template/script/index.js reads them.

mod declaration;
mod declared;
mod passages;
mod sections;
mod stock;
mod symbols;
mod words;

pub use declared::declared_in;
pub use stock::{full_text, is_searched};
pub use symbols::{ListedPage, SYMBOLS, parse, write_list};

use super::layout::built_path;
use super::survey::Survey;
use super::theme::api_of;
use crate::model::PageKind;
use crate::options::FullText;
use crate::paths::href;
use crate::targets::template::{SCRIPT, SEARCH_SCRIPT, SEARCH_STYLE, script_literal};
use crate::util::locked;
use anyhow::Result;
use mdbook_driver::config::{Config, HtmlConfig, Search};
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

const FOLDER: &str = "apibook-search";

/// Sees each chapter as the other preprocessors leave it. Clones share what they find.
#[derive(Clone)]
pub struct Indexer {
    /// Whether the build adds the search's script, since the theme has none.
    adds_box: bool,
    /// How much of each chapter is searched, by its page.
    extents: Arc<FxHashMap<String, FullText>>,
    /// For the generated chapters that need it, what the script has to know of them.
    notes: Arc<FxHashMap<String, String>>,
    /// The book's own settings, which may leave chapters out.
    settings: Arc<Search>,
    passages: Arc<Mutex<BTreeMap<String, Vec<Passage>>>>,
}

impl Indexer {
    /// Turns mdBook's index and search script off in `config`. None if the book has no search box, or a
    /// theme of the user's that cannot read our index. `takes_additions` says whether its pages can be given a script.
    pub fn take_over(
        config: &mut Config,
        html: &HtmlConfig,
        survey: &Survey,
        takes_additions: bool,
    ) -> Result<Option<Self>> {
        let mut search = html.search.clone().unwrap_or_default();
        let adds_box =
            !html.additional_js.iter().any(|path| href::of_path(path).is_some_and(|path| path == SCRIPT));
        let is_read = if adds_box {
            search.copy_js && takes_additions
        } else {
            memchr::memmem::find(&survey.script, b"apibookSearchPart").is_some()
        };
        // A setting under `output.html` would add that renderer to a book that names only others.
        let has_html = config.contains_key("output.html") || config.outputs::<toml::Value>()?.is_empty();
        if !has_html || !search.enable || !is_read {
            return Ok(None);
        }
        let (mut extents, mut notes) = (FxHashMap::default(), FxHashMap::default());
        for page in &survey.pages {
            let path = format!("{}.md", page.path);
            let is_list = matches!(
                page.kind,
                PageKind::Listing | PageKind::Index | PageKind::MemberList | PageKind::Uses
            );
            let searched = api_of(&survey.apis, &path).map_or(FullText::All, |api| api.searched);
            let extent = match searched {
                FullText::Auto if is_list => FullText::None,
                _ if survey.by_hand.contains(&path) => FullText::All,
                searched => searched,
            };
            extents.insert(format!("{}.html", page.path), extent);
            notes.extend(page.note().filter(|_| !adds_box).map(|note| (path, note)));
        }
        // What we turn off for stock mdBook is the top level of each API.
        let top = |path: &String| stock::top(path, api_of(&survey.apis, path).map_or("", |api| &api.folder));
        let ours: FxHashSet<_> = survey.listed.iter().map(top).collect();
        search.chapter.retain(|path, _| !ours.contains(path));
        config.set("output.html.search.copy-js", false)?;
        config.set("output.html.search.chapter", toml::toml! { "" = { enable = false } })?;
        let (extents, settings, notes) = (Arc::new(extents), Arc::new(search), Arc::new(notes));
        Ok(Some(Self { adds_box, extents, settings, notes, passages: Arc::default() }))
    }

    /// What each page needs in its head, as a template. Nothing else of a book with no theme of ours changes.
    pub fn head(&self) -> String {
        if !self.adds_box {
            return String::new();
        }
        let url = format!("{{{{ path_to_root }}}}{FOLDER}/box");
        format!("<link rel=\"stylesheet\" href=\"{url}.css\"><script defer src=\"{url}.js\"></script>\n")
    }

    /// Writes the index into the built book.
    pub fn write(&self, html: &Path, survey: &Survey) -> Result<()> {
        let folder = html.join(FOLDER);
        fs::create_dir_all(&folder)?;
        if self.adds_box {
            fs::write(folder.join("box.js"), SEARCH_SCRIPT)?;
            fs::write(folder.join("box.css"), SEARCH_STYLE)?;
        }
        let put = |name: &str, data: String| {
            fs::write(folder.join(format!("{name}.js")), format!("apibookSearchPart(\"{name}\",{data});\n"))
        };
        let pages = std::mem::take(&mut *locked(&self.passages));
        let passages: Vec<_> = pages.into_values().flatten().collect();
        let starts = passages::starts_of_files(&passages);
        let put_words = || -> Result<_> {
            let words = words::Index::of(&passages);
            put_shards("words", &words.shards, put)?;
            Ok((words.shards.len(), words.common))
        };
        let put_rest = || -> Result<_> {
            let (names, symbols) = symbols::shards(&survey.pages);
            put("names", script_literal(&names.join("\t"))?)?;
            put_shards("symbols", &symbols, put)?;
            let texts: Vec<_> = starts.windows(2).map(|pair| &passages[pair[0]..pair[1]]).collect();
            put_shards("texts", &texts, put).map(|()| symbols.len())
        };
        let (words, symbols) = rayon::join(put_words, put_rest);
        let ((words, common), symbols) = (words?, symbols?);
        rayon::spawn(move || drop(passages));
        let top = json!({ "words": words, "symbols": symbols, "texts": starts, "common": common });
        Ok(put("top", script_literal(&top)?)?)
    }
}

/// For a script that reads the APIs' lists and not our index, makes those of the built book follow the edits.
pub fn refresh_lists(html: &Path, survey: &Survey) -> Result<()> {
    let present: FxHashSet<_> = survey.pages.iter().map(|page| page.path.as_str()).collect();
    let is_stale =
        |path: &String| survey.by_hand.contains(path) || !present.contains(href::without_ending(path));
    if survey.listed.iter().any(is_stale) && html.is_dir() {
        for (number, api) in survey.apis.iter().enumerate().filter(|(_, api)| html.join(&api.folder).is_dir())
        {
            let pages = if number == 0 { &survey.pages[..] } else { &[] };
            fs::write(html.join(&api.folder).join(SYMBOLS), symbols::script(pages.par_iter())?)?;
        }
    }
    Ok(())
}

fn put_shards(
    kind: &str,
    shards: &[impl Serialize + Sync],
    put: impl Fn(&str, String) -> std::io::Result<()> + Sync,
) -> Result<()> {
    let numbered = shards.par_iter().enumerate().with_max_len(16);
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
