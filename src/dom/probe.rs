//! A look at the start of a page, before it is known whose rules apply.

use super::filter::raw_state;
use super::tokens::{Sink, StartTag, tokenize};
use html5gum::State;

/// A generator shows its hand within this many tags, even after a header of the site's own.
const SEARCHED_TAGS: usize = 500;

pub enum Clue<'a> {
    Comment(&'a str),
    Tag {
        tag: &'a StartTag<'a>,
        /// The first class of the last `div` before it.
        box_class: &'a str,
    },
}

/// The first verdict that `judge` gives on a comment or a start tag.
pub fn probe<T>(html: &str, judge: impl Fn(&Clue) -> Option<T>) -> Option<T> {
    let mut probe = Probe { judge, verdict: None, tags: 0, box_class: String::new() };
    tokenize(html, &[], &mut probe);
    probe.verdict
}

struct Probe<T, F> {
    judge: F,
    verdict: Option<T>,
    tags: usize,
    box_class: String,
}

impl<T, F: Fn(&Clue) -> Option<T>> Sink for Probe<T, F> {
    fn start(&mut self, _: &str, tag: &StartTag) -> Option<State> {
        self.verdict =
            self.verdict.take().or_else(|| (self.judge)(&Clue::Tag { tag, box_class: &self.box_class }));
        self.tags += 1;
        if tag.name == "div" {
            tag.class().clone_into(&mut self.box_class);
        }
        raw_state(tag)
    }

    fn comment(&mut self, text: &str) {
        self.verdict = self.verdict.take().or_else(|| (self.judge)(&Clue::Comment(text)));
    }

    fn is_done(&self) -> bool {
        self.verdict.is_some() || self.tags >= SEARCHED_TAGS
    }
}
