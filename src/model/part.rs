//! The parts of a page that a generator makes. They say what a thing is; markdown/ decides how it looks.

use super::{Block, LinkId, Member, Signature, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Subtitle(Subtitle),
    Declaration(Box<Declaration>),
    Relations(Relations),
    /// Links to the places in the source that define the member or the page's subject.
    Source(Vec<Text>),
    /// A type's superclasses from the root down, and then the type itself.
    Ancestry(Vec<Text>),
    Summary(Summary),
    Inherited(Inherited),
    Member(Box<Member>),
    Section(Section),
    Terms(Vec<Term>),
    Deprecation(Deprecation),
}

/// How the page's own subject is declared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Declaration {
    /// What a user has to include or import.
    pub includes: Vec<Text>,
    pub signature: Option<Signature>,
}

/// A type's bases and subtypes, where its page has them only as a picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Relations {
    pub bases: Vec<Text>,
    pub subtypes: Vec<Text>,
}

/// What a page's header holds beside the title.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subtitle {
    pub labels: Vec<String>,
    /// The topics that the page is in.
    pub topics: Text,
    /// Links to pages that belong to this one.
    pub appendices: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub role: ColumnRole,
    /// The site's own words for it, if it has any.
    pub head: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnRole {
    /// What stands before a member's name.
    Type,
    /// A member's name and what follows it.
    Member,
    Name,
    Constant,
    Value,
    Description,
    DeclaredIn,
    Labels,
    /// The kind or the release that the site sorts a row under.
    Group,
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// One for each column.
    pub cells: Vec<Vec<Block>>,
    /// Where the member is documented, if its type and member cells are one declaration.
    pub link: Option<LinkId>,
    /// What else that declaration links to, where a reader would not find it otherwise.
    pub mentions: Vec<Text>,
    /// The title of the notice on the member, if that is deprecated and the row does not say so.
    pub deprecation: Option<Text>,
    /// The member, if this row is its only place.
    pub member: Option<Box<Member>>,
}

/// The members that come from one base.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inherited {
    pub title: Text,
    pub members: Vec<Block>,
}

/// A labelled stretch of a comment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub role: Role,
    pub title: Text,
    pub body: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Parameters,
    TypeParameters,
    Results,
    Exceptions,
    Since,
    /// The member that this one overrides or implements.
    Overrides,
    Other,
}

/// A documented parameter, exception or result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub name: Text,
    /// `in`, `out` or both.
    pub direction: Option<String>,
    pub description: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deprecation {
    pub title: Text,
    pub reason: Vec<Block>,
}

impl Summary {
    /// A summary whose columns the site gives no heads.
    pub fn new(roles: &[ColumnRole], rows: Vec<Row>) -> Self {
        Self { columns: roles.iter().map(|role| Column { role: *role, head: None }).collect(), rows }
    }
}

impl Row {
    pub fn new(cells: impl IntoIterator<Item = Vec<Block>>) -> Self {
        Self { cells: cells.into_iter().collect(), ..Self::default() }
    }
}

impl Section {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.body.iter().flat_map(|block| match block.part() {
            Some(Part::Terms(terms)) => &terms[..],
            _ => &[],
        })
    }
}

impl Part {
    /// Calls `each` on the lines of text that it holds itself, in order.
    pub(super) fn for_each_text(&self, mut each: impl FnMut(&Text)) {
        match self {
            Self::Subtitle(subtitle) => {
                std::iter::once(&subtitle.topics).chain(&subtitle.appendices).for_each(each)
            }
            Self::Ancestry(texts) | Self::Source(texts) => texts.iter().for_each(each),
            Self::Relations(Relations { bases, subtypes }) => bases.iter().chain(subtypes).for_each(each),
            Self::Summary(summary) => summary.columns.iter().flat_map(|column| &column.head).for_each(each),
            Self::Inherited(Inherited { title, .. })
            | Self::Section(Section { title, .. })
            | Self::Deprecation(Deprecation { title, .. }) => each(title),
            Self::Terms(terms) => terms.iter().map(|term| &term.name).for_each(each),
            Self::Declaration(declaration) => {
                let Declaration { includes, signature } = &**declaration;
                includes.iter().chain(signature.iter().flat_map(Signature::texts)).for_each(each)
            }
            Self::Member(member) => member.signature.texts().for_each(each),
        }
    }

    pub(super) fn for_each_body(&mut self, mut each: impl FnMut(&mut Vec<Block>)) {
        match self {
            Self::Summary(summary) => summary.rows.iter_mut().flat_map(|row| &mut row.cells).for_each(each),
            Self::Terms(terms) => terms.iter_mut().for_each(|term| each(&mut term.description)),
            Self::Inherited(Inherited { members: body, .. })
            | Self::Section(Section { body, .. })
            | Self::Deprecation(Deprecation { reason: body, .. }) => each(body),
            Self::Member(member) => each(&mut member.body),
            Self::Subtitle(_)
            | Self::Declaration(_)
            | Self::Ancestry(_)
            | Self::Relations(_)
            | Self::Source(_) => {}
        }
    }
}

impl From<Part> for Block {
    fn from(part: Part) -> Self {
        Self::Part(Box::new(part))
    }
}
