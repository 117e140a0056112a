//! Small things that several phases need.

use anyhow::Result;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic elsewhere ends the run, so a poisoned lock needs no care.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The value that occurs most often; of several, the least, so that order does not matter.
pub fn most_common<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_insert(0usize) += 1);
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

/// `text` cut to at most `bytes` bytes.
pub fn truncated(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The result of `work` on each item, made on all threads. Large items go first, since one that came last would
/// keep the other threads waiting.
pub fn map_largest_first<T: Sync, R: Send>(
    items: &[T],
    bytes_of: impl Fn(&T) -> u64 + Sync,
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    /// Smaller items keep their order, in which neighbours share a folder.
    const STEP: u64 = 64 << 10;
    let sizes = items.par_iter().map(|item| Reverse(bytes_of(item) / STEP));
    let mut order: Vec<_> = sizes.zip(0..items.len()).collect();
    order.sort_unstable();
    let results = order.into_iter().par_bridge().map(|(_, at)| Ok((at, work(&items[at])?)));
    let mut results = results.collect::<Result<Vec<_>>>()?;
    results.sort_by_cached_key(|(at, _)| *at);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// A table that says of each byte whether it is one of `bytes`.
pub const fn byte_set(bytes: &[u8]) -> [bool; 256] {
    let (mut table, mut at) = ([false; 256], 0);
    while at < bytes.len() {
        table[bytes[at] as usize] = true;
        at += 1;
    }
    table
}

/// The place of the first byte that is in `set`. It suits long text in which those are few.
pub fn position_in(set: &[bool; 256], bytes: &[u8]) -> Option<usize> {
    let is_in = |byte: &u8| set[usize::from(*byte)];
    let (words, _) = bytes.as_chunks::<8>();
    let clear =
        8 * words.iter().take_while(|word| !word.iter().fold(false, |any, byte| any | is_in(byte))).count();
    Some(clear + bytes[clear..].iter().position(is_in)?)
}

/// Settings that give a property test the same cases on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    // PROPTEST_CASES asks for a longer search.
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
