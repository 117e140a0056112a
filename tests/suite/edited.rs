//! `--build` with no input builds a project as people have left it.

use crate::support::{Parts, Work, assert_same};

const PUMP: &str = "out/src/api/flow/Pump.md";

fn migrated() -> Work {
    let work = Work::with_samples();
    work.run("flow -o out --clean").ok();
    work
}

/// The files of one kind in the built book's index, joined.
fn index(work: &Work, kind: &str) -> String {
    let files = work.tree("out/book/apibook-search").into_iter().filter(|(name, _)| name.starts_with(kind));
    files.map(|(_, text)| String::from_utf8(text).unwrap()).collect()
}

fn findings(work: &Work) -> Vec<String> {
    let all = work.json("report.json")["findings"].take();
    let line =
        |each: &serde_json::Value| ["page", "detail"].map(|key| each[key].as_str().unwrap()).join(" | ");
    all.as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_clean_migration_has_no_list_that_could_go_stale() {
    let work = migrated();
    assert!(!work.has("out/src/apibook-symbols.js"));
    assert!(!work.read("out/book.toml").contains("search"));
}

#[test]
fn only_the_built_book_is_written() {
    let work = migrated();
    let before = work.tree("out");
    work.run("-o out --build --strict").ok().holds(&["39 chapters", "The book is at"]);
    let mut after = work.tree("out");
    after.retain(|path, _| !path.starts_with("book/"));
    assert_same(&after, &before);
    work.assert_links_work();
    work.run("-o out --build --check").ok();
    work.append(PUMP, "\nMore.\n");
    work.run("-o out --build --check").exits(1).holds(&["would change book/api/flow/Pump.html"]);
}

#[test]
fn the_chapters_of_a_migration_declare_the_symbols_of_its_api() {
    for sample in ["flow", "ledger"] {
        let work = Work::with_samples();
        work.run(&format!("{sample} -o out --clean --api api.json")).ok();
        let mut guide = String::new();
        for symbol in work.json("api.json")["symbols"].as_array().unwrap() {
            guide += &format!("\n[`{}`]\n", symbol["name"].as_str().unwrap());
        }
        work.append("out/src/index.md", &guide);
        work.run("-o out --build --strict").ok();
        assert!(guide.len() > 200 && !work.read("out/book/index.html").contains("[<code>"));
    }
}

#[test]
fn the_search_and_links_by_name_follow_edits() {
    for options in ["--clean", ""] {
        let work = Work::with_samples();
        work.run(&format!("ledger -o out {options}")).ok();
        let account = "out/src/org/example/ledger/Account.md";
        work.write(account, work.read(account).replace("compareTo", "rankAgainst"));
        work.append(account, "\n### close\n\n```java\npublic void close(long cents)\n```\n\nSeals the books. See [`Account#rankAgainst`].\n");
        work.run("-o out --build --report report.json").ok();

        let symbols = index(&work, "symbols");
        symbols.holds(&[
            r#"["close","method","close",null,{"parameters":"long","brief":"Seals the books."}]"#,
            r#"["rankAgainst","method","rankagainst","#,
        ]);
        assert!(!symbols.contains("compareTo"));
        index(&work, "texts").holds(&["Seals the books."]);
        work.read("out/book/org/example/ledger/Account.html")
            .holds(&["Account.html#rankagainst\"><code>Account#rankAgainst"]);
        assert!(
            findings(&work).iter().any(|line| line.starts_with("src/index-all.md")
                && line.ends_with("#compareto leads to no anchor"))
        );
    }
}

#[test]
fn it_checks_the_links_of_any_book() {
    let work = Work::new();
    work.write("out/book.toml", "[book]\nsrc = '../text'\n[output.html.redirect]\n'/old.html' = 'b.html'\n");
    work.write("text/SUMMARY.md", "- [A](./a.md)\n- [B](b.md)\n- [Later](later.md)\n");
    work.write("text/part.txt", "## Included\n[lost](gone.md)");
    work.write("text/logo.png", "");
    work.write("text/b.md", "# B\n\n{{#include part.txt}}\n\n## --flag\n\n<p id='raw'>Quaint words.</p>");
    work.write(
        "text/a.md",
        "# A\n\n[ok](b.md#included) [ok](b.html#raw) [ok](b.md#flag) [ok](old.html) ![ok](logo.png) <a@example.org> [`Vec`]\n\n\
        [x](b.md#lost) [ok](./) [x](css/)\n\n<img src=\"lost.png\">",
    );
    work.run("-o out --build --strict --report report.json").exits(1);
    assert!(!work.has("out/book") && !work.has("text/later.md"));
    assert_eq!(
        findings(&work),
        [
            "../text/SUMMARY.md | later.md leads to no chapter",
            "../text/a.md | line 5: b.md#lost leads to no anchor",
            "../text/a.md | line 5: css/ leads to no file",
            "../text/a.md | line 7: lost.png leads to no file",
            "../text/b.md | gone.md leads to no chapter",
        ]
    );
    work.run("-o out --build").ok();
    index(&work, "texts").holds(&["Quaint words."]);
    assert!(!work.has("out/theme"));
}

#[test]
fn it_takes_over_from_stock_mdbook() {
    let work = Work::with_guide();
    mdbook_driver::MDBook::load(work.path("out")).unwrap().build().unwrap();
    work.append("out/src/intro.md", "\nA new line.\n");
    work.run("-o out --build --strict").ok();
    work.read("out/book/intro.html").holds(&["A new line."]);
}

#[test]
fn a_forgotten_input_is_noticed() {
    let work = migrated();
    work.run("-o out --build --into api").refused(&["--into needs an input"]);
    work.run("-o out").refused(&["no input"]);
    work.run("-o nothing --build").refused(&["neither book.toml nor src/SUMMARY.md"]);
    assert!(!work.has("nothing"));
}

#[test]
fn a_book_with_no_html_renderer_gets_none() {
    let work = Work::with_guide();
    work.append("out/book.toml", "\n[output.markdown]\n");
    work.run("-o out --build --strict").ok();
    assert!(
        work.has("out/book/intro.md") && !work.has("out/book/html") && !work.has("out/book/apibook-search")
    );
}

#[test]
fn a_file_in_a_directory_is_no_symbol() {
    let work = migrated();
    work.write(
        "out/src/files/flow/index.md",
        "# flow\n\n[Flow](../../index.md) › Directory\n\n## Files\n\n- `file tank.h [code]`\n- `int level`\n",
    );
    work.run("-o out --build").ok();
    let symbols = index(&work, "symbols");
    assert!(symbols.contains(r#"["level","variable""#) && !symbols.contains(r#"["h","#));
}
