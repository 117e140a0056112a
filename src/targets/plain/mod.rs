//! Plain Markdown: the chapters, their files and a contents page.

use super::chapter::Written;
use super::contents::{self, Drafts};
use super::{Job, Layout, Rules, mdbook};
use crate::markdown::{Dialect, escape};
use crate::options::Options;
use crate::output::Project;
use crate::plan::Naming;
use crate::report::Report;
use anyhow::Result;
use std::path::PathBuf;

pub const RULES: Rules = Rules {
    layout,
    // The paths are those of a book, so that the chapters can move into one.
    naming: Naming {
        page_ending: ".md",
        reserved_ids: &[],
        has_line_links: false,
        has_redirects: false,
        ..mdbook::RULES.naming
    },
    surround,
};

fn layout(_: &Project, _: &Options) -> Result<Layout> {
    Ok(Layout {
        source: String::new(),
        build: PathBuf::new(),
        html: "",
        creates_missing: false,
        dialect: Dialect::GITHUB,
    })
}

fn surround(job: &Job, written: &[Written], _: &mut Report) -> Result<()> {
    contents::write(job, &escape::label(&job.title()), &job.variables(Drafts::Text, written))?;
    if job.options.llms_txt {
        let texts: Vec<_> = written.iter().filter_map(|chapter| chapter.text.as_deref()).collect();
        job.put(contents::LLMS_FULL, texts.join("\n").as_bytes())?;
    }
    job.book.refuse_edited_theme()
}
