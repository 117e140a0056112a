//! Lays a signature out the same way whichever generator and era wrote it.

use crate::model::{Edit, Text};
use crate::util::truncated;
use std::ops::Range;

/// A longer declaration gets a line for each parameter.
pub const LINE_WIDTH: usize = 80;
pub const CONTINUATION: &str = "\n    ";
const LONGEST_OVERLOAD: usize = 120;
/// Words that end a parameter which has no name.
const TYPE_WORDS: [&str; 12] = [
    "int", "char", "long", "short", "double", "float", "bool", "void", "signed", "unsigned", "const",
    "volatile",
];
const TYPE_PREFIXES: [&str; 6] = ["const", "volatile", "struct", "enum", "class", "typename"];

/// The bytes that stand outside string and character literals, with their offsets.
pub fn unquoted(code: &str) -> impl Iterator<Item = (usize, u8)> + '_ {
    let bytes = code.as_bytes();
    let (mut quote, mut is_escaped) = (None, false);
    bytes.iter().copied().enumerate().filter(move |&(at, byte)| {
        match quote {
            _ if std::mem::take(&mut is_escaped) => {}
            Some(_) if byte == b'\\' => is_escaped = true,
            Some(open) => quote = (open != byte).then_some(open),
            // An apostrophe after a digit or a letter separates digits or marks an attribute.
            None if byte == b'"' || byte == b'\'' && (at == 0 || !bytes[at - 1].is_ascii_alphanumeric()) => {
                quote = Some(byte)
            }
            None => return true,
        }
        false
    })
}

pub struct Parameters {
    open: usize,
    each: Vec<Range<usize>>,
    pub close: usize,
}

impl Parameters {
    /// The list whose `(` is at `open`.
    pub fn at(code: &str, open: usize) -> Option<Self> {
        let (mut each, mut start, mut brackets, mut angles) = (Vec::new(), open + 1, 0usize, 0usize);
        for (at, byte) in unquoted(code.get(open..).filter(|list| list.starts_with('('))?) {
            let at = open + at;
            match byte {
                b'(' | b'[' | b'{' => brackets += 1,
                b')' | b']' | b'}' if brackets > 1 => brackets -= 1,
                b')' => {
                    let end = start + code[start.min(at)..at].trim_end().len();
                    each.extend((start < end).then_some(start..end));
                    return Some(Self { open, each, close: at });
                }
                b'<' if code[..at].ends_with(is_name_char) => angles += 1,
                b'>' => angles = angles.saturating_sub(1),
                b',' if brackets == 1 && angles == 0 => {
                    each.push(start..at);
                    start = at + 1 + usize::from(code[at + 1..].starts_with(' '));
                }
                _ => {}
            }
        }
        None
    }

    /// Joins the parameters that were cut at a comma inside one of `types`, which are in order.
    /// A Fortran type has such commas: `real, intent(in)`.
    pub fn keeping_whole(mut self, types: &[Range<usize>]) -> Self {
        self.each.dedup_by(|next, before| {
            let nearest = types.get(types.partition_point(|each| each.end <= before.end));
            let is_cut = nearest.is_some_and(|each| each.contains(&before.end));
            if is_cut {
                before.end = next.end;
            }
            is_cut
        });
        self
    }

    /// The edits that lay the list out: a line for each parameter if the line that starts at `line` is
    /// too long, and no space before the closing bracket.
    pub fn layout(&self, line: usize) -> Vec<Edit<'static>> {
        let end = self.each.last().map_or(self.open + 1, |last| last.end);
        let is_long = end - line > LINE_WIDTH && (self.each.len() > 1 || end - self.open > LINE_WIDTH / 3);
        let mut gap_start = self.open + 1;
        let gaps = self.each.iter().map(|each| std::mem::replace(&mut gap_start, each.end + 1)..each.start);
        let closing = (end < self.close).then_some((end..self.close, ""));
        gaps.filter(|_| is_long).map(|gap| (gap, CONTINUATION)).chain(closing).collect()
    }

    /// The parameters' types in brackets, each passed through `shorten`.
    pub fn types(&self, code: &str, shorten: impl Fn(&str) -> String) -> String {
        let types: Vec<_> = self.each.iter().map(|each| shorten(&type_of(&code[each.clone()]))).collect();
        let types = types.join(", ");
        let shown = truncated(&types, LONGEST_OVERLOAD);
        format!("({shown}{})", if shown.len() < types.len() { "…" } else { "" })
    }
}

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// A parameter less its name and its default.
fn type_of(parameter: &str) -> String {
    let mut depth = 0usize;
    let default = unquoted(parameter).find(|(_, byte)| {
        depth = (depth + usize::from(b"(<".contains(byte))).saturating_sub(usize::from(b")>".contains(byte)));
        *byte == b'=' && depth == 0
    });
    let declared = parameter[..default.map_or(parameter.len(), |(at, _)| at)].trim();
    let (declared, array) =
        declared.split_at(declared.find('[').filter(|_| declared.ends_with(']')).unwrap_or(declared.len()));
    let before = declared.trim_end_matches(is_name_char);
    let is_named = before.ends_with([' ', '&', '*', '>']) || before.ends_with("...");
    let is_type = TYPE_WORDS.contains(&&declared[before.len()..]) || TYPE_PREFIXES.contains(&before.trim());
    let only_stars = before.bytes().all(|byte| byte == b'*');
    format!("{}{array}", if is_named && !is_type && !only_stars { before.trim_end() } else { declared })
}

/// The edits that turn Doxygen's `Store< T, 2 >` into `Store<T, 2>`.
fn template_spacing(code: &str) -> Vec<Edit<'static>> {
    let (mut edits, mut depth) = (Vec::new(), 0usize);
    for (at, byte) in unquoted(code) {
        match byte {
            b'<' if code[at + 1..].starts_with(' ')
                && code[..at].ends_with(is_name_char)
                && !code[..at].ends_with("operator") =>
            {
                depth += 1;
                edits.push((at + 1..at + 2, ""));
            }
            b'>' if depth > 0 && code[..at].ends_with(' ') => {
                depth -= 1;
                edits.extend((!code[..at].ends_with("< ")).then_some((at - 1..at, "")));
            }
            _ => {}
        }
    }
    edits
}

pub fn tight_templates(text: Text) -> Text {
    let edits = if text.as_str().contains("< ") { template_spacing(text.as_str()) } else { Vec::new() };
    text.edited(&edits)
}

pub fn tight_name(name: &str) -> String {
    tight_templates(Text::plain(name)).as_str().to_owned()
}

/// `name` less everything in angle brackets.
pub fn without_arguments(name: &str) -> String {
    let mut depth = 0usize;
    let outside = name.chars().filter(|c| {
        let was_inside = depth > 0;
        depth = (depth + usize::from(*c == '<')).saturating_sub(usize::from(*c == '>'));
        !was_inside && depth == 0
    });
    outside.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overloads_are_named_by_their_types() {
        let code = r#"f(const Foo, std::map<int, int> const &m = {}, unsigned int, char *s = "a,)", int v[3], T... rest)"#;
        let types = Parameters::at(code, 1).unwrap().types(code, str::to_owned);
        assert_eq!(types, "(const Foo, std::map<int, int> const &, unsigned int, char *, int[3], T...)");
    }

    #[test]
    fn only_template_brackets_are_tightened() {
        assert_eq!(
            tight_name("A< B< 1 > > operator< (x) = a < b, \"c< d >\""),
            "A<B<1>> operator< (x) = a < b, \"c< d >\""
        );
    }
}
