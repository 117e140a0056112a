//! The few words in a book that are ours and not the site's.

use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Label {
    Type,
    Member,
    Name,
    Constant,
    Value,
    Description,
    DeclaredIn,
    Labels,
    Group,
    Inherits,
    InheritedBy,
    RefersTo,
    InTheDiagram,
    Source,
    Uses,
    Tree,
    Classes,
    Files,
    OtherPages,
    ApiChanges,
    Added,
    Removed,
    Changed,
    Deprecated,
    NoChanges,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Labels(pub BTreeMap<Label, String>);

impl Labels {
    pub fn get(&self, label: Label) -> &str {
        self.0.get(&label).map_or("", String::as_str)
    }
}
