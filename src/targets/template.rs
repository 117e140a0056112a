//! The files of book-template/, embedded in the program, and a user's replacements for them.

use crate::markdown::escape;
use crate::model::{Labels, Site, Sites};
use crate::source::relative_name;
use crate::util::{byte_set, position_in};
use anyhow::{Context, Result, anyhow, ensure};
use handlebars::{Handlebars, handlebars_helper};
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

pub const CHAPTER: &str = "chapter.md.hbs";
pub const CONFIG: &str = "book.toml.hbs";
pub const SUMMARY: &str = "SUMMARY.md.hbs";
pub const LLMS: &str = "llms.txt.hbs";
pub const MKDOCS: &str = "mkdocs.yml.hbs";
pub const SCRIPT: &str = "theme/apibook.js";
const LABELS: &str = "labels.toml";
/// The templates that we render. Any other `.hbs` file is mdBook's to render.
const RENDERED: [&str; 5] = [CHAPTER, CONFIG, SUMMARY, LLMS, MKDOCS];

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        [
            $(($name, include_bytes!(concat!("../../book-template/", $name)).as_slice())),*,
            (SCRIPT, JOINED_SCRIPT.as_bytes()),
            ("theme/apibook.css", JOINED_STYLE.as_bytes()),
        ]
    };
}

macro_rules! join_script {
    ($start:literal, [$($name:literal),*], $end:literal) => {
        concat!(
            "(() => {\n\"use strict\";\n", $start,
            $("\n", include_str!(concat!("../../book-template/script/", $name, ".js"))),*,
            $end, "})();\n"
        )
    };
}

/// A page loads one script, since modules do not load from file://.
const JOINED_SCRIPT: &str = join_script!(
    "",
    [
        "page",
        "addresses",
        "diagrams",
        "formulas",
        "fit",
        "ranking",
        "index",
        "stock-search",
        "search-box",
        "start"
    ],
    ""
);
const JOINED_STYLE: &str = concat!(
    include_str!("../../book-template/style/page.css"),
    "\n",
    include_str!("../../book-template/style/search.css")
);

/// The search alone, for a book that does not have our theme.
pub const SEARCH_SCRIPT: &str = join_script!(
    "const apibookSettings = { folder: \"\", others: [] };\n",
    ["page", "ranking", "index", "stock-search", "search-box"],
    "addSearch();\n"
);
pub const SWITCHER_SCRIPT: &str = join_script!("", ["switcher"], "");
pub const SEARCH_STYLE: &str = include_str!("../../book-template/style/search.css");

const BUILT_IN: [(&str, &[u8]); 10] = embed![
    "labels.toml",
    "chapter.md.hbs",
    "book.toml.hbs",
    "SUMMARY.md.hbs",
    "llms.txt.hbs",
    "mkdocs.yml.hbs",
    "theme/redirect.hbs",
    "theme/toc.js.hbs",
];

/// Writes the built-in template into `folder`, to be edited and then given as
/// [`Options::template`](crate::Options::template).
///
/// # Errors
/// If one of its files is already there, in which case nothing is written.
pub fn write_template(folder: impl AsRef<Path>) -> Result<()> {
    let files = BUILT_IN.map(|(name, content)| (folder.as_ref().join(name), content));
    for (path, _) in &files {
        ensure!(
            fs::symlink_metadata(path).is_err(),
            "{} is already there; choose another folder",
            path.display()
        );
    }
    for (path, content) in files {
        let written =
            fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| fs::write(&path, content));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

pub struct Template {
    files: BTreeMap<String, Cow<'static, [u8]>>,
    handlebars: Handlebars<'static>,
}

/// JSON that is also safe as a TOML or YAML string, inside a script, and before mdBook's includes.
pub fn script_literal(value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(value)?;
    const MAY_BE_RISKY: [bool; 256] = byte_set(b"{<\x7f\xc2\xe2");
    let (mut safe, mut copied, mut next) = (String::new(), 0, 0);
    while let Some(at) = position_in(&MAY_BE_RISKY, &json.as_bytes()[next..]).map(|found| next + found) {
        let c = json[at..].chars().next().unwrap_or_default();
        next = at + c.len_utf8();
        // Compact JSON has `{{` and `</` only within strings.
        let is_risky = match c {
            '{' => json[..at].ends_with('{'),
            '<' => json[next..].starts_with('/'),
            _ => matches!(c, '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}'),
        };
        if is_risky {
            safe.extend([&json[copied..at], &format!("\\u{:04x}", u32::from(c))]);
            copied = next;
        }
    }
    Ok(if safe.is_empty() { json } else { safe + &json[copied..] })
}

handlebars_helper!(quote: |value: Json| script_literal(value).unwrap_or_default());
handlebars_helper!(markdown: |text: str| escape::label(text));

impl Template {
    /// The built-in template, with the files of `folder` in place of its own.
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let mut files: BTreeMap<_, _> =
            BUILT_IN.iter().map(|(name, content)| ((*name).to_owned(), Cow::Borrowed(*content))).collect();
        if let Some(folder) = folder {
            ensure!(folder.is_dir(), "the template {} is not a folder", folder.display());
            let is_visible = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
            };
            for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible) {
                let entry =
                    entry.with_context(|| format!("cannot read the template {}", folder.display()))?;
                if entry.file_type().is_file() {
                    let name = relative_name(entry.path(), folder);
                    ensure!(
                        RENDERED.contains(&name.as_str()) || name == LABELS || name.starts_with("theme/"),
                        "{} is no part of a template, which holds {}, {LABELS} and theme/",
                        entry.path().display(),
                        RENDERED.join(", ")
                    );
                    files.insert(
                        name,
                        fs::read(entry.path())
                            .with_context(|| format!("cannot read {}", entry.path().display()))?
                            .into(),
                    );
                }
            }
        }
        let mut handlebars = Handlebars::new();
        handlebars.set_strict_mode(true);
        handlebars.register_escape_fn(handlebars::no_escape);
        handlebars.register_helper("quote", Box::new(quote));
        handlebars.register_helper("markdown", Box::new(markdown));
        for name in RENDERED {
            let (text, ..) = encoding_rs::UTF_8.decode(&files[name]);
            handlebars.register_template_string(name, text.replace("\r\n", "\n")).map_err(|error| {
                let line = error.pos().map_or_else(String::new, |(line, _)| format!(", line {line}"));
                anyhow!("the template {name}{line}: {}", error.reason())
            })?;
        }
        Ok(Self { files, handlebars })
    }

    pub fn render(&self, name: &str, variables: &impl Serialize) -> Result<String> {
        self.handlebars.render(name, variables).map_err(|error| {
            let line = error.line_no.map_or_else(String::new, |line| format!(", line {line}"));
            anyhow!("the template {name}{line}: {}", error.reason())
        })
    }

    /// The words for each site: those that the user has changed, else the site's own, else ours.
    pub fn labels(&self, sites: &Sites) -> Result<Vec<Labels>> {
        let parse = |bytes: &[u8]| {
            toml::from_str::<Labels>(&encoding_rs::UTF_8.decode(bytes).0)
                .with_context(|| format!("the template {LABELS}"))
        };
        let (ours, mut changed) = (parse(BUILT_IN[0].1)?, parse(&self.files[LABELS])?);
        changed.0.retain(|label, word| ours.get(*label) != word);
        let of_site = |site: &Site| {
            Labels([&ours, &site.labels, &changed].into_iter().flat_map(|labels| labels.0.clone()).collect())
        };
        Ok(sites.all.iter().map(of_site).collect())
    }

    /// The template of a page that leads to another.
    pub fn redirect(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.files["theme/redirect.hbs"]).0
    }

    /// Whether the chapter's template could ask for `variable`.
    pub fn chapter_mentions(&self, variable: &str) -> bool {
        memchr::memmem::find(&self.files[CHAPTER], variable.as_bytes()).is_some()
    }

    /// Whether the user's template has a file of its own for this path.
    pub fn is_replaced(&self, path: &str) -> bool {
        !BUILT_IN.contains(&(path, &self.files[path]))
    }

    /// The files that go into the project's theme folder.
    pub fn theme(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let all = self.files.iter().map(|(name, content)| (name.as_str(), &**content));
        all.filter(|(name, _)| name.starts_with("theme/"))
    }
}
