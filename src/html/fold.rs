//! Content that is folded away: an author's `details`, and inherited members.

use super::document::Element;
use super::walk::{Rules, Walk};
use crate::model::{Block, Text};

impl<'d, R: Rules> Walk<'d, R> {
    pub(super) fn details(&mut self, element: Element<'d>) {
        let Some(title) = element.elements().find(|child| child.is("summary")) else {
            return self.container(element);
        };
        let mut summary = self.line_of(title);
        let rest = element.children().filter(|child| child.element() != Some(title));
        let body = self.blocks(|walk| rest.for_each(|child| walk.node(child)));
        self.extend(summary.take_anchors().into_iter().map(Block::Anchor).collect());
        // A link in the summary would fight with its click, so then the body repeats it.
        let repeated = if summary.links().is_empty() { Text::default() } else { summary.clone() };
        self.push(Block::Details {
            summary: summary.as_str().to_owned(),
            body: Block::labelled(repeated, body),
        });
    }

    /// Adds inherited members, folded away. Lists in a row share a fold, whose summary names each base.
    pub fn fold_inherited(&mut self, title: Text, members: Vec<Block>) {
        let words = title.as_str().to_owned();
        let mut list = Block::labelled(title, members);
        let Some(at) = self.last_shown().filter(|at| matches!(self.blocks[*at], Block::Details { .. }))
        else {
            return self.push(Block::Details { summary: words, body: list });
        };
        let mut anchors = self.blocks.split_off(at + 1);
        if let Some(Block::Details { summary, body }) = self.blocks.last_mut() {
            let same = summary.split(' ').zip(words.split(' ')).take_while(|(first, own)| first == own);
            let shared: usize = same.map(|(word, _)| word.len() + 1).sum();
            summary.extend([", ", words.get(shared..).unwrap_or(&words)]);
            body.append(&mut anchors);
            body.append(&mut list);
        }
    }
}
