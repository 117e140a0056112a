//! Each folder of tests/chapters is a small site. Beside each page stands its whole chapter, as
//! `PAGE.html.md`, and at the top the contents, as `CONTENTS.md`. A file `options` adds to the command.
//!
//! `SNAPSHOTS=overwrite cargo test chapters` writes them anew.

use crate::support::{Tree, Work, in_repository, tree};
use snapbox::assert::{Action, DEFAULT_ACTION_ENV};
use snapbox::{Assert, Data};
use std::path::Path;

/// What the site should give: each chapter by the name of its page, and the contents.
fn converted(site: &Path, options: &str) -> Tree {
    let work = Work::new();
    let frame = std::fs::read_to_string(in_repository("book-template/chapter.md.hbs")).unwrap();
    work.write("frame/chapter.md.hbs", format!("{{{{source}}}}\n{frame}"));
    let mut command = work.command(&format!("-o out --template frame --report report.json {options}"));
    crate::support::Run(command.arg(site).output().unwrap()).ok();
    work.read("report.json").split("markdown-mismatch").nth(1).inspect(|rest| panic!("{rest}"));

    let mut files = Tree::from([("CONTENTS.md".to_owned(), work.chapter("SUMMARY.md").into())]);
    for path in work.tree("out/src").keys().filter(|path| path.ends_with(".md") && *path != "SUMMARY.md") {
        if let Some((page, chapter)) =
            work.chapter(path).split_once('\n').filter(|(page, _)| !page.is_empty())
        {
            files.insert(format!("{page}.md"), chapter.into());
        }
    }
    files
}

/// Returns how many chapters there are, and what differs.
fn compare(site: &Path, expected: &Path) -> (usize, Vec<String>) {
    let files = converted(site, &std::fs::read_to_string(expected.join("options")).unwrap_or_default());
    let (assert, mut faults) = (Assert::new().action_env(DEFAULT_ACTION_ENV), Vec::new());
    for (path, text) in &files {
        let snapshot = Data::read_from(&expected.join(path), None).raw();
        let actual = Data::text(str::from_utf8(text).unwrap());
        faults.extend(assert.try_eq(Some(&path), actual, snapshot).err().map(|error| error.to_string()));
    }
    for path in tree(expected).keys().filter(|path| path.ends_with(".md") && !files.contains_key(*path)) {
        match assert.selected_action() {
            Action::Overwrite => std::fs::remove_file(expected.join(path)).unwrap(),
            _ => faults.push(format!("{} is no longer made", expected.join(path).display())),
        }
    }
    (files.len() - 1, faults)
}

#[test]
fn each_page_gives_its_chapter() {
    let (mut count, mut faults) = (0, Vec::new());
    for entry in std::fs::read_dir(in_repository("tests/chapters")).unwrap() {
        let folder = entry.unwrap().path();
        let name = folder.file_name().unwrap().to_str().unwrap();
        if folder.is_dir() && !name.starts_with('_') {
            // The samples' pages stay where the README names them.
            let sample =
                name.strip_prefix("sample-").map(|name| in_repository(&format!("samples/{name}/html")));
            let (chapters, own) = compare(sample.as_ref().unwrap_or(&folder), &folder);
            count += chapters;
            faults.extend(own);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 200);
}
