//! A documented member.

use super::{AnchorId, Block, Deprecation, Part, Role, Section, Signature, Term, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    /// Its scope, where the page names one.
    pub owner: Option<String>,
    pub kind: MemberKind,
    pub signature: Signature,
    pub anchor: Option<AnchorId>,
    /// What would tell it from its overloads: `(int, char) const`.
    pub overload: String,
    /// Whether its page has another member of this name.
    pub is_overloaded: bool,
    /// The level of its heading. None if it has a page of its own.
    pub level: Option<u8>,
    /// Its description, with its sections and its deprecation where they stand.
    pub body: Vec<Block>,
}

/// What a declaration declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "most are the languages' own keywords")]
pub enum MemberKind {
    Function,
    Method,
    Constructor,
    Field,
    Variable,
    /// Another name for a type.
    Type,
    Class,
    Struct,
    Union,
    Interface,
    Enum,
    Record,
    Annotation,
    Concept,
    Protocol,
    /// One of an enum's.
    Value,
    Macro,
    Namespace,
    Package,
    Module,
    /// A word that an author put into the index.
    Term,
}

impl MemberKind {
    pub(crate) fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether it can have members.
    pub(crate) fn is_scope(self) -> bool {
        use MemberKind::*;
        !matches!(self, Function | Method | Constructor | Field | Variable | Type | Value | Macro | Term)
    }
}

impl Member {
    pub fn new(name: String, kind: MemberKind, signature: Signature) -> Self {
        Self {
            name,
            owner: None,
            anchor: None,
            kind,
            signature,
            overload: String::new(),
            is_overloaded: false,
            level: None,
            body: Vec::new(),
        }
    }

    pub fn title(&self) -> Text {
        Text::plain(&if self.is_overloaded {
            format!("{}{}", self.name, self.overload)
        } else {
            self.name.clone()
        })
    }

    pub fn section(&self, role: Role) -> Option<&Section> {
        self.body.iter().find_map(|block| match block.part() {
            Some(Part::Section(section)) if section.role == role => Some(section),
            _ => None,
        })
    }

    /// The documented parameters, exceptions or results.
    pub fn terms(&self, role: Role) -> impl Iterator<Item = &Term> {
        self.section(role).into_iter().flat_map(Section::terms)
    }

    pub fn deprecation(&self) -> Option<&Deprecation> {
        self.body.iter().find_map(|block| match block.part() {
            Some(Part::Deprecation(deprecation)) => Some(deprecation),
            _ => None,
        })
    }
}
