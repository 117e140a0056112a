//! Doxygen's markup, from 1.3 on. Eras are told apart on each page, by structure.

use crate::model::LinkRules;
use crate::paths::href;
use crate::readers::Reader;

mod family;
mod files;
mod graph;
mod hierarchy;
mod index;
mod member;
mod names;
mod navigation;
mod opening;
mod page;
mod placing;
mod recognise;
mod rules;
mod section;
mod signature;
mod site;
mod summary;

pub const READER: Reader = Reader {
    name: "Doxygen",
    recognises: |clue, _| recognise::is_own(clue),
    markup: |_| &recognise::DoxygenMarkup,
    helper: recognise::helper,
    read: page::read,
    front_page: "main",
    arrange: site::arrange,
    source_paths: files::source_paths,
    labels: |_| Default::default(),
    link_rules: LinkRules { line: recognise::line_number, ..LinkRules::NONE },
    has_readable_paths: false,
    is_linking_file: |name| matches!(href::ending(name), Some("tag" | "tags" | "doxytags" | "tagfile")),
    still_drawing: graph::without_zoom,
};
