//! SUMMARY.md: our entries stand between two marker lines, and everything around them is a person's.

use super::template::SUMMARY;
use super::{Job, with_line_ends_of};
use crate::markdown::escape;
use crate::options::Options;
use crate::output::Hash;
use crate::plan::Plan;
use crate::source::href;
use anyhow::{Result, bail};
use pulldown_cmark::{Event, Parser, Tag};
use serde::Serialize;
use serde_json::Value;

const START: &str = "<!-- apibook:start -->";
const END: &str = "<!-- apibook:end -->";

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

impl Job<'_> {
    /// Returns the lines between the markers.
    pub(super) fn write_summary(&self, book: &Value) -> Result<String> {
        let path = format!("{}SUMMARY.md", self.layout.source);
        let contents = format!("\n\n{}\n\n", self.template.render(SUMMARY, book)?.trim());
        let title = if self.options.plain { escape::label(&self.title()) } else { "Summary".to_owned() };
        let alone = if self.options.clean && self.options.into.is_none() {
            format!("# {title}{}\n", contents.trim_end())
        } else {
            format!("# {title}\n\n{START}{contents}{END}\n")
        };
        self.project.put_shared(&path, &alone, |current| {
            let (before, ours, after) = match current.split_once(START).and_then(|(before, rest)| Some((before, rest.split_once(END)?))) {
                Some((before, (ours, after))) => (before, ours, after),
                None if self.project.has_run() || current.contains(START) || current.contains(END) => {
                    bail!("its marker lines are gone; put {START} and {END} back around the generated entries, or delete the file");
                }
                None => {
                    let (before, after) = current.split_at(insertion_point(current));
                    let gap = if before.is_empty() { "" } else if before.ends_with('\n') { "\n" } else { "\n\n" };
                    let block = format!("{gap}{START}{contents}{END}\n{}", if after.is_empty() { "" } else { "\n" });
                    return Ok(format!("{before}{}{after}", with_line_ends_of(current, &block)));
                }
            };
            let found = Hash::of(ours.as_bytes());
            if !ours.trim().is_empty() && found != Hash::of(contents.as_bytes()) && !self.project.wrote_contents(&found) {
                self.project.note_edited(&format!("{path} (between its marker lines)"));
            }
            Ok(format!("{before}{START}{}{END}{after}", with_line_ends_of(current, &contents)))
        })?;
        Ok(contents)
    }
}

/// The end of the last numbered chapter, since mdBook allows no list after the suffix chapters.
fn insertion_point(summary: &str) -> usize {
    let lists = Parser::new(summary)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::List(_))));
    let Some(end) = lists.map(|(_, range)| range.end).max() else { return summary.len() };
    let last_line = summary[..end].trim_end().len();
    summary[last_line..].find('\n').map_or(summary.len(), |at| last_line + at + 1)
}
