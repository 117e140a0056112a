//! `--release` publishes releases side by side.

use crate::support::{Parts, Work, assert_same};

fn publish(work: &Work, release: &str, structs: &[&str]) {
    std::fs::remove_dir_all(work.path("site")).unwrap();
    work.structs(structs);
    work.run(&format!("site -o out --release {release} --strict --site-url https://example.org/docs/")).ok();
}

fn listed(work: &Work) -> String {
    work.json("out/book/versions.json").to_string()
}

#[test]
fn each_release_leaves_the_others_alone_and_the_top_leads_to_the_newest() {
    let work = Work::with_structs(&["Pump"]);
    work.write("out/book/.git/HEAD", "ref");
    work.write("out/book/notes.txt", "mine");
    publish(&work, "9.0", &["Pump", "Old"]);
    let first = work.tree("out/book/9.0");
    publish(&work, "11.0", &["Pump", "New"]);
    // A fix to an older line, and a preview.
    publish(&work, "10.0", &["Pump", "Old"]);
    publish(&work, "12.0-rc1", &["Pump", "Next"]);

    assert_same(&work.tree("out/book/9.0"), &first);
    let entry = |name: &str, aliases: &[&str]| serde_json::json!({ "version": name, "title": name, "aliases": aliases });
    let meant = [entry("12.0-rc1", &[]), entry("11.0", &["latest"]), entry("10.0", &[]), entry("9.0", &[])];
    assert_eq!(work.json("out/book/versions.json"), serde_json::json!(meant));
    for (stub, target) in [
        ("index.html", "11.0/index.html"),
        ("latest/api/Pump.html", "../../11.0/api/Pump.html"),
        ("structPump.html", "11.0/structPump.html"),
        ("structOld.html", "10.0/structOld.html"),
    ] {
        work.read(&format!("out/book/{stub}")).holds(&[&format!("href=\"{target}\"")]);
    }
    assert!(!work.has("out/book/latest/api/Old.html") && !work.has("out/book/api/Next.html"));
    assert_eq!(work.tree("out/book/latest")["objects.inv"], work.tree("out/book/11.0")["objects.inv"]);
    work.read("out/book/404.html").holds(&["<base href=\"/docs/11.0/\">"]);
    assert_eq!([work.read("out/book/.git/HEAD"), work.read("out/book/notes.txt")], ["ref", "mine"]);
    work.run("site -o out --release 12.0-rc1 --check --site-url https://example.org/docs/").ok();
}

#[test]
fn a_book_with_no_releases_becomes_the_top_of_the_site() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out --build").ok();
    work.run("-o out --release 1.0").ok();
    work.read("out/book/api/Pump.html").holds(&["href=\"../1.0/api/Pump.html\""]);
    assert!(!work.has("out/book/book.js") && work.has("out/book/1.0/book.js"));
}

#[test]
fn the_list_keeps_a_persons_title_and_follows_the_folders() {
    let work = Work::with_structs(&["Pump"]);
    ["1", "2", "3"].iter().for_each(|release| publish(&work, release, &["Pump"]));
    work.replace("out/book/versions.json", "\"title\": \"1\"", "\"title\": \"1 (LTS)\"");
    std::fs::remove_dir_all(work.path("out/book/3")).unwrap();
    publish(&work, "2", &["Pump"]);
    listed(&work).holds(&["1 (LTS)"]);
    assert!(!listed(&work).contains('3'));
    work.read("out/book/index.html").holds(&["2/index.html"]);

    std::fs::remove_file(work.path("out/book/versions.json")).unwrap();
    publish(&work, "2", &["Pump"]);
    listed(&work).holds(&["\"version\":\"1\""]);
}

#[test]
fn a_run_that_would_damage_the_site_is_refused() {
    let work = Work::with_structs(&["Pump"]);
    publish(&work, "v1", &["Pump"]);
    let before = work.tree("out");
    work.run("site -o out --build").refused(&["--release NAME"]);
    work.run("site -o out --release api").refused(&["already has pages under api"]);
    work.run("site -o out --release V1").refused(&["letter case"]);
    work.run("site -o out --release latest").refused(&["always leads to the newest"]);
    work.run("site -o out --release ../up").refused(&["not a plain folder name"]);
    work.run("site -o out --release 2 --plain").refused(&["--plain writes no book"]);
    assert_same(&work.tree("out"), &before);
    work.write("out/book/versions.json", "<<<<<<<");
    work.run("site -o out --release 2").refused(&["versions.json"]);
}
