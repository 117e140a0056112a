//! The API's changes as Markdown: the body of their chapter, and a text of its own.

use super::Job;
use crate::api::{ApiChanges, Symbol};
use crate::markdown::{self, Dialect, Setting};
use crate::model::{AnchorIds, Block, Destinations, Label, Language, LinkKind};
use crate::output::CHANGES_MARK;

impl Job<'_> {
    /// `from` is the path of the chapter.
    pub(super) fn changes_chapter(
        &self,
        changes: &ApiChanges,
        from: &str,
        destinations: &mut Destinations,
    ) -> Vec<Block> {
        let link = |symbol: &Symbol| {
            let url = self.plan.link_to_published(from, &symbol.url);
            Some(destinations.push(LinkKind::Chapter, &url))
        };
        changes.blocks(&self.labels[0], link)
    }

    /// For a pull request. It has links only if the book's address is known.
    pub fn changes_text(&self, changes: &ApiChanges) -> Option<String> {
        let (labels, site_url, mut destinations) =
            (&self.labels[0], self.pages_url(), Destinations::default());
        let link = |symbol: &Symbol| {
            let url = format!("{}{}", site_url.as_ref()?, symbol.url);
            Some(destinations.push(LinkKind::External, &url))
        };
        let blocks = changes.blocks(labels, link);
        let setting = Setting {
            dialect: Dialect::GITHUB,
            destinations: &destinations,
            anchors: &AnchorIds::default(),
            labels,
            padding: &[],
            heading_ids: &[],
            language: Language::TEXT,
            has_linked_code: false,
            is_for_editing: false,
            allowance: usize::MAX,
        };
        let title = markdown::escape::label(labels.get(Label::ApiChanges));
        Some(format!("{CHANGES_MARK}\n\n# {title}\n\n{}\n", markdown::body(blocks, &setting)?.text))
    }
}
