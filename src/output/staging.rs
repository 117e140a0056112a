//! Compares each new file with the project, and stages those that differ.

use super::manifest::{Form, Hash, MANIFEST, Manifest, Owned, ThemeFile};
use super::moves::Durability;
use super::side_files::InTheWay;
use super::{Project, commit, listed, locked};
use crate::paths::href;
use crate::report::Report;
use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

#[derive(Default)]
pub(super) struct Staged {
    owned: Owned,
    theme: BTreeMap<String, ThemeFile>,
    added: Vec<String>,
    changed: Vec<String>,
    /// Files of ours that a person has edited.
    edited: Vec<String>,
    /// Files that are not ours, where one of ours would go.
    foreign: Vec<String>,
    /// The folders that exist in the stage.
    folders: FxHashSet<String>,
    folders_to_sync: BTreeSet<String>,
}

/// What a commit has to do beside moving the stage in.
pub struct Pending {
    pub(super) manifest: Manifest,
    /// What the stored manifest says of this API: nothing, after `--clean`.
    pub(super) recorded: Option<Owned>,
    pub(super) stale: Vec<String>,
    pub(super) folders_to_sync: BTreeSet<String>,
}

impl Project<'_> {
    /// Offers a file that is wholly this API's. It may be called from any thread.
    pub fn put(&self, path: &str, content: &[u8]) -> Result<()> {
        ensure!(
            !self.history.is_of_other_api(path),
            "{path} belongs to another API in this book; choose an --into folder that no other uses"
        );
        let hash = Hash::of(content);
        let current = if self.is_empty { None } else { self.read(path)?.map(|bytes| Hash::of(&bytes)) };
        if current.as_ref() != Some(&hash) || self.history.lists_other_case(path) {
            self.stage(path, content, current.is_some(), Durability::Usual)?;
            match current.filter(|current| *current != hash && !self.history.wrote(path, current)) {
                Some(_) if self.history.lists(path) => self.note_edited(path),
                Some(_) => self.note_foreign(path),
                None => {}
            }
        }
        locked(&self.staged).owned.files.insert(path.to_owned(), hash);
        Ok(())
    }

    /// Offers a file that people may add to, and returns its new text. `alone` is its text with nothing
    /// added, and `merge` puts our part into the text that is there.
    pub fn put_shared(
        &self,
        path: &str,
        alone: &str,
        merge: impl FnOnce(&str) -> Result<String>,
    ) -> Result<String> {
        let current = self.read_text(path)?;
        let is_untouched = |current: &&str| self.history.wrote(path, &Hash::of(current.as_bytes()));
        let text = match current.as_deref().filter(|current| !is_untouched(current)) {
            Some(current) => merge(current).with_context(|| format!("cannot update {path}"))?,
            None => alone.to_owned(),
        };
        self.put_unowned(path, text.as_bytes())?;
        // In somebody else's book these files are never ours to replace or remove.
        if self.options.into.is_none() {
            locked(&self.staged).owned.shared.insert(path.to_owned(), Hash::of(alone.as_bytes()));
        }
        Ok(text)
    }

    /// Offers a file of the theme that all APIs share.
    pub fn put_theme(&self, path: &str, content: &[u8], record: Option<ThemeFile>) -> Result<()> {
        if let Some(record) = record {
            locked(&self.staged).theme.insert(path.to_owned(), record);
        }
        self.put_unowned(path, content)
    }

    /// Offers a file that may hold what no run can write again.
    pub fn put_unowned(&self, path: &str, content: &[u8]) -> Result<()> {
        let current = self.read(path)?.map(|bytes| Hash::of(&bytes));
        if current == Some(Hash::of(content)) {
            return Ok(());
        }
        let durability = if current.is_some() { Durability::Synced } else { self.durability() };
        self.stage(path, content, current.is_some(), durability)
    }

    /// That of a file which is not wholly ours, or which says what is. An empty folder has nothing to lose.
    pub(super) fn durability(&self) -> Durability {
        if self.is_empty { Durability::Usual } else { Durability::Synced }
    }

    /// Whether the project will hold a file at `path`, as far as files have been offered.
    pub fn will_hold(&self, path: &str) -> bool {
        locked(&self.staged).owned.files.contains_key(path)
            || !self.history.lists(path) && self.root.join(path).exists()
    }

    pub fn note_edited(&self, path: &str) {
        locked(&self.staged).edited.push(path.to_owned());
    }

    pub fn note_foreign(&self, path: &str) {
        locked(&self.staged).foreign.push(path.to_owned());
    }

    /// Records our lines of SUMMARY.md, for the next run to tell from edits.
    pub fn record_contents(&self, contents: Hash) {
        locked(&self.staged).owned.contents = Some(contents);
    }

    /// The same for our part of book.toml.
    pub fn record_settings(&self, settings: toml::Table) {
        locked(&self.staged).owned.settings = settings;
    }

    fn stage(&self, path: &str, content: &[u8], exists: bool, durability: Durability) -> Result<()> {
        if let Some(file) = self.side_files.iter().find(|file| **file == self.root.join(path)) {
            bail!(InTheWay(file.clone()));
        }
        let folder = href::folder(path);
        if !self.options.check {
            let write = || {
                let stage = commit::stage(&self.root);
                if !locked(&self.staged).folders.contains(folder) {
                    fs::create_dir_all(stage.join(folder))?;
                    locked(&self.staged).folders.insert(folder.to_owned());
                }
                durability.write(&stage.join(path), content)
            };
            write().with_context(|| format!("cannot write {}", self.root.join(path).display()))?;
        }
        let mut staged = locked(&self.staged);
        if durability == Durability::Synced {
            staged.folders_to_sync.insert(folder.to_owned());
        }
        if exists { &mut staged.changed } else { &mut staged.added }.push(path.to_owned());
        Ok(())
    }

    /// The files of earlier runs that this one has not offered.
    fn stale(&self, owned: &Owned, theme: &BTreeMap<String, ThemeFile>) -> Result<Vec<String>> {
        let earlier = self.history.own().flat_map(|api| api.files.keys().chain(api.shared.keys()));
        let is_offered = |path: &&String| owned.files.contains_key(*path) || owned.shared.contains_key(*path);
        let mut stale = Vec::new();
        for path in earlier.filter(|path| !is_offered(path)).collect::<BTreeSet<_>>() {
            let Some(content) = self.read(path)? else { continue };
            if self.history.wrote(path, &Hash::of(&content)) {
                stale.push(path.clone());
            } else if self.history.own().any(|api| api.files.contains_key(path)) {
                self.note_edited(path);
                stale.push(path.clone());
            }
        }
        let earlier: BTreeSet<_> =
            self.history.manifests().flat_map(|manifest| manifest.theme.keys()).collect();
        for path in earlier.into_iter().filter(|path| !theme.contains_key(*path)) {
            if self.read(path)?.is_some() {
                stale.push(path.clone());
            }
        }
        Ok(stale)
    }

    /// Finds the stale files, lists all changes in the report, and fails if a person's work is in the
    /// way. `pages` are those of each input.
    pub fn changes(&self, pages: BTreeMap<String, usize>, report: &mut Report) -> Result<Pending> {
        let owned =
            Owned { form: Form::of(self.options), pages, ..std::mem::take(&mut locked(&self.staged).owned) };
        let mut manifest = self.history.finished.clone().unwrap_or_default();
        manifest.theme = std::mem::take(&mut locked(&self.staged).theme);
        let mut stale = self.stale(&owned, &manifest.theme)?;
        manifest.apis.insert(self.options.folder().to_owned(), owned);

        let mut stored = manifest.clone();
        if self.options.clean || self.options.remove {
            stored.apis.remove(self.options.folder());
        }
        if !stored.apis.is_empty() {
            self.put_unowned(MANIFEST, (serde_json::to_string_pretty(&stored)? + "\n").as_bytes())?;
        } else if self.read(MANIFEST)?.is_some() {
            stale.push(MANIFEST.to_owned());
        }

        let Staged { added, changed, edited, foreign, folders_to_sync, .. } =
            std::mem::take(&mut *locked(&self.staged));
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
        Ok(Pending { manifest, recorded: stored.apis.remove(self.options.folder()), stale, folders_to_sync })
    }
}
