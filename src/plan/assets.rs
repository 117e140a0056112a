//! Decides which files are copied into the book, and under which names.

use super::paths::Names;
use crate::model::{Site, Sites};
use crate::options::Options;
use crate::paths::{BookPath, href};
use crate::source::{Catalog, FileId};
use std::collections::{BTreeMap, BTreeSet};

/// No browser and no usual web server runs a file with one of these endings; an SVG is sanitised. Any
/// other file is copied as `.txt`.
const HARMLESS: &str = "png gif jpg jpeg svg webp bmp avif ico tif tiff eps ps pdf txt text log csv tsv json yaml yml toml \
    mp3 mp4 m4a mov avi ogg ogv wav webm flac zip gz tgz bz2 xz zst 7z tar jar doc docx xls xlsx ppt pptx odt ods odp rtf epub chm \
    c h cc cpp cxx hh hpp hxx java cs f f90 cu m tex bib dot gv diff patch properties dtd idl proto tag tags doxytags tagfile";

/// Where the picture in a `data:` URL goes. Its name comes from its content.
pub fn embedded_path(folder: &str, url: &str) -> Option<BookPath> {
    let kind = url.strip_prefix("data:image/")?.split([';', ',', '+']).next()?;
    let name = format!("embedded-{:016x}.{kind}", xxhash_rust::xxh3::xxh3_64(url.as_bytes()));
    href::is_picture(&name).then(|| BookPath::new(format!("{folder}assets/{name}")))
}

/// The paths of the `linked` files, and of those that other projects need in order to link here.
pub fn paths(
    catalog: &Catalog,
    sites: &Sites,
    mut linked: BTreeSet<FileId>,
    options: &Options,
    names: &mut Names,
) -> BTreeMap<FileId, BookPath> {
    linked.extend(sites.all.iter().flat_map(|site| &site.linking_files));
    linked.extend(sites.all.iter().filter_map(|site| logo(catalog, site)));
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

pub fn logo(catalog: &Catalog, site: &Site) -> Option<FileId> {
    catalog.find(site.about.logo.as_deref().filter(|path| href::is_picture(path))?)
}

fn is_harmless(ending: &str) -> bool {
    HARMLESS.split_ascii_whitespace().any(|known| ending.eq_ignore_ascii_case(known))
}
