//! The runs that are refused before they read a page, because they would harm what is in the folder.

use super::manifest::{Form, Hash, MANIFEST};
use super::side_files::is_side_file;
use super::{Project, WORK, listed};
use crate::config::CONFIG_FILE;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

impl Project<'_> {
    /// Refuses a run that would take over or break a book that is not its own.
    pub(super) fn refuse_other_mode(&self) -> Result<()> {
        let other = self.history.other_folders().map(|folder| folder.trim_end_matches('/')).next();
        if self.options.into.is_some() {
            let is_plain = self
                .history
                .manifests()
                .flat_map(|each| each.apis.values())
                .any(|api| api.form == Form::Plain);
            ensure!(!is_plain, "it holds the output of --plain, which is no book; choose another folder");
            let is_known = self.history.own().next().is_some();
            ensure!(
                is_known || !self.options.remove,
                "{MANIFEST} lists no API under {}",
                self.options.folder()
            );
            return Ok(());
        }
        let Some(last) = self.history.own().next() else {
            if let Some(folder) = other {
                bail!(
                    "it is somebody's book with an API under {folder}/; give --into {folder}, or choose an empty folder"
                );
            }
            if let Some(name) = self.first_foreign_entry()? {
                bail!(
                    "it holds {name} and no {MANIFEST}; choose an empty folder, or add to a book with --into FOLDER"
                );
            }
            return Ok(());
        };
        if last.form == Form::of(self.options) {
            return Ok(());
        }
        let way_out = if self.options.plain { "leave --plain out" } else { "give --plain" };
        if let Some(folder) = other {
            bail!("its book also holds the API under {folder}/; {way_out}, or choose another folder");
        }
        for path in last.shared.keys().filter(|path| !path.starts_with('.')) {
            let is_edited = self.read(path)?.is_some_and(|text| !self.history.wrote(path, &Hash::of(&text)));
            ensure!(
                !is_edited,
                "{path} has a person's additions, which this run would break; {way_out}, or choose another folder"
            );
        }
        Ok(())
    }

    /// The first name in the folder that is neither a dotfile, the config, a side file nor a site of releases.
    pub(super) fn first_foreign_entry(&self) -> Result<Option<String>> {
        let mut names = Vec::new();
        if !self.root.exists() {
            return Ok(None);
        }
        for entry in fs::read_dir(&self.root)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let holds_side_file = self.side_files.iter().any(|file| file.starts_with(entry.path()));
            if !name.starts_with('.')
                && name != CONFIG_FILE
                && (name != "book" || self.options.release.is_none())
                && !holds_side_file
                && !is_side_file(&entry.path())
            {
                names.push(name);
            }
        }
        Ok(names.into_iter().min())
    }

    /// Refuses an input that the run would write over. `own` are the folders that it writes to,
    /// each with the words that name it.
    pub fn refuse_overlap(&self, inputs: &[PathBuf], own: &[(&Path, &str)]) -> Result<()> {
        for given in inputs {
            let Ok(input) = given.canonicalize() else { continue };
            ensure!(input != self.root, "the output folder is the input {}; choose another", given.display());
            for (folder, name) in own.iter().chain(&[(Path::new(WORK), WORK)]) {
                let is_inside =
                    self.root.join(folder).canonicalize().is_ok_and(|folder| input.starts_with(folder));
                ensure!(
                    !is_inside,
                    "the input {} lies in the output's {name}, which a run writes to; move one of them",
                    given.display()
                );
            }
        }
        Ok(())
    }

    /// Refuses input that has lost more than half of its pages, as a failed generator leaves it.
    pub fn refuse_shrinking(&self, pages: &BTreeMap<String, usize>) -> Result<()> {
        let Some(last) = self.history.last().map(|api| &api.pages) else { return Ok(()) };
        let check = |what: &str, now: usize, before: usize| {
            ensure!(
                self.options.allow_shrink || now * 2 >= before,
                "{what} has {now} pages, and the last run had {before}; if that is meant, give --allow-shrink"
            );
            Ok(())
        };
        ensure!(
            self.options.allow_shrink || pages.len() >= last.len(),
            "the last run had more inputs ({}); if that is meant, give --allow-shrink",
            listed(last.keys().cloned().collect())
        );
        for (name, now) in pages.iter().filter(|(name, _)| !name.is_empty()) {
            check(&format!("the input {name}"), *now, last.get(name).copied().unwrap_or(0))?;
        }
        check("the input", pages.values().sum(), last.values().sum())
    }
}
