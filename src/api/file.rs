//! Lists of symbols as JSON files, with one record on each line so that a diff reads well.

use super::Symbol;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;

const FORMAT: u32 = 1;
const OPENING: &str = "{\"format\": ";

pub fn to_json(symbols: &[Symbol]) -> Result<String> {
    let mut json = format!("{OPENING}{FORMAT}, \"symbols\": [");
    for (number, symbol) in symbols.iter().enumerate() {
        json.extend([if number == 0 { "\n" } else { ",\n" }, &serde_json::to_string(symbol)?]);
    }
    Ok(json + "\n]}\n")
}

pub fn from_json(bytes: &[u8]) -> Result<Vec<Symbol>> {
    #[derive(Deserialize)]
    struct Head {
        format: u32,
    }
    #[derive(Deserialize)]
    struct Whole {
        symbols: Vec<Symbol>,
    }
    const WRONG: &str = "it is not a list of symbols as apibook writes it";
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let Head { format } = serde_json::from_str(&text).context(WRONG)?;
    ensure!(format == FORMAT, "it has format {format}, and this apibook reads format {FORMAT}");
    Ok(serde_json::from_str::<Whole>(&text).context(WRONG)?.symbols)
}

pub fn is_api_file(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING.as_bytes()) || from_json(bytes).is_ok()
}
