//! Cuts a page down by CSS selectors, for themes whose markup no reader knows.

use anyhow::{Result, anyhow};
use scraper::{Html, Selector};

#[derive(Default)]
pub struct Selection {
    content: Option<Selector>,
    dropped: Option<Selector>,
}

impl Selection {
    pub fn new(content: &[String], dropped: &[String]) -> Result<Self> {
        let parse = |option: &str, selectors: &[String]| {
            let all = selectors.join(", ");
            let selector = (!all.is_empty())
                .then(|| Selector::parse(&all).map_err(|_| anyhow!("{option} {all} is not a CSS selector")));
            selector.transpose()
        };
        Ok(Self { content: parse("--content", content)?, dropped: parse("--drop", dropped)? })
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_none() && self.dropped.is_none()
    }

    /// The page less what is dropped, with only its content in its body, and whether it had any content.
    /// A page that has none keeps its whole body.
    pub fn apply(&self, html: &str) -> (String, bool) {
        let mut page = Html::parse_document(html);
        let matches = |page: &Html, selector: &Option<Selector>| -> Vec<_> {
            selector
                .iter()
                .flat_map(|selector| page.root_element().select(selector))
                .map(|element| element.id())
                .collect()
        };
        for id in matches(&page, &self.dropped) {
            page.tree.get_mut(id).iter_mut().for_each(|node| node.detach());
        }
        let all = matches(&page, &self.content);
        let known: rustc_hash::FxHashSet<_> = all.iter().collect();
        let outermost = all
            .iter()
            .filter_map(|id| page.tree.get(*id))
            .filter(|node| node.ancestors().all(|up| !known.contains(&up.id())));
        let content: String =
            outermost.filter_map(scraper::ElementRef::wrap).map(|element| element.html()).collect();
        if content.is_empty() {
            return (page.html(), false);
        }
        let head: String = page.root_element().child_elements().take(1).map(|head| head.html()).collect();
        let language = page.root_element().attr("lang").unwrap_or_default().replace('"', "");
        (format!("<html lang=\"{language}\">{head}<body>{content}</body></html>"), true)
    }
}
