//! The symbols that the search finds: one script among the chapters, which a build cuts into shards.

use super::shard_of;
use crate::api::{Symbol, split_name};
use crate::model::{MemberKind, PageKind};
use crate::paths::href;
use crate::targets::Job;
use crate::targets::template::script_literal;
use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub const SYMBOLS: &str = "apibook-symbols.js";
const HITS_PER_SHARD: usize = 100;
const LONGEST_BRIEF: usize = 100;

/// What a hit shows and is ranked by, beside its name.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Facts {
    /// For a page, the kind of its type.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<MemberKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameters: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    brief: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    deprecated: bool,
    /// For a page, the number of binary digits in its count of links, which few releases change.
    #[serde(skip_serializing_if = "Option::is_none")]
    uses: Option<u32>,
}

/// A member's name, kind and fragment, its scope if that is not the page's name, and the rest.
#[derive(Serialize, Deserialize)]
struct ListedMember(String, MemberKind, String, #[serde(default)] Option<String>, #[serde(default)] Facts);

/// It is stored as an array, in this order.
#[derive(Deserialize)]
pub struct ListedPage {
    /// Less its ending.
    pub path: String,
    /// Empty if the page is no hit.
    name: String,
    pub kind: PageKind,
    members: Vec<ListedMember>,
    #[serde(default)]
    facts: Facts,
}

impl ListedPage {
    /// A block of HTML that tells the page's script what the chapter's Markdown cannot.
    pub fn note(&self) -> Option<String> {
        let deprecated =
            self.members.iter().filter(|member| member.4.deprecated).map(|member| member.2.as_str());
        let deprecated = deprecated.collect::<Vec<_>>().join(" ");
        let mut note = String::from("\n\n<div id=\"apibook-page\" hidden");
        if self.kind == PageKind::Listing {
            note += " data-listing";
        } else if deprecated.is_empty() {
            return None;
        } else {
            crate::markdown::escape::attribute(&mut note, "data-deprecated", &deprecated);
        }
        Some(note + "></div>\n")
    }
}

fn facts(symbol: &Symbol) -> Facts {
    let brief = crate::util::truncated(&symbol.brief, LONGEST_BRIEF);
    Facts {
        parameters: symbol.parameters.as_ref().map(|types| types.join(", ")),
        brief: if brief.len() < symbol.brief.len() { format!("{brief}…") } else { brief.to_owned() },
        deprecated: symbol.deprecated,
        ..Facts::default()
    }
}

/// The script that hands the symbols to a page.
pub fn script(job: &Job) -> Result<String> {
    let (plan, uses) = (job.plan, job.plan.uses());
    let mut by_page: FxHashMap<&str, Vec<&Symbol>> = FxHashMap::default();
    job.symbols.iter().for_each(|symbol| {
        by_page.entry(href::without_ending(href::split(&symbol.url).0)).or_default().push(symbol)
    });
    let mut script = String::from("apibookSymbols([\n");
    for (number, chapter, path) in plan.files() {
        let (path, kind) = (href::without_ending(path), chapter.entry.kind);
        // A separate member page is listed as its member, under its parent's name.
        let named = if kind == PageKind::Member { chapter.parent.unwrap_or(number) } else { number };
        let is_hit = chapter.page.is_some()
            && !matches!(kind, PageKind::Listing | PageKind::MemberList | PageKind::Uses);
        let title = if is_hit { plan.chapters[named].entry.name.as_str() } else { "" };
        let (mut own, mut members) = (Facts::default(), Vec::new());
        for symbol in by_page.remove(path).unwrap_or_default() {
            let ((scope, name), fragment) = (split_name(&symbol.name), href::split(&symbol.url).1);
            if symbol.name == title && fragment.is_empty() {
                own = Facts { kind: Some(symbol.kind), ..facts(symbol) };
            } else {
                let scope = scope.filter(|scope| *scope != title).map(str::to_owned);
                members.push(ListedMember(
                    name.to_owned(),
                    symbol.kind,
                    fragment.to_owned(),
                    scope,
                    facts(symbol),
                ));
            }
        }
        let all = chapter.page.into_iter().flat_map(|page| &page.references.symbols);
        for term in all.filter(|symbol| is_hit && symbol.kind == MemberKind::Term) {
            let fragment = plan.links.fragments[number].of(term.anchor).unwrap_or_default().to_owned();
            members.push(ListedMember(term.name.to_string(), term.kind, fragment, None, Facts::default()));
        }
        own.uses = uses[named].checked_ilog2().filter(|_| is_hit);
        script.extend([&script_literal(&(path, title, kind, members, own))?, ",\n"]);
    }
    Ok(script + "]);\n")
}

/// Reads what [`script`] wrote, which has a page on each line.
pub fn parse(script: &str) -> Result<Vec<ListedPage>> {
    let lines = script.lines().filter(|line| line.starts_with('['));
    Ok(lines.map(|line| serde_json::from_str(line.trim_end_matches(','))).collect::<Result<_, _>>()?)
}

/// A page with just one of its members, or with none if the page itself is the hit.
#[derive(Clone, Serialize)]
pub struct Hit<'p>(&'p str, &'p str, PageKind, Option<&'p ListedMember>, Option<&'p Facts>, Option<u32>);

/// Every name, and the hits. Each is in the shard of its name and in that of its scope's last part.
pub fn shards(pages: &[ListedPage]) -> (Vec<&str>, Vec<Vec<Hit<'_>>>) {
    let count = pages.iter().map(|page| page.members.len() + 1).sum::<usize>() * 2 / HITS_PER_SHARD + 1;
    let (mut names, mut shards) = (BTreeSet::new(), vec![Vec::new(); count]);
    for page in pages.iter().filter(|page| !page.name.is_empty()) {
        let is_scope = matches!(page.kind, PageKind::Type | PageKind::Namespace);
        let own = if is_scope { split_name(&page.name) } else { (None, page.name.as_str()) };
        let members = page.members.iter().map(|member| {
            ((Some(member.3.as_deref().unwrap_or(&page.name)), member.0.as_str()), Some(member))
        });
        for ((scope, name), member) in members.chain((page.kind != PageKind::Member).then_some((own, None))) {
            let hit = Hit(
                &page.path,
                &page.name,
                page.kind,
                member,
                member.is_none().then_some(&page.facts),
                page.facts.uses,
            );
            let keys = [Some(name), scope.map(|scope| split_name(scope).1)].into_iter().flatten();
            let places: BTreeSet<_> = keys
                .inspect(|key| _ = names.insert(*key))
                .map(|key| shard_of(key.to_lowercase().chars(), count))
                .collect();
            places.into_iter().for_each(|place| shards[place].push(hit.clone()));
        }
    }
    (names.into_iter().collect(), shards)
}
