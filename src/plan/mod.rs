//! Turns outlines into a plan of the book: chapters, their paths and tree, and where each link leads.

mod anchors;
mod assets;
mod chapters;
mod input_names;
mod links;
pub mod paths;
mod redirects;
mod sites;
pub mod tree;
mod urls;

pub use links::Links;
pub use sites::{Part, Sites};

use crate::diagnostic::Finding;
use crate::model::{Entry, PageKind};
use crate::options::Options;
use crate::read::{Page, Pages};
use crate::source::Catalog;
use anyhow::Result;
use std::collections::BTreeMap;

pub struct Chapter<'p> {
    pub entry: Entry,
    /// None for a draft, and for a contents page that stands in for a missing front page.
    pub page: Option<&'p Page>,
    /// From the top of the Markdown tree. None for a draft.
    pub path: Option<String>,
    /// Its site; None for the contents page of a book of several.
    pub part: Option<usize>,
    pub parent: Option<usize>,
    pub depth: usize,
}

pub struct Plan<'p> {
    pub sites: Sites,
    /// In the order of the contents.
    pub chapters: Vec<Chapter<'p>>,
    pub links: Links<'p>,
    /// Old URLs from the book's top, and the way from each to its chapter.
    pub redirects: BTreeMap<String, String>,
}

impl<'p> Plan<'p> {
    pub fn new(
        catalog: &'p Catalog,
        pages: &'p Pages,
        options: &'p Options,
        findings: &mut Vec<Finding>,
    ) -> Result<Self> {
        let sites = Sites::find(catalog, pages, options, findings)?;
        let mut names = paths::Names::new(options.folder());
        let chapters = chapters::lay_out(catalog, pages, &sites, options, &mut names, findings)?;
        let links = Links::resolve(catalog, pages, &sites, &chapters, options, &mut names);
        let redirects = if options.clean || options.plain {
            BTreeMap::new()
        } else {
            redirects::of(catalog, &sites, &chapters, &links)
        };
        Ok(Self { sites, chapters, links, redirects })
    }

    /// The chapters that are files, with their numbers and paths.
    pub fn files(&self) -> impl Iterator<Item = (usize, &Chapter<'p>, &str)> {
        self.chapters
            .iter()
            .enumerate()
            .filter_map(|(number, chapter)| Some((number, chapter, chapter.path.as_deref()?)))
    }

    /// The chapters above one, nearest first.
    pub fn ancestors(&self, chapter: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.chapters[chapter].parent, |up| self.chapters[*up].parent)
    }

    /// The front page of the site that a chapter is in.
    pub fn front_of(&self, chapter: usize) -> usize {
        self.chapters[chapter]
            .part
            .map_or(0, |part| self.chapters.partition_point(|each| each.part < Some(part)))
    }
}

impl Chapter<'_> {
    pub fn is_prose(&self) -> bool {
        matches!(self.entry.kind, PageKind::Front | PageKind::Guide)
    }
}
