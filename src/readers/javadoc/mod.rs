//! Javadoc's markup, from 1.3 on. Eras are told apart on each page, by structure.

use crate::readers::Reader;

mod links;
mod member;
mod notes;
mod page;
mod recognise;
mod rules;
mod site;
mod summary;

pub const READER: Reader = Reader {
    name: "Javadoc",
    recognises: recognise::is_own,
    markup: recognise::markup,
    helper: recognise::helper,
    read: page::read,
    front_page: "overview-summary",
    arrange: |site, _| site::arrange(site),
    source_paths: site::source_paths,
    labels: site::labels,
    link_rules: links::LINK_RULES,
    has_readable_paths: true,
    is_linking_file: |name| matches!(name, "element-list" | "package-list"),
    still_drawing: |_| None,
};
