//! Chapters and a sidebar for the docs plugin of Docusaurus.

use super::Item;
use crate::api::Symbol;
use crate::markdown::Dialect;
use crate::paths::{folded, href};
use crate::plan::Naming;
use crate::report::Report;
use crate::targets::chapter::Written;
use crate::targets::template::script_literal;
use crate::targets::{Job, Rules};
use anyhow::Result;
use rustc_hash::FxHashMap;

pub const RULES: Rules = Rules {
    layout: |_, _| Ok(super::layout("docs/", Dialect::DOCUSAURUS)),
    naming: Naming { hides_underscored: true, ..super::NAMING_OF_SITE },
    front_matter,
    surround,
};

/// It has the chapter read as CommonMark, in which no text can be code or stop the build, as it can in MDX.
fn front_matter(title: &str, path: &str) -> Result<String> {
    let mut lines = format!("---\ntitle: {}\nmdx:\n  format: md\n", script_literal(&title)?);
    if path.split('/').any(|name| name.starts_with(|c: char| c.is_ascii_digit())) {
        lines += "parse_number_prefixes: false\n";
    }
    // Otherwise a chapter with its folder's name takes that folder's address.
    if path.rsplit('/').nth(1).is_some_and(|folder| folded(folder) == folded(href::stem(path))) {
        lines += &format!("slug: {}\n", script_literal(&href::stem(path))?);
    }
    Ok(lines + "---\n\n")
}

fn surround(job: &Job, _: &[Written], _: &[Symbol], _: &mut Report) -> Result<()> {
    let mut sidebar =
        Sidebar { text: "export default {\n  api: [\n".to_owned(), labels: FxHashMap::default() };
    sidebar.add(&super::navigation(job), "    ")?;
    job.book.project.put("sidebars.js", (sidebar.text + "  ],\n};\n").as_bytes())?;

    // MathJax takes a macro as its text, or as that and its number of arguments. KaTeX counts them itself.
    let macros = job.plan.sites.all.iter().flat_map(|site| &site.about.macros);
    let macros: serde_json::Map<_, _> =
        macros.map(|(name, text)| (format!("\\{name}"), text.get(0).unwrap_or(text).clone())).collect();
    if !macros.is_empty() {
        job.book
            .project
            .put("katex-macros.json", (serde_json::to_string_pretty(&macros)? + "\n").as_bytes())?;
    }
    job.book.refuse_edited_theme()
}

struct Sidebar<'j> {
    text: String,
    /// How often each label has been used.
    labels: FxHashMap<&'j str, usize>,
}

impl<'j> Sidebar<'j> {
    fn add(&mut self, items: &[Item<'j>], indent: &str) -> Result<()> {
        for Item { label, path, below } in items {
            let id = path.map(|path| script_literal(&href::without_ending(path))).transpose()?;
            let uses = self.labels.entry(label).and_modify(|uses| *uses += 1).or_insert(1);
            let mut name = format!("label: {}", script_literal(label)?);
            // Docusaurus translates entries by their labels, and needs a key where one repeats.
            if *uses > 1 {
                name += &format!(", key: {}", script_literal(&format!("{label} ({uses})"))?);
            }
            match id {
                Some(id) if below.is_empty() => {
                    self.text += &format!("{indent}{{ type: \"doc\", {name}, id: {id} }},\n")
                }
                _ => {
                    let link = id.map_or_default(|id| format!(", link: {{ type: \"doc\", id: {id} }}"));
                    self.text += &format!("{indent}{{ type: \"category\", {name}{link}, items: [\n");
                    self.add(below, &format!("{indent}  "))?;
                    self.text += &format!("{indent}] }},\n");
                }
            }
        }
        Ok(())
    }
}
