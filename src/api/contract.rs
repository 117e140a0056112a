//! What a caller depends on in a declaration, without the quirks of each generator's way to write it.

use crate::model::{MemberKind, Parameter, Signature, Text};
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Comments, which only some releases of Doxygen keep, and each one's name for a type that has none.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"/\*.*?\*/| //.*|\{ \.\.\. \}|\S*(\[union\]|\[struct\]|@\d)\S*")
        .expect("the pattern is valid")
});

/// Each Doxygen has its own name for what has none, and numbers it anew in each release.
pub fn is_nameless(name: &str) -> bool {
    const MARKS: [&str; 7] =
        ["@", "{ ... }", "[union]", "[struct]", "anonymous enum", "anonymous_namespace", "(unnamed"];
    matches!(name.rsplit(':').next(), Some("" | "enum")) || MARKS.iter().any(|mark| name.contains(mark))
}

/// The types of the parameters of what can be called.
pub fn parameters(signature: &Signature, kind: MemberKind) -> Option<Vec<String>> {
    use MemberKind::{Constructor, Function, Macro, Method};
    let all =
        signature.parameters.as_ref().filter(|_| matches!(kind, Function | Method | Constructor | Macro))?;
    Some(all.iter().map(Parameter::whole_type).filter(|type_| type_ != "void").collect())
}

pub fn of(mut signature: Signature, kind: MemberKind) -> String {
    signature.heads.retain(|head| !head.as_str().starts_with('@'));
    if parameters(&signature, kind).is_none() {
        let whole = NOISE.replace_all(signature.one_line().as_str(), "").into_owned();
        // The name of a pointer to a function stands in its brackets or after them.
        return if whole.contains("(*") || whole.contains("( *") {
            whole.replace(['(', ')'], " ")
        } else {
            whole
        };
    }
    for all in signature.parameters.iter_mut() {
        all.retain(|each| each.whole_type() != "void");
        all.iter_mut()
            .for_each(|each| (each.type_, each.name) = (Text::plain(&each.whole_type()), Text::default()));
    }
    if kind == MemberKind::Macro {
        signature.qualifiers = Text::default();
    }
    let specifiers: BTreeSet<_> =
        signature.specifiers.as_str().split_whitespace().map(str::to_owned).collect();
    let exceptions = exceptions(&std::mem::take(&mut signature.clauses));
    signature.specifiers = Text::default();
    let rest = NOISE.replace_all(signature.one_line().as_str(), "").into_owned();
    specifiers.into_iter().chain([rest]).chain(exceptions).collect::<Vec<_>>().join(" ")
}

/// In no order. javadoc 8 adds a type variable's bound, and may then list the variable twice.
fn exceptions(clauses: &[Text]) -> Vec<String> {
    let all = clauses.iter().map(Text::as_str).collect::<Vec<_>>().join(" ");
    let Some(list) = all.strip_prefix("throws ") else {
        return Vec::from_iter(Some(all).filter(|all| !all.is_empty()));
    };
    let mut names: Vec<_> = list.split(',').filter_map(|each| each.split_whitespace().next()).collect();
    names.sort_by_key(|name| name.rsplit('.').next());
    names.dedup();
    vec![format!("throws {}", names.join(", "))]
}
