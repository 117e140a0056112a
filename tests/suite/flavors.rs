//! One page in each flavor of plain Markdown. tests/flavors/ builds the samples with the real programs.

use crate::support::{Parts, Work, page};

const CONTENT: &str = r##"<h2>_Use</h2>
<p>List&lt;T&gt; at http://example.org/~bob/_notes.html, {x} or std::max:min for $5 or &amp;#[x].<br/>#1 is \(a&lt;b\).</p>
<ul><li>One<ol><li>Two</li></ol></li></ul>
<dl class="section warning"><dt>Warning</dt><dd>Hot.</dd></dl>
<dl class="deprecated"><dt>Deprecated</dt><dd>See <a href="structPump.html">Pump</a>.</dd></dl>
<table class="doxtable"><tr><th>Sign</th></tr><tr><td><code>a|b</code></td></tr></table>"##;

fn chapter(flavor: &str, path: &str) -> (Work, String) {
    let work = Work::with_structs(&["Pump"]);
    work.write("site/guide.html", page("Guide", CONTENT));
    work.run(&format!("site -o out --plain --clean --strict --flavor {flavor}")).ok();
    let text = work.read(&format!("out/{path}"));
    (work, text)
}

#[test]
fn github() {
    snapbox::assert_data_eq!(
        chapter("github", "pages/guide.md").1,
        snapbox::file!["../flavors/github.md"].raw()
    );
}

#[test]
fn mkdocs() {
    let (work, text) = chapter("mkdocs", "docs/pages/guide.md");
    snapbox::assert_data_eq!(text, snapbox::file!["../flavors/mkdocs.md"].raw());
    work.read("out/mkdocs.yml").holds(&["- \"Guide\": \"pages/guide.md\"", "pymdownx.superfences"]);
}

#[test]
fn docusaurus() {
    let (work, text) = chapter("docusaurus", "docs/pages/guide.md");
    snapbox::assert_data_eq!(text, snapbox::file!["../flavors/docusaurus.md"].raw());
    work.read("out/sidebars.js").holds(&["{ type: \"doc\", label: \"Guide\", id: \"pages/guide\" }"]);
}

#[test]
fn docusaurus_neither_hides_a_chapter_nor_takes_it_for_its_folder() {
    let work = Work::with_structs(&["_Private", "Api"]);
    work.run("site -o out --plain --flavor docusaurus").ok();
    assert!(work.has("out/docs/api/~_Private.md"));
    work.read("out/docs/api/Api.md").holds(&["slug: \"Api\""]);
}

#[test]
fn another_flavor_replaces_the_last() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out --plain").ok();
    work.run("site -o out --plain --flavor mkdocs").ok();
    assert!(work.has("out/docs/api/Pump.md") && !work.has("out/api") && !work.has("out/SUMMARY.md"));
    work.run("site -o out --flavor mkdocs").refused(&["--flavor needs --plain"]);
}
