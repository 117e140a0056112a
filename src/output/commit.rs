//! Moves the stage into the project. Every step is a rename that can be undone without disk space, and
//! a journal lets the next run recognise the files of one that was killed half way.

use super::staging::Pending;
use super::{Project, WORK};
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::fs;
use std::io::{self, ErrorKind};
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

/// Removes a file or a tree on all threads; an old book has many thousand files.
fn remove(entry: &fs::DirEntry) -> io::Result<()> {
    if !entry.file_type()?.is_dir() {
        return fs::remove_file(entry.path());
    }
    fs::read_dir(entry.path())?.collect::<io::Result<Vec<_>>>()?.par_iter().try_for_each(remove)?;
    fs::remove_dir(entry.path())
}

/// A step of a commit, as the rename that undoes it.
struct Undo {
    from: PathBuf,
    to: PathBuf,
}

pub struct Commit<'a> {
    project: &'a Project<'a>,
    undo: Vec<Undo>,
}

impl Project<'_> {
    pub fn commit(&self, pending: Pending) -> Result<Commit<'_>> {
        let mut commit = Commit { project: self, undo: Vec::new() };
        let apply = |commit: &mut Commit| -> Result<()> {
            let work = self.root.join(WORK);
            fs::create_dir_all(work.join("undo"))?;
            fs::create_dir_all(stage(&self.root))?;
            // The old manifest is in it too, since a kill may come after that file is replaced.
            let journal: Vec<_> = self.history.all().chain([&pending.manifest]).collect();
            fs::write(work.join("next-journal"), serde_json::to_vec(&journal)?)?;
            commit.move_in(&work.join("next-journal"), &work.join(JOURNAL))?;
            for path in &pending.stale {
                commit.move_out(&self.root.join(path))?;
            }
            commit.move_in(&stage(&self.root), &self.root)
        };
        apply(&mut commit).with_context(|| format!("cannot update {}", self.root.display()))?;

        Ok(commit)
    }
}

impl Commit<'_> {
    pub fn root(&self) -> &Path {
        &self.project.root
    }

    /// A folder to build in, on the project's own disk.
    pub fn scratch(&self) -> PathBuf {
        self.root().join(WORK).join("build")
    }

    fn spare_name(&self) -> PathBuf {
        self.root().join(WORK).join("undo").join(self.undo.len().to_string())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        fs::rename(from, to)
            .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))?;
        self.undo.push(Undo { from: to.to_owned(), to: from.to_owned() });
        Ok(())
    }

    /// Moves a file away, and the folders that are empty without it.
    fn move_out(&mut self, file: &Path) -> Result<()> {
        self.rename(file, &self.spare_name())?;
        let is_empty =
            |folder: &&Path| fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
        // The project itself holds the work folder, so the climb ends there.
        file.parent().filter(is_empty).map_or(Ok(()), |folder| self.move_out(folder))
    }

    /// Moves a file or a tree over `to`. A folder that is new moves whole.
    fn move_in(&mut self, from: &Path, to: &Path) -> Result<()> {
        match fs::symlink_metadata(to) {
            Err(error) if error.kind() == ErrorKind::NotFound => self.rename(from, to),
            Err(error) => Err(error.into()),
            Ok(found) if found.is_dir() => fs::read_dir(from)?
                .collect::<io::Result<Vec<_>>>()?
                .iter()
                .try_for_each(|entry| self.move_in(&entry.path(), &to.join(entry.file_name()))),
            Ok(found) => {
                // The file is never absent, since it may hold a person's settings or entries.
                let saved = self.spare_name();
                fs::hard_link(to, &saved).or_else(|_| fs::copy(to, &saved).map(drop))?;
                fs::set_permissions(from, found.permissions())?;
                fs::rename(from, to)?;
                self.undo.push(Undo { from: saved, to: to.to_owned() });
                Ok(())
            }
        }
    }

    /// Makes the commit last. `book` is a built book, and the project's folder that it replaces.
    pub fn finish(mut self, book: Option<(&Path, &str)>) -> Result<()> {
        if let Some((built, folder)) = book {
            let target = self.root().join(folder.trim_end_matches('/'));
            self.replace_folder(built, &target)
                .with_context(|| format!("cannot replace {}", target.display()))?;
        }
        self.undo.clear();

        Ok(fs::remove_file(self.root().join(WORK).join(JOURNAL))?)
    }

    fn replace_folder(&mut self, new: &Path, target: &Path) -> Result<()> {
        if target.exists() {
            // In one step where the system can, so that a book is there at every moment.
            #[cfg(any(target_os = "linux", target_os = "macos"))]
            {
                use rustix::fs::{CWD, RenameFlags, renameat_with};
                if renameat_with(CWD, new, CWD, target, RenameFlags::EXCHANGE).is_ok() {
                    return Ok(());
                }
            }
            self.rename(target, &self.spare_name())?;
        }
        fs::create_dir_all(target.parent().unwrap_or(target))?;
        self.rename(new, target)
    }
}

impl Drop for Commit<'_> {
    fn drop(&mut self) {
        // The journal went in first, so it stays unless every other step could be undone.
        _ = self.undo.iter().rev().try_for_each(|Undo { from, to }| fs::rename(from, to));
    }
}
