//! Changes to a folder, each of which is whole at every moment and can be undone.

use anyhow::{Context, Result};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Where a file from another disk arrives, beside its place, before it is renamed.
const ARRIVING: &str = ".apibook-arriving";

enum Undo {
    Move { from: PathBuf, to: PathBuf },
    MakeFolder(PathBuf),
    RemoveFolder(PathBuf),
}

/// Dropping it undoes every change, unless they are kept.
pub struct Moves {
    /// Holds what was replaced or removed.
    spare: PathBuf,
    undo: Vec<Undo>,
}

impl Moves {
    pub fn new(spare: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&spare)?;
        Ok(Self { spare, undo: Vec::new() })
    }

    pub fn keep(&mut self) {
        self.undo.clear();
    }

    fn spare_name(&self) -> PathBuf {
        self.spare.join(self.undo.len().to_string())
    }

    /// Removes a file, and the folders below `top` that are empty without it.
    pub fn remove(&mut self, file: &Path, top: &Path) -> Result<()> {
        let saved = self.spare_name();
        move_file(file, &saved).with_context(|| format!("cannot remove {}", file.display()))?;
        self.undo.push(Undo::Move { from: saved, to: file.to_owned() });
        for folder in file.ancestors().skip(1).take_while(|folder| *folder != top) {
            if fs::remove_dir(folder).is_err() {
                break;
            }
            self.undo.push(Undo::MakeFolder(folder.to_owned()));
        }
        Ok(())
    }

    /// Moves a file or a tree over `to`. A folder that is new moves whole.
    pub fn put(&mut self, from: &Path, to: &Path) -> Result<()> {
        let context = || format!("cannot write {}", to.display());
        match fs::symlink_metadata(to) {
            Ok(found) if found.is_dir() => self.put_entries(from, to),
            Ok(found) => self.replace(from, to, found.permissions()).with_context(context),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                self.make_folder(to.parent().unwrap_or(to)).with_context(context)?;
                match move_file(from, to) {
                    Ok(()) => self.undo.push(Undo::Move { from: to.to_owned(), to: from.to_owned() }),
                    // A folder cannot move to another disk.
                    Err(_) if from.is_dir() => self.put_entries(from, to)?,
                    Err(error) => return Err(error).with_context(context),
                }
                Ok(())
            }
            Err(error) => Err(error).with_context(context),
        }
    }

    fn put_entries(&mut self, from: &Path, to: &Path) -> Result<()> {
        let entries = fs::read_dir(from).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        for entry in entries.with_context(|| format!("cannot write {}", to.display()))? {
            self.put(&entry.path(), &to.join(entry.file_name()))?;
        }
        Ok(())
    }

    /// The file is never absent, since a server may be serving it, or it may hold a person's settings.
    fn replace(&mut self, from: &Path, to: &Path, permissions: fs::Permissions) -> io::Result<()> {
        let saved = self.spare_name();
        fs::hard_link(to, &saved).or_else(|_| fs::copy(to, &saved).map(drop))?;
        fs::set_permissions(from, permissions)?;
        move_file(from, to)?;
        self.undo.push(Undo::Move { from: saved, to: to.to_owned() });
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<_> = folder.ancestors().take_while(|above| !above.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.undo.push(Undo::RemoveFolder(folder.to_owned()));
        }
        Ok(())
    }
}

impl Drop for Moves {
    fn drop(&mut self) {
        // The journal went in first, so it stays unless every other step could be undone.
        _ = self.undo.iter().rev().try_for_each(|step| match step {
            Undo::Move { from, to } => move_file(from, to),
            Undo::MakeFolder(folder) => fs::create_dir(folder),
            Undo::RemoveFolder(folder) => fs::remove_dir(folder),
        });
    }
}

/// A rename, also into or out of a folder that is a mount.
fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices && from.is_file() => {
            let arriving = to.with_file_name(ARRIVING);
            let arrived = fs::copy(from, &arriving).and_then(|_| fs::rename(&arriving, to));
            if arrived.is_err() {
                _ = fs::remove_file(&arriving);
            }
            arrived.and_then(|()| fs::remove_file(from))
        }
        renamed => renamed,
    }
}

/// What a power cut may do to a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// A run can write it again.
    Usual,
    Synced,
}

impl Durability {
    pub fn write(self, path: &Path, content: &[u8]) -> io::Result<()> {
        let mut file = fs::File::create(path)?;
        io::Write::write_all(&mut file, content)?;
        if self == Self::Synced { file.sync_all() } else { Ok(()) }
    }
}

/// Makes the renames in a folder last. Only Unix has a way to ask for that.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}
