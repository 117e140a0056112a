//! The API and its authors' text: what readers produce, and what the plan and the writers use.

mod block;
pub mod brackets;
mod destination;
mod entry;
mod labels;
mod language;
mod member;
mod part;
mod references;
mod signature;
mod site;
mod text;
mod text_builder;

pub use block::{
    Area, Block, Cell, Code, CodeLanguage, Diagram, MarkedList, Note, NoteKind, Numbering, PackedBody, Table,
    TableMaker, visit,
};
pub use destination::{AnchorIds, Destinations, LinkKind};
pub use entry::{Entry, Key, PageKind, Parent, Relative};
pub use labels::{Label, Labels};
pub use language::Language;
pub use member::{Member, MemberKind};
pub use part::{
    Column, ColumnRole, Declaration, Deprecation, Inherited, Part, Relations, Role, Row, Section, Subtitle,
    Summary, Term,
};
pub use references::{Anchor, AnchorId, Keep, LinkId, References, Strings, Symbol};
pub use signature::{Parameter, Signature};
pub use site::{About, Helper, InputRoot, LinkRules, Page, Site, Sites};
pub use text::{Edit, Format, Length, Picture, SpanKind, Style, Text};
pub use text_builder::TextBuilder;
