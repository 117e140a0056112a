//! Parsing, and the walk from HTML to the document model that every reader shares.
//!
//! ```text
//! tokens ─► sieve ─► scraper's tree ─► walk ─► blocks
//!             └─► code reader ─────────┘
//! ```
//! The parser's types stay in this folder.

mod code;
mod code_reader;
mod document;
mod fold;
mod inline;
mod list;
mod references;
mod sieve;
pub mod svg;
mod table;
mod tidy;
mod tokens;
mod tree;
mod walk;

pub use document::{Boundary, Child, Document, Element, Head, Parsing, parse};
pub use list::{Definition, definitions};
pub use table::{cells, rows};
pub use tokens::{Attr, StartTag, decode_entities};
pub use walk::{Content, Member, Rules, Visit, Walk};
