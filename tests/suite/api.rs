//! The API as data: its symbols, and the changes between two releases.

use crate::support::{Parts, Work, in_repository, page};
use serde_json::{Value, json};

fn records<'j>(list: &'j Value, name: &str) -> Vec<&'j Value> {
    list.as_array().unwrap().iter().filter(|symbol| symbol["name"] == name).collect()
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|symbol| symbol["name"].as_str().unwrap()).collect()
}

/// A site with one struct for each name, and these functions in each.
fn release(work: &Work, folder: &str, types: &[&str], functions: &[(&str, &str, &str)]) {
    work.write(&format!("{folder}/index.html"), page("Home", "Start."));
    for name in types {
        let members = functions.iter().enumerate().map(|(number, (function, parameter, text))| {
            format!(
                "<a id='a{number}'></a><div class='memitem'><div class='memproto'><table class='memname'><tr>\
                 <td class='memname'>void {name}::{function} </td><td>(</td><td class='paramtype'>{parameter} </td>\
                 <td class='paramname'><em>x</em></td><td>)</td></tr></table></div><div class='memdoc'>{text}</div></div>"
            )
        });
        let content = format!("<h2 class='groupheader'>Functions</h2>{}", members.collect::<String>());
        work.write(
            &format!("{folder}/struct{name}.html"),
            page(&format!("{name} Struct Reference"), &content),
        );
    }
}

fn two_releases() -> Work {
    let (work, notice) = (Work::new(), "<dl class='deprecated'><dt>Deprecated</dt><dd>No.</dd></dl>");
    let old = [("fill", "int", ""), ("drain", "int", ""), ("stir", "int", ""), ("heat", "char*", "Heats.")];
    let new = [("fill", "long", ""), ("stir", "int", notice), ("heat", "char *", "Warms.")];
    release(&work, "old", &["Tank"], &old);
    release(&work, "new", &["Tank", "Vat"], &new);
    work
}

#[test]
fn each_declaration_is_listed_once_and_its_url_lands() {
    let work = Work::with_samples();
    for sample in ["flow", "ledger"] {
        work.run(&format!("{sample} -o {sample}-book --build --api {sample}.json")).ok();
        snapbox::assert_data_eq!(
            work.read(&format!("{sample}.json")),
            snapbox::Data::read_from(
                &in_repository(&format!("tests/api/{sample}.json")),
                Some(snapbox::data::DataFormat::Text)
            )
            .raw()
        );
        for symbol in work.json(&format!("{sample}.json"))["symbols"].as_array().unwrap() {
            let url = symbol["url"].as_str().unwrap();
            let (page, fragment) = url.split_once('#').unwrap_or((url, "mdbook-content"));
            work.read(&format!("{sample}-book/book/{page}")).holds(&[&format!("id=\"{fragment}\"")]);
        }
    }
    let listed = apibook::symbols(&apibook::Options::new(work.path("flow"), "")).unwrap();
    assert_eq!(json!(listed), work.json("flow.json")["symbols"]);
}

#[test]
fn a_topic_s_values_and_inline_members_are_listed_and_a_friend_class_is_not() {
    let work = Work::with_fixture("doxygen-topic-1.18.0");
    work.run("site -o out --api api.json").ok();
    let line = |symbol: &Value| format!("{} {}", symbol["kind"], symbol["name"]).replace('"', "");
    let listed: Vec<_> = work.json("api.json")["symbols"].as_array().unwrap().iter().map(line).collect();
    assert_eq!(
        listed,
        [
            "value io::Both",
            "class io::Box",
            "constructor io::Box::Box",
            "function io::Box::operator==",
            "enum io::Mode",
            "value io::Read",
            "struct io::Result",
            "constructor io::Result::Result",
            "field io::Result::code",
            "method io::Result::ok",
            "enum io::Speed",
            "value io::Speed::Fast",
            "value io::Speed::Slow",
            "value io::Write",
        ]
    );
}

#[test]
fn a_constructor_is_one_without_its_brackets() {
    let work = Work::new();
    let member = "<a id='a1'></a><div class='memitem'><div class='memproto'><table class='memname'><tr>\
                  <td class='memname'>Tank::Tank</td></tr></table></div><div class='memdoc'>Empty.</div></div>";
    work.write("site/structTank.html", page("Tank Struct Reference", member));
    work.run("site -o out --api api.json").ok();
    assert_eq!(records(&work.json("api.json")["symbols"], "Tank::Tank")[0]["kind"], "constructor");
}

#[test]
fn changes_reach_the_report_the_chapter_and_a_file() {
    let work = two_releases();
    work.run("new -o out --since old --report report.json --changes pr.md --build --strict")
        .ok()
        .holds(&["API: 4 added, 1 removed, 1 changed, 1 newly deprecated"]);
    let api = &work.json("report.json")["api"];
    assert_eq!(names(&api["added"]), ["Vat", "Vat::fill", "Vat::heat", "Vat::stir"]);
    assert_eq!(names(&api["removed"]), ["Tank::drain"]);
    assert_eq!(names(&api["deprecated"]), ["Tank::stir"]);
    assert_eq!(records(&api["changed"], "Tank::fill")[0]["old_signature"], "void Tank::fill(int x)");
    work.assert_links_work();
    let text = "## Removed\n\n- `Tank::drain`: `void Tank::drain(int x)`\n\n\
        ## Changed\n\n- [`Tank::fill`](api/Tank.md#fill): `void Tank::fill(int x)` → `void Tank::fill(long x)`\n\n\
        ## Deprecated\n\n- [`Tank::stir`](api/Tank.md#stir): `void Tank::stir(int x)`\n\n\
        ## Added\n\n- [`Vat`](api/Vat.md): `struct Vat`\n";
    work.chapter("api-changes.md").holds(&["# API changes\n", text]);
    work.chapter("SUMMARY.md").holds(&["\n- [API changes](api-changes.md)"]);
    work.read("pr.md").holds(&["# API changes\n", "- `Vat`: `struct Vat`\n"]).lacks(&["]("]);
    work.run("new -o out --since old --changes pr.md --site-url https://example.org/d").ok();
    work.read("pr.md").holds(&["[`Vat`](https://example.org/d/api/Vat.html)"]);
}

#[test]
fn a_job_compares_with_the_file_that_it_then_replaces() {
    let work = two_releases();
    let job = |site: &str, more: &str| {
        work.run(&format!("{site} -o out --api out/api.json --since out/api.json {more}"))
    };
    job("old", "").ok().holds(&["API: 0 added"]);
    let before = work.tree("out");
    job("new", "--fail-on removed --changes pr.md -q").exits(1).holds(&["removed Tank::drain"]);
    job("new", "--check").exits(1);
    assert!(work.tree("out") == before);
    work.read("pr.md").holds(&["Tank::drain"]);
    job("new", "").ok().holds(&["1 removed"]);
    job("new", "--fail-on added,removed,changed,deprecated").ok();
    work.chapter("api-changes.md").holds(&["The API has not changed."]);
}

#[test]
fn another_generator_is_no_change() {
    for (old, new) in [
        ("javadoc-8", "javadoc-25"),
        ("javadoc-11", "javadoc-17"),
        ("doxygen-topic-1.9.1", "doxygen-topic-1.18.0"),
    ] {
        let work = Work::with_fixture(new);
        work.put("old", &Work::with_fixture(old).tree("site"));
        work.run("site -o out --since old --fail-on added,removed,changed,deprecated").ok();
    }
}

#[test]
fn format_1_opens_and_other_files_are_refused() {
    let work = Work::with_samples();
    work.write("old.json", format!("\u{feff}{}", include_str!("../api/format-1.json").replace('\n', "\r\n")));
    work.run("flow -o out --since old.json --fail-on added,removed,changed,deprecated").ok();
    work.write("later.json", r#"{"format": 2, "symbols": 0}"#);
    work.run("flow -o out --since later.json").refused(&["later.json", "format 2"]);
    work.run("flow -o out --since lost").refused(&["cannot compare with lost"]);
    work.run("flow -o out --fail-on removed").refused(&["--since"]);
    work.write("notes.md", "Mine.");
    work.run("flow -o out --api notes.md").refused(&["would overwrite"]);
    work.run("flow -o out --since old.json --changes notes.md").refused(&["would overwrite"]);
    work.run("flow -o fresh --api fresh/book.toml").refused(&["would overwrite"]);
    work.run("flow -o out --api x.json --report x.json").refused(&["a file of their own"]);
    assert_eq!(work.read("notes.md"), "Mine.");
}

#[test]
fn sphinx_finds_an_inventory() {
    let work = Work::with_guide();
    let lines = |input: &str| {
        work.run(&format!("{input} -o out --into {input} --build")).ok();
        let file = &work.tree("out/book")[&format!("{input}/objects.inv")];
        assert!(file.starts_with(b"# Sphinx inventory version 2\n"));
        let packed = file.splitn(5, |byte| *byte == b'\n').last().unwrap();
        std::io::read_to_string(flate2::read::ZlibDecoder::new(packed)).unwrap()
    };
    lines("flow").holds(&["\nflow::Pump cpp:class 1 api/flow/Pump.html -\n"]);
    lines("ledger").holds(&[
        "\norg.example.ledger.side std:label 1 org/example/ledger/Side.html org.example.ledger.Side\n",
    ]);
}

#[test]
fn language_models_get_briefs_and_markdown() {
    let work = Work::with_guide();
    work.run("flow -o out --into flow --llms-txt --build").ok();
    // Another API's build keeps them.
    work.run("ledger -o out --into ledger --build").ok();
    let list = work.read("out/book/flow/llms.txt");
    let (main, optional) = list.split_once("## Optional").unwrap();
    main.holds(&[
        "- [Intro](../intro.md)\n",
        "- [flow::Pump](api/flow/Pump.md): A centrifugal pump.\n",
        "/halt.md): Stops the motor.\n",
    ])
    .lacks(&["indexes/", ".html"]);
    optional.holds(&["indexes/"]);
    assert_eq!(work.read("out/book/flow/api/flow/Pump.md"), work.chapter("flow/api/flow/Pump.md"));
    work.read("out/book/flow/llms-full.txt").holds(&["# Intro\n", "# flow::Pump\n"]);
    work.chapter("flow/llms.txt").holds(&["(api/flow/Pump.html)"]);

    work.run("flow -o plain --plain --llms-txt").ok();
    work.read("plain/llms-full.txt").holds(&["# flow::Pump\n"]);
}
