//! The attributes that anything reads.

use super::name::key;
use html5ever::{LocalName, local_name};

macro_rules! attributes {
    ($($variant:ident = $name:tt $(| $alias:literal)*),* $(,)?) => {
        /// All others are dropped as they are tokenised.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Attr {
            $($variant),*
        }

        impl Attr {
            #[inline]
            pub(super) fn with_key(own: u128) -> Option<Self> {
                $(if own == const { key($name) } $(|| own == const { key($alias) })* {
                    return Some(Self::$variant);
                })*
                None
            }

            pub(super) fn of(name: &LocalName) -> Option<Self> {
                match *name {
                    $(local_name!($name) => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub(super) fn bit(self) -> u64 {
                1 << self as u8
            }

            pub(super) fn local_name(self) -> LocalName {
                match self {
                    $(Self::$variant => local_name!($name)),*
                }
            }
        }
    };
}

attributes! {
    Class = "class",
    Href = "href",
    Id = "id",
    Name = "name" | "http-equiv" | "property",
    Src = "src" | "data",
    Alt = "alt",
    Colspan = "colspan",
    Rowspan = "rowspan",
    Usemap = "usemap",
    Shape = "shape",
    Coords = "coords",
    Start = "start",
    Style = "style",
    Color = "color",
    Content = "content",
    Rel = "rel",
    Lang = "lang",
    Type = "type",
    Value = "value",
    Title = "title",
    Width = "width",
    Height = "height",
    Srcset = "srcset",
    Bgcolor = "bgcolor",
    Checked = "checked",
    Reversed = "reversed",
    Hidden = "hidden",
    Max = "max",
    Display = "display",
    Encoding = "encoding",
    Alttext = "alttext",
    Open = "open",
    Close = "close",
}

pub(super) fn first_class(classes: &str) -> &str {
    let classes = classes.trim_ascii_start();
    &classes[..classes.bytes().position(|byte| byte <= b' ').unwrap_or(classes.len())]
}
