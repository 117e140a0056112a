//! One run, from the inputs to the output folder: read, plan, write, commit, render.

use crate::book::{self, Layout, Template};
use crate::diagnostic::{Finding, FindingKind};
use crate::options::Options;
use crate::output::Project;
use crate::plan::Plan;
use crate::progress::Progress;
use crate::read::{PageFailure, read_pages};
use crate::render;
use crate::report::{Outcome, Report};
use crate::source::Catalog;
use anyhow::{Context, Result, ensure};
use serde_json::json;
use std::path::Path;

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
    let stack = options.max_depth.saturating_mul(STACK_PER_LEVEL).max(SMALLEST_STACK);
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).stack_size(stack).build();
    let result = threads
        .context("cannot start threads; lower --threads or --max-depth")?
        .install(|| run(options, progress));
    if let Some(path) = &options.report {
        let written = write_report(path, &result)
            .with_context(|| format!("cannot write the report {}", path.display()));
        return result.and_then(|report| written.map(|()| report));
    }
    result
}

fn write_report(path: &Path, result: &Result<Report>) -> Result<()> {
    let json = match result {
        Ok(report) => serde_json::to_value(report)?,
        Err(error) => {
            let page = error
                .downcast_ref::<PageFailure>()
                .map(|failure| Finding::new(FindingKind::FailedPage, &failure.page, &failure.cause));
            json!({ "outcome": "error", "error": format!("{error:#}"), "findings": page.as_slice() })
        }
    };
    Ok(std::fs::write(path, format!("{json:#}\n"))?)
}

fn run(options: &Options, progress: &dyn Progress) -> Result<Report> {
    let output = options.validate()?;
    let template = Template::load(options.template.as_deref())?;
    let mut project = Project::open(output, options, progress)?;
    let layout = Layout::of(&project, options)?;
    project.refuse_overlap(&options.inputs, &layout.own_folders())?;

    let mut report = Report::default();
    {
        let catalog = Catalog::open(&options.inputs, project.root(), &options.limits())?;
        let outside = catalog
            .outside
            .iter()
            .map(|path| Finding::new(FindingKind::OutsideSite, path, "it leads out of the input"));
        report.findings.extend(outside);
        let pages = read_pages(&catalog, options, progress, &mut report.findings)?;
        let plan = Plan::new(&catalog, &pages, options, &mut report.findings)?;
        report.pages = plan.sites.parts.iter().map(|part| part.pages.len()).sum();
        let last = project.last_page_count();
        ensure!(
            options.allow_shrink || report.pages * 2 >= last,
            "the input has {} pages, and the last run had {last}; if that is meant, give --allow-shrink",
            report.pages
        );
        let job = book::Job {
            catalog: &catalog,
            plan: &plan,
            options,
            template: &template,
            layout: &layout,
            project: &project,
            progress,
        };
        job.write(&mut report)?;
        drop(plan);
        rayon::spawn(move || drop(pages));
    }
    let changes = project.changes(&mut report)?;

    let is_rejected = |report: &mut Report| {
        report.findings.sort();
        report.findings.dedup();
        options.strict && report.findings.iter().any(|finding| !options.allow.contains(&finding.kind))
    };
    if is_rejected(&mut report) {
        report.outcome = Outcome::Rejected;
    } else if options.check {
        let is_current = report.chapters.is_empty() && report.other_files.is_empty();
        report.outcome = if is_current { Outcome::UpToDate } else { Outcome::OutOfDate };
    } else {
        // Until it is finished, dropping the commit undoes it.
        let commit = project.commit(changes)?;
        let built = options
            .build
            .then(|| render::build(commit.root(), &commit.scratch(), progress, &mut report.findings))
            .transpose()?;
        if is_rejected(&mut report) {
            report.outcome = Outcome::Rejected;
        } else {
            commit.finish(built.as_deref().map(|built| (built, layout.build.as_str())))?;
            report.book = built.map(|_| output.join(&layout.build).join("index.html"));
        }
    }
    Ok(report)
}
