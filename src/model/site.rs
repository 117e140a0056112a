//! All that the readers found in the inputs.

use super::{Entry, PackedBody, References};
use crate::paths::CatalogPath;
use crate::source::FileId;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

pub struct Sites {
    /// One for each input.
    pub roots: Vec<InputRoot>,
    pub all: Vec<Site>,
    pub helpers: Vec<Helper>,
}

/// Where an input's sites are, and where they go.
pub struct InputRoot {
    /// The catalog folder that holds all its sites. Old URLs count from here.
    pub base: String,
    /// Empty for a single input that was given none.
    pub name: String,
    /// Its folder in the book.
    pub folder: String,
    /// Where `base` was published, with a closing slash.
    pub old_url: Option<String>,
}

/// What one run of a generator made. It becomes a part of the book.
pub struct Site {
    pub input: usize,
    /// Its folder in the catalog.
    pub root: String,
    /// The name of its generator; None for hand-written pages.
    pub generator: Option<&'static str>,
    pub title: String,
    /// The title less its version, for the many places where a new release should change nothing.
    pub name: String,
    /// The site's own words for some of our labels.
    pub labels: super::Labels,
    /// The path in the project's sources of each listing, by the listing's own.
    pub source_paths: BTreeMap<CatalogPath, String>,
    pub about: About,
    pub pages: Vec<Page>,
    /// Its contents, in order. Each page has one entry.
    pub entries: Vec<Entry>,
    pub link_rules: LinkRules,
    /// Whether the paths of its pictures and other files are worth keeping.
    pub has_readable_paths: bool,
    /// The files that other projects' generators read in order to link here.
    pub linking_files: Vec<FileId>,
}

/// A page that becomes a chapter.
pub struct Page {
    pub file: FileId,
    /// Its size in bytes.
    pub size: usize,
    pub references: References,
    pub body: PackedBody,
}

/// A page that only serves the site: a frameset, a tree, a search page, a "has moved" stub.
pub struct Helper {
    pub file: FileId,
    /// The page that a visitor ends up seeing.
    pub forward: Option<CatalogPath>,
    /// The chapter that best stands in for it, for visitors to its old URL.
    pub nearest: Option<CatalogPath>,
}

/// What a generator's links mean, beyond what a browser makes of them.
#[derive(Clone, Copy)]
pub struct LinkRules {
    /// The line of a listing that a fragment names.
    pub line: fn(&str) -> Option<u32>,
    /// What all spellings of an anchor have in common, given the path of its page.
    pub common_spelling: fn(&str, &str) -> Option<String>,
    /// The page that an address shows in a frame.
    pub page_in_frame: fn(&str) -> Option<&str>,
}

/// What a site says about itself.
#[derive(Clone, Default)]
pub struct About {
    pub language: Option<String>,
    pub url: Option<String>,
    pub repository: Option<String>,
    pub copyright: Option<String>,
    /// Its path in the catalog.
    pub logo: Option<String>,
    /// The TeX macros that its formulas may use, as MathJax takes them.
    pub macros: Map<String, Value>,
    /// The TeX extensions that it loads.
    pub tex_packages: Vec<String>,
    /// Which equations get numbers: `ams` or `all`.
    pub equation_numbers: Option<String>,
}

impl LinkRules {
    pub const NONE: Self = Self { line: |_| None, common_spelling: |_, _| None, page_in_frame: |_| None };
}

impl Sites {
    /// How many pages each input has, by its name.
    pub fn pages_of_inputs(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for site in &self.all {
            *counts.entry(self.roots[site.input].name.clone()).or_default() += site.pages.len();
        }
        counts
    }

    /// The book's title, if none is given: the first site's of each input.
    pub fn title(&self) -> String {
        let titles: Vec<_> =
            self.all.chunk_by(|a, b| a.input == b.input).map(|sites| sites[0].title.as_str()).collect();
        titles.join(", ")
    }

    /// The folder of a site's chapters, before it is made portable.
    pub fn folder_of(&self, site: &Site) -> String {
        let root = &self.roots[site.input];
        format!("{}{}", root.folder, &site.root[root.base.len()..])
    }

    /// The innermost site of an input that holds a path.
    pub fn around(&self, input: usize, path: &str) -> Option<&Site> {
        self.all.iter().rfind(|site| site.input == input && path.starts_with(&site.root))
    }
}
