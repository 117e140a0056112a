//! The symbols that the search finds: one script among the chapters, which a build cuts into shards.

use super::shard_of;
use crate::api::{Named, Symbol, split_name};
use crate::model::brackets::items;
use crate::model::{MemberKind, PageKind};
use crate::paths::href;
use crate::targets::Job;
use crate::targets::template::script_literal;
use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;
use std::collections::BTreeSet;

pub const SYMBOLS: &str = "apibook-symbols.js";
const HITS_PER_SHARD: usize = 100;
const LONGEST_BRIEF: usize = 100;

/// What a hit shows and is ranked by, beside its name.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Facts {
    /// For a page, the kind of its type.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<MemberKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub brief: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub deprecated: bool,
    /// For a page, the number of binary digits in its count of links, which few releases change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<u32>,
    /// For a page, whether its language has a dot between a scope and a name.
    #[serde(rename = "dotted", skip_serializing_if = "std::ops::Not::not")]
    pub is_dotted: bool,
}

/// A member's name, kind and fragment, its scope if that is not the page's name, and the rest.
#[derive(Serialize, Deserialize)]
pub(super) struct ListedMember(
    pub String,
    pub MemberKind,
    pub String,
    #[serde(default)] pub Option<String>,
    #[serde(default)] pub Facts,
);

/// It is stored as an array, in this order.
#[derive(Deserialize)]
pub struct ListedPage {
    /// Less its ending.
    pub path: String,
    /// Empty if the page is no hit.
    pub(super) name: String,
    pub kind: PageKind,
    pub(super) members: Vec<ListedMember>,
    #[serde(default)]
    pub(super) facts: Facts,
}

impl Facts {
    pub fn new(brief: &str, deprecated: bool) -> Self {
        let start = crate::util::truncated(brief, LONGEST_BRIEF);
        let brief = if start.len() < brief.len() { format!("{start}…") } else { brief.to_owned() };
        Self { brief, deprecated, ..Self::default() }
    }
}

impl ListedPage {
    pub(super) fn guide(path: &str, title: &str) -> Self {
        let (path, name) = (path.to_owned(), title.to_owned());
        Self { path, name, kind: PageKind::Guide, members: Vec::new(), facts: Facts::default() }
    }

    /// Whether its members belong to what it is named after.
    pub(super) fn is_scope(&self) -> bool {
        matches!(self.kind, PageKind::Type | PageKind::Namespace | PageKind::Module | PageKind::Member)
            && !self.name.is_empty()
    }

    /// The type or the scope that it documents. For a member's own page, that and the member, after a `#`.
    pub fn subject(&self) -> Option<String> {
        match (self.kind, self.members.first()) {
            (PageKind::Member, member) => Some(format!("{}#{}", self.name, member?.0)),
            _ => self.is_scope().then(|| self.name.clone()),
        }
    }

    /// What a link by name can lead to.
    pub fn named(&self) -> impl Iterator<Item = Named> {
        let url = format!("{}.html", self.path);
        let own = self.facts.kind.map(|kind| Named {
            name: self.name.clone(),
            kind,
            parameters: None,
            url: url.clone(),
        });
        let separator = if self.facts.is_dotted { "." } else { "::" };
        let members = self.members.iter().filter(|member| member.1 != MemberKind::Term);
        own.into_iter().chain(members.map(move |ListedMember(name, kind, fragment, scope, facts)| {
            let scope =
                scope.as_ref().or((self.is_scope() && *kind != MemberKind::Macro).then_some(&self.name));
            Named {
                name: scope.map_or_else(|| name.clone(), |scope| format!("{scope}{separator}{name}")),
                kind: *kind,
                parameters: facts.parameters.as_deref().map(|list| items(list).map(str::to_owned).collect()),
                url: if fragment.is_empty() { url.clone() } else { format!("{url}#{fragment}") },
            }
        }))
    }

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
    let parameters = symbol.parameters.as_ref().map(|types| types.join(", "));
    Facts { parameters, ..Facts::new(&symbol.brief, symbol.deprecated) }
}

/// The script that hands the symbols to a page.
pub fn script(pages: impl IndexedParallelIterator<Item = impl Borrow<ListedPage>>) -> Result<String> {
    let lines = pages.map(|page| {
        let ListedPage { path, name, kind, members, facts } = page.borrow();
        script_literal(&(path, name, kind, members, facts))
    });
    let lines = lines.collect::<Result<Vec<_>>>()?;
    let pieces: Vec<_> = lines.iter().flat_map(|line| [line, ",\n"]).collect();
    Ok([&["apibookSymbols([\n"], &pieces[..], &["]);\n"]].concat().concat())
}

/// In a clean book it would go stale, so there a build reads the symbols from the chapters.
pub fn write_list(job: &Job, symbols: &[Symbol]) -> Result<()> {
    if job.options.clean {
        return Ok(());
    }
    let (plan, uses) = (job.plan, job.plan.uses());
    let mut by_page: FxHashMap<&str, Vec<&Symbol>> = FxHashMap::default();
    symbols.iter().for_each(|symbol| {
        by_page.entry(href::without_ending(href::split(&symbol.url).0)).or_default().push(symbol)
    });
    let files: Vec<_> = plan.files().collect();
    let pages = files.into_par_iter().map(|(number, chapter, path)| {
        let (path, kind) = (href::without_ending(path), chapter.entry.kind);
        // A separate member page is listed as its member, under its parent's name.
        let named = if kind == PageKind::Member { chapter.parent.unwrap_or(number) } else { number };
        let is_hit = chapter.page.is_some()
            && !matches!(kind, PageKind::Listing | PageKind::MemberList | PageKind::Uses);
        let title = if is_hit { plan.chapters[named].entry.name.as_str() } else { "" };
        let (mut own, mut members) = (Facts::default(), Vec::new());
        for symbol in by_page.get(path).into_iter().flatten() {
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
        own.is_dotted = !members.is_empty() && chapter.entry.language.scope_separator() == ".";
        ListedPage { path: path.to_owned(), name: title.to_owned(), kind, members, facts: own }
    });
    let script = script(pages)?;
    job.put(&format!("{}{SYMBOLS}", job.options.folder()), script.as_bytes())
}

/// Reads what [`script`] wrote, which has a page on each line.
pub fn parse(script: &str) -> Result<Vec<ListedPage>> {
    let lines = script.par_lines().filter(|line| line.starts_with('['));
    Ok(lines.map(|line| serde_json::from_str(line.trim_end_matches(','))).collect::<Result<_, _>>()?)
}

/// A page with just one of its members, or with none if the page itself is the hit.
#[derive(Clone, Serialize)]
pub struct Hit<'p>(&'p str, &'p str, PageKind, Option<&'p ListedMember>, Option<&'p Facts>, Option<u32>);

/// Every name, and the hits. Each is in the shard of its name and in that of its scope's last part.
pub fn shards(pages: &[ListedPage]) -> (Vec<&str>, Vec<Vec<Hit<'_>>>) {
    let count = pages.iter().map(|page| page.members.len() + 1).sum::<usize>() * 2 / HITS_PER_SHARD + 1;
    let (mut names, mut shards) = (BTreeSet::new(), vec![Vec::new(); count]);
    for page in pages.iter().filter(|page| !page.name.is_empty() || page.kind == PageKind::Member) {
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
