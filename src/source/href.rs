//! Paths and links within the catalog. Paths have forward slashes and cannot leave its top.

use percent_encoding::percent_decode_str;
use std::borrow::Cow;

/// Schemes that only lead somewhere. Any other may run code.
const SAFE_SCHEMES: [&str; 16] = [
    "http", "https", "ftp", "ftps", "sftp", "mailto", "tel", "news", "nntp", "irc", "ircs", "git", "ssh",
    "svn", "urn", "doi",
];

/// Where a link leads, fragment aside.
#[derive(Debug, PartialEq, Eq)]
pub enum Place {
    /// A path of the catalog, which may hold no file.
    Local(String),
    External,
    /// A path above the catalog or from the server's root, or a `file:` URL.
    Outside,
    Unsafe,
}

/// Splits off the fragment, which keeps its percent-escapes.
pub fn split(href: &str) -> (&str, &str) {
    let href = href.trim_matches(|c: char| c <= ' ');
    href.split_once('#').unwrap_or((href, ""))
}

pub fn decode(text: &str) -> Cow<'_, str> {
    if text.contains('%') { percent_decode_str(text).decode_utf8_lossy() } else { text.into() }
}

/// Resolves an address that has no fragment, found on the page at `page`.
pub fn locate(page: &str, address: &str) -> Place {
    let path = address.split_once('?').map_or(address, |(path, _)| path);
    if let Some((scheme, _)) = path.split_once(':').filter(|(scheme, _)| !scheme.contains('/')) {
        return match scheme.to_ascii_lowercase().as_str() {
            scheme if SAFE_SCHEMES.contains(&scheme) => Place::External,
            scheme if scheme == "file" || scheme.len() == 1 => Place::Outside,
            _ => Place::Unsafe,
        };
    }
    match path {
        "" => Place::Local(page.to_owned()),
        _ if path.starts_with("//") => Place::External,
        _ => join(folder(page), &decode(path)).map_or(Place::Outside, Place::Local),
    }
}

/// The path that a link on `page` names, if it stays in the catalog.
pub fn local(page: &str, href: &str) -> Option<String> {
    if let Place::Local(path) = locate(page, split(href).0) { Some(path) } else { None }
}

/// Follows `path` from `folder`. None if it is absolute or climbs out.
pub fn join(folder: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) {
        return None;
    }
    let mut joined = String::with_capacity(folder.len() + path.len() + 1);
    joined.push_str(folder);
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                joined.pop()?;
                joined.truncate(self::folder(&joined).len());
            }
            _ => joined.extend([part, "/"]),
        }
    }
    joined.pop();
    Some(joined)
}

/// The way from the file at `from` to the file at `to`.
pub fn relative(from: &str, to: &str) -> String {
    let mut way = String::new();
    push_relative(&mut way, from, to);
    way
}

pub fn push_relative(way: &mut String, from: &str, to: &str) {
    let same = from.bytes().zip(to.bytes()).take_while(|(a, b)| a == b).count();
    let shared = from.as_bytes()[..same].iter().rposition(|byte| *byte == b'/').map_or(0, |slash| slash + 1);
    way.extend(from[shared..].bytes().filter(|byte| *byte == b'/').map(|_| "../"));
    way.push_str(&to[shared..]);
}

/// The folder with its closing slash; empty at the top.
pub fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The folder above a folder.
pub fn parent(folder: &str) -> Option<&str> {
    folder.strip_suffix('/').map(self::folder)
}

pub fn file_name(path: &str) -> &str {
    &path[folder(path).len()..]
}

pub fn ending(path: &str) -> Option<&str> {
    file_name(path).rsplit_once('.').map(|(_, ending)| ending)
}

pub fn without_ending(path: &str) -> &str {
    ending(path).map_or(path, |ending| &path[..path.len() - ending.len() - 1])
}

/// The file's name less its ending.
pub fn stem(path: &str) -> &str {
    file_name(without_ending(path))
}

/// The line that a listing's anchor names: `l00042`, `line.42` or `line-42`.
pub fn line_number(anchor: &str) -> Option<u32> {
    let doxygen = || anchor.strip_prefix('l').filter(|digits| digits.len() >= 5);
    let digits = anchor.strip_prefix("line.").or(anchor.strip_prefix("line-")).or_else(doxygen)?;
    digits.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_told_apart() {
        let local = |path: &str| Place::Local(path.to_owned());
        for (address, place) in [
            ("../b/C%20D.html?is-external=true", local("b/C D.html")),
            ("", local("a/P.html")),
            ("../../x.html", Place::Outside),
            ("%2e%2e/%2e%2e/x.png", Place::Outside),
            ("/etc/passwd", Place::Outside),
            ("C:\\docs\\x.html", Place::Outside),
            ("HTTPS://example.org/", Place::External),
            ("java\tscript:alert(1)", Place::Unsafe),
            ("data:text/html,x", Place::Unsafe),
        ] {
            assert_eq!(locate("a/P.html", address), place, "{address}");
        }
    }

    #[test]
    fn relative_paths_share_whole_folders_only() {
        assert_eq!(relative("api/ab/X.md", "api/abc/Y.md"), "../abc/Y.md");
        assert_eq!(relative("index.md", "index.md"), "index.md");
    }
}
