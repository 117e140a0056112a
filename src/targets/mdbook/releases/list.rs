//! versions.json: the releases of a site, newest first, in the form that mike writes.

use super::{PLACES, order};
use crate::paths::{folded, portable};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

pub const VERSIONS: &str = "versions.json";
pub const LATEST: &str = "latest";

#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// The name of its folder.
    pub version: String,
    #[serde(default)]
    title: String,
    #[serde(default)]
    aliases: Vec<String>,
    /// What a person or another program has added stays.
    #[serde(flatten)]
    rest: serde_json::Map<String, serde_json::Value>,
}

impl Entry {
    fn new(name: &str) -> Self {
        Self {
            version: name.to_owned(),
            title: name.to_owned(),
            aliases: Vec::new(),
            rest: Default::default(),
        }
    }

    pub fn is_latest(&self) -> bool {
        self.aliases.iter().any(|alias| alias == LATEST)
    }
}

/// The releases that have a folder in `site`, and the one called `name`.
pub fn with(name: &str, site: &Path) -> Result<Vec<Entry>> {
    let path = site.join(VERSIONS);
    let mut entries: Vec<Entry> = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        read => read
            .map_err(anyhow::Error::from)
            .and_then(|bytes| Ok(serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)?)),
    }
    .with_context(|| {
        format!("cannot read {}; mend it, or delete it to have it written anew", path.display())
    })?;
    entries.retain(|entry| portable(&entry.version) == entry.version && site.join(&entry.version).is_dir());

    let folders = fs::read_dir(site)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.path().join(PLACES).is_file() && !entry.path().is_symlink());
    let mut names: Vec<_> = folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    for name in names.iter().map(String::as_str).chain([name]) {
        match entries.iter().find(|entry| folded(&entry.version) == folded(name)) {
            Some(Entry { version, .. }) => {
                ensure!(version == name, "the release {name} differs from {version} only in letter case")
            }
            None => entries.insert(0, Entry::new(name)),
        }
    }
    entries.sort_by_cached_key(|entry| order::age(&entry.version));

    let latest = entries.iter().position(|entry| order::is_final(&entry.version)).unwrap_or(0);
    entries.iter_mut().for_each(|entry| entry.aliases.retain(|alias| alias != LATEST));
    entries[latest].aliases.insert(0, LATEST.to_owned());
    Ok(entries)
}
