//! What the book's search finds: every symbol, and as much prose as mdBook's index can hold cheaply.

use crate::model::{MemberKind, PageKind};
use crate::options::{FullText, Options};
use crate::plan::{Chapter, Plan};
use crate::targets::template::script_literal;

use crate::paths::href;
use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;

pub const SYMBOLS: &str = "apibook-symbols.js";

/// The most Markdown that gets into mdBook's index, which is about four times that size.
const FULL_TEXT_BUDGET: usize = 560 << 10;

/// A chapter's path less its ending, its name, its kind, and its members.
#[derive(Serialize)]
struct ListedPage<'a>(&'a str, String, PageKind, Vec<ListedMember<'a>>);

/// A member's name, kind and fragment, and its scope if that is not the page's name.
#[derive(Serialize)]
struct ListedMember<'a>(
    &'a str,
    MemberKind,
    &'a str,
    #[serde(skip_serializing_if = "Option::is_none")] Option<&'a str>,
);

/// The script that hands the symbols to the page. Unlike JSON, a script loads from file:// too.
pub fn symbols(plan: &Plan) -> Result<String> {
    let mut script = String::from("apibookSymbols([\n");
    for (number, chapter, path) in plan.files() {
        let Some(page) = chapter.page.filter(|_| is_listed(chapter)) else { continue };
        // A separate member page is listed as its member, under its parent's name.
        let named =
            if chapter.entry.kind == PageKind::Member { chapter.parent.unwrap_or(number) } else { number };
        let name = plan.chapters[named].entry.name.clone();
        let members = page.references.symbols.iter().map(|symbol| {
            let fragment = plan.links.fragments[number].of(symbol.anchor).unwrap_or_default();
            ListedMember(
                &symbol.name,
                symbol.kind,
                fragment,
                symbol.owner.as_deref().filter(|owner| *owner != name),
            )
        });
        let members = members.collect();
        script.extend([
            &script_literal(&ListedPage(href::without_ending(path), name, chapter.entry.kind, members))?,
            ",\n",
        ]);
    }
    Ok(script + "]);\n")
}

fn is_listed(chapter: &Chapter) -> bool {
    !matches!(chapter.entry.kind, PageKind::Listing | PageKind::MemberList | PageKind::Uses)
}

/// The entries of `[output.html.search.chapter]`: folders and files, and whether each is indexed.
/// `sizes` are those of the chapters that are files.
pub fn full_text(plan: &Plan, options: &Options, sizes: &[usize]) -> BTreeMap<String, bool> {
    let chapters = || plan.files().zip(sizes).map(|((_, chapter, path), size)| (chapter, path, *size));
    let budget = match options.full_text {
        FullText::All => return BTreeMap::new(),
        FullText::Auto if sizes.iter().sum::<usize>() <= FULL_TEXT_BUDGET => return BTreeMap::new(),
        FullText::Auto => FULL_TEXT_BUDGET,
        FullText::None => 0,
    };
    // Only our own folders are turned off, so that hand-written chapters stay searchable.
    let top = |path: &str| {
        path[..path[options.folder().len()..].find('/').map_or(path.len(), |at| options.folder().len() + at)]
            .to_owned()
    };
    let mut entries: BTreeMap<_, _> = chapters().map(|(_, path, _)| (top(path), false)).collect();
    let is_bare_topic = |chapter: &Chapter| {
        chapter.entry.kind == PageKind::Topic
            && chapter.page.is_some_and(|page| page.references.symbols.is_empty())
    };
    let mut guides: Vec<_> =
        chapters().filter(|(chapter, ..)| chapter.is_prose() || is_bare_topic(chapter)).collect();
    // The front pages come first, and then as many pages as fit.
    guides.sort_by_key(|(chapter, _, size)| (chapter.entry.kind != PageKind::Front, *size));
    let mut left = budget;
    for (_, path, size) in guides {
        if let Some(rest) = left.checked_sub(size) {
            left = rest;
            entries.insert(path.to_string(), true);
        }
    }
    entries
}
