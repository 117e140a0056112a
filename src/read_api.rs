//! Reads an API without writing a book: the older one of `--since`, or any for a caller of the library.

use crate::api::{self, Detail, Symbol};
use crate::options::Options;
use crate::output::resolved;
use crate::plan::Plan;
use crate::readers;
use crate::source::Catalog;
use crate::targets::{Target, Template};
use anyhow::{Context, Result};
use std::path::Path;

pub fn of_inputs(options: &Options) -> Result<Vec<Symbol>> {
    let catalog = Catalog::open(&options.inputs, &[], &options.limits())?;
    let sites = readers::read(&catalog, options, &(), &mut Vec::new())?;
    let labels = Template::load(None)?.labels(&sites)?;
    api::list(
        &Plan::new(&catalog, &sites, &Target::of(options).rules().naming, &labels, options)?,
        Detail::Whole,
    )
}

/// None on the first run of a job that compares with its own `--api` file.
pub fn since(old: &Path, options: &Options) -> Result<Option<Vec<Symbol>>> {
    let is_own = options.api.as_ref().is_some_and(|api| resolved(api).ok() == resolved(old).ok());
    if is_own && !old.exists() {
        return Ok(None);
    }
    let symbols = if is_own || old.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
        std::fs::read(old).map_err(Into::into).and_then(|bytes| api::from_json(&bytes))
    } else {
        // The same filters apply, so that what is left out of the book does not count as removed.
        of_inputs(&Options {
            inputs: vec![old.to_owned()],
            name: Vec::new(),
            old_url: Vec::new(),
            ..options.clone()
        })
    };
    symbols.map(Some).with_context(|| format!("cannot compare with {}", old.display()))
}
