//! Reads the API out of each generator's HTML. A generator is a folder here, and an arm of [`Generator`].

mod common;
mod doxygen;
mod ending;
mod hand_written;
mod input_names;
mod javadoc;
mod page;
mod pages;
mod sites;

use crate::dom::{Clue, Markup};
use crate::finding::Finding;
use crate::limits::Exceeded;
use crate::model::{Entry, Labels, LinkRules, Sites};
use crate::options::Options;
use crate::paths::CatalogPath;
use crate::progress::Progress;
use crate::source::Catalog;
use anyhow::Result;
use clap::ValueEnum;
use common::{Content, HelperOutline, Outline, SiteOutline, Source};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ValueEnum)]
enum Generator {
    Doxygen,
    Javadoc,
}

/// A page that no generator made has rules too.
fn reader(generator: Option<Generator>) -> &'static Reader {
    match generator {
        Some(Generator::Doxygen) => &doxygen::READER,
        Some(Generator::Javadoc) => &javadoc::READER,
        None => &hand_written::READER,
    }
}

/// A generator's rules, in the order in which they are used.
struct Reader {
    name: &'static str,
    /// Whether a comment or a tag at the start of the page at this path is its work.
    recognises: fn(&Clue, &str) -> bool,
    /// What the parser needs to know, for the page at this path.
    markup: fn(&str) -> &'static dyn Markup,
    /// What a page leads to, if it only serves the site.
    helper: fn(&Source) -> Option<HelperOutline>,
    read: fn(&Source) -> Result<(Outline, Content), Exceeded>,
    /// The stem of the front page where index.html is a frameset or a redirect.
    front_page: &'static str,
    arrange: fn(&SiteOutline, &mut Vec<Finding>) -> Vec<Entry>,
    /// The path in the sources of each listing, given the site's entries.
    source_paths: fn(&SiteOutline, &[Entry]) -> BTreeMap<CatalogPath, String>,
    /// The site's own words for our labels.
    labels: fn(&SiteOutline) -> Labels,
    link_rules: LinkRules,
    has_readable_paths: bool,
    /// Whether other projects read a file of this name in order to link to the site.
    is_linking_file: fn(&str) -> bool,
    /// A drawing of its own that needs a script, as one that needs none.
    still_drawing: fn(&str) -> Option<String>,
}

impl Generator {
    fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }
}

pub fn read(
    catalog: &Catalog,
    options: &Options,
    progress: &dyn Progress,
    findings: &mut Vec<Finding>,
) -> Result<Sites> {
    let pages = pages::read(catalog, options, progress, findings)?;
    sites::find(catalog, pages, options, findings)
}

/// The drawing in an SVG file that shows nothing without its generator's script.
pub fn still_drawing(svg: &str) -> Option<String> {
    Generator::all().find_map(|generator| (reader(Some(generator)).still_drawing)(svg))
}
