//! Which release is newer, by its name.

/// The words that come before the release that they follow: `2.0-rc1` is older than `2.0`.
const PREVIEW_WORDS: [&str; 11] =
    ["snapshot", "dev", "a", "alpha", "b", "beta", "m", "ea", "pre", "preview", "rc"];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    /// The place of its word.
    Preview(usize),
    End,
    Word(String),
    Number(u64),
}

/// From the first digit on, so that `v1.2` and `release-1.10` compare. None if there is no digit.
fn pieces(name: &str) -> Option<Vec<Piece>> {
    let version = name[name.find(|c: char| c.is_ascii_digit())?..].to_lowercase();
    let runs = version.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let piece = |run: &[u8]| {
        let run = String::from_utf8_lossy(run);
        let word = run.trim_matches(|c: char| c.is_ascii_punctuation());
        match (word.parse(), PREVIEW_WORDS.iter().position(|own| *own == word)) {
            (Ok(number), _) => Some(Piece::Number(number)),
            (_, Some(place)) => Some(Piece::Preview(place)),
            _ => (!word.is_empty()).then(|| Piece::Word(word.to_owned())),
        }
    };
    Some(runs.filter_map(piece).chain([Piece::End]).collect())
}

/// Lower is newer. A name with no number, such as `main`, is newer than any release.
pub fn age(name: &str) -> impl Ord + use<> {
    pieces(name).map(std::cmp::Reverse)
}

/// Whether readers should be sent to it.
pub fn is_final(name: &str) -> bool {
    pieces(name).is_some_and(|pieces| !pieces.iter().any(|piece| matches!(piece, Piece::Preview(_))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_count_as_numbers_and_a_preview_comes_before_its_release() {
        let meant = [
            "main",
            "v11",
            "10.0.1",
            "10.0",
            "10.0-rc2",
            "10.0-RC1",
            "10.0-beta",
            "lib-9.10",
            "9.9-sp1",
            "9.9",
        ];
        let mut names = meant;
        names.reverse();
        names.sort_by_key(|name| age(name));
        assert_eq!(names, meant);
        assert_eq!(meant.map(is_final), [false, true, true, true, false, false, false, true, true, true]);
    }
}
