//! Where things are in the project, which its book.toml may say.

use super::config::BOOK_TOML;
use crate::markdown::Dialect;
use crate::options::Options;
use crate::output::Project;
use crate::source::href;
use anyhow::{Context, Result, ensure};

pub struct Layout {
    /// The folder of the Markdown tree, with its closing slash.
    pub source: String,
    /// The folder of the built book, with its closing slash.
    pub build: String,
    pub dialect: Dialect,
}

impl Layout {
    pub fn of(project: &Project, options: &Options) -> Result<Self> {
        if options.plain {
            return Ok(Self { source: String::new(), build: String::new(), dialect: Dialect::GitHub });
        }
        let text = project.read_text(BOOK_TOML)?;
        ensure!(
            text.is_some() || options.into.is_none(),
            "--into adds to a book, but {} has no {BOOK_TOML}",
            project.root().display()
        );
        let config: toml::Table =
            text.unwrap_or_default().parse().with_context(|| format!("cannot read {BOOK_TOML}"))?;
        let setting = |path: &str| {
            path.split('.')
                .try_fold(None, |found: Option<&toml::Value>, key| {
                    found.map_or(config.get(key), |table| table.get(key)).map(Some)
                })
                .flatten()
        };
        let folder = |key: &str, default: &str| -> Result<String> {
            let given = setting(key).and_then(toml::Value::as_str).unwrap_or(default);
            let inside = href::join("", given).filter(|path| !path.contains(':'));
            let path = inside.with_context(|| {
                format!("{key} in {BOOK_TOML} is {given}, which leads out of the output folder")
            })?;
            Ok(if path.is_empty() { path } else { path + "/" })
        };
        let source = folder("book.src", "src")?;
        let build = folder("build.build-dir", "book")
            .or_else(|error| if options.build { Err(error) } else { Ok("book/".to_owned()) })?;
        if options.build && !options.check {
            let is_apart = !build.starts_with(&source) && !source.starts_with(&build);
            ensure!(
                is_apart,
                "--build needs book.src and build.build-dir in {BOOK_TOML} to be two separate folders"
            );
            project.refuse_foreign_build(&build)?;
        }
        // mdBook's own default is on; our book.toml turns it off.
        let is_smart = setting("output.html.smart-punctuation")
            .and_then(toml::Value::as_bool)
            .unwrap_or(options.into.is_some());
        Ok(Self { source, build, dialect: if is_smart { Dialect::SmartBook } else { Dialect::Book } })
    }

    /// The folders that a run writes to.
    pub fn own_folders(&self) -> [&str; 2] {
        [&self.source, &self.build]
    }
}
