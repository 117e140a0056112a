//! `--build` renders in parallel runs. The joined book must equal the one that mdBook builds whole.

use crate::support::{Parts, Tree, Work, assert_same};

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
    work.write("out/theme/header.hbs", "{{! chapters}}");
    let [whole, joined] = [(); 2].map(|()| {
        work.run("site samples hard -o out --build --strict").ok();
        _ = std::fs::remove_file(work.path("out/theme/header.hbs"));
        // The hash in this one name has other input.
        let (files, hashed) = (work.tree("out/book"), regex::bytes::Regex::new(r"toc-\w{8}\.js").unwrap());
        let plain = |text: &[u8]| hashed.replace_all(text, b"toc.js").into_owned();
        let files = files
            .iter()
            .map(|(path, text)| (String::from_utf8(plain(path.as_bytes())).unwrap(), plain(text)));
        files.filter(|(path, _)| !path.starts_with(".apibook-")).collect::<Tree>()
    });
    assert!(whole.keys().filter(|path| path.ends_with(".html")).count() > 128);
    assert_same(&joined, &whole);
}

#[test]
fn the_joined_book_equals_an_unsplit_one() {
    assert_equals_unsplit(&project());
}

#[test]
fn so_does_one_whose_settings_change_the_frame_of_each_page() {
    for title in ["Pumps & <valves>", "{{title}} \\\\{{ {{#if"] {
        let work = project();
        let html = "mathjax-support = true\nedit-url-template = \"https://example.org/{path}\"\n\
            git-repository-url = \"https://example.org\"\nplayground = { editable = true, line-numbers = true }";
        work.replace("out/book.toml", "[output.html]\n", &format!("[output.html]\n{html}\n"));
        let settings = format!("[book]\ntext-direction = \"rtl\"\ndescription = \"{title}\"");
        work.replace("out/book.toml", "[book]", &settings);
        work.write("out/theme/head.hbs", "<meta name=\"number\" content=\"{{section}}\">");
        assert_equals_unsplit(&work);
        work.read("out/book/index.html").holds(&["dir=\"rtl\"", "name=\"number\" content=\"1.\""]);
    }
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
fn so_does_one_with_the_default_settings_of_mdbook() {
    let work = project();
    for setting in ["hash-files = ", "print = { enable = "] {
        work.replace("out/book.toml", &format!("{setting}false"), &format!("{setting}true"));
    }
    work.replace("out/book.toml", "no-section-label = true", "no-section-label = false");
    work.write(
        "out/src/untitled.md",
        "No title. [Up](index.md), [out](other/x.pdf#page=2), [here](#a) <a id='a'></a>",
    );
    work.replace(
        "out/src/SUMMARY.md",
        "# Summary",
        "# Summary\n\n[It's <untitled>](untitled.md)\n[Draft]()\n\n---",
    );
    assert_equals_unsplit(&work);
    work.read("out/book/print.html").holds(&["A centrifugal pump.", "No title.", "css/print-"]);
}

#[test]
fn a_link_to_edit_a_chapter_names_the_folder_of_chapters() {
    for source in ["src", "pages", ".", "../../pages"] {
        let work = Work::new();
        let html = "[output.html]\nedit-url-template = \"https://example.org/{path}\"";
        work.write("a/out/book.toml", format!("[book]\nsrc = \"{source}\"\n{html}"));
        work.write(&format!("a/out/{source}/SUMMARY.md"), "- [One](one.md)");
        work.write(&format!("a/out/{source}/one.md"), "# One");
        work.run("-o a/out --build").ok();
        work.read("a/out/book/one.html").holds(&[&format!("\"https://example.org/{source}/one.md\"")]);
    }
}

#[test]
fn a_rebuild_that_reuses_pages_equals_a_first_build() {
    let work = project();
    work.replace("out/book.toml", "print = { enable = false }", "print = { enable = true }");
    work.write("out/src/guide.md", "# Guide\n\n{{#include part.txt}}");
    work.write("out/src/part.txt", "One");
    work.replace("out/src/SUMMARY.md", "# Summary", "# Summary\n\n[Guide](guide.md)");
    work.run("-o out --build").ok();
    let changes: [&dyn Fn(); 5] = [
        &|| work.write("out/src/part.txt", "Two"),
        &|| work.write("out/book/guide.html", "Damaged"),
        &|| work.write("out/theme/head.hbs", "<meta name=\"new\">"),
        &|| work.replace("out/book.toml", "language = \"en-US\"", "language = \"de\""),
        &|| work.replace("out/src/SUMMARY.md", "[Guide]", "[Renamed]"),
    ];
    for change in changes {
        change();
        work.run("-o out --build").ok();
        let rebuilt = work.tree("out/book");
        std::fs::remove_dir_all(work.path("out/book")).unwrap();
        work.run("-o out --build").ok();
        assert_same(&rebuilt, &work.tree("out/book"));
    }
}

#[test]
fn a_rebuild_gives_the_same_warnings() {
    let work = Work::with_guide();
    work.append("out/src/intro.md", "\n<div>Never closed.\n");
    work.run("-o out --build").ok();
    work.run("-o out --build --strict").exits(1).holds(&["unclosed"]);
}
