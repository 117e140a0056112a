//! Doxygen's zoomable SVGs, which show nothing until their script runs.

use regex::Regex;
use std::sync::LazyLock;

static ZOOMABLE: LazyLock<Regex> = LazyLock::new(|| {
    // The size is in the script up to 1.13, and in attributes later.
    let pattern = r#"(?s)(?:viewWidth = |data-view-width=")(\d+)\W+(?:var viewHeight = |data-view-height=")(\d+).*?<g id="viewport">(.*?)</g>\s*</svg>"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// The graph alone, at its own size. None for any other drawing.
pub fn without_zoom(svg: &str) -> Option<String> {
    if !svg.contains("<!--zoomable") {
        return None;
    }
    let (_, [width, height, graph]) = ZOOMABLE.captures(svg)?.extract();
    // Graphviz draws upwards from a margin of 4 points, and the script supplies the shift.
    let top = 4 - height.parse::<i64>().ok()?;
    Some(format!(
        r#"<svg width="{width}pt" height="{height}pt" viewBox="-4 {top} {width} {height}">{graph}</svg>"#
    ))
}
