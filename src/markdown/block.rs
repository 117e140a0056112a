//! Prints blocks.

use super::Writer;
use super::code::link_list;
use super::escape::{self, Position};
use crate::model::{AnchorId, Block, Diagram, Format, LinkKind, MarkedList, Numbering, SpanKind, Text};
use crate::paths::href;

/// Adds a `-` to a heading's id, in mdBook and on GitHub, and shows nothing.
const INVISIBLE_WORD: &str = " &#8203;";

pub(super) const PYTHON_INDENT: &str = "    ";
/// Stands where Python-Markdown needs something that shows nothing.
const NOTHING: &str = "<!-- -->";

/// How the blocks of a container are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Loose,
    /// A list item that holds only text and a sublist.
    Tight,
}

impl Writer<'_> {
    pub(super) fn blocks(&mut self, blocks: &[Block]) {
        self.spaced(blocks, Spacing::Loose);
    }

    fn spaced(&mut self, blocks: &[Block], spacing: Spacing) {
        let (mut previous, mut is_alternate): (Option<&Block>, _) = (None, false);
        for block in blocks {
            if self.is_full() || !self.is_shown(block) {
                continue;
            }
            // Anchors share a line, with each other and with the text that they mark.
            let continues =
                matches!((previous, block), (Some(Block::Anchor(_)), Block::Anchor(_) | Block::Paragraph(_)));
            match (previous, spacing) {
                (None, _) => {}
                _ if continues => {}
                (_, Spacing::Tight) => self.new_line(),
                (_, Spacing::Loose) => self.blank_line(),
            }
            // Two lists in a row would merge unless their markers differ.
            is_alternate = matches!(previous, Some(Block::List { .. })) && !is_alternate;
            if is_alternate && self.setting.dialect.is_python() && matches!(block, Block::List { .. }) {
                self.raw(NOTHING);
                self.blank_line();
                is_alternate = false;
            }
            self.block(block, is_alternate);
            previous = Some(block);
        }
    }

    pub(super) fn is_shown(&self, block: &Block) -> bool {
        match block {
            Block::Anchor(anchor) => self.setting.anchors.has_any(*anchor),
            Block::Paragraph(text) => self.shows(text),
            Block::List { items, .. } => items.iter().flatten().any(|block| self.is_shown(block)),
            Block::Quote(body) => body.iter().any(|block| self.is_shown(block)),
            Block::Diagram(diagram) => std::iter::once(diagram.picture.source)
                .chain(diagram.areas.iter().map(|area| area.link))
                .any(|link| self.setting.destinations.url(link).is_some()),
            _ => true,
        }
    }

    fn block(&mut self, block: &Block, is_alternate: bool) {
        match block {
            Block::Anchor(anchor) => self.anchor(*anchor),
            Block::Heading { level, text } => {
                self.out.extend(std::iter::repeat_n('#', usize::from(*level)).chain([' ']));
                self.headings += 1;
                self.heading_text(text, self.headings);
            }
            Block::Paragraph(text) => self.text(text, Position::Paragraph),
            Block::Code(code) => self.code(code),
            Block::Math(tex) => self.math(tex),
            Block::List { start, items } => self.list(*start, items, is_alternate),
            Block::MarkedList(list) => self.marked_list(list, |writer, item| {
                writer.blank_line();
                writer.blocks(item);
                writer.blank_line();
            }),
            Block::Quote(body) => self.quoted(|writer| writer.blocks(body)),
            Block::Note(note) => self.note(note),
            Block::Table(table) => self.table(table),
            Block::Details { summary, body } => self.details(summary, body),
            // The layout has turned each into other blocks.
            Block::Part(_) => {}
            Block::Diagram(diagram) => self.diagram(diagram),
            // After a list marker, dashes would be taken for one rule with it.
            Block::Rule => self.raw(if self.prefix.is_empty() { "---" } else { "___" }),
        }
    }

    pub(super) fn heading_text(&mut self, text: &Text, number: usize) {
        self.text(&escape::inert(text.clone()), Position::Heading);
        if self.setting.dialect.has_heading_ids {
            // Nothing links to the title's id.
            if let Some(id) = self.setting.heading_ids.get(number).filter(|id| number > 0 && !id.is_empty()) {
                // Between braces, an underscore that starts a word could start emphasis.
                let has_opener = id.starts_with('_') || id.contains("-_");
                match (has_opener, self.setting.dialect.is_python()) {
                    (false, _) => self.out.extend([" {#", id, "}"]),
                    (true, false) => self.out.extend([" {#", &id.replace('_', "\\_"), "}"]),
                    (true, true) => self.out.extend(["<a id=\"", id, "\"></a>"]),
                }
            }
            return;
        }
        for _ in 0..self.setting.padding.get(number).copied().unwrap_or(0) {
            self.raw(INVISIBLE_WORD);
            self.tally.add_text("\u{200b}");
        }
    }

    pub(super) fn anchor(&mut self, anchor: AnchorId) {
        for name in self.setting.anchors.of(anchor) {
            self.raw("<a");
            escape::attribute(&mut self.out, "id", name);
            self.raw("></a>");
        }
    }

    pub(super) fn indented(&mut self, prefix: &str, write: impl FnOnce(&mut Self)) {
        self.prefix.push_str(prefix);
        write(self);
        self.prefix.truncate(self.prefix.len() - prefix.len());
    }

    pub(super) fn quoted(&mut self, write: impl FnOnce(&mut Self)) {
        self.raw("> ");
        self.indented("> ", write);
    }

    fn list(&mut self, start: Option<u32>, items: &[Vec<Block>], is_alternate: bool) {
        let is_simple = |item: &Vec<Block>| {
            let mut shown = item
                .iter()
                .filter(|block| self.is_shown(block))
                .skip_while(|block| matches!(block, Block::Anchor(_)));
            matches!(
                (shown.next(), shown.next(), shown.next()),
                (None, ..)
                    | (
                        Some(Block::Paragraph(_)),
                        None | Some(Block::List { start: None | Some(1), .. }),
                        None
                    )
            )
        };
        let spacing = if items.iter().all(is_simple) { Spacing::Tight } else { Spacing::Loose };
        let mut written = 0;
        for item in items {
            if !item.iter().any(|block| self.is_shown(block)) {
                continue;
            }
            match spacing {
                _ if written == 0 => {}
                Spacing::Tight => self.new_line(),
                Spacing::Loose => self.blank_line(),
            }
            let numbered =
                start.map(|start| format!("{}{} ", start + written, if is_alternate { ')' } else { '.' }));
            let marker = numbered.as_deref().unwrap_or(if is_alternate { "* " } else { "- " });
            self.raw(marker);
            self.item_start = Some(self.out.len());
            let is_python = self.setting.dialect.is_python();
            let indent = if is_python { PYTHON_INDENT } else { &"             "[..marker.len()] };
            self.indented(indent, |writer| {
                // Python-Markdown starts no block on the line of a marker.
                if is_python
                    && let Some(first) = item.iter().find(|block| writer.is_shown(block))
                    && !matches!(first, Block::Paragraph(_) | Block::Anchor(_))
                {
                    writer.raw(NOTHING);
                    writer.blank_line();
                }
                writer.spaced(item, spacing);
            });
            written += 1;
        }
    }

    /// Markdown counts only upwards and in digits, so this list is HTML around what `write_item` writes.
    pub(super) fn marked_list(&mut self, list: &MarkedList, write_item: impl Fn(&mut Self, &[Block])) {
        self.raw(match list.numbering {
            Numbering::Digits => "<ol",
            Numbering::LowerLetters => "<ol type=\"a\"",
            Numbering::UpperLetters => "<ol type=\"A\"",
            Numbering::LowerRoman => "<ol type=\"i\"",
            Numbering::UpperRoman => "<ol type=\"I\"",
        });
        self.end_container_tag();
        let mut next = 1;
        for (value, item) in list.values.iter().zip(&list.items) {
            self.raw(&if *value == next { "<li".to_owned() } else { format!("<li value=\"{value}\"") });
            self.end_container_tag();
            write_item(self, item);
            self.raw("</li>");
            next = value.saturating_add(1);
        }
        self.raw("</ol>");
    }

    fn diagram(&mut self, diagram: &Diagram) {
        let destinations = self.setting.destinations;
        let areas: Vec<_> =
            diagram.areas.iter().filter_map(|area| Some((area, destinations.url(area.link)?))).collect();
        let source = destinations.url(diagram.picture.source);
        let Some(source) = source.filter(|_| self.setting.dialect.has_image_maps) else {
            // With no picture, or none that can be clicked, its links are listed.
            let mut text = Text::default();
            if source.is_some() {
                text.push(&diagram.alt, SpanKind::Picture(diagram.picture), Format::default());
                text.push(" ", SpanKind::Break, Format::default());
            }
            let names =
                link_list(areas.iter().map(|(area, url)| (area.link, name_in_url(url))), destinations);
            text.append(&super::layout::labelled_line(
                self.setting.labels.get(crate::model::Label::InTheDiagram),
                ": ",
                &names,
            ));
            return self.text(&text, Position::Paragraph);
        };
        self.image(diagram.picture, &diagram.alt, Some("diagram"));
        if areas.is_empty() {
            return self.raw(">");
        }
        let name = format!("map-{}", href::stem(source));
        escape::attribute(&mut self.out, "usemap", &format!("#{name}"));
        self.raw(">");
        self.new_line();
        self.raw("<map");
        escape::attribute(&mut self.out, "name", &name);
        self.raw(">");
        for (area, url) in areas {
            self.new_line();
            self.raw("<area");
            // mdBook does not rewrite the links of an image map.
            let (page, fragment) = url.split_at(url.find('#').unwrap_or(url.len()));
            let built =
                page.strip_suffix(".md").filter(|_| destinations.kind(area.link) != LinkKind::External);
            let url = built.map_or_else(|| url.to_owned(), |page| format!("{page}.html{fragment}"));
            for (name, value) in [
                ("href", url.as_str()),
                ("shape", &area.shape),
                ("coords", &area.coords),
                ("alt", name_in_url(&url)),
            ] {
                escape::attribute(&mut self.out, name, value);
            }
            self.raw(">");
        }
        self.new_line();
        self.raw("</map>");
    }
}

/// The name of what a URL leads to, for a link that has no text.
fn name_in_url(url: &str) -> &str {
    let (page, fragment) = href::split(url);
    match href::stem(page) {
        "" => fragment,
        "index"
            if let Some(folder) =
                href::folder(page).strip_suffix('/').map(href::file_name).filter(|name| *name != "..") =>
        {
            folder
        }
        stem => stem,
    }
}
