//! Joins the pages' contents into print.html, as mdBook does: ids become unique, and links stay in the page.

use super::Build;
use super::chapters::{Titles, page_of};
use super::page_theme::PageTheme;
use crate::paths::href;
use crate::plan::GivenIds;
use crate::targets::mdbook::naming::NAMING;
use anyhow::Result;
use mdbook_core::utils::escape_html;
use mdbook_driver::book::Chapter;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::fs;
use std::io::{BufWriter, Write};
use std::ops::Range;

const PAGE_BREAK: &str = "<div style=\"break-before: page; page-break-before: always;\"></div>";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Id,
    Link,
}

/// The ids of one chapter in the print page.
#[derive(Default)]
struct Ids<'c> {
    in_order: Vec<String>,
    renamed: FxHashMap<&'c str, String>,
    top: String,
    /// The heading that a chapter with no title gets.
    added_title: String,
}

/// `contents` are those of the pages of `chapters`.
pub fn write(build: &Build, theme: &PageTheme, chapters: &[&Chapter], contents: Vec<String>) -> Result<()> {
    let pages: Vec<_> = chapters.iter().map(|chapter| page_of(chapter)).collect();
    let values: Vec<_> = contents.par_iter().map(|content| values(content)).collect();
    let (mut given, mut all) = (GivenIds::default(), Vec::new());
    for (content, values) in contents.iter().zip(&values) {
        let mut ids = Ids::default();
        let title = title_tag(content).unwrap_or_default();
        for (_, range) in values.iter().filter(|(role, _)| *role == Role::Id) {
            let (old, new) = (&content[range.clone()], given.take(&content[range.clone()]));
            if title.contains(&range.start) {
                ids.top.clone_from(&new);
            }
            if new != old {
                ids.renamed.insert(old, new.clone());
            }
            ids.in_order.push(new);
        }
        all.push(ids);
    }
    for (ids, chapter) in all.iter_mut().zip(chapters).filter(|(ids, _)| ids.top.is_empty()) {
        ids.top = given.take(&(NAMING.heading_id)(&chapter.name));
        ids.added_title = format!(
            "<h1 id=\"{0}\"><a href=\"#{0}\" class=\"header\">{1}</a></h1>\n",
            ids.top,
            escape_html(&chapter.name)
        );
    }
    let by_page: FxHashMap<_, _> = pages.iter().map(String::as_str).zip(&all).collect();
    let rewritten = |at: usize| {
        let (content, mut new_ids) = (&contents[at], all[at].in_order.iter());
        let (mut text, mut copied) = (all[at].added_title.clone(), 0);
        for (role, range) in &values[at] {
            text += &content[std::mem::replace(&mut copied, range.end)..range.start];
            match role {
                Role::Id => text.extend(new_ids.next().map(String::as_str)),
                Role::Link => push_link(&mut text, &content[range.clone()], &pages[at], &by_page),
            }
        }
        text + &content[copied..]
    };

    let (mut config, folder) = (theme.config.clone(), build.scratch.join("print"));
    config.set("output.html.print.enable", true)?;
    config.set("output.html.search.chapter", toml::Table::new())?;
    theme.render(Vec::new(), Titles::new(), config, &folder)?;
    let [before, _, after] = PageTheme::cut(&folder.join("print.html"))?;
    let mut file = BufWriter::new(fs::File::create(build.config.build.build_dir.join("print.html"))?);
    file.write_all(before.as_bytes())?;
    for (at, text) in
        (0..contents.len()).into_par_iter().map(rewritten).collect::<Vec<_>>().iter().enumerate()
    {
        write!(file, "{}{text}", if at == 0 { "" } else { PAGE_BREAK })?;
    }
    file.write_all(after.as_bytes())?;
    Ok(file.flush()?)
}

/// The start tags in what mdBook wrote, where no value holds a quote or an angle bracket.
fn tags(html: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    memchr::memchr_iter(b'<', html.as_bytes()).filter_map(|start| {
        let rest = &html[start + 1..];
        let length =
            memchr::memchr2(b'>', b'<', rest.as_bytes()).filter(|_| rest.starts_with(char::is_alphabetic))?;
        Some((rest[..length].split(' ').next()?, start..start + 1 + length))
    })
}

/// The tag of the first heading, if that is a title.
fn title_tag(html: &str) -> Option<Range<usize>> {
    let (name, range) = tags(html).find(|(name, _)| matches!(name.as_bytes(), [b'h', b'1'..=b'6']))?;
    (name == "h1").then_some(range)
}

/// The values that may have to change, in order.
fn values(html: &str) -> Vec<(Role, Range<usize>)> {
    let mut found = Vec::new();
    for (element, tag) in tags(html) {
        let mut quotes = memchr::memchr_iter(b'"', html[tag.clone()].as_bytes()).map(|at| tag.start + at);
        while let Some((open, close)) = quotes.next().zip(quotes.next()) {
            match html[tag.start..open].rsplit(' ').next() {
                Some("id=") => found.push((Role::Id, open + 1..close)),
                Some("href=" | "src=" | "xlink:href=") if matches!(element, "a" | "img") => {
                    found.push((Role::Link, open + 1..close));
                }
                _ => {}
            }
        }
    }
    found
}

fn push_link(text: &mut String, link: &str, page: &str, by_page: &FxHashMap<&str, &Ids>) {
    let (address, fragment) = link.split_once('#').map_or((link, None), |(address, id)| (address, Some(id)));
    let has_scheme = address.split_once(':').is_some_and(|(scheme, _)| !scheme.contains('/'));
    if has_scheme || address.starts_with('/') {
        return text.push_str(link);
    }
    let path =
        if address.is_empty() { Some(page.to_owned()) } else { href::join(href::folder(page), address) };
    match (path.as_deref().and_then(|path| by_page.get(path)), fragment) {
        (Some(ids), None) => text.extend(["#", &ids.top]),
        (Some(ids), Some(id)) => text.extend(["#", ids.renamed.get(id).map_or(id, String::as_str)]),
        (None, _) => {
            *text += &path.unwrap_or_else(|| format!("{}{address}", href::folder(page)));
            *text += &link[address.len()..];
        }
    }
}
