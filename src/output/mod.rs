//! The output folder. A run stages its files beside the project, and moves them in only when all is well.

mod commit;
mod lock;
mod manifest;
mod staging;

pub use manifest::Hash;

use crate::config::CONFIG_FILE;
use crate::options::Options;
use crate::progress::Progress;
use anyhow::{Context, Result, bail, ensure};
use lock::Lock;
use manifest::{History, MANIFEST};
use rustc_hash::FxHashSet;
use staging::Staged;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The folder, in the project, of a run in progress.
const WORK: &str = ".apibook-work";

pub struct Project<'o> {
    root: PathBuf,
    options: &'o Options,
    history: History,
    staged: Mutex<Staged>,
    /// The folders that are known to be no symbolic links, and those that exist in the stage.
    folders: Mutex<(FxHashSet<String>, FxHashSet<String>)>,
    /// Whether the folder holds nothing that a file of ours could be in the way of.
    is_empty: bool,
    /// None when nothing is written.
    lock: Option<Lock>,
}

impl<'o> Project<'o> {
    /// Takes the folder for this run, and refuses one that is somebody else's.
    pub fn open(folder: &Path, options: &'o Options, progress: &dyn Progress) -> Result<Self> {
        let open = || -> Result<Self> {
            let lock =
                if options.check && !folder.exists() { None } else { Some(Lock::take(folder, progress)?) };
            let root = if lock.is_some() { folder.canonicalize()? } else { std::path::absolute(folder)? };
            let mut project = Self {
                root,
                options,
                history: History::default(),
                staged: Mutex::default(),
                folders: Mutex::default(),
                is_empty: false,
                lock,
            };
            let journal = project.read(&format!("{WORK}/{}", commit::JOURNAL))?;
            project.history = History::parse(project.read(MANIFEST)?.as_deref(), journal.as_deref())?;
            let foreign = project.first_foreign_entry()?;
            if let (Some(name), true, None) = (&foreign, project.history.is_empty(), &options.into) {
                bail!(
                    "it holds {name} and no {MANIFEST}; choose an empty folder, or add to a book with --into FOLDER"
                );
            }
            project.is_empty = foreign.is_none();
            if !options.check {
                commit::clear_work(&project.root)?;
            }
            Ok(project)
        };
        open().with_context(|| format!("cannot write to {}", folder.display()))
    }

    /// The first name in the folder that is neither a dotfile, the config nor the report.
    fn first_foreign_entry(&self) -> Result<Option<String>> {
        let report = self.options.report.as_ref().and_then(|report| report.canonicalize().ok());
        let mut names = Vec::new();
        for entry in self.lock.iter().flat_map(|_| fs::read_dir(&self.root)).flatten() {
            let entry = entry?;
            names.extend(
                (Some(entry.path()) != report).then(|| entry.file_name().to_string_lossy().into_owned()),
            );
        }
        Ok(names.into_iter().filter(|name| !name.starts_with('.') && name != CONFIG_FILE).min())
    }

    /// Canonical, if it exists.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn last_page_count(&self) -> usize {
        self.history.pages()
    }

    /// Refuses an input that the run would write over. `own` are the folders that it writes to.
    pub fn refuse_overlap(&self, inputs: &[PathBuf], own: &[&str]) -> Result<()> {
        for (given, input) in inputs.iter().filter_map(|given| Some((given, given.canonicalize().ok()?))) {
            ensure!(input != self.root, "the output folder is the input {}; choose another", given.display());
            if let Some(folder) =
                own.iter().chain(&[WORK]).find(|folder| input.starts_with(self.root.join(folder)))
            {
                bail!(
                    "the input {} lies in the output's {}, which a run writes to; move one of them",
                    given.display(),
                    if folder.is_empty() { "folder" } else { folder }
                );
            }
        }
        Ok(())
    }

    /// The content of a file in the project; None if there is none.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.refuse_links(crate::source::href::folder(path))?;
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
            if !locked(&self.folders).0.contains(above) {
                ensure!(
                    !self.root.join(above).is_symlink(),
                    "{above} in the output folder is a symbolic link, which is never followed"
                );
                locked(&self.folders).0.insert(above.to_owned());
            }
        }
        Ok(())
    }

    /// Refuses to replace a build folder that mdBook did not fill.
    pub fn refuse_foreign_build(&self, folder: &str) -> Result<()> {
        self.refuse_links(folder)?;
        let path = self.root.join(folder);
        let has_content = fs::read_dir(&path).is_ok_and(|mut entries| entries.next().is_some());
        let is_built = ["", "html"].iter().any(|renderer| path.join(renderer).join(".nojekyll").exists());
        ensure!(
            !path.is_file() && (!has_content || is_built),
            "{folder} in the output folder is not a built book, and --build would replace it; move it away"
        );
        Ok(())
    }
}

impl Drop for Project<'_> {
    fn drop(&mut self) {
        if self.lock.as_ref().is_some_and(|_| !self.options.check) && self.history.is_read {
            // What is left is found and cleared by the next run.
            _ = commit::clear_work(&self.root);
        }
    }
}

/// A panic elsewhere ends the run, so a poisoned lock needs no care.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
