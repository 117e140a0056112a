//! Headings, members and declarations. A heading's level is its depth among the ranks so far, so that
//! no level is skipped.

use super::walk::Mode;
use super::{Rules, Walk};
use crate::model::{Block, Declaration, Format, Member, Part, Signature, Style, Text};

/// The rank of a generator's section: that of an `h2`.
pub const SECTION_RANK: u8 = 2;
const MEMBER_RANK: u8 = 3;
const DEEPEST_LEVEL: usize = 6;

/// The ranks of the headings that the walk is under.
#[derive(Default)]
pub struct Ranks {
    open: Vec<u8>,
    /// How many of them an author's heading cannot end.
    floor: usize,
}

impl Ranks {
    /// Opens a heading, and returns its level. The title has the first.
    fn enter(&mut self, rank: u8) -> u8 {
        while self.open.len() > self.floor && self.open.last().is_some_and(|last| *last >= rank) {
            self.open.pop();
        }
        self.open.push(rank);
        (self.open.len() + 1).min(DEEPEST_LEVEL) as u8
    }
}

/// Reads an author's text, whose headings stay below the current one whatever their rank.
pub fn authored<'d, R: Rules>(walk: &mut Walk<'d, R>, read: impl FnOnce(&mut Walk<'d, R>)) {
    let depth = walk.ranks.open.len();
    let floor = std::mem::replace(&mut walk.ranks.floor, depth);
    walk.flush();
    read(walk);
    walk.flush();
    walk.ranks.open.truncate(depth);
    walk.ranks.floor = floor;
}

pub fn add<R: Rules>(walk: &mut Walk<R>, rank: u8, mut text: Text) {
    walk.lift_anchors(&mut text);
    if text.is_empty() {
        return;
    }
    if walk.flow.mode != Mode::Blocks {
        return walk.push(Block::Paragraph(text.with_style(Style::STRONG)));
    }
    let text = text.reformatted(|format| Format { style: format.style.without(Style::STRONG), ..format });
    let level = walk.ranks.enter(rank);
    walk.push(Block::Heading { level, text });
}

/// Adds a member under a heading of its own. What follows, up to the next such heading, becomes its body.
pub fn add_member<R: Rules>(walk: &mut Walk<R>, mut member: Member) {
    if walk.flow.mode == Mode::Blocks && !member.name.trim().is_empty() {
        member.level = Some(walk.ranks.enter(MEMBER_RANK));
    } else {
        add(walk, MEMBER_RANK, member.title());
    }
    add_page_member(walk, member);
}

/// Adds a member whose heading is the chapter's title.
pub fn add_page_member<R: Rules>(walk: &mut Walk<R>, mut member: Member) {
    walk.references.declare(&mut member);
    member.signature.texts_mut().for_each(|text| walk.lift_anchors(text));
    walk.push(Part::Member(Box::new(member)));
}

/// Adds the declaration of the page's own subject.
pub fn add_declaration<R: Rules>(walk: &mut Walk<R>, mut signature: Signature) {
    signature.texts_mut().for_each(|text| walk.lift_anchors(text));
    if !signature.one_line().is_empty() {
        let declaration = Declaration { includes: Vec::new(), signature: Some(signature) };
        walk.push(Part::Declaration(Box::new(declaration)));
    }
}
