//! Resolves every link of every chapter.

use super::anchors::{AnchorIndex, Fragments};
use super::paths::Names;
use super::{Chapter, Sites, assets};
use crate::model::{AnchorId, PageKind};
use crate::options::Options;
use crate::read::Pages;
use crate::source::href::{self, Place};
use crate::source::{Catalog, FileId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub(super) enum Target {
    Chapter(u32, Spot),
    File(FileId),
    /// The link stays as it is.
    External,
    /// An address on the old site, less the fragment.
    OldSite(Box<str>),
    /// A helper page, or one that the options leave out.
    LeftOut,
    Missing,
    Outside,
    Unsafe,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Spot {
    Top,
    Anchor(AnchorId),
    Line(u32),
    Missing,
}

pub struct Links<'p> {
    catalog: &'p Catalog,
    /// For each file, the chapter that a visitor to it sees.
    chapter_of: Vec<Option<u32>>,
    anchors: Vec<Option<AnchorIndex<'p>>>,
    /// For each chapter, the target of each link.
    pub(super) targets: Vec<Box<[Target]>>,
    pub fragments: Vec<Fragments<'p>>,
    /// The files to copy, and their paths in the book.
    pub files: BTreeMap<FileId, String>,
    pub(super) has_line_links: bool,
}

impl<'p> Links<'p> {
    pub(super) fn resolve(
        catalog: &'p Catalog,
        pages: &'p Pages,
        sites: &Sites,
        chapters: &[Chapter<'p>],
        options: &Options,
        names: &mut Names,
    ) -> Self {
        let mut links = Self {
            catalog,
            chapter_of: chapters_of_files(catalog, pages, sites, chapters),
            anchors: chapters
                .par_iter()
                .map(|chapter| chapter.page.map(|page| AnchorIndex::new(&page.references)))
                .collect(),
            targets: Vec::new(),
            fragments: Vec::new(),
            files: BTreeMap::new(),
            has_line_links: !options.plain,
        };
        links.targets =
            chapters.par_iter().map(|chapter| links.targets_of(sites, chapters, chapter)).collect();
        let fragments = links.anchors.par_iter().zip(chapters).map(|(anchors, chapter)| {
            anchors
                .as_ref()
                .map(|anchors| anchors.fragments(&chapter.entry.title, options.clean))
                .unwrap_or_default()
        });
        links.fragments = fragments.collect();

        let linked = links.targets.iter().flatten();
        let linked =
            linked.filter_map(|target| if let Target::File(file) = target { Some(*file) } else { None });
        links.files = assets::paths(catalog, sites, linked.collect(), options, names);
        links
    }

    fn targets_of(&self, sites: &Sites, chapters: &[Chapter], chapter: &Chapter) -> Box<[Target]> {
        let Some(page) = chapter.page else { return Box::default() };
        let mut known: FxHashMap<&str, Target> = FxHashMap::default();
        let targets = page.references.links.iter().map(|link| {
            let (address, fragment) = href::split(link);
            let target =
                known.entry(address).or_insert_with(|| self.locate(sites, page.file, address)).clone();
            let Target::Chapter(number, _) = target else { return target };
            let spot = self.spot(chapters, number, fragment);
            if let (Spot::Anchor(anchor), Some(anchors)) = (spot, &self.anchors[number as usize]) {
                anchors.mark_linked(anchor);
            }
            Target::Chapter(number, spot)
        });
        targets.collect()
    }

    pub(super) fn spot(&self, chapters: &[Chapter], number: u32, fragment: &str) -> Spot {
        let entry = &chapters[number as usize].entry;
        let type_name = || href::stem(&entry.key).rsplit('.').next().unwrap_or_default();
        match &self.anchors[number as usize] {
            _ if fragment.is_empty() => Spot::Top,
            Some(anchors) if let Some(anchor) = anchors.find(fragment, type_name()) => Spot::Anchor(anchor),
            _ if let Some(line) = href::line_number(fragment) => Spot::Line(line),
            _ if fragment.eq_ignore_ascii_case("top") => Spot::Top,
            _ => Spot::Missing,
        }
    }

    /// Where an address without a fragment leads, from the file `from`.
    pub(super) fn locate(&self, sites: &Sites, from: FileId, address: &str) -> Target {
        let file = self.catalog.file(from);
        // The address that a path of this input had on the old site.
        let published = |path: &str| {
            let old = url::Url::parse(sites.origins[file.input].old_url.as_ref()?).ok()?;
            old.join(&href::relative(&sites.origins[file.input].base, &file.path))
                .and_then(|page| page.join(path))
                .ok()
                .map(String::from)
        };
        let on_old_site = |url: &str| {
            let without_scheme = |url: &str| url.split_once("//").map(|(_, rest)| rest.to_owned());
            let url = without_scheme(url)?;
            sites.origins.iter().find_map(|origin| {
                let rest = url.strip_prefix(&without_scheme(origin.old_url.as_ref()?)?)?;
                self.at(&href::local(&format!("{}index.html", origin.base), rest)?, rest)
                    .filter(|target| !matches!(target, Target::LeftOut))
            })
        };
        let elsewhere = |otherwise: Target| {
            published(address)
                .map_or(otherwise, |url| on_old_site(&url).unwrap_or(Target::OldSite(url.into())))
        };
        match href::locate(&file.path, address) {
            Place::Local(path) => match self.at(&path, address) {
                Some(Target::LeftOut) => elsewhere(Target::LeftOut),
                Some(target) => target,
                None if path.starts_with(&sites.origins[file.input].base) => Target::Missing,
                None => elsewhere(Target::Outside),
            },
            Place::External if sites.origins.iter().any(|origin| origin.old_url.is_some()) => {
                on_old_site(address).unwrap_or(Target::External)
            }
            Place::External => Target::External,
            Place::Outside if address.contains(':') => Target::Outside,
            Place::Outside => elsewhere(Target::Outside),
            Place::Unsafe => Target::Unsafe,
        }
    }

    /// What is at a catalog path. `address` is the link, whose query may name a page to show in a frame.
    fn at(&self, path: &str, address: &str) -> Option<Target> {
        let in_frame = address
            .split_once("index.html?")
            .and_then(|(_, page)| self.catalog.find(&href::local(path, page)?));
        let in_frame = in_frame.filter(|file| self.catalog.file(*file).is_page && !address.contains('='));
        let in_folder = || self.catalog.find(format!("{path}/index.html").trim_start_matches('/'));
        let file = in_frame.or_else(|| self.catalog.find(path)).or_else(in_folder)?;
        Some(match self.chapter_of[file.0 as usize] {
            Some(chapter) => Target::Chapter(chapter, Spot::Top),
            None if self.catalog.file(file).is_page => Target::LeftOut,
            None => Target::File(file),
        })
    }

    pub(super) fn chapter_of(&self, file: FileId) -> Option<usize> {
        self.chapter_of[file.0 as usize].map(|chapter| chapter as usize)
    }
}

/// Follows helper pages to the chapters that they show.
fn chapters_of_files(
    catalog: &Catalog,
    pages: &Pages,
    sites: &Sites,
    chapters: &[Chapter],
) -> Vec<Option<u32>> {
    /// A frameset may show a redirect, but no site chains more.
    const LONGEST_CHAIN: usize = 3;
    let mut found = vec![None; catalog.files.len()];
    for (chapter, number) in chapters.iter().zip(0..) {
        if let Some(page) = chapter.page {
            found[page.file.0 as usize] = Some(number);
        }
        // Whatever a site's index.html was, it is now its front page.
        if let (PageKind::Front, Some(part)) = (chapter.entry.kind, chapter.part) {
            let index = catalog.find(&format!("{}index.html", sites.parts[part].root));
            index.into_iter().for_each(|file| _ = found[file.0 as usize].get_or_insert(number));
        }
    }
    for helper in std::iter::repeat_n(&pages.helpers, LONGEST_CHAIN).flatten() {
        let shown = helper.forward.as_ref().and_then(|path| found[catalog.find(path)?.0 as usize]);
        found[helper.file.0 as usize] = found[helper.file.0 as usize].or(shown);
    }
    found
}
