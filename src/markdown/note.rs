//! Prints notes and folds, which each target spells in its own way.

use super::Writer;
use super::block::PYTHON_INDENT;
use super::dialect::Notes;
use super::escape::Position;
use crate::model::{Block, Note, NoteKind, SpanKind, Style, Text};

impl Writer<'_> {
    pub(super) fn note(&mut self, note: &Note) {
        // GitHub's word, and that of MkDocs and Docusaurus.
        let (name, type_) = match note.kind {
            NoteKind::Note => ("Note", "note"),
            NoteKind::Important => ("Important", "info"),
            NoteKind::Warning => ("Warning", "warning"),
            NoteKind::Caution => ("Caution", "danger"),
        };
        // GitHub shows them only at the top level, and the others are sure to work there.
        if !self.prefix.is_empty() || self.is_in_note {
            return self.quoted(|writer| writer.blocks(&titled(note)));
        }
        let title = note.title.clone().trimmed_end(&[':', '：', ' ']);
        let is_only = |word: &str| {
            title.as_str().eq_ignore_ascii_case(word)
                && title.spans().count() == 1
                && title.links().is_empty()
        };
        // A title can hold only plain words.
        let is_plain =
            title.spans().all(|(_, kind, format)| kind == SpanKind::Words && format.link.is_none());
        let own_title = Some(Text::plain(title.as_str()))
            .filter(|title| is_plain && !is_only(type_) && !title.is_blank());
        let notes = self.setting.dialect.notes;
        let is_title_shown = if notes == Notes::Quoted { is_only(name) } else { is_plain };
        let titled = (!is_title_shown).then(|| titled(note));
        let body = titled.as_deref().unwrap_or(&note.body);
        self.is_in_note = true;
        match notes {
            Notes::Quoted => self.alert(name, body),
            Notes::Indented => self.indented_block(&format!("!!! {type_}"), own_title.as_ref(), body),
            Notes::Fenced => {
                self.out.extend([":::", type_]);
                if let Some(title) = &own_title {
                    self.raw("[");
                    self.text(title, Position::Title);
                    self.raw("]");
                }
                if body.iter().any(|block| self.is_shown(block)) {
                    self.blank_line();
                    self.blocks(body);
                }
                self.blank_line();
                self.raw(":::");
            }
        }
        self.is_in_note = false;
    }

    fn alert(&mut self, name: &str, body: &[Block]) {
        self.quoted(|writer| {
            writer.out.extend(["[!", &name.to_ascii_uppercase(), "]"]);
            if body.iter().any(|block| writer.is_shown(block)) {
                // Prettier would join the marker and the text, unless they are two paragraphs.
                if writer.setting.is_for_editing { writer.blank_line() } else { writer.new_line() }
            }
            writer.blocks(body);
        });
    }

    fn indented_block(&mut self, marker: &str, title: Option<&Text>, body: &[Block]) {
        self.raw(marker);
        if let Some(title) = title {
            self.raw(" \"");
            self.text(title, Position::Title);
            self.raw("\"");
        }
        if body.iter().any(|block| self.is_shown(block)) {
            self.indented(PYTHON_INDENT, |writer| {
                writer.blank_line();
                writer.blocks(body);
            });
        }
    }

    pub(super) fn details(&mut self, summary: &Text, body: &[Block]) {
        if self.setting.dialect.notes == Notes::Indented {
            return self.indented_block("??? info", Some(summary), body);
        }
        self.raw("<details><summary>");
        if self.setting.dialect.has_html_links {
            self.html_text(summary, true);
        } else {
            self.blank_line();
            self.text(summary, Position::Paragraph);
            self.blank_line();
        }
        self.raw("</summary>");
        if body.iter().any(|block| self.is_shown(block)) {
            self.blank_line();
            self.blocks(body);
        }
        self.blank_line();
        self.raw("</details>");
    }
}

/// A note's body with its title in bold at the start.
pub(super) fn titled(note: &Note) -> Vec<Block> {
    let mut title = note.title.clone().trimmed_end(&[':', '：', ' ']).with_style(Style::STRONG);
    if !title.is_blank() && !title.as_str().ends_with(['.', '。']) {
        title.push_str(".", Style::STRONG);
    }
    Block::led_by(title, " ", note.body.clone())
}
