//! The typed document: what readers produce and the writer prints.

mod block;
mod destination;
mod entry;
mod language;
mod outline;
mod references;
mod text;

pub use block::{Area, Block, Cell, Code, CodeLanguage, CodeRole, Diagram, Note, NoteKind};
pub use block::{Origin, PackedBody, Table, visit};
pub use destination::{Destinations, Reach};
pub use entry::{Entry, Parent};
pub use language::Language;
pub use outline::{About, Generator, NavItem, NavLink, Outline, PageKind};
pub use references::{Anchor, AnchorId, Keep, LinkId, References, Strings, Symbol, SymbolKind};
pub use text::{Edit, Format, RunKind, Style, Text, TextBuilder};
