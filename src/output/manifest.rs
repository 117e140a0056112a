//! The record of what each API in a project owns, and the older forms of that record.

use crate::paths::folded;
use crate::paths::href;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::Xxh3;

pub const MANIFEST: &str = "apibook-manifest.json";
const FORMAT: u64 = 2;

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
    /// By their `--into` folders. The API whose book it is has the empty one.
    pub apis: BTreeMap<String, Owned>,
    /// The files of the theme that all APIs share.
    pub theme: BTreeMap<String, ThemeFile>,
}

/// What one API's runs own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Owned {
    pub form: Form,
    /// How many pages each input had, by its name. A single input has the empty name.
    pub pages: BTreeMap<String, usize>,
    /// The files that are wholly ours.
    pub files: BTreeMap<String, Hash>,
    /// The files that people may add to, as they are with nothing added.
    pub shared: BTreeMap<String, Hash>,
    /// What stands between its markers in SUMMARY.md.
    pub contents: Option<Hash>,
    /// Its part of book.toml.
    pub settings: toml::Table,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    #[default]
    Book,
    Plain,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct ThemeFile {
    pub hash: Hash,
    /// The API whose `--template` supplied it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template_of: Option<String>,
}

impl Form {
    pub fn of(options: &crate::options::Options) -> Self {
        if options.plain { Self::Plain } else { Self::Book }
    }
}

impl Default for Manifest {
    fn default() -> Self {
        Self { format: FORMAT, apis: BTreeMap::new(), theme: BTreeMap::new() }
    }
}

impl Manifest {
    /// `source` is the project's folder of chapters.
    pub fn from_json(json: serde_json::Value, source: &str) -> Result<Self> {
        let format = json.get("format").context("it has no format number")?;
        let manifest = match format.as_u64() {
            Some(1) => serde_json::from_value::<Format1>(json)?.migrate(source),
            Some(FORMAT) => serde_json::from_value(json)?,
            _ => bail!("it has format {format}, and this apibook reads up to {FORMAT}; use a newer one"),
        };
        let of_apis = manifest.apis.values().flat_map(|api| api.files.keys().chain(api.shared.keys()));
        for path in of_apis.chain(manifest.theme.keys()) {
            ensure!(is_plainly_inside(path), "it lists {path}, which is not a file of the project");
        }
        Ok(manifest)
    }
}

/// Whether a path from a stored list stays in its folder, and out of git's.
pub fn is_plainly_inside(path: &str) -> bool {
    href::join("", path).as_deref() == Some(path)
        && !path.is_empty()
        && !path.contains(':')
        && !folded(path).starts_with(".git/")
}

/// Format 1 holds one API, and does not say where or in which form. Its files do.
#[derive(Deserialize)]
struct Format1 {
    pages: usize,
    files: BTreeMap<String, Hash>,
    shared: BTreeMap<String, Hash>,
    contents: Option<Hash>,
    settings: toml::Table,
}

impl Format1 {
    fn migrate(self, source: &str) -> Manifest {
        let Self { pages, mut files, shared, contents, settings } = self;
        let symbols = files.keys().filter_map(|path| path.strip_suffix("apibook-symbols.js"));
        let top = symbols.min_by_key(|top| top.len());
        let form = if top.is_some() { Form::Book } else { Form::Plain };
        // Only a run with `--into` shared no file.
        let folder = match top {
            Some(top) if shared.is_empty() => top.trim_prefix(source).to_owned(),
            _ => String::new(),
        };
        let mut manifest = Manifest::default();
        let is_common = |path: &String| href::folder(path) == "theme/" && href::stem(path) == "apibook";
        for (path, hash) in files.extract_if(.., |path, _| form == Form::Book && is_common(path)) {
            manifest.theme.insert(path, ThemeFile { hash, template_of: None });
        }
        let pages = BTreeMap::from([(String::new(), pages)]);
        manifest.apis.insert(folder, Owned { form, pages, files, shared, contents, settings });
        manifest
    }
}

/// The two texts that a file with git's conflict markers was merged from.
pub fn sides_of_conflict(text: &str) -> Option<[String; 2]> {
    let mut sides = [String::new(), String::new()];
    let (mut belongs, mut has_conflict) = ([true, true], false);
    for line in text.split_inclusive('\n') {
        match line.get(..7) {
            Some("<<<<<<<") => (belongs, has_conflict) = ([true, false], true),
            Some("|||||||") => belongs = [false, false],
            Some("=======") => belongs = [false, true],
            Some(">>>>>>>") => belongs = [true, true],
            _ => {
                for (side, _) in sides.iter_mut().zip(belongs).filter(|(_, belongs)| *belongs) {
                    side.push_str(line);
                }
            }
        }
    }
    has_conflict.then_some(sides)
}
