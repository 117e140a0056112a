//! Has mdBook fill in, once, those tags of its own page template that are the same on every page. Each batch
//! compiles the template anew, in a time that grows with the square of its tags.

use anyhow::Result;
use regex::{Captures, Regex};

/// Takes the place of the braces that open a tag which is held back.
const HELD: &str = "<!--apibook-held-back-->";
/// What mdBook's template names that differs from page to page.
const OF_PAGE: [&str; 10] = [
    "title",
    "content",
    "path_to_root",
    "previous",
    "next",
    "git_repository_edit_url",
    "fragment_map",
    "is_print",
    "head",
    "header",
];

/// A shorter template that gives the same pages. `render` gives the page that mdBook makes of a template.
pub fn prefilled(template: &str, render: impl FnOnce(&str) -> Result<String>) -> Result<String> {
    let mut open_blocks = Vec::new();
    let held_back = Regex::new(r"\{\{([^}]*)")?.replace_all(template, |tag: &Captures| {
        let words = &tag[1];
        let is_held = if words.starts_with('/') {
            open_blocks.pop() == Some(true)
        } else if words == "else" {
            open_blocks.last() == Some(&true)
        } else {
            words.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| OF_PAGE.contains(&word))
        };
        if words.starts_with('#') {
            open_blocks.push(is_held);
        }
        format!("{}{words}", if is_held { HELD } else { "{{" })
    });
    let page = render(&held_back)?;
    // Braces in a setting, such as the book's title, must not become a tag.
    if page.contains("{{") {
        return Ok(template.to_owned());
    }
    // The loops are written out now.
    Ok(page.replace(&format!("{HELD}{{@root."), "{{{").replace(HELD, "{{"))
}
