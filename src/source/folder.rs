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
            let is_page =
                |entry: walkdir::DirEntry| super::has_page_ending(&entry.file_name().to_string_lossy());
            // Only names are looked at, and only as many as a site has before its first page.
            if target.is_none()
                && entry.path().is_dir()
                && WalkDir::new(entry.path()).into_iter().take(10_000).flatten().any(is_page)
            {
                listing.folders_of_pages.push(name.clone());
            }
            listing.links.push((name, target.map(|target| relative_name(&target, top))));
        }
    }
    Ok(listing)
}
