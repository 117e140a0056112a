//! What mdBook makes of paths, links and headings.

use crate::plan::Naming;

pub const NAMING: Naming = Naming {
    reserved_files: &RESERVED,
    reserved_chapters: &SPECIAL_CHAPTERS,
    // An id becomes a global, and the libraries of mdBook's script take this one for a sign of Node.js.
    reserved_ids: &["exports"],
    heading_id: slug,
    has_title_id: true,
    has_folder_urls: false,
    hides_underscored: false,
    protect: hiding_md,
    page_ending: ".html",
    has_line_links: true,
    has_redirects: true,
};

/// Files that mdBook, this program or a web host gives a meaning, at the top of the tree.
const RESERVED: [&str; 14] = [
    "summary.md",
    "toc.md",
    "llms.txt",
    "llms-full.txt",
    "objects.inv",
    "apibook-symbols.js",
    "book.toml",
    "apibook.toml",
    "apibook-manifest.json",
    "cname",
    "_headers",
    "_redirects",
    "favicon.png",
    "favicon.svg",
];
/// In any folder, mdBook turns README.md into index.html, and link checkers pass over the other two.
const SPECIAL_CHAPTERS: [&str; 3] = ["readme", "print", "404"];

/// The id that mdBook makes of a heading.
fn slug(heading: &str) -> String {
    let kept = |c: char| {
        if c.is_whitespace() { Some('-') } else { (c.is_alphanumeric() || c == '_' || c == '-').then_some(c) }
    };
    let heading = heading.trim();
    let mut slug = String::with_capacity(heading.len());
    if heading.is_ascii() {
        slug.extend(heading.bytes().filter_map(|byte| kept(char::from(byte.to_ascii_lowercase()))));
    } else {
        slug.extend(heading.to_lowercase().chars().filter_map(kept));
    }
    slug
}

/// mdBook cuts a link at its last `.md`, wherever that stands.
fn hiding_md(part: &str) -> String {
    part.replace(".md", "%2Emd")
}
