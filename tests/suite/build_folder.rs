//! The build folder, which servers, mounts and other people share.

use crate::support::{Parts, Work, assert_same};
use std::fs;

const BUILD: &str = "site -o out --build";

fn built() -> Work {
    let work = Work::with_structs(&["Keep", "Gone"]);
    work.run(BUILD).ok();
    work.structs(&["Keep", "New"]);
    work
}

#[test]
fn a_build_touches_only_what_it_made_and_what_changed() {
    let work = built();
    let others =
        ["CNAME", "v1/index.html", ".git/HEAD", "api/notes.html"].map(|path| format!("out/book/{path}"));
    others.iter().for_each(|path| work.write(path, "Mine."));
    let identities = || {
        ["out/book", "out/book/book.js"].map(|path| same_file::Handle::from_path(work.path(path)).unwrap())
    };
    let before = identities();
    work.run(BUILD).ok();
    assert!(others.iter().all(|path| work.read(path) == "Mine."));
    assert_eq!(identities(), before);
    assert!(
        work.has("out/book/api/New.html")
            && !work.has("out/book/api/Gone.html")
            && !work.has("out/book/structGone.html")
    );
}

#[test]
fn a_book_that_mdbook_built_is_taken_over() {
    let work = built();
    mdbook_driver::MDBook::load(work.path("out")).unwrap().build().unwrap();
    work.write("out/book/CNAME", "Mine.");
    work.run(BUILD).ok();
    work.run("site -o fresh --build").ok();
    work.write("fresh/book/CNAME", "Mine.");
    assert_same(&work.tree("out/book"), &work.tree("fresh/book"));
}

#[test]
fn a_persons_page_in_the_way_stops_the_build() {
    let work = built();
    work.write("out/book/api/New.html", "Mine.");
    let before = work.tree("out");
    work.run("site -o out --build --force").refused(&["api/New.html", "move them away"]);
    assert_same(&work.tree("out"), &before);
}

#[test]
fn check_notices_a_stale_book() {
    let work = built();
    work.run("site -o out").ok();
    let before = work.tree("out");
    work.run("site -o out --check --build")
        .exits(1)
        .holds(&["would add book/api/New.html", "would remove book/api/Gone.html"]);
    assert_same(&work.tree("out"), &before);
    work.run(BUILD).ok();
    work.run("site -o out --check --build").ok();
}

#[test]
fn what_stock_mdbook_builds_is_built() {
    let build = |prepare: &dyn Fn(&Work), front: &str| {
        let work = Work::with_guide();
        prepare(&work);
        for _ in 0..2 {
            work.run("ledger -o out --into api --build --strict").ok().holds(&[front]);
        }
        assert!(work.has(front));
        work
    };
    let front = "out/book/index.html";
    let work = build(&|work| work.append("out/src/SUMMARY.md", "- [Later](later.md)\n"), front);
    assert_eq!(work.chapter("later.md"), "# Later\n");
    build(&|work| fs::remove_file(work.path("out/book.toml")).unwrap(), front);
    build(
        &|work| work.append("out/book.toml", "[output.html]\n[output.markdown]\n"),
        "out/book/html/index.html",
    );
    build(
        &|work| work.append("out/book.toml", "[build]\nbuild-dir = '../public'\n"),
        "out/../public/index.html",
    );
    let at_top = |work: &Work| {
        work.put("out", &work.tree("out/src"));
        work.append("out/book.toml", "src = '.'\n");
    };
    let work = build(&at_top, front);
    assert!(!work.has("out/book/book") && !work.has("out/book/.apibook-work"));
}

#[test]
fn settings_that_mdbook_would_drop_fail_the_build() {
    let work = Work::with_guide();
    work.append("out/book.toml", "[output.html]\ncurly-quotes = true\n");
    let before = work.tree("out");
    work.run("flow -o out --into api --build").refused(&["book.toml", "curly-quotes"]);
    assert_same(&work.tree("out"), &before);
    work.run("flow -o out --into api").ok().holds(&["1 mdbook", "curly-quotes"]);
}
