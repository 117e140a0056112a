//! Doxygen's markup, from 1.3 on. Eras are told apart on each page, by structure.

mod family;
mod index;
mod member;
mod names;
mod navigation;
mod page;
mod rules;
mod section;
mod signs;
mod site;
mod summary;

pub use navigation::frame_tree;
pub use page::read;
pub use signs::{boundary, has_signed, is_chrome, is_helper, is_own_markup};
pub use site::arrange;
