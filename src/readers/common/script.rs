//! Reads a literal out of a script as data. No script is ever run.

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde::de::DeserializeOwned;
use std::sync::LazyLock;

/// A bracket, or a string or a comment, in which brackets do not count.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?s)[\[\]{}]|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|/\*.*?\*/|//[^\r\n\u2028\u2029]*"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// The JSON5 reader recurses, so nesting is bounded first.
const DEEPEST: usize = 128;

/// Parses the first array or object literal in `script`.
fn first_literal<T: DeserializeOwned>(script: &str) -> Result<T> {
    let literal = &script[script.find(['[', '{']).context("it holds no data")?..];
    let mut depth = 0;
    for token in TOKEN.find_iter(literal) {
        match token.as_str() {
            "[" | "{" => depth += 1,
            "]" | "}" if depth == 1 => return Ok(json5::from_str(&literal[..token.end()])?),
            "]" | "}" => depth -= 1,
            _ => {}
        }
        ensure!(depth <= DEEPEST, "its data nests deeper than {DEEPEST} levels");
    }
    anyhow::bail!("its data does not end")
}

/// Parses the literal that is assigned to `name`, as in `var name = [..]` or `name: {..}`.
pub fn assigned<T: DeserializeOwned>(script: &str, name: &str) -> Result<T> {
    let value = script.match_indices(name).find_map(|(at, _)| {
        let value = script[at + name.len()..].trim_start_matches(['"', '\'']).trim_start();
        Some(value.strip_prefix(['=', ':'])?.trim_start()).filter(|value| value.starts_with(['[', '{']))
    });
    first_literal(value.with_context(|| format!("it does not define {name}"))?)
}
