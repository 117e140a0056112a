//! Hard cases, as real Doxygen wrote them. Their source is in tests/fixtures/source.

use crate::support::{Parts, Tree, Work, assert_same, page};

fn in_each_version(check: impl Fn(&Work)) {
    ["doxygen-1.9.1", "doxygen-1.18.0"].iter().for_each(|name| check(&Work::converted(name)));
}

#[test]
fn links_land_on_their_members() {
    in_each_version(|work| {
        work.run("site -o out --build --strict").ok();
        work.assert_links_work();
        work.chapter("api/Pump.md").holds(&["[stop_now()](#stop_now)", "### stop_now\n"]);
        work.chapter("api/Log.md").holds(&["[put(double)](#putdouble)"]);
        assert!(work.shown("api/Log.html", "putdouble").starts_with("put(double)\nvoid Log::put(double v)"));
        let grid = work.chapter("api/Grid.md");
        for operator in ["operator()", "operator[]", "operator<"] {
            let (_, rest) = grid.split_once(&format!("[`{operator}`](#")).unwrap();
            assert!(work.shown("api/Grid.html", rest.split(')').next().unwrap()).starts_with(operator));
        }
        work.read("out/book/structLog.html").holds(&["api/Log.html"]);
        work.chapter("api/Oops.md").holds(&["https://example.org/core/structcore_1_1Error.html"]);
    });
}

#[test]
fn signatures_are_whole() {
    in_each_version(|work| {
        work.chapter("api/Lock.md").holds(&[
            "```cpp\nbool Lock::take(int ms = 5) const\n```\n\n`noexcept`",
            "```cpp\nLock::Lock(const Lock &)\n```\n\n`delete`",
            "`(int ms=5) const noexcept`",
        ]);
        work.chapter("api/Grid.md").holds(&["```cpp\nint Grid::operator()(int x, int y)\n```"]);
    });
}

#[test]
fn a_type_with_commas_stays_on_the_line_of_its_parameter() {
    let work = Work::new();
    let member = "<div class=memitem><div class=memproto><table class=memname>\
        <tr><td class=memname>subroutine scale_all<td>(\
        <td class=paramtype>real, dimension(:), intent(inout)<td class=paramname>values,\
        <tr><td class=paramtype>real, intent(in), optional<td class=paramname>factor<td>)</table></div></div>";
    work.write("site/index.html", page("Home", member));
    work.run("site -o out --strict").ok();
    work.chapter("index.md").holds(&[
        "scale_all(\n    real, dimension(:), intent(inout) values,\n    real, intent(in), optional factor)\n",
    ]);
}

#[test]
fn pipes_keep_their_columns() {
    in_each_version(|work| {
        work.chapter("files/hard.h.md").holds(&[
            "`Both` | Means `Rd\\|Wr`. |",
            "[`operator\\|`]",
            "like a || b.",
        ]);
    });
}

#[test]
fn blocks_keep_their_structure() {
    in_each_version(|work| {
        work.chapter("files/hard.h.md").holds(&[
            "**Parameters**\n\n- `how`: One of:\n  - read\n  - write\n- `handle` (out): Where it goes.",
            "**Return values**\n\n- `0`: Done.",
            "> [!NOTE]\n> Slow.",
            "> [!WARNING]\n> **[Deprecated](../pages/deprecated-list.md#",
        ]);
        work.chapter("api/Paint.md").holds(&[
            "- red\n- blue\n\nOthers are refused.",
            "<th colspan=\"2\">Mix",
            "[Grid](Grid.md)",
        ]);
        work.chapter("api/Demo.md").holds(&["```cpp\nif (p) {\n    *p = a_b * c_d;\n}\n```"]);
        work.chapter("api/Turbo.md").holds(&["<details><summary>", "[`spin`](Motor.md#spin)"]);
    });
}

#[test]
fn formulas_keep_their_tex() {
    in_each_version(|work| {
        work.chapter("api/Vec.md").holds(&["$`\\sqrt{x^2+y^2}`$, costing \\$5 or \\$6."]);
        let tex = r"\hat{u}_{k} + \hat{v}_{k} \in \{0,1\} \quad \begin{matrix} 1 \\ 2 \end{matrix}";
        work.chapter("api/Bits.md").holds(&[&format!("```math\n{tex}\n```")]);
    });
    let work = Work::new();
    work.write(
        "site/index.html",
        page("Home", r#"<p>So <img class="formulaInl" alt="$a_1 &lt; b$" src="form_0.png">.</p>"#),
    );
    work.run("site -o out --strict").ok();
    work.chapter("index.md").holds(&["So $`a_1 < b`$."]);
}

#[test]
fn graphs_link_to_the_new_pages() {
    in_each_version(|work| {
        work.chapter("api/Turbo.md").holds(&["<area href=\"Motor.html\""]);
        assert_eq!(work.chapter("api/Motor.md").matches("<img class=\"diagram\"").count(), 2);
    });
    let work = Work::converted("doxygen-japanese");
    let chapter = work.chapter("api/Turbo.md");
    let picture = chapter.split("src=\"../").nth(1).unwrap().split('"').next().unwrap();
    work.chapter(picture).holds(&["href=\"../api/Motor.html\""]).lacks(&["<script"]);
}

#[test]
fn a_listing_keeps_its_line_numbers() {
    in_each_version(|work| {
        work.chapter("api/Log.md").holds(&["[12](../files/hard.h-source.md#L12)"]);
        let listing = work.chapter("files/hard.h-source.md");
        assert!(
            listing.split_once("```cpp\n").unwrap().1.lines().nth(11).unwrap().starts_with("struct Log {")
        );
    });
}

#[test]
fn file_names_are_portable_and_leave_mdbook_its_own() {
    in_each_version(|work| {
        for name in [
            "api/io/Aux_",
            "api/io/Buf-T-ptr",
            "pages/printing",
            "pages/contents",
            "pages/read-me",
            "pages/summary",
        ] {
            work.chapter("SUMMARY.md").holds(&[&format!("({name}.md)")]);
        }
        let long = work.tree("out/src").into_keys().find(|path| path.starts_with("api/K-")).unwrap();
        assert!(long.len() < 110);
        work.chapter(&long).holds(&["GeneratedFileName\\<5>>\n"]);
    });
}

#[test]
fn each_page_is_in_the_contents_once() {
    in_each_version(|work| {
        let summary = work.chapter("SUMMARY.md");
        summary.holds(&["  - [Network](topics/network.md)\n    - [TCP](topics/tcp.md)"]);
        for path in work.tree("out/src").keys().filter(|path| path.ends_with(".md") && *path != "SUMMARY.md")
        {
            assert_eq!(summary.matches(&format!("]({path})")).count(), 1, "{path}");
        }
    });
}

#[test]
fn the_layout_does_not_change_the_chapters() {
    // Pictures have other names, and beside a tree the page has no link to its member list.
    let differences = regex::Regex::new(r#" (src|usemap|name)="[^"]*"|\[List of all members.*\n\n"#).unwrap();
    let chapters = |name: &str| -> Tree {
        let work = Work::converted(name);
        work.chapter("SUMMARY.md")
            .holds(&["- [Home](index.md)\n  - [Setup](pages/setup.md)", "    - [Aux](api/io/Aux_.md)"]);
        assert_eq!(work.chapter("topics/tcp.md").matches("[Network](network.md)").count(), 1);
        let all = work.tree("out/src/api").into_iter().chain(work.tree("out/src/topics"));
        all.map(|(path, text)| {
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
fn labels_stay_in_the_language_of_the_site() {
    let work = Work::converted("doxygen-japanese");
    work.chapter("SUMMARY.md").holds(&["- [名前空間](indexes/namespaces.md)\n  - [io](api/io/index.md)"]);
    work.chapter("api/Turbo.md").holds(&["# Turbo\n\n[Hard](../index.md) › 構造体\n"]);
}

#[test]
fn each_language_gets_its_fence() {
    let work = Work::converted("doxygen-languages");
    for (chapter, language) in [
        ("api/garden/Bed", "python"),
        ("api/zoo/Cage", "java"),
        ("api/Shop/Till", "csharp"),
        ("api/Cart", "php"),
        ("api/solve/index", "fortran"),
        ("files/add.c", "c"),
    ] {
        work.chapter(&format!("{chapter}.md")).holds(&[&format!("```{language}\n")]);
    }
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
fn separate_member_pages_nest_under_their_class() {
    let work = Work::with_samples();
    work.run("flow -o out --strict").ok();
    work.chapter("SUMMARY.md")
        .holds(&["    - [Pump](api/flow/Pump.md)\n", "      - [start(double)](api/flow/Pump/start.md)\n"]);
    work.chapter("api/flow/Pump/start.md").holds(&[
        "# flow::Pump::start\n",
        "[Pump](../Pump.md)",
        "```cpp\n",
    ]);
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
fn an_anchor_in_both_summary_and_detail_leads_to_the_detail() {
    let work = Work::with_fixture("doxygen-1.18.0");
    let (row, anchor) = ("<td class=\"memItemLeft\">", "<a id=\"a6e7fba966a5021dfd1a4654b95f9c7ec\"></a>");
    work.replace("site/structPump.html", row, &format!("{row}{anchor}"));
    work.run("site -o out --strict").ok();
    let chapter = work.chapter("api/Pump.md");
    chapter.holds(&[&format!("{anchor}\n\n### stop_now")]);
    assert_eq!(chapter.matches(anchor).count(), 1);
    assert_eq!(work.chapter("apibook-symbols.js").matches("[\"stop_now\"").count(), 1);
}
