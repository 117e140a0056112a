//! Writes the files of the project. A target is a folder here, and an arm of [`Target`].

mod changes;
mod chapter;
mod contents;
mod job;
mod markers;
pub mod mdbook;
mod plain;
mod template;

pub use job::Job;
pub use template::{Template, write_template};

use crate::api::Symbol;
use crate::markdown::Dialect;
use crate::options::{Flavor, Options};
use crate::output::Project;
use crate::plan::Naming;
use crate::report::Report;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Target {
    MdBook,
    Plain(Flavor),
}

impl Target {
    pub fn of(options: &Options) -> Self {
        if options.plain { Self::Plain(options.flavor) } else { Self::MdBook }
    }

    pub fn rules(self) -> &'static Rules {
        match self {
            Self::MdBook => &mdbook::RULES,
            Self::Plain(flavor) => plain::rules(flavor),
        }
    }
}

pub struct Rules {
    pub layout: fn(&Project, &Options) -> Result<Layout>,
    pub naming: Naming,
    /// What stands before a chapter, given its title and its path.
    front_matter: fn(&str, &str) -> Result<String>,
    /// Writes all but the chapters and their files, given what became of each chapter, and the symbols.
    surround: fn(&Job, &[chapter::Written], &[Symbol], &mut Report) -> Result<()>,
}

/// Where things are in the project, and how its Markdown is read.
pub struct Layout {
    /// The folder of the Markdown tree, with its closing slash.
    pub source: String,
    /// The build folder, from the project's.
    pub build: PathBuf,
    /// The folder of the HTML within that: empty, unless the book has several renderers.
    pub html: &'static str,
    /// Whether a build makes a file for a chapter that has none.
    pub creates_missing: bool,
    pub dialect: Dialect,
}

impl Layout {
    /// The folders that a run writes to, each with the words that name it.
    pub fn own_folders(&self) -> [(&Path, &str); 2] {
        [(Path::new(&self.source), "folder of chapters"), (&self.build, "build-dir")]
    }
}

/// The project that a run writes to.
#[derive(Clone, Copy)]
pub struct Book<'a> {
    pub options: &'a Options,
    pub template: &'a Template,
    pub layout: &'a Layout,
    pub project: &'a Project<'a>,
}

impl Book<'_> {
    /// The folder of the built pages, in the project at `root`.
    pub fn pages_folder(&self, root: &Path) -> PathBuf {
        let within = self.options.release.as_ref().map_or(self.layout.html, |release| &release.0);
        root.join(&self.layout.build).join(within)
    }

    /// That of the built book, by the path that the options give.
    pub fn front_page(&self) -> PathBuf {
        self.pages_folder(&self.options.output.clone().unwrap_or_default()).join("index.html")
    }
}

/// `text` with CR LF, if that is what `model` has.
fn with_line_ends_of(model: &str, text: &str) -> String {
    if model.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text.to_owned() }
}
