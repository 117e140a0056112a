//! Several APIs in one book, each of which stands alone.

use crate::support::{Parts, Work, assert_same, in_repository, tree};

const CPP: &str = "flow -o out --into cpp";
const JAVA: &str = "ledger -o out --into java";

#[test]
fn each_api_keeps_its_chapters_entries_and_redirects() {
    for first in [CPP, "flow -o out --into cpp --clean"] {
        let work = Work::with_guide();
        work.run(first).ok();
        let cpp = work.tree("out/src/cpp");
        work.run(&format!("{JAVA} --build --strict")).ok();
        assert_same(&work.tree("out/src/cpp"), &cpp);
        work.read("out/book/toc.html").holds(&["intro.html", "cpp/index.html", "java/index.html"]);
        work.read("out/theme/apibook.js").holds(&["\"folder\":\"cpp/\"", "\"folder\":\"java/\"", "density"]);
        assert_eq!(work.has("out/book/cpp/classflow_1_1Pump.html"), first == CPP);
        work.run(&format!("{JAVA} --check")).ok();
    }
}

#[test]
fn runs_in_turn_leave_each_other_up_to_date() {
    let work = Work::with_guide();
    work.write("frame/theme/apibook.css", "main { color: red }");
    for run in [
        &format!("{CPP} --template frame"),
        JAVA,
        &format!("{CPP} --template frame --check"),
        &format!("{JAVA} --check"),
    ] {
        work.run(run).ok();
    }
    assert_eq!(work.read("out/theme/apibook.css"), "main { color: red }");
}

#[test]
fn an_api_can_join_a_book_of_ours() {
    let work = Work::with_samples();
    work.run("flow -o out").ok();
    work.run(JAVA).ok();
    work.run("flow -o out --check").ok();
    work.read("out/book.toml").holds(&["title = \"Flow"]);
    work.run("flow -o out --into api/flow").refused(&["belongs to another API"]);
    work.run("flow -o out --plain").refused(&["java/", "leave --plain out"]);
}

#[test]
fn removing_an_api_leaves_the_book_as_it_would_be_without_it() {
    let work = Work::with_guide();
    let alone = work.tree("out");
    work.run(CPP).ok();
    let with_one = work.tree("out");
    work.run(JAVA).ok();
    work.run("-o out --into java --remove").ok();
    assert_same(&work.tree("out"), &with_one);
    work.run("-o out --into java --remove").refused(&["no API under java/"]);
    work.run("-o out --into cpp --remove").ok();
    assert_same(&work.tree("out"), &alone);
}

#[test]
fn another_mode_never_takes_over_a_persons_book() {
    let work = Work::with_guide();
    work.run(CPP).ok();
    let before = work.tree("out");
    for run in ["flow -o out --force", "flow -o out --plain --force"] {
        work.run(run).refused(&["give --into cpp"]);
    }
    assert_same(&work.tree("out"), &before);

    work.run("flow -o own").ok();
    work.run("flow -o own --plain").ok();
    work.run("flow -o fresh --plain").ok();
    assert_same(&work.tree("own"), &work.tree("fresh"));
    work.append("own/SUMMARY.md", "- [Mine](mine.md)\n");
    work.run("flow -o own").refused(&["SUMMARY.md", "give --plain"]);
}

#[test]
fn the_shrink_guard_counts_each_input() {
    let work = Work::with_samples();
    work.structs(&["A", "B", "C", "D"]);
    work.run("flow site -o out").ok();
    work.structs(&["A"]);
    work.run("flow site -o out").refused(&["the input site has 2 pages", "had 5"]);
    work.run("flow -o out").refused(&["more inputs (flow, site)"]);
}

#[test]
fn parts_are_named_as_they_were_written() {
    let work = Work::with_samples();
    work.put("job/html", &work.tree("flow"));
    work.write("job/apibook.toml", "inputs = ['html', '../ledger']\noutput = 'out'");
    work.run("--config job/apibook.toml").ok();
    assert!(work.has("job/out/src/html/index.md") && work.has("job/out/src/ledger/index.md"));
    assert!(work.command("--check").current_dir(work.path("job")).output().unwrap().status.success());
    work.append("job/apibook.toml", "\nname = ['html=cpp']");
    work.run("--config job/apibook.toml").ok();
    assert!(work.has("job/out/src/cpp/index.md") && !work.has("job/out/src/html"));
    work.run("flow ledger -o out --name flow=a --name ledger=A").refused(&["two inputs"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("job", work.path("latest")).unwrap();
        work.run("latest/html ledger -o out").ok();
        assert!(work.has("out/src/latest/index.md"));
    }
}

#[test]
fn a_manifest_of_format_1_knows_its_into_folder() {
    let work = Work::with_samples();
    work.put("out", &tree(&in_repository("tests/fixtures/format-1/into")));
    work.structs(&["Keep", "New"]);
    work.run("site -o out").refused(&["give --into ref/c"]);
    work.run(JAVA).ok();
    work.replace("out/text/ref/c/api/Keep.md", "About", "All about");
    work.run("site -o out --into ref/c").refused(&["edited by hand: text/ref/c/api/Keep.md;"]);
    work.run("site -o out --into ref/c --force --build --strict")
        .ok()
        .holds(&["removed text/ref/c/api/Gone.md"]);
    assert_eq!(work.read("out/text/SUMMARY.md").matches("(ref/c/index.md)").count(), 1);
    work.read("out/book.toml").lacks(&["Gone"]);
}

#[test]
fn a_merge_conflict_in_the_manifest_is_mended_by_force() {
    let work = Work::with_structs(&["Keep", "Theirs"]);
    work.run("site -o theirs").ok();
    work.structs(&["Keep", "Ours"]);
    work.run("site -o out").ok();
    let [ours, theirs] = ["out", "theirs"].map(|side| work.read(&format!("{side}/apibook-manifest.json")));
    work.write("out/apibook-manifest.json", format!("<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> main\n"));
    work.write("out/src/api/Theirs.md", work.read("theirs/src/api/Theirs.md"));
    work.run("site -o out").refused(&["merge conflict", "--force"]);
    work.run("site -o out --force").ok().holds(&["removed src/api/Theirs.md"]);
    assert_eq!(work.read("out/apibook-manifest.json"), ours);
}

#[test]
fn a_persons_chapter_wins_over_a_redirect() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out").ok();
    work.write("out/src/structPump.md", "Mine.");
    work.append("out/src/SUMMARY.md", "\n- [Mine](structPump.md)\n");
    work.run("site -o out --build --strict").ok();
    assert_eq!(work.shown("structPump.html", ""), "Mine.");
}

#[test]
fn only_chapters_that_a_run_owns_say_so() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out").ok();
    assert!(work.chapter("api/Pump.md").starts_with("<!-- Generated by apibook from Doxygen's HTML."));
    work.run("site -o out --clean").ok();
    assert!(work.chapter("api/Pump.md").starts_with("# Pump\n"));
}
