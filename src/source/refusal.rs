//! Inputs that people try, and that cannot be read as they are.

use std::path::Path;

const OTHER_ARCHIVES: [&str; 14] =
    ["7z", "rar", "xz", "txz", "bz2", "tbz2", "zst", "lz", "z", "deb", "rpm", "cab", "dmg", "chm"];

/// Why an input cannot be read, and what to do about it.
pub fn cause(given: &Path) -> Option<String> {
    let name = given.to_string_lossy();
    if !given.exists() && ["http:", "https:", "ftp:", "file:"].iter().any(|scheme| name.starts_with(scheme)) {
        return Some(format!(
            "it is a URL, and apibook reads only files; mirror the site first, as in `wget -m -k -E -p -np {name}`"
        ));
    }
    let ending = given.extension().filter(|_| given.is_file())?.to_string_lossy().to_ascii_lowercase();
    Some(match ending.as_str() {
        "mhtml" | "mht" | "webarchive" => format!(
            "a .{ending} file packs one page for a browser; save the page as complete HTML, or mirror the site"
        ),
        "pdf" | "qch" | "epub" => {
            format!("a .{ending} file is not the generator's HTML; give the folder of that")
        }
        _ if OTHER_ARCHIVES.contains(&ending.as_str()) => {
            format!(
                "apibook reads .zip, .jar, .war, .tar and .tar.gz archives, not .{ending}; unpack it first"
            )
        }
        _ => return None,
    })
}
