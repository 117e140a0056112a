//! For GitHub and its kin, which show the files as they are. SUMMARY.md is the contents page.

use crate::api::Symbol;
use crate::markdown::{Dialect, escape};
use crate::report::Report;
use crate::targets::chapter::Written;
use crate::targets::contents::{self, Drafts};
use crate::targets::{Job, Rules};
use anyhow::Result;

pub const RULES: Rules = Rules {
    layout: |_, _| Ok(super::layout("", Dialect::GITHUB)),
    naming: super::NAMING,
    front_matter: |_, _| Ok(String::new()),
    surround,
};

fn surround(job: &Job, written: &[Written], _: &[Symbol], _: &mut Report) -> Result<()> {
    contents::write(job, &escape::label(&job.title()), &job.variables(Drafts::Text, written))?;
    if job.options.llms_txt {
        let texts: Vec<_> = written.iter().filter_map(|chapter| chapter.text.as_deref()).collect();
        job.put(contents::LLMS_FULL, texts.join("\n").as_bytes())?;
    }
    job.book.refuse_edited_theme()
}
