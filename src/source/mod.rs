//! The inputs as one catalog of files. Nothing that is not in the catalog is ever read.

mod archive;
pub mod encoding;
mod folder;
mod refusal;

pub use archive::stem as archive_stem;

use crate::limits::{Exceeded, Limits};
use crate::paths::{CatalogPath, href};
use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A folder, an archive, or all the single pages together.
pub struct Input {
    /// The paths that the user gave for it.
    pub given: Vec<PathBuf>,
    /// Its place in the catalog: empty, or a folder with a closing slash.
    pub root: String,
    /// Its path as the user wrote it; for single pages, the folder that holds them.
    pub as_written: PathBuf,
}

pub struct File {
    pub path: CatalogPath,
    pub input: usize,
    pub is_page: bool,
    /// Whether the user named it outright.
    pub is_named: bool,
    data: Data,
}

#[derive(Clone)]
enum Data {
    Disk(PathBuf),
    Memory(Arc<[u8]>),
    Zip(archive::Zip, usize),
    Gzip(Box<Data>),
}

/// What an input holds, by paths from its top.
#[derive(Default)]
struct Listing {
    files: Vec<(String, Data)>,
    /// Symbolic links, and their targets; None if that lies outside the input.
    links: Vec<(String, Option<String>)>,
    /// The links that lead to a folder outside the input which holds pages.
    folders_of_pages: Vec<String>,
}

impl Listing {
    /// Undoes what macOS and Debian do to a site.
    fn tidy(&mut self) {
        self.files
            .retain(|(name, _)| !name.starts_with("__MACOSX/") && !href::file_name(name).starts_with("._"));
        let mut unpacked = Vec::new();
        for (name, data) in &mut self.files {
            *name = composed(name).into_owned();
            let is_of_site =
                |name: &&str| has_page_ending(name) || matches!(href::ending(name), Some("js" | "svg"));
            if let Some(name) = name.strip_suffix(".gz").filter(is_of_site) {
                unpacked.push((name.to_owned(), Data::Gzip(Box::new(data.clone()))));
            }
        }
        // A file that is there in both forms counts as it is, since the last of a name does.
        self.files.retain(|(name, _)| !name.strip_suffix(".gz").is_some_and(has_page_ending));
        self.files.splice(..0, unpacked);
        for (name, target) in &mut self.links {
            *name = composed(name).into_owned();
            *target = target.as_deref().map(|target| composed(target).into_owned());
        }
    }

    /// The ending of a site that was made with one of its own, such as `.php`: that of its front page.
    fn own_page_ending(&self, limits: &Limits) -> Option<String> {
        let fronts: Vec<_> = self.files.iter().filter(|(name, _)| href::stem(name) == "index").collect();
        let has_usual = |folder: &str| {
            fronts.iter().any(|(name, _)| href::folder(name) == folder && has_page_ending(name))
        };
        let is_html = |data: &Data| {
            let bytes = data.read(limits.max_page_size.0).ok().flatten().unwrap_or_default();
            memchr::memmem::find(&bytes[..bytes.len().min(4096)].to_ascii_lowercase(), b"<html").is_some()
        };
        let (name, _) = fronts
            .iter()
            .filter(|(name, data)| !has_usual(href::folder(name)) && is_html(data))
            .min_by_key(|(name, _)| (name.len(), name))?;
        href::ending(name).map(str::to_owned)
    }
}

/// A name with each accent joined to its letter. macOS stores them apart, and links do not.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

#[derive(Default)]
pub struct Catalog {
    pub inputs: Vec<Input>,
    pub files: Vec<File>,
    /// Symbolic links to files of the catalog.
    pub aliases: Vec<(CatalogPath, FileId)>,
    /// Pages and folders that were not read, because they are links or archive entries that leave the input.
    pub outside: Vec<String>,
    index: FxHashMap<CatalogPath, FileId>,
}

impl Catalog {
    /// Lists the inputs, less what lies under `outputs`.
    pub fn open(paths: &[PathBuf], outputs: &[PathBuf], limits: &Limits) -> Result<Self> {
        let mut listed: Vec<(Vec<PathBuf>, PathBuf, Listing)> = Vec::new();
        let mut single_pages = Vec::new();
        for given in paths {
            if let Some(cause) = refusal::cause(given) {
                bail!("cannot read {}: {cause}", given.display());
            }
            let path = fs::canonicalize(given).with_context(|| format!("cannot read {}", given.display()))?;
            let listing = if path.is_dir() {
                folder::list(&path, outputs)?
            } else if let Some(format) = archive::Format::of(given) {
                format
                    .list(&path, limits)
                    .with_context(|| format!("cannot read the archive {}", given.display()))?
            } else {
                ensure!(path.is_file(), "{} is neither a file nor a folder", given.display());
                single_pages.push((given.clone(), path));
                continue;
            };
            if let Some((other, ..)) =
                listed.iter().find(|(_, other, _)| other.starts_with(&path) || path.starts_with(other))
            {
                bail!(
                    "the inputs {} and {} overlap; name only the outer one",
                    other[0].display(),
                    given.display()
                );
            }
            listed.push((vec![given.clone()], path, listing));
        }
        let named_input = (!single_pages.is_empty()).then_some(listed.len());
        if named_input.is_some() {
            let top = common_folder(single_pages.iter().filter_map(|(_, path)| path.parent()));
            let files =
                single_pages.iter().map(|(_, path)| (relative_name(path, &top), Data::Disk(path.clone())));
            let listing = Listing { files: files.collect(), ..Listing::default() };
            listed.push((single_pages.into_iter().map(|(given, _)| given).collect(), top, listing));
        }

        let top = common_folder(listed.iter().map(|(_, path, _)| path.as_path()));
        let mut catalog = Self::default();
        for (number, (given, path, listing)) in listed.into_iter().enumerate() {
            let root = relative_name(&path, &top);
            let root = if root.is_empty() { root } else { root + "/" };
            let as_written = if named_input == Some(number) {
                common_folder(given.iter().filter_map(|page| page.parent()))
            } else {
                given[0].clone()
            };
            catalog.inputs.push(Input { given, root, as_written });
            catalog.add(listing, named_input == Some(number), limits);
            let pages = catalog.files.iter().filter(|file| file.is_page).count();
            if pages > limits.max_pages {
                let input = catalog.inputs[number].given[0].display();
                bail!("{input}: {}", Exceeded::Pages(limits.max_pages));
            }
        }
        Ok(catalog)
    }

    fn add(&mut self, mut listing: Listing, is_named: bool, limits: &Limits) {
        listing.tidy();
        let own_ending = listing.own_page_ending(limits);
        let input = self.inputs.len() - 1;
        let root = self.inputs[input].root.clone();
        // Of an archive's entries with one name, the last counts.
        listing.files.reverse();
        listing.files.sort_by(|a, b| a.0.cmp(&b.0));
        listing.links.sort();
        let first = self.files.len();
        for (name, data) in listing.files {
            let (path, id) = (CatalogPath::new(format!("{root}{name}")), FileId(self.files.len() as u32));
            if *self.index.entry(path.clone()).or_insert(id) == id {
                self.files.push(File {
                    is_page: is_named
                        || has_page_ending(&path)
                        || own_ending.is_some() && href::ending(&path) == own_ending.as_deref(),
                    is_named,
                    path,
                    input,
                    data,
                });
            }
        }
        let targets: FxHashMap<&str, &str> = listing
            .links
            .iter()
            .filter_map(|(name, target)| Some((name.as_str(), target.as_deref()?)))
            .collect();
        for (name, target) in &listing.links {
            /// As many links in a row as Linux follows.
            const LONGEST_CHAIN: usize = 40;
            let chain = std::iter::successors(target.as_deref(), |link| targets.get(link).copied());
            let (path, target) = (format!("{root}{name}"), chain.take(LONGEST_CHAIN).last());
            match target.map(|target| format!("{root}{target}")) {
                Some(target) => self.add_alias(path, &target, first),
                None if has_page_ending(&path) || listing.folders_of_pages.contains(name) => {
                    self.outside.push(path)
                }
                None => {}
            }
        }
    }

    fn add_alias(&mut self, path: String, target: &str, first_file: usize) {
        /// Links to folders multiply paths, so they are followed only up to this many.
        const MOST_ALIASES: usize = 1_000_000;
        let mut found: Vec<_> = self.find(target).map(|file| (path.clone(), file)).into_iter().collect();
        if found.is_empty() && self.aliases.len() < MOST_ALIASES {
            let folder = format!("{target}/");
            let start = first_file + self.files[first_file..].partition_point(|file| *file.path < *folder);
            let inside = self.files[start..].iter().map_while(|file| file.path.strip_prefix(&folder));
            found.extend(inside.zip(start..).map(|(name, id)| (format!("{path}/{name}"), FileId(id as u32))));
        }
        for (path, file) in found {
            let path = CatalogPath::new(path);
            self.index.entry(path.clone()).or_insert(file);
            self.aliases.push((path, file));
        }
    }

    pub fn find(&self, path: &str) -> Option<FileId> {
        self.index.get(&*composed(path)).copied()
    }

    /// The path of the file itself, where `path` is that of a symbolic link or another spelling.
    pub fn own_path(&self, path: CatalogPath) -> CatalogPath {
        match self.find(&path).map(|id| &self.file(id).path) {
            Some(own) if *own != path => own.clone(),
            _ => path,
        }
    }

    /// The files in a folder and below it.
    pub fn below<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = FileId> + 'a {
        self.ids().filter(move |id| self.file(*id).path.starts_with(folder))
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    pub fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// How large a file is, as far as that is known without unpacking it.
    pub fn stored_size(&self, id: FileId) -> u64 {
        match &self.file(id).data {
            Data::Disk(path) => fs::metadata(path).map_or(0, |file| file.len()),
            Data::Memory(bytes) => bytes.len() as u64,
            Data::Zip(..) | Data::Gzip(_) => 0,
        }
    }

    /// Reads a file that will be parsed, which the limit on a page's size applies to.
    pub fn read_limited(&self, id: FileId, limits: &Limits) -> Result<Cow<'_, [u8]>> {
        self.file(id)
            .data
            .read(limits.max_page_size.0)?
            .ok_or_else(|| Exceeded::PageSize(limits.max_page_size).into())
    }

    /// Reads a file that is only copied.
    pub fn read(&self, id: FileId, limits: &Limits) -> Result<Cow<'_, [u8]>> {
        let limit = limits.max_unpacked_size;
        self.file(id).data.read(limit.0)?.ok_or_else(|| Exceeded::UnpackedSize(limit).into())
    }
}

impl Data {
    /// None if there are more than `limit` bytes.
    fn read(&self, limit: u64) -> Result<Option<Cow<'_, [u8]>>> {
        Ok(match self {
            Self::Disk(path) => {
                let file = fs::File::open(path)?;
                let size = file.metadata()?.len();
                (size <= limit).then(|| read_sized(file, size)).transpose()?.map(Cow::Owned)
            }
            Self::Memory(bytes) => (bytes.len() as u64 <= limit).then_some(Cow::Borrowed(bytes)),
            Self::Gzip(packed) => {
                use std::io::Read;
                let Some(packed) = packed.read(limit)? else { return Ok(None) };
                let mut bytes = Vec::new();
                archive::gunzip(&packed[..]).take(limit + 1).read_to_end(&mut bytes)?;
                (bytes.len() as u64 <= limit).then_some(Cow::Owned(bytes))
            }
            Self::Zip(zip, index) => zip.read(*index, limit)?.map(Cow::Owned),
        })
    }
}

/// Reads `size` bytes, and fails if the source holds another number.
fn read_sized(source: impl std::io::Read, size: u64) -> Result<Vec<u8>> {
    use std::io::Read;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    source.take(size + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 == size, "it does not hold the {size} bytes that its entry states");
    Ok(bytes)
}

fn has_page_ending(path: &str) -> bool {
    href::ending(path)
        .is_some_and(|ending| ["html", "htm", "xhtml"].iter().any(|page| ending.eq_ignore_ascii_case(page)))
}

fn common_folder<'a>(mut paths: impl Iterator<Item = &'a Path>) -> PathBuf {
    let first = paths.next().unwrap_or(Path::new("")).to_owned();
    paths.fold(first, |common, path| {
        common.iter().zip(path).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    })
}

/// The path from `top`, with forward slashes.
pub fn relative_name(path: &Path, top: &Path) -> String {
    let name = path.trim_prefix(top).to_string_lossy();
    if MAIN_SEPARATOR == '/' { name.into_owned() } else { name.replace(MAIN_SEPARATOR, "/") }
}
