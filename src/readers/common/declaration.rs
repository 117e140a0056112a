//! Takes a declaration apart where the generator has not.

use crate::model::brackets::{closing, is_name_char, nesting, outermost};
use crate::model::{Edit, Parameter, Signature, Text};
use crate::util::truncated;
use std::ops::Range;

const LONGEST_OVERLOAD: usize = 120;
/// Words that end a parameter which has no name.
const TYPE_WORDS: [&str; 12] = [
    "int", "char", "long", "short", "double", "float", "bool", "void", "signed", "unsigned", "const",
    "volatile",
];
const TYPE_PREFIXES: [&str; 6] = ["const", "volatile", "struct", "enum", "class", "typename"];
const SPECIFIERS: [&str; 22] = [
    "public",
    "protected",
    "private",
    "internal",
    "static",
    "virtual",
    "inline",
    "explicit",
    "constexpr",
    "consteval",
    "extern",
    "friend",
    "mutable",
    "abstract",
    "final",
    "default",
    "synchronized",
    "native",
    "sealed",
    "non-sealed",
    "transient",
    "override",
];

/// A declaration whose name lies at `name`. A bracket right after that opens its parameters.
pub fn parse(text: &Text, name: Range<usize>) -> Signature {
    let code = text.as_str();
    let mut signature = opening(&text.slice(0..name.end), name.start);
    let close = if code[name.end..].starts_with('(') { closing(code, name.end) } else { None };
    signature.parameters =
        close.map(|close| separated(&text.slice(name.end + 1..close)).iter().map(parameter).collect());
    signature.qualifiers = text.slice(close.map_or(name.end, |close| close + 1)..code.len());
    signature
}

/// What stands before the parameters, with the name from `name` on.
pub fn opening(text: &Text, name: usize) -> Signature {
    let words = text.as_str()[..name].split_inclusive(' ');
    let end = words.take_while(|word| SPECIFIERS.contains(&word.trim_end())).map(str::len).sum();
    Signature {
        specifiers: text.slice(0..end),
        result: text.slice(end..name),
        name: text.slice(name..text.as_str().len()),
        ..Signature::default()
    }
}

/// The items of a list with commas.
pub fn separated(list: &Text) -> Vec<Text> {
    let (code, mut start) = (list.as_str(), 0);
    let mut all = Vec::new();
    for end in outermost(code, b',').chain([code.len()]) {
        let each = trimmed(&list.slice(start..end));
        if !each.is_empty() {
            all.push(each);
        }
        start = end + 1;
    }
    all
}

fn parameter(text: &Text) -> Parameter {
    let (declared, default) = split_default(text);
    let code = declared.as_str();
    let bare = &code[..code.find('[').filter(|_| code.ends_with(']')).unwrap_or(code.len())];
    let before = bare.trim_end_matches(is_name_char);
    let is_named = before.ends_with([' ', '&', '*', '>']) || before.ends_with("...");
    let is_type = TYPE_WORDS.contains(&&bare[before.len()..]) || TYPE_PREFIXES.contains(&before.trim());
    // Python's `*args` is all name.
    let only_stars = before.bytes().all(|byte| byte == b'*');
    let (type_, name) =
        declared.split_at(if is_named && !is_type && !only_stars { before.len() } else { code.len() });
    Parameter { type_, name, default }
}

/// What stands before a `=` and the space in front of that, and the rest.
pub fn split_default(text: &Text) -> (Text, Text) {
    let code = text.as_str();
    text.split_at(outermost(code, b'=').next().map_or(code.len(), |at| code[..at].trim_end().len()))
}

pub fn trimmed(text: &Text) -> Text {
    let code = text.as_str();
    let end = code.trim_end().len();
    text.slice((code.len() - code.trim_start().len()).min(end)..end)
}

/// The parameters' types in brackets, each passed through `shorten`; empty if there is no list.
pub fn overload(signature: &Signature, shorten: impl Fn(&str) -> String) -> String {
    let Some(parameters) = &signature.parameters else { return String::new() };
    let types = parameters.iter().map(|each| shorten(&each.whole_type())).collect::<Vec<_>>().join(", ");
    let shown = truncated(&types, LONGEST_OVERLOAD);
    let cut = if shown.len() < types.len() { "…" } else { "" };
    let is_const = signature.qualifiers.as_str().trim_start().starts_with("const");
    format!("({shown}{cut}){}", if is_const { " const" } else { "" })
}

/// Turns Doxygen's `Store< T, 2 >` into `Store<T, 2>`.
pub fn tight_templates(text: Text) -> Text {
    let code = text.as_str();
    if !memchr::memchr_iter(b'<', code.as_bytes()).any(|at| code[at + 1..].starts_with(' ')) {
        return text;
    }
    let mut edits: Vec<Edit> = Vec::new();
    for each in nesting(code).filter(|each| each.is_bracket) {
        let (before, after) = (&code[..each.at], &code[each.at + 1..]);
        if each.byte == b'<' && after.starts_with(' ') {
            edits.push((each.at + 1..each.at + 2, ""));
        } else if each.byte == b'>' && before.ends_with(' ') && !before.ends_with("< ") {
            edits.push((each.at - 1..each.at, ""));
        }
    }
    text.edited(&edits)
}

pub fn tight_name(name: &str) -> String {
    tight_templates(Text::plain(name)).as_str().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overloads_are_named_by_their_types() {
        let code = r#"static int f(const Foo, std::map<int, int> const &m = {}, unsigned int, char *s = "a,)", int v[3], T... rest) const"#;
        let signature = parse(&Text::plain(code), 11..12);
        assert_eq!(signature.one_line().as_str(), code);
        assert_eq!((signature.specifiers.as_str(), signature.result.as_str()), ("static ", "int "));
        assert_eq!(
            overload(&signature, str::to_owned),
            "(const Foo, std::map<int, int> const &, unsigned int, char *, int[3], T...) const"
        );
    }

    #[test]
    fn only_template_brackets_are_tightened() {
        assert_eq!(
            tight_name("A< B< 1 > > operator< (x) = a < b, \"c< d >\""),
            "A<B<1>> operator< (x) = a < b, \"c< d >\""
        );
    }
}
