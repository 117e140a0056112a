//! Where one run of chapters ends and the next begins.

use std::ops::Range;

/// A run costs about as much as a dozen pages, and each page costs more the longer its run is.
const LONGEST_RUN: usize = 128;
/// The renderer holds a whole run's trees, which take many times the size of its Markdown.
const RUN_BYTES: u64 = 1 << 20;
/// In a very large book a run may hold one part in this many, which is less than the conversion held.
const PARTS: u64 = 48;

/// `sizes` are those of the chapters' Markdown.
pub fn runs(sizes: &[u64]) -> Vec<Range<usize>> {
    let budget = RUN_BYTES.max(sizes.iter().sum::<u64>() / PARTS);
    let (mut runs, mut bytes): (Vec<Range<usize>>, _) = (Vec::new(), 0);
    for (at, size) in sizes.iter().enumerate() {
        bytes += size;
        match runs.last_mut() {
            Some(run) if run.len() < LONGEST_RUN && bytes <= budget => run.end += 1,
            _ => {
                runs.push(at..at + 1);
                bytes = *size;
            }
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_at_its_length_or_its_size() {
        assert_eq!(runs(&[1; 300]), [0..128, 128..256, 256..300]);
        assert_eq!(runs(&[5, 2 << 20, 5, 5]), [0..1, 1..2, 2..4]);
    }
}
