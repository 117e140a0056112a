//! The API as data: its symbols, the changes between two lists of them, and names as links.

mod changes;
mod contract;
mod file;
mod list;
mod names;
mod spelling;

pub use changes::{ApiChanges, ChangedSymbol};
pub use file::{from_json, is_api_file, to_json};
pub use list::{Declared, Detail, brief, declared, first_sentence, list, merged};
pub use names::{Lookup, Named, Names};

use crate::model::MemberKind;
use crate::model::brackets::operator_at;
use serde::{Deserialize, Serialize};

/// One declaration. Each overload is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Symbol {
    /// Qualified as the language spells it, without type arguments.
    pub name: String,
    /// What is declared.
    pub kind: MemberKind,
    /// The whole declaration, on one line.
    pub signature: String,
    /// The first sentence of its description.
    pub brief: String,
    /// Whether it has a notice that says so.
    pub deprecated: bool,
    /// From the top of the built book.
    pub url: String,
    /// As a fence would name it: `cpp`, `java`.
    #[serde(default)]
    pub language: String,
    /// The types of its parameters, if it has a list of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Vec<String>>,
    /// The declaration less what no caller depends on: its annotations, its parameters' names and a macro's body.
    #[serde(default)]
    pub contract: String,
}

/// A name less its last part.
fn scope_of(name: &str) -> Option<&str> {
    let end = operator_at(name).unwrap_or(name.len());
    name[..end].rfind([':', '.', '\\']).map(|at| name[..at].trim_end_matches(':'))
}

/// A name's scope, and its last part.
pub fn split_name(name: &str) -> (Option<&str>, &str) {
    let scope = scope_of(name);
    (scope, name[scope.map_or(0, str::len)..].trim_start_matches([':', '.', '\\']))
}
