//! Adds to the head of each page, through a copy of the theme.

use anyhow::Result;
use mdbook_driver::config::Config;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// Whether the pages of this theme take what `head.hbs` adds.
pub fn is_open(theme: &Path) -> bool {
    fs::read_to_string(theme.join("index.hbs"))
        .ok()
        .is_none_or(|page| page.replace(' ', "").contains("{{>head}}"))
}

/// Points `config` at a copy of `theme` whose `head.hbs` ends in `added`.
pub fn add(added: &str, theme: &Path, scratch: &Path, config: &mut Config) -> Result<()> {
    let copy = scratch.join("theme");
    fs::create_dir_all(&copy)?;
    if theme.is_dir() {
        for entry in WalkDir::new(theme).follow_links(true) {
            let entry = entry?;
            let path = copy.join(entry.path().strip_prefix(theme)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(path)?
            } else {
                fs::write(path, fs::read(entry.path())?)?
            }
        }
    }
    let head = copy.join("head.hbs");
    fs::write(&head, fs::read_to_string(&head).unwrap_or_default() + added)?;
    config.set("output.html.theme", copy)
}
