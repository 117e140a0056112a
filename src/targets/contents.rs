//! The contents: SUMMARY.md and llms.txt.

use super::chapter::Written;
use super::mdbook::built_path;
use super::{Job, template};
use crate::markdown::escape;
use crate::model::PageKind;
use crate::output::Hash;
use crate::paths::href;
use crate::plan::Chapter;
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

pub const LLMS: &str = "llms.txt";
pub const LLMS_FULL: &str = "llms-full.txt";

/// How an entry with no chapter is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drafts {
    /// `[Label]()`, which only mdBook does not take for a dead link.
    EmptyLink,
    Text,
}

pub fn write(job: &Job, title: &str, variables: &Value) -> Result<()> {
    let book = job.book;
    let contents = format!("\n\n{}\n\n", book.template.render(template::SUMMARY, variables)?.trim());
    book.write_summary(title, &contents)?;
    book.project.record_contents(Hash::of(contents.as_bytes()));
    if job.options.llms_txt {
        let mut variables = variables.clone();
        let guide = |(path, label): (String, String)| json!({ "title": escape::label(&label), "url": url(job, &built_path(&path)) });
        let guides = if job.options.plain { Vec::new() } else { book.guides()? };
        variables["guides"] = guides.into_iter().map(guide).collect();
        variables["has_optional"] = job.plan.files().any(|(_, chapter, _)| is_optional(chapter)).into();
        let list = book.template.render(template::LLMS, &variables)?;
        job.put(&format!("{}{LLMS}", job.options.folder()), list.as_bytes())?;
    }
    Ok(())
}

#[derive(Serialize)]
pub struct Part {
    /// Markdown; None where the book needs no heading for it.
    heading: Option<String>,
    entries: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    indent: String,
    /// The chapter's whole title as Markdown, for llms.txt.
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    /// The whole line less its indent and bullet: a link, or what stands for a draft.
    link: String,
    /// Where a reader finds the chapter, for llms.txt.
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    /// Markdown, for llms.txt.
    #[serde(skip_serializing_if = "Option::is_none")]
    brief: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_optional: Option<bool>,
}

/// Whether a language model can do without it.
fn is_optional(chapter: &Chapter) -> bool {
    matches!(
        chapter.entry.kind,
        PageKind::Index | PageKind::MemberList | PageKind::Uses | PageKind::Listing | PageKind::Directory
    )
}

/// Where a reader of llms.txt finds a page.
fn url(job: &Job, page: &str) -> String {
    let url = job.pages_url().map_or_else(|| href::relative(job.options.folder(), page), |site| site + page);
    url.replace(' ', "%20")
}

pub fn parts(job: &Job, drafts: Drafts, written: &[Written]) -> Vec<Part> {
    let (plan, options) = (job.plan, job.options);
    let has_headings = plan.sites.all.len() > 1 || options.into.is_some();
    let mut briefs = written.iter().map(|chapter| &chapter.brief);
    let parts = plan.chapters.chunk_by(|a, b| a.site == b.site).map(|chapters| {
        let entries = chapters.iter().map(|chapter| {
            let label = escape::label(if chapter.entry.label.trim().is_empty() {
                "(untitled)"
            } else {
                &chapter.entry.label
            });
            let link = match chapter.path.as_deref() {
                None if drafts == Drafts::Text => label,
                path => format!("[{label}]({})", path.unwrap_or_default()),
            };
            let listed = chapter.path.as_ref().filter(|_| options.llms_txt);
            Line {
                indent: "  ".repeat(chapter.depth),
                title: listed.map(|_| escape::label(&chapter.entry.title)),
                link,
                url: listed.map(|path| url(job, &path.page(plan.naming.page_ending))),
                brief: listed.and_then(|_| briefs.next()).map(|brief| escape::label(brief)),
                is_optional: listed.map(|_| is_optional(chapter)),
            }
        });
        let entries = entries.collect();
        let site = plan.site_of(&chapters[0]).map(|site| &site.title);
        let title = if plan.sites.all.len() == 1 { options.title.as_ref().or(site) } else { site };
        Part {
            heading: title.filter(|_| has_headings).map(|title| escape::label(title).replace('#', "\\#")),
            entries,
        }
    });
    parts.collect()
}
