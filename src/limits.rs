//! Bounds on what an input may ask for, each far above real use.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A number of bytes. As text it may end in `K`, `M` or `G`, for powers of 1024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "SizeText", into = "String")]
pub struct ByteSize(pub u64);

const UNITS: [(char, u32); 3] = [('G', 30), ('M', 20), ('K', 10)];

impl FromStr for ByteSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let upper = text.trim().to_ascii_uppercase();
        let number = upper.trim_end_matches('B').trim_end_matches('I');
        let scaled = UNITS.iter().find_map(|(unit, shift)| Some((number.strip_suffix(*unit)?, *shift)));
        let (digits, shift) = scaled.unwrap_or((number, 0));
        let bytes = digits.trim().parse::<u64>().ok().and_then(|count| count.checked_mul(1 << shift));
        bytes.map(Self).ok_or_else(|| format!("`{text}` is not a size such as 500K, 64M or 2G"))
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match UNITS.iter().find(|(_, shift)| self.0.trailing_zeros() >= *shift) {
            Some((unit, shift)) => write!(out, "{}{unit}", self.0 >> shift),
            None => write!(out, "{}", self.0),
        }
    }
}

impl From<ByteSize> for String {
    fn from(size: ByteSize) -> Self {
        size.to_string()
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a size such as \"64M\"")]
enum SizeText {
    Bytes(u64),
    Text(String),
}

impl TryFrom<SizeText> for ByteSize {
    type Error = String;

    fn try_from(size: SizeText) -> Result<Self, String> {
        match size {
            SizeText::Bytes(bytes) => Ok(Self(bytes)),
            SizeText::Text(text) => text.parse(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub max_page_size: ByteSize,
    pub max_depth: usize,
    pub max_pages: usize,
    pub max_unpacked_size: ByteSize,
    pub max_growth: usize,
}

impl Limits {
    /// How many bytes of tree or of Markdown a page of `size` bytes may make.
    pub fn output_allowance(&self, size: usize) -> usize {
        /// Lets a small page have a large frame, or a listing that starts at a late line.
        const SMALLEST_PAGE: usize = 32 << 10;
        size.max(SMALLEST_PAGE).saturating_mul(self.max_growth)
    }
}

/// Counts the bytes of output that a page asks for without holding them.
pub struct Budget {
    /// None once the page has asked for too much.
    left: Option<usize>,
    max_growth: usize,
}

impl Budget {
    pub fn new(limits: &Limits, page_size: usize) -> Self {
        Self { left: Some(limits.output_allowance(page_size)), max_growth: limits.max_growth }
    }

    /// False past the limit.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.left = self.left.and_then(|left| left.checked_sub(bytes));
        self.left.is_some()
    }

    pub fn check(&self) -> Result<(), Exceeded> {
        self.left.map(drop).ok_or(Exceeded::Growth(self.max_growth))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Exceeded {
    PageSize(ByteSize),
    Depth(usize),
    Pages(usize),
    UnpackedSize(ByteSize),
    Growth(usize),
}

impl fmt::Display for Exceeded {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PageSize(size) => write!(out, "it is larger than the limit of {size} (--max-page-size)"),
            Self::Depth(depth) => {
                write!(out, "its elements nest deeper than the limit of {depth} (--max-depth)")
            }
            Self::Pages(pages) => write!(out, "there are more pages than the limit of {pages} (--max-pages)"),
            Self::UnpackedSize(size) => {
                write!(out, "it holds more than the limit of {size} (--max-unpacked-size)")
            }
            Self::Growth(times) => write!(
                out,
                "its table spans, line numbers or nesting would make it grow past the limit of {times} times its size (--max-growth)"
            ),
        }
    }
}

impl std::error::Error for Exceeded {}
