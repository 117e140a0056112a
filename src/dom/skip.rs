//! Follows an element that is skipped up to where a browser would end it, with or without its end tag.

use super::name::is_block;
use super::tokens::StartTag;
use html5ever::LocalName;

/// Only this many open elements are searched, so that stray end tags in deep nesting stay cheap.
const SEARCHED: usize = 64;

/// The skipped element, and the blocks that are open within it.
#[derive(Default)]
pub struct Skip(Vec<LocalName>);

impl Skip {
    pub fn begin(&mut self, tag: &StartTag) {
        self.0.push(tag.known.atom.clone());
    }

    pub fn is_on(&self) -> bool {
        !self.0.is_empty()
    }

    /// Whether text is part of what is skipped. A browser moves that between a row's cells out of the table.
    pub fn takes_text(&self) -> bool {
        self.is_on() && self.0.last().is_some_and(|open| &**open != "tr")
    }

    /// Whether a start tag is part of what is skipped.
    pub fn takes_start(&mut self, tag: &StartTag) -> bool {
        let Some(skipped) = self.0.first() else { return false };
        let is_table_part = matches!(tag.name, "tr" | "td" | "th" | "tbody" | "thead" | "tfoot");
        let in_own_table = || self.0.iter().rev().take(SEARCHED).any(|open| &**open == "table");
        let ends = match &**skipped {
            "tr" => is_table_part && !matches!(tag.name, "td" | "th") && !in_own_table(),
            "span" | "a" => tag.known.is_block || tag.name == "a" && &**skipped == "a",
            _ => is_table_part && !in_own_table(),
        };
        if ends {
            self.0.clear();
        } else if !tag.self_closing && tag.name != "hr" && (tag.known.is_block || tag.name == &**skipped) {
            self.0.push(tag.known.atom.clone());
        }
        !ends
    }

    /// Whether an end tag is part of what is skipped.
    pub fn takes_end(&mut self, name: &str) -> bool {
        let Some(skipped) = self.0.first() else { return false };
        if let Some(outward) = self.0.iter().rev().take(SEARCHED).position(|open| &**open == name) {
            self.0.truncate(self.0.len() - 1 - outward);
            return true;
        }
        // It ends an element around the skipped one. In a block, a stray `</p>` ends nothing.
        let ends = is_block(name) && (name != "p" || !is_block(skipped));
        if ends {
            self.0.clear();
        }
        !ends
    }
}
