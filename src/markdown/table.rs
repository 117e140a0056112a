//! Prints tables: with pipes where they can hold the content, else as balanced HTML around Markdown.

use super::Writer;
use super::escape::{Context, Position};
use super::note::titled;
use crate::model::{Block, Cell, Format, SpanKind, Table, TableMaker, Text};

impl Writer<'_> {
    pub(super) fn table(&mut self, table: &Table) {
        let width = table.rows.iter().map(Vec::len).max().unwrap_or(0);
        let cells = || table.rows.iter().flatten();
        let fits = |cell: &Cell| cell.columns == 1 && cell.rows == 1 && fits_line(&cell.blocks, table.maker);
        // Pipes would pad every row of a ragged table to the widest.
        if width > 0 && width * table.rows.len() <= 4 * cells().count() && cells().all(fits) {
            self.pipe_table(table, width);
        } else {
            self.html_table(table);
        }
    }

    fn pipe_table(&mut self, table: &Table, width: usize) {
        let (head, body) = match table.rows.split_first() {
            Some((head, body))
                if head.iter().any(|cell| cell.is_header)
                    && head.iter().all(|cell| cell.is_header || cell.blocks.is_empty()) =>
            {
                (&head[..], body)
            }
            _ => (&[][..], &table.rows[..]),
        };
        self.pipe_row(head, width);
        self.new_line();
        self.out.extend(std::iter::repeat_n("| --- ", width).chain(["|"]));
        for row in body {
            self.new_line();
            self.pipe_row(row, width);
        }
    }

    fn pipe_row(&mut self, row: &[Cell], width: usize) {
        self.raw("|");
        for column in 0..width {
            self.raw(" ");

            self.one_line(row.get(column).map_or(&[], |cell| &cell.blocks));
            self.raw(" |");
        }
        self.tally.cells += width;
    }

    /// Prints blocks on one line, as a pipe table's cell needs them.
    fn one_line(&mut self, blocks: &[Block]) {
        let context = Context {
            dialect: self.setting.dialect,
            position: Position::Cell,
            starts_line: false,
            is_in_link: false,
            is_code: false,
            has_dollars: false,
            has_tildes: true,
        };
        let mut is_after_text = false;
        for block in blocks {
            if !self.is_shown(block) {
                continue;
            }
            let is_text = !matches!(
                block,
                Block::List { .. } | Block::MarkedList(_) | Block::Code(_) | Block::Anchor(_)
            );
            if is_text && is_after_text {
                self.raw("<br>");
            }
            match block {
                Block::Anchor(anchor) => self.anchor(*anchor),
                Block::Paragraph(text) | Block::Heading { text, .. } => self.text(text, Position::Cell),
                Block::Math(tex) => self.inline_math(Text::plain(tex).as_str(), context),
                Block::Note(note) => self.one_line(&titled(note)),
                Block::Quote(body) => self.one_line(body),
                Block::MarkedList(list) => self.marked_list(list, Self::one_line),
                Block::List { start, items } => {
                    self.raw(if start.is_some() { "<ol>" } else { "<ul>" });
                    for item in items {
                        self.raw("<li>");
                        self.one_line(item);
                        self.raw("</li>");
                    }
                    self.raw(if start.is_some() { "</ol>" } else { "</ul>" });
                }
                Block::Code(code) => {
                    self.out.extend(["<pre><code class=\"language-", &self.language(code), "\">"]);
                    for (range, _, format) in code.text.spans() {
                        self.shifted(format.style, |writer| {
                            writer.prose(&code.text.as_str()[range], Context { is_code: true, ..context })
                        });
                    }
                    self.raw("</code></pre>");
                    self.text(&self.after_code(code), Position::Cell);
                }
                Block::Diagram(diagram) => {
                    let mut picture = Text::default();
                    picture.push(&diagram.alt, SpanKind::Picture(diagram.picture), Format::default());
                    self.text(&picture, Position::Cell);
                }
                Block::Rule | Block::Table(_) | Block::Details { .. } | Block::Part(_) => {}
            }
            is_after_text = is_text || is_after_text && matches!(block, Block::Anchor(_));
        }
    }

    fn html_table(&mut self, table: &Table) {
        self.raw("<table");
        self.end_container_tag();
        for row in &table.rows {
            self.new_line();
            self.raw("<tr");
            self.end_container_tag();
            row.iter().for_each(|cell| self.html_cell(cell));
            self.raw("</tr>");
        }
        self.new_line();
        self.raw("</table>");
    }

    fn html_cell(&mut self, cell: &Cell) {
        let element = if cell.is_header { "th" } else { "td" };
        self.out.extend(["<", element]);
        for (name, span) in
            [("colspan", cell.columns), ("rowspan", cell.rows)].into_iter().filter(|(_, span)| *span > 1)
        {
            super::escape::attribute(&mut self.out, name, &span.to_string());
        }
        self.end_container_tag();
        match &cell.blocks[..] {
            [Block::Paragraph(text)]
                if !self.setting.dialect.is_python()
                    && text
                        .spans()
                        .all(|(_, kind, format)| kind == SpanKind::Words && format == Format::default()) =>
            {
                super::escape::html(&mut self.out, text.as_str());
            }
            // Markdown is read inside HTML only between blank lines.
            blocks if blocks.iter().any(|block| self.is_shown(block)) => {
                self.blank_line();
                self.blocks(blocks);
                self.blank_line();
            }
            _ => {}
        }
        self.out.extend(["</", element, ">"]);
    }
}

/// One list or example does not turn a long summary into HTML, but an author's table keeps its blocks.
fn fits_line(blocks: &[Block], maker: TableMaker) -> bool {
    blocks.iter().all(|block| match block {
        Block::Anchor(_) | Block::Paragraph(_) | Block::Math(_) => true,
        Block::Note(note) => fits_line(&note.body, maker),
        Block::Diagram(diagram) => diagram.areas.is_empty(),
        Block::Table(_) | Block::Details { .. } | Block::Heading { .. } | Block::Part(_) => false,
        _ if maker == TableMaker::Author => false,
        Block::Quote(body) => fits_line(body, maker),
        Block::MarkedList(list) => list.items.iter().all(|item| fits_line(item, maker)),
        Block::List { start, items } => {
            start.is_none_or(|start| start == 1) && items.iter().all(|item| fits_line(item, maker))
        }
        Block::Code(_) | Block::Rule => true,
    })
}
