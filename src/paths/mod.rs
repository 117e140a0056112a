//! The three kinds of path, links between them, and portable names. All have forward slashes.

pub mod href;
mod portable;

pub use portable::{SUFFIX_LENGTH, folded, portable, with_suffix};

use serde::Serialize;
use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

macro_rules! path_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub struct $name(String);

        impl $name {
            pub fn new(path: impl Into<String>) -> Self {
                Self(path.into())
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(out)
            }
        }
    };
}

path_type! {
    /// A file of the inputs. With several inputs it starts at the folder that holds them all, so that a
    /// relative link from one to another resolves like any other.
    CatalogPath
}

path_type! {
    /// A file that we write, from the top of the Markdown tree.
    BookPath
}

path_type! {
    /// A page, from the top of the published book.
    UrlPath
}

impl BookPath {
    /// Where a chapter is published, if pages have this ending.
    pub fn page(&self, ending: &str) -> UrlPath {
        UrlPath(format!("{}{ending}", href::without_ending(self)))
    }
}
