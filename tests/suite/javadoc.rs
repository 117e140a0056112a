//! What no single chapter of a Javadoc site shows. The chapters themselves are in tests/chapters.

use crate::support::{Parts, Work};

#[test]
fn the_built_book_shows_the_text_and_its_links_land() {
    let work = Work::converted("javadoc-21");
    work.write("out/src/hard/notes.txt", "INCLUDED");
    work.run("site -o out --build --strict").ok();
    work.assert_links_work();
    work.shown("hard/Event.html", "removed").holds(&["The flag."]).lacks(&["The kind."]);
    work.shown("hard/Event.html", "REMOVED").holds(&["The kind."]);
    work.shown("hard/Pair.html", "")
        .holds(&["B extends java.lang.Comparable<B>>\nhard", "Holds a List<B>; write &lt; for less-than."]);
    work.shown("hard/Cli.html", "").holds(&[
        "Pass --dry-run or \"a...b\". It's safe.",
        "{{#include notes.txt}}",
        "Or {{#include a}}, or {{#include b}}.",
    ]);
}

#[test]
fn a_link_in_another_dialect_finds_its_method() {
    let work = Work::with_fixture("javadoc-21");
    work.replace(
        "site/hard/Node.html",
        "A node.",
        "<a href='Pen.html#move(int, int)'>a</a> <a href='Pen.html#move-int-int-'>b</a>",
    );
    work.run("site -o out --strict").ok();
    work.chapter("hard/Node.md").holds(&["[a](Pen.md#move) [b](Pen.md#move)"]);
}

#[test]
fn an_undeclared_encoding_is_not_guessed() {
    let work = Work::with_fixture("javadoc-undeclared");
    work.run("site -o out").refused(&[".html is not valid UTF-8", "--encoding"]);
    assert!(!work.has("out"));
    work.run("site -o out --encoding latin1").ok();
    work.chapter("hard/Size.md").holds(&["Größe in µm, café."]);
}
