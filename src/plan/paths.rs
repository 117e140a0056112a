//! Gives out paths that are distinct and safe on Windows, on macOS, in a URL and in mdBook.

use crate::util::truncated;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const LONGEST_NAME: usize = 96;
/// Leaves room below Windows' 260 for the folder that holds the project.
const LONGEST_PATH: usize = 190;
const SUFFIX_LENGTH: usize = "-123456".len();

/// Files that mdBook, this program or a web host gives a meaning, at the top of the tree.
const RESERVED: [&str; 11] = [
    "summary.md",
    "toc.md",
    "llms.txt",
    "book.toml",
    "apibook.toml",
    "apibook-manifest.json",
    "cname",
    "_headers",
    "_redirects",
    "favicon.png",
    "favicon.svg",
];
/// In any folder, mdBook turns README.md into index.html, and link checkers pass over the other two.
const SPECIAL_CHAPTERS: [&str; 3] = ["readme", "print", "404"];
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
const OPERATORS: [(char, &str); 16] = [
    ('=', "eq"),
    ('<', "lt"),
    ('>', "gt"),
    ('!', "not"),
    ('+', "plus"),
    ('-', "minus"),
    ('*', "star"),
    ('/', "div"),
    ('%', "mod"),
    ('&', "and"),
    ('|', "or"),
    ('^', "xor"),
    ('~', "compl"),
    ('(', "call"),
    ('[', "index"),
    (',', "comma"),
];

/// One file or folder name with only safe characters, and of bounded length.
pub fn portable(name: &str) -> String {
    let operator = name.strip_prefix("operator").filter(|rest| !rest.contains(char::is_alphanumeric));
    let mut safe = String::with_capacity(name.len());
    for c in name.chars() {
        let word = match c {
            _ if operator.is_some() => OPERATORS.iter().find(|(sign, _)| *sign == c).map(|(_, word)| *word),
            '*' => Some("ptr"),
            '&' => Some("ref"),
            _ => None,
        };
        let is_safe =
            word.is_none() && (c.is_alphanumeric() || matches!(c, '_' | '.' | '~' | '+' | '$' | '-'));
        if is_safe {
            safe.push(c);
        } else {
            safe.extend((!safe.ends_with('-')).then_some('-'));
            safe.push_str(word.unwrap_or_default());
        }
    }
    let mut safe = safe.trim_matches(['.', '-']).to_owned();
    let first = safe.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = first.chars().count() == 4
        && (first.starts_with("com") || first.starts_with("lpt"))
        && first.ends_with(char::is_numeric);
    if safe.is_empty() || is_port || DEVICES.contains(&first.as_str()) {
        safe.insert(safe.find('.').unwrap_or(safe.len()), '_');
    }
    if safe.len() > LONGEST_NAME {
        with_suffix(truncated(&safe, LONGEST_NAME - SUFFIX_LENGTH), name, 0)
    } else {
        safe
    }
}

fn with_suffix(stem: &str, source: &str, attempt: u64) -> String {
    format!("{}-{:06x}", stem.trim_end_matches('-'), xxh3_64_with_seed(source.as_bytes(), attempt) >> 40)
}

/// The form in which two paths are the same file on a disk that ignores case.
pub fn folded(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.to_uppercase().to_lowercase() }
}

pub struct Names {
    /// The folder that holds everything, which is used as it was given.
    top: String,
    files: FxHashSet<String>,
    /// Each folder as it was first spelt.
    folders: FxHashMap<String, String>,
}

impl Names {
    pub fn new(top: &str) -> Self {
        Self {
            top: top.to_owned(),
            files: RESERVED.iter().map(|name| folded(&format!("{top}{name}"))).collect(),
            folders: FxHashMap::default(),
        }
    }

    /// Claims a path. `wanted` is its folders and its stem; `source` names what it is for, and makes
    /// the suffix if the clean name is taken.
    pub fn claim(&mut self, wanted: &[String], ending: Option<&str>, source: &str) -> String {
        let (stem, folders) =
            wanted.split_last().map_or((String::new(), wanted), |(stem, folders)| (stem.clone(), folders));
        let (stem, ending) =
            (portable(&stem), ending.map(|ending| format!(".{}", portable(ending))).unwrap_or_default());
        let stem = if ending == ".md" && SPECIAL_CHAPTERS.contains(&folded(&stem).as_str()) {
            stem + "_"
        } else {
            stem
        };
        let room = LONGEST_PATH.saturating_sub(stem.len() + SUFFIX_LENGTH + ending.len());
        let (mut folder, mut is_whole) = (self.top.clone(), true);
        for name in folders.iter().skip(self.top.matches('/').count()) {
            let mut name = portable(name);
            // A folder cannot share its name with a file, nor with a chapter's built page.
            while self.files.contains(&folded(&format!("{folder}{name}")))
                || [".md", ".html"].iter().any(|ending| folded(&name).ends_with(ending))
            {
                name.push('_');
            }
            is_whole &= folder.len() + name.len() < room;
            if is_whole {
                let path = format!("{folder}{name}");
                folder = format!("{}/", self.folders.entry(folded(&path)).or_insert(path));
            }
        }
        let clean = is_whole.then(|| stem.clone());
        let stems = clean.into_iter().chain((0..).map(|attempt| with_suffix(&stem, source, attempt)));
        let mut paths = stems.map(|stem| format!("{folder}{stem}{ending}"));
        paths
            .find(|path| !self.folders.contains_key(&folded(path)) && self.files.insert(folded(path)))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn names_stay_readable() {
        let names = ["Buf<T *>", "operator<<=", "operator()", "~Pump", "Aux", "com1.h", "Größe", "Map.Entry"];
        assert_eq!(
            names.map(portable),
            [
                "Buf-T-ptr",
                "operator-lt-lt-eq",
                "operator-call",
                "~Pump",
                "Aux_",
                "com1_.h",
                "Größe",
                "Map.Entry"
            ]
        );
    }

    proptest! {
        #![proptest_config(crate::util::seeded(256))]

        #[test]
        fn any_names_give_distinct_portable_paths(
            wanted in prop::collection::vec(prop::collection::vec("[aA]{0,2}|nul|README|print|a\\.md|\\.\\.|.{0,8}|[xX]{90,300}", 1..5), 1..40)
        ) {
            let mut names = Names::new("");
            let paths: Vec<_> = wanted.iter().map(|wanted| names.claim(wanted, Some("md"), "same")).collect();
            let distinct: FxHashSet<_> = paths.iter().map(|path| path.to_lowercase()).collect();
            prop_assert_eq!(distinct.len(), paths.len());
            for path in &paths {
                prop_assert!(path.len() <= LONGEST_PATH && path != "print.md", "{}", path);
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
