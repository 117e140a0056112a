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
    /// Each with its plain name.
    all: Vec<(String, Named)>,
    /// Places in `all`, by the last part of the name and by the part before that.
    by_name: FxHashMap<String, Vec<usize>>,
    by_owner: FxHashMap<String, Vec<usize>>,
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

fn owner_part(name: &str) -> Option<&str> {
    split_name(name).0.map(last_part)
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
            let name = plain(&symbol.name);
            self.by_name.entry(last_part(&name).to_owned()).or_default().push(self.all.len());
            if let Some(owner) = owner_part(&name) {
                self.by_owner.entry(owner.to_owned()).or_default().push(self.all.len());
            }
            self.all.push((name, symbol));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The likely names are worked out only on request, since that looks at every name.
    pub fn find(&self, written: &str, wants_candidates: bool) -> Lookup<'_> {
        let Some((name, types)) = parse(written) else { return Lookup::NoName };
        let namesakes = self.by_name.get(last_part(&name)).map_or(&[][..], Vec::as_slice);
        let places = self.beside(&name).filter(|beside| beside.len() < namesakes.len()).unwrap_or(namesakes);
        let fitting = places.iter().map(|at| &self.all[*at]).filter(|(own, _)| is_ending(&name, own));
        let mut found: Vec<_> = fitting.map(|(_, symbol)| symbol).collect();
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

    /// The members of the owner that a name states, if there is such an owner.
    fn beside(&self, name: &str) -> Option<&[usize]> {
        self.by_owner.get(owner_part(name)?).map(Vec::as_slice)
    }

    fn alike(&self, name: &str) -> Vec<String> {
        let likeness = |a: &str, b: &str| strsim::jaro_winkler(&a.to_lowercase(), &b.to_lowercase());
        let is_alike = |own: &str| likeness(own, last_part(name)) >= LIKENESS;
        let mut places = self.beside(name).unwrap_or_default().to_vec();
        places.retain(|at| is_alike(last_part(&self.all[*at].0)));
        if places.is_empty() {
            places
                .extend(self.by_name.iter().filter(|(own, _)| is_alike(own)).flat_map(|(_, places)| places));
        }
        let rank = |at: usize| {
            let (own, symbol) = &self.all[at];
            (name.rsplit('.').zip(own.rsplit('.')).map(|(a, b)| likeness(a, b)).sum::<f64>(), &symbol.name)
        };
        let mut ranked: Vec<_> = places.into_iter().map(rank).collect();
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
