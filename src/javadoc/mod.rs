//! Javadoc's markup, from 1.3 on. Eras are told apart on each page, by structure.

mod member;
mod notes;
mod page;
mod rules;
mod signs;
mod site;
mod summary;

pub use page::read;
pub use signs::{boundary, has_signed, is_chrome, is_helper, is_own_markup, needs_navbar};
pub use site::arrange;
