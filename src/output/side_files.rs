//! The files that `--report`, `--api` and `--changes` name. They are checked before anything changes.

use super::manifest::MANIFEST;
use crate::finding::{Finding, FindingKind, PageFailure};
use crate::options::Options;
use crate::report::Report;
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use std::io;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

/// The first line of a `--changes` file. A job can find its earlier comment by it.
pub const CHANGES_MARK: &str = "<!-- apibook:changes -->";

#[derive(Clone, Copy, Debug)]
enum Kind {
    Report,
    Api,
    Changes,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Report => "the report",
            Self::Api => "the list of symbols",
            Self::Changes => "the list of changes",
        }
    }

    fn made(self, content: &[u8]) -> bool {
        match self {
            Self::Report => serde_json::from_slice::<Value>(content)
                .is_ok_and(|json| json["outcome"].is_string() && json["findings"].is_array()),
            Self::Api => crate::api::is_api_file(content),
            Self::Changes => content.starts_with(CHANGES_MARK.as_bytes()),
        }
    }
}

pub struct SideFile {
    kind: Kind,
    /// With no link in it.
    path: PathBuf,
    /// Whether it lies where a file of another kind must not be overwritten.
    is_guarded: bool,
}

pub struct SideFiles {
    report: Option<SideFile>,
    pub api: Option<SideFile>,
    pub changes: Option<SideFile>,
}

/// The error of a side file that would take the place of another file.
#[derive(Debug)]
pub struct InTheWay(pub PathBuf);

impl fmt::Display for InTheWay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "--report, --api or --changes would overwrite {}, which holds something else; choose another name",
            self.0.display()
        )
    }
}

impl std::error::Error for InTheWay {}

/// A pipe or a terminal holds nothing to lose.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

impl SideFile {
    fn check(kind: Kind, given: Option<&Path>, options: &Options) -> Result<Option<Self>> {
        let Some(given) = given else { return Ok(None) };
        if is_stream(given) {
            return Ok(Some(Self { kind, path: given.to_owned(), is_guarded: false }));
        }
        let check = || {
            let path = resolved(given)?;
            let is_in = |folder: &PathBuf| resolved(folder).is_ok_and(|folder| path.starts_with(folder));
            let is_guarded = !matches!(kind, Kind::Report)
                || options
                    .inputs
                    .iter()
                    .chain(&options.output)
                    .chain(&options.template)
                    .chain(&options.since)
                    .any(is_in)
                || path.extension().is_some_and(|ending| ending == "toml");
            ensure!(!path.is_dir(), "it is a folder");
            let file = Self { kind, path: path.clone(), is_guarded };
            file.refuse_other()?;
            if path.exists() {
                fs::File::options().append(true).open(&path)?;
            } else if !options.output.iter().any(is_in) {
                fs::File::create_new(&path)?;
                fs::remove_file(&path)?;
            }
            Ok(Some(file))
        };
        check().with_context(|| format!("cannot write {} {}", kind.noun(), given.display()))
    }

    fn refuse_other(&self) -> Result<()> {
        let holds_other =
            || fs::read(&self.path).is_ok_and(|found| !found.is_empty() && !self.kind.made(&found));
        if self.is_guarded && holds_other() || self.path.ends_with(MANIFEST) {
            bail!(InTheWay(self.path.clone()));
        }
        Ok(())
    }

    pub fn write(&self, content: &str) -> Result<()> {
        let path = &self.path;
        let write = || {
            // It may lie in an output folder that a rejected first run does not leave.
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            if !matches!(self.kind, Kind::Api) || is_stream(path) {
                return fs::write(path, content);
            }
            // The next run compares with it, so it is never left half written.
            let next = path.with_added_extension("apibook-next");
            fs::write(&next, content)
                .and_then(|()| fs::rename(&next, path))
                .inspect_err(|_| _ = fs::remove_file(&next))
        };
        write().with_context(|| format!("cannot write {} {}", self.kind.noun(), path.display()))
    }
}

impl SideFiles {
    pub fn check(options: &Options) -> Result<Self> {
        let files = Self {
            report: SideFile::check(Kind::Report, options.report.as_deref(), options)?,
            api: SideFile::check(Kind::Api, options.api.as_deref(), options)?,
            changes: SideFile::check(Kind::Changes, options.changes.as_deref(), options)?,
        };
        let paths = files.paths();
        for (number, path) in paths.iter().enumerate() {
            ensure!(
                is_stream(path) || !paths[..number].contains(path),
                "--report, --api and --changes each need a file of their own, but two name {}",
                path.display()
            );
        }
        Ok(files)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        [&self.report, &self.api, &self.changes].into_iter().flatten().map(|file| file.path.clone()).collect()
    }

    pub fn write_report(&self, report: &Report) -> Result<()> {
        if self.report.is_none() {
            return Ok(());
        }
        self.write_json(&serde_json::to_value(report)?)
    }

    pub fn write_error(&self, error: &anyhow::Error) {
        if error.is::<InTheWay>() {
            return;
        }
        let failure = error.downcast_ref::<PageFailure>();
        let page =
            failure.map(|failure| Finding::new(FindingKind::FailedPage, &failure.page, &failure.cause));
        // The error itself is what the caller needs to hear of.
        _ = self.write_json(
            &json!({ "outcome": "error", "error": format!("{error:#}"), "findings": page.as_slice() }),
        );
    }

    fn write_json(&self, json: &Value) -> Result<()> {
        self.report.as_ref().map_or(Ok(()), |file| file.write(&format!("{json:#}\n")))
    }
}

/// Whether an earlier run wrote this as a side file.
pub fn is_side_file(path: &Path) -> bool {
    let mut first = [0];
    let could_be = path.is_file()
        && fs::File::open(path).and_then(|mut file| io::Read::read_exact(&mut file, &mut first)).is_ok()
        && b"{<".contains(&first[0]);
    could_be
        && fs::read(path).is_ok_and(|content| {
            [Kind::Changes, Kind::Api, Kind::Report].iter().any(|kind| kind.made(&content))
        })
}

/// An absolute path with no link in it, also for a file that is not there yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Err(_), Some((folder, name))) => Ok(resolved(folder)?.join(name)),
        (found, _) => found,
    }
}
