//! Gives out paths that are distinct and safe on Windows, on macOS, in a URL and in the target.

use super::Naming;
use crate::paths::{BookPath, SUFFIX_LENGTH, folded, portable, with_suffix};
use rustc_hash::{FxHashMap, FxHashSet};

/// Leaves room below Windows' 260 for the folder that holds the project.
const LONGEST_PATH: usize = 190;

pub struct Names<'n> {
    pub naming: &'n Naming,
    /// The folder that holds everything, which is used as it was given.
    top: String,
    files: FxHashSet<String>,
    /// Each folder as it was first spelt.
    folders: FxHashMap<String, String>,
}

impl<'n> Names<'n> {
    pub fn new(top: &str, naming: &'n Naming) -> Self {
        Self {
            naming,
            top: top.to_owned(),
            files: naming.reserved_files.iter().map(|name| folded(&format!("{top}{name}"))).collect(),
            folders: FxHashMap::default(),
        }
    }

    /// Claims a path. `wanted` is its folders and its stem; `source` names what it is for, and makes
    /// the suffix if the clean name is taken.
    pub fn claim(&mut self, wanted: &[String], ending: Option<&str>, source: &str) -> BookPath {
        let (stem, folders) =
            wanted.split_last().map_or((String::new(), wanted), |(stem, folders)| (stem.clone(), folders));
        let (stem, ending) =
            (portable(&stem), ending.map_or_default(|ending| format!(".{}", portable(ending))));
        let stem = if ending == ".md" && self.naming.reserved_chapters.contains(&folded(&stem).as_str()) {
            stem + "_"
        } else {
            stem
        };
        let shown = |name: String| {
            if ending == ".md" && self.naming.hides_underscored && name.starts_with('_') {
                format!("~{name}")
            } else {
                name
            }
        };
        let stem = shown(stem);
        let room = LONGEST_PATH.saturating_sub(stem.len() + SUFFIX_LENGTH + ending.len());
        let (mut folder, mut is_whole) = (self.top.clone(), true);
        for name in folders.iter().skip(self.top.matches('/').count()) {
            let mut path = folder.clone() + &shown(portable(name));
            let mut key = folded(&path);
            // A folder cannot share its name with a file, nor with a chapter's built page.
            while self.files.contains(&key) || key.ends_with(".md") || key.ends_with(".html") {
                path.push('_');
                key.push('_');
            }
            is_whole = path.len() < room;
            if !is_whole {
                break;
            }
            folder.clone_from(self.folders.entry(key).or_insert(path));
            folder.push('/');
        }
        let clean = is_whole.then(|| stem.clone());
        let stems = clean.into_iter().chain((0..).map(|attempt| with_suffix(&stem, source, attempt)));
        let mut paths = stems.map(|stem| format!("{folder}{stem}{ending}"));
        let address = |key: String| match key.strip_suffix("/index.md") {
            Some(folder) if self.naming.has_folder_urls => format!("{folder}.md"),
            _ => key,
        };
        let is_claimed = |path: &String| {
            let key = folded(path);
            !self.folders.contains_key(&key) && self.files.insert(address(key))
        };
        paths.find(is_claimed).map_or_default(BookPath::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::util::seeded(256))]

        #[test]
        fn any_names_give_distinct_portable_paths(
            wanted in prop::collection::vec(prop::collection::vec("[aA]{0,2}|nul|README|print|a\\.md|\\.\\.|.{0,8}|[xX]{90,300}", 1..5), 1..40)
        ) {
            let naming = Naming {
                reserved_files: &[],
                reserved_chapters: &["readme", "print"],
                reserved_ids: &[],
                heading_id: str::to_owned,
                has_title_id: true,
                has_folder_urls: true,
                hides_underscored: true,
                protect: str::to_owned,
                page_ending: ".html",
                has_line_links: false,
                has_redirects: false,
            };
            let mut names = Names::new("", &naming);
            let paths: Vec<_> = wanted.iter().map(|wanted| names.claim(wanted, Some("md"), "same")).collect();
            let distinct: FxHashSet<_> = paths.iter().map(|path| path.to_lowercase()).collect();
            prop_assert_eq!(distinct.len(), paths.len());
            for path in &paths {
                prop_assert!(path.len() <= LONGEST_PATH && &**path != "print.md", "{}", path);
                prop_assert!(!path.contains(|c: char| c.is_control() || "<>:\"\\|?*#%' ".contains(c)), "{}", path);
                let lower = path.to_lowercase();
                prop_assert!(!distinct.iter().any(|other| other.starts_with(&(lower.clone() + "/"))), "{}", path);
                for name in lower.split('/') {
                    let first = name.split('.').next().unwrap();
                    prop_assert!(!first.is_empty() && first != "nul" && name != "readme.md" && !name.ends_with('.'), "{}", path);
                }
            }
        }
    }
}
