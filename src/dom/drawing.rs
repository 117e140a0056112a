//! Writes an `svg` element of a page out again, since the tree keeps too few attributes to draw it.

use super::name::is_block;
use super::tokens::StartTag;

#[derive(Default)]
pub struct DrawingReader {
    pub source: String,
    open_drawings: usize,
    /// Only within a `foreignObject` is an HTML block part of the drawing.
    open_objects: usize,
}

impl DrawingReader {
    pub fn text(&mut self, text: &str) {
        self.source.push_str(&text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"));
    }

    /// Whether a tag belongs to the page, after a drawing that was never closed.
    pub fn is_ended_by(&self, name: &str) -> bool {
        self.open_drawings == 0 || self.open_objects == 0 && is_block(name)
    }

    pub fn start(&mut self, tag: &StartTag) {
        self.source.extend(["<", tag.name]);
        for (name, value) in tag.written {
            self.source.extend([" ", name, "=\""]);
            self.text(value);
            self.source.push('"');
        }
        self.source.push_str(if tag.self_closing { "/>" } else { ">" });
        self.open_drawings += usize::from(tag.name == "svg" && !tag.self_closing);
        self.open_objects += usize::from(tag.name == "foreignobject" && !tag.self_closing);
    }

    pub fn end(&mut self, name: &str) {
        self.source.extend(["</", name, ">"]);
        self.open_drawings = self.open_drawings.saturating_sub(usize::from(name == "svg"));
        self.open_objects = self.open_objects.saturating_sub(usize::from(name == "foreignobject"));
    }

    pub fn is_closed(&self) -> bool {
        self.open_drawings == 0
    }
}
