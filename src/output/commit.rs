//! Moves the stage into the project. A journal lets the next run recognise the files of one that was
//! killed half way.

use super::moves::{Moves, sync_folder};
use super::staging::Pending;
use super::{Project, WORK};
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub(super) const JOURNAL: &str = "journal.json";

pub(super) fn stage(root: &Path) -> PathBuf {
    root.join(WORK).join("stage")
}

/// Removes the work folder, all but a journal that is still needed.
pub(super) fn clear_work(root: &Path) -> io::Result<()> {
    let work = root.join(WORK);
    if work.is_symlink() || !work.is_dir() {
        return Ok(());
    }
    for entry in fs::read_dir(&work)? {
        let entry = entry?;
        if entry.file_name() != JOURNAL {
            remove(&entry)?;
        }
    }
    if work.join(JOURNAL).exists() { Ok(()) } else { fs::remove_dir(work) }
}

/// Removes a file or a tree on all threads; a book has many thousand files.
fn remove(entry: &fs::DirEntry) -> io::Result<()> {
    if !entry.file_type()?.is_dir() {
        return fs::remove_file(entry.path());
    }
    fs::read_dir(entry.path())?.collect::<io::Result<Vec<_>>>()?.par_iter().try_for_each(remove)?;
    fs::remove_dir(entry.path())
}

/// Until it is finished, dropping a commit undoes it.
pub struct Commit<'a> {
    project: &'a Project<'a>,
    pending: &'a Pending,
    pub moves: Moves,
}

impl Project<'_> {
    pub fn moves(&self) -> io::Result<Moves> {
        Moves::new(self.root.join(WORK).join("undo"))
    }

    pub fn commit<'a>(&'a self, pending: &'a Pending) -> Result<Commit<'a>> {
        let apply = || -> Result<Commit> {
            let mut commit = Commit { project: self, pending, moves: self.moves()? };
            commit.write_journal(&self.history.journal(&pending.manifest)?)?;
            for path in &pending.stale {
                commit.moves.remove(&self.root.join(path), &self.root)?;
            }
            fs::create_dir_all(stage(&self.root))?;
            commit.moves.put(&stage(&self.root), &self.root)?;
            for folder in &pending.folders_to_sync {
                sync_folder(&self.root.join(folder))?;
            }
            Ok(commit)
        };
        apply().with_context(|| format!("cannot update {}", self.root.display()))
    }
}

impl Commit<'_> {
    fn write_journal(&mut self, journal: &[u8]) -> Result<()> {
        let work = self.project.root.join(WORK);
        self.project.durability().write(&work.join("next-journal"), journal)?;
        self.moves.put(&work.join("next-journal"), &work.join(JOURNAL))
    }

    /// Makes the commit last.
    pub fn finish(mut self) -> Result<()> {
        let unfinished = self.project.history.unfinished_of_others(self.pending.recorded.as_ref());
        if unfinished.is_empty() {
            fs::remove_file(self.project.root.join(WORK).join(JOURNAL))?;
        } else {
            self.write_journal(&serde_json::to_vec(&unfinished)?)?;
        }
        self.moves.keep();
        Ok(())
    }
}
