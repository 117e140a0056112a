//! Findings: what a run could not carry over, by page and reason.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The kind of a [`Finding`]. The names that options and reports use for them are stable.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// A link to a page or a file that the input lacks
    DeadLink,
    /// A link to an anchor that its page lacks
    DeadAnchor,
    /// A picture that the input lacks
    MissingPicture,
    /// A relative link that leaves the input
    OutsideLink,
    /// A link that could run code
    UnsafeLink,
    /// Bytes that are not valid in the page's encoding
    BadBytes,
    /// A frame, a video or the like
    DroppedElement,
    /// A page with no title and no content
    EmptyPage,
    /// A named file that neither generator made
    UnknownPage,
    /// A site whose pages are in neither generator's markup
    UnknownTheme,
    /// A mirror that lacks some of its site's pages
    PartialMirror,
    /// A file that is not what its ending says
    WrongContent,
    /// A page beside the site, or a link or an archive entry that leaves the input
    OutsideSite,
    /// A navigation or MathJax script that could not be read
    BadNavigation,
    /// A page or a file that could not be converted, with --keep-going
    FailedPage,
    /// A chapter that does not parse as it was meant
    MarkdownMismatch,
    /// A name in a hand-written chapter that is no symbol, or several
    UnknownName,
    /// A link in a hand-written chapter to a chapter or an anchor that is not there
    DeadGuideLink,
    /// A formula that could not be typeset
    BadFormula,
    /// A warning from mdBook
    Mdbook,
}

impl FindingKind {
    /// What happened to the content, and what to do about it.
    pub fn hint(self) -> &'static str {
        match self {
            Self::DeadLink => {
                "The link was already dead in the site, and is now plain text. Fix it at the source, or add the missing page to the input."
            }
            Self::DeadAnchor => {
                "The anchor was already missing in the site. The link now leads to the top of its page."
            }
            Self::MissingPicture => {
                "The picture is not in the input. Its alternative text or its links stand in for it."
            }
            Self::OutsideLink => {
                "The link is now plain text. Add the other site as an input, or give --old-url so that it can point there."
            }
            Self::UnsafeLink => {
                "Only links to pages, files and addresses are kept. This one is now plain text."
            }
            Self::BadBytes => "Each bad byte is now U+FFFD. Fix the encoding of the source comment.",
            Self::DroppedElement => {
                "A chapter cannot embed it. Its text and a link to its file stand in for it, if it has any."
            }
            Self::EmptyPage => "The page became an empty chapter. Leave it out with --exclude.",
            Self::UnknownPage => "The page was converted as plain HTML or text, without navigation.",
            Self::UnknownTheme => {
                "Each page was converted whole, menus included. Name what to keep with --content SELECTOR, and what to leave out with --drop SELECTOR."
            }
            Self::PartialMirror => {
                "The book lacks those pages. Mirror the site again, with no limit on depth, and with its index pages as starting points."
            }
            Self::WrongContent => {
                "It was copied as it is, and will not open. It may be an error page or a Git LFS pointer."
            }
            Self::OutsideSite => "It was not converted. To convert it, name it as an input of its own.",
            Self::BadNavigation => "The script was ignored, so some chapters may be placed by other means.",
            Self::FailedPage => "It is missing from the book. Mend it, or raise the limit that it passes.",
            Self::MarkdownMismatch => {
                "This is a fault of apibook. Check the chapter, and please report the page."
            }
            Self::UnknownName => "It stays text. Correct the name, or write more of its scope.",
            Self::DeadGuideLink => {
                "The link is dead in the built book. Correct it, or link to a symbol by its name."
            }
            Self::BadFormula => {
                "The book shows its TeX. Simplify it at the source, or let MathJax typeset the book with --mathjax URL."
            }
            Self::Mdbook => {
                "mdBook built the book all the same. Check book.toml and the hand-written chapters."
            }
        }
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(out)
    }
}

/// Something that could not be carried over.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The page, from the top of the input.
    pub page: String,
    /// What kind of thing is wrong.
    pub kind: FindingKind,
    /// The link, the picture or the cause.
    pub detail: String,
    /// The same as [`FindingKind::hint`].
    pub hint: &'static str,
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, page: &str, detail: impl AsRef<str>) -> Self {
        /// A `data:` URL can be megabytes long.
        const LONGEST_DETAIL: usize = 500;
        Self {
            page: page.to_owned(),
            kind,
            detail: crate::util::truncated(detail.as_ref(), LONGEST_DETAIL).to_owned(),
            hint: kind.hint(),
        }
    }
}

/// The error of a run that stopped at a page.
#[derive(Debug)]
pub struct PageFailure {
    pub page: String,
    pub cause: String,
}

impl fmt::Display for PageFailure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "cannot convert {}: {}; --keep-going leaves such pages out", self.page, self.cause)
    }
}

impl std::error::Error for PageFailure {}
