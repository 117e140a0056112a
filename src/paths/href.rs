//! Paths and links within the catalog. Paths have forward slashes and cannot leave its top.

use super::CatalogPath;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;

/// Schemes that only lead somewhere. Any other may run code.
const SAFE_SCHEMES: [&str; 16] = [
    "http", "https", "ftp", "ftps", "sftp", "mailto", "tel", "news", "nntp", "irc", "ircs", "git", "ssh",
    "svn", "urn", "doi",
];

/// Where a link leads, fragment aside.
#[derive(Debug, PartialEq, Eq)]
pub enum Address {
    /// A path of the catalog, which may hold no file.
    Local(CatalogPath),
    External,
    /// A path above the catalog or from the server's root, or a `file:` URL.
    Outside,
    Unsafe,
}

/// Splits off the fragment, which keeps its percent-escapes.
pub fn split(href: &str) -> (&str, &str) {
    let href = href.trim_matches(|c: char| c <= ' ');
    memchr::memchr(b'#', href.as_bytes()).map_or((href, ""), |at| (&href[..at], &href[at + 1..]))
}

pub fn decode(text: &str) -> Cow<'_, str> {
    if text.contains('%') { percent_decode_str(text).decode_utf8_lossy() } else { text.into() }
}

/// Resolves an address that has no fragment, found on the page at `page`.
pub fn locate(page: &str, address: &str) -> Address {
    let path = &address[..memchr::memchr(b'?', address.as_bytes()).unwrap_or(address.len())];
    if let Some(at) = memchr::memchr2(b':', b'/', path.as_bytes()).filter(|at| path.as_bytes()[*at] == b':') {
        return match path[..at].to_ascii_lowercase().as_str() {
            scheme if SAFE_SCHEMES.contains(&scheme) => Address::External,
            scheme if scheme == "file" || scheme.len() == 1 => Address::Outside,
            _ => Address::Unsafe,
        };
    }
    match path {
        "" => Address::Local(CatalogPath::new(page)),
        _ if path.starts_with("//") => Address::External,
        _ => join(folder(page), &decode(path)).map(CatalogPath::new).map_or(Address::Outside, Address::Local),
    }
}

/// The path that a link on `page` names, if it stays in the catalog.
pub fn local(page: &str, href: &str) -> Option<CatalogPath> {
    if let Address::Local(path) = locate(page, split(href).0) { Some(path) } else { None }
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

/// A relative path of the system as we write it; None if it leads out of its folder.
pub fn of_path(path: &std::path::Path) -> Option<String> {
    join("", &path.to_string_lossy())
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
    &path[..memchr::memrchr(b'/', path.as_bytes()).map_or(0, |slash| slash + 1)]
}

/// The folder above a folder.
pub fn parent(folder: &str) -> Option<&str> {
    folder.strip_suffix('/').map(self::folder)
}

/// The folder of a path and each one above it.
pub fn folders(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder(path)), |folder| parent(folder))
}

pub fn file_name(path: &str) -> &str {
    &path[folder(path).len()..]
}

/// The folders and the stem of a file, from the folder `root` on.
pub fn steps_from(root: &str, path: &str) -> Vec<String> {
    without_ending(path.trim_prefix(root)).split('/').map(str::to_owned).collect()
}

/// Whether a server that had the old page would also serve a redirect of that name as a page.
pub fn has_web_ending(path: &str) -> bool {
    const ENDINGS: [&str; 9] = ["html", "htm", "xhtml", "shtml", "php", "asp", "aspx", "jsp", "cfm"];
    ending(path).is_some_and(|own| ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn ending(path: &str) -> Option<&str> {
    let last = path.bytes().rposition(|byte| matches!(byte, b'.' | b'/'))?;
    path[last..].strip_prefix('.')
}

/// Whether a link names a picture, as far as it shows.
pub fn is_picture(link: &str) -> bool {
    const ENDINGS: [&str; 9] = ["png", "gif", "jpg", "jpeg", "svg", "webp", "bmp", "avif", "ico"];
    let path = link.split(['#', '?']).next().unwrap_or(link);
    link.starts_with("data:image/")
        || ending(path).is_some_and(|own| ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn without_ending(path: &str) -> &str {
    ending(path).map_or(path, |ending| &path[..path.len() - ending.len() - 1])
}

/// The file's name less its ending.
pub fn stem(path: &str) -> &str {
    file_name(without_ending(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_told_apart() {
        let local = |path: &str| Address::Local(CatalogPath::new(path));
        for (address, place) in [
            ("../b/C%20D.html?is-external=true", local("b/C D.html")),
            ("", local("a/P.html")),
            ("../../x.html", Address::Outside),
            ("%2e%2e/%2e%2e/x.png", Address::Outside),
            ("/etc/passwd", Address::Outside),
            ("C:\\docs\\x.html", Address::Outside),
            ("HTTPS://example.org/", Address::External),
            ("java\tscript:alert(1)", Address::Unsafe),
            ("data:text/html,x", Address::Unsafe),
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
