//! SUMMARY.md: each API's entries stand between two marker lines, and the rest is a person's.

use super::{Book, with_line_ends_of};
use crate::output::Hash;
use crate::paths::href;
use anyhow::{Result, bail};
use mdbook_summary::{Link, Summary, SummaryItem, parse_summary};
use pulldown_cmark::{Event, Parser, Tag};
use std::collections::BTreeMap;

const START_OF_ANY: &str = "<!-- apibook:start";
const END_OF_ANY: &str = "<!-- apibook:end";

struct Markers {
    start: String,
    end: String,
}

/// A text cut at a pair of markers.
struct Cut<'t> {
    before: &'t str,
    between: &'t str,
    after: &'t str,
}

impl Markers {
    fn of(folder: &str) -> Self {
        let name =
            if folder.is_empty() { String::new() } else { format!(" {}", folder.trim_end_matches('/')) };
        Self { start: format!("{START_OF_ANY}{name} -->"), end: format!("{END_OF_ANY}{name} -->") }
    }

    fn cut<'t>(&self, text: &'t str) -> Option<Cut<'t>> {
        let (before, rest) = text.split_once(&self.start)?;
        let (between, after) = rest.split_once(&self.end)?;
        Some(Cut { before, between, after })
    }
}

impl Book<'_> {
    pub(super) fn summary_path(&self) -> String {
        format!("{}SUMMARY.md", self.layout.source)
    }

    /// This API's place in a summary. An `--into` folder also takes a pair of markers with no name, if
    /// that is empty or leads to its front page.
    fn place_in<'t>(&self, summary: &'t str) -> Option<Cut<'t>> {
        let folder = self.options.folder();
        let is_own = |cut: &Cut| {
            cut.between.trim().is_empty() || cut.between.contains(&format!("]({folder}index.md)"))
        };
        let is_free = || self.project.history.other_folders().all(|other| !other.is_empty());
        Markers::of(folder)
            .cut(summary)
            .or_else(|| Markers::of("").cut(summary).filter(|cut| is_own(cut) && is_free()))
    }

    /// Puts `contents` between this API's markers.
    pub(super) fn write_summary(&self, title: &str, contents: &str) -> Result<()> {
        let Markers { start, end } = Markers::of(self.options.folder());
        let alone = if self.options.clean && self.options.into.is_none() {
            format!("# {title}{}\n", contents.trim_end())
        } else {
            format!("# {title}\n\n{start}{contents}{end}\n")
        };
        let merge = |current: &str| {
            if let Some(Cut { before, between, after }) = self.place_in(current) {
                if Hash::of(between.as_bytes()) != Hash::of(contents.as_bytes()) {
                    self.refuse_edited_entries(between);
                }
                return Ok(format!("{before}{start}{}{end}{after}", with_line_ends_of(current, contents)));
            }
            if self.project.history.last().is_some() || current.contains(&start) || current.contains(&end) {
                bail!("its marker lines are gone; put {start} and {end} back around the generated entries");
            }
            let (before, after) = current.split_at(insertion_point(current));
            let gap = match before.chars().next_back() {
                None => "",
                Some('\n') => "\n",
                Some(_) => "\n\n",
            };
            let block = format!("{gap}{start}{contents}{end}\n{}", if after.is_empty() { "" } else { "\n" });
            Ok(format!("{before}{}{after}", with_line_ends_of(current, &block)))
        };
        self.project.put_shared(&self.summary_path(), &alone, merge).map(drop)
    }

    /// Takes this API's entries out, with their markers.
    pub(super) fn remove_from_summary(&self) -> Result<()> {
        let current = self.project.read_text(&self.summary_path())?.unwrap_or_default();
        let Some(Cut { before, between, after }) = self.place_in(&current) else { return Ok(()) };
        self.refuse_edited_entries(between);
        let after = after.trim_start_matches(['\r', '\n']);
        let gap = with_line_ends_of(&current, if after.is_empty() { "\n" } else { "\n\n" });
        self.project
            .put_unowned(&self.summary_path(), format!("{}{gap}{after}", before.trim_end()).as_bytes())
    }

    fn refuse_edited_entries(&self, entries: &str) {
        let found = Some(Hash::of(entries.as_bytes()));
        if !entries.trim().is_empty() && self.project.history.own().all(|api| api.contents != found) {
            self.project.note_edited(&format!("{} (between its marker lines)", self.summary_path()));
        }
    }

    /// The paths and labels of the chapters that stand outside this API's markers.
    pub(super) fn other_chapters(&self) -> Result<BTreeMap<String, String>> {
        let current = self.project.read_text(&self.summary_path())?.unwrap_or_default();
        let rest = self.place_in(&current).map_or(current.clone(), |cut| [cut.before, cut.after].concat());
        Ok(chapters_in(&rest).into_iter().collect())
    }

    /// The paths and labels of the chapters that people wrote.
    pub(super) fn guides(&self) -> Result<Vec<(String, String)>> {
        Ok(guides_in(&self.project.read_text(&self.summary_path())?.unwrap_or_default()))
    }
}

/// The paths and labels of a summary's chapters, in order.
pub fn chapters_in(summary: &str) -> Vec<(String, String)> {
    // What is wrong with a summary is for the build to say.
    parse_summary(summary).map_or_default(|summary| chapters_of(&summary))
}

pub fn chapters_of(summary: &Summary) -> Vec<(String, String)> {
    tree_of(summary).into_iter().map(|(path, label, _)| (path, label)).collect()
}

/// The same, each with the number of the nearest chapter above it.
pub fn tree_of(summary: &Summary) -> Vec<(String, String, Option<usize>)> {
    let top = [&summary.prefix_chapters, &summary.numbered_chapters, &summary.suffix_chapters];
    let mut waiting: Vec<_> = top.into_iter().flatten().rev().map(|item| (item, None)).collect();
    let mut chapters = Vec::new();
    while let Some((item, mut parent)) = waiting.pop() {
        let SummaryItem::Link(Link { name, location, nested_items, .. }) = item else { continue };
        if let Some(path) = location.as_deref().and_then(href::of_path) {
            chapters.push((path, name.clone(), parent));
            parent = Some(chapters.len() - 1);
        }
        waiting.extend(nested_items.iter().rev().map(|item| (item, parent)));
    }
    chapters
}

/// The paths and labels, less those between any API's markers.
pub fn guides_in(summary: &str) -> Vec<(String, String)> {
    let mut pieces = summary.split(START_OF_ANY);
    let mut rest = pieces.next().unwrap_or_default().to_owned();
    pieces
        .filter_map(|piece| piece.split_once(END_OF_ANY))
        .for_each(|(_, after)| rest.extend([END_OF_ANY, after]));
    chapters_in(&rest)
}

/// The folder of each API that has markers in a summary.
pub fn api_folders(summary: &str) -> Vec<String> {
    let names =
        summary.split(START_OF_ANY).skip(1).filter_map(|piece| Some(piece.split_once("-->")?.0.trim()));
    names
        .filter_map(|name| href::join("", name))
        .map(|name| if name.is_empty() { name } else { name + "/" })
        .collect()
}

/// After the last numbered chapter and the last API, since mdBook allows no list after the suffix chapters.
fn insertion_point(summary: &str) -> usize {
    let lists = Parser::new(summary)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::List(_))));
    let last_list = lists.map(|(_, range)| summary[..range.end].trim_end().len()).max();
    let Some(last_line) = last_list.max(summary.rfind(END_OF_ANY)) else { return summary.len() };
    summary[last_line..].find('\n').map_or(summary.len(), |at| last_line + at + 1)
}
