//! What the parser has to be told about a generator's markup.

use super::tokens::StartTag;

pub trait Markup {
    /// Whether the element is skipped with all that it holds.
    fn is_chrome(&self, _: &StartTag) -> bool {
        false
    }

    fn boundary(&self, _: &StartTag) -> Option<Boundary> {
        None
    }

    fn code_part(&self, _: &StartTag) -> Option<CodePart> {
        None
    }

    /// Whether this comment follows the box of a page's content.
    fn ends_content(&self, _comment: &str) -> bool {
        false
    }

    /// Whether an anchor in code only numbers a line.
    fn is_line_anchor(&self, _: &str) -> bool {
        false
    }
}

/// Markup that means only what HTML says.
pub struct PlainHtml;

impl Markup for PlainHtml {}

/// An element that only a generator writes, where what an author left open ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boundary {
    /// Ends styles and code. It may stand in one of the generator's own tables.
    Styles,
    /// Also ends tables, and the comment that they kept from ending.
    Comment,
}

/// What an element is to a block of code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CodePart {
    /// The block itself, if it is no `pre`. The white space between its lines is not code.
    Lines,
    /// A `pre` that holds text in no programming language.
    Verbatim,
    Line,
    Number,
    /// A line number if it opens a line, and else code.
    LeadingNumber,
    /// A link that the generator made of a name.
    AutomaticLink,
}
