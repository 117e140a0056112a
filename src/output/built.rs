//! Brings the build folder up to date with a book that was built aside. The folder may be served, be a
//! mount or a checkout, and hold other people's files, so only files that a build made are touched.

use super::manifest::is_plainly_inside;
use super::moves::Moves;
use super::side_files::{InTheWay, resolved};
use super::{Project, WORK, listed};
use crate::paths::href;
use crate::report::Changes;
use crate::source::relative_name;
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use same_file::is_same_file;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Lists the files that a build made. It lies in the build folder, so that it travels with them.
const RECORD: &str = ".apibook-build.json";
const FORMAT: u64 = 1;
/// mdBook writes this file into every book, with a sentence of its own in it.
const MDBOOK_MARK: &str = ".nojekyll";

#[derive(Serialize, Deserialize)]
struct Record {
    format: u64,
    files: BTreeSet<String>,
}

/// A book that was built aside, and how the build folder differs from it.
pub struct BuiltBook {
    aside: PathBuf,
    folder: PathBuf,
    files: BTreeSet<String>,
    changes: Changes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    Nothing,
    Same,
    Different,
}

impl Project<'_> {
    /// Compares the book in `aside` with `folder`. `made_before` are files that a build of the project
    /// as it was would have made; they stand in for the record, which stock mdBook does not keep. `merged`
    /// are files whose new text holds all of the old.
    pub fn compare_build(
        &self,
        aside: &Path,
        folder: &Path,
        made_before: BTreeSet<String>,
        merged: &[&str],
    ) -> Result<BuiltBook> {
        let files = files_in(aside)?;
        let recorded = read_record(folder)?;
        let is_new = !folder.exists();
        if !is_new {
            refuse_linked_folders(folder, &files)?;
        }
        let compare = |path: &String| if is_new { Ok(Found::Nothing) } else { compare(aside, folder, path) };
        let found: Vec<_> =
            files.iter().collect::<Vec<_>>().into_par_iter().map(compare).collect::<Result<_>>()?;
        let with = |wanted: Found| {
            files.iter().zip(&found).filter(move |(_, found)| **found == wanted).map(|(path, _)| path.clone())
        };
        let is_mark = |path: &str| href::file_name(path) == MDBOOK_MARK;
        let is_of_mdbook = recorded.is_none() && with(Found::Same).any(|path| is_mark(&path));
        let made = recorded.unwrap_or(if is_of_mdbook { made_before } else { BTreeSet::new() });

        let (changed, mut foreign): (Vec<_>, Vec<_>) = with(Found::Different)
            .partition(|path| is_of_mdbook || made.contains(path) || merged.contains(&path.as_str()));
        // A person's own mark does what mdBook's would.
        let own_marks: Vec<_> = foreign.extract_if(.., |path| is_mark(path)).collect();
        ensure!(
            foreign.is_empty() || self.options.check,
            "{} holds files that no build made, where the book has its own: {}; move them away",
            folder.display(),
            listed(foreign)
        );
        let added = with(Found::Nothing).collect();
        let is_stale = |path: &String| !files.contains(path) && is_real_file(folder, path);
        let removed = made.into_iter().filter(is_stale).collect();
        let files: BTreeSet<_> = files.into_iter().filter(|path| !own_marks.contains(path)).collect();
        for file in &self.side_files {
            if let Ok(folder) = resolved(folder)
                && let Ok(path) = file.strip_prefix(folder)
                && files.contains(&relative_name(path, Path::new("")))
            {
                bail!(InTheWay(file.clone()));
            }
        }
        let changes = Changes { added, changed: [changed, foreign].concat(), removed };
        Ok(BuiltBook { aside: aside.to_owned(), folder: folder.to_owned(), files, changes })
    }
}

impl BuiltBook {
    /// Adds its changes to `all`, with paths that start at `root` where they can.
    pub fn list_changes(&self, root: &Path, all: &mut Changes) {
        let folder =
            self.folder.strip_prefix(root).unwrap_or(&self.folder).to_string_lossy().replace('\\', "/");
        let Changes { added, changed, removed } = &self.changes;
        for (own, all) in [(added, &mut all.added), (changed, &mut all.changed), (removed, &mut all.removed)]
        {
            all.extend(own.iter().map(|path| format!("{}/{path}", folder.trim_end_matches('/'))));
        }
    }

    pub fn publish(&self, moves: &mut Moves) -> Result<()> {
        let Self { aside, folder, files, changes } = self;
        if !folder.exists() {
            write_record(aside, files.clone())?;
            return moves.put(aside, folder);
        }
        // Until the end the record lists old and new files, so that a kill leaves none unknown.
        self.update_record(moves, files.iter().chain(&changes.removed).cloned().collect())?;
        // A page goes in after the files that it shows, and a new one before those that link to it.
        let mut arriving: Vec<_> = changes.added.iter().chain(&changes.changed).collect();
        arriving.sort_by_key(|path| path.ends_with(".html"));
        for path in arriving {
            moves.put(&aside.join(path), &folder.join(path))?;
        }
        for path in &changes.removed {
            moves.remove(&folder.join(path), folder)?;
        }
        self.update_record(moves, files.clone())
    }

    fn update_record(&self, moves: &mut Moves, files: BTreeSet<String>) -> Result<()> {
        write_record(&self.aside, files)?;
        if compare(&self.aside, &self.folder, RECORD)? == Found::Same {
            return Ok(());
        }
        moves.put(&self.aside.join(RECORD), &self.folder.join(RECORD))
    }
}

pub fn files_in(top: &Path) -> Result<BTreeSet<String>> {
    let mut files = BTreeSet::new();
    let mut entries = WalkDir::new(top).min_depth(1).into_iter();
    while let Some(entry) = entries.next().transpose()? {
        // Where the chapters lie at the top of the project, mdBook copies these too.
        if entry.file_type().is_dir() && [WORK, ".git"].iter().any(|name| entry.file_name() == *name) {
            entries.skip_current_dir();
            fs::remove_dir_all(entry.path())?;
        } else if !entry.file_type().is_dir() {
            files.insert(relative_name(entry.path(), top));
        }
    }
    Ok(files)
}

fn refuse_linked_folders(folder: &Path, files: &BTreeSet<String>) -> Result<()> {
    let all: BTreeSet<_> = files.iter().flat_map(|path| href::folders(path)).collect();
    for own in all.into_iter().filter_map(|own| own.strip_suffix('/')).map(|own| folder.join(own)) {
        ensure!(!own.is_symlink(), "{} is a symbolic link, which is never followed", own.display());
    }
    Ok(())
}

/// The folders above `path` must be known to be no links.
fn compare(aside: &Path, folder: &Path, path: &str) -> Result<Found> {
    let (new, old) = (aside.join(path), folder.join(path));
    let context = || format!("cannot read {}", old.display());
    let size = match fs::symlink_metadata(&old) {
        Ok(found) if found.is_symlink() => {
            bail!("{} is a symbolic link, which is never followed", old.display())
        }
        Ok(found) if found.is_dir() => bail!("{} is in the way: it is a folder", old.display()),
        Ok(found) => found.len(),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Nothing),
        Err(error) => return Err(error).with_context(context),
    };
    // A page that a rebuild has kept is a second name of the old file.
    let is_same = size == fs::metadata(&new)?.len()
        && (is_same_file(&new, &old).with_context(context)?
            || fs::read(&new)? == fs::read(&old).with_context(context)?);
    Ok(if is_same { Found::Same } else { Found::Different })
}

fn is_real_file(folder: &Path, path: &str) -> bool {
    let file = folder.join(path);
    let is_behind_link = || file.ancestors().take_while(|above| *above != folder).any(Path::is_symlink);
    is_plainly_inside(path) && file.is_file() && !is_behind_link()
}

/// The files that the last build made in a folder.
pub fn built_files(folder: &Path) -> Result<BTreeSet<String>> {
    let mut files = read_record(folder)?.unwrap_or_default();
    files.retain(|path| is_plainly_inside(path));
    Ok(files)
}

fn read_record(folder: &Path) -> Result<Option<BTreeSet<String>>> {
    let read = || {
        let record: Record = match fs::read(folder.join(RECORD)) {
            Ok(json) => serde_json::from_slice(&json).context("it is damaged; delete it, and run again")?,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        ensure!(record.format == FORMAT, "it has format {}; use a newer apibook", record.format);
        Ok(Some(record.files))
    };
    read().with_context(|| format!("cannot read {}", folder.join(RECORD).display()))
}

fn write_record(aside: &Path, files: BTreeSet<String>) -> Result<()> {
    let json = serde_json::to_string_pretty(&Record { format: FORMAT, files })? + "\n";
    fs::write(aside.join(RECORD), json).with_context(|| format!("cannot write {RECORD}"))
}
