//! Names the inputs of a book that has several. The names are part of every URL, so they come only from
//! what the user wrote: never from the folder that a job runs in, nor from the target of a link.

use crate::options::Options;
use crate::paths::{folded, portable};
use crate::source::{Input, archive_stem};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::{Component, Path};

/// Folder names that say nothing about whose docs they hold.
const COMMON_NAMES: [&str; 11] =
    ["html", "api", "apidocs", "javadoc", "doc", "docs", "site", "target", "build", "doxygen", "out"];
/// For an input that was given as `.`, or as single pages here.
const NAMELESS: &str = "site";

/// The name of each input's folder. A single input that has not been given one needs none.
pub fn of(inputs: &[Input], options: &Options) -> Result<Vec<String>> {
    let given: Vec<_> = inputs.iter().map(|input| options.name_of(input)).collect();
    if given == [None] {
        return Ok(vec![String::new()]);
    }
    let mut taken = BTreeSet::new();
    for name in given.iter().flatten() {
        ensure!(taken.insert(folded(name)), "--name gives two inputs the name {name}");
    }
    let paths: Vec<_> = inputs.iter().map(|input| steps(&input.as_written)).collect();
    let shared = (0..)
        .take_while(|at| paths.iter().all(|path| *at < path.len() && path[*at] == paths[0][*at]))
        .count();
    let names = given.into_iter().zip(inputs).zip(&paths).map(|((given, input), path)| match given {
        Some(name) => name.to_owned(),
        None => telling_name(&path[shared.max(steps_to_working_folder(&input.as_written))..], &mut taken),
    });
    Ok(names.collect())
}

fn steps(path: &Path) -> Vec<Component<'_>> {
    path.components().filter(|step| *step != Component::CurDir).collect()
}

fn steps_to_working_folder(path: &Path) -> usize {
    let here = path.ancestors().find(|above| same_file::is_same_file(above, ".").unwrap_or(false));
    here.map_or(0, |here| steps(here).len())
}

/// The last name on the path that tells an input from the others.
fn telling_name(path: &[Component], taken: &mut BTreeSet<String>) -> String {
    let mut names: Vec<_> = path
        .iter()
        .rev()
        .take_while(|step| matches!(step, Component::Normal(_)))
        .map(|step| archive_stem(&step.as_os_str().to_string_lossy()).to_owned())
        .collect();
    let short = names
        .iter()
        .find(|name| !COMMON_NAMES.contains(&name.to_lowercase().as_str()))
        .map(|name| portable(name));
    names.reverse();
    let whole = if names.is_empty() { NAMELESS.to_owned() } else { portable(&names.join("-")) };
    let numbered = (2..).map(|number| format!("{whole}-{number}"));
    short
        .into_iter()
        .chain([whole.clone()])
        .chain(numbered)
        .find(|name| taken.insert(folded(name)))
        .unwrap_or_default()
}
