//! The types of the options' values.

use crate::paths::portable;
use anyhow::Result;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// A way in which a symbol can differ from an older API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Change {
    /// It is new
    Added,
    /// It is gone
    Removed,
    /// Its declaration differs
    Changed,
    /// It is newly deprecated
    Deprecated,
}

/// A kind of page, or a part of each page, that can be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Skip {
    /// Source listings
    Listings,
    /// Lists, trees and A to Z indexes
    Indexes,
    /// Javadoc's class-use and package-use pages
    ClassUse,
    /// Doxygen's lists of all members
    MemberLists,
    /// Rows of a summary whose member is documented elsewhere
    Summaries,
    /// Folds of inherited members
    Inherited,
    /// Links to where a member is defined
    SourceLinks,
}

/// Where plain Markdown is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Flavor {
    /// GitHub and the like, with a contents page
    #[default]
    Github,
    /// MkDocs with Material: docs/ and mkdocs.yml
    Mkdocs,
    /// Docusaurus: docs/ and sidebars.js
    Docusaurus,
}

/// Which chapters have their text searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FullText {
    /// Every chapter with prose
    #[default]
    Auto,
    /// Listings, indexes and signatures too
    All,
    /// None of the converted chapters
    None,
}

/// A text encoding, parsed from a label such as `shift_jis`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A relative path with portable names, parsed from text such as `reference/api`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Folder(pub(crate) String);

/// The name of a release and of its folder, parsed from text such as `2.1`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Release(pub(crate) String);

impl FromStr for Release {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if name.eq_ignore_ascii_case("latest") {
            Err("`latest` always leads to the newest release; give this one's own name, such as 2.1"
                .to_owned())
        } else if portable(name) != name
            || [".html", ".js", ".json"].iter().any(|ending| name.ends_with(ending))
        {
            Err(format!("`{name}` is not a plain folder name such as 2.1 or v3.0-rc1"))
        } else {
            Ok(Self(name.to_owned()))
        }
    }
}

impl TryFrom<String> for Release {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Release> for String {
    fn from(release: Release) -> Self {
        release.0
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding
            .map(Self)
            .ok_or_else(|| format!("`{label}` is not an encoding such as utf-8, windows-1252 or shift_jis"))
    }
}

impl FromStr for Folder {
    type Err = String;

    fn from_str(path: &str) -> Result<Self, String> {
        let names = path.trim_end_matches('/');
        let is_portable = names.split('/').all(|name| portable(name) == name);
        is_portable
            .then(|| Self(format!("{names}/")))
            .ok_or_else(|| format!("`{path}` is not a plain relative folder such as api or reference/api"))
    }
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        label.parse()
    }
}

impl TryFrom<String> for Folder {
    type Error = String;

    fn try_from(path: String) -> Result<Self, String> {
        path.parse()
    }
}

impl From<Encoding> for String {
    fn from(encoding: Encoding) -> Self {
        encoding.0.name().to_owned()
    }
}

impl From<Folder> for String {
    fn from(folder: Folder) -> Self {
        folder.0
    }
}
