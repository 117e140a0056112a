//! The manual and the command say the same.

use crate::support::{Parts, Work, in_repository, tree};
use clap::{Args, ValueEnum};
use std::collections::BTreeSet;

fn manual(page: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("docs/{page}"))).unwrap()
}

#[test]
fn the_option_reference_has_each_option_with_its_help_and_default() {
    let reference = manual("options.md");
    let help = String::from_utf8(Work::new().run("--help").0.stdout).unwrap();
    let flags = |text: &str| {
        regex::Regex::new(r"--[a-z][a-z-]+")
            .unwrap()
            .find_iter(text)
            .map(|flag| flag.as_str().to_owned())
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(flags(&reference), flags(&help));

    let mut command = apibook::Options::augment_args(clap::Command::new("apibook"));
    command.build();
    for option in command.get_arguments().filter(|option| option.get_id() != "help") {
        let Some(flag) = option.get_long() else { continue };
        let is_its_row = |line: &&str| {
            line.split('|').nth(1).is_some_and(|cell| flags(cell).contains(&format!("--{flag}")))
        };
        let row = reference.lines().find(is_its_row).expect(flag).replace('`', "");
        row.holds(&[option.get_help().unwrap().to_string().split(" [default").next().unwrap()]);
        for default in option.get_default_values().iter().filter(|default| *default != "false") {
            row.holds(&[default.to_str().unwrap()]);
        }
    }
}

#[test]
fn a_shell_gets_completions() {
    String::from_utf8(Work::new().run("--completions bash").0.stdout)
        .unwrap()
        .holds(&["--release", "mkdocs"]);
}

#[test]
fn each_kind_of_finding_is_explained() {
    for kind in apibook::FindingKind::value_variants() {
        manual("findings.md").holds(&[&format!("| `{kind}` |")]);
    }
}

#[test]
fn the_manual_builds_and_its_links_work() {
    let work = Work::new();
    work.put("out", &tree(&in_repository("docs")));
    let mut book = mdbook_driver::MDBook::load(work.path("out")).unwrap();
    book.config.build.build_dir = "book".into();
    book.build().unwrap();
    work.assert_links_work();
}

#[test]
fn the_terminal_is_quiet_and_plain_on_request() {
    let work = Work::with_structs(&["Pump"]);
    work.replace("site/index.html", "structPump", "lost");
    assert_eq!(work.run("site -o out --quiet").ok(), "");
    let printed = |variable: &str| {
        work.command("site -o out").env_remove("CLICOLOR_FORCE").env(variable, "1").output().unwrap().stderr
    };
    assert!(printed("CLICOLOR_FORCE").contains(&0x1b) && !printed("NO_COLOR").contains(&0x1b));
    assert_eq!(work.run("--version").0.stdout, format!("apibook {}\n", env!("CARGO_PKG_VERSION")).as_bytes());
}
