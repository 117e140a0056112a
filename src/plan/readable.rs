//! Gives each symbol of a page an id that comes from its name, so that it outlives a new generator.

use super::Naming;
use crate::model::Symbol;
use crate::paths::{portable, with_suffix};
use rustc_hash::{FxHashMap, FxHashSet};

/// The signs of a type that a heading's id would lose.
const SIGNS: [(&str, &str); 5] =
    [("[]", "-array"), ("...", "-varargs"), ("&&", "-rref"), ("&", "-ref"), ("*", "-ptr")];
const LONGEST_ID: usize = 100;

/// For each symbol, its id and, for the first of several overloads, the id of the bare name too.
/// `is_free` says whether the symbol with this number may have an id.
pub fn ids(symbols: &[Symbol], naming: &Naming, is_free: impl Fn(&str, usize) -> bool) -> Vec<Vec<String>> {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    symbols.iter().for_each(|symbol| *uses.entry(&symbol.name).or_default() += 1);
    let mut taken = FxHashSet::default();
    let mut ids = vec![Vec::new(); symbols.len()];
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
        let [plain, exact, with_kind] = choices(symbol, &types, naming);
        let source = format!("{}{}", symbol.owner.as_deref().unwrap_or_default(), symbol.overload);
        let hashed =
            (0..).map(|attempt| with_suffix(&plain, &source, attempt + at as u64 * u64::from(attempt > 3)));
        let mut all = [plain.clone(), exact, with_kind].into_iter().chain(hashed);
        ids[at].extend(all.find(|id| is_free(id, at) && taken.insert(id.clone())));
    }
    for at in order.into_iter().filter(|at| with_bare_id.insert(&symbols[*at].name)) {
        ids[at].extend(
            choices(&symbols[at], "", naming)
                .into_iter()
                .find(|id| is_free(id, at) && taken.insert(id.clone())),
        );
    }
    ids
}

/// The id that the symbol's heading would have, the same in its own case, and the same with its kind.
fn choices(symbol: &Symbol, types: &str, naming: &Naming) -> [String; 3] {
    let exact = match symbol.name.strip_prefix('~') {
        Some(class) => format!("{class}-destructor"),
        None if symbol.name.starts_with("operator") => portable(&symbol.name),
        None => symbol.name.replace(' ', "-"),
    };
    let exact: String = exact.chars().filter(|c| c.is_alphanumeric() || matches!(c, '_' | '-')).collect();
    let exact = if exact.contains(char::is_alphanumeric) { exact } else { symbol.kind.word() };
    let plain = format!("{}{types}", (naming.heading_id)(&exact));
    let with_kind = format!("{plain}-{}", symbol.kind.word());
    [plain, format!("{exact}{types}"), with_kind]
}

fn types(overload: &str, naming: &Naming) -> String {
    let spelt = SIGNS.iter().fold(overload.to_owned(), |types, (sign, word)| {
        types.replace(&format!(" {sign}"), sign).replace(sign, word)
    });
    crate::util::truncated(&(naming.heading_id)(&spelt), LONGEST_ID).to_owned()
}
