//! Resolves every link of every chapter, and decides which files are copied.

use super::anchors::{AnchorIndex, Fragments};
use super::paths::Names;
use super::{Chapter, Plan, Sites};
use crate::diagnostic::{Finding, FindingKind};
use crate::model::{AnchorId, Destinations, Generator, PageKind, Reach};
use crate::options::Options;
use crate::read::Pages;
use crate::source::href::{self, Place};
use crate::source::{Catalog, FileId};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

const PICTURES: [&str; 9] = ["png", "gif", "jpg", "jpeg", "svg", "webp", "bmp", "avif", "ico"];
/// A browser or a web server may run a file whose ending holds one of these, and mdBook does not copy
/// Markdown. Such a file is copied as `.txt`.
const ACTIVE: [&str; 17] = [
    "htm", "xht", "xml", "xsl", "xsd", "svgz", "mht", "rss", "atom", "rdf", "php", "js", "mjs", "css", "md",
    "asp", "cgi",
];
/// What other projects' generators read in order to link to a site.
const LINKING_FILES: [&str; 2] = ["element-list", "package-list"];
const UNSAFE_IN_FRAGMENT: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'&')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

#[derive(Clone, Debug)]
enum Target {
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
enum Spot {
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
    targets: Vec<Box<[Target]>>,
    pub fragments: Vec<Fragments<'p>>,
    /// The files to copy, and their paths in the book.
    pub files: BTreeMap<FileId, String>,
    has_line_links: bool,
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

        let mut files: BTreeSet<_> = links
            .targets
            .iter()
            .flatten()
            .filter_map(|target| if let Target::File(file) = target { Some(*file) } else { None })
            .collect();
        let is_at_a_root = |path: &str| {
            sites.parts.iter().any(|part| part.generator.is_some() && part.root == href::folder(path))
        };
        let is_for_linking = |path: &str| LINKING_FILES.contains(&href::file_name(path)) || is_tag_file(path);
        let for_linking = |file: &FileId| {
            is_for_linking(&catalog.file(*file).path) && is_at_a_root(&catalog.file(*file).path)
        };
        files.extend(catalog.ids().filter(for_linking));
        for id in files {
            let file = catalog.file(id);
            let part = sites
                .parts
                .iter()
                .rfind(|part| part.input == file.input && file.path.starts_with(&part.root));
            let (folder, within) = match part {
                Some(part) => (sites.folder_of(part), &file.path[part.root.len()..]),
                None => (sites.origins[file.input].folder.clone(), href::file_name(&file.path)),
            };
            let stays = options.keep_names
                || for_linking(&id)
                || part.is_some_and(|part| part.generator != Some(Generator::Doxygen));
            let wanted = if stays {
                format!("{folder}{within}")
            } else {
                format!("{folder}assets/{}", href::file_name(within))
            };
            let is_active = |ending: &&str| {
                ACTIVE.iter().any(|active| ending.to_ascii_lowercase().contains(active))
                    && !ending.eq_ignore_ascii_case("json")
            };
            // A name that is not portable could end in anything once it is made so.
            let is_odd = |ending: &&str| {
                !ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
                    || ending.is_empty()
                    || ending.len() > 12
            };
            let (stem, ending) = match href::ending(within) {
                Some(ending) if is_active(&ending) || is_odd(&ending) => (wanted.as_str(), Some("txt")),
                ending => (href::without_ending(&wanted), ending),
            };
            links.files.insert(
                id,
                names.claim(&stem.split('/').map(str::to_owned).collect::<Vec<_>>(), ending, within),
            );
        }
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

    fn spot(&self, chapters: &[Chapter], number: u32, fragment: &str) -> Spot {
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
    fn locate(&self, sites: &Sites, from: FileId, address: &str) -> Target {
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

fn is_tag_file(path: &str) -> bool {
    href::ending(path).is_some_and(|ending| matches!(ending, "tag" | "tags" | "doxytags" | "tagfile"))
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

impl Plan<'_> {
    /// The URLs of a chapter's links, and what is wrong with those that have none.
    pub fn destinations(&self, number: usize, findings: &mut Vec<Finding>) -> Destinations {
        let chapter = &self.chapters[number];
        let mut destinations = Destinations::default();
        let (Some(page), Some(path)) = (chapter.page, &chapter.path) else { return destinations };
        let mut url = String::new();
        for (link, target) in page.references.links.iter().zip(&self.links.targets[number]) {
            url.clear();
            destinations.push(self.write_url(&mut url, path, link, target, ".md"), &url);
            let is_picture = || {
                href::ending(link)
                    .is_some_and(|ending| PICTURES.contains(&ending.to_ascii_lowercase().as_str()))
            };
            let kind = match target {
                Target::Chapter(_, Spot::Missing) => FindingKind::DeadAnchor,
                Target::Missing | Target::Outside if is_picture() => FindingKind::MissingPicture,
                Target::Missing => FindingKind::DeadLink,
                Target::Outside => FindingKind::OutsideLink,
                Target::Unsafe => FindingKind::UnsafeLink,
                _ => continue,
            };
            // One missing page is one finding, however many of its anchors are linked.
            let detail = if kind == FindingKind::DeadLink { href::split(link).0 } else { link };
            findings.push(Finding::new(kind, &chapter.entry.key, detail));
        }
        destinations
    }

    /// The new URL of a link in a copied SVG, which a browser follows in the built book.
    pub fn link_in_picture(&self, picture: FileId, link: &str, ending: &str) -> Option<String> {
        let (address, fragment) = href::split(link);
        let target = match self.links.locate(&self.sites, picture, address) {
            Target::Chapter(number, _) => {
                Target::Chapter(number, self.links.spot(&self.chapters, number, fragment))
            }
            target => target,
        };
        let mut url = String::new();
        (self.write_url(&mut url, &self.links.files[&picture], link, &target, ending) != Reach::Nowhere)
            .then_some(url)
    }

    /// `from` is the path of the file that holds the link, and `ending` is that of chapters.
    fn write_url(&self, url: &mut String, from: &str, link: &str, target: &Target, ending: &str) -> Reach {
        match target {
            Target::Chapter(number, spot) => {
                let chapter = &self.chapters[*number as usize];
                let path = chapter.path.as_deref().unwrap_or_default();
                let line;
                let fragment = match spot {
                    Spot::Anchor(anchor) => self.links.fragments[*number as usize].of(*anchor),
                    Spot::Line(number) if self.links.has_line_links => {
                        line = format!("L{number}");
                        Some(line.as_str())
                    }
                    Spot::Missing if path == from => return Reach::Nowhere,
                    _ => None,
                };
                if path != from || fragment.is_none() {
                    href::push_relative(url, from, href::without_ending(path));
                    url.push_str(ending);
                }
                if let Some(fragment) = fragment {
                    url.push('#');
                    push_fragment(url, fragment);
                }
                match chapter.entry.kind {
                    _ if path == from && fragment.is_none() => Reach::OwnTop,
                    PageKind::Listing => Reach::Listing,
                    _ => Reach::Chapter,
                }
            }
            Target::File(file) => {
                let Some(path) = self.links.files.get(file) else { return Reach::Nowhere };
                // mdBook cuts a link at its last `.md`, wherever that stands.
                url.push_str(&href::relative(from, path).replace(".md", "%2Emd"));
                url.extend(
                    Some(href::split(link).1)
                        .filter(|fragment| !fragment.is_empty())
                        .map(|fragment| format!("#{fragment}")),
                );
                Reach::File
            }
            Target::External => {
                url.push_str(link.trim());
                Reach::External
            }
            Target::OldSite(page) => {
                url.extend([&**page, link.trim().find('#').map_or("", |at| &link.trim()[at..])]);
                Reach::External
            }
            Target::LeftOut | Target::Missing | Target::Outside | Target::Unsafe => Reach::Nowhere,
        }
    }
}

fn push_fragment(url: &mut String, fragment: &str) {
    if fragment.contains(".md") {
        url.push_str(&utf8_percent_encode(fragment, UNSAFE_IN_FRAGMENT).to_string().replace(".md", "%2Emd"));
    } else if fragment.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_') {
        url.push_str(fragment);
    } else {
        url.extend(utf8_percent_encode(fragment, UNSAFE_IN_FRAGMENT));
    }
}
