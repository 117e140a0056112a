//! apibook.toml, and the files that a released version wrote or read.

use crate::support::{Parts, Work, in_repository, tree};

#[test]
fn the_config_holds_the_whole_job_and_flags_override_it() {
    let work = Work::with_structs(&["Pump"]);
    work.write(
        "apibook.toml",
        "\u{feff}inputs = [\"site\"]\r\noutput = \"out\"\r\ntitle = \"Pumps\"\r\nllms-txt = true\r\n",
    );
    work.run("").ok().holds(&["Using apibook.toml"]);
    work.read("out/src/llms.txt").holds(&["# Pumps"]);
    work.run("--title Valves --llms-txt=false").ok();
    work.read("out/book.toml").holds(&["title = \"Valves\""]);
    assert!(!work.has("out/src/llms.txt"));
}

#[test]
fn paths_count_from_the_config() {
    let work = Work::with_structs(&["Pump"]);
    work.write("out/apibook.toml", "inputs = [\"../site\"]");
    work.run("--config out/apibook.toml").ok();
    work.run("-o out --check").ok();
    work.chapter("api/Pump.md").holds(&["About Pump."]);
}

#[test]
fn a_wrong_config_names_its_fault() {
    let work = Work::new();
    for (config, message) in [
        ("titel = \"x\"", "unknown key `titel`; did you mean `title`?"),
        ("strict = \"yes\"", "strict"),
        ("skip = [\"listing\"]", "listings"),
        ("\n\ntitle = ", "line 3"),
        ("format = 2", "format 2"),
    ] {
        work.write("apibook.toml", config);
        work.run("").refused(&["apibook.toml", message]);
    }
}

#[test]
fn a_config_of_format_1_opens_whole() {
    let path = in_repository("tests/fixtures/format-1/every-key.toml");
    let read = serde_json::to_value(apibook::Options::from_file(&path).unwrap()).unwrap();
    let mut written: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
    written.remove("format");
    let folder = format!("{}{}", path.parent().unwrap().display(), std::path::MAIN_SEPARATOR);
    let folder = serde_json::to_string(&folder).unwrap();
    for (key, value) in written {
        assert_eq!(
            read[&key].to_string().replace(folder.trim_matches('"'), ""),
            serde_json::to_string(&value).unwrap(),
            "{key}"
        );
    }
}

#[test]
fn a_project_of_format_1_opens_whole() {
    let work = Work::with_structs(&["Keep", "New"]);
    work.put("out", &tree(&in_repository("tests/fixtures/format-1/project")));
    work.replace("out/src/api/Keep.md", "About", "All about");
    work.replace("out/book.toml", "[book]", "[book]\ndescription = \"Mine\"");
    work.run("site -o out").refused(&["edited by hand: src/api/Keep.md;"]);
    work.run("site -o out --force").ok().holds(&["removed src/api/Gone.md"]);
    work.read("out/book.toml").holds(&["Mine"]).lacks(&["Gone"]);
}

#[test]
fn a_project_of_format_2_opens_whole() {
    let work = Work::with_structs(&["Keep", "New"]);
    work.put("out", &tree(&in_repository("tests/fixtures/format-2/project")));
    work.replace("out/src/more/api/Keep.md", "About", "All about");
    work.run("site -o out").ok().holds(&["removed src/api/Gone.md"]);
    work.run("site -o out --into more").refused(&["edited by hand: src/more/api/Keep.md;"]);
    work.run("site -o out --into more --force").ok();
    work.read("out/book.toml").lacks(&["Gone"]);
}

#[test]
fn a_manifest_from_a_later_version_is_refused() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out").ok();
    work.replace("out/apibook-manifest.json", "\"format\": 2", "\"format\": 3");
    work.run("site -o out --force").refused(&["apibook-manifest.json", "format 3"]);
}
