//! How deep each character of a name or a declaration stands in brackets.

use crate::util::byte_set;
use smallvec::SmallVec;

/// Those that part or group the names of a declaration.
const IS_SIGN: [bool; 256] = byte_set(b" ,=-*&<>()[]{}\"'");

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Where the keyword `operator` stands in a name. A package or a namespace may have that name too.
pub fn operator_at(name: &str) -> Option<usize> {
    name.match_indices("operator").map(|(at, _)| at).find(|at| {
        let rest = &name[at + "operator".len()..];
        !name[..*at].ends_with(is_name_char) && rest.starts_with(|c| !is_name_char(c) && c != '.' && c != ':')
    })
}

/// A sign or a space outside string and character literals.
#[derive(Clone, Copy)]
pub struct Nested {
    pub at: usize,
    pub byte: u8,
    /// How many brackets of any kind are open around it. A bracket stands outside itself.
    pub depth: usize,
    /// How many of them are angle brackets.
    pub angles: usize,
    /// Whether it opens or closes one. `<` and `>` may also be operators.
    pub is_bracket: bool,
}

pub fn nesting(code: &str) -> impl Iterator<Item = Nested> + '_ {
    let (mut open, mut angles) = (SmallVec::<u8, 16>::new(), 0);
    signs(code).map(move |(at, byte)| {
        let opens = matches!(byte, b'(' | b'[' | b'{') || byte == b'<' && opens_arguments(code, at);
        let before = open.len();
        match byte {
            b'>' if open.last() == Some(&b'<') && !code[..at].ends_with('-') => {
                open.pop();
                angles -= 1;
            }
            // A `<` that is still open was a comparison after all.
            b')' | b']' | b'}' => {
                while open.pop() == Some(b'<') {
                    angles -= 1;
                }
            }
            _ => {}
        }
        let nested = Nested { at, byte, depth: open.len(), angles, is_bracket: opens || open.len() < before };
        if opens {
            open.push(byte);
            angles += usize::from(byte == b'<');
        }
        nested
    })
}

fn opens_arguments(code: &str, at: usize) -> bool {
    let (before, after) = (&code[..at], &code[at + 1..]);
    let is_operator =
        before.trim_end().ends_with("operator") || before.ends_with('<') || after.starts_with(['<', '=']);
    let is_comparison = before.ends_with([' ', ')']) && after.starts_with(' ');
    !is_operator && !is_comparison
}

/// The signs and spaces outside literals, with their places.
fn signs(code: &str) -> impl Iterator<Item = (usize, u8)> + '_ {
    let (bytes, mut next) = (code.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let at = next + bytes.get(next..)?.iter().position(|byte| IS_SIGN[usize::from(*byte)])?;
            next = at + 1;
            // An apostrophe after a digit or a letter separates digits or marks an attribute.
            let opens_literal = bytes[at] == b'"'
                || bytes[at] == b'\'' && (at == 0 || !bytes[at - 1].is_ascii_alphanumeric());
            if !opens_literal {
                return Some((at, bytes[at]));
            }
            while *bytes.get(next)? != bytes[at] {
                next += if bytes[next] == b'\\' { 2 } else { 1 };
            }
            next += 1;
        }
    })
}

/// How many brackets are open around the name that starts at a byte.
pub fn depth_at(code: &str, at: usize) -> usize {
    let before = nesting(code).take_while(|each| each.at < at).last();
    before.map_or(0, |sign| sign.depth + usize::from(sign.is_bracket && b"<([{".contains(&sign.byte)))
}

/// Where the bracket that opens at `open` closes.
pub fn closing(code: &str, open: usize) -> Option<usize> {
    nesting(&code[open..]).skip(1).find(|each| each.depth == 0).map(|each| open + each.at)
}

/// The places of a sign or a space outside all brackets.
pub fn outermost(code: &str, byte: u8) -> impl Iterator<Item = usize> + '_ {
    let searched = memchr::memrchr(byte, code.as_bytes()).map_or(0, |last| last + 1);
    let candidates = nesting(code).take_while(move |each| each.at < searched);
    candidates.filter(move |each| each.depth == 0 && each.byte == byte).map(|each| each.at)
}

/// The items of a list with commas, which may have lists in their brackets.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = outermost(list, b',').chain([list.len()]);
    ends.map(move |end| list[std::mem::replace(&mut start, end + 1)..end].trim())
        .filter(|item| !item.is_empty())
}

/// `name` less everything in angle brackets.
pub fn without_arguments(name: &str) -> String {
    if !name.contains('<') {
        return name.to_owned();
    }
    let (mut bare, mut start) = (String::new(), Some(0));
    for bracket in nesting(name).filter(|each| each.is_bracket && each.angles == 0) {
        match bracket.byte {
            b'<' => bare.extend(start.take().map(|start| &name[start..bracket.at])),
            b'>' => start = Some(bracket.at + 1),
            _ => {}
        }
    }
    bare + start.map_or("", |start| &name[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_and_literals_are_no_brackets() {
        assert_eq!(without_arguments("Map<K, Set<V>>::operator<"), "Map::operator<");
        assert_eq!(outermost(r#"a < b, f(x, y), p->q, "s,(", T<1, 2>, 1 << 2, z"#, b',').count(), 6);
        assert_eq!(closing("f(a<b, ')') const", 1), Some(10));
    }
}
