//! The ways in which Javadoc spells a link.

use crate::model::LinkRules;
use crate::paths::href;

pub const LINK_RULES: LinkRules = LinkRules { line, common_spelling, page_in_frame };

/// The line that a listing's anchor names: `line.42` or `line-42`.
pub fn line(anchor: &str) -> Option<u32> {
    anchor.strip_prefix("line.").or(anchor.strip_prefix("line-"))?.parse().ok()
}

/// What `mix(int[], T...)`, `mix(int[],T...)` and `mix-int:A-T...-` have in common.
fn common_spelling(anchor: &str, page: &str) -> Option<String> {
    if !anchor.ends_with([')', '-']) {
        return None;
    }
    let type_name = href::stem(page).rsplit('.').next().unwrap_or_default();
    let spelt = anchor.replace("<init>", type_name).replace(":A", "[]");
    let words: Vec<_> = spelt.split(['(', ')', ',', ' ', '-']).filter(|word| !word.is_empty()).collect();
    Some(words.join(","))
}

/// Up to 10, `index.html?org/x/Foo.html` shows that page in the frameset.
fn page_in_frame(address: &str) -> Option<&str> {
    address.split_once("index.html?").map(|(_, page)| page).filter(|page| !page.contains('='))
}
