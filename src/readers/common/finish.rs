//! The last pass over a page's blocks, for what needs the whole page.

use super::trim;
use crate::model::{AnchorId, Block, Keep, Member, Part, References, Role, SpanKind, Text, visit};
use crate::options::Skip;
use rustc_hash::FxHashMap;

pub fn page(blocks: &mut Vec<Block>, skip: &[Skip], references: &mut References) {
    trim::skip_parts(blocks, skip, references);
    drop_needless_rules(blocks);
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    gather_members(blocks, &mut uses);
    place_anchors(blocks, &uses, references);
    mark_deprecated_rows(blocks, references);
    references.symbols.retain(|symbol| references.anchors[symbol.anchor.0 as usize].keep != Keep::Never);
    trim::note_used_links(blocks, references);
    references.links.shrink();
}

fn member(block: &mut Block) -> Option<&mut Member> {
    if let Some(Part::Member(member)) = block.part_mut() { Some(member) } else { None }
}

/// Doxygen says that a member is deprecated only in its detail.
fn mark_deprecated_rows(blocks: &mut [Block], references: &References) {
    let notice = |block: &Block| {
        let Some(Part::Member(member)) = block.part() else { return None };
        Some((
            &*references.anchors[member.anchor?.0 as usize].name,
            Text::plain(member.deprecation()?.title.as_str()),
        ))
    };
    let titles: FxHashMap<_, _> = blocks.iter().filter_map(notice).collect();
    for part in blocks.iter_mut().filter_map(Block::part_mut).filter(|_| !titles.is_empty()) {
        let Part::Summary(summary) = part else { continue };
        for row in &mut summary.rows {
            let title = row
                .link
                .and_then(|link| titles.get(crate::paths::href::split(references.links.get(link.0)).1));
            let mut says_so = false;
            for block in row.cells.iter().flatten() {
                block.for_each_text(|text| {
                    says_so |= title.is_some_and(|title| text.as_str().starts_with(title.as_str()))
                });
            }
            row.deprecation = title.filter(|_| !says_so).cloned();
        }
    }
}

/// The level of the heading that a block opens with.
pub fn level(block: &Block) -> Option<u8> {
    match (block, block.part()) {
        (Block::Heading { level, .. }, _) => Some(*level),
        (_, Some(Part::Member(member))) => member.level,
        _ => None,
    }
}

/// Moves what follows each member into its body, and counts the members of each name.
fn gather_members(blocks: &mut Vec<Block>, uses: &mut FxHashMap<String, usize>) {
    blocks.iter_mut().for_each(|block| block.for_each_body(|body| gather_members(body, uses)));
    if !blocks.iter().any(|block| matches!(block.part(), Some(Part::Member(_)))) {
        return;
    }
    let mut rest = std::mem::take(blocks).into_iter().peekable();
    while let Some(mut block) = rest.next() {
        let mut of_next = Vec::new();
        if let Some(member) = member(&mut block) {
            // After a rule, the places in the source are those of the page.
            let mut is_after_rule = false;
            let mut belongs = |next: &Block| {
                let is_of_page = std::mem::replace(&mut is_after_rule, *next == Block::Rule)
                    && matches!(next.part(), Some(Part::Source(_)));
                !is_of_page
                    && !matches!(next.part(), Some(Part::Member(_)))
                    && level(next).is_none_or(|level| Some(level) > member.level)
            };
            while let Some(next) = rest.next_if(&mut belongs) {
                member.body.push(next);
            }
            let end = member
                .body
                .iter()
                .rposition(|block| !matches!(block, Block::Anchor(_) | Block::Rule))
                .map_or(0, |last| last + 1);
            of_next = member.body.split_off(end);
            settle_roles(member);
            *uses.entry(member.name.clone()).or_default() += usize::from(member.level.is_some());
        }
        blocks.push(block);
        blocks.append(&mut of_next);
    }
}

/// Javadoc, and Doxygen before 1.8, mark parameters only by a label in the site's
/// language. The signature knows which names are those of parameters.
fn settle_roles(member: &mut Member) {
    let parameters = member.signature.parameters.as_deref().unwrap_or_default();
    for block in &mut member.body {
        let Some(Part::Section(section)) = block.part_mut() else { continue };
        let Some(name) =
            section.terms().next().map(|term| term.name.as_str()).filter(|_| section.role == Role::Other)
        else {
            continue;
        };
        if parameters.iter().any(|parameter| parameter.bare_name() == name) {
            section.role = Role::Parameters;
        }
    }
}

/// Lists the headings, and notes where each anchor stands.
fn place_anchors(blocks: &mut [Block], uses: &FxHashMap<String, usize>, references: &mut References) {
    let mut is_placed = vec![false; references.anchors.len()];
    let (mut waiting, mut section): (Vec<AnchorId>, _) = (Vec::new(), None);
    visit(blocks, &mut |block| {
        if let Block::Anchor(anchor) = block {
            is_placed[anchor.0 as usize] = true;
            return waiting.push(*anchor);
        }
        block.for_each_text(|text| {
            for anchor in text.anchors() {
                is_placed[anchor.0 as usize] = true;
                references.anchors[anchor.0 as usize].section = section;
            }
        });
        let heading = if let Block::Heading { text, .. } = block {
            Some(shown_text(text))
        } else if let Some(member) = member(block).filter(|member| member.level.is_some()) {
            member.is_overloaded = uses[&member.name] > 1;
            Some(shown_text(&member.title()))
        } else {
            None
        };
        let number = heading.map(|text| references.headings.push(&text));
        section = number.or(section);
        for anchor in waiting.drain(..) {
            let anchor = &mut references.anchors[anchor.0 as usize];
            (anchor.heading, anchor.section) = (number, section);
        }
    });
    for (anchor, _) in references.anchors.iter_mut().zip(is_placed).filter(|(_, is_placed)| !is_placed) {
        anchor.keep = Keep::Never;
    }
}

/// The text that a heading's id is made from.
fn shown_text(text: &Text) -> String {
    let shown = text.spans().map(|(range, kind, _)| match kind {
        // Stands for whatever the picture turns out to be; it keeps links from relying on the id.
        SpanKind::Picture(_) => "\u{fffc}",
        _ => &text.as_str()[range],
    });
    shown.collect()
}

/// Drops rules that separate nothing: at either end, or next to a heading or another rule.
pub fn drop_needless_rules(blocks: &mut Vec<Block>) {
    if !blocks.iter().any(|block| matches!(block, Block::Rule)) {
        return;
    }
    let ends_in_heading = |block: &Block| matches!(block, Block::Heading { .. });
    for is_heading in [ends_in_heading, |block: &Block| level(block).is_some()] {
        let mut after_content = false;
        blocks.retain(|block| match block {
            Block::Anchor(_) => true,
            Block::Rule => std::mem::take(&mut after_content),
            _ => {
                after_content = !is_heading(block);
                true
            }
        });
        blocks.reverse();
    }
}

/// Puts `front`, which is a declaration and what goes with it, after the text that `description` opens with.
pub fn after_opening(front: Vec<Block>, mut description: Vec<Block>) -> Vec<Block> {
    let is_opening = |block: &&Block| {
        level(block).is_none()
            && *block != &Block::Rule
            && block.part().is_none_or(|part| matches!(part, Part::Deprecation(_)))
    };
    let end = description.iter().take_while(is_opening).count();
    let end = description[..end].iter().rposition(|block| !block.is_anchor()).map_or(0, |last| last + 1);
    description.splice(end..end, front);
    description
}

/// Whether a description opens with the words of a brief.
pub fn repeats(description: &[Block], brief: &Text) -> bool {
    let first = description
        .iter()
        .find_map(|block| if let Block::Paragraph(text) = block { Some(text) } else { None });
    let is_only_words =
        brief.spans().all(|(_, kind, _)| !matches!(kind, SpanKind::Anchor(_) | SpanKind::Picture(_)));
    is_only_words && first.is_some_and(|first| first.as_str().starts_with(brief.as_str()))
}
