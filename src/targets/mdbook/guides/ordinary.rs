//! Checks that a guide's ordinary links lead to chapters and anchors that are there.

use super::Fault;
use super::outline::{Outline, needs_no_anchor};
use crate::finding::FindingKind;
use crate::model::PageKind;
use crate::paths::href;
use crate::targets::Job;
use crate::targets::mdbook::layout::built_path;
use pulldown_cmark::Options;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::path::Path;

enum Target<'a> {
    /// The number of a chapter of this API.
    Own(usize),
    Other(&'a str),
}

pub struct Checker<'a> {
    job: &'a Job<'a>,
    source: &'a Path,
    /// By the path of the built page.
    chapters: FxHashMap<String, Target<'a>>,
    /// The ids of each other chapter that has been read; None if they cannot be known.
    ids: FxHashMap<&'a str, Option<FxHashSet<String>>>,
}

impl<'a> Checker<'a> {
    pub fn new(job: &'a Job<'a>, others: &'a BTreeMap<String, String>, source: &'a Path) -> Self {
        let own = job.plan.files().map(|(number, _, path)| (built_path(path), Target::Own(number)));
        let others = others.keys().map(|path| (built_path(path), Target::Other(path)));
        Self { job, source, chapters: own.chain(others).collect(), ids: FxHashMap::default() }
    }

    pub fn faults(&mut self, text: &str, path: &str) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (link, at) in Outline::of(text, Options::empty()).links {
            if let Some(lack) = self.lack(&link, path) {
                faults.push(Fault {
                    kind: FindingKind::DeadGuideLink,
                    at,
                    cause: format!("{link} leads to no {lack}"),
                });
            }
        }
        faults
    }

    fn lack(&mut self, link: &str, from: &str) -> Option<&'static str> {
        let (address, fragment) = href::split(link);
        if address.starts_with('/') {
            return None;
        }
        let path = if address.is_empty() { from.to_owned() } else { href::local(from, address)?.to_string() };
        let (plan, id) = (self.job.plan, href::decode(fragment));
        let page = built_path(&path);
        let lands = match self.chapters.get(&page) {
            None => {
                // Any other file may be put into the built book by other means.
                let folder = self.job.options.folder();
                let is_chapter = path.ends_with(".md")
                    || path.ends_with(".html") && !folder.is_empty() && path.starts_with(folder);
                let is_redirected = plan.redirects.contains_key(page.as_str());
                return (is_chapter && !is_redirected).then_some("chapter");
            }
            Some(_) if needs_no_anchor(&id) => true,
            Some(Target::Own(number)) => {
                plan.links.fragments[*number].has(&id)
                    || plan.chapters[*number].entry.kind == PageKind::Changes
            }
            Some(Target::Other(path)) => {
                let read = || ids(&std::fs::read_to_string(self.source.join(path)).ok()?);
                self.ids.entry(path).or_insert_with(read).as_ref().is_none_or(|ids| ids.contains(&*id))
            }
        };
        (!lands).then_some("anchor")
    }
}

/// The ids that a chapter's page will have, unless it includes other files.
fn ids(text: &str) -> Option<FxHashSet<String>> {
    (!text.contains("{{#include"))
        .then(|| Outline::of(text.trim_start_matches('\u{feff}'), Options::empty()).ids)
}
