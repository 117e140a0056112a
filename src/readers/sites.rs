//! Finds the sites in the inputs, and has each arranged by its generator's rules.

use super::common::{HelperOutline, Outline, SiteOutline, about};
use super::page::ContentPage;
use super::pages::Pages;
use super::{Generator, input_names, reader};
use crate::finding::{Finding, FindingKind};
use crate::model::{Helper, InputRoot, Page, Site, Sites};
use crate::options::Options;
use crate::paths::{CatalogPath, href};
use crate::source::{Catalog, FileId};
use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};

/// A site's folder and its generator.
type Root = (String, Option<Generator>);

pub fn find(
    catalog: &Catalog,
    pages: Pages,
    options: &Options,
    findings: &mut Vec<Finding>,
) -> Result<Sites> {
    let Pages { mut content, helpers } = pages;
    let mut sites = Sites { roots: Vec::new(), all: Vec::new(), helpers: Vec::new() };
    let names = input_names::of(&catalog.inputs, options)?;
    for ((number, input), name) in catalog.inputs.iter().enumerate().zip(names) {
        let own: Vec<_> =
            content.extract_if(.., |each| catalog.file(each.page.file).input == number).collect();
        if own.is_empty() {
            let reason = if helpers.iter().any(|(file, _)| catalog.file(*file).input == number) {
                "only frames, search pages and redirects"
            } else {
                "no .html, .htm or .xhtml file that could be read"
            };
            bail!("no pages in {}: it has {reason}", input.given[0].display());
        }
        let (base, groups) = group(catalog, &input.root, own, findings);
        for (root, pages) in groups {
            sites.all.push(site(catalog, root, pages, &helpers, options, findings));
        }
        let folder = format!("{}{name}{}", options.folder(), if name.is_empty() { "" } else { "/" });
        let old_url = options.old_url_of(input, catalog.inputs.len())?;
        sites.roots.push(InputRoot { base, name, folder, old_url });
    }
    for (file, HelperOutline { forward, nearest, .. }) in helpers {
        let path = &catalog.file(file).path;
        // The pages of a search's results were never anybody's bookmark.
        let site =
            sites.around(catalog.file(file).input, path).filter(|_| !href::folder(path).ends_with("search/"));
        let front = site.map(|site| CatalogPath::new(format!("{}index.html", site.root)));
        let nearest = nearest.filter(|page| catalog.find(page).is_some()).or(front);
        sites.helpers.push(Helper { file, forward, nearest });
    }
    tell_titles_apart(&mut sites);
    Ok(sites)
}

/// Sorts the pages of the input at `top` by site, and finds the folder that holds all of its sites.
fn group(
    catalog: &Catalog,
    top: &str,
    pages: Vec<ContentPage>,
    findings: &mut Vec<Finding>,
) -> (String, BTreeMap<Root, Vec<ContentPage>>) {
    let root_of = |page: &ContentPage| -> Option<Root> {
        let root = page.outline.root.as_deref().filter(|_| page.generator.is_some())?;
        Some((if root.starts_with(top) { root } else { top }.to_owned(), page.generator))
    };
    let mut roots: BTreeSet<_> = pages.iter().filter_map(root_of).collect();
    // A mirror may have lost all that tells where a site starts.
    for page in pages.iter().filter(|page| page.generator.is_some() && page.outline.root.is_none()) {
        let mut folders = href::folders(&catalog.file(page.page.file).path);
        if !folders.any(|folder| roots.contains(&(folder.to_owned(), page.generator))) {
            roots.insert((top.to_owned(), page.generator));
        }
    }
    let holds_all = |folder: &&str| roots.iter().all(|(root, _)| root.starts_with(folder));
    let is_named = catalog.file(pages[0].page.file).is_named;
    let first = roots.first().filter(|_| !is_named).map_or(top, |(root, _)| root);
    let base = href::folders(first).find(holds_all).unwrap_or(top).to_owned();
    if roots.iter().all(|(root, _)| *root != base) {
        roots.insert((base.clone(), None));
    }

    let mut groups: BTreeMap<Root, Vec<_>> = BTreeMap::new();
    for page in pages {
        let path = &catalog.file(page.page.file).path;
        let at = |folder: &str| {
            roots.range((folder.to_owned(), None)..).next().filter(|(root, _)| root == folder).cloned()
        };
        match root_of(&page).or_else(|| href::folders(path).find_map(at)) {
            Some(root) => groups.entry(root).or_default().push(page),
            None => {
                findings.push(Finding::new(FindingKind::OutsideSite, path, format!("the site is in {base}")))
            }
        }
    }
    (base, groups)
}

fn site(
    catalog: &Catalog,
    (root, generator): Root,
    pages: Vec<ContentPage>,
    helpers: &[(FileId, HelperOutline)],
    options: &Options,
    findings: &mut Vec<Finding>,
) -> Site {
    let (reader, path) = (reader(generator), |file| &*catalog.file(file).path);
    let outlines: Vec<_> = pages.iter().map(|each| (path(each.page.file), &*each.outline)).collect();
    let helpers: Vec<_> = helpers
        .iter()
        .map(|(file, helper)| (path(*file), helper))
        .filter(|(path, _)| href::folder(path) == root)
        .collect();
    let named = |stem: &str| {
        outlines
            .iter()
            .copied()
            .find(|(path, _)| href::without_ending(path).strip_prefix(&root) == Some(stem))
    };
    let index = named("index");
    let front = index.or_else(|| named(reader.front_page)).map(|(path, _)| path);

    findings.extend(flaws(&root, &outlines, catalog.file(pages[0].page.file).is_named));
    let only = outlines.first().copied().filter(|_| outlines.len() == 1);
    let by_front =
        index.or(only).filter(|(_, outline)| outline.can_name_site).map(|(_, outline)| outline.title.clone());

    let outline = SiteOutline { root: &root, pages: outlines, helpers, front, catalog, options };
    let (said, mut of_about) = (outline.pages.iter().map(|(_, page)| &page.about), Vec::new());
    let (entries, (project, version, about)) =
        rayon::join(|| (reader.arrange)(&outline, findings), || about::agreed(said, &root, &mut of_about));
    findings.extend(of_about);
    let title = project.or(by_front).unwrap_or_else(|| "API reference".to_owned());
    let is_linking_file =
        |id: &FileId| href::folder(path(*id)) == root && (reader.is_linking_file)(href::file_name(path(*id)));
    Site {
        input: catalog.file(pages[0].page.file).input,
        generator: generator.map(|_| reader.name),
        name: without_version(&title, version.as_deref()),
        labels: (reader.labels)(&outline),
        source_paths: (reader.source_paths)(&outline, &entries),
        title,
        about,
        entries,
        link_rules: reader.link_rules,
        has_readable_paths: reader.has_readable_paths,
        linking_files: catalog.below(&root).filter(is_linking_file).collect(),
        pages: without_outlines(pages),
        root,
    }
}

fn without_outlines(pages: Vec<ContentPage>) -> Vec<Page> {
    let (pages, outlines): (Vec<_>, Vec<_>) = pages.into_iter().map(|each| (each.page, each.outline)).unzip();
    // They are many allocations, which the plan need not wait for.
    rayon::spawn(move || drop(outlines));
    pages
}

/// Where the site does not set its version apart, that is any word with a dot between digits.
fn without_version(title: &str, version: Option<&str>) -> String {
    let is_version = |word: &&str| {
        word.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9']))
    };
    let title = version
        .and_then(|version| title.strip_suffix(version))
        .filter(|rest| !rest.is_empty())
        .unwrap_or(title);
    let words: Vec<_> = title.split_whitespace().filter(|word| !is_version(word)).collect();
    if words.is_empty() {
        title.to_owned()
    } else {
        words.join(" ").trim_end_matches([' ', '-', ':', ',']).to_owned()
    }
}

/// What is wrong with a site as a whole.
fn flaws(root: &str, pages: &[(&str, &Outline)], is_named: bool) -> Vec<Finding> {
    /// A page or two of one's own need no notice.
    const FEWEST_PAGES: usize = 3;
    let (mut flaws, all) = (Vec::new(), pages.len());
    let place = if root.is_empty() { "." } else { root };
    let unknown = pages.iter().filter(|(_, outline)| !outline.has_known_theme).count();
    if !is_named && unknown >= FEWEST_PAGES && unknown * 2 > all {
        let detail = format!("{unknown} of its {all} pages are in a theme that apibook does not know");
        flaws.push(Finding::new(FindingKind::UnknownTheme, place, detail));
    }
    let unmirrored: Vec<_> = pages.iter().filter_map(|(_, outline)| outline.unmirrored.as_ref()).collect();
    if let Some(example) = unmirrored.first() {
        let detail = format!(
            "{} of its {all} pages link to pages that were not saved, such as {example}",
            unmirrored.len()
        );
        flaws.push(Finding::new(FindingKind::PartialMirror, place, detail));
    }
    flaws
}

/// A translation or an older version has the title of the first site, and its folder tells it apart.
fn tell_titles_apart(sites: &mut Sites) {
    let mut titles = BTreeSet::new();
    for number in 0..sites.all.len() {
        let folder = sites.folder_of(&sites.all[number]);
        let name = href::file_name(folder.trim_end_matches('/'));
        if !titles.insert(sites.all[number].title.clone()) && !name.is_empty() {
            sites.all[number].title += &format!(" ({name})");
        }
    }
}
