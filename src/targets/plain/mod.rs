//! Plain Markdown: the chapters, their files and their navigation, in the flavor of a host or a site generator.

mod docusaurus;
mod github;
mod mkdocs;

use super::{Job, Layout, Rules, mdbook};
use crate::markdown::Dialect;
use crate::options::Flavor;
use crate::plan::Naming;
use std::path::PathBuf;

/// The paths are those of a book, so that the chapters can move into one.
const NAMING: Naming = Naming {
    page_ending: ".md",
    reserved_ids: &[],
    has_line_links: false,
    has_redirects: false,
    ..mdbook::RULES.naming
};
const NAMING_OF_SITE: Naming =
    Naming { has_title_id: false, has_folder_urls: true, protect: str::to_owned, ..NAMING };

pub fn rules(flavor: Flavor) -> &'static Rules {
    match flavor {
        Flavor::Github => &github::RULES,
        Flavor::Mkdocs => &mkdocs::RULES,
        Flavor::Docusaurus => &docusaurus::RULES,
    }
}

fn layout(source: &str, dialect: Dialect) -> Layout {
    Layout { source: source.to_owned(), build: PathBuf::new(), html: "", creates_missing: false, dialect }
}

/// An entry of the navigation.
struct Item<'j> {
    label: &'j str,
    /// None for a draft.
    path: Option<&'j str>,
    below: Vec<Item<'j>>,
}

/// The contents as a tree, less the drafts that have no chapter below them. Each of several sites is a branch.
fn navigation<'j>(job: &'j Job) -> Vec<Item<'j>> {
    let (plan, has_parts) = (job.plan, job.plan.sites.all.len() > 1);
    let mut below: Vec<Vec<Item>> = plan.chapters.iter().map(|_| Vec::new()).collect();
    let mut top = Vec::new();
    // A parent comes before its chapters.
    for (number, chapter) in plan.chapters.iter().enumerate().rev() {
        let (front, label) = (plan.front_of(number), chapter.entry.label.trim());
        let part = plan.site_of(chapter).filter(|_| has_parts && number == front);
        let label = part.map_or(if label.is_empty() { "(untitled)" } else { label }, |site| &site.title);
        let item =
            Item { label, path: chapter.path.as_deref(), below: below[number].drain(..).rev().collect() };
        if item.path.is_some() || !item.below.is_empty() {
            let parent = chapter.parent.or((has_parts && number != front).then_some(front));
            parent.map_or(&mut top, |parent| &mut below[parent]).push(item);
        }
    }
    top.reverse();
    top
}
