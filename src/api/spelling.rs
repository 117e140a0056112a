//! Whether two pieces of code say the same, however a generator or a person has spelt them.

use crate::model::brackets::{is_name_char, without_arguments};

/// Generators differ in whether they show these, and no caller can tell.
const UNNOTICED: [&str; 4] = ["inline", "extern", "native", "override"];

/// Whole qualified names, and single signs.
fn tokens(code: &str) -> impl Iterator<Item = &str> {
    let mut rest = code;
    let next = move || {
        rest = rest.trim_start();
        let mut end = 0;
        loop {
            end = rest.len() - rest[end..].trim_start_matches(is_name_char).len();
            let scoped = ["::", "."].into_iter().find_map(|separator| rest[end..].strip_prefix(separator));
            match scoped.filter(|name| end > 0 && name.starts_with(is_name_char)) {
                Some(name) => end = rest.len() - name.len(),
                None => break,
            }
        }
        let token;
        (token, rest) = rest.split_at(end.max(rest.chars().next()?.len_utf8()));
        Some(token)
    };
    std::iter::from_fn(next).filter(|token| !UNNOTICED.contains(token))
}

/// Whether `short` is `long`, with or without its outer scopes.
pub fn is_ending(short: &str, long: &str) -> bool {
    long.strip_suffix(short).is_some_and(|scope| scope.is_empty() || scope.ends_with([':', '.', '\\']))
}

/// Javadoc writes a type's package only where it has no link for it, so a scope that one side lacks is
/// no difference.
pub fn is_same(a: &str, b: &str) -> bool {
    let (mut first, mut second) = (tokens(a), tokens(b));
    a == b
        || loop {
            match (first.next(), second.next()) {
                (None, None) => break true,
                (Some(a), Some(b)) if a == b => {}
                (Some(a), Some(b))
                    if !a.starts_with(char::is_numeric) && !b.starts_with(char::is_numeric) =>
                {
                    if !is_ending(a, b) && !is_ending(b, a) {
                        break false;
                    }
                }
                _ => break false,
            }
        }
}

pub fn are_same(a: &[impl AsRef<str>], b: &[impl AsRef<str>]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a.as_ref(), b.as_ref()))
}

/// As javadoc's own links name a type: less its arguments. A link's label cannot hold `[]`, so `...` does too.
pub fn erased(types: &[impl AsRef<str>]) -> Vec<String> {
    types.iter().map(|type_| without_arguments(type_.as_ref()).replace("[]", "...")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_and_missing_scopes_are_no_difference() {
        assert!(is_same("inline const io::Buf< T > &f(int...)", "const Buf<T>& f(int ...)"));
        assert!(is_same("java.util.Map.Entry<K,V>", "Map.Entry<K, V>"));
        assert!(!is_same("java.util.Date", "java.sql.Date"));
        assert!(!is_same("x = 1.5", "x = 5"));
        assert!(!is_same("void f() const", "void f()"));
    }
}
