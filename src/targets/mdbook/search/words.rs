//! Which passages hold each word.

use super::passages::Passage;
use super::shard_of;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeMap;

/// The words that start alike share a shard, so that the start of a word finds them.
const SHARED_LETTERS: usize = 3;
const POSTINGS_PER_SHARD: usize = 3000;
/// A posting is `passage * WEIGHTS + weight`.
const WEIGHTS: u32 = 8;
const LONGEST_WORD: usize = 60;
/// A word that a fifth of all passages hold, and at least this many, costs much and says little.
const FEWEST_OF_COMMON: usize = 5000;

pub struct Index {
    /// For each word, its postings. Each passage is counted from the one before.
    pub shards: Vec<BTreeMap<String, Vec<u32>>>,
    pub common: Vec<String>,
}

/// Chinese and Japanese have no spaces, so each character counts as a word.
fn stands_alone(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30fa}' | '\u{30fc}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

fn words(lower: &str) -> impl Iterator<Item = &str> {
    let mut rest = lower;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let first = rest.chars().next()?;
        let end = rest.find(|c: char| !c.is_alphanumeric() || stands_alone(c)).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(end.max(first.len_utf8()));
        Some(word)
    })
}

/// BM25's weight of a word in a passage, as a share of the most.
fn weight(uses: u32, length: usize, usual_length: f32) -> u32 {
    let share = uses as f32 / (uses as f32 + 1.2 * (0.25 + 0.75 * length as f32 / usual_length));
    ((share * WEIGHTS as f32) as u32).min(WEIGHTS - 1)
}

type Postings = FxHashMap<String, Vec<u32>>;

fn add_postings(all: &mut Postings, passage: &Passage, number: u32, usual_length: f32) {
    // A word of the heading counts twice.
    let lower = [&*passage.heading, &passage.heading, &passage.text].join(" ").to_lowercase();
    let mut uses: FxHashMap<&str, u32> = FxHashMap::with_capacity_and_hasher(lower.len() / 8, FxBuildHasher);
    words(&lower)
        .filter(|word| word.len() <= LONGEST_WORD)
        .for_each(|word| *uses.entry(word).or_default() += 1);
    for (word, uses) in uses {
        let posting = number * WEIGHTS + weight(uses, lower.len(), usual_length);
        match all.get_mut(word) {
            Some(list) => list.push(posting),
            None => _ = all.insert(word.to_owned(), vec![posting]),
        }
    }
}

fn joined(mut earlier: Postings, later: Postings) -> Postings {
    if earlier.is_empty() {
        return later;
    }
    for (word, list) in later {
        earlier.entry(word).or_default().extend(list);
    }
    earlier
}

impl Index {
    pub fn of(passages: &[Passage]) -> Self {
        let bytes: usize = passages.iter().map(|passage| passage.text.len()).sum();
        let usual_length = (bytes / passages.len().max(1)).max(1) as f32;
        let numbered = passages.par_iter().enumerate();
        let mut all = numbered
            .fold(Postings::default, |mut all, (number, passage)| {
                add_postings(&mut all, passage, number as u32, usual_length);
                all
            })
            .reduce(Postings::default, joined);
        let most = (passages.len() / 5).max(FEWEST_OF_COMMON);
        let mut common: Vec<_> = all.extract_if(|_, list| list.len() > most).map(|(word, _)| word).collect();
        common.sort();

        let count = all.values().map(Vec::len).sum::<usize>() / POSTINGS_PER_SHARD + 1;
        let mut shards = vec![BTreeMap::new(); count];
        for (word, mut list) in all {
            let mut last = 0;
            for posting in &mut list {
                let own = *posting / WEIGHTS;
                *posting -= std::mem::replace(&mut last, own) * WEIGHTS;
            }
            shards[shard_of(word.chars().take(SHARED_LETTERS), count)].insert(word, list);
        }
        Self { shards, common }
    }
}
