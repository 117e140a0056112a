//! Authors' tables, and tables that only lay a page out.

use super::{Rules, Walk};
use crate::dom::{Attr, Element, cells, rows};
use crate::model::{Block, Cell, Style, Table, TableMaker};

fn span(cell: Element, attr: Attr) -> u32 {
    // HTML reads the leading digits and ignores the rest, as in `100%`.
    let digits = cell.attr(attr).trim().split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u32::MAX).max(1) }
}

/// A table is layout if it has one column and no header, or one row and blocks in it.
fn is_layout(table: Element) -> bool {
    let has_header = rows(table).flat_map(cells).any(|cell| cell.is("th"));
    let one_column = rows(table).all(|row| cells(row).count() <= 1);
    let holds_blocks =
        || table.find(|each| each.is_heading() || matches!(each.tag(), "pre" | "table" | "ul" | "dl"));
    !has_header && (one_column || rows(table).count() == 1 && holds_blocks().is_some())
}

pub(super) fn read<'d, R: Rules>(walk: &mut Walk<'d, R>, table: Element<'d>) {
    if let Some(caption) = table.elements().find(|child| child.is("caption")) {
        let text = walk.line_of(caption).with_style(Style::STRONG);
        walk.extend(Block::body(text));
    }
    if is_layout(table) {
        return read_layout(walk, table);
    }
    let mut read = Vec::new();
    for row in rows(table) {
        walk.anchors_of(row);
        let row: Vec<_> = cells(row).map(|cell| read_cell(walk, cell)).collect();
        if !row.is_empty() {
            read.push(row);
        }
    }
    if read.iter().flatten().any(|cell| !cell.blocks.is_empty()) {
        walk.extend(divided(read));
    }
}

/// Reads the cells one after another.
pub fn read_layout<'d, R: Rules>(walk: &mut Walk<'d, R>, table: Element<'d>) {
    for row in rows(table) {
        walk.anchors_of(row);
        cells(row).for_each(|cell| walk.element(cell));
    }
}

fn read_cell<'d, R: Rules>(walk: &mut Walk<'d, R>, cell: Element<'d>) -> Cell {
    let (columns, rows) = (span(cell, Attr::Colspan), span(cell, Attr::Rowspan));
    walk.budget.spend((columns as usize).saturating_mul(rows as usize));
    let blocks = walk.cell(|walk| super::style::apply(walk, cell, |walk| walk.contents(cell)));
    Cell { blocks, is_header: cell.is("th"), columns, rows }
}

/// A table whose only spans are several rows of text between its sections becomes a table for each
/// section, which pipes can hold.
fn divided(rows: Vec<Vec<Cell>>) -> Vec<Block> {
    /// The header is repeated for each section, so it must be small.
    const LONGEST_HEADER: usize = 200;
    let table = |rows| Block::Table(Table { rows, maker: TableMaker::Author });
    let is_plain = |row: &Vec<Cell>| row.iter().all(|cell| cell.columns == 1 && cell.rows == 1);
    let is_divider = |row: &Vec<Cell>| matches!(row[..], [Cell { is_header: false, columns, rows: 1, .. }] if columns > 1 && columns as usize == rows[0].len());
    let is_label = |cell: &Cell| {
        cell.is_header
            && matches!(&cell.blocks[..], [Block::Paragraph(text)] if text.spans().count() == 1 && text.as_str().len() < LONGEST_HEADER / rows[0].len())
    };
    if rows.iter().filter(|row| is_divider(row)).count() < 2
        || !rows[0].iter().all(is_label)
        || !rows.iter().all(|row| is_plain(row) || is_divider(row))
    {
        return vec![table(rows)];
    }
    let sections = rows[1..].chunk_by(|first, next| is_plain(first) && is_plain(next));
    let blocks = |section: &[Vec<Cell>]| {
        if is_plain(&section[0]) {
            vec![table([&rows[..1], section].concat())]
        } else {
            section[0][0].blocks.clone()
        }
    };
    sections.flat_map(blocks).collect()
}
