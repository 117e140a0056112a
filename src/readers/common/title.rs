//! A page's title, and the name within it.

use super::{Rules, Walk};
use crate::dom::Element;
use crate::model::brackets::is_name_char;
use crate::model::{Block, SpanKind, Text};

/// The words of the heading that becomes a chapter's title. Its anchors stay in the body.
pub fn read<'d, R: Rules>(walk: &mut Walk<'d, R>, heading: Element<'d>) -> String {
    let mut text = walk.line_of(heading);
    walk.lift_anchors(&mut text);
    // A title is only words, so its pictures open the body.
    let mut rest = Text::default();
    for (range, kind, format) in text.spans().filter(|(_, kind, _)| matches!(kind, SpanKind::Picture(_))) {
        rest.push(&text.as_str()[range], kind, format);
    }
    walk.extend(Block::body(rest));
    text.unstyled().trim().to_owned()
}

/// Chinese and Japanese put no space between a name and the words around it.
pub fn is_wide(c: char) -> bool {
    c >= '\u{2e80}'
}

/// Where `name` stands in a title as a whole word.
pub fn places_of<'t>(name: &'t str, title: &'t str) -> impl Iterator<Item = usize> + 't {
    let continues = |c: char| is_name_char(c) && !is_wide(c);
    let starts = title.match_indices(name).map(|(at, _)| at).filter(move |_| !name.is_empty());
    starts.filter(move |at| {
        !title[..*at].ends_with(continues) && !title[at + name.len()..].starts_with(continues)
    })
}
