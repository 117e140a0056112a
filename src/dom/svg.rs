//! Makes a copied SVG safe to serve, and points its links at the new pages.

use crate::limits::{Exceeded, Limits};
use ammonia::{Builder, UrlRelative};

use regex::Regex;
use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

/// Stands in for a file that holds no drawing.
pub const EMPTY: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"0\" height=\"0\"/>\n";

/// Drawing elements, and the HTML that labels are written in. Scripts and animation, which can set an
/// `href`, are absent.
const ELEMENTS: &str = "svg g a defs use symbol switch title desc style path rect circle ellipse line polyline \
    polygon text tspan textPath image marker pattern clipPath mask linearGradient radialGradient stop filter \
    feBlend feColorMatrix feComposite feDropShadow feFlood feGaussianBlur feMerge feMergeNode feOffset \
    foreignObject div span p br b i em strong u sub sup code font ul ol li table tbody tr td th";
/// What opens an element of HTML, as the sanitiser writes it.
static HTML_ELEMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("<(div|span|p|b|i|em|strong|u|code|font|ul|ol|table)([ >])").expect("a valid pattern")
});
const ATTRIBUTES: &str = "xmlns xlink id class style type href title version viewBox preserveAspectRatio width height \
    x y x1 y1 x2 y2 cx cy fx fy r rx ry dx dy d points transform rotate fill fill-opacity fill-rule stroke \
    stroke-width stroke-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit \
    opacity color display visibility overflow font-family font-size font-style font-weight text-anchor \
    text-decoration textLength lengthAdjust letter-spacing baseline-shift dominant-baseline clip-path clip-rule \
    clipPathUnits mask filter marker-start marker-mid marker-end markerWidth markerHeight markerUnits refX refY \
    orient offset stop-color stop-opacity gradientUnits gradientTransform spreadMethod patternUnits \
    patternTransform in in2 result mode values operator stdDeviation flood-color flood-opacity pointer-events space \
    requiredFeatures";

/// Returns the SVG with nothing active in it, or None if it holds no drawing. `relink` gives the new
/// address of each relative link, or None to drop the link.
pub fn sanitize(
    svg: &str,
    limits: &Limits,
    relink: impl Fn(&str) -> Option<String> + Send + Sync,
) -> Result<Option<String>, Exceeded> {
    // The sanitiser has no limits of its own, so a file that could be nested too deeply is measured first.
    if memchr::memchr_iter(b'<', svg.as_bytes()).count() > 8 * limits.max_depth {
        let parsing = super::Parsing {
            markup: &super::PlainHtml,
            limits,
            keeps_automatic_links: false,
            own_addresses: &[],
        };
        // Under another name, its elements become nodes that can be counted.
        super::parse(&svg.to_ascii_lowercase().replace("<svg", "<g"), &parsing)?;
    }
    Ok(clean(svg, relink))
}

fn clean(svg: &str, relink: impl Fn(&str) -> Option<String> + Send + Sync) -> Option<String> {
    let clean = Builder::empty()
        .tags(ELEMENTS.split_whitespace().collect())
        .clean_content_tags(HashSet::from(["script", "metadata"]))
        .generic_attributes(ATTRIBUTES.split_whitespace().collect())
        .url_schemes(HashSet::from(["http", "https", "mailto", "data"]))
        .url_relative(UrlRelative::Custom(Box::new(Relink(relink))))
        .attribute_filter(|element, attribute, value| {
            let is_data =
                attribute == "href" && url::Url::parse(value).is_ok_and(|url| url.scheme() == "data");
            // The namespaces are written once, below, so that none can turn an element into HTML.
            let is_namespace = matches!(attribute, "xmlns" | "xlink");
            (!is_namespace && element != "br" && (!is_data || element == "image")).then_some(value.into())
        })
        .link_rel(None)
        .set_tag_attribute_value("a", "target", "_top")
        .clean(svg)
        .to_string();
    let drawing = clean.get(clean.find("<svg")? + "<svg".len()..clean.rfind("</svg>")?)?;
    // The sanitiser writes HTML, which has an entity and an empty element that XML lacks, and no namespaces.
    let drawing = drawing.replace("&nbsp;", "&#160;").replace("<br>", "<br/>");
    let drawing = HTML_ELEMENT.replace_all(&drawing, "<$1 xmlns=\"http://www.w3.org/1999/xhtml\"$2");
    Some(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"{drawing}</svg>\n"
    ))
}

struct Relink<F>(F);

impl<'a, F: Fn(&str) -> Option<String> + Send + Sync + 'a> ammonia::UrlRelativeEvaluate<'a> for Relink<F> {
    fn evaluate<'url>(&self, url: &'url str) -> Option<Cow<'url, str>> {
        if url.starts_with('#') { Some(url.into()) } else { self.0(url).map(Cow::Owned) }
    }
}
