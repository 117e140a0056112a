//! A project for MkDocs with the Material theme.

use super::Item;
use crate::api::Symbol;
use crate::markdown::{Dialect, escape};
use crate::report::Report;
use crate::targets::chapter::Written;
use crate::targets::contents::Drafts;
use crate::targets::template::{self, script_literal};
use crate::targets::{Job, Rules};
use anyhow::Result;
use serde_json::json;

pub const RULES: Rules = Rules {
    layout: |_, _| Ok(super::layout("docs/", Dialect::MKDOCS)),
    naming: super::NAMING_OF_SITE,
    front_matter: |_, _| Ok(String::new()),
    surround,
};

fn surround(job: &Job, written: &[Written], _: &[Symbol], _: &mut Report) -> Result<()> {
    let (mut variables, mut navigation) = (job.variables(Drafts::Text, written), String::new());
    write_items(&mut navigation, &super::navigation(job), "  ")?;
    let has_formulas = written.iter().any(|chapter| chapter.has_formulas);
    variables["navigation"] = navigation.into();
    variables["has_formulas"] = has_formulas.into();
    variables["title"] = as_html(&job.title()).into();
    if has_formulas {
        // ui/safe keeps a formula from making a link that runs code.
        let settings = json!({
            "loader": { "load": ["ui/safe"] },
            "tex": { "macros": variables["macros"] },
            "options": { "ignoreHtmlClass": ".*|", "processHtmlClass": "arithmatex" },
        });
        job.put(
            "apibook-mathjax.js",
            format!("window.MathJax = {};\n", script_literal(&settings)?).as_bytes(),
        )?;
    }
    job.book.project.put("mkdocs.yml", job.book.template.render(template::MKDOCS, &variables)?.as_bytes())?;
    job.book.refuse_edited_theme()
}

/// MkDocs puts a title into its pages as it is.
fn as_html(text: &str) -> String {
    let mut html = String::new();
    escape::html(&mut html, text);
    html.replace('"', "&quot;")
}

/// A section has no page, so a chapter with others below it comes first among them.
fn write_items(out: &mut String, items: &[Item], indent: &str) -> Result<()> {
    for Item { label, path, below } in items {
        let (label, mut indent) = (script_literal(&as_html(label))?, indent.to_owned());
        if !below.is_empty() {
            out.extend([&indent, "- ", &label, ":\n"]);
            indent += "    ";
        }
        if let Some(path) = path {
            out.extend([&indent, "- ", &label, ": ", &script_literal(path)?, "\n"]);
        }
        write_items(out, below, &indent)?;
    }
    Ok(())
}
