//! Reads apibook.toml.

use crate::options::{Options, split_old_url};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// The file that the command looks for.
pub const CONFIG_FILE: &str = "apibook.toml";
const FORMAT: i64 = 1;

impl Options {
    /// Reads an apibook.toml. Its paths count from its own folder, which is also the default output.
    ///
    /// # Errors
    /// If the file cannot be read, or holds an unknown key or a wrong value.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut options = std::fs::read_to_string(path)
            .map_err(Into::into)
            .and_then(|text| parse(&text))
            .with_context(|| format!("cannot read {}", path.display()))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for relative in options
            .inputs
            .iter_mut()
            .chain(&mut options.output)
            .chain(&mut options.report)
            .chain(&mut options.api)
            .chain(&mut options.since)
            .chain(&mut options.changes)
            .chain(&mut options.template)
        {
            *relative = folder.join(&relative);
        }
        for given in &mut options.old_url {
            if let (Some(input), url) = split_old_url(given) {
                *given = format!("{}={url}", folder.join(input).display());
            }
        }
        for given in &mut options.name {
            if let Some((input, name)) = given.rsplit_once('=') {
                *given = format!("{}={name}", folder.join(input).display());
            }
        }
        options.output.get_or_insert_with(|| folder.join("."));
        Ok(options)
    }
}

fn parse(text: &str) -> Result<Options> {
    let mut table: toml::Table = text.parse()?;
    if let Some(format) = table.remove("format") {
        ensure!(
            format.as_integer() == Some(FORMAT),
            "it has format {format}, and this apibook reads format {FORMAT}"
        );
    }
    let defaults = serde_json::to_value(Options::default())?;
    let known = || defaults.as_object().into_iter().flat_map(|keys| keys.keys());
    if let Some(unknown) = table.keys().find(|key| known().all(|known| known != *key)) {
        let likeness = |known: &&String| strsim::jaro_winkler(known, unknown);
        let nearest = known().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).map_or("", String::as_str);
        bail!("unknown key `{unknown}`; did you mean `{nearest}`?");
    }
    Ok(table.try_into()?)
}
