//! What a project's chapters declare, as they stand on the disk.

use super::search::{self, ListedPage};
use super::theme::{self, ApiSettings};
use crate::api::Named;
use crate::model::PageKind;
use crate::output::Generated;
use crate::paths::href;
use crate::targets::template::SCRIPT;
use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::fs;
use std::path::Path;

pub struct Survey {
    /// The folder of chapters, from the project's.
    pub source: String,
    /// The theme's script; empty in a book that apibook never touched.
    pub script: Vec<u8>,
    pub apis: Vec<ApiSettings>,
    /// The symbols of each chapter.
    pub pages: Vec<ListedPage>,
    /// The chapters that a person wrote or edited.
    pub by_hand: FxHashSet<String>,
    /// The chapters that the APIs' lists of symbols name, whatever has become of them.
    pub listed: Vec<String>,
}

impl Survey {
    /// A chapter that is as a run wrote it has the symbols that the run listed. Any other is read for them.
    /// `chapters` are paths and labels.
    pub fn of(root: &Path, source: &str, chapters: &[(String, String)]) -> Result<Self> {
        let script = fs::read(root.join(SCRIPT)).unwrap_or_default();
        let (apis, generated) = (theme::apis_in(&script)?, Generated::of(root, source)?);
        let mut stored = FxHashMap::default();
        for api in &apis {
            let path = format!("{source}{}{}", api.folder, search::SYMBOLS);
            let Ok(text) = fs::read_to_string(root.join(&path)) else { continue };
            let pages = search::parse(&text).with_context(|| format!("cannot read {path}"))?;
            stored.extend(pages.into_iter().map(|page| (format!("{}.md", page.path), page)));
        }
        let listed = stored.keys().cloned().collect();
        let read = chapters.par_iter().map(|(path, label)| {
            // What is wrong with the file itself is for the build to say.
            let (file, is_listed) = (format!("{source}{path}"), stored.contains_key(path));
            let bytes = fs::read(root.join(&file)).ok()?;
            if is_listed && generated.is_unedited(&file, &bytes) {
                return None;
            }
            let page = super::built_path(path);
            Some(search::declared_in(
                &encoding_rs::UTF_8.decode(&bytes).0,
                href::without_ending(&page),
                label,
            ))
        });
        let (mut pages, mut by_hand) = (Vec::new(), FxHashSet::default());
        for ((path, _), page) in chapters.iter().zip(read.collect::<Vec<_>>()) {
            by_hand.extend(page.is_some().then(|| path.clone()));
            pages.extend(page.or_else(|| stored.remove(path)));
        }
        Ok(Self { source: source.to_owned(), script, apis, pages, by_hand, listed })
    }

    /// Of two symbols with one name the first counts, so those that a guide restates come last.
    pub fn named(&self) -> impl Iterator<Item = Named> {
        let of_kind =
            |is_guide: bool| self.pages.iter().filter(move |page| (page.kind == PageKind::Guide) == is_guide);
        of_kind(false).chain(of_kind(true)).flat_map(ListedPage::named)
    }
}
