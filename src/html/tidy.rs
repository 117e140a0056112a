//! The last pass over a page's blocks, for what needs the whole page.

use crate::model::{AnchorId, Block, Keep, Note, References, RunKind, Text, visit};
use rustc_hash::FxHashMap;

/// Names overloads apart, lists the headings, and notes where each anchor stands.
/// `members` has the number, the name and the overload text of each member's heading.
pub fn finish(blocks: &mut Vec<Block>, members: &[(u32, String, String)], references: &mut References) {
    drop_needless_rules(blocks);
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    members.iter().for_each(|(_, name, _)| *uses.entry(name).or_default() += 1);
    let overloads = members.iter().filter(|(_, name, _)| uses[name.as_str()] > 1);
    let overloads: FxHashMap<u32, &str> =
        overloads.map(|(number, _, overload)| (*number, overload.as_str())).collect();

    let mut is_placed = vec![false; references.anchors.len()];
    let mut waiting: Vec<AnchorId> = Vec::new();
    let mut number = 0;
    visit(blocks, &mut |block| {
        match block {
            Block::Anchor(anchor) => {
                is_placed[anchor.0 as usize] = true;
                return waiting.push(*anchor);
            }
            Block::Heading { text, .. } => {
                if let Some(overload) = overloads.get(&number) {
                    *text = Text::plain(&format!("{}{overload}", text.as_str()));
                }
                references.headings.push(&shown_text(text));
                waiting
                    .iter()
                    .for_each(|anchor| references.anchors[anchor.0 as usize].heading = Some(number));
                number += 1;
            }
            Block::Paragraph(text) | Block::Note(Note { title: text, .. }) => {
                text.anchors().for_each(|anchor| is_placed[anchor.0 as usize] = true);
            }
            _ => {}
        }
        waiting.clear();
    });
    for (anchor, _) in references.anchors.iter_mut().zip(is_placed).filter(|(_, is_placed)| !is_placed) {
        anchor.keep = Keep::Never;
    }
    references.symbols.retain(|symbol| references.anchors[symbol.anchor.0 as usize].keep != Keep::Never);
    references.links.shrink();
}

/// The text that a heading's id is made from.
fn shown_text(text: &Text) -> String {
    let shown = text.runs().map(|(range, kind, _)| match kind {
        // Stands for whatever the picture turns out to be; it keeps links from relying on the id.
        RunKind::Picture(_) => "\u{fffc}",
        _ => &text.as_str()[range],
    });
    shown.collect()
}

/// Drops rules that separate nothing: at either end, or next to a heading or another rule.
pub fn drop_needless_rules(blocks: &mut Vec<Block>) {
    if !blocks.iter().any(|block| matches!(block, Block::Rule)) {
        return;
    }
    for _ in 0..2 {
        let mut after_content = false;
        blocks.retain(|block| match block {
            Block::Anchor(_) => true,
            Block::Rule => std::mem::take(&mut after_content),
            _ => {
                after_content = !matches!(block, Block::Heading { .. });
                true
            }
        });
        blocks.reverse();
    }
}
