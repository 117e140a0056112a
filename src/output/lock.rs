//! Keeps two runs on one folder apart. The system drops the lock with the process, so none goes stale.

use crate::progress::{Progress, Stage};
use anyhow::Result;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

pub struct Lock {
    _file: File,
    /// The folders that were made for it, innermost first.
    created: Vec<PathBuf>,
}

impl Lock {
    /// Makes the folder if need be, and waits until no other run holds it.
    pub fn take(folder: &Path, progress: &dyn Progress) -> Result<Self> {
        loop {
            let created = std::path::absolute(folder)?
                .ancestors()
                .take_while(|above| !above.exists())
                .map(Path::to_owned)
                .collect();
            fs::create_dir_all(folder)?;
            let (file, path) = open(folder)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    progress.start(Stage::Waiting, 0);
                    file.lock()?;
                }
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
            // The run that held it may have failed, and removed the folder that it made.
            let held = same_file::Handle::from_file(file.try_clone()?)?;
            if folder.is_dir() && same_file::Handle::from_path(path).is_ok_and(|current| current == held) {
                return Ok(Self { _file: file, created });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Only an empty folder goes, which is what a failed first run leaves.
        self.created.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

#[cfg(unix)]
fn open(folder: &Path) -> Result<(File, PathBuf)> {
    Ok((File::open(folder)?, folder.to_owned()))
}

/// Only Unix can lock a folder. Elsewhere a file in the temporary folder stands for it.
#[cfg(not(unix))]
fn open(folder: &Path) -> Result<(File, PathBuf)> {
    let name = xxhash_rust::xxh3::xxh3_64(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    let path = std::env::temp_dir().join(format!("apibook-{name:x}.lock"));
    Ok((File::options().append(true).read(true).create(true).open(&path)?, path))
}
