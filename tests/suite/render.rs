//! `--build` renders in parallel runs. The joined book must equal the one that mdBook builds whole.

use crate::support::{Parts, Work, assert_same};

/// More chapters than one run holds.
fn project() -> Work {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.put("samples", &Work::with_samples().tree(""));
    work.put("hard", &Work::with_fixture("javadoc-21").tree("site"));
    work.run("site samples hard -o out").ok();
    work
}

/// A page template that names `chapters`, if only in a comment, gets one unsplit run.
fn assert_equals_unsplit(work: &Work) {
    let [whole, joined] = ["{{! chapters}}", "{{! nothing}}"].map(|header| {
        work.write("out/theme/header.hbs", header);
        work.run("site samples hard -o out --build --strict").ok();
        work.tree("out/book")
    });
    assert!(whole.keys().filter(|path| path.ends_with(".html")).count() > 128);
    assert_same(&joined, &whole);
}

#[test]
fn the_joined_book_equals_an_unsplit_one() {
    assert_equals_unsplit(&project());
}

#[cfg(unix)]
#[test]
fn a_theme_a_preprocessor_and_own_chapters_keep_working() {
    let work = project();
    work.write("out/theme/head.hbs", "<meta name=\"chapter\" content=\"{{chapter_title}}\">");
    work.write("out/src/guide/README.md", "{{#title Own title}}\n# Guide\n\nSTAMP {{#include part.txt}}");
    work.write("out/src/guide/part.txt", "included");
    work.replace("out/src/SUMMARY.md", "# Summary", "# Summary\n\n[Guide](guide/README.md)\n\n---");
    // The input is `[context, book]`, and the book is `{"items":..}`.
    let script =
        r#"[ "$1" = supports ] || sed -e 's/^.*,{"items":/{"items":/' -e 's/]$//' -e 's/STAMP/stamped/'"#;
    work.write("out/stamp.sh", script);
    work.replace("out/book.toml", "[build]", "[preprocessor.stamp]\ncommand = \"sh stamp.sh\"\n\n[build]");
    assert_equals_unsplit(&work);
    work.read("out/book/guide/index.html").holds(&[
        "stamped included",
        "<title>Own title</title>",
        "content=\"Guide\"",
    ]);
}

#[test]
fn settings_that_need_the_whole_book_get_it() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out").ok();
    work.replace("out/book.toml", "print = { enable = false }", "print = { enable = true }");
    work.run("site -o out --build --strict").ok();
    work.read("out/book/print.html").holds(&["Start here.", "About Pump."]);
}
