//! Tells a page that was cut off from one whose footer never closes it.

use crate::util::most_common;

pub const CUT_OFF: &str = "it is cut off, as if its generator had crashed";
/// How much of a page's end is compared with that of other pages.
const TAIL_LENGTH: usize = 24;

#[derive(Clone, PartialEq, Eq)]
pub enum PageEnd {
    /// It has `</body>` or `</html>`.
    Closed,
    /// It has neither, and all of its boxes end.
    Balanced(String),
    /// It has neither, and a box is still open.
    Open(String),
    /// It ends within a tag or a comment.
    Broken,
}

impl PageEnd {
    pub fn of(html: &str) -> Self {
        let bytes = html.as_bytes();
        let starts = |at: usize, tag: &str| {
            bytes.get(at..at + tag.len()).is_some_and(|own| own.eq_ignore_ascii_case(tag.as_bytes()))
        };
        let tags = || memchr::memrchr_iter(b'<', bytes);
        if tags().any(|at| starts(at, "</html") || starts(at, "</body")) {
            return Self::Closed;
        }
        let is_in_tag = html.rfind('<') > html.rfind('>');
        if is_in_tag || html.rfind("<!--") > html.rfind("-->") {
            return Self::Broken;
        }
        let count = |tag: String| tags().filter(|at| starts(*at, &tag)).count();
        let is_open = ["div", "table", "pre", "main", "script"]
            .iter()
            .any(|name| count(format!("<{name}")) > count(format!("</{name}")));
        // Digits are left out, since a footer may end in a time stamp.
        let tail = html
            .chars()
            .rev()
            .filter(|c| !c.is_whitespace() && !c.is_ascii_digit())
            .take(TAIL_LENGTH)
            .collect();
        if is_open { Self::Open(tail) } else { Self::Balanced(tail) }
    }

    fn tail(&self) -> Option<&str> {
        match self {
            Self::Balanced(tail) | Self::Open(tail) => Some(tail),
            Self::Closed | Self::Broken => None,
        }
    }
}

/// How most generated pages of one site end.
pub struct UsualEnd<'a> {
    is_closed: bool,
    tail: Option<&'a str>,
}

impl<'a> UsualEnd<'a> {
    pub fn of(ends: &[&'a PageEnd]) -> Self {
        let is_most = |count: usize| count * 2 > ends.len();
        let tails = || ends.iter().filter_map(|end| end.tail());
        let is_shared = |tail: &&str| ends.len() > 1 && is_most(tails().filter(|each| each == tail).count());
        Self {
            is_closed: is_most(ends.iter().filter(|end| ***end == PageEnd::Closed).count()),
            tail: most_common(tails()).filter(is_shared),
        }
    }

    pub fn is_cut_off(&self, end: &PageEnd) -> bool {
        match end {
            PageEnd::Closed => false,
            PageEnd::Broken => true,
            PageEnd::Balanced(_) => self.is_closed,
            PageEnd::Open(tail) => self.tail != Some(tail),
        }
    }
}

/// Whether text starts as a whole HTML page does.
pub fn opens_as_document(html: &str) -> bool {
    let start = crate::util::truncated(html.trim_start(), 5).to_ascii_lowercase();
    ["<!doc", "<html", "<?xml"].iter().any(|opening| opening.starts_with(&start))
}
