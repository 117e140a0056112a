//! Turns ``[`Pump::start`]`` and `[text][flow::Pump]` into links.

use super::Fault;
use crate::api::{Lookup, Names};
use crate::finding::FindingKind;
use crate::markdown::MDBOOK_SYNTAX;
use crate::model::brackets::is_name_char;
use crate::paths::href;
use crate::targets::mdbook::naming::NAMING;
use pulldown_cmark::{BrokenLink, CowStr, Event, LinkType, Parser, Tag};

pub struct Resolved {
    pub text: String,
    pub(super) faults: Vec<Fault>,
}

/// `path` is that of the chapter.
pub fn resolve(text: &str, path: &str, names: &Names) -> Resolved {
    let mut faults = Vec::new();
    if !may_name_any(text) {
        return Resolved { text: text.to_owned(), faults };
    }
    let url_of = |link: BrokenLink| {
        let in_code = link.reference.strip_circumfix('`', '`');
        let name = in_code.unwrap_or(&link.reference);
        let has_label = link.link_type == LinkType::Reference;
        let is_qualified = name.contains("::") || name.contains(['#', '.']);
        // Brackets in prose stay text: `[1]`, `[x]`, `a[i][j]`.
        let is_index = text[..link.span.start].ends_with(|c| is_name_char(c) || c == ']' || c == ')');
        if in_code.is_none() && (is_index || !is_qualified && (!has_label || name.len() == 1)) {
            return None;
        }
        let is_meant = in_code.is_some() || has_label && is_qualified;
        let cause = match names.find(name, is_meant) {
            Lookup::Url(url) => return Some((CowStr::from(link_from(path, url)), CowStr::from(""))),
            Lookup::NoName => return None,
            _ if !is_meant => return None,
            Lookup::Unknown(alike) if alike.is_empty() => format!("no symbol is named {name}"),
            Lookup::Unknown(alike) => {
                format!("no symbol is named {name}; did you mean {}?", alike.join(" or "))
            }
            Lookup::Ambiguous(all) => format!("{name} could be {}", all.join(" or ")),
        };
        faults.push(Fault { kind: FindingKind::UnknownName, at: link.span.start, cause });
        None
    };
    let (mut linked, mut copied) = (String::new(), 0);
    for (event, span) in
        Parser::new_with_broken_link_callback(text, MDBOOK_SYNTAX, Some(url_of)).into_offset_iter()
    {
        let Event::Start(Tag::Link { link_type, dest_url, .. }) = event else { continue };
        let (end_of_text, end) = match link_type {
            LinkType::ShortcutUnknown => (span.end, span.end),
            LinkType::ReferenceUnknown => (text[..span.end].rfind('[').unwrap_or(span.end), span.end),
            // The span stops before the empty brackets.
            LinkType::CollapsedUnknown => (span.end, span.end + "[]".len()),
            _ => continue,
        };
        linked.extend([&text[copied..end_of_text], "(<", &dest_url, ">)"]);
        copied = end;
    }
    Resolved { text: linked + &text[copied..], faults }
}

/// Most chapters of a migrated API have brackets only in ordinary links and in the types of arrays.
fn may_name_any(text: &str) -> bool {
    memchr::memchr_iter(b']', text.as_bytes()).any(|at| {
        let end_of_address =
            |address: &str| address.bytes().find(|byte| *byte <= b' ' || b"()<\\".contains(byte));
        !text[..at].ends_with('[') && text[at + 1..].strip_prefix('(').and_then(end_of_address) != Some(b')')
    })
}

fn link_from(path: &str, url: &str) -> String {
    (NAMING.protect)(&href::relative(path, url))
}
