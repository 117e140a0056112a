//! How the targets' Markdown differs. The writer is the same for all.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub grammar: Grammar,
    /// Whether `{{#include ..}}` and its kin are commands.
    pub has_includes: bool,
    pub smart_punctuation: SmartPunctuation,
    /// Whether a picture can have an image map.
    pub has_image_maps: bool,
    /// Whether a relative address works in HTML. A site generator rewrites only those in Markdown.
    pub has_html_links: bool,
    /// Whether `{#id}` gives a heading its id. Otherwise the id comes from the heading's text.
    pub has_heading_ids: bool,
    pub notes: Notes,
    pub formulas: Formulas,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    /// CommonMark with GitHub's tables, strikethrough and links from bare URLs.
    GitHub,
    /// The same with directives, which start with a colon.
    Remark,
    /// Blocks nest by four spaces, a backslash escapes only some signs, and braces hold attributes.
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SmartPunctuation {
    Never,
    /// A person may turn it on, so `--flag` is escaped.
    Off,
    /// Straight quotes and `...` need escaping too.
    On,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notes {
    /// `> [!NOTE]`
    Quoted,
    /// `!!! note`, and `??? info` for a fold.
    Indented,
    /// `:::note`
    Fenced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formulas {
    /// A `math` fence, or a code span between dollar signs.
    InCode,
    /// Between dollar signs.
    Bare,
}

impl Dialect {
    pub const GITHUB: Self = Self {
        grammar: Grammar::GitHub,
        has_includes: false,
        smart_punctuation: SmartPunctuation::Never,
        has_image_maps: false,
        has_html_links: true,
        has_heading_ids: false,
        notes: Notes::Quoted,
        formulas: Formulas::InCode,
    };
    /// With it, text is safe on GitHub and under most settings of mdBook.
    pub const CAREFUL: Self = Self {
        has_includes: true,
        smart_punctuation: SmartPunctuation::Off,
        has_image_maps: true,
        ..Self::GITHUB
    };
    pub const MKDOCS: Self = Self {
        grammar: Grammar::Python,
        has_html_links: false,
        has_heading_ids: true,
        notes: Notes::Indented,
        formulas: Formulas::Bare,
        ..Self::GITHUB
    };
    pub const DOCUSAURUS: Self = Self { grammar: Grammar::Remark, notes: Notes::Fenced, ..Self::MKDOCS };

    pub(super) fn is_python(self) -> bool {
        self.grammar == Grammar::Python
    }
}
