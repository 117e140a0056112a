//! Pages that no generator made: the first `h1` is the title, and the rest is plain HTML.

use super::Reader;
use super::common::{Content, Outline, Rules, SiteOutline, Source, Visit, Walk, code, title};
use super::ending::opens_as_document;
use crate::dom::{Element, PlainHtml};
use crate::limits::Exceeded;
use crate::model::{CodeLanguage, Entry, Key, LinkRules, PageKind, Parent};

pub const READER: Reader = Reader {
    name: "HTML",
    recognises: |_, _| false,
    markup: |_| &PlainHtml,
    helper: |_| None,
    read,
    front_page: "index",
    arrange: |site, _| arrange(site),
    source_paths: |_, _| Default::default(),
    labels: |_| Default::default(),
    link_rules: LinkRules::NONE,
    has_readable_paths: true,
    is_linking_file: |_| false,
    still_drawing: |_| None,
};

#[derive(Default)]
struct HandWritten {
    title: Option<String>,
}

impl Rules for HandWritten {
    fn visit<'d>(walk: &mut Walk<'d, Self>, element: Element<'d>) -> Visit {
        if !element.is("h1") || walk.rules.title.is_some() || walk.is_in_line() {
            return Visit::Plain;
        }
        walk.rules.title = Some(title::read(walk, element));
        Visit::Done
    }

    fn code_language(_: &str) -> CodeLanguage {
        CodeLanguage::Plain
    }
}

fn read(source: &Source) -> Result<(Outline, Content), Exceeded> {
    let (mut walk, window_title) = (source.walk(HandWritten::default()), &source.document.head.title);
    if opens_as_document(source.html) || source.body.elements().next().is_some() || !window_title.is_empty() {
        walk.children(source.body);
    } else {
        // With no element at all it is plain text, where lines and angle brackets matter.
        code::verbatim(&mut walk, source.html);
    }
    let (content, HandWritten { title }) = walk.finish()?;
    let title = title.filter(|title| !title.is_empty()).unwrap_or_else(|| window_title.clone());
    Ok((Outline { title, can_name_site: true, ..Outline::default() }, content))
}

fn arrange(site: &SiteOutline) -> Vec<Entry> {
    let entries = site.pages.iter().map(|(path, outline)| {
        let kind = if Some(*path) == site.front { PageKind::Front } else { PageKind::Guide };
        Entry {
            path: site.source_path(path),
            ..Entry::new(Key::page(path), kind, &outline.title, Parent::Top)
        }
    });
    entries.collect()
}
