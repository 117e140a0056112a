//! The lines of the contents, as the templates of SUMMARY.md and llms.txt get them.

use crate::markdown::escape;
use crate::options::Options;
use crate::plan::Plan;
use crate::source::href;
use serde::Serialize;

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

pub fn parts(plan: &Plan, options: &Options, site_url: Option<&str>) -> Vec<Part> {
    let has_headings = plan.sites.parts.len() > 1 || options.into.is_some();
    let url = |path: &str| {
        let page =
            if options.plain { path.to_owned() } else { format!("{}.html", href::without_ending(path)) };
        site_url.map_or_else(|| href::relative(options.folder(), &page), |site| format!("{site}{page}"))
    };
    let parts = plan.chapters.chunk_by(|a, b| a.part == b.part).map(|chapters| {
        let entries = chapters.iter().map(|chapter| {
            let label = escape::label(if chapter.entry.label.trim().is_empty() {
                "(untitled)"
            } else {
                &chapter.entry.label
            });
            let link = match chapter.path.as_deref() {
                // mdBook's form of a draft would be a dead link anywhere else.
                None if options.plain => label,
                path => format!("[{label}]({})", path.unwrap_or_default()),
            };
            let listed = chapter.path.as_deref().filter(|_| options.llms_txt);
            Line {
                indent: "  ".repeat(chapter.depth),
                title: listed.map(|_| escape::label(&chapter.entry.title)),
                link,
                url: listed.map(url),
            }
        });
        let site = chapters[0].part.map(|part| &plan.sites.parts[part].title);
        let title = if plan.sites.parts.len() == 1 { options.title.as_ref().or(site) } else { site };
        Part {
            heading: title.filter(|_| has_headings).map(|title| escape::label(title).replace('#', "\\#")),
            entries: entries.collect(),
        }
    });
    parts.collect()
}
