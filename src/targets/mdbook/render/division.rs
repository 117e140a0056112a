//! Where one batch of chapters ends and the next begins.

use std::ops::Range;

/// A batch costs about as much as five pages, and each page costs more the longer its batch is.
const LONGEST_BATCH: usize = 64;
/// The renderer holds a whole batch's trees, which take many times the size of its Markdown.
const BATCH_BYTES: u64 = 1 << 20;
/// In a very large book a batch may hold one part in this many, which is less than the conversion held.
const PARTS: u64 = 48;

/// `sizes` are those of the chapters' Markdown.
pub fn batches(sizes: &[u64]) -> Vec<Range<usize>> {
    let budget = BATCH_BYTES.max(sizes.iter().sum::<u64>() / PARTS);
    let (mut batches, mut bytes): (Vec<Range<usize>>, _) = (Vec::new(), 0);
    for (at, size) in sizes.iter().enumerate() {
        bytes += size;
        match batches.last_mut() {
            Some(batch) if batch.len() < LONGEST_BATCH && bytes <= budget => batch.end += 1,
            _ => {
                batches.push(at..at + 1);
                bytes = *size;
            }
        }
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_ends_at_its_length_or_its_size() {
        assert_eq!(batches(&[1; 150]), [0..64, 64..128, 128..150]);
        assert_eq!(batches(&[5, 2 << 20, 5, 5]), [0..1, 1..2, 2..4]);
    }
}
