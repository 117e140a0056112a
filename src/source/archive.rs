//! Lists an archive. Entries are read into memory and never written out, so their names decide nothing.

use super::{Data, Listing, href, read_sized};
use crate::limits::{Exceeded, Limits};
use anyhow::{Result, ensure};
use flate2::bufread::GzDecoder;
use rustc_hash::FxHashMap;
use std::fs;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use tar::EntryType;
use zip::ZipArchive;

const ENDINGS: [(&str, Format); 6] = [
    (".zip", Format::Zip),
    (".jar", Format::Zip),
    (".war", Format::Zip),
    (".tar", Format::Tar),
    (".tar.gz", Format::TarGz),
    (".tgz", Format::TarGz),
];
/// What an entry counts as beside its data, so that countless empty ones reach the limit too.
const ENTRY_SIZE: u64 = 512;
const LONGEST_LINK: u64 = 4096;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Zip,
    Tar,
    TarGz,
}

/// The members of a gzip file, one after another. The zeros that macOS's tar adds end it.
struct Gzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_next = member.get_mut().fill_buf()?.first().is_some_and(|byte| *byte != 0);
            self.0 = self.0.take().filter(|_| has_next).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

pub(super) fn gunzip(packed: impl Read) -> impl Read {
    Gzip(Some(GzDecoder::new(BufReader::new(packed))))
}

fn split_ending(name: &str) -> Option<(&str, Format)> {
    ENDINGS.iter().find_map(|(ending, format)| {
        let (stem, own) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        own.eq_ignore_ascii_case(ending).then_some((stem, *format))
    })
}

/// A file's name less any archive ending.
pub fn stem(name: &str) -> &str {
    split_ending(name).map_or(name, |(stem, _)| stem)
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        split_ending(&path.to_string_lossy()).map(|(_, format)| format)
    }

    pub fn list(self, path: &Path, limits: &Limits) -> Result<Listing> {
        let mut unpacked = Unpacked { bytes: 0, limits };
        match self {
            Self::Zip => list_zip(path, &mut unpacked),
            Self::Tar => list_tar(fs::File::open(path)?, &mut unpacked),
            Self::TarGz => list_tar(gunzip(fs::File::open(path)?), &mut unpacked),
        }
    }
}

struct Unpacked<'a> {
    bytes: u64,
    limits: &'a Limits,
}

impl Unpacked<'_> {
    /// Counts an entry by its stated size, before any of it is unpacked.
    fn add(&mut self, size: u64) -> Result<()> {
        self.bytes = self.bytes.saturating_add(size).saturating_add(ENTRY_SIZE);
        let limit = self.limits.max_unpacked_size;
        ensure!(self.bytes <= limit.0, Exceeded::UnpackedSize(limit));
        Ok(())
    }
}

/// A zip file whose entries are unpacked when they are read, on any thread.
#[derive(Clone)]
pub(super) struct Zip(ZipArchive<Cursor<Arc<[u8]>>>);

impl Zip {
    pub fn read(&self, index: usize, limit: u64) -> Result<Option<Vec<u8>>> {
        let mut archive = self.0.clone();
        let entry = archive.by_index(index)?;
        let size = entry.size();
        (size <= limit).then(|| read_sized(entry, size)).transpose()
    }
}

fn list_zip(path: &Path, unpacked: &mut Unpacked) -> Result<Listing> {
    let limit = unpacked.limits.max_unpacked_size;
    ensure!(fs::metadata(path)?.len() <= limit.0, Exceeded::UnpackedSize(limit));
    let zip = Zip(ZipArchive::new(Cursor::new(fs::read(path)?.into()))?);
    let (mut archive, mut listing) = (zip.0.clone(), Listing::default());
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        unpacked.add(entry.size())?;
        // Archivers on Unix write UTF-8 names without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name()?.into_owned(),
        };
        if entry.is_symlink() {
            let target = zip.read(index, LONGEST_LINK)?.unwrap_or_default();
            listing.add_link(&name, &String::from_utf8_lossy(&target));
        } else if !entry.is_dir() {
            listing.add_file(&name, Data::Zip(zip.clone(), index));
        }
    }
    Ok(listing)
}

fn list_tar(stream: impl Read, unpacked: &mut Unpacked) -> Result<Listing> {
    // The tar reader takes long names into memory by itself, so the stream has a bound of its own.
    let limit = unpacked.limits.max_unpacked_size;
    let stream = stream.take(limit.0);
    let mut archive = tar::Archive::new(BufReader::with_capacity(1 << 16, stream));
    let listing = read_tar(&mut archive, unpacked);
    // Reading on to the end checks the stream against its checksum.
    let mut rest = archive.into_inner();
    let drained = if listing.is_ok() { std::io::copy(&mut rest, &mut std::io::sink()) } else { Ok(0) };
    ensure!(rest.get_ref().limit() > 0, Exceeded::UnpackedSize(limit));
    drained?;
    listing
}

fn read_tar(archive: &mut tar::Archive<impl Read>, unpacked: &mut Unpacked) -> Result<Listing> {
    let mut listing = Listing::default();
    let mut contents: FxHashMap<String, Arc<[u8]>> = FxHashMap::default();
    for entry in archive.entries()? {
        let entry = entry?;
        let size = entry.size();
        unpacked.add(size)?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let target = String::from_utf8_lossy(&entry.link_name_bytes().unwrap_or_default()).into_owned();
        let bytes = match entry.header().entry_type() {
            EntryType::Regular | EntryType::Continuous => read_sized(entry, size)?.into(),
            // A hard link is the same file under another name.
            EntryType::Link if let Some(bytes) = contents.get(&target) => {
                unpacked.add(bytes.len() as u64)?;
                bytes.clone()
            }
            EntryType::Symlink => {
                listing.add_link(&name, &target);
                continue;
            }
            _ => continue,
        };
        listing.add_file(&name, Data::Memory(Arc::clone(&bytes)));
        contents.insert(name, bytes);
    }
    Ok(listing)
}

impl Listing {
    fn add_file(&mut self, name: &str, data: Data) {
        match href::join("", name) {
            Some(name) => self.files.push((name, data)),
            None => self.links.push((name.to_owned(), None)),
        }
    }

    fn add_link(&mut self, name: &str, target: &str) {
        if let Some(name) = href::join("", name) {
            let target = href::join(href::folder(&name), target);
            self.links.push((name, target));
        }
    }
}
