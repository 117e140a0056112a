//! What a run did and found.

use crate::api::ApiChanges;
use crate::finding::{Finding, FindingKind};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// How a run ended, short of an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// The project was written.
    #[default]
    Written,
    /// `check` found nothing to do.
    UpToDate,
    /// `check` found files that a run would change.
    OutOfDate,
    /// `strict` found warnings that are not allowed, so nothing was written.
    Rejected,
    /// The API has a kind of change that `fail_on` names, so nothing was written.
    ApiChanged,
}

/// Paths from the top of the output folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// Files that were not there.
    pub added: Vec<String>,
    /// Files that were there with other content.
    pub changed: Vec<String>,
    /// Files of an earlier run that are no longer made.
    pub removed: Vec<String>,
}

impl Changes {
    /// Whether all three lists are empty.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.changed.is_empty() && self.removed.is_empty()
    }
}

/// The result of [`convert`](crate::convert). `--report` writes it as JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How the run ended.
    pub outcome: Outcome,
    /// The content pages that were read.
    pub pages: usize,
    /// The chapters of the book.
    pub chapter_count: usize,
    /// The working links and pictures in them.
    pub links: usize,
    /// The chapters that changed, or would have.
    pub chapters: Changes,
    /// The same for all other files.
    pub other_files: Changes,
    /// The settings that were added to a book.toml that a person wrote or edited.
    pub settings_added: Vec<String>,
    /// By page, then by kind.
    pub findings: Vec<Finding>,
    /// How the API differs from the one that `since` names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api: Option<ApiChanges>,
    /// The front page of the built book, if one was built.
    #[serde(skip)]
    pub book: Option<PathBuf>,
}

impl Report {
    /// The findings of each kind.
    pub fn by_kind(&self) -> BTreeMap<FindingKind, Vec<&Finding>> {
        let mut kinds: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.findings.iter().for_each(|finding| kinds.entry(finding.kind).or_default().push(finding));
        kinds
    }
}
