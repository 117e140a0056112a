//! How a summary looks: a table in which a declaration is one piece of code with one link.

use super::Setting;
use super::layout::{joined, labelled_line};
use crate::model::{Block, Cell, Column, ColumnRole, Label, Row, Style, Summary, Table, TableMaker, Text};

pub fn block(Summary { mut columns, mut rows }: Summary, setting: &Setting) -> Block {
    let named =
        columns.iter().position(|column| matches!(column.role, ColumnRole::Member | ColumnRole::Constant));
    for row in &mut rows {
        if let Some(at) = named.filter(|at| *at < row.cells.len()) {
            join_declaration(row, &columns, at);
            add_mentions(row, setting);
        }
        if let Some((title, last)) = row.deprecation.take().zip(row.cells.last_mut()) {
            let mut mark = title.trimmed_end(&['.', ':', ' ']).with_style(Style::STRONG);
            mark.push_str(".", Style::STRONG);
            *last = Block::led_by(mark, " ", std::mem::take(last));
        }
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    columns.resize(width, Column { role: ColumnRole::Other, head: None });
    let is_used: Vec<_> = (0..width)
        .map(|at| rows.iter().any(|row| row.cells.get(at).is_some_and(|cell| !cell.is_empty())))
        .collect();
    if is_used.iter().filter(|is_used| **is_used).count() == 1 {
        return Block::List {
            start: None,
            items: rows.into_iter().map(|row| row.cells.into_iter().flatten().collect()).collect(),
        };
    }
    let keep = |row: Vec<Vec<Block>>, is_header: bool| -> Vec<Cell> {
        let cells = row.into_iter().zip(&is_used).filter(|(_, is_used)| **is_used);
        cells.map(|(blocks, _)| Cell { is_header, ..Cell::new(blocks) }).collect()
    };
    let head = columns
        .into_iter()
        .map(|column| Block::body(column.head.unwrap_or_else(|| own_head(column.role, setting))));
    let rows =
        std::iter::once(keep(head.collect(), true)).chain(rows.into_iter().map(|row| keep(row.cells, false)));
    Block::Table(Table { rows: rows.collect(), maker: TableMaker::Generator })
}

/// Moves a row's type in front of its name, which is in the column `named`.
fn join_declaration(row: &mut Row, columns: &[Column], named: usize) {
    let typed = columns.iter().position(|column| column.role == ColumnRole::Type);
    let is_bare_code = |block: &Block| match block {
        Block::Paragraph(text) => text.spans().all(|(range, _, format)| {
            range.is_empty() || format.link.is_none() && format.style.has(Style::CODE)
        }),
        block => block.is_anchor(),
    };
    if !typed.into_iter().chain([named]).all(|at| row.cells[at].iter().all(is_bare_code)) {
        return;
    }
    let (mut cell, mut declaration) = (Vec::with_capacity(row.cells[named].len()), Text::default());
    for block in typed.into_iter().chain([named]).flat_map(|at| std::mem::take(&mut row.cells[at])) {
        match block {
            Block::Paragraph(mut text) => {
                cell.extend(text.take_anchors().into_iter().map(Block::Anchor));
                let is_glued = declaration.as_str().ends_with(" *")
                    || declaration.as_str().ends_with(" &")
                    || declaration.as_str().ends_with("(*");
                declaration.join(if is_glued { "" } else { " " }, Style::CODE, &text);
            }
            anchor => cell.push(anchor),
        }
    }
    cell.extend(Block::paragraph(declaration.linked(row.link)));
    row.cells[named] = cell;
}

/// The other links of the declaration end the row.
fn add_mentions(row: &mut Row, setting: &Setting) {
    if row.mentions.is_empty() {
        return;
    }
    row.mentions
        .retain(|name| name.links().iter().all(|(link, _)| setting.destinations.url(*link).is_some()));
    let line = labelled_line(setting.labels.get(Label::RefersTo), " ", &joined(&row.mentions, ", "));
    if let Some(last) = row.cells.last_mut() {
        last.extend(Block::paragraph(line));
    }
}

fn own_head(role: ColumnRole, setting: &Setting) -> Text {
    Text::plain(setting.labels.get(match role {
        ColumnRole::Type => Label::Type,
        ColumnRole::Member => Label::Member,
        ColumnRole::Name => Label::Name,
        ColumnRole::Constant => Label::Constant,
        ColumnRole::Value => Label::Value,
        ColumnRole::Description => Label::Description,
        ColumnRole::DeclaredIn => Label::DeclaredIn,
        ColumnRole::Labels => Label::Labels,
        ColumnRole::Group => Label::Group,
        ColumnRole::Other => return Text::default(),
    }))
}
