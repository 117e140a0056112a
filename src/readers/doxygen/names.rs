//! Finds the name in a title, in any language. "Store< T > Struct Template Reference" and "Référence de
//! la classe Store" both hold one word that the site's other titles do not share.

use crate::model::brackets::{nesting, without_arguments};
use crate::readers::common::declaration::tight_name;
use crate::readers::common::title;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The words of a title. Template arguments belong to their name, and Chinese or Japanese is split
/// from a Latin name that it touches.
fn words(title: &str) -> Vec<Range<usize>> {
    let gaps: Vec<_> =
        nesting(title).filter(|each| each.angles == 0 && each.byte == b' ').map(|each| each.at).collect();
    let (mut words, mut previous): (Vec<Range<usize>>, _) = (Vec::new(), None);
    for (at, c) in title.char_indices() {
        match words.last_mut() {
            _ if gaps.binary_search(&at).is_ok() => {
                previous = None;
                continue;
            }
            Some(word) if previous == Some(title::is_wide(c)) => word.end = at + c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
        previous = Some(title::is_wide(c));
    }
    words
}

/// How often each word occurs in a site's titles.
pub struct Titles(FxHashMap<String, usize>);

pub struct Name {
    /// With its scopes and template arguments.
    pub qualified: String,
    /// The rest of the title.
    pub subject: String,
}

impl Titles {
    pub fn new<'a>(titles: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = FxHashMap::default();
        for title in titles {
            words(title).into_iter().for_each(|word| *counts.entry(title[word].to_owned()).or_default() += 1);
        }
        Self(counts)
    }

    /// `label` is what the site's navigation calls the page, and `stem` is its file's.
    pub fn name(&self, title: &str, label: Option<&str>, stem: &str) -> Name {
        let title = tight_name(title);
        let words = words(&title);
        let found = label.and_then(|label| around_label(&title, &words, label));
        let in_stem = |word: &str| letters(stem).contains(&letters(&without_arguments(word)));
        let rarest = || {
            let rank = |word: &Range<usize>| {
                let word = &title[word.clone()];
                (
                    !word.contains([':', '<', '.', '_', '/']),
                    !in_stem(word),
                    self.0.get(word).copied().unwrap_or(0),
                )
            };
            words.iter().min_by_key(|word| rank(word)).cloned()
        };
        let name = found.or_else(rarest).unwrap_or(0..0);
        let rest = format!("{} {}", title[..name.start].trim(), title[name.end..].trim());
        Name { qualified: title[name].to_owned(), subject: subject(rest.trim()) }
    }
}

/// The words that the label is part of.
fn around_label(title: &str, words: &[Range<usize>], label: &str) -> Option<Range<usize>> {
    let label = label.rsplit('/').next()?.split('<').next()?.trim();
    let start = title::places_of(label, title).next()?;
    let word_at = |at: usize| words.iter().find(|word| word.contains(&at));
    Some(word_at(start)?.start..word_at(start + label.len() - 1)?.end)
}

fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}

/// "Struct Template Reference" reads better as "Struct template"; other languages stay as they are.
fn subject(rest: &str) -> String {
    match rest.strip_suffix(" Reference").and_then(|kind| kind.split_at_checked(1)) {
        Some((first, others)) => format!("{first}{}", others.to_lowercase()),
        None => rest.to_owned(),
    }
}

/// The scopes of a name, outermost first, and then the name itself.
pub fn scopes(qualified: &str) -> Vec<String> {
    // Objective-C writes a protocol's name in angle brackets.
    let protocol = qualified.strip_circumfix('<', '>');
    let bare = without_arguments(protocol.unwrap_or(qualified));
    let separator = ["::", "\\"].into_iter().find(|separator| bare.contains(separator)).unwrap_or(".");
    bare.split(separator).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_is_found_in_any_language() {
        let all = [
            "Référence de la classe Carte",
            "Référence de la classe Point",
            "io::Buf< T * > Struct Template Reference",
        ];
        let titles = Titles::new(all.into_iter());
        let name = |title: &str, label: Option<&str>| {
            let Name { qualified, subject } = titles.name(title, label, "a00012");
            format!("{qualified} | {subject}")
        };
        assert_eq!(name(all[0], None), "Carte | Référence de la classe");
        assert_eq!(name(all[2], Some("Buf< T * >")), "io::Buf<T *> | Struct template");
        assert_eq!(name("Pump类 参考", Some("Pump")), "Pump | 类 参考");
        assert_eq!(name("src/my file.h File Reference", Some("my file.h")), "src/my file.h | File");
    }
}
