//! Lays a signature out the same way whichever generator and era wrote it.

use super::{Setting, code, layout};
use crate::model::{Block, Code, CodeLanguage, Signature, Text};

/// A longer declaration gets a line for each parameter and each clause.
const LINE_WIDTH: usize = 80;
const CONTINUATION: &str = "\n    ";

/// The declaration as code, and below it its labels and the links that a fence cannot hold.
pub fn blocks(signature: &Signature, setting: &Setting) -> Vec<Block> {
    let mut text = wrapped(signature);
    let mut below = layout::labels(&signature.labels);
    if !setting.keeps_links_in(&text) {
        code::add_links(&mut below, "Types:", &text, setting);
        text = text.linked(None);
    }
    let code = (!text.is_empty()).then_some(Block::Code(Code { text, language: CodeLanguage::OfPage }));
    code.into_iter().chain(Block::body(below)).collect()
}

fn wrapped(signature: &Signature) -> Text {
    let width = |text: &Text| text.as_str().len();
    let flat = signature.joined("\n", None, " ");
    let line = width(&flat) - signature.heads.iter().map(|head| width(head) + 1).sum::<usize>();
    if line <= LINE_WIDTH {
        return flat;
    }
    let parameters = signature.parameters.as_deref().unwrap_or_default();
    let list =
        parameters.iter().map(|each| width(&each.text()) + ", ".len()).sum::<usize>().saturating_sub(1);
    // One short parameter gains nothing from a line of its own.
    let is_long =
        width(&signature.opening()) + list > LINE_WIDTH && (parameters.len() > 1 || list > LINE_WIDTH / 3);
    signature.joined("\n", is_long.then_some(CONTINUATION), CONTINUATION)
}
