//! Attributes and inline styles that change what a reader understands.

use super::{Chrome, Rules, Walk, inline};
use crate::dom::{Attr, Child, Document, Element, is_block};
use crate::model::{SpanKind, Style};
use rustc_hash::FxHashMap;

/// A mark is no longer than this. Longer text says by its words what it is.
const LONGEST_MARK: usize = 24;
/// Stands for a cell that has a colour and nothing else.
const SWATCH: &str = "■";

/// For each short text that is coloured somewhere on the page, the colours that it has.
#[derive(Default)]
pub struct Colours(Option<FxHashMap<String, Vec<u32>>>);

/// Reads an element by `read`, as its attributes say.
pub fn apply<'d, R: Rules>(
    walk: &mut Walk<'d, R>,
    element: Element<'d>,
    read: impl FnOnce(&mut Walk<'d, R>),
) {
    let has_look =
        [Attr::Style, Attr::Color, Attr::Bgcolor, Attr::Hidden].iter().any(|attr| element.has_attr(*attr));
    if !has_look {
        return read(walk);
    }
    if is_hidden(element) {
        return walk.skip(Chrome::Unseen, element);
    }
    if let Some((words, colour)) = mark(element)
        && walk.colours.tells_apart(walk.document, &words)
    {
        walk.claims.claim(element.into());
        let is_block = is_block(element.tag());
        if is_block {
            walk.flush();
        }
        element.descendants().for_each(|inner| walk.anchors_of(inner));
        if element.texts().next().is_some_and(|first| first.starts_with(char::is_whitespace)) {
            walk.words(" ");
        }
        walk.flow.text.object(&words, SpanKind::Coloured(colour), walk.format);
        if is_block {
            walk.flush()
        } else if element.texts().last().is_some_and(|last| last.ends_with(char::is_whitespace)) {
            walk.words(" ")
        }
        return;
    }
    inline::styled(walk, style(element), read);
}

/// A box that has a name is one that a script may show.
fn is_hidden(element: Element) -> bool {
    let is_off = element.has_attr(Attr::Hidden) || element.style("display").as_deref() == Some("none");
    let has_name = !element.id().is_empty() || !element.class().is_empty();
    is_off && !has_name && !matches!(element.tag(), "td" | "th")
}

fn style(element: Element) -> Style {
    let has = |property: &str, values: &[&str]| {
        element.style(property).is_some_and(|own| values.iter().any(|value| own.contains(value)))
    };
    let is_inline = !is_block(element.tag());
    let styles = [
        (has("font-weight", &["bold", "600", "700", "800", "900"]), Style::STRONG),
        (has("font-style", &["italic", "oblique"]), Style::EMPHASIS),
        (has("font-family", &["monospace", "courier"]) && is_inline, Style::CODE),
        (
            has("text-decoration", &["line-through"]) || has("text-decoration-line", &["line-through"]),
            Style::STRIKE,
        ),
        (has("text-decoration", &["underline"]) && !element.is("a"), Style::UNDERLINE),
        (has("vertical-align", &["super"]) && is_inline, Style::SUP),
        (has("vertical-align", &["sub"]) && is_inline, Style::SUB),
    ];
    styles.iter().filter(|(is_on, _)| *is_on).fold(Style::PLAIN, |all, (_, style)| all.with(*style))
}

/// The words and the colour of an element that holds only a short, coloured text.
fn mark(element: Element) -> Option<(String, u32)> {
    let attr = |attr: Attr| Some(element.attr(attr).to_owned()).filter(|value| !value.is_empty());
    let ink = element.style("color").or_else(|| attr(Attr::Color));
    let paper = || {
        element
            .style("background-color")
            .or_else(|| element.style("background"))
            .or_else(|| attr(Attr::Bgcolor))
    };
    let [red, green, blue, _] = csscolorparser::parse(&ink.or_else(paper)?).ok()?.to_rgba8();
    // White and grey only shade a table.
    let is_grey = red.max(green).max(blue) - red.min(green).min(blue) < 24;
    let is_simple = Child::from(element).places().len() <= 4
        && element.href().is_none()
        && element.descendants().all(|inner| matches!(inner.tag(), "b" | "i" | "em" | "strong"));
    if is_grey
        || !is_simple
        || !matches!(element.tag(), "span" | "font" | "b" | "strong" | "i" | "em" | "td" | "div" | "p")
    {
        return None;
    }
    let words = element.text();
    let words = if words.is_empty() { SWATCH.to_owned() } else { words };
    (words.chars().count() <= LONGEST_MARK).then_some((words, u32::from_be_bytes([0, red, green, blue])))
}

impl Colours {
    /// Whether the page has these words in several colours, or they are no words but a sign.
    fn tells_apart(&mut self, document: &Document, words: &str) -> bool {
        let all = self.0.get_or_insert_with(|| {
            let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (words, colour) in document.all().filter_map(Child::element).filter_map(mark) {
                let colours = all.entry(words).or_default();
                if colours.len() < 2 && !colours.contains(&colour) {
                    colours.push(colour);
                }
            }
            all
        });
        all.get(words).is_some_and(|colours| colours.len() > 1)
            || !words.contains(|c: char| c.is_alphanumeric() || c.is_ascii())
    }
}
