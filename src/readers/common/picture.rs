//! Pictures, diagrams and other embedded content.

use super::{Chrome, Rules, Walk};
use crate::dom::{Attr, Element, collapsed};
use crate::model::{Area, Block, Diagram, Format, Length, Picture, SpanKind};
use crate::paths::href;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use std::borrow::Cow;

/// Reads `img`, `svg`, `iframe`, `object`, `embed`, `video` and their kin.
pub fn read<'d, R: Rules>(walk: &mut Walk<'d, R>, element: Element<'d>) {
    let source = source(element);
    let ending = href::ending(href::split(source).0).unwrap_or_default().to_ascii_lowercase();
    match element.tag() {
        "svg" => {
            let drawing = utf8_percent_encode(element.drawing().unwrap_or_default(), NON_ALPHANUMERIC);
            add(walk, format!("data:image/svg+xml,{drawing}"), "", None);
        }
        "img" if element.attr(Attr::Usemap).is_empty() => {
            add(walk, source, element.attr(Attr::Alt), Some(element))
        }
        "img" => diagram(walk, element),
        _ if ending == "svg" => diagram(walk, element),
        _ if href::is_picture(source) => add(walk, source, &element.text(), Some(element)),
        tag => {
            walk.dropped.push(format!("<{tag}> {source}").trim_end().to_owned());
            // A frame shows a page of its own. Anything else is a file that a reader can still open.
            if tag != "iframe" && !source.is_empty() && !source.starts_with("data:") {
                let link = Some(walk.references.link(source));
                walk.flow.text.words(href::file_name(source), Format { link, ..walk.format });
                walk.words(" ");
            }
            return walk.children(element);
        }
    }
    walk.skip(Chrome::Unseen, element);
}

fn source(element: Element<'_>) -> &str {
    let first_candidate =
        element.attr(Attr::Srcset).split_ascii_whitespace().next().map(|url| url.trim_end_matches(','));
    let of_child = element.elements().find(|child| child.is("source")).map(|child| child.attr(Attr::Src));
    [Some(element.attr(Attr::Src)), first_candidate, of_child]
        .into_iter()
        .flatten()
        .find(|url| !url.is_empty())
        .unwrap_or_default()
}

/// `sized` is the element whose attributes give the size.
pub fn add<'d, R: Rules>(
    walk: &mut Walk<'d, R>,
    source: impl Into<Cow<'d, str>>,
    alt: &str,
    sized: Option<Element>,
) {
    let source = source.into();
    if source.is_empty() {
        return walk.words(alt);
    }
    let picture = with_size(walk.references.link(source).into(), sized);
    walk.flow.text.object(&collapsed(alt), SpanKind::Picture(picture), walk.format);
}

fn with_size(picture: Picture, element: Option<Element>) -> Picture {
    let of = |property: &str, attr: Attr| {
        let element = element?;
        length(&element.style(property).unwrap_or_else(|| element.attr(attr).to_ascii_lowercase()))
    };
    Picture { width: of("width", Attr::Width), height: of("height", Attr::Height), ..picture }
}

fn length(value: &str) -> Option<Length> {
    let value = value.trim();
    let (number, unit) =
        value.split_at(value.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(value.len()));
    let number = number.parse::<f32>().ok().filter(|number| *number > 0.0)?;
    let pixels_in_unit = match unit.trim() {
        "%" => return Some(Length::Percent(number.round() as u16)),
        "" | "px" => 1.0,
        "pt" => 96.0 / 72.0,
        "em" | "rem" => 16.0,
        "mm" => 9.6 / 2.54,
        "cm" => 96.0 / 2.54,
        "in" => 96.0,
        _ => return None,
    };
    Some(Length::Pixels((number * pixels_in_unit).round() as u16))
}

/// Reads a picture with an image map, or an SVG that is embedded as a document.
fn diagram<'d, R: Rules>(walk: &mut Walk<'d, R>, element: Element<'d>) {
    let (source, alt) = (element.attr(Attr::Src), element.attr(Attr::Alt));
    // A frame's size is that of a window on the drawing.
    let sized = Some(element).filter(|element| !element.is("iframe"));
    if walk.is_in_line() {
        return add(walk, source, alt, sized);
    }
    let map = walk.references.image_map(walk.document, href::split(element.attr(Attr::Usemap)).1);
    let mut areas = Vec::new();
    for area in map.into_iter().flat_map(Element::descendants).filter(|each| each.is("area")) {
        if let Some(href) = area.href().filter(|href| walk.budget.spend(href.len() + size_of::<Area>())) {
            let (shape, coords) =
                (area.attr(Attr::Shape).to_ascii_lowercase(), area.attr(Attr::Coords).to_owned());
            areas.push(Area { link: walk.references.link(href), shape, coords });
        }
    }
    let picture = with_size(walk.references.link(source).into(), sized);
    walk.push(Block::Diagram(Diagram { picture, alt: collapsed(alt), areas }));
}
