//! Compares each new file with the project, and stages those that differ.

use super::manifest::{Hash, MANIFEST, Manifest};
use super::{Project, commit, locked};
use crate::report::Report;
use crate::source::href;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::fs;

/// How many files an error names.
const NAMED_FILES: usize = 10;

#[derive(Default)]
pub(super) struct Staged {
    manifest: Manifest,
    added: Vec<String>,
    changed: Vec<String>,
    /// Files of ours that a person has edited.
    edited: Vec<String>,
    /// Files that are not ours, where one of ours would go.
    foreign: Vec<String>,
}

/// What a commit has to do beside moving the stage in.
pub struct Pending {
    pub(super) manifest: Manifest,
    pub(super) stale: Vec<String>,
}

impl Project<'_> {
    /// Offers a file that is wholly ours. It may be called from any thread.
    pub fn put(&self, path: &str, content: &[u8]) -> Result<()> {
        let hash = Hash::of(content);
        let current = if self.is_empty { None } else { self.read(path)?.map(|bytes| Hash::of(&bytes)) };
        if current.as_ref() != Some(&hash) || self.history.lists_other_case(path) {
            self.stage(path, content, current.is_some())?;
            match current.filter(|current| *current != hash && !self.history.wrote(path, current)) {
                Some(_) if self.history.lists(path) => self.note_edited(path),
                Some(_) => locked(&self.staged).foreign.push(path.to_owned()),
                None => {}
            }
        }
        locked(&self.staged).manifest.files.insert(path.to_owned(), hash);
        Ok(())
    }

    /// Offers a file that people may add to. `alone` is its text with nothing added, and `merge` puts
    /// our part into the text that is there.
    pub fn put_shared(
        &self,
        path: &str,
        alone: &str,
        merge: impl FnOnce(&str) -> Result<String>,
    ) -> Result<()> {
        let current = self.read_text(path)?;
        let is_untouched = |current: &&str| self.history.wrote(path, &Hash::of(current.as_bytes()));
        let text = match current.as_deref().filter(|current| !is_untouched(current)) {
            Some(current) => merge(current).with_context(|| format!("cannot update {path}"))?,
            None => alone.to_owned(),
        };
        if current.as_ref().is_none_or(|current| Hash::of(current.as_bytes()) != Hash::of(text.as_bytes())) {
            self.stage(path, text.as_bytes(), current.is_some())?;
        }
        // In somebody else's book these files are never ours to replace or remove.
        if self.options.into.is_none() {
            locked(&self.staged).manifest.shared.insert(path.to_owned(), Hash::of(alone.as_bytes()));
        }
        Ok(())
    }

    pub fn note_edited(&self, path: &str) {
        locked(&self.staged).edited.push(path.to_owned());
    }

    /// Records our lines of SUMMARY.md and our part of book.toml, for the next run to tell from edits.
    pub fn record(&self, contents: Hash, settings: toml::Table) {
        let manifest = &mut locked(&self.staged).manifest;
        (manifest.contents, manifest.settings) = (Some(contents), settings);
    }

    pub fn wrote_contents(&self, contents: &Hash) -> bool {
        self.history.all().any(|run| run.contents.as_ref() == Some(contents))
    }

    pub fn has_run(&self) -> bool {
        self.history.finished.is_some()
    }

    pub fn earlier_settings(&self) -> Vec<&toml::Table> {
        self.history.all().map(|run| &run.settings).collect()
    }

    fn stage(&self, path: &str, content: &[u8], exists: bool) -> Result<()> {
        if !self.options.check {
            let write = || {
                let (stage, folder) = (commit::stage(&self.root), href::folder(path));
                if !locked(&self.folders).1.contains(folder) {
                    fs::create_dir_all(stage.join(folder))?;
                    locked(&self.folders).1.insert(folder.to_owned());
                }
                fs::write(stage.join(path), content)
            };
            write().with_context(|| format!("cannot write {}", self.root.join(path).display()))?;
        }
        let mut staged = locked(&self.staged);
        if exists { &mut staged.changed } else { &mut staged.added }.push(path.to_owned());
        Ok(())
    }

    /// Finds the stale files, lists all changes in the report, and fails if a person's work is in the way.
    pub fn changes(&mut self, report: &mut Report) -> Result<Pending> {
        let mut manifest = std::mem::take(&mut locked(&self.staged).manifest);
        manifest.pages = report.pages;
        let is_stale =
            |path: &&String| !manifest.files.contains_key(*path) && !manifest.shared.contains_key(*path);
        let owned: BTreeSet<_> =
            self.history.all().flat_map(|run| run.files.keys()).filter(is_stale).collect();
        let shared = self
            .history
            .all()
            .flat_map(|run| run.shared.keys())
            .filter(|path| is_stale(path) && self.options.into.is_none());
        let mut stale = Vec::new();
        for path in shared.chain(owned.iter().copied()).collect::<BTreeSet<_>>() {
            let Some(content) = self.read(path)? else { continue };
            let is_untouched = self.history.wrote(path, &Hash::of(&content));
            if !is_untouched && owned.contains(path) {
                self.note_edited(path);
            }
            stale.extend((is_untouched || owned.contains(path)).then(|| path.clone()));
        }
        let current = self.read(MANIFEST)?.map(|bytes| Hash::of(&bytes));
        let json = serde_json::to_string_pretty(&manifest)? + "\n";
        if self.options.clean {
            stale.extend(current.map(|_| MANIFEST.to_owned()));
        } else if current != Some(Hash::of(json.as_bytes())) {
            self.stage(MANIFEST, json.as_bytes(), current.is_some())?;
        }

        let Staged { added, changed, edited, foreign, .. } = std::mem::take(&mut *locked(&self.staged));
        if !self.options.check && !foreign.is_empty() {
            bail!(
                "files that apibook did not write are in the way of its own: {}; move them away",
                listed(foreign)
            );
        }
        if !self.options.check && !self.options.force && !edited.is_empty() {
            bail!("generated files were edited by hand: {}; --force replaces them", listed(edited));
        }
        let split = |mut paths: Vec<String>| -> (Vec<_>, Vec<_>) {
            paths.sort();
            paths.into_iter().partition(|path| path.ends_with(".md") && href::file_name(path) != "SUMMARY.md")
        };
        (report.chapters.added, report.other_files.added) = split(added);
        (report.chapters.changed, report.other_files.changed) = split(changed);
        (report.chapters.removed, report.other_files.removed) = split(stale.clone());
        Ok(Pending { manifest, stale })
    }
}

fn listed(mut paths: Vec<String>) -> String {
    paths.sort();
    let more = paths.len().saturating_sub(NAMED_FILES);
    paths.truncate(NAMED_FILES);
    paths.extend((more > 0).then(|| format!("and {more} more")));
    paths.join(", ")
}
