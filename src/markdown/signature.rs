//! Lays a signature out the same way whichever generator and era wrote it.

use super::layout::joined;
use super::{Setting, code};
use crate::model::{Block, Code, CodeLanguage, Signature, Style, Text};

/// A longer declaration gets a line for each parameter and each clause.
const LINE_WIDTH: usize = 80;
const CONTINUATION: &str = "\n    ";

/// Adds the code, and below it the labels that are no part of the language. `includes` stand above the
/// signature. Returns a line with the links of the code, if a fence has to do without them.
pub fn add(out: &mut Vec<Block>, includes: &[Text], signature: Option<Signature>, setting: &Setting) -> Text {
    let signature = signature.unwrap_or_default().completed(setting.language);
    let mut text = with_values(wrapped(&signature), &signature.values);
    if !includes.is_empty() {
        text = joined([&joined(includes, "\n"), &text], "\n\n");
    }
    let mut links = Text::default();
    if !setting.keeps_links_in(&text) {
        links = code::links_of(&text, setting);
        text = text.linked(None);
    }
    if !text.is_empty() {
        out.push(Block::Code(Code { text, language: CodeLanguage::OfPage }));
    }
    if !signature.labels.is_empty() {
        out.extend(Block::paragraph(Text::styled(&signature.labels.join(", "), Style::EMPHASIS)));
    }
    links
}

fn with_values(mut text: Text, values: &[Text]) -> Text {
    let width: usize = values.iter().map(|value| value.as_str().len() + ", ".len()).sum();
    let (gap, end) =
        if text.as_str().len() + width > LINE_WIDTH { (CONTINUATION, "\n}") } else { (" ", " }") };
    for (number, value) in values.iter().enumerate() {
        text.push_str(
            &format!("{}{gap}{}", if number == 0 { " {" } else { "," }, value.as_str()),
            Style::CODE,
        );
    }
    if !values.is_empty() {
        text.push_str(end, Style::CODE);
    }
    text
}

fn wrapped(signature: &Signature) -> Text {
    let width = |text: &Text| text.as_str().len();
    let flat = signature.joined("\n", None, " ");
    let line = width(&flat) - signature.heads.iter().map(|head| width(head) + 1).sum::<usize>();
    if line <= LINE_WIDTH {
        return flat;
    }
    let parameters = signature.parameters.as_deref().unwrap_or_default();
    let list = parameters
        .iter()
        .map(|each| each.parts().map(width).iter().sum::<usize>() + ", ".len())
        .sum::<usize>()
        .saturating_sub(1);
    // One short parameter gains nothing from a line of its own.
    let is_long =
        width(&signature.opening()) + list > LINE_WIDTH && (parameters.len() > 1 || list > LINE_WIDTH / 3);
    signature.joined("\n", is_long.then_some(CONTINUATION), CONTINUATION)
}
