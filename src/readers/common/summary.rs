//! Summaries whose rows are declarations.

use crate::model::{Block, Column, ColumnRole, Format, LinkId, Row, Style, Text};

/// Whether a row's declaration keeps the links that do not lead to its member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OtherLinks {
    /// The member's own signature has them.
    Dropped,
    Kept,
}

/// Takes all links out of a row's declaration, and gives the row `own` as its one link.
pub fn link_once(row: &mut Row, columns: &[Column], own: Option<LinkId>, others: OtherLinks) {
    row.link = own;
    let is_declaration = |(_, column): &(_, &Column)| {
        matches!(column.role, ColumnRole::Type | ColumnRole::Member | ColumnRole::Constant)
    };
    for block in row.cells.iter_mut().zip(columns).filter(is_declaration).flat_map(|(cell, _)| cell) {
        let Block::Paragraph(text) = block else { continue };
        if others == OtherLinks::Kept {
            let mentions = text.links().into_iter().filter(|(link, _)| Some(*link) != own);
            row.mentions
                .extend(mentions.map(|(link, name)| Text::styled(name, Style::CODE).linked(Some(link))));
        }
        *text = std::mem::take(text)
            .reformatted(|format| Format::from(format.style.only(Style::SHIFTS).with(Style::CODE)));
    }
}

/// The text of a cell that is one paragraph.
pub fn line_of(cell: &[Block]) -> Option<&Text> {
    let mut shown = cell.iter().filter(|block| !block.is_anchor());
    match (shown.next(), shown.next()) {
        (Some(Block::Paragraph(text)), None) => Some(text),
        _ => None,
    }
}
