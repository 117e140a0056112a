//! Lists, definition lists, quotes and folds.

use super::{Rules, Walk, inline};
use crate::dom::{Attr, Child, Element};
use crate::model::{Block, MarkedList, Numbering, SpanKind, Style, Text};

/// A `dt` and what follows it, up to the next.
pub struct Definition<'d> {
    pub term: Option<Element<'d>>,
    pub body: Vec<Child<'d>>,
}

pub fn definitions(list: Element<'_>) -> Vec<Definition<'_>> {
    let mut definitions: Vec<Definition> = Vec::new();
    for child in list.children().filter(|child| !child.is_blank()) {
        match (child.element().filter(|element| element.is("dt")), definitions.last_mut()) {
            (None, Some(last)) => last.body.push(child),
            (None, None) => definitions.push(Definition { term: None, body: vec![child] }),
            (term, _) => definitions.push(Definition { term, body: Vec::new() }),
        }
    }
    definitions
}

pub(super) fn read<'d, R: Rules>(walk: &mut Walk<'d, R>, list: Element<'d>) {
    // Anything between items, such as a sublist outside its `li`, belongs to the item before.
    let mut groups: Vec<Vec<Child>> = Vec::new();
    for child in list.children() {
        match groups.last_mut() {
            Some(group) if !child.element().is_some_and(|element| element.is("li")) => group.push(child),
            _ => groups.push(vec![child]),
        }
    }
    if !list.elements().any(|element| element.is("li")) {
        return walk.container(list);
    }
    let mut items = Vec::new();
    let mut values = Vec::new();
    let step = if list.has_attr(Attr::Reversed) { -1 } else { 1 };
    let count = list.elements().filter(|each| each.is("li")).count() as i32;
    let mut next = list.attr(Attr::Start).trim().parse().unwrap_or(if step < 0 { count } else { 1 });
    for group in groups {
        let Some(item) = group[0].element().filter(|first| first.is("li")) else {
            walk.nodes(&group);
            continue;
        };
        let value = item.attr(Attr::Value).trim().parse().unwrap_or(next);
        next = i32::saturating_add(value, step);
        values.push(value);
        items.push(walk.blocks(|walk| {
            walk.nodes(&group);
            if item.has("checked") || item.has("unchecked") {
                lead_with_tick(walk, item.has("checked"));
            }
        }));
    }
    let Some(numbering) = numbering(list) else { return add(walk, None, items) };
    // An empty item shows its number, and is left out.
    let is_shown = |item: &Vec<Block>| !item.iter().all(Block::is_anchor);
    let shown: Vec<_> = values
        .iter()
        .zip(&items)
        .filter(|(_, item)| is_shown(item))
        .map(|(value, _)| i64::from(*value))
        .collect();
    let start = u16::try_from(shown.first().copied().unwrap_or(1)).ok();
    if numbering == Numbering::Digits
        && start.is_some()
        && shown.windows(2).all(|pair| pair[0] + 1 == pair[1])
    {
        add(walk, start.map(u32::from), items);
    } else {
        walk.push(Block::MarkedList(MarkedList { numbering, values, items }));
    }
}

fn lead_with_tick<R: Rules>(walk: &mut Walk<R>, is_ticked: bool) {
    walk.flush();
    let tick = walk.line(|walk| inline::tick(walk, is_ticked));
    walk.flow.blocks = Block::led_by(tick, " ", std::mem::take(&mut walk.flow.blocks));
}

/// None for a list with bullets.
fn numbering(list: Element) -> Option<Numbering> {
    let style = list.style("list-style-type").or_else(|| list.style("list-style"));
    Some(match style.as_deref().unwrap_or(list.attr(Attr::Type)).split(' ').next().unwrap_or_default() {
        "a" | "lower-alpha" | "lower-latin" => Numbering::LowerLetters,
        "A" | "upper-alpha" | "upper-latin" => Numbering::UpperLetters,
        "i" | "lower-roman" => Numbering::LowerRoman,
        "I" | "upper-roman" => Numbering::UpperRoman,
        "decimal" => Numbering::Digits,
        "none" | "disc" | "circle" | "square" => return None,
        _ if list.is("ol") => Numbering::Digits,
        _ => return None,
    })
}

/// Adds a list, less the items that show nothing.
pub fn add<'d, R: Rules>(walk: &mut Walk<'d, R>, start: Option<u32>, all: Vec<Vec<Block>>) {
    let (mut items, mut anchors) = (Vec::with_capacity(all.len()), Vec::new());
    for mut item in all {
        if item.iter().all(|block| matches!(block, Block::Anchor(_))) {
            anchors.append(&mut item);
        } else {
            item.splice(..0, anchors.drain(..));
            items.push(item);
        }
    }
    if !items.is_empty() {
        walk.push(Block::List { start, items });
    }
    walk.extend(anchors);
}

/// Adds lines that each have a depth, as nested lists.
pub fn add_tree<'d, R: Rules>(walk: &mut Walk<'d, R>, lines: Vec<(usize, Vec<Block>)>) {
    /// Deeper lines stay at this depth, so that a page cannot ask for unbounded nesting.
    const DEEPEST: usize = 40;
    fn close(open: &mut Vec<(usize, Vec<Vec<Block>>)>) {
        let items = open.pop().map_or_default(|(_, items)| items);
        if let Some(parent) = open.last_mut().and_then(|(_, items)| items.last_mut()) {
            parent.push(Block::List { start: None, items });
        }
    }
    let mut open: Vec<(usize, Vec<Vec<Block>>)> = Vec::new();
    for (depth, item) in lines.into_iter().filter(|(_, item)| !item.is_empty()) {
        while open.len() > 1 && open[open.len() - 2].0 >= depth {
            close(&mut open);
        }
        let is_deepest = open.len() >= DEEPEST;
        match open.last_mut() {
            Some((level, items)) if *level >= depth || is_deepest => items.push(item),
            _ => open.push((depth, vec![item])),
        }
    }
    while open.len() > 1 {
        close(&mut open);
    }
    add(walk, None, open.pop().map_or_default(|(_, items)| items));
}

/// Adds a definition list as a bulleted one, since GitHub has no other.
pub fn read_definitions<'d, R: Rules>(walk: &mut Walk<'d, R>, list: Element<'d>, term_style: Style) {
    let mut items = Vec::new();
    for Definition { term, body } in definitions(list) {
        let Some(term) = term else {
            walk.nodes(&body);
            continue;
        };
        let mut item = walk.blocks(|walk| inline::styled(walk, term_style, |walk| walk.contents(term)));
        let body = walk.blocks(|walk| walk.nodes(&body));
        let lead = match item.pop_if(|last| matches!(last, Block::Paragraph(_))) {
            Some(Block::Paragraph(lead)) => with_break(lead, &body),
            _ => Text::default(),
        };
        item.extend(Block::led_by(lead, "", body));
        items.push(item);
    }
    add(walk, None, items);
}

fn with_break(mut term: Text, body: &[Block]) -> Text {
    if matches!(body.iter().find(|block| !matches!(block, Block::Anchor(_))), Some(Block::Paragraph(_))) {
        term.push(" ", SpanKind::Break, Style::PLAIN.into());
    }
    term
}

pub(super) fn read_quote<'d, R: Rules>(walk: &mut Walk<'d, R>, element: Element<'d>) {
    let body = walk.blocks(|walk| walk.children(element));
    // Authors of Javadoc use a quote only to indent code and tables.
    if body.iter().all(|block| matches!(block, Block::Code(_) | Block::Table(_) | Block::Anchor(_))) {
        walk.extend(body);
    } else {
        walk.push(Block::Quote(body));
    }
}

pub(super) fn read_details<'d, R: Rules>(walk: &mut Walk<'d, R>, element: Element<'d>) {
    let Some(title) = element.elements().find(|child| child.is("summary")) else {
        return walk.container(element);
    };
    let mut summary = walk.line_of(title);
    let rest = element.children().filter(|child| child.element() != Some(title));
    let body = walk.blocks(|walk| rest.for_each(|child| walk.node(child)));
    walk.lift_anchors(&mut summary);
    walk.push(Block::Details { summary, body });
}
