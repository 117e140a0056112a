//! Gives the search to a book whose theme does not have it. Nothing else of the book changes.

use super::FOLDER;
use crate::targets::template::{SEARCH_SCRIPT, SEARCH_STYLE};
use anyhow::Result;
use mdbook_driver::config::Config;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// Whether the pages of this theme have mdBook's search box, and take what `head.hbs` adds.
pub fn fits(theme: &Path) -> bool {
    let has_both =
        |page: String| page.replace(' ', "").contains("{{>head}}") && page.contains("mdbook-searchbar");
    fs::read_to_string(theme.join("index.hbs")).ok().is_none_or(has_both)
}

/// Points `config` at a copy of the theme that loads the search.
pub fn add_to_theme(theme: &Path, scratch: &Path, config: &mut Config) -> Result<()> {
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
    let (head, url) = (copy.join("head.hbs"), format!("{{{{ path_to_root }}}}{FOLDER}/box"));
    let added =
        format!("<link rel=\"stylesheet\" href=\"{url}.css\"><script defer src=\"{url}.js\"></script>\n");
    fs::write(&head, fs::read_to_string(&head).unwrap_or_default() + &added)?;
    config.set("output.html.theme", copy)
}

/// `folder` is that of the index.
pub fn write(folder: &Path) -> Result<()> {
    fs::write(folder.join("box.js"), SEARCH_SCRIPT)?;
    Ok(fs::write(folder.join("box.css"), SEARCH_STYLE)?)
}
