//! What was added, removed, changed and newly deprecated between two lists of symbols.

use super::spelling::{are_same, erased, is_same};
use super::{Symbol, scope_of};
use crate::model::{Block, Label, Labels, LinkId, MemberKind, Style, Text};
use crate::options::Change;
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::collections::BTreeMap;

/// How an API differs from an older one. Each list is by name, and holds the members of its types too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ApiChanges {
    /// What the older API lacked.
    pub added: Vec<Symbol>,
    /// What only the older API had, as it was there.
    pub removed: Vec<Symbol>,
    /// What is declared in another way.
    pub changed: Vec<ChangedSymbol>,
    /// What the older API had with no deprecation.
    pub deprecated: Vec<Symbol>,
}

/// A symbol whose declaration has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChangedSymbol {
    /// As it is now.
    #[serde(flatten)]
    pub symbol: Symbol,
    /// Its declaration in the older API.
    pub old_signature: String,
}

fn has_same_contract(old: &Symbol, new: &Symbol) -> bool {
    // Doxygen does not always show the initialiser of an enum's value.
    if new.kind == MemberKind::Value && old.signature.contains('=') != new.signature.contains('=') {
        return true;
    }
    // A file that another program wrote may have only the keys that are fixed.
    if old.contract.is_empty() {
        is_same(&old.signature, &new.signature)
    } else {
        is_same(&old.contract, &new.contract)
    }
}

fn is_same_overload(old: &Symbol, new: &Symbol) -> bool {
    let is_const = |symbol: &Symbol| symbol.signature.contains(") const");
    match (&old.parameters, &new.parameters) {
        (Some(before), Some(after)) => are_same(before, after) && is_const(old) == is_const(new),
        (None, None) => old.kind == new.kind,
        _ => false,
    }
}

fn has_same_erasure(old: &Symbol, new: &Symbol) -> bool {
    old.parameters
        .as_ref()
        .zip(new.parameters.as_ref())
        .is_some_and(|(old, new)| are_same(&erased(old), &erased(new)))
}

impl ApiChanges {
    /// Compares two APIs. A new generator, other spacing or reworded text is no change.
    pub fn between(old: &[Symbol], new: &[Symbol]) -> Self {
        let mut by_name: BTreeMap<&str, (Vec<_>, Vec<_>)> = BTreeMap::new();
        old.iter().for_each(|symbol| by_name.entry(&symbol.name).or_default().0.push(symbol));
        new.iter().for_each(|symbol| by_name.entry(&symbol.name).or_default().1.push(symbol));
        let mut changes = Self::default();
        for (mut before, mut after) in by_name.into_values() {
            for is_pair in [has_same_contract, is_same_overload, has_same_erasure] {
                after.retain(|new| {
                    let Some(at) = before.iter().position(|old| is_pair(old, new)) else { return true };
                    changes.add_pair(before.remove(at), new);
                    false
                });
            }
            if let ([old], [new]) = (&before[..], &after[..]) {
                changes.add_pair(old, new);
            } else {
                changes.removed.extend(before.into_iter().cloned());
                changes.added.extend(after.into_iter().cloned());
            }
        }
        changes
    }

    fn add_pair(&mut self, old: &Symbol, new: &Symbol) {
        if !has_same_contract(old, new) {
            self.changed.push(ChangedSymbol { symbol: new.clone(), old_signature: old.signature.clone() });
        }
        if new.deprecated && !old.deprecated {
            self.deprecated.push(new.clone());
        }
    }

    /// The symbols with one kind of change.
    pub fn symbols(&self, change: Change) -> Vec<&Symbol> {
        match change {
            Change::Added => self.added.iter().collect(),
            Change::Removed => self.removed.iter().collect(),
            Change::Changed => self.changed.iter().map(|each| &each.symbol).collect(),
            Change::Deprecated => self.deprecated.iter().collect(),
        }
    }

    /// The changes as a text for people, with what could break their code first.
    pub(crate) fn blocks(
        &self,
        labels: &Labels,
        mut link: impl FnMut(&Symbol) -> Option<LinkId>,
    ) -> Vec<Block> {
        let code = |code: &str| Text::styled(code, Style::CODE);
        let mut line = |symbol: &Symbol, change: Change, old_signature: &str| {
            let link = if change == Change::Removed { None } else { link(symbol) };
            let (mut line, mut signatures) = (code(&symbol.name).linked(link), code(old_signature));
            signatures.join(" → ", Style::PLAIN, &code(&symbol.signature));
            line.join(": ", Style::PLAIN, &signatures);
            Block::body(line)
        };
        let mut blocks = Vec::new();
        for (change, label) in [
            (Change::Removed, Label::Removed),
            (Change::Changed, Label::Changed),
            (Change::Deprecated, Label::Deprecated),
            (Change::Added, Label::Added),
        ] {
            let items: Vec<_> = if change == Change::Changed {
                self.changed.iter().map(|each| line(&each.symbol, change, &each.old_signature)).collect()
            } else {
                outermost(self.symbols(change)).into_iter().map(|symbol| line(symbol, change, "")).collect()
            };
            if !items.is_empty() {
                blocks.push(Block::Heading { level: 2, text: Text::plain(labels.get(label)) });
                blocks.push(Block::List { start: None, items });
            }
        }
        if blocks.is_empty() { Block::body(Text::plain(labels.get(Label::NoChanges))) } else { blocks }
    }
}

/// Less the members of the types among them.
fn outermost(mut symbols: Vec<&Symbol>) -> Vec<&Symbol> {
    let is_type = |kind| !matches!(kind, MemberKind::Namespace | MemberKind::Package | MemberKind::Module);
    let types = symbols.iter().filter(|symbol| symbol.kind.is_scope() && is_type(symbol.kind));
    let types: FxHashSet<_> = types.map(|symbol| symbol.name.as_str()).collect();
    symbols.retain(|symbol| scope_of(&symbol.name).is_none_or(|scope| !types.contains(scope)));
    symbols
}
