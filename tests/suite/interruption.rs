//! Runs that are killed, that fill the disk, or that meet another run.

use crate::support::{Parts, Run, Tree, Work, assert_same};
use std::process::Stdio;
use std::time::Instant;

const BUILD: &str = "site -o out --build -q";

/// mdBook starts a preprocessor once the new chapters are in place.
const KILLER: &str = "[preprocessor.kill]\ncommand = \"sh -c 'kill -9 $PPID'\"\n";

/// A site with a built book, whose pages then change; and the project before and after the next run.
fn outdated() -> (Work, Tree, Tree) {
    let work = Work::with_structs(&["A", "B", "C"]);
    work.run(BUILD).ok();
    work.structs(&["A", "C", "D", "E"]);
    work.replace("site/structA.html", "About A.", "More on A.");
    work.run("site -o fresh --build").ok();
    let (old, new) = (work.tree("out"), work.tree("fresh"));
    (work, old, new)
}

fn book(project: &Tree) -> Tree {
    project
        .iter()
        .filter(|(path, _)| path.starts_with("book/"))
        .map(|(path, bytes)| (path.clone(), bytes.clone()))
        .collect()
}

#[test]
fn after_a_kill_a_whole_book_is_there_and_the_next_run_finishes() {
    const MOMENTS: u32 = 12;
    let (work, old, new) = outdated();
    let start = Instant::now();
    work.run(BUILD).ok();
    let length = start.elapsed();
    for moment in 0..MOMENTS {
        std::fs::remove_dir_all(work.path("out")).unwrap();
        work.put("out", &old);
        let mut run = work.command(BUILD).spawn().unwrap();
        // Denser at the start, where the chapters are moved in.
        std::thread::sleep(length * moment * moment / (MOMENTS * (MOMENTS - 2)));
        run.kill().unwrap();
        run.wait().unwrap();
        let left = book(&work.tree("out"));
        let is_whole =
            |(path, page): (&String, &Vec<u8>)| [old.get(path), new.get(path)].contains(&Some(page));
        assert!(left.iter().filter(|(path, _)| !path.ends_with(".json")).all(is_whole));
        assert!(book(&old).keys().filter(|path| new.contains_key(*path)).all(|path| left.contains_key(path)));
        work.run(BUILD).ok();
        assert_same(&work.tree("out"), &new);
    }
}

#[test]
fn the_files_of_a_killed_run_are_not_taken_for_edits() {
    let (work, old, _) = outdated();

    work.replace("out/book.toml", "[build]", &format!("{KILLER}[build]"));
    assert_eq!(work.run(BUILD).0.status.code(), None);
    work.chapter("api/A.md").holds(&["More on A."]);
    assert_same(&book(&work.tree("out")), &book(&old));

    work.replace("out/book.toml", KILLER, "");
    work.structs(&["A", "B", "F"]);
    work.run(BUILD).ok();
    work.run("site -o fresh --build").ok();
    assert_same(&work.tree("out/src"), &work.tree("fresh/src"));
    assert_same(&work.tree("out/book"), &work.tree("fresh/book"));
}

#[test]
fn a_kill_between_any_two_moves_is_mended() {
    let (work, old, new) = outdated();
    work.replace("out/book.toml", "[build]", &format!("{KILLER}[build]"));
    work.run(BUILD);
    let journal =
        work.tree("out/.apibook-work").into_iter().filter(|(path, _)| path == "journal.json").collect();
    // Each file in turn is the only one that has been moved in.
    for moved in new.keys().filter(|path| !path.starts_with("book/") && old.get(*path) != new.get(*path)) {
        std::fs::remove_dir_all(work.path("out")).unwrap();
        work.put("out", &old);
        work.put("out/.apibook-work", &journal);
        work.write(&format!("out/{moved}"), &new[moved]);
        work.run(BUILD).ok();
        assert_same(&work.tree("out"), &new);
    }
}

#[test]
fn a_first_run_into_a_book_is_mended_after_a_kill_at_any_move() {
    const INTO: &str = "ledger -o out --into api";
    let work = Work::with_guide();
    let old = work.tree("out");
    work.append("out/book.toml", KILLER);
    work.run(&format!("{INTO} --build"));
    let journal = work.read("out/.apibook-work/journal.json");
    let reset = || {
        std::fs::remove_dir_all(work.path("out")).unwrap();
        work.put("out", &old);
    };
    reset();
    work.run(INTO).ok();
    let new = work.tree("out");
    for moved in
        ["apibook-manifest.json", "book.toml", "src/SUMMARY.md", "src/api/index.md", "theme/apibook.js"]
    {
        reset();
        work.write("out/.apibook-work/journal.json", &journal);
        work.write(&format!("out/{moved}"), &new[moved]);
        work.run(INTO).ok();
        assert_same(&work.tree("out"), &new);
    }
}

#[test]
fn a_full_disk_changes_nothing() {
    let (work, old, new) = outdated();
    // Room for nothing, for the chapters but not the manifest, and for all but the built book.
    for blocks in [0, 1, 40] {
        work.run_limited(&format!("-f {blocks}"), BUILD).refused(&["cannot"]);
        assert_same(&work.tree("out"), &old);
    }
    work.run(BUILD).ok();
    assert_same(&work.tree("out"), &new);
}

#[test]
fn two_runs_on_one_folder_take_turns() {
    let (work, _, new) = outdated();
    let held = std::fs::File::open(work.path("out")).unwrap();
    held.lock().unwrap();
    let mut runs: Vec<_> =
        (0..3).map(|_| work.command("site -o out --build").stderr(Stdio::piped()).spawn().unwrap()).collect();
    for run in &mut runs {
        let mut first = [0; 7];
        std::io::Read::read_exact(run.stderr.as_mut().unwrap(), &mut first).unwrap();
        assert_eq!(&first, b"Waiting");
    }
    assert!(!work.has("out/src/api/D.md"));
    held.unlock().unwrap();
    let printed: Vec<_> = runs.into_iter().map(|run| Run(run.wait_with_output().unwrap()).ok()).collect();
    assert_eq!(printed.iter().filter(|text| text.contains("0 added, 0 changed, 0 removed")).count(), 2);
    assert_same(&work.tree("out"), &new);
}
