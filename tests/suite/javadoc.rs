//! Hard cases, as real javadoc wrote them. Their source is in tests/fixtures/source.

use crate::support::{Parts, Work};

fn in_each_version(check: impl Fn(&Work)) {
    [8, 11, 17, 21, 25].iter().for_each(|version| check(&Work::converted(&format!("javadoc-{version}"))));
}

#[test]
fn the_built_book_shows_the_text_and_its_links_land() {
    in_each_version(|work| {
        work.write("out/src/hard/notes.txt", "INCLUDED");
        work.run("site -o out --build --strict").ok();
        work.assert_links_work();
        work.shown("hard/Event.html", "removed").holds(&["The flag."]).lacks(&["The kind."]);
        work.shown("hard/Event.html", "REMOVED").holds(&["The kind."]);
        work.shown("hard/Pair.html", "").holds(&[
            "B extends java.lang.Comparable<B>>\nhard",
            "Holds a List<B>; write &lt; for less-than.",
        ]);
        work.shown("hard/Cli.html", "").holds(&[
            "Pass --dry-run or \"a...b\". It's safe.",
            "{{#include notes.txt}}",
            "Or {{#include a}}, or {{#include b}}.",
        ]);
    });
}

#[test]
fn each_anchor_dialect_stays() {
    for (version, anchors) in [
        (8, ["mix-int:A-java.lang.String...-", "Bowl--"]),
        (11, ["mix(int[],java.lang.String...)", "&lt;init&gt;()"]),
    ] {
        let chapter = Work::converted(&format!("javadoc-{version}")).chapter("hard/Bowl.md");
        chapter.holds(&[
            &format!("<a id=\"{}\"></a>\n\n### mix", anchors[0]),
            "[`mix(int[], String...)`](#mix)",
        ]);
        chapter.holds(&[&format!("<a id=\"{}\"></a>\n\n### Bowl", anchors[1])]);
    }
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
fn links_in_code_stay_links() {
    in_each_version(|work| {
        work.chapter("hard/Node.md").holds(&["| `java.util.List<`[`Node`](Node.md)`>` | [`kids`](#kids)`(`[`Node`](Node.md) `from)` | Children. |"]);
    });
}

#[test]
fn block_tags_are_labelled_sections() {
    in_each_version(|work| {
        work.chapter("hard/Div.md").holds(&[
            "```java\npublic int div(int a, int b) throws java.lang.ArithmeticException\n```",
            "**Parameters**\n\n- `a`: top\n- `b`: bottom\n\n**Returns:** quotient\n\n**Throws**\n\n- `java.lang.ArithmeticException`: if b is 0",
            "```java\n@Deprecated\npublic int half(int a)\n```",
            "> [!WARNING]\n> **Deprecated.** Use [`div(int, int)`]",
        ]);
        work.chapter("deprecated-list.md")
            .holds(&["| Method | Description |\n|---|---|\n| [hard.Div.half", "(hard/Div.md#half) | Use "]);
    });
}

#[test]
fn what_an_author_leaves_open_ends_with_the_comment() {
    in_each_version(|work| {
        work.chapter("hard/Soup.md").holds(&[
            "After the stray tags.\n\n- one\n- two",
            "\n### second\n",
            "\n### third\n",
            "\nStays plain.\n\n**Returns:** nothing much\n",
            "\n**Overrides:** [`move`](Pen.md#move) in class [`Pen`](Pen.md)",
        ]);
    });
}

#[test]
fn pages_nest_under_their_package_and_type() {
    in_each_version(|work| {
        work.chapter("SUMMARY.md")
            .holds(&["\n- [hard](hard/package-summary.md)\n  - [Bowl](hard/Bowl.md)\n    - [Uses](hard/class-use/Bowl.md)\n    - [Source]"])
            .holds(&["  - [Soup](hard/Soup.md)\n    - [Spoon](hard/Soup.Spoon.md)"])
            .lacks(&["help-doc", "frame", "search"]);
        work.chapter("hard/doc-files/notes.md").holds(&["![A dot](dot.svg)"]);
        assert!(work.has("out/src/package-list") || work.has("out/src/element-list"));
    });
}

#[test]
fn a_listing_takes_the_encoding_of_its_site() {
    let work = Work::converted("javadoc-latin1");
    work.chapter("hard/Size.md").holds(&["Größe in µm, café."]);
    work.chapter("src-html/hard/Size.md").holds(&["```java\npackage hard;\n\n/** Größe in µm, café. */"]);
}

#[test]
fn an_undeclared_encoding_is_not_guessed() {
    let work = Work::with_fixture("javadoc-undeclared");
    work.run("site -o out").refused(&[".html is not valid UTF-8", "--encoding"]);
    assert!(!work.has("out"));
    work.run("site -o out --encoding latin1 --strict").ok();
    work.chapter("hard/Size.md").holds(&["Größe in µm, café."]);
}

#[test]
fn a_style_left_open_in_the_index_ends_with_its_entry() {
    let work = Work::with_fixture("javadoc-8");
    work.replace("site/index-all.html", "Divides.", "<code>Divides.");
    work.run("site -o out --strict").ok();
    work.chapter("index-all.md").holds(&["`Divides.`\n", "  An event.\n"]);
}

#[test]
fn modules_records_snippets_and_markdown_comments_convert() {
    let work = Work::converted("javadoc-modular");
    work.chapter("SUMMARY.md").holds(&[
        "- [m.one](m.one/module-summary.md)\n  - [a.b](m.one/a/b/package-summary.md)\n    - [Dot](m.one/a/b/Dot.md)",
        "- [Index](index-files/index-1.md)\n  - [D-Index](index-files/index-2.md)",
    ]);
    work.chapter("m.one/a/b/Dot.md").holds(&["› Record Class", "public record Dot(int x)"]);
    work.chapter("m.one/a/b/Shape.md").holds(&[
        "```java\npublic sealed interface Shape permits Dot\n```",
        "A **shape**, see [`Dot`](Dot.md) and `code`.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```json\n",
        "```java\nvar s = new Dot(1);\ns.area();\n```\n\nSee: [`Dot`](Dot.md)",
        "**API Note:** Careful.",
        "@Deprecated(since=\"3\", forRemoval=true)\ndefault <T extends java.lang.Number> double area()",
    ]);
}
