//! A job that runs again and again on one folder.

use crate::support::{Parts, Work, assert_same, page};
use serde_json::json;
use std::fs;

const RUN: &str = "site -o out";

fn converted() -> Work {
    let work = Work::with_structs(&["Keep", "Gone"]);
    work.run(RUN).ok();
    work
}

#[test]
fn new_time_stamps_touch_no_file() {
    let work = converted();
    let times = || {
        work.tree("out")
            .into_keys()
            .map(|path| fs::metadata(work.path("out").join(path)).unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    let before = times();
    work.replace("site/structKeep.html", "Monday", "Tuesday");
    work.run(RUN).ok().holds(&["0 added, 0 changed, 0 removed"]);
    assert_eq!(times(), before);
}

#[test]
fn the_thread_count_changes_no_byte() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.run("site -o one --threads 1").ok();
    work.run("site -o many --threads 7").ok();
    assert_same(&work.tree("one"), &work.tree("many"));
}

#[test]
fn a_rerun_reports_its_changes_and_equals_a_first_run() {
    let work = converted();
    work.write("out/src/intro.md", "Mine.");
    work.structs(&["Keep", "New"]);
    work.run("site -o out --report report.json").ok().holds(&["removed src/api/Gone.md"]);
    let changes =
        json!({ "added": ["src/api/New.md"], "changed": ["src/index.md"], "removed": ["src/api/Gone.md"] });
    assert_eq!(work.json("report.json")["chapters"], changes);

    work.run("site -o fresh").ok();
    work.write("fresh/src/intro.md", "Mine.");
    assert_same(&work.tree("out"), &work.tree("fresh"));
}

#[test]
fn a_folder_goes_with_its_last_chapter() {
    let work = converted();
    work.write("site/structio_1_1Buf.html", page("io::Buf Struct Reference", "A buffer."));
    work.run(RUN).ok();
    assert!(work.has("out/src/api/io"));
    work.structs(&["Keep"]);
    work.run("site -o out --build").ok();
    assert!(!work.has("out/src/api/io") && !work.has("out/book/api/io"));
}

#[test]
fn an_edited_chapter_is_neither_replaced_nor_removed_without_force() {
    for edited in ["src/api/Keep.md", "src/api/Gone.md"] {
        let work = converted();
        work.write(&format!("out/{edited}"), "My words.");
        let before = work.tree("out");
        work.structs(&["Keep", "New"]);
        work.run(RUN).refused(&[edited, "--force"]);
        assert_same(&work.tree("out"), &before);
        work.run("site -o out --force").ok();
        work.chapter("api/Keep.md").holds(&["About Keep."]);
        assert!(!work.has("out/src/api/Gone.md"));
    }
}

#[test]
fn a_hand_written_file_in_the_way_is_never_replaced() {
    let work = converted();
    work.write("out/src/api/New.md", "My words.");
    work.structs(&["Keep", "New"]);
    work.run("site -o out --force").refused(&["src/api/New.md"]);
    assert_eq!(work.chapter("api/New.md"), "My words.");
}

#[test]
fn line_ends_from_a_checkout_are_no_edit() {
    let work = converted();
    for path in
        work.tree("out").keys().filter(|path| !path.ends_with(".inv")).map(|path| format!("out/{path}"))
    {
        work.write(&path, work.read(&path).replace('\n', "\r\n"));
    }
    work.run("site -o out --check").ok();
    work.structs(&["Keep", "New"]);
    work.run(RUN).ok().holds(&["1 added, 1 changed, 1 removed"]);
}

#[test]
fn own_settings_and_entries_survive() {
    let work = converted();
    work.replace("out/book.toml", "title = \"Demo\"", "title = \"Mine\" # chosen\nauthors = [\"Us\"]");
    work.replace("out/book.toml", "[\"theme/apibook.css\"]", "[\"theme/apibook.css\", \"mine.css\"]");
    work.replace("out/src/SUMMARY.md", "<!-- apibook:start", "- [Intro](intro.md)\n\n<!-- apibook:start");
    work.replace("out/src/SUMMARY.md", "apibook:end -->", "apibook:end -->\n\n- [Last](last.md)");
    for path in ["src/intro.md", "src/last.md", "mine.css"] {
        work.write(&format!("out/{path}"), "Mine.");
    }
    work.structs(&["Keep", "New"]);
    work.run("site -o out --build --strict").ok();
    work.read("out/book.toml")
        .holds(&["title = \"Mine\" # chosen\nauthors", "\"mine.css\"", "/structNew.html"])
        .lacks(&["Gone"]);
    work.chapter("SUMMARY.md").holds(&["[Intro]", "[New]", "[Last]"]).lacks(&["Gone"]);
    work.read("out/book/toc.html").holds(&["intro.html", "api/New.html", "last.html"]);
}

#[test]
fn an_edit_between_the_markers_stops_the_run() {
    let work = converted();
    work.replace("out/src/SUMMARY.md", "[Keep]", "[Kept]");
    work.run(RUN).refused(&["SUMMARY.md", "--force"]);
}

#[test]
fn a_folder_with_other_content_is_refused() {
    let work = Work::with_structs(&["Keep"]);
    work.write("out/.gitignore", "*.tmp");
    work.write("out/apibook.toml", "");
    work.write("out/notes.txt", "Mine.");
    let before = work.tree("out");
    work.run("site -o out --force").refused(&["notes.txt"]);
    assert_same(&work.tree("out"), &before);
    fs::remove_file(work.path("out/notes.txt")).unwrap();
    work.run(RUN).ok();
    assert_eq!(work.read("out/.gitignore"), "*.tmp\n/book/\n");
}

#[test]
fn a_site_that_is_empty_or_has_halved_is_refused() {
    let work = Work::with_structs(&["A", "B", "C", "D"]);
    work.run(RUN).ok();
    let before = work.tree("out");
    work.write("empty/readme.txt", "");
    work.run("empty -o out --allow-shrink").refused(&["no pages in empty"]);
    work.structs(&["A"]);
    work.run(RUN).refused(&["2 pages", "had 5", "--allow-shrink"]);
    assert_same(&work.tree("out"), &before);
    work.run("site -o out --allow-shrink").ok();
}

#[test]
fn check_tells_whether_a_run_would_change_anything() {
    let work = converted();
    work.run("site -o out --check").ok().holds(&["up to date"]);
    let before = work.tree("out");
    work.structs(&["Keep", "New"]);
    work.run("site -o out --check")
        .exits(1)
        .holds(&["would add src/api/New.md", "would remove src/api/Gone.md"]);
    assert_same(&work.tree("out"), &before);
    work.run("site -o absent --check").exits(1);
    assert!(!work.has("absent"));
}

#[test]
fn strict_fails_on_kinds_that_are_not_allowed() {
    let work = Work::new();
    work.write(
        "site/index.html",
        page("Home", "<a href='lost.html'>Lost</a> <img src='lost.png' alt='a map'>"),
    );
    work.run("site -o out --strict --allow dead-link --report report.json").exits(1);
    assert!(!work.has("out"));
    let report = work.json("report.json");
    let findings = report["findings"].as_array().unwrap();
    let listed: Vec<_> =
        findings.iter().map(|each| json!([each["kind"], each["page"], each["detail"]])).collect();
    assert_eq!(
        json!(listed),
        json!([["dead-link", "index.html", "lost.html"], ["missing-picture", "index.html", "lost.png"]])
    );
    assert_eq!(findings[0]["hint"], apibook::FindingKind::DeadLink.hint());
    assert_eq!(report["outcome"], "rejected");

    work.run("site -o out --strict --allow dead-link,missing-picture").ok();
    work.chapter("index.md").holds(&["\nLost a map\n"]);
}

#[test]
fn a_failed_run_changes_nothing() {
    let work = converted();
    work.run("site -o out --build").ok();
    let before = work.tree("out");
    work.structs(&["Keep", "New"]);
    work.write("site/broken.html", b"\0\x01\x02");
    work.run("site -o out --build --report report.json").refused(&["broken.html", "--keep-going"]);
    assert_eq!(work.json("report.json")["findings"][0]["kind"], "failed-page");
    assert_same(&work.tree("out"), &before);

    // Here the chapters are already in place when the build fails.
    work.replace("out/src/SUMMARY.md", "# Summary", "# Summary\n\n[Absent](absent.md)");
    let before = work.tree("out");
    work.run("site -o out --build --keep-going").refused(&["absent.md"]);
    assert_same(&work.tree("out"), &before);

    work.write("out/src/absent.md", "Here.");
    work.run("site -o out --build --keep-going").ok().holds(&["1 failed-page"]);
    assert!(work.has("out/book/api/New.html") && !work.has("out/book/api/Gone.html"));
}

#[test]
fn a_page_that_is_cut_off_or_empty_replaces_no_chapter() {
    let work = Work::with_samples();
    work.run("flow -o out").ok();
    let (before, whole) = (work.tree("out"), work.read("flow/sizing.html"));
    for length in (0..whole.rfind("</body").unwrap()).step_by(173) {
        work.write("flow/sizing.html", &whole.as_bytes()[..whole.floor_char_boundary(length)]);
        work.run("flow -o out").refused(&["sizing.html", if length == 0 { "empty" } else { "cut off" }]);
    }
    assert_same(&work.tree("out"), &before);
}

#[test]
fn a_site_whose_footer_never_closes_its_pages_is_whole() {
    let work = Work::with_structs(&["A", "B", "C"]);
    work.run(RUN).ok();
    for footer in ["", "<div class=footer>Made at 12:00"] {
        work.structs(&["A", "B", "C"]);
        for path in work.tree("site").keys() {
            work.replace(&format!("site/{path}"), "</body></html>", footer);
        }
        work.run("site -o out --check").ok();
        let page = work.read("site/structA.html");
        work.write("site/structA.html", page.split(" A.</p>").next().unwrap());
        work.run(RUN).refused(&["structA.html", "cut off"]);
    }
}

#[test]
fn the_report_is_checked_first_and_overwrites_nothing() {
    let work = Work::with_structs(&["Pump"]);
    let site = work.tree("site");
    for report in ["absent/report.json", "site/index.html", "site", "out/book.toml", "out/book/index.html"] {
        work.run(&format!("site -o out --build --report {report}")).refused(&["report"]);
        assert!(!work.has("out"), "{report}");
    }
    assert_same(&work.tree("site"), &site);

    work.replace("site/index.html", "structPump", "lost");
    work.run("site -o out --strict --report out/report.json").exits(1);
    assert_eq!(work.json("out/report.json")["outcome"], "rejected");
    work.run(RUN).ok();
    work.run("site -o out --report out/src/index.md").refused(&["would overwrite"]);
}
