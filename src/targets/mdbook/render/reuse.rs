//! Spares a rebuild the batches whose pages the build folder already has.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3;

/// It lies among the pages. Without it, or with one of another format, a build only takes longer.
const FILE: &str = ".apibook-batches.json";
const FORMAT: u32 = 1;

/// What one batch made.
#[derive(Clone, Serialize, Deserialize)]
pub struct Made {
    /// Of all its pages, so that one that was changed since is not used.
    pub hash: String,
    /// In a book with a print page, where the content stands in each page.
    pub contents: Vec<Range<usize>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    format: u32,
    /// By the hash of all that went into each.
    batches: BTreeMap<String, Made>,
}

pub struct LastBuild {
    pub folder: PathBuf,
    record: Record,
}

pub fn hash_of<'t>(texts: impl IntoIterator<Item = &'t str>) -> String {
    let mut hasher = Xxh3::new();
    for text in texts {
        hasher.update(&(text.len() as u64).to_le_bytes());
        hasher.update(text.as_bytes());
    }
    format!("{:032x}", hasher.digest128())
}

impl LastBuild {
    pub fn in_folder(folder: PathBuf) -> Self {
        let record =
            fs::read(folder.join(FILE)).ok().and_then(|json| serde_json::from_slice::<Record>(&json).ok());
        Self { folder, record: record.filter(|record| record.format == FORMAT).unwrap_or_default() }
    }

    /// The text of each of `pages`, if a batch with this key made them and they are unchanged.
    pub fn pages(&self, key: &str, pages: &[String]) -> Option<(Made, Vec<String>)> {
        let made = self.record.batches.get(key)?;
        let texts: Vec<_> = pages
            .iter()
            .map(|page| fs::read_to_string(self.folder.join(page)).ok())
            .collect::<Option<_>>()?;
        (hash_of(texts.iter().map(String::as_str)) == made.hash).then(|| (made.clone(), texts))
    }
}

/// `folder` is the new book.
pub fn record(folder: &Path, batches: BTreeMap<String, Made>) -> Result<()> {
    Ok(fs::write(folder.join(FILE), serde_json::to_string(&Record { format: FORMAT, batches })? + "\n")?)
}
