//! Lists a folder without following its symbolic links.

use super::{Data, Listing, relative_name};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// All paths are canonical.
pub(super) fn list(top: &Path, outputs: &[PathBuf]) -> Result<Listing> {
    let mut listing = Listing::default();
    let is_read = |entry: &walkdir::DirEntry| {
        !(entry.file_type().is_dir()
            && (outputs.iter().any(|output| entry.path() == output)
                || entry.depth() > 0 && entry.file_name() == ".git"))
    };
    for entry in WalkDir::new(top).into_iter().filter_entry(is_read) {
        let entry = entry.with_context(|| format!("cannot list {}", top.display()))?;
        let name = relative_name(entry.path(), top);
        if entry.file_type().is_file() {
            listing.files.push((name, Data::Disk(entry.into_path())));
        } else if entry.file_type().is_symlink() {
            let target = fs::canonicalize(entry.path()).ok().filter(|target| target.starts_with(top));
            listing.links.push((name, target.map(|target| relative_name(&target, top))));
        }
    }
    Ok(listing)
}
