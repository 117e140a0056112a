//! What one declaration declares, as a person writes it in a chapter.

use crate::api::split_name;
use crate::model::MemberKind;
use crate::model::brackets::{
    closing, depth_at, is_name_char, items, operator_at, outermost, without_arguments,
};

const TYPE_WORDS: [(&str, MemberKind); 11] = [
    ("enum", MemberKind::Enum),
    ("class", MemberKind::Class),
    ("struct", MemberKind::Struct),
    ("union", MemberKind::Union),
    ("@interface", MemberKind::Annotation),
    ("interface", MemberKind::Interface),
    ("record", MemberKind::Record),
    ("concept", MemberKind::Concept),
    ("namespace", MemberKind::Namespace),
    ("package", MemberKind::Package),
    ("module", MemberKind::Module),
];
/// Words of a type that can end a parameter with no name.
const BUILT_IN: [&str; 10] =
    ["int", "char", "long", "short", "double", "float", "bool", "void", "unsigned", "const"];

pub struct Declaration {
    pub scope: Option<String>,
    pub kind: MemberKind,
    /// The types, joined.
    pub parameters: Option<String>,
    /// Those of an enum.
    pub values: Vec<String>,
    /// Whether a type or a keyword leads to the name, as it does not in a call.
    pub has_type: bool,
}

impl Declaration {
    pub fn bare(kind: MemberKind, scope: Option<String>) -> Self {
        Self { scope, kind, parameters: None, values: Vec::new(), has_type: false }
    }
}

/// The kind of type or scope that a word names.
pub fn kind_named(word: &str) -> Option<MemberKind> {
    TYPE_WORDS.iter().find(|(own, _)| own.eq_ignore_ascii_case(word)).map(|(_, kind)| *kind)
}

fn is_in_path(c: char) -> bool {
    is_name_char(c) || ":.\\~".contains(c)
}

/// Whether this could be a symbol's name, with or without its scopes.
pub fn is_name(text: &str) -> bool {
    let words = &text[..operator_at(text).map_or(text.len(), |at| at + 1)];
    words.starts_with(|c: char| is_name_char(c) && !c.is_numeric() || c == '~')
        && words.chars().all(is_in_path)
        && !words.ends_with([':', '.'])
}

/// A heading less the parameters that tell overloads apart.
pub fn name_in_heading(heading: &str) -> String {
    let heading = heading.trim_end_matches(['\u{200b}', ' ']);
    let sign_end = heading.find("operator()").map_or(0, |at| at + "operator()".len());
    let name = heading[sign_end..].find('(').map_or(heading, |at| &heading[..sign_end + at]).trim_end();
    if operator_at(name).is_some() { name.to_owned() } else { without_arguments(name) }
}

/// The name that a line of code declares.
pub fn name_in_code(code: &str) -> Option<String> {
    if let Some(at) = operator_at(code) {
        return Some(name_in_heading(&code[at..]));
    }
    let code = without_arguments(code);
    let code = code.strip_prefix("#define ").and_then(|rest| rest.split(' ').next()).unwrap_or(&code);
    // A pointer to a function has its name in the first brackets.
    let code =
        code.split_once("(*").filter(|(before, _)| !before.contains('(')).map_or(code, |(_, rest)| rest);
    let head = code.split(['(', ')', '=', '[', '{', ';']).next()?.split(" : ").next()?.trim_end();
    let name = split_name(head.rsplit(|c| !is_in_path(c)).next()?).1;
    (is_name(name) && kind_named(name).is_none() && !BUILT_IN.contains(&name)).then(|| name.to_owned())
}

/// None if the code does not mention `name` outside its brackets.
pub fn of(code: &str, name: &str) -> Option<Declaration> {
    let lines: Vec<_> = code.lines().map(str::trim).filter(|line| !line.starts_with("#include")).collect();
    let mut code = lines.join(" ");
    while code.trim_start().starts_with("template") {
        code = code[closing(&code, code.find('<')?)? + 1..].to_owned();
    }
    let stands_alone = |at: &usize| {
        !code[..*at].ends_with(|c| is_name_char(c) || c == '@')
            && !code[at + name.len()..].starts_with(is_name_char)
    };
    let places: Vec<_> = code.match_indices(name).map(|(at, _)| at).filter(stands_alone).collect();
    let is_outermost = |at: &&usize| depth_at(&code, **at) == 0;
    // A macro's brackets hold parameters only if they touch its name.
    let is_called = |at: &&usize| {
        let rest = &code[*at + name.len()..];
        rest.starts_with('(') || rest.starts_with(" (") && !code.starts_with("#define")
    };
    let called = places.iter().filter(is_called).find(is_outermost);
    let is_last_part = |at: &&usize| !code[*at + name.len()..].starts_with("::");
    let mut plain = places.iter().filter(is_last_part);
    // `typedef Base::Index Index`
    let at = *called.or_else(|| if code.contains("typedef ") { plain.next_back() } else { plain.next() })?;

    let (before, after) = (without_arguments(&code[..at]), code[at + name.len()..].trim_start());
    let lead = before.trim_end_matches(is_in_path);
    let scope = before[lead.len()..].trim_end_matches([':', '.', '\\', '~']);
    let words: Vec<_> = lead.split_whitespace().collect();
    let keyword = words.last().and_then(|word| kind_named(word));
    let kind = match keyword {
        _ if words.first() == Some(&"#define") => MemberKind::Macro,
        _ if words.iter().any(|word| matches!(*word, "typedef" | "using")) => MemberKind::Type,
        Some(_) if words.contains(&"enum") => MemberKind::Enum,
        // It is declared somewhere else.
        Some(_) if words.contains(&"friend") => return None,
        Some(kind) => kind,
        None if called.is_some() => MemberKind::Function,
        None => MemberKind::Variable,
    };
    let inside = |open: char| {
        let start = after.find(open)?;
        Some(&after[start + 1..closing(after, start)?])
    };
    let parameters = inside('(')
        .filter(|_| called.is_some() && !kind.is_scope())
        .map(|list| items(list).map(type_of).filter(|type_| type_ != "void").collect::<Vec<_>>().join(", "));
    let values =
        inside('{').filter(|_| kind == MemberKind::Enum).into_iter().flat_map(items).filter_map(name_in_code);
    Some(Declaration {
        scope: (!scope.is_empty()).then(|| scope.to_owned()),
        kind,
        parameters,
        values: values.collect(),
        has_type: !words.is_empty() && !lead.contains(['=', '(', ';', '{']) && !code.contains("; "),
    })
}

/// The values of an enum that has no name.
pub fn nameless_values(code: &str) -> Vec<String> {
    let list = code.strip_prefix("enum {").and_then(|rest| rest.trim_end().strip_suffix('}'));
    list.into_iter().flat_map(items).filter_map(name_in_code).collect()
}

/// A parameter less its annotations, its name and its default.
fn type_of(parameter: &str) -> String {
    let declared = parameter[..outermost(parameter, b'=').next().unwrap_or(parameter.len())].trim_end();
    let words: Vec<_> =
        declared.split(' ').filter(|word| !word.starts_with('@') && *word != "final").collect();
    let declared = words.join(" ");
    let type_ = declared.trim_end_matches(is_name_char);
    let has_name = type_.ends_with([' ', '*', '&'])
        && type_ != "const "
        && !BUILT_IN.contains(&&declared[type_.len()..]);
    if has_name { type_.trim_end().to_owned() } else { declared }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_gives_its_name_scope_kind_and_parameters() {
        let read = |code: &str| {
            let name = name_in_code(code).unwrap();
            let Declaration { scope, kind, parameters, values, .. } = of(code, &name).unwrap();
            [scope.unwrap_or_default(), name, kind.word(), parameters.unwrap_or(values.join(" "))].join("|")
        };
        for (code, meant) in [
            (
                "Pump &flow::Pump<T>::start(const Mode &mode = Mode(1, 2), unsigned int)",
                "flow::Pump|start|function|const Mode &, unsigned int",
            ),
            ("public static <T> List<T> of(final Map<K, V> map, T... rest)", "|of|function|Map<K, V>, T..."),
            ("bool operator()(int a) const", "|operator()|function|int"),
            ("flow::Pump::~Pump()", "flow::Pump|~Pump|function|"),
            ("typedef void (*Callback)(int code)", "|Callback|type|"),
            ("enum class flow::Mode : int { Off = 1, On }", "flow|Mode|enum|Off On"),
            ("#define MOST (1 << 4)", "|MOST|macro|"),
            ("struct Pipe *pipes[4]", "|pipes|variable|"),
        ] {
            assert_eq!(read(code), meant);
        }
    }
}
