//! Resolves every link of every chapter.

use super::anchors::{AnchorIndex, Fragments};
use super::paths::Names;
use super::{Chapter, assets};
use crate::model::{AnchorId, PageKind, Sites};
use crate::options::Options;
use crate::paths::BookPath;
use crate::paths::href::{self, Address};
use crate::source::{Catalog, FileId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub(super) enum LinkTarget {
    Chapter(u32, Landing),
    File(FileId),
    /// A picture that is its own URL.
    Embedded(BookPath),
    /// The link stays as it is.
    External,
    /// A place in the project's repository.
    Repository(Box<str>),
    /// An address on the old site, less the fragment.
    OldSite(Box<str>),
    /// A helper page, or one that the options leave out.
    LeftOut,
    Missing,
    Outside,
    Unsafe,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Landing {
    Top,
    Anchor(AnchorId),
    Line(u32),
    Missing,
}

pub struct Links<'p> {
    pub(super) catalog: &'p Catalog,
    sites: &'p Sites,
    /// Where links to listings lead instead, with `{path}` and `{line}` in it.
    source_url: Option<String>,
    /// For each file, the chapter that a visitor to it sees.
    chapter_of: Vec<Option<u32>>,
    anchors: Vec<Option<AnchorIndex<'p>>>,
    /// For each chapter, the target of each link.
    pub(super) targets: Vec<Box<[LinkTarget]>>,
    pub fragments: Vec<Fragments>,
    /// The files to copy, and their paths in the book.
    pub files: BTreeMap<FileId, BookPath>,
    /// The pictures that pages hold as `data:` URLs, which become files too.
    pub embedded: BTreeMap<BookPath, &'p str>,
}

impl<'p> Links<'p> {
    pub(super) fn resolve(
        catalog: &'p Catalog,
        sites: &'p Sites,
        chapters: &[Chapter<'p>],
        options: &Options,
        names: &mut Names,
    ) -> Self {
        let mut links = Self {
            catalog,
            sites,
            chapter_of: chapters_of_files(catalog, sites, chapters),
            anchors: chapters
                .par_iter()
                .map(|chapter| chapter.page.map(|page| AnchorIndex::new(&page.references)))
                .collect(),
            targets: Vec::new(),
            fragments: Vec::new(),
            files: BTreeMap::new(),
            embedded: BTreeMap::new(),
            source_url: options.source_url.clone(),
        };
        links.targets = chapters.par_iter().map(|chapter| links.targets_of(chapters, chapter)).collect();
        if !options.clean {
            (0..chapters.len()).into_par_iter().for_each(|number| links.keep_own_anchors(chapters, number));
        }
        let fragments = links.anchors.par_iter().zip(chapters).map(|(anchors, chapter)| {
            anchors.as_ref().map_or_default(|anchors| {
                anchors.fragments(&chapter.entry.title, options.clean, names.naming)
            })
        });
        links.fragments = fragments.collect();

        for (chapter, targets) in chapters.iter().zip(&links.targets) {
            for (url, target) in
                chapter.page.into_iter().flat_map(|page| page.references.links.iter()).zip(targets)
            {
                if let LinkTarget::Embedded(path) = target {
                    links.embedded.insert(path.clone(), url);
                }
            }
        }
        let linked = links.targets.iter().flatten();
        let linked =
            linked.filter_map(|target| if let LinkTarget::File(file) = target { Some(*file) } else { None });
        links.files = assets::paths(catalog, sites, linked.collect(), options, names);
        links
    }

    fn targets_of(&self, chapters: &[Chapter], chapter: &Chapter) -> Box<[LinkTarget]> {
        let Some(page) = chapter.page else { return Box::default() };
        let mut known: FxHashMap<&str, LinkTarget> = FxHashMap::default();
        let targets =
            page.references.links.iter().zip(&page.references.is_link_used).map(|(link, is_used)| {
                if !is_used {
                    return LinkTarget::LeftOut;
                }
                if let Some(url) = self.in_repository(chapter, link) {
                    return LinkTarget::Repository(url.into());
                }
                if let Some(path) =
                    assets::embedded_path(&self.sites.roots[self.catalog.file(page.file).input].folder, link)
                {
                    return LinkTarget::Embedded(path);
                }
                let (address, fragment) = href::split(link);
                let target = known.entry(address).or_insert_with(|| self.locate(page.file, address)).clone();
                let LinkTarget::Chapter(number, _) = target else { return target };
                let landing = self.landing(chapters, number, fragment);
                if let (Landing::Anchor(anchor), Some(anchors)) = (landing, &self.anchors[number as usize]) {
                    anchors.mark_linked(anchor);
                }
                LinkTarget::Chapter(number, landing)
            });
        targets.collect()
    }

    /// A reader may have copied a link within the page that the chapter no longer has, so its anchor stays.
    fn keep_own_anchors(&self, chapters: &[Chapter], number: usize) {
        let (Some(page), Some(anchors)) = (chapters[number].page, &self.anchors[number]) else { return };
        for fragment in page.references.links.iter().filter_map(|link| link.strip_prefix('#')) {
            if let Landing::Anchor(anchor) = self.landing(chapters, number as u32, fragment) {
                anchors.mark_linked(anchor);
            }
        }
    }

    /// Where `--source-url` sends a link to a listing.
    fn in_repository(&self, chapter: &Chapter, link: &str) -> Option<String> {
        let (pattern, site) = (self.source_url.as_ref()?, &self.sites.all[chapter.site?]);
        let path = site.source_paths.get(&href::local(chapter.entry.key.path(), link)?)?;
        let url =
            pattern.replace("{path}", &path.replace('%', "%25").replace(' ', "%20").replace('#', "%23"));
        Some(match ((site.link_rules.line)(href::split(link).1), url.split_once('#')) {
            (None, Some((file, _))) => file.replace("{line}", "1"),
            (line, _) => url.replace("{line}", &line.unwrap_or(1).to_string()),
        })
    }

    pub(super) fn landing(&self, chapters: &[Chapter], number: u32, fragment: &str) -> Landing {
        let chapter = &chapters[number as usize];
        let Some(site) = chapter.site.filter(|_| !fragment.is_empty()) else { return Landing::Top };
        let rules = &self.sites.all[site].link_rules;
        match &self.anchors[number as usize] {
            Some(anchors) if let Some(anchor) = anchors.find(fragment, chapter.entry.key.path(), rules) => {
                Landing::Anchor(anchor)
            }
            _ if let Some(line) = (rules.line)(fragment) => Landing::Line(line),
            _ if fragment.eq_ignore_ascii_case("top") => Landing::Top,
            _ => Landing::Missing,
        }
    }

    /// Where an address without a fragment leads, from the file `from`.
    pub(super) fn locate(&self, from: FileId, address: &str) -> LinkTarget {
        let (file, sites) = (self.catalog.file(from), self.sites);
        // The address that a path of this input had on the old site.
        let published = |path: &str| {
            let old = url::Url::parse(sites.roots[file.input].old_url.as_ref()?).ok()?;
            old.join(&href::relative(&sites.roots[file.input].base, &file.path))
                .and_then(|page| page.join(path))
                .ok()
                .map(String::from)
        };
        let on_old_site = |url: &str| {
            let without_scheme = |url: &str| url.split_once("//").map(|(_, rest)| rest.to_owned());
            let url = without_scheme(url)?;
            sites.roots.iter().find_map(|origin| {
                let rest = url.strip_prefix(&without_scheme(origin.old_url.as_ref()?)?)?;
                self.at(&href::local(&format!("{}index.html", origin.base), rest)?, rest)
                    .filter(|target| !matches!(target, LinkTarget::LeftOut))
            })
        };
        let elsewhere = |otherwise: LinkTarget| {
            published(address)
                .map_or(otherwise, |url| on_old_site(&url).unwrap_or(LinkTarget::OldSite(url.into())))
        };
        match href::locate(&file.path, address) {
            Address::Local(path) => match self.at(&path, address) {
                Some(LinkTarget::LeftOut) => elsewhere(LinkTarget::LeftOut),
                Some(target) => target,
                None if path.starts_with(&sites.roots[file.input].base) => LinkTarget::Missing,
                None => elsewhere(LinkTarget::Outside),
            },
            Address::External if sites.roots.iter().any(|origin| origin.old_url.is_some()) => {
                on_old_site(address).unwrap_or(LinkTarget::External)
            }
            Address::External => LinkTarget::External,
            Address::Outside if address.contains(':') => LinkTarget::Outside,
            Address::Outside => elsewhere(LinkTarget::Outside),
            Address::Unsafe => LinkTarget::Unsafe,
        }
    }

    /// What is at a catalog path. `address` is the link, whose query may name a page to show in a frame.
    fn at(&self, path: &str, address: &str) -> Option<LinkTarget> {
        let in_frame = self
            .sites
            .all
            .iter()
            .filter(|_| address.contains('?'))
            .find_map(|site| (site.link_rules.page_in_frame)(address));
        let in_frame = in_frame
            .and_then(|page| self.catalog.find(&href::local(path, page)?))
            .filter(|file| self.catalog.file(*file).is_page);
        let in_folder = || self.catalog.find(format!("{path}/index.html").trim_start_matches('/'));
        let file = in_frame.or_else(|| self.catalog.find(path)).or_else(in_folder)?;
        Some(match self.chapter_of[file.0 as usize] {
            Some(chapter) => LinkTarget::Chapter(chapter, Landing::Top),
            None if self.catalog.file(file).is_page => LinkTarget::LeftOut,
            None => LinkTarget::File(file),
        })
    }

    pub(super) fn chapter_of(&self, file: FileId) -> Option<usize> {
        self.chapter_of[file.0 as usize].map(|chapter| chapter as usize)
    }
}

/// Follows helper pages to the chapters that they show.
fn chapters_of_files(catalog: &Catalog, sites: &Sites, chapters: &[Chapter]) -> Vec<Option<u32>> {
    /// A frameset may show a redirect, but no site chains more.
    const LONGEST_CHAIN: usize = 3;
    let mut found = vec![None; catalog.files.len()];
    for (chapter, number) in chapters.iter().zip(0..) {
        if let Some(page) = chapter.page {
            found[page.file.0 as usize] = Some(number);
        }
        // Whatever a site's index.html was, it is now its front page.
        if let (PageKind::Front, Some(site)) = (chapter.entry.kind, chapter.site) {
            let index = catalog.find(&format!("{}index.html", sites.all[site].root));
            index.into_iter().for_each(|file| _ = found[file.0 as usize].get_or_insert(number));
        }
    }
    for helper in std::iter::repeat_n(&sites.helpers, LONGEST_CHAIN).flatten() {
        let shown = helper.forward.as_ref().and_then(|path| found[catalog.find(path)?.0 as usize]);
        found[helper.file.0 as usize] = found[helper.file.0 as usize].or(shown);
    }
    found
}
