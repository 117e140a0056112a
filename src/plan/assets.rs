//! Decides which files are copied into the book, and under which names.

use super::paths::Names;
use crate::model::Sites;
use crate::options::Options;
use crate::paths::{BookPath, href};
use crate::source::{Catalog, FileId};
use std::collections::{BTreeMap, BTreeSet};

/// A browser or a web server may run a file whose ending holds one of these, and mdBook does not copy
/// Markdown. Such a file is copied as `.txt`.
const ACTIVE: [&str; 17] = [
    "htm", "xht", "xml", "xsl", "xsd", "svgz", "mht", "rss", "atom", "rdf", "php", "js", "mjs", "css", "md",
    "asp", "cgi",
];

/// The paths of the `linked` files, and of those that other projects need in order to link here.
pub fn paths(
    catalog: &Catalog,
    sites: &Sites,
    mut linked: BTreeSet<FileId>,
    options: &Options,
    names: &mut Names,
) -> BTreeMap<FileId, BookPath> {
    linked.extend(sites.all.iter().flat_map(|site| &site.linking_files));
    let with_path = |id: FileId| {
        let file = catalog.file(id);
        let site = sites.around(file.input, &file.path);
        let (folder, within) = match site {
            Some(site) => (sites.folder_of(site), &file.path[site.root.len()..]),
            None => (sites.roots[file.input].folder.clone(), href::file_name(&file.path)),
        };
        let stays = options.keep_names
            || site.is_some_and(|site| site.has_readable_paths || site.linking_files.contains(&id));
        let wanted = if stays {
            format!("{folder}{within}")
        } else {
            format!("{folder}assets/{}", href::file_name(within))
        };
        let (stem, ending) = match href::ending(within) {
            Some(ending) if !is_harmless(ending) => (wanted.as_str(), Some("txt")),
            ending => (href::without_ending(&wanted), ending),
        };
        (id, names.claim(&stem.split('/').map(str::to_owned).collect::<Vec<_>>(), ending, within))
    };
    linked.into_iter().map(with_path).collect()
}

fn is_harmless(ending: &str) -> bool {
    let ending = ending.to_ascii_lowercase();
    // An ending that is not portable could become anything once it is made so.
    let is_portable =
        (1..=12).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_portable && (ending == "json" || !ACTIVE.iter().any(|active| ending.contains(active)))
}
