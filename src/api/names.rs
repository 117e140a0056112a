//! Finds the symbol that a person means by a name such as `Pump::start` or `Gson#toJson(Object)`.

use super::spelling::{are_same, erased, is_ending};
use super::{Symbol, split_name};
use crate::model::MemberKind;
use crate::model::brackets::{is_name_char, items, operator_at, without_arguments};
use rustc_hash::FxHashMap;

const MOST_CANDIDATES: usize = 5;
/// How alike a misspelt name is to the right one, at the least.
const LIKENESS: f64 = 0.85;

/// What a link needs of a symbol.
pub struct Named {
    pub name: String,
    pub kind: MemberKind,
    pub parameters: Option<Vec<String>>,
    pub url: String,
}

impl Named {
    pub fn of(symbol: &Symbol) -> Self {
        let Symbol { name, kind, parameters, url, .. } = symbol;
        Self { name: name.clone(), kind: *kind, parameters: parameters.clone(), url: url.clone() }
    }

    fn with_parameters(&self) -> String {
        self.parameters
            .as_ref()
            .map_or(self.name.clone(), |types| format!("{}({})", self.name, types.join(", ")))
    }
}

#[derive(Default)]
pub struct Names {
    /// By the last part of the name.
    all: FxHashMap<String, Vec<Named>>,
}

pub enum Lookup<'n> {
    Url(&'n str),
    /// With the names that are like it.
    Unknown(Vec<String>),
    Ambiguous(Vec<String>),
    /// It is not written as a name is.
    NoName,
}

/// With one separator for all languages, and no spaces.
fn plain(name: &str) -> String {
    name.replace("::", ".").replace(['#', '\\'], ".").replace(' ', "").trim_start_matches('.').to_owned()
}

fn last_part(name: &str) -> &str {
    split_name(name).1
}

/// A name, and the types in the brackets after it.
fn parse(written: &str) -> Option<(String, Option<Vec<&str>>)> {
    let after_sign = written.find("operator()").map_or(0, |at| at + "operator()".len());
    let open = written[after_sign..].find('(').map(|at| after_sign + at);
    let (name, parameters) = match open.zip(written.strip_suffix(')')) {
        Some((open, rest)) => (&written[..open], Some(&rest[open + 1..])),
        None => (written, None),
    };
    let name = without_arguments(name.trim_end());
    let words = &name[..operator_at(&name).map_or(name.len(), |at| at + 1)];
    let is_name = words.chars().all(|c| is_name_char(c) || ":.#\\~".contains(c))
        && words.trim_start_matches([':', '~']).starts_with(|c: char| is_name_char(c) && !c.is_numeric());
    let types = parameters.map(|list| items(list).filter(|type_| *type_ != "void").collect());
    is_name.then(|| (plain(&name), types))
}

impl Names {
    pub fn add(&mut self, symbols: impl IntoIterator<Item = Named>) {
        for symbol in symbols {
            self.all.entry(last_part(&plain(&symbol.name)).to_owned()).or_default().push(symbol);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The likely names are worked out only on request, since that looks at every name.
    pub fn find(&self, written: &str, wants_candidates: bool) -> Lookup<'_> {
        let Some((name, types)) = parse(written) else { return Lookup::NoName };
        let namesakes = self.all.get(last_part(&name)).into_iter().flatten();
        let mut found: Vec<_> = namesakes.filter(|symbol| is_ending(&name, &plain(&symbol.name))).collect();
        if found.is_empty() {
            return Lookup::Unknown(if wants_candidates { self.alike(&name) } else { Vec::new() });
        }
        let overloads = found.iter().map(|symbol| symbol.with_parameters()).take(MOST_CANDIDATES).collect();
        if let Some(types) = &types {
            // Empty brackets may only say that it is a function.
            found.retain(|symbol| match &symbol.parameters {
                Some(own) => types.is_empty() || are_same(&erased(own), &erased(types)),
                None => false,
            });
            prefer(&mut found, |symbol| symbol.parameters.as_ref().is_some_and(|own| are_same(own, types)));
        } else {
            prefer(&mut found, |symbol| symbol.kind != MemberKind::Constructor);
        }
        prefer(&mut found, |symbol| plain(&symbol.name) == name);
        found.sort_by_key(|symbol| &symbol.name);
        found.dedup_by_key(|symbol| &symbol.name);
        match found[..] {
            [] => Lookup::Unknown(overloads),
            [symbol] => Lookup::Url(&symbol.url),
            _ => {
                Lookup::Ambiguous(found.iter().take(MOST_CANDIDATES).map(|each| each.name.clone()).collect())
            }
        }
    }

    fn alike(&self, name: &str) -> Vec<String> {
        let likeness = |a: &str, b: &str| strsim::jaro_winkler(&a.to_lowercase(), &b.to_lowercase());
        let mut ranked = Vec::new();
        for (_, symbols) in self.all.iter().filter(|(own, _)| likeness(own, last_part(name)) >= LIKENESS) {
            for symbol in symbols {
                let own = plain(&symbol.name);
                let parts = name.rsplit('.').zip(own.rsplit('.'));
                ranked.push((parts.map(|(a, b)| likeness(a, b)).sum::<f64>(), &symbol.name));
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        ranked.dedup();
        ranked.into_iter().take(MOST_CANDIDATES).map(|(_, name)| name.clone()).collect()
    }
}

/// Keeps only those that pass the test, if any does.
fn prefer(found: &mut Vec<&Named>, test: impl Fn(&Named) -> bool) {
    if found.iter().any(|symbol| test(symbol)) {
        found.retain(|symbol| test(symbol));
    }
}
