//! A conversion that runs once, whose result people then edit.

use crate::support::{Parts, Work, page};

#[test]
fn a_clean_tree_has_only_what_it_needs() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.run("site -o out --clean --build --strict").ok();
    work.assert_links_work();
    assert!(!work.has("out/apibook-manifest.json"));
    work.read("out/book.toml").lacks(&["redirect"]);
    work.chapter("SUMMARY.md").lacks(&["apibook:"]);
    work.chapter("api/Log.md").holds(&["(#putdouble)"]).lacks(&["<a id"]);
    // The destructor's heading has the same id as the title, so the link to it needs its anchor.
    assert_eq!(work.chapter("api/Pump.md").matches("<a id").count(), 1);
    work.run("site -o out --clean").refused(&["no apibook-manifest.json"]);
}

#[test]
fn chapters_can_keep_the_names_of_their_pages() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.run("site -o out --keep-names --build --strict").ok();
    work.assert_links_work();
    work.chapter("structTurbo.md").holds(&["(structMotor.md#spin)"]);
}

#[test]
fn an_existing_book_keeps_its_own() {
    let work = Work::with_fixture("javadoc-21");
    let (before, after) = ("# Summary\r\n\r\n- [Intro](intro.md)\r\n", "\r\n[Thanks](thanks.md)\r\n");
    let config = "# Ours.\n[book]\ntitle   = 'Guide'\nsrc = 'text'\n";
    work.write("out/book.toml", config);
    work.write("out/text/SUMMARY.md", format!("{before}{after}"));
    work.write("out/text/intro.md", "\"Wait...\" {{#include part.txt}}");
    work.write("out/text/part.txt", "included");
    work.write("out/text/thanks.md", "Thanks.");
    let own = work.tree("out");
    work.run("site -o out --into api --build --strict")
        .ok()
        .holds(&["Added to book.toml: ", "output.html.additional-css"]);

    for path in ["text/intro.md", "text/part.txt", "text/thanks.md"] {
        assert_eq!(work.tree("out")[path], own[path]);
    }
    assert!(work.read("out/book.toml").starts_with(config));
    let summary = work.read("out/text/SUMMARY.md");
    assert!(summary.starts_with(before) && summary.ends_with(after));
    summary.holds(&["<!-- apibook:start api -->", "(api/hard/Cli.md)", "<!-- apibook:end api -->"]);
    assert_eq!(work.shown("intro.html", ""), "“Wait…” included");
    work.shown("api/hard/Cli.html", "")
        .holds(&["Pass --dry-run or \"a...b\". It's safe.", "{{#include notes.txt}}"]);
    work.run("site -o out --into api --check").ok();
}

#[test]
fn links_to_pages_left_out_become_text_or_point_to_the_old_site() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.run("site -o out --skip listings,indexes,member-lists --exclude structMotor* --strict").ok();
    work.chapter("SUMMARY.md").lacks(&["-source.md", "indexes/", "-members.md", "Motor"]);
    work.chapter("api/Log.md").holds(&["hard.h:12"]);
    work.run("site -o out --skip listings --old-url https://example.org/old --strict").ok();
    work.chapter("api/Log.md").holds(&["[hard.h:12](https://example.org/old/hard_8h_source.html#l00012)"]);

    let work = Work::with_fixture("javadoc-21");
    work.run("site -o out --skip class-use --include hard/** --strict").ok();
    work.chapter("SUMMARY.md").holds(&["(hard/Pen.md)"]).lacks(&["Uses", "src-html", "index-all"]);
}

#[test]
fn several_inputs_make_one_book_with_links_between_them() {
    let work = Work::with_samples();
    let links = "<a href='../flow/classflow_1_1Pump.html'>near</a> <a href='https://example.org/j/org/example/ledger/Side.html#DEBIT'>far</a>";
    work.write("extra/index.html", page("Extra", links));
    work.run("flow ledger extra -o out --old-url ledger=https://example.org/j/ --build --strict").ok();
    work.assert_links_work();
    work.chapter("extra/index.md")
        .holds(&["[near](../flow/api/flow/Pump.md) [far](../ledger/org/example/ledger/Side.md#debit)"]);
    work.chapter("SUMMARY.md").holds(&["\n# Flow", "\n# Ledger 1.0\n", "\n# Demo\n"]);
    let top = work.path("").file_name().unwrap().to_str().unwrap().to_owned();
    work.tree("out").values().for_each(|bytes| _ = String::from_utf8_lossy(bytes).lacks(&[&top]));
}

#[test]
fn facts_about_the_book_come_from_the_site_and_can_be_set() {
    let work = Work::new();
    let front = page("Home", "Hello.")
        .replace(
            "<html><head>",
            "<html lang='de'><head><link rel='canonical' href='https://example.org/docs/index.html'>",
        )
        .replace("<body>", "<body><div id='top'><a href='https://github.com/example/demo'>Code</a></div>");
    work.write("site/index.html", front);
    work.run("site -o out").ok();
    work.read("out/book.toml").holds(&[
        "title = \"Demo\"",
        "language = \"de\"",
        "site-url = \"/docs/\"",
        "url = \"https://github.com/example/demo\"",
    ]);
    work.run("site -o out --title T --language fr --site-url https://example.org/new --repository-url https://example.org/git").ok();
    work.read("out/book.toml").holds(&[
        "title = \"T\"",
        "language = \"fr\"",
        "site-url = \"/new/\"",
        "url = \"https://example.org/git\"",
    ]);
}

#[test]
fn a_second_site_inside_the_first_is_a_part_of_its_own() {
    let work = Work::with_structs(&["Pump"]);
    work.put("site/fr", &work.tree("site"));
    work.run("site -o out --strict").ok();
    work.chapter("SUMMARY.md").holds(&[
        "\n# Demo\n",
        "\n# Demo (fr)\n\n- [Home](fr/index.md)",
        "(fr/api/Pump.md)",
    ]);
}

#[test]
fn parts_of_each_page_can_be_left_out() {
    let work = Work::converted("doxygen-1.18.0");
    work.chapter("api/Turbo.md").holds(&["inherited from", "List of all members", "hard.h:"]);
    work.chapter("api/Log.md").holds(&["Public Member Functions"]);
    work.run("site -o out --skip summaries,inherited,source-links,member-lists --build --strict").ok();
    work.assert_links_work();
    work.chapter("api/Turbo.md").lacks(&["inherited from", "List of all members", "hard.h:"]);
    work.chapter("api/Log.md").holds(&["### put(double)"]).lacks(&["Public Member Functions"]);
}

#[test]
fn definitions_can_point_at_the_repository() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.run("site -o out --skip listings --source-url https://example.org/blob/{path}#L{line}").ok();
    work.chapter("api/Log.md").holds(&["[hard.h:12](https://example.org/blob/hard.h#L12)"]);
    work.run("site -o out --source-url https://example.org/").refused(&["{path}"]);
}

#[test]
fn a_clean_tree_can_keep_the_old_urls() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.run("site -o out --clean --keep-urls --build --strict").ok();
    work.chapter("api/Motor.md").lacks(&["<a id"]);
    work.read("out/book/structMotor.html")
        .holds(&["#a0442a9462dfe71df8b4f74e6a5954350", "api/Motor.html#spin"]);
}

#[test]
fn a_template_can_set_our_labels() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.write("frame/labels.toml", "inherited-by = 'Basis von'");
    work.run("site -o out --template frame").ok();
    work.chapter("api/Motor.md").holds(&["Basis von [`Turbo`](Turbo.md)."]);
    work.write("frame/labels.toml", "inherted-by = 'Basis von'");
    work.run("site -o out --template frame").refused(&["labels.toml", "inherted-by"]);
}

#[test]
fn the_bare_name_of_an_overloaded_member_still_lands() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.run("site -o out --build").ok();
    work.read("out/book/api/Log.html").holds(&["id=\"put\"", "id=\"putdouble\""]);
}
