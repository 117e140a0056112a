//! Turns the sites into a plan of the book: chapters, their paths and tree, and where each link leads.
//! It reads no file, and is given each generator's and each target's rules.

mod anchors;
mod assets;
mod chapters;
mod labels;
mod links;
mod paths;
mod readable;
mod redirects;
mod tree;
mod urls;

pub use anchors::GivenIds;
pub use links::Links;

use crate::model::{Entry, Labels, Page, PageKind, Site, Sites};
use crate::options::Options;
use crate::paths::{BookPath, UrlPath};
use crate::source::Catalog;
use anyhow::Result;
use std::collections::BTreeMap;

/// What a target makes of paths, links and headings.
pub struct Naming {
    /// The files at the top of the tree that have a meaning, in lower case.
    pub reserved_files: &'static [&'static str],
    /// The stems that no chapter may have, in any folder.
    pub reserved_chapters: &'static [&'static str],
    /// The ids that no heading or symbol may have.
    pub reserved_ids: &'static [&'static str],
    pub heading_id: fn(&str) -> String,
    /// Whether a link can use the id of a chapter's first heading.
    pub has_title_id: bool,
    /// Whether `a.md` and `a/index.md` are published at one address.
    pub has_folder_urls: bool,
    /// Whether a chapter is left out if its name, or that of a folder above it, starts with `_`.
    pub hides_underscored: bool,
    /// Spells a file's path or a fragment so that the target leaves it alone.
    pub protect: fn(&str) -> String,
    /// The ending of a chapter as it is published.
    pub page_ending: &'static str,
    /// Whether `#L12` leads to a line of a listing.
    pub has_line_links: bool,
    pub has_redirects: bool,
}

pub struct Chapter<'p> {
    pub entry: Entry,
    /// None for a draft, and for a contents page that stands in for a missing front page.
    pub page: Option<&'p Page>,
    /// None for a draft.
    pub path: Option<BookPath>,
    /// The number of its site; None for the contents page of a book of several.
    pub site: Option<usize>,
    pub parent: Option<usize>,
    pub depth: usize,
}

pub struct Plan<'p> {
    pub sites: &'p Sites,
    pub naming: &'p Naming,
    /// In the order of the contents.
    pub chapters: Vec<Chapter<'p>>,
    pub links: Links<'p>,
    /// Old URLs, and the way from each to its chapter.
    pub redirects: BTreeMap<UrlPath, String>,
}

impl<'p> Plan<'p> {
    /// `labels` are those of each site.
    pub fn new(
        catalog: &'p Catalog,
        sites: &'p Sites,
        naming: &'p Naming,
        labels: &[Labels],
        options: &Options,
    ) -> Result<Self> {
        let mut names = paths::Names::new(options.folder(), naming);
        let mut chapters = chapters::lay_out(catalog, sites, options, &mut names)?;
        labels::settle(&mut chapters, labels);
        let links = Links::resolve(catalog, sites, &chapters, options, &mut names);
        let mut plan = Self { sites, naming, chapters, links, redirects: BTreeMap::new() };
        if naming.has_redirects && (!options.clean || options.keep_urls) {
            plan.redirects = redirects::of(catalog, &plan, options.clean);
        }
        Ok(plan)
    }

    /// The chapters that are files, with their numbers and paths.
    pub fn files(&self) -> impl Iterator<Item = (usize, &Chapter<'p>, &BookPath)> {
        self.chapters
            .iter()
            .enumerate()
            .filter_map(|(number, chapter)| Some((number, chapter, chapter.path.as_ref()?)))
    }

    /// The chapters above one, nearest first.
    pub fn ancestors(&self, chapter: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.chapters[chapter].parent, |up| self.chapters[*up].parent)
    }

    /// For each chapter, how many others link to it.
    pub fn uses(&self) -> Vec<u32> {
        let (mut uses, mut last_user) = (vec![0; self.chapters.len()], vec![usize::MAX; self.chapters.len()]);
        for (user, targets) in self.links.targets.iter().enumerate() {
            for target in targets {
                if let links::LinkTarget::Chapter(number, _) = *target
                    && std::mem::replace(&mut last_user[number as usize], user) != user
                {
                    uses[number as usize] += 1;
                }
            }
        }
        uses
    }

    /// The picture in the first site's header.
    pub fn logo(&self) -> Option<&BookPath> {
        self.links.files.get(&assets::logo(self.links.catalog, self.sites.all.first()?)?)
    }

    pub fn site_of(&self, chapter: &Chapter) -> Option<&'p Site> {
        chapter.site.map(|site| &self.sites.all[site])
    }

    /// The chapter of the page at a path.
    pub fn chapter_at(&self, path: &str) -> Option<usize> {
        self.links.chapter_of(self.links.catalog.find(path)?)
    }

    /// The front page of the site that a chapter is in.
    pub fn front_of(&self, chapter: usize) -> usize {
        self.chapters[chapter]
            .site
            .map_or(0, |site| self.chapters.partition_point(|each| each.site < Some(site)))
    }
}

impl Chapter<'_> {
    pub fn is_prose(&self) -> bool {
        matches!(self.entry.kind, PageKind::Front | PageKind::Guide)
    }
}
