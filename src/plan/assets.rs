//! Decides which files are copied into the book, and under which names.

use super::Sites;
use super::paths::Names;
use crate::model::Generator;
use crate::options::Options;
use crate::source::{Catalog, FileId, href};
use std::collections::{BTreeMap, BTreeSet};

/// A browser or a web server may run a file whose ending holds one of these, and mdBook does not copy
/// Markdown. Such a file is copied as `.txt`.
const ACTIVE: [&str; 17] = [
    "htm", "xht", "xml", "xsl", "xsd", "svgz", "mht", "rss", "atom", "rdf", "php", "js", "mjs", "css", "md",
    "asp", "cgi",
];
/// What other projects' generators read in order to link to a site.
const LINKING_FILES: [&str; 2] = ["element-list", "package-list"];
const TAG_FILE_ENDINGS: [&str; 4] = ["tag", "tags", "doxytags", "tagfile"];

/// The paths of the `linked` files, and of those that other projects need in order to link here.
pub fn paths(
    catalog: &Catalog,
    sites: &Sites,
    linked: BTreeSet<FileId>,
    options: &Options,
    names: &mut Names,
) -> BTreeMap<FileId, String> {
    let files =
        catalog.ids().filter(|id| linked.contains(id) || is_for_linking(sites, &catalog.file(*id).path));
    let with_path = |id: FileId| {
        let file = catalog.file(id);
        let part =
            sites.parts.iter().rfind(|part| part.input == file.input && file.path.starts_with(&part.root));
        let (folder, within) = match part {
            Some(part) => (sites.folder_of(part), &file.path[part.root.len()..]),
            None => (sites.origins[file.input].folder.clone(), href::file_name(&file.path)),
        };
        let stays = options.keep_names
            || is_for_linking(sites, &file.path)
            || part.is_some_and(|part| part.generator != Some(Generator::Doxygen));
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
    files.map(with_path).collect()
}

fn is_for_linking(sites: &Sites, path: &str) -> bool {
    let is_tag_file = href::ending(path).is_some_and(|ending| TAG_FILE_ENDINGS.contains(&ending));
    (is_tag_file || LINKING_FILES.contains(&href::file_name(path)))
        && sites.parts.iter().any(|part| part.generator.is_some() && part.root == href::folder(path))
}

fn is_harmless(ending: &str) -> bool {
    let ending = ending.to_ascii_lowercase();
    // An ending that is not portable could become anything once it is made so.
    let is_portable =
        (1..=12).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_portable && (ending == "json" || !ACTIVE.iter().any(|active| ending.contains(active)))
}
