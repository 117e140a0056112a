//! What earlier runs wrote, as the run of one API needs to know it.

use super::manifest::{Hash, MANIFEST, Manifest, Owned, ThemeFile, sides_of_conflict};
use crate::options::Options;
use crate::paths::folded;
use anyhow::{Context, Result, bail};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;

#[derive(Default)]
pub struct History {
    /// This API's key in a manifest.
    folder: String,
    /// What the last finished run left.
    pub finished: Option<Manifest>,
    /// What else may be on the disk: the work of killed runs, and the other side of a merge.
    pub possible: Vec<Manifest>,
    /// Each path of this API, with its case folded, and each content that a run gave it.
    written: FxHashMap<String, Vec<Hash>>,
    /// The folded paths of the other APIs.
    of_others: FxHashSet<String>,
}

impl History {
    /// `source` is the project's folder of chapters.
    pub fn parse(
        manifest: Option<&str>,
        journal: Option<&[u8]>,
        source: &str,
        options: &Options,
    ) -> Result<Self> {
        let parse = |text: &str| parse_manifest(text, source);
        let mut history = Self { folder: options.folder().to_owned(), ..Self::default() };
        if let Some([ours, theirs]) = manifest.and_then(sides_of_conflict) {
            if !options.force {
                bail!(
                    "{MANIFEST} has a merge conflict; resolve any in book.toml and in your own files, then run \
                     again with --force, which reads both sides and writes the generated files anew"
                );
            }
            let (ours, theirs) = (parse(&ours)?, parse(&theirs)?);
            let mut merged = theirs.clone();
            merged.apis.extend(ours.apis);
            merged.theme.extend(ours.theme);
            history.finished = Some(merged);
            history.possible.push(theirs);
        } else {
            history.finished = manifest.map(parse).transpose()?;
        }
        let journal: Vec<serde_json::Value> =
            journal.map(serde_json::from_slice).transpose()?.unwrap_or_default();
        for json in journal {
            history.possible.push(Manifest::from_json(json, source)?);
        }

        for (folder, api) in history.finished.iter().chain(&history.possible).flat_map(|each| &each.apis) {
            if *folder != history.folder {
                history.of_others.extend(api.files.keys().map(|path| folded(path)));
                continue;
            }
            for (path, hash) in api.files.iter().chain(&api.shared) {
                history.written.entry(folded(path)).or_default().push(hash.clone());
            }
        }
        Ok(history)
    }

    pub fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        self.finished.iter().chain(&self.possible)
    }

    /// Each record of this API.
    pub fn own(&self) -> impl Iterator<Item = &Owned> {
        self.manifests().filter_map(|manifest| manifest.apis.get(&self.folder))
    }

    /// The record of this API's last run that is known to have finished. A killed run may have
    /// replaced the manifest, so where there is a journal, its first entry is the one to trust.
    pub fn last(&self) -> Option<&Owned> {
        self.possible.first().or(self.finished.as_ref())?.apis.get(&self.folder)
    }

    /// The folders of the other APIs.
    pub fn other_folders(&self) -> impl Iterator<Item = &str> {
        let all = self.manifests().flat_map(|manifest| manifest.apis.keys());
        all.map(String::as_str).filter(|folder| *folder != self.folder)
    }

    pub fn theme(&self, path: &str) -> Vec<&ThemeFile> {
        self.manifests().filter_map(|manifest| manifest.theme.get(path)).collect()
    }

    /// Whether a run wrote this content to this path.
    pub fn wrote(&self, path: &str, hash: &Hash) -> bool {
        self.written.get(&folded(path)).is_some_and(|hashes| hashes.contains(hash))
    }

    /// Whether a run wrote to this path, in any letter case.
    pub fn lists(&self, path: &str) -> bool {
        self.written.contains_key(&folded(path))
    }

    /// Whether a run wrote to this path in another letter case only. Some disks take the two for one file.
    pub fn lists_other_case(&self, path: &str) -> bool {
        self.lists(path) && self.own().all(|api| !api.files.contains_key(path))
    }

    pub fn is_of_other_api(&self, path: &str) -> bool {
        !self.of_others.is_empty() && self.of_others.contains(&folded(path))
    }

    /// The journal of a run that is about to write `next`. It opens with the last finished state.
    pub fn journal(&self, next: &Manifest) -> Result<Vec<u8>> {
        let none = Manifest::default();
        let first = self.possible.first().or(self.finished.as_ref()).unwrap_or(&none);
        let later =
            self.possible.iter().skip(1).chain(self.finished.iter().filter(|_| !self.possible.is_empty()));
        Ok(serde_json::to_vec(&[first].into_iter().chain(later).chain([next]).collect::<Vec<_>>())?)
    }

    /// What killed runs of other APIs may have written, which their next runs still need to know.
    /// `own` is what this run leaves.
    pub fn unfinished_of_others(&self, own: Option<&Owned>) -> Vec<Manifest> {
        let mut kept = self.possible.clone();
        for manifest in &mut kept {
            match own {
                Some(own) => manifest.apis.insert(self.folder.clone(), own.clone()),
                None => manifest.apis.remove(&self.folder),
            };
        }
        if kept.windows(2).all(|pair| pair[0].apis == pair[1].apis) {
            kept.clear();
        }
        kept
    }
}

/// The files that the APIs of a project own, for a reader that changes nothing.
pub struct Generated(FxHashMap<String, Hash>);

impl Generated {
    /// `source` is the project's folder of chapters.
    pub fn of(root: &Path, source: &str) -> Result<Self> {
        let Ok(text) = std::fs::read_to_string(root.join(MANIFEST)) else {
            return Ok(Self(FxHashMap::default()));
        };
        // The run itself refuses a conflict that it is not told to resolve.
        let sides = sides_of_conflict(&text).map_or(vec![text], Vec::from);
        let manifests = sides.iter().map(|side| parse_manifest(side, source)).collect::<Result<Vec<_>>>()?;
        Ok(Self(
            manifests
                .into_iter()
                .flat_map(|each| each.apis.into_values())
                .flat_map(|api| api.files)
                .collect(),
        ))
    }

    pub fn is_unedited(&self, path: &str, content: &[u8]) -> bool {
        self.0.get(path).is_some_and(|hash| *hash == Hash::of(content))
    }
}

fn parse_manifest(text: &str, source: &str) -> Result<Manifest> {
    let json = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    json.map_err(Into::into)
        .and_then(|json| Manifest::from_json(json, source))
        .with_context(|| format!("cannot read {MANIFEST}"))
}
