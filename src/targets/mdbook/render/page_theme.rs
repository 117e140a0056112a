//! A project with no chapters and next to no static files, whose theme makes the same pages as the real one.

use super::chapters::Titles;
use super::frame::Frame;
use super::prefill::prefilled;
use super::{Build, reuse};
use anyhow::{Context, Result};
use mdbook_driver::book::{Book, BookItem, Chapter};
use mdbook_driver::config::{Config, HtmlConfig};
use mdbook_html::HtmlHandlebars;
use mdbook_html::theme::Theme;
use mdbook_renderer::{RenderContext, Renderer};
use regex::{Captures, Regex};
use std::fs;
use std::path::{Component, Path, PathBuf};

const VERSIONS: [&str; 2] = [env!("CARGO_PKG_VERSION"), mdbook_renderer::MDBOOK_VERSION];
/// Files of the theme that only the frame needs. Empty, they cost a batch nothing.
const BLANKED: [&str; 13] = [
    "toc.js.hbs",
    "toc.html.hbs",
    "redirect.hbs",
    "fonts/fonts.css",
    "book.js",
    "highlight.js",
    "highlight.css",
    "ayu-highlight.css",
    "tomorrow-night.css",
    "clipboard.min.js",
    "css/chrome.css",
    "css/general.css",
    "css/variables.css",
];
const PAGE_TEMPLATES: [&str; 3] = ["index.hbs", "head.hbs", "header.hbs"];
/// Which of these a theme has decides which a page names.
const ICONS: [&str; 2] = ["favicon.png", "favicon.svg"];
/// Stands on both sides of a page's content, in a book that has a print page.
const CONTENT_MARK: &str = "<!--apibook-content-->";

/// Whether a template of this theme asks for the list of chapters, which a batch does not have.
pub fn reads_all_chapters(theme: &Path) -> bool {
    let names_chapters = |tag: &str| tag.contains("chapters");
    let is_toc = |tag: &str| tag.trim_matches(['#', '~', ' ']) == "toc";
    PAGE_TEMPLATES.iter().any(|name| has_tag(&theme.join(name), |tag| names_chapters(tag) || is_toc(tag)))
        || ["toc.js.hbs", "toc.html.hbs"].iter().any(|name| has_tag(&theme.join(name), names_chapters))
}

fn has_tag(template: &Path, is_wanted: impl Fn(&str) -> bool) -> bool {
    let text = fs::read_to_string(template).unwrap_or_default();
    text.split("{{").skip(1).filter_map(|rest| rest.split("}}").next()).any(is_wanted)
}

pub struct PageTheme {
    root: PathBuf,
    pub config: Config,
    /// A hash of all that it adds to a page.
    pub key: String,
    /// Whether a page may show its chapter's number.
    pub shows_numbers: bool,
}

impl PageTheme {
    /// `hashed` is the frame, if the pages must name its files by their hashes.
    pub fn write(build: &Build, hashed: Option<&Frame>) -> Result<Self> {
        // A page's link to edit it names the folder of chapters. So ours has that name, and must stay in the
        // scratch folder however far the name leads up.
        let source = if build.config.book.src.has_root() { Path::new("src") } else { &build.config.book.src };
        let steps_up = source.components().filter(|step| *step == Component::ParentDir).count();
        let root = build.scratch.join("bare").join("below/".repeat(steps_up));
        let real = build.html.theme_dir(build.root);
        let put = |path: &str, content: &[u8]| mdbook_core::utils::fs::write(root.join(path), content);
        let name_of = |file: &str| hashed.map_or_else(|| file.to_owned(), |frame| frame.name_of(file));
        fs::create_dir_all(root.join(source).components().collect::<PathBuf>())?;
        let mut config = build.config.clone();
        (config.book.src, config.build.build_dir) = (source.into(), "book".into());
        config.set("output.html.theme", "theme")?;
        config.set("output.html.input-404", "")?;
        config.set("output.html.hash-files", false)?;
        config.set("output.html.print.enable", false)?;
        config.set("output.html.search.chapter", toml::toml! { "" = { enable = false } })?;
        for (key, files) in [("css", &build.html.additional_css), ("js", &build.html.additional_js)] {
            let names: Vec<_> = files.iter().map(|file| name_of(&file.to_string_lossy())).collect();
            names.iter().try_for_each(|name| put(name, b""))?;
            config.set(format!("output.html.additional-{key}"), names)?;
        }
        BLANKED.iter().try_for_each(|name| put(&format!("theme/{name}"), b""))?;
        let icons: Vec<_> = ICONS.iter().filter(|name| real.join(name).is_file()).collect();
        for name in &icons {
            put(&format!("theme/{name}"), b"")?;
        }

        let mut inputs = vec![format!("{VERSIONS:?} {icons:?}"), serde_json::to_string(&config)?];
        let stock = build.scratch.join("stock");
        Theme::copy_theme(&HtmlConfig::default(), &stock)?;
        for name in PAGE_TEMPLATES {
            let paths = [real.join(name), stock.join("theme").join(name)];
            let Some(path) = paths.iter().find(|path| path.is_file()) else { continue };
            let text = fs::read_to_string(path).with_context(|| format!("cannot read the theme's {name}"))?;
            let text = adapted(&text, &real, build.html.print.enable, name_of)?;
            put(&format!("theme/{name}"), text.as_bytes())?;
            inputs.extend([name.to_owned(), text]);
        }
        let shows_numbers =
            PAGE_TEMPLATES.iter().any(|name| has_tag(&real.join(name), |tag| tag.contains("section")));
        Ok(Self { root, config, key: reuse::hash_of(inputs.iter().map(String::as_str)), shows_numbers })
    }

    /// Makes the pages cheaper for many batches, unless the book has a page template of its own.
    pub fn prefill(&self, build: &Build) -> Result<()> {
        if build.html.theme_dir(build.root).join("index.hbs").exists() {
            return Ok(());
        }
        let (path, folder) = (self.root.join("theme/index.hbs"), build.scratch.join("prefill"));
        let template = prefilled(&fs::read_to_string(&path)?, |template| {
            fs::write(&path, template)?;
            let chapter = Chapter::new("", String::new(), "page.md", Vec::new());
            self.render(vec![chapter.into()], Titles::new(), self.config.clone(), &folder)?;
            Ok(fs::read_to_string(folder.join("page.html"))?)
        })?;
        Ok(fs::write(path, template)?)
    }

    pub fn render(&self, items: Vec<BookItem>, titles: Titles, config: Config, folder: &Path) -> Result<()> {
        let mut context = RenderContext::new(&self.root, Book::new_with_items(items), config, folder);
        context.chapter_titles = titles;
        HtmlHandlebars::new().render(&context)
    }

    /// What stands before a page's content, that content, and the rest.
    pub fn cut(page: &Path) -> Result<[String; 3]> {
        let text = fs::read_to_string(page)?;
        let (before, rest) = text.split_once(CONTENT_MARK).unwrap_or((&text, ""));
        let (content, after) = rest.rsplit_once(CONTENT_MARK).unwrap_or(("", rest));
        Ok([before, content, after].map(str::to_owned))
    }
}

/// A template of `theme` that gives the same page in a batch, with less work.
fn adapted(
    template: &str,
    theme: &Path,
    has_print_page: bool,
    name_of: impl Fn(&str) -> String,
) -> Result<String> {
    // The helper would parse a path for each file of each page.
    let tag = Regex::new(r#"\{\{ *resource +"([[:alnum:]./_-]+)" *\}\}|(?-u:\b)resource +"([^"]+)""#)?;
    let template = Regex::new(r"\{\{ *resource +this *\}\}")?
        .replace_all(template, "{{{@root.path_to_root}}}{{{this}}}");
    let text = tag.replace_all(&template, |found: &Captures| match found.get(1) {
        Some(file) => format!("{{{{{{@root.path_to_root}}}}}}{}", name_of(file.as_str())),
        None => format!("resource \"{}\"", name_of(&found[2])),
    });
    // A partial gets a copy of all of a page's data, and mdBook's own two are empty.
    let is_empty_partial = |line: &str| {
        let name = line.trim().strip_circumfix("{{>", "}}").map(str::trim);
        name.is_some_and(|name| {
            matches!(name, "head" | "header") && !theme.join(format!("{name}.hbs")).exists()
        })
    };
    let text: String = text.split_inclusive('\n').filter(|line| !is_empty_partial(line)).collect();
    if !has_print_page {
        return Ok(text);
    }
    // A batch makes no print page, but its pages link to the one that we join.
    let text = Regex::new(r"(\{\{[^}]*[ (])print_enable")?.replace_all(&text, "${1}true");
    let content = Regex::new(r"\{\{\{~? *content *~?\}\}\}")?;
    Ok(content.replace(&text, format!("{CONTENT_MARK}${{0}}{CONTENT_MARK}")).into_owned())
}
