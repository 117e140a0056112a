//! The labels of the contents: our own words, and what tells siblings apart.

use super::Chapter;
use crate::model::Labels;
use crate::paths::href;
use rustc_hash::{FxHashMap, FxHashSet};

pub fn settle(chapters: &mut [Chapter], labels: &[Labels]) {
    let mut twins: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (number, chapter) in chapters.iter_mut().enumerate() {
        if let Some((label, site)) = chapter.entry.own_label.zip(chapter.site) {
            labels[site].get(label).clone_into(&mut chapter.entry.label);
            if chapter.entry.title.is_empty() {
                chapter.entry.title.clone_from(&chapter.entry.label);
            }
        }
        twins.entry((chapter.site, chapter.parent, chapter.entry.label.clone())).or_default().push(number);
    }
    for group in twins.into_values().filter(|group| group.len() > 1) {
        let ways: [fn(&Chapter) -> String; 5] = [
            |chapter| chapter.entry.title.clone(),
            |chapter| chapter.entry.subject.clone(),
            |chapter| {
                href::file_name(
                    href::folder(chapter.path.as_deref().unwrap_or_default()).trim_end_matches('/'),
                )
                .to_owned()
            },
            |chapter| href::stem(chapter.path.as_deref().unwrap_or(chapter.entry.key.path())).to_owned(),
            |chapter| chapter.path.as_deref().unwrap_or(chapter.entry.key.path()).to_owned(),
        ];
        let is_telling = |way: &&fn(&Chapter) -> String| {
            group.iter().map(|at| way(&chapters[*at])).collect::<FxHashSet<_>>().len() == group.len()
        };
        let Some(way) = ways.iter().find(is_telling) else { continue };
        for at in &group {
            let (words, label) = (way(&chapters[*at]), &mut chapters[*at].entry.label);
            if words.contains(label.as_str()) {
                *label = words;
            } else if !words.is_empty() {
                *label += &format!(" ({words})");
            }
        }
    }
}
