//! Links from the chapters that people wrote.

use crate::support::{APIBOOK, Parts, Work};

const GUIDE: &str = "# Intro\n\n\
    [`Pump`], [`Pump::start(double)`][], [the side][ledger.Side#DEBIT], [`flow::Pump::start()`] and [an account][Account].\n\n\
    [1], [x], a[i][j], [`--flag`], [e.g.] and `[`Pump`]`.\n";

fn with_both_apis(more: &str) -> Work {
    let work = Work::with_guide();
    work.run("ledger -o out --into ledger").ok();
    work.write("out/src/intro.md", format!("{GUIDE}{more}"));
    work
}

fn assert_linked(work: &Work) {
    work.assert_links_work();
    work.read("out/book/intro.html").holds(&[
        "<a href=\"flow/api/flow/Pump.html\"><code>Pump</code></a>",
        "<code>Pump::start(double)</code></a>, ",
        "<a href=\"ledger/org/example/ledger/Side.html#debit\">the side</a>",
        "<code>flow::Pump::start()</code></a>",
        "Account.html\">an account</a>",
        "[1], [x], a[i][j], [<code>--flag</code>], [e.g.] and",
    ]);
    assert_eq!(work.chapter("intro.md"), GUIDE);
}

#[test]
fn names_become_links_in_our_build() {
    for settings in ["", "[output.html]\nhash-files = false\nprint.enable = false\n"] {
        let work = Work::with_guide();
        // No such command is installed, and none is needed.
        work.append(
            "out/book.toml",
            &format!("[preprocessor.apibook]\ncommand = 'absent --preprocess'\n{settings}"),
        );
        work.run("ledger -o out --into ledger").ok();
        work.write("out/src/intro.md", GUIDE);
        work.run("flow -o out --into flow --build --strict").ok();
        assert_linked(&work);
    }
}

#[test]
fn names_become_links_in_stock_mdbook() {
    let work = with_both_apis("");
    work.run("flow -o out --into flow").ok();
    work.append(
        "out/book.toml",
        &format!("\n[preprocessor.apibook]\ncommand = \"'{APIBOOK}' --preprocess\"\n"),
    );
    mdbook_driver::MDBook::load(work.path("out")).unwrap().build().unwrap();
    assert_linked(&work);
}

#[test]
fn a_link_that_leads_nowhere_names_its_file_and_line() {
    let work = with_both_apis(
        "\n[`Pump::strat`]\n[`rate`]\n[`Pump::start(char)`]\n\
        [a](flow/api/flow/Pump.md#lost) [b](flow/api/Lost.md) [c](#lost) [d](ledger/index.md#lost)\n\
        [ok](#intro) [ok](flow/api/flow/Pump.html#flowpump) [ok](https://example.org/a.md) [ok](ledger/org/example/ledger/Side.md#debit)\n",
    );
    work.run("flow -o out --into flow --strict --report report.json").exits(1);
    let findings = work.json("report.json")["findings"].take();
    let lines = findings
        .as_array()
        .unwrap()
        .iter()
        .map(|each| ["page", "kind", "detail"].map(|key| each[key].as_str().unwrap()).join(" | "));
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            "src/intro.md | unknown-name | line 7: no symbol is named Pump::strat; did you mean flow::Pump::start?",
            "src/intro.md | unknown-name | line 8: rate could be flow::Pump::rate or flow::Source::rate",
            "src/intro.md | unknown-name | line 9: no symbol is named Pump::start(char); did you mean flow::Pump::start(double) or flow::Pump::start(Mode, int *)?",
            "src/intro.md | dead-guide-link | line 10: #lost leads to no anchor",
            "src/intro.md | dead-guide-link | line 10: flow/api/Lost.md leads to no chapter",
            "src/intro.md | dead-guide-link | line 10: flow/api/flow/Pump.md#lost leads to no anchor",
            "src/intro.md | dead-guide-link | line 10: ledger/index.md#lost leads to no anchor"
        ]
    );
}

#[test]
fn an_example_or_a_restated_declaration_does_not_take_a_name_from_the_api() {
    let work = Work::with_guide();
    let guide = "# Intro\n\n[`halt`] [`Pump::rate`]\n\n## halt\n\n```cpp\npump.halt();\n```\n\n## rate\n\n```cpp\ndouble flow::Pump::rate()\n```\n";
    work.write("out/src/intro.md", guide);
    work.run("flow -o out --into flow --build --strict").ok();
    work.read("out/book/intro.html").holds(&["Pump/halt.html#halt", "Pump/rate.html#rate"]);
}
