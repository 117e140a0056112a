//! Finds the sites in the inputs. Each becomes a part of the book.

use super::input_names;
use crate::diagnostic::{Finding, FindingKind};
use crate::model::{About, Generator};
use crate::options::Options;
use crate::read::Pages;
use crate::source::{Catalog, File, href};
use crate::util::most_common;
use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};

pub struct Part {
    pub input: usize,
    /// Its folder in the catalog.
    pub root: String,
    pub generator: Option<Generator>,
    /// Indexes into the content pages.
    pub pages: Vec<usize>,
    pub title: String,
    pub about: About,
}

/// Where an input's sites are, and where they go.
pub struct Origin {
    /// The catalog folder that holds all its sites. Old URLs count from here.
    pub base: String,
    /// Empty for a single input that was given none.
    pub name: String,
    /// Its folder in the book.
    pub folder: String,
    /// Where `base` was published, with a closing slash.
    pub old_url: Option<String>,
}

pub struct Sites {
    pub origins: Vec<Origin>,
    pub parts: Vec<Part>,
}

impl Sites {
    pub fn find(
        catalog: &Catalog,
        pages: &Pages,
        options: &Options,
        findings: &mut Vec<Finding>,
    ) -> Result<Self> {
        let mut sites = Self { origins: Vec::new(), parts: Vec::new() };
        let names = input_names::of(&catalog.inputs, options)?;
        for ((number, input), name) in catalog.inputs.iter().enumerate().zip(names) {
            let own: Vec<_> = (0..pages.content.len())
                .filter(|page| catalog.file(pages.content[*page].file).input == number)
                .collect();
            if own.is_empty() {
                let reason = if pages.helpers.iter().any(|helper| catalog.file(helper.file).input == number) {
                    "only frames, search pages and redirects"
                } else {
                    "no .html, .htm or .xhtml file that could be read"
                };
                bail!("no pages in {}: it has {reason}", input.given[0].display());
            }
            let base = sites.add_parts(catalog, pages, number, &own, findings);
            let folder = if name.is_empty() { String::new() } else { format!("{name}/") };
            let old_url = options.old_url_of(input, catalog.inputs.len())?;
            sites.origins.push(Origin {
                base,
                name,
                folder: format!("{}{folder}", options.folder()),
                old_url,
            });
        }
        let mut titles = BTreeSet::new();
        for number in 0..sites.parts.len() {
            // A translation or an older version has the title of the first site, and its folder tells it apart.
            if !titles.insert(sites.parts[number].title.clone()) {
                let folder = sites.folder_of(&sites.parts[number]);
                let name = href::file_name(folder.trim_end_matches('/'));
                sites.parts[number].title.extend([" (", name, ")"].into_iter().filter(|_| !name.is_empty()));
            }
        }
        Ok(sites)
    }

    /// Adds the sites of one input, and returns the folder that holds them all.
    fn add_parts(
        &mut self,
        catalog: &Catalog,
        pages: &Pages,
        input: usize,
        own: &[usize],
        findings: &mut Vec<Finding>,
    ) -> String {
        let top = catalog.inputs[input].root.as_str();
        let root_of = |page: usize| {
            let outline = &pages.content[page].outline;
            let root = outline.root.as_deref().map(|root| if root.starts_with(top) { root } else { top });
            root.zip(outline.generator).map(|(root, generator)| (root, Some(generator)))
        };
        let mut roots: BTreeSet<_> = own.iter().filter_map(|page| root_of(*page)).collect();
        let file_of = |page: usize| catalog.file(pages.content[page].file);
        let holds_all = |folder: &&str| roots.iter().all(|(root, _)| root.starts_with(folder));
        let first = roots.first().filter(|_| !file_of(own[0]).is_named).map_or(top, |(root, _)| root);
        let base =
            std::iter::successors(Some(first), |folder| href::parent(folder)).find(holds_all).unwrap_or(top);
        if roots.iter().all(|(root, _)| *root != base) {
            roots.insert((base, None));
        }

        let roots: Vec<_> = roots.into_iter().collect();
        let mut members = vec![Vec::new(); roots.len()];
        for &page in own {
            let path = &file_of(page).path;
            let nearest = || {
                let mut folders =
                    std::iter::successors(Some(href::folder(path)), |folder| href::parent(folder));
                folders.find_map(|folder| roots.binary_search_by_key(&folder, |(root, _)| root).ok())
            };
            match root_of(page).and_then(|root| roots.binary_search(&root).ok()).or_else(nearest) {
                Some(site) => members[site].push(page),
                None => findings.push(Finding::new(
                    FindingKind::OutsideSite,
                    path,
                    format!("the site is in {base}"),
                )),
            }
        }
        for ((root, generator), own) in roots.into_iter().zip(members).filter(|(_, own)| !own.is_empty()) {
            let about = agreed(own.iter().map(|page| &pages.content[*page].outline.about));
            let front = own
                .iter()
                .find(|page| href::without_ending(&file_of(**page).path).strip_prefix(root) == Some("index"));
            let front_title = front
                .or(own.first().filter(|_| own.len() == 1))
                .map(|page| pages.content[*page].outline.title.clone());
            let title = about
                .project
                .clone()
                .or(front_title.filter(|_| generator != Some(Generator::Javadoc)))
                .unwrap_or_else(|| "API reference".to_owned());
            self.parts.push(Part { input, root: root.to_owned(), generator, pages: own, title, about });
        }
        base.to_owned()
    }

    /// How many pages each input has, by its name.
    pub fn pages_of_inputs(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for part in &self.parts {
            *counts.entry(self.origins[part.input].name.clone()).or_default() += part.pages.len();
        }
        counts
    }

    /// The book's title, if none is given: the first site's of each input.
    pub fn title(&self) -> String {
        let titles: Vec<_> =
            self.parts.chunk_by(|a, b| a.input == b.input).map(|parts| parts[0].title.as_str()).collect();
        titles.join(", ")
    }

    /// A file's path from its input's base; None if it lies outside.
    pub fn within<'a>(&self, file: &File, path: &'a str) -> Option<&'a str> {
        path.strip_prefix(&self.origins[file.input].base)
    }

    /// The folder of a part's chapters, before it is made portable.
    pub fn folder_of(&self, part: &Part) -> String {
        let origin = &self.origins[part.input];
        format!("{}{}", origin.folder, &part.root[origin.base.len()..])
    }
}

/// What most pages say, so that a few stale ones do not decide.
fn agreed<'a>(all: impl Iterator<Item = &'a About> + Clone) -> About {
    let of = |field: fn(&About) -> &Option<String>| {
        most_common(all.clone().filter_map(|about| field(about).as_ref())).cloned()
    };
    // A page's own address gives the site's, and the shortest is that of a page at its top.
    let url = all
        .clone()
        .filter_map(|about| about.url.as_deref())
        .map(href::folder)
        .min_by_key(|url| (url.len(), *url));
    About {
        project: of(|about| &about.project),
        language: of(|about| &about.language),
        url: url.map(str::to_owned),
        repository: of(|about| &about.repository),
        copyright: of(|about| &about.copyright),
        math_config: of(|about| &about.math_config),
    }
}
