//! The chapters that people wrote: their links by name, and a check of their other links.

mod by_name;
mod ordinary;
mod preprocessor;

pub use preprocessor::{LinksByName, PREPROCESSOR, preprocess};

use crate::api::{self, Named, Names};
use crate::finding::Finding;
use crate::targets::{Job, markers};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

/// Stands beside an API's front page, for builds that do not read that API's site.
const NAMES: &str = "apibook-names.json";

/// Adds the names that the APIs in these folders of `source` have stored.
fn load(names: &mut Names, source: &Path, folders: &[String]) -> Result<()> {
    for folder in folders {
        let symbols = match std::fs::read(source.join(folder).join(NAMES)) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            read => read.map_err(Into::into).and_then(|bytes| api::from_json(&bytes)),
        };
        names.add(symbols.with_context(|| format!("cannot read {folder}{NAMES}"))?);
    }
    Ok(())
}

/// Stores this API's names if the book may need them, and checks the links of the guides. `others` are the
/// chapters outside this API.
pub fn check(job: &Job, others: &BTreeMap<String, String>, findings: &mut Vec<Finding>) -> Result<()> {
    let (book, folder) = (job.book, job.options.folder());
    let guides = book.guides()?;
    if guides.is_empty() && job.options.into.is_none() {
        return Ok(());
    }
    let own: Vec<_> = job.symbols.iter().map(Named::of).collect();
    job.put(&format!("{folder}{NAMES}"), api::to_json(&own)?.as_bytes())?;

    let (mut names, source) = (Names::default(), book.project.root().join(&book.layout.source));
    names.add(own);
    let mut folders =
        markers::api_folders(&book.project.read_text(&book.summary_path())?.unwrap_or_default());
    folders.retain(|other| other != folder);
    load(&mut names, &source, &folders)?;
    let mut checker = ordinary::Checker::new(job, others, &source);
    for (path, _) in &guides {
        // What is wrong with the file itself is for the build to say.
        let Ok(text) = std::fs::read_to_string(source.join(path)) else { continue };
        let faults =
            by_name::resolve(&text, path, &names).faults.into_iter().chain(checker.faults(&text, path));
        findings.extend(faults.map(|fault| fault.finding(&format!("{}{path}", book.layout.source), &text)));
    }
    Ok(())
}

/// A link that leads nowhere.
struct Fault {
    kind: crate::finding::FindingKind,
    /// Its place in the chapter, in bytes.
    at: usize,
    cause: String,
}

impl Fault {
    fn finding(&self, page: &str, text: &str) -> Finding {
        let line = memchr::memchr_iter(b'\n', &text.as_bytes()[..self.at]).count() + 1;
        Finding::new(self.kind, page, format!("line {line}: {}", self.cause))
    }
}
