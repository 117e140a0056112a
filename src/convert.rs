//! One run, from the inputs to the output folder: read, plan, write, commit, render.

use crate::api::{self, ApiChanges, Detail, Symbol};
use crate::finding::{Finding, FindingKind};
use crate::options::Options;
use crate::output::{Project, SideFiles};
use crate::plan::Plan;
use crate::progress::Progress;
use crate::read_api;
use crate::readers;
use crate::report::{Outcome, Report};
use crate::source::Catalog;
use crate::targets::{Book, Job, Target, Template, mdbook};
use anyhow::{Context, Result};
use std::collections::BTreeMap;

/// The stack that one level of nesting may take, with room to spare.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) { 32 << 10 } else { 8 << 10 };
const SMALLEST_STACK: usize = 8 << 20;

/// Converts the inputs into an mdBook project, as the command does.
///
/// # Errors
/// If the run could not be made. The output folder is then as it was.
pub fn convert(options: &Options) -> Result<Report> {
    convert_with_progress(options, &())
}

/// Like [`convert`], and tells `progress` how far it has come.
///
/// # Errors
/// If the run could not be made. The output folder is then as it was.
pub fn convert_with_progress(options: &Options, progress: &dyn Progress) -> Result<Report> {
    let options = &Options { build: options.build || options.release.is_some(), ..options.clone() };
    let files = SideFiles::check(options)?;
    on_threads(options, || run(options, &files, progress)).inspect_err(|error| files.write_error(error))
}

/// The symbols of the inputs, as [`Options::api`] would write them. Nothing is written.
///
/// # Errors
/// If the inputs cannot be read.
pub fn symbols(options: &Options) -> Result<Vec<Symbol>> {
    // It needs no output folder.
    Options { output: Some(Default::default()), build: false, ..options.clone() }.validate()?;
    on_threads(options, || read_api::of_inputs(options))
}

fn on_threads<T: Send>(options: &Options, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let stack = options.max_depth.saturating_mul(STACK_PER_LEVEL).max(SMALLEST_STACK);
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).stack_size(stack).build();
    threads.context("cannot start threads; lower --threads or --max-depth")?.install(work)
}

/// What staging leaves for the end of the run.
#[derive(Default)]
struct Staged {
    /// How many pages each input has.
    pages: BTreeMap<String, usize>,
    symbols: Vec<Symbol>,
    changes_text: Option<String>,
}

fn run(options: &Options, files: &SideFiles, progress: &dyn Progress) -> Result<Report> {
    let output = options.validate()?;
    let template = Template::load(options.template.as_deref())?;
    let mut project = Project::open(output, files, options, progress)?;
    let layout = (Target::of(options).rules().layout)(&project, options)?;
    project.claim(&layout.source).with_context(|| format!("cannot write to {}", output.display()))?;
    project.refuse_overlap(&options.inputs, &layout.own_folders())?;
    let book = Book { options, template: &template, layout: &layout, project: &project };

    if options.build {
        mdbook::releases::refuse_clash(&book)?;
    }
    if options.only_builds() {
        return build_as_it_stands(&book, files, progress);
    }
    let mut report = Report::default();
    let Staged { pages, symbols, changes_text } = if options.remove {
        mdbook::remove_api(&book).map(|()| Staged::default())
    } else {
        stage(&book, progress, &mut report)
    }?;
    let pending = project.changes(pages, &mut report)?;
    let write_reports = |report: &Report| {
        if let Some((file, text)) = files.changes.as_ref().zip(changes_text.as_ref()) {
            file.write(text)?;
        }
        files.write_report(report)
    };

    let mut commit = None;
    if rejection(&mut report, options).is_none() && !options.check {
        commit = Some(project.commit(&pending)?);
    }
    let is_current = |report: &Report| report.chapters.is_empty() && report.other_files.is_empty();
    let mut built = Vec::new();
    if options.build && (commit.is_some() || options.check && is_current(&report)) {
        built = mdbook::build(&book, progress, &mut report)?;
    }

    if let Some(outcome) = rejection(&mut report, options) {
        report.outcome = outcome;
    } else if let Some(mut commit) = commit {
        built.iter().try_for_each(|part| part.publish(&mut commit.moves))?;
        report.book = options.build.then(|| book.front_page());
        // While the commit can still be undone, so that an error means that nothing changed.
        write_reports(&report)?;
        if let Some(file) = files.api.as_ref().filter(|_| !options.remove) {
            file.write(&api::to_json(&symbols)?)?;
        }
        return commit.finish().map(|()| report);
    } else {
        built.iter().for_each(|part| part.list_changes(project.root(), &mut report.other_files));
        report.outcome = if is_current(&report) { Outcome::UpToDate } else { Outcome::OutOfDate };
    }
    write_reports(&report).map(|()| report)
}

/// Writes only the built book.
fn build_as_it_stands(book: &Book, files: &SideFiles, progress: &dyn Progress) -> Result<Report> {
    let mut report = Report::default();
    let built = mdbook::build(book, progress, &mut report)?;
    let mut moves = book.project.moves()?;
    if let Some(outcome) = rejection(&mut report, book.options) {
        report.outcome = outcome;
    } else if book.options.check {
        built.iter().for_each(|part| part.list_changes(book.project.root(), &mut report.other_files));
        report.outcome = if report.other_files.is_empty() { Outcome::UpToDate } else { Outcome::OutOfDate };
    } else {
        built.iter().try_for_each(|part| part.publish(&mut moves))?;
        report.book = Some(book.front_page());
    }
    files.write_report(&report)?;
    moves.keep();
    Ok(report)
}

/// Converts the inputs and offers every file to the project.
fn stage(book: &Book, progress: &dyn Progress, report: &mut Report) -> Result<Staged> {
    let Book { options, project, layout, .. } = *book;
    // First, so that only its symbols are held while the inputs are read.
    let old = options.since.as_ref().map(|old| read_api::since(old, options)).transpose()?;
    let own =
        [project.root().to_owned(), project.root().join(&layout.build).canonicalize().unwrap_or_default()];
    let catalog = Catalog::open(&options.inputs, &own, &options.limits())?;
    for path in &catalog.outside {
        report.findings.push(Finding::new(FindingKind::OutsideSite, path, "it leads out of the input"));
    }
    let sites = readers::read(&catalog, options, progress, &mut report.findings)?;
    let counts = sites.pages_of_inputs();
    report.pages = counts.values().sum();
    project.refuse_shrinking(&counts)?;
    let rules = Target::of(options).rules();
    let labels = book.template.labels(&sites)?;
    let plan = Plan::new(&catalog, &sites, &rules.naming, &labels, options)?;
    let detail = match (options.api.is_some() || old.is_some(), options.plain) {
        (true, _) => Some(Detail::Whole),
        (false, false) => Some(Detail::Names),
        (false, true) => None,
    };
    let job = Job { book, catalog: &catalog, plan: &plan, labels: &labels, detail, options, progress };
    let compare = |new: &[Symbol]| old.map(|old| ApiChanges::between(old.as_deref().unwrap_or(new), new));
    let mut symbols = job.write(rules, compare, report)?;
    let changes = report.api.as_ref().filter(|_| options.changes.is_some());
    let changes_text = changes.and_then(|changes| job.changes_text(changes));
    // A large site is millions of allocations, which the run need not wait for.
    let unused = if options.api.is_some() { Vec::new() } else { std::mem::take(&mut symbols) };
    rayon::spawn(move || drop(unused));
    drop(plan);
    rayon::spawn(move || drop((sites, catalog)));
    Ok(Staged { pages: counts, symbols, changes_text })
}

/// Why nothing may be written, if that is so.
fn rejection(report: &mut Report, options: &Options) -> Option<Outcome> {
    report.findings.sort();
    report.findings.dedup();
    let has_change = |api: &ApiChanges| options.fail_on.iter().any(|change| !api.symbols(*change).is_empty());
    if report.api.as_ref().is_some_and(has_change) {
        Some(Outcome::ApiChanged)
    } else if options.strict && report.findings.iter().any(|finding| !options.allow.contains(&finding.kind)) {
        Some(Outcome::Rejected)
    } else {
        None
    }
}
