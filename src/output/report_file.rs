//! The file that `--report` names. It is checked before anything changes.

use super::manifest::MANIFEST;
use crate::finding::{Finding, FindingKind, PageFailure};
use crate::options::Options;
use crate::report::Report;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

pub struct ReportFile(Option<PathBuf>);

/// The error of a report that would take the place of another file.
#[derive(Debug)]
pub struct InTheWay(pub PathBuf);

impl fmt::Display for InTheWay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "the report would overwrite {}, a file of the input or the project; choose another name",
            self.0.display()
        )
    }
}

impl std::error::Error for InTheWay {}

impl ReportFile {
    pub fn check(options: &Options) -> Result<Self> {
        let Some(given) = &options.report else { return Ok(Self(None)) };
        let check = || {
            // A pipe or a terminal holds nothing to lose.
            if fs::metadata(given).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
                return Ok(given.clone());
            }
            let path = resolved(given)?;
            let is_in = |folder: &PathBuf| resolved(folder).is_ok_and(|folder| path.starts_with(folder));
            let is_precious =
                options.inputs.iter().chain(&options.output).chain(&options.template).any(is_in)
                    || path.extension().is_some_and(|ending| ending == "toml");
            let holds_other = fs::metadata(&path).is_ok_and(|found| found.len() > 0) && !is_report(&path);
            ensure!(!path.is_dir(), "it is a folder");
            if is_precious && holds_other || path.ends_with(MANIFEST) {
                bail!(InTheWay(given.clone()));
            }
            if path.exists() {
                fs::File::options().append(true).open(&path)?;
            } else if !options.output.iter().any(is_in) {
                fs::File::create_new(&path)?;
                fs::remove_file(&path)?;
            }
            Ok(path)
        };
        check()
            .map(|path| Self(Some(path)))
            .with_context(|| format!("cannot write the report {}", given.display()))
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    pub fn write(&self, report: &Report) -> Result<()> {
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
        let Some(path) = &self.0 else { return Ok(()) };
        // It may lie in an output folder that a rejected first run does not leave.
        fs::create_dir_all(path.parent().unwrap_or(path))
            .and_then(|()| fs::write(path, format!("{json:#}\n")))
            .with_context(|| format!("cannot write the report {}", path.display()))
    }
}

/// Whether an earlier run wrote this file as its report.
pub fn is_report(path: &Path) -> bool {
    let mut first = [0];
    let is_json = path.is_file()
        && fs::File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_ok()
        && first == *b"{";
    let json = || serde_json::from_slice::<Value>(&fs::read(path).ok()?).ok();
    is_json && json().is_some_and(|json| json["outcome"].is_string() && json["findings"].is_array())
}

/// An absolute path with no link in it, also for a file that is not there yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Err(_), Some((folder, name))) => Ok(resolved(folder)?.join(name)),
        (found, _) => found,
    }
}
