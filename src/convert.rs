//! One run, from the inputs to the output folder: read, plan, write, commit, render.

use crate::finding::{Finding, FindingKind};
use crate::options::Options;
use crate::output::{Project, ReportFile};
use crate::plan::Plan;
use crate::progress::Progress;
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
    let report_file = ReportFile::check(options)?;
    let stack = options.max_depth.saturating_mul(STACK_PER_LEVEL).max(SMALLEST_STACK);
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).stack_size(stack).build();
    threads
        .context("cannot start threads; lower --threads or --max-depth")
        .and_then(|threads| threads.install(|| run(options, &report_file, progress)))
        .inspect_err(|error| report_file.write_error(error))
}

fn run(options: &Options, report_file: &ReportFile, progress: &dyn Progress) -> Result<Report> {
    let output = options.validate()?;
    let template = Template::load(options.template.as_deref())?;
    let mut project = Project::open(output, report_file.path(), options, progress)?;
    let layout = (Target::of(options).rules().layout)(&project, options)?;
    project.claim(&layout.source).with_context(|| format!("cannot write to {}", output.display()))?;
    project.refuse_overlap(&options.inputs, &layout.own_folders())?;
    let book = Book { options, template: &template, layout: &layout, project: &project };

    let mut report = Report::default();
    let pages = if options.remove {
        mdbook::remove_api(&book).map(|()| BTreeMap::new())
    } else {
        stage(&book, progress, &mut report)
    }?;
    let pending = project.changes(pages, &mut report)?;

    let mut commit = None;
    if !is_rejected(&mut report, options) && !options.check {
        commit = Some(project.commit(&pending)?);
    }
    let is_current = |report: &Report| report.chapters.is_empty() && report.other_files.is_empty();
    let mut built = None;
    if options.build && (commit.is_some() || options.check && is_current(&report)) {
        built = Some(mdbook::build(&book, progress, &mut report.findings)?);
    }

    if is_rejected(&mut report, options) {
        report.outcome = Outcome::Rejected;
    } else if let Some(mut commit) = commit {
        if let Some(built) = &built {
            commit.publish(built)?;
            report.book = Some(output.join(&layout.build).join(layout.html).join("index.html"));
        }
        // While the commit can still be undone, so that an error means that nothing changed.
        report_file.write(&report)?;
        return commit.finish().map(|()| report);
    } else {
        if let Some(built) = built {
            report.other_files = built.changes.under(&layout.build);
        }
        report.outcome = if is_current(&report) { Outcome::UpToDate } else { Outcome::OutOfDate };
    }
    report_file.write(&report).map(|()| report)
}

/// Converts the inputs and offers every file to the project. Returns how many pages each input has.
fn stage(book: &Book, progress: &dyn Progress, report: &mut Report) -> Result<BTreeMap<String, usize>> {
    let Book { options, project, layout, .. } = *book;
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
    Job { book, catalog: &catalog, plan: &plan, labels: &labels, options, progress }.write(rules, report)?;
    drop(plan);
    rayon::spawn(move || drop(sites));
    Ok(counts)
}

fn is_rejected(report: &mut Report, options: &Options) -> bool {
    report.findings.sort();
    report.findings.dedup();
    options.strict && report.findings.iter().any(|finding| !options.allow.contains(&finding.kind))
}
