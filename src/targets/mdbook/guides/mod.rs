//! The chapters that people wrote: their links by name, and a check of their other links.

mod by_name;
mod link_check;
mod ordinary;
mod outline;
mod preprocessor;

pub use link_check::LinkCheck;
pub use preprocessor::{LinksByName, PREPROCESSOR, preprocess};

use super::survey::Survey;
use crate::api::{Named, Names, Symbol};
use crate::finding::Finding;
use crate::targets::Job;
use anyhow::Result;
use std::collections::BTreeMap;

/// Checks the links of the guides against the API as it is about to be. `others` are the chapters outside it.
pub fn check(
    job: &Job,
    symbols: &[Symbol],
    others: &BTreeMap<String, String>,
    findings: &mut Vec<Finding>,
) -> Result<()> {
    let (book, guides) = (job.book, job.book.guides()?);
    if guides.is_empty() {
        return Ok(());
    }
    let (root, folder) = (book.project.root(), &book.layout.source);
    let (survey, mut names) = (Survey::of(root, folder, &Vec::from_iter(others.clone()))?, Names::default());
    names.add(symbols.iter().map(Named::of).chain(survey.named()));
    let source = root.join(folder);
    let mut checker = ordinary::Checker::new(job, others, &source);
    for (path, _) in &guides {
        // What is wrong with the file itself is for the build to say.
        let Ok(text) = std::fs::read_to_string(source.join(path)) else { continue };
        let faults =
            by_name::resolve(&text, path, &names).faults.into_iter().chain(checker.faults(&text, path));
        findings.extend(faults.map(|fault| fault.finding(&format!("{folder}{path}"), &text)));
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
