//! Past a limit the refusal names the file and the limit, and needs less than 2 GB.

use crate::support::{Parts, Work, gzip, page, zip};

const MEMORY_CAP: &str = "-d 2097152";

fn assert_refused(content: &str, options: &str, limit: &str) {
    let work = Work::with_structs(&["Pump"]);
    work.write("site/big.html", page("Big", content));
    work.run_limited(MEMORY_CAP, &format!("site -o out {options}")).refused(&["big.html", limit]);
    assert!(!work.has("out"));
    work.run(&format!("site -o out --keep-going {options}")).ok().holds(&["1 failed-page"]);
}

#[test]
fn deep_nesting_is_refused() {
    for element in ["<div>", "<b>", "<ul><li>", "<table><tr><td>", "<blockquote>"] {
        assert_refused(&element.repeat(100_000), "", "--max-depth");
    }
}

#[test]
fn nesting_below_the_limit_converts() {
    let work = Work::new();
    for (number, element) in
        ["<div><div>", "<ul><li>a", "<blockquote><span>a", "<dl><dd>a"].iter().enumerate()
    {
        work.write(&format!("site/p{number}.html"), page("Deep", &format!("{}bottom", element.repeat(100))));
    }
    work.write("site/index.html", page("Home", &format!("{}bottom", "<div>".repeat(4900))));
    work.run("site -o out --max-depth 5000 --build --strict").ok();
    work.chapter("index.md").holds(&["bottom"]);
}

#[test]
fn huge_spans_and_line_numbers_are_refused() {
    assert_refused(
        "<table><tr><th colspan=999999999 rowspan=999999999>a<td>b<tr><td>c</table>",
        "",
        "--max-growth",
    );
    assert_refused(
        "<div class=fragment><div class=line><span class=lineno>4000000000</span>a</div></div>",
        "",
        "--max-growth",
    );
}

#[test]
fn a_large_page_is_refused() {
    assert_refused(&"word ".repeat(1000), "--max-page-size 4K", "4K (--max-page-size)");
}

#[test]
fn too_many_pages_are_refused() {
    Work::with_structs(&["A", "B"]).run("site -o out --max-pages 2").refused(&["site", "--max-pages"]);
}

#[test]
fn an_archive_that_unpacks_to_too_much_is_refused() {
    let work = Work::new();

    let mut header = tar::Header::new_gnu();
    header.set_path("index.html").unwrap();
    header.set_size(3 << 30);
    header.set_cksum();
    work.write("bomb.tar.gz", [gzip(header.as_bytes()), gzip(&vec![0; 1 << 20]).repeat(3 << 10)].concat());
    work.run_limited(MEMORY_CAP, "bomb.tar.gz -o out").refused(&["bomb.tar.gz", "1G (--max-unpacked-size)"]);

    work.write("bomb.zip", zip(&[("index.html".to_owned(), vec![b' '; 2 << 20])].into()));
    work.run("bomb.zip -o out --max-unpacked-size 1M").refused(&["bomb.zip", "--max-unpacked-size"]);
}
