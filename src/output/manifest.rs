//! The record of which files in a project are ours.

use crate::plan::paths::folded;
use crate::source::href;
use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::Xxh3;

pub const MANIFEST: &str = "apibook-manifest.json";
const FORMAT: u64 = 1;

/// XXH3-128 of a file, in hex. In text, CR LF counts as LF, so that a git checkout changes no hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hash(String);

impl Hash {
    pub fn of(bytes: &[u8]) -> Self {
        let (mut hasher, mut start) = (Xxh3::new(), 0);
        let is_text = || memchr::memchr(0, bytes).is_none();
        if memchr::memchr(b'\r', bytes).is_some() && is_text() {
            for at in memchr::memmem::find_iter(bytes, b"\r\n") {
                hasher.update(&bytes[std::mem::replace(&mut start, at + 1)..at]);
            }
        }
        hasher.update(&bytes[start..]);
        Self(format!("{:032x}", hasher.digest128()))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format: u64,
    /// How many pages the input had.
    pub pages: usize,
    /// The files that are wholly ours.
    pub files: BTreeMap<String, Hash>,
    /// The files that people may add to, as they are with nothing added.
    pub shared: BTreeMap<String, Hash>,
    /// What stands between the markers of SUMMARY.md.
    pub contents: Option<Hash>,
    /// Our part of book.toml.
    pub settings: toml::Table,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            format: FORMAT,
            pages: 0,
            files: BTreeMap::new(),
            shared: BTreeMap::new(),
            contents: None,
            settings: toml::Table::new(),
        }
    }
}

impl Manifest {
    fn from_json(json: serde_json::Value) -> Result<Self> {
        let format = json.get("format").context("it has no format number")?;
        ensure!(
            format.as_u64() == Some(FORMAT),
            "it has format {format}, and this apibook reads format {FORMAT}; use a newer one"
        );
        let manifest: Self = serde_json::from_value(json)?;
        for path in manifest.files.keys().chain(manifest.shared.keys()) {
            let is_inside =
                href::join("", path).as_ref() == Some(path) && !path.is_empty() && !path.contains(':');
            ensure!(
                is_inside && !folded(path).starts_with(".git/"),
                "it lists {path}, which is not a file of the project"
            );
        }
        Ok(manifest)
    }
}

/// The manifest, and the journal of any run that was killed while it moved its files in.
#[derive(Default)]
pub struct History {
    pub finished: Option<Manifest>,
    pub unfinished: Vec<Manifest>,
    /// Each path, with its case folded, and each content that a run gave it.
    written: FxHashSet<(String, Hash)>,
    paths: FxHashSet<String>,
    /// False until the folder has been looked at.
    pub is_read: bool,
}

impl History {
    pub fn parse(manifest: Option<&[u8]>, journal: Option<&[u8]>) -> Result<Self> {
        let parse = |bytes: &[u8]| {
            Manifest::from_json(serde_json::from_slice(
                bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes),
            )?)
        };
        let finished = manifest.map(parse).transpose().with_context(|| format!("cannot read {MANIFEST}"))?;
        let unfinished: Vec<serde_json::Value> =
            journal.map(serde_json::from_slice).transpose()?.unwrap_or_default();
        let unfinished = unfinished.into_iter().map(Manifest::from_json).collect::<Result<_>>()?;
        let mut history = Self { finished, unfinished, is_read: true, ..Self::default() };
        history.written = history
            .all()
            .flat_map(|run| run.files.iter().chain(&run.shared))
            .map(|(path, hash)| (folded(path), hash.clone()))
            .collect();
        history.paths = history.written.iter().map(|(path, _)| path.clone()).collect();
        Ok(history)
    }

    pub fn all(&self) -> impl Iterator<Item = &Manifest> {
        self.finished.iter().chain(&self.unfinished)
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn pages(&self) -> usize {
        self.finished.as_ref().map_or(0, |manifest| manifest.pages)
    }

    /// Whether a run wrote this content to this path.
    pub fn wrote(&self, path: &str, hash: &Hash) -> bool {
        self.written.contains(&(folded(path), hash.clone()))
    }

    /// Whether a run wrote to this path, in any letter case.
    pub fn lists(&self, path: &str) -> bool {
        self.paths.contains(&folded(path))
    }

    /// Whether a run wrote to this path in another letter case only. Some disks take the two for one file.
    pub fn lists_other_case(&self, path: &str) -> bool {
        self.lists(path) && self.all().all(|run| !run.files.contains_key(path))
    }
}
