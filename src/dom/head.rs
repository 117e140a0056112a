//! What a page says outside its content.

use super::attr::Attr;
use super::tokens::StartTag;

#[derive(Default)]
pub struct Head {
    pub title: String,
    pub language: Option<String>,

    /// The page's own public address.
    pub canonical: Option<String>,
    pub stylesheets: Vec<String>,
    /// Where the page sends the browser at once.
    pub refresh: Option<String>,
    /// The name and the source of each frame.
    pub frames: Vec<(String, String)>,
    /// The name and the source of each `iframe` that has a name.
    pub named_iframes: Vec<(String, String)>,
    pub loads_mathjax: bool,
    pub math_config: String,
}

impl Head {
    pub(super) fn note(&mut self, tag: &StartTag) {
        let owned = |attr: Attr| Some(tag.attr(attr).trim().to_owned()).filter(|value| !value.is_empty());
        match tag.name {
            "html" => self.language = self.language.take().or(owned(Attr::Lang)),
            "meta" => match tag.attr(Attr::Name).to_ascii_lowercase().as_str() {
                "og:url" => self.canonical = owned(Attr::Content),
                "refresh" => {
                    let target = tag.attr(Attr::Content).split_once(';').map(|(_, target)| target.trim());
                    let has_key =
                        |target: &&str| target.get(..4).is_some_and(|key| key.eq_ignore_ascii_case("url="));
                    let url = target.filter(has_key).map(|target| &target[4..]).or(target);
                    self.refresh = url.map(|url| url.trim_matches(['\'', '"']).to_owned());
                }
                _ => {}
            },
            "link" => match tag.attr(Attr::Rel).to_ascii_lowercase().as_str() {
                "stylesheet" => self.stylesheets.extend(owned(Attr::Href)),
                "canonical" => self.canonical = owned(Attr::Href),
                _ => {}
            },
            "frame" => self.frames.push((tag.attr(Attr::Name).to_owned(), tag.attr(Attr::Src).to_owned())),
            "iframe" => self.named_iframes.extend(owned(Attr::Name).zip(owned(Attr::Src))),
            "script" => self.loads_mathjax |= tag.attr(Attr::Src).to_ascii_lowercase().contains("mathjax"),
            _ => {}
        }
    }

    pub(super) fn note_text(&mut self, element: &str, text: &str) {
        match element {
            "title" if self.title.is_empty() => self.title = super::collapsed(text),
            "script" if text.contains("MathJax") => {
                self.loads_mathjax = true;
                self.math_config.push_str(text);
            }
            _ => {}
        }
    }
}
