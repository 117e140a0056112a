//! Names that are safe on Windows, on macOS and in a URL.

use crate::util::truncated;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const LONGEST_NAME: usize = 96;
pub const SUFFIX_LENGTH: usize = "-123456".len();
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
            if !safe.ends_with('-') {
                safe.push('-');
            }
            safe.push_str(word.unwrap_or_default());
        }
    }
    let mut safe = safe.trim_matches(['.', '-']).to_owned();
    let first = safe.split('.').next().unwrap_or_default().to_ascii_lowercase();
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

/// `stem` with a hash of `source` after it.
pub fn with_suffix(stem: &str, source: &str, attempt: u64) -> String {
    format!("{}-{:06x}", stem.trim_end_matches('-'), xxh3_64_with_seed(source.as_bytes(), attempt) >> 40)
}

/// The form in which two paths are the same file on a disk that ignores case.
pub fn folded(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.to_uppercase().to_lowercase() }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
