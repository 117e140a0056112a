//! The output folder. A run stages its files beside the project, and moves them in only when all is well.

mod built;
mod commit;
mod guards;
mod history;
mod lock;
mod manifest;
mod moves;
mod side_files;
mod staging;

pub use built::{BuiltBook, built_files, files_in};
pub use history::Generated;
pub use manifest::{Hash, ThemeFile};
pub use side_files::{CHANGES_MARK, SideFiles, resolved};

use crate::options::Options;
use crate::progress::Progress;
use crate::util::locked;
use anyhow::{Context, Result, bail, ensure};
use history::History;
use lock::Lock;
use manifest::MANIFEST;
use rustc_hash::FxHashSet;
use staging::Staged;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The folder, in the project, of a run in progress.
const WORK: &str = ".apibook-work";

pub struct Project<'o> {
    root: PathBuf,
    options: &'o Options,
    /// Where the report and its kin go, with no link in their paths.
    side_files: Vec<PathBuf>,
    pub history: History,
    staged: Mutex<Staged>,
    /// The folders that are known to be no symbolic links.
    real_folders: Mutex<FxHashSet<String>>,
    /// Whether the folder holds nothing that a file of ours could be in the way of.
    is_empty: bool,
    /// Whether the work folder is this run's to clear.
    is_claimed: bool,
    _lock: Option<Lock>,
}

impl<'o> Project<'o> {
    /// Waits until no other run holds the folder.
    pub fn open(
        folder: &Path,
        side_files: &SideFiles,
        options: &'o Options,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let open = || -> Result<Self> {
            let lock =
                if options.check && !folder.exists() { None } else { Some(Lock::take(folder, progress)?) };
            Ok(Self {
                root: if lock.is_some() { folder.canonicalize()? } else { std::path::absolute(folder)? },
                options,
                side_files: side_files.paths(),
                history: History::default(),
                staged: Mutex::default(),
                real_folders: Mutex::default(),
                is_empty: false,
                is_claimed: false,
                _lock: lock,
            })
        };
        open().with_context(|| format!("cannot write to {}", folder.display()))
    }

    /// Reads what earlier runs wrote, and refuses a folder that is somebody else's. `source` is the
    /// project's folder of chapters.
    pub fn claim(&mut self, source: &str) -> Result<()> {
        let journal = self.read(&format!("{WORK}/{}", commit::JOURNAL))?;
        self.history =
            History::parse(self.read_text(MANIFEST)?.as_deref(), journal.as_deref(), source, self.options)?;
        if !self.options.only_builds() {
            self.refuse_other_mode()?;
        }
        self.is_empty = self.first_foreign_entry()?.is_none();
        self.is_claimed = true;
        Ok(commit::clear_work(&self.root)?)
    }

    /// Canonical, if it exists.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A folder to build in, on the project's own disk.
    pub fn scratch(&self) -> PathBuf {
        self.root.join(WORK).join("build")
    }

    /// The content of a file in the project; None if there is none.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.refuse_links(crate::paths::href::folder(path))?;
        let full = self.root.join(path);
        match fs::symlink_metadata(&full) {
            Ok(found) if found.is_file() => {
                fs::read(&full).map(Some).with_context(|| format!("cannot read {path}"))
            }
            Ok(_) => bail!("{path} is in the way: it is a folder or a symbolic link"),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {path}")),
        }
    }

    pub fn read_text(&self, path: &str) -> Result<Option<String>> {
        self.read(path)?.map(String::from_utf8).transpose().with_context(|| format!("{path} is not UTF-8"))
    }

    /// Refuses a folder that is a symbolic link or lies below one, since that could lead anywhere.
    pub fn refuse_links(&self, folder: &str) -> Result<()> {
        for (end, _) in folder.match_indices('/') {
            let above = &folder[..end];
            if !locked(&self.real_folders).contains(above) {
                ensure!(
                    !self.root.join(above).is_symlink(),
                    "{above} in the output folder is a symbolic link, which is never followed"
                );
                locked(&self.real_folders).insert(above.to_owned());
            }
        }
        Ok(())
    }
}

impl Drop for Project<'_> {
    fn drop(&mut self) {
        if self.is_claimed {
            // What is left is found and cleared by the next run.
            _ = commit::clear_work(&self.root);
        }
    }
}

/// The first few paths, for an error.
fn listed(mut paths: Vec<String>) -> String {
    const NAMED_FILES: usize = 10;
    paths.sort();
    let more = paths.len().saturating_sub(NAMED_FILES);
    paths.truncate(NAMED_FILES);
    if more > 0 {
        paths.push(format!("and {more} more"));
    }
    paths.join(", ")
}
