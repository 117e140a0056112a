//! The contents: SUMMARY.md and llms.txt.

use super::{Job, template};
use crate::markdown::escape;
use crate::options::Options;
use crate::output::Hash;
use crate::paths::BookPath;
use crate::paths::href;
use crate::plan::Plan;
use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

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
        job.put(
            &format!("{}llms.txt", job.options.folder()),
            book.template.render(template::LLMS, variables)?.as_bytes(),
        )?;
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
}

pub fn parts(plan: &Plan, options: &Options, site_url: Option<&str>, drafts: Drafts) -> Vec<Part> {
    let has_headings = plan.sites.all.len() > 1 || options.into.is_some();
    let url = |path: &BookPath| {
        let page = path.page(plan.naming.page_ending);
        site_url.map_or_else(|| href::relative(options.folder(), &page), |site| format!("{site}{page}"))
    };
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
                url: listed.map(url),
            }
        });
        let site = plan.site_of(&chapters[0]).map(|site| &site.title);
        let title = if plan.sites.all.len() == 1 { options.title.as_ref().or(site) } else { site };
        Part {
            heading: title.filter(|_| has_headings).map(|title| escape::label(title).replace('#', "\\#")),
            entries: entries.collect(),
        }
    });
    parts.collect()
}
