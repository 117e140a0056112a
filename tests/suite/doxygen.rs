//! What no single chapter of a Doxygen site shows. The chapters themselves are in tests/chapters.

use crate::support::{Parts, Tree, Work, assert_same, page};

#[test]
fn links_and_old_urls_land() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.run("site -o out --build --strict").ok();
    work.assert_links_work();
    work.read("out/book/structLog.html").holds(&["api/Log.html"]);
}

#[test]
fn a_graph_links_to_the_new_pages() {
    let work = Work::converted("doxygen-japanese");
    let chapter = work.chapter("api/Turbo.md");
    let picture = chapter.split("src=\"../").nth(1).unwrap().split('"').next().unwrap();
    work.chapter(picture).holds(&["href=\"../api/Motor.html\""]).lacks(&["<script"]);
}

#[test]
fn the_layout_does_not_change_the_chapters() {
    // Pictures have other names, and beside a tree the page has no link to its member list. Only one of
    // these sites has the page of the hierarchy, which names the subtypes.
    let differences = regex::Regex::new(
        r#" (src|usemap|name)="[^"]*"|\[?List of all members.*\n\n|Inherit(s|ed by) .*\n\n"#,
    )
    .unwrap();
    let chapters = |name: &str| -> Tree {
        // Only some of these sites have their listing.
        let work = Work::with_fixture(name);
        work.run("site -o out --skip listings").ok();
        work.chapter("SUMMARY.md")
            .holds(&["- [Home](index.md)\n  - [Setup](pages/setup.md)", "    - [Aux](api/io/Aux_.md)"]);
        assert_eq!(work.chapter("topics/tcp.md").matches("[Network](network.md)").count(), 1);
        let all = work.tree("out/src/api").into_iter().chain(work.tree("out/src/topics"));
        let is_in_each = |path: &str| ["Turbo.md", "Motor.md", "io/Aux_.md"].contains(&path);
        all.filter(|(path, _)| is_in_each(path))
            .map(|(path, text)| {
                (path, differences.replace_all(str::from_utf8(&text).unwrap(), "").as_bytes().to_vec())
            })
            .collect()
    };
    let usual = chapters("doxygen-1.18.0");
    assert_same(&usual, &chapters("doxygen-static-tabs"));
    assert_same(&usual, &chapters("doxygen-tree"));
    assert_same(&chapters("doxygen-1.9.1"), &chapters("doxygen-short-names"));
}

#[test]
fn unknown_pages_convert_and_helper_pages_do_not() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.write("site/x.html", "<html><body></body></html>");
    work.write("site/notes.html", "<h1>Notes</h1><p>See <a href='structPump.html'>the pump</a>.");
    work.run("site -o out").ok().holds(&["1 empty-page", "x.html"]);
    work.chapter("pages/notes.md").holds(&["# Notes", "See [the pump](../api/Pump.md)."]);
    assert!(work.has("site/doxygen_crawl.html"));
    work.chapter("SUMMARY.md").lacks(&["crawl"]);
}

#[test]
fn guides_that_only_the_front_page_names_follow_it_in_its_order() {
    let work = Work::new();
    work.write(
        "site/index.html",
        page("Home", "<p><a href='preface.html'>First</a> <a href='basics.html'>Next</a>"),
    );
    for title in ["Preface", "Basics", "Stray"] {
        work.write(&format!("site/{}.html", title.to_lowercase()), page(title, "Text."));
    }
    work.run("site -o out --strict").ok();
    work.chapter("SUMMARY.md").holds(&["- [Home](index.md)\n  - [Preface](pages/preface.md)\n  - [Basics](pages/basics.md)\n- [Other pages]()\n  - [Stray]"]);
}

#[test]
fn a_picture_before_the_description_is_no_repeated_brief() {
    let work = Work::with_structs(&["Pump"]);
    let content = "<div class='dyncontent'><img src='graph.svg' alt=''></div>\
        <a id='details'></a><h2 class='groupheader'>Details</h2><div class='textblock'><p>Pumps.</p></div>";
    work.write("site/structPump.html", page("Pump Struct Reference", content));
    work.write("site/graph.svg", "<svg xmlns='http://www.w3.org/2000/svg'><text>Pump</text></svg>");
    work.run("site -o out --strict").ok();
    work.chapter("api/Pump.md").holds(&["Pumps.", "../assets/graph.svg"]);
}
