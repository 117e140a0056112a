//! The options of a run. One definition serves the command line, apibook.toml and the library.

pub use crate::option_values::{Change, Encoding, Flavor, Folder, FullText, Release, Skip};

use crate::finding::FindingKind;
use crate::limits::{ByteSize, Limits};
use crate::model::PageKind;

use crate::paths::portable;
use crate::source::Input;
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, FromArgMatches};
use globset::{GlobBuilder, GlobSet};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const OUTPUT: &str = "Output";
const JOBS: &str = "Unattended runs";
const API: &str = "The API";
const PAGES: &str = "Reading the input";
const BOOK: &str = "The book";
const LIMITS: &str = "Limits";

/// What to convert, and how. Each field is a flag of the command and a key of apibook.toml.
#[derive(Clone, Debug, Args, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Options {
    /// A site's folder, a .zip, .jar, .war, .tar or .tar.gz of one, or single pages
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The folder of the mdBook project to write
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Also render DIR/book; with no input, only build and check the book that is in DIR
    #[arg(long)]
    pub build: bool,
    /// Migrate once, to edit by hand: write no manifest, no redirects and no unused anchors
    #[arg(long)]
    pub clean: bool,
    /// Add to the book that is in DIR, under this folder of its src/
    #[arg(long, value_name = "FOLDER")]
    pub into: Option<Folder>,
    /// Write nothing and exit 1 if there are warnings
    #[arg(long)]
    pub strict: bool,

    /// Write no mdBook project: only the chapters, their files and their navigation
    #[arg(long, help_heading = OUTPUT)]
    pub plain: bool,
    /// With --plain, where the Markdown is going
    #[arg(long, value_name = "FLAVOR", default_value = "github", help_heading = OUTPUT)]
    pub flavor: Flavor,
    /// With --clean, keep the old URLs working through redirects
    #[arg(long, help_heading = OUTPUT)]
    pub keep_urls: bool,
    /// Name chapters after the source's files
    #[arg(long, help_heading = OUTPUT)]
    pub keep_names: bool,
    /// Take the API that --into names out of the book
    #[arg(long, help_heading = OUTPUT)]
    pub remove: bool,
    /// The folder of an input's chapters, in a book of several inputs
    #[arg(long, value_name = "INPUT=NAME", help_heading = OUTPUT)]
    pub name: Vec<String>,
    /// Write code as HTML with its links in place, for books that are never edited
    #[arg(long, help_heading = OUTPUT)]
    pub linked_code: bool,
    /// Overwrite generated files that were edited by hand
    #[arg(long, help_heading = OUTPUT)]
    pub force: bool,

    /// Build into DIR/book/NAME, beside the other releases there
    #[arg(long, value_name = "NAME", help_heading = JOBS)]
    pub release: Option<Release>,
    /// Write nothing; exit 1 if DIR is out of date
    #[arg(long, help_heading = JOBS)]
    pub check: bool,
    /// Kinds of warning that do not fail a strict run
    #[arg(long, value_name = "KIND", value_delimiter = ',', help_heading = JOBS)]
    pub allow: Vec<FindingKind>,
    /// Write the run's findings and changes as JSON
    #[arg(long, value_name = "FILE", help_heading = JOBS)]
    pub report: Option<PathBuf>,
    /// Accept input with fewer than half as many pages as the last run had
    #[arg(long, help_heading = JOBS)]
    pub allow_shrink: bool,
    /// Leave out pages that cannot be converted, instead of failing
    #[arg(long, help_heading = JOBS)]
    pub keep_going: bool,

    /// Write the API's symbols as JSON
    #[arg(long, value_name = "FILE", help_heading = API)]
    pub api: Option<PathBuf>,
    /// Compare the API with an older site, archive or --api file
    #[arg(long, value_name = "OLD", help_heading = API)]
    pub since: Option<PathBuf>,
    /// Write what --since finds as Markdown, for a pull request
    #[arg(long, value_name = "FILE", help_heading = API)]
    pub changes: Option<PathBuf>,
    /// Write nothing and exit 1 if --since finds these kinds of change
    #[arg(long, value_name = "CHANGE", value_delimiter = ',', help_heading = API)]
    pub fail_on: Vec<Change>,

    /// Kinds of page, or parts of each page, to leave out
    #[arg(long, value_name = "KIND", value_delimiter = ',', help_heading = PAGES)]
    pub skip: Vec<Skip>,
    /// Convert only the pages whose path in the site matches
    #[arg(long, value_name = "GLOB", help_heading = PAGES)]
    pub include: Vec<String>,
    /// Leave out the pages whose path in the site matches
    #[arg(long, value_name = "GLOB", help_heading = PAGES)]
    pub exclude: Vec<String>,
    /// The elements that hold each page's content, for a theme that apibook does not know
    #[arg(long, value_name = "SELECTOR", help_heading = PAGES)]
    pub content: Vec<String>,
    /// Elements to leave out of each page
    #[arg(long, value_name = "SELECTOR", help_heading = PAGES)]
    pub drop: Vec<String>,
    /// Where a site was published: links to pages left out point there, and links to it become links within the book
    #[arg(long, value_name = "[INPUT=]URL", help_heading = PAGES)]
    pub old_url: Vec<String>,
    /// The encoding of pages that declare none [default: what the site's other pages declare, else UTF-8]
    #[arg(long, value_name = "LABEL", help_heading = PAGES)]
    pub encoding: Option<Encoding>,

    /// Where links to the source lead, with {path} and {line} in it [default: the site's listings]
    #[arg(long, value_name = "URL", help_heading = BOOK)]
    pub source_url: Option<String>,
    /// The book's title [default: the site's]
    #[arg(long, value_name = "TEXT", help_heading = BOOK)]
    pub title: Option<String>,
    /// The book's language [default: the site's, else en]
    #[arg(long, value_name = "TAG", help_heading = BOOK)]
    pub language: Option<String>,
    /// Where the book will be published [default: the site's own address, if it states one]
    #[arg(long, value_name = "URL", help_heading = BOOK)]
    pub site_url: Option<String>,
    /// The project's repository [default: the one that the site's header links to]
    #[arg(long, value_name = "URL", help_heading = BOOK)]
    pub repository_url: Option<String>,
    /// Which chapters have their text searched; symbols are always searchable
    #[arg(long, value_name = "WHICH", default_value = "auto", help_heading = BOOK)]
    pub full_text: FullText,
    /// A script of MathJax 3 or 4 to typeset formulas in the browser: a URL, or a path from the book's top
    #[arg(long, value_name = "URL", default_value = "", hide_default_value = true, help_heading = BOOK)]
    pub mathjax: String,
    /// Also write llms.txt, a list of the chapters for language models
    #[arg(long, help_heading = BOOK)]
    pub llms_txt: bool,
    /// A folder whose files replace those of the built-in template
    #[arg(long, value_name = "DIR", help_heading = BOOK)]
    pub template: Option<PathBuf>,

    /// The largest page or script
    #[arg(long, value_name = "SIZE", default_value = "64M", help_heading = LIMITS)]
    pub max_page_size: ByteSize,
    /// The deepest nesting of elements
    #[arg(long, value_name = "N", default_value = "1000", help_heading = LIMITS)]
    pub max_depth: usize,
    /// The most pages in all inputs
    #[arg(long, value_name = "N", default_value = "500000", help_heading = LIMITS)]
    pub max_pages: usize,
    /// The most that an archive may unpack to, and the largest file to copy
    #[arg(long, value_name = "SIZE", default_value = "1G", help_heading = LIMITS)]
    pub max_unpacked_size: ByteSize,
    /// How many times its own size a page may grow
    #[arg(long, value_name = "N", default_value = "50", help_heading = LIMITS)]
    pub max_growth: usize,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    pub threads: Option<usize>,
}

impl Default for Options {
    /// The defaults of the command line.
    fn default() -> Self {
        let matches = Self::augment_args(clap::Command::new("apibook")).get_matches_from(["apibook"]);
        Self::from_arg_matches(&matches).expect("every option has a default")
    }
}

impl Options {
    /// The options that convert one input into the folder `output`.
    pub fn new(input: impl Into<PathBuf>, output: impl Into<PathBuf>) -> Self {
        Self { inputs: vec![input.into()], output: Some(output.into()), ..Self::default() }
    }

    /// Checks the options against each other, and returns the output folder.
    pub(crate) fn validate(&self) -> Result<&Path> {
        /// Offsets into a page are 32 bits wide, and decoding can triple it.
        const LARGEST_PAGE: ByteSize = ByteSize(1 << 30);
        ensure!(
            self.remove || self.build || !self.inputs.is_empty(),
            "no input: name a site, as in `apibook docs/html -o book`, or list `inputs` in apibook.toml"
        );
        if self.only_builds() {
            self.refuse_conversion_options()?;
        }
        ensure!(
            !(self.plain && self.build),
            "--plain writes no book, so there is nothing for --build or --release to build"
        );
        ensure!(!(self.plain && self.into.is_some()), "--plain writes no book, so it cannot go --into one");
        if self.flavor != Flavor::Github {
            ensure!(self.plain, "--flavor needs --plain, since it writes no mdBook project");
            ensure!(
                !self.linked_code,
                "--linked-code does not work in this --flavor, which follows no links in HTML"
            );
            ensure!(
                !self.llms_txt,
                "--llms-txt does not work in this --flavor; use a plugin of the site generator"
            );
        }
        ensure!(self.max_page_size.0 <= LARGEST_PAGE.0, "--max-page-size cannot be above {LARGEST_PAGE}");
        ensure!(
            !self.remove || self.into.is_some(),
            "--remove needs --into FOLDER, to say which API leaves the book"
        );
        ensure!(
            self.since.is_some() || self.fail_on.is_empty() && self.changes.is_none(),
            "--fail-on and --changes need --since OLD, to say what the API is compared with"
        );
        let is_known = |input: &str| self.inputs.iter().any(|known| is_same(known, input));
        if let Some(url) = &self.source_url {
            ensure!(
                url.starts_with("http") && url.contains("{path}"),
                "--source-url {url} is not an http or https URL with {{path}} in it"
            );
        }
        ensure!(
            !(self.plain && self.keep_urls),
            "--plain writes no book, so it has no redirects for --keep-urls"
        );
        for given in &self.name {
            let (input, name) =
                given.rsplit_once('=').with_context(|| format!("--name {given} is not INPUT=NAME"))?;
            ensure!(is_known(input), "--name {given} names something that is not an input");
            ensure!(portable(name) == name, "--name {given}: {name} is not a plain folder name");
        }
        for given in &self.old_url {
            let (input, url) = split_old_url(given);
            ensure!(
                url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https")),
                "--old-url {given} is not an http or https URL"
            );
            ensure!(input.is_none_or(is_known), "--old-url {given} names something that is not an input");
        }
        self.output.as_deref().context("no output folder: give -o DIR, or `output` in apibook.toml")
    }

    /// Whether the run builds the project as it stands, and converts nothing.
    pub(crate) fn only_builds(&self) -> bool {
        self.build && self.inputs.is_empty() && !self.remove
    }

    /// They would be ignored in silence, and may mean that the input was forgotten.
    fn refuse_conversion_options(&self) -> Result<()> {
        const OF_A_BUILD: [&str; 8] =
            ["output", "build", "release", "check", "strict", "allow", "report", "threads"];
        let (given, defaults) = (serde_json::to_value(self)?, serde_json::to_value(Self::default())?);
        for (key, value) in given.as_object().into_iter().flatten() {
            ensure!(
                OF_A_BUILD.contains(&key.as_str()) || *value == defaults[key],
                "--{key} needs an input; with none, --build only builds the book as it stands"
            );
        }
        Ok(())
    }

    pub(crate) fn limits(&self) -> Limits {
        let Self { max_page_size, max_depth, max_pages, max_unpacked_size, max_growth, .. } = *self;
        Limits { max_page_size, max_depth, max_pages, max_unpacked_size, max_growth }
    }

    /// The folder of the Markdown tree that holds all chapters, with its closing slash.
    pub(crate) fn folder(&self) -> &str {
        self.into.as_ref().map_or("", |folder| &folder.0)
    }

    /// The name that `--name` gives an input.
    pub(crate) fn name_of(&self, input: &Input) -> Option<&str> {
        let mut named = self.name.iter().rev().filter_map(|given| given.rsplit_once('='));
        named.find(|(named, _)| input.given.iter().any(|given| is_same(given, named))).map(|(_, name)| name)
    }

    /// With a closing slash.
    pub(crate) fn old_url_of(&self, input: &Input, inputs: usize) -> Result<Option<String>> {
        for (named, url) in self.old_url.iter().rev().map(|given| split_old_url(given)) {
            match named {
                None if inputs > 1 => {
                    bail!("with several inputs, say whose URL it is: --old-url INPUT={url}")
                }
                Some(named) if !input.given.iter().any(|given| is_same(given, named)) => {}
                _ => {
                    return Ok(Some(format!(
                        "{}/",
                        url.trim_end_matches("index.html").trim_end_matches('/')
                    )));
                }
            }
        }
        Ok(None)
    }

    pub(crate) fn filter(&self) -> Result<Filter> {
        let compile = |patterns: &[String]| -> Result<GlobSet> {
            let globs: Result<Vec<_>, _> =
                patterns.iter().map(|pattern| GlobBuilder::new(pattern).build()).collect();
            Ok(GlobSet::new(globs?)?)
        };
        let kinds = self.skip.iter().filter_map(|skip| match skip {
            Skip::Listings => Some(PageKind::Listing),
            Skip::Indexes => Some(PageKind::Index),
            Skip::ClassUse => Some(PageKind::Uses),
            Skip::MemberLists => Some(PageKind::MemberList),
            Skip::Summaries | Skip::Inherited | Skip::SourceLinks => None,
        });
        Ok(Filter {
            kinds: kinds.collect(),
            include: compile(&self.include)?,
            exclude: compile(&self.exclude)?,
        })
    }
}

/// Splits `INPUT=URL`, where the URL may hold a `=` of its own.
pub(crate) fn split_old_url(given: &str) -> (Option<&str>, &str) {
    let named = given.split_once("=http").filter(|(input, _)| !input.contains("://"));
    named.map_or((None, given), |(input, _)| (Some(input), &given[input.len() + 1..]))
}

fn is_same(input: &Path, named: &str) -> bool {
    input == Path::new(named)
        || input
            .canonicalize()
            .is_ok_and(|input| Path::new(named).canonicalize().is_ok_and(|named| named == input))
}

pub(crate) struct Filter {
    kinds: Vec<PageKind>,
    include: GlobSet,
    exclude: GlobSet,
}

impl Filter {
    pub fn keeps(&self, kind: PageKind, path: &str) -> bool {
        !self.kinds.contains(&kind)
            && (self.include.is_empty() || self.include.is_match(path))
            && !self.exclude.is_match(path)
    }
}
