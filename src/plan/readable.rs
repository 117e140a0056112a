//! Gives each symbol of a page an id that comes from its name, so that it outlives a new generator.

use super::Naming;
use crate::model::Symbol;
use crate::paths::{portable, with_suffix};
use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::borrow::Cow;

type Id = CompactString;

/// The signs of a type that a heading's id would lose.
const SIGNS: [(&str, &str); 5] =
    [("[]", "-array"), ("...", "-varargs"), ("&&", "-rref"), ("&", "-ref"), ("*", "-ptr")];
const LONGEST_ID: usize = 100;

/// For each symbol, its id and, for the first of several overloads, the id of the bare name too.
/// `is_free` says whether the symbol with this number may have an id.
pub fn ids(
    symbols: &[Symbol],
    naming: &Naming,
    is_free: impl Fn(&str, usize) -> bool,
) -> Vec<SmallVec<Id, 1>> {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    symbols.iter().for_each(|symbol| *uses.entry(&symbol.name).or_default() += 1);
    let mut taken = FxHashSet::default();
    let mut ids = vec![SmallVec::new(); symbols.len()];
    // Of names that differ only in case, the one in lower case keeps the plain id.
    let mut order: Vec<_> = (0..symbols.len()).collect();
    order.sort_by_key(|at| symbols[*at].name.contains(char::is_uppercase));

    let mut with_bare_id: FxHashSet<&str> = FxHashSet::default();
    for &at in &order {
        let symbol = &symbols[at];
        let types = if uses[&*symbol.name] > 1 { types(&symbol.overload, naming) } else { String::new() };
        if types.is_empty() {
            with_bare_id.insert(&symbol.name);
        }
        let mut own = choices(symbol, &types, naming);
        let (plain, mut take) =
            (own.next().unwrap_or_default(), |id: &Id| is_free(id, at) && taken.insert(id.clone()));
        let hashed = (0..).map(|attempt| {
            let source = format!("{}{}", symbol.owner.as_deref().unwrap_or_default(), symbol.overload);
            with_suffix(&plain, &source, attempt + at as u64 * u64::from(attempt > 3)).into()
        });
        ids[at].extend(std::iter::once(plain.clone()).chain(own).chain(hashed).find(&mut take));
    }
    for at in order.into_iter().filter(|at| with_bare_id.insert(&symbols[*at].name)) {
        ids[at]
            .extend(choices(&symbols[at], "", naming).find(|id| is_free(id, at) && taken.insert(id.clone())));
    }
    ids
}

/// The id that the symbol's heading would have, the same in its own case, and the same with its kind.
fn choices(symbol: &Symbol, types: &str, naming: &Naming) -> impl Iterator<Item = Id> {
    let spelt: Cow<str> = match symbol.name.strip_prefix('~') {
        Some(class) => format!("{class}-destructor").into(),
        None if symbol.name.starts_with("operator") => portable(&symbol.name).into(),
        None if symbol.name.contains(' ') => symbol.name.replace(' ', "-").into(),
        None => Cow::Borrowed(&symbol.name),
    };
    let exact: Id = spelt.chars().filter(|c| c.is_alphanumeric() || matches!(c, '_' | '-')).collect();
    let exact = if exact.contains(char::is_alphanumeric) { exact } else { symbol.kind.word().into() };
    let plain = Id::from((naming.heading_id)(&exact)) + types;
    let first = [plain.clone(), exact + types];
    first.into_iter().chain(std::iter::once_with(move || plain + "-" + &symbol.kind.word()))
}

fn types(overload: &str, naming: &Naming) -> String {
    let mut spelt = Cow::Borrowed(overload);
    for (sign, word) in SIGNS {
        if spelt.as_bytes().contains(&sign.as_bytes()[0]) {
            spelt = spelt.replace(&format!(" {sign}"), sign).replace(sign, word).into();
        }
    }
    let mut id = (naming.heading_id)(&spelt);
    id.truncate(id.floor_char_boundary(LONGEST_ID));
    id
}
