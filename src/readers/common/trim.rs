//! Takes out of a page what the user wants left out, and the links that it no longer needs.

use crate::model::{Block, Part, References, SpanKind, visit};
use crate::options::Skip;
use crate::paths::href;

pub fn skip_parts(blocks: &mut Vec<Block>, skip: &[Skip], references: &References) {
    if !skip.iter().any(|each| matches!(each, Skip::Summaries | Skip::Inherited | Skip::SourceLinks)) {
        return;
    }
    let mut emptied = Vec::new();
    for (at, block) in blocks.iter_mut().enumerate() {
        block.for_each_body(|body| skip_parts(body, skip, references));
        let is_gone = match block.part_mut() {
            Some(Part::Inherited(_)) => skip.contains(&Skip::Inherited),
            Some(Part::Source(_)) => skip.contains(&Skip::SourceLinks),
            Some(Part::Summary(summary)) if skip.contains(&Skip::Summaries) => {
                // A row that leads to a whole page is the only way there.
                summary.rows.retain(|row| {
                    row.member.is_some()
                        || row.link.is_none_or(|link| href::split(references.links.get(link.0)).1.is_empty())
                });
                summary.rows.is_empty()
            }
            _ => false,
        };
        if is_gone {
            emptied.push(at);
        }
    }
    // From the end, so that a heading goes with the last thing under it.
    let (mut kept, mut next_level, mut has_lost) = (Vec::new(), Some(0), false);
    for (at, block) in std::mem::take(blocks).into_iter().enumerate().rev() {
        match &block {
            _ if emptied.pop_if(|last| *last == at).is_some() => {
                has_lost = true;
                continue;
            }
            Block::Anchor(_) => {}
            Block::Rule if has_lost => continue,
            Block::Heading { level, .. } if has_lost && next_level.is_some_and(|next| next <= *level) => {
                continue;
            }
            _ => (next_level, has_lost) = (super::finish::level(&block), false),
        }
        kept.push(block);
    }
    blocks.extend(kept.into_iter().rev());
}

/// Notes which links the page still has. A row mentions only what nothing else in it links to.
pub fn note_used_links(blocks: &mut [Block], references: &mut References) {
    let mut is_used = vec![false; references.links.iter().count()];
    let mut has_mentions = false;
    visit(blocks, &mut |block| {
        block.for_each_text(|text| {
            for (_, kind, format) in text.spans() {
                let picture = if let SpanKind::Picture(picture) = kind { Some(picture.source) } else { None };
                picture.into_iter().chain(format.link).for_each(|link| is_used[link.0 as usize] = true);
            }
        });
        if let Block::Diagram(diagram) = block {
            diagram
                .areas
                .iter()
                .map(|area| area.link)
                .chain([diagram.picture.source])
                .for_each(|link| is_used[link.0 as usize] = true);
        } else if let Some(Part::Summary(summary)) = block.part() {
            summary.rows.iter().filter_map(|row| row.link).for_each(|link| is_used[link.0 as usize] = true);
            has_mentions |= summary.rows.iter().any(|row| !row.mentions.is_empty());
        }
    });
    if has_mentions {
        visit(blocks, &mut |block| {
            let Some(Part::Summary(summary)) = block.part_mut() else { return };
            for row in &mut summary.rows {
                row.mentions.retain(|name| {
                    name.links()
                        .iter()
                        .any(|(link, _)| !std::mem::replace(&mut is_used[link.0 as usize], true))
                });
            }
        });
    }
    references.is_link_used = is_used;
}
