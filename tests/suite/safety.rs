//! Input that other people made: nothing leaks in, nothing is damaged, and nothing in it runs.

use crate::support::{Parts, Work, assert_same, page, zip};

fn everything_in(work: &Work, folder: &str) -> String {
    work.tree(folder).values().map(|bytes| String::from_utf8_lossy(bytes)).collect()
}

#[test]
fn nothing_outside_the_input_is_read() {
    let work = Work::new();
    work.write("secret.png", "SECRET");
    work.write("secret.html", page("Secret", "SECRET"));
    let absolute = work.path("secret.png").display().to_string();
    let sources = [
        "../secret.png",
        "..%2Fsecret.png",
        "..\\secret.png",
        &absolute,
        &format!("file://{absolute}"),
        "link.png",
        "up/secret.png",
        "own.png",
    ];
    let pictures: String =
        sources.iter().map(|source| format!("<img src='{source}'> <a href='{source}'>a</a>")).collect();
    work.write("site/index.html", page("Home", &format!("{pictures} {{{{#include ../../secret.html}}}}")));
    work.write("site/own.png", "own");
    #[cfg(unix)]
    for (link, target) in [("link.png", "../secret.png"), ("link.html", "../secret.html"), ("up", "..")] {
        std::os::unix::fs::symlink(target, work.path("site").join(link)).unwrap();
    }
    work.run("site -o out --build").ok();
    everything_in(&work, "out").lacks(&["SECRET", &absolute]);
    assert_eq!(work.read("out/book/assets/own.png"), "own");
}

#[test]
fn archive_entries_that_climb_out_are_passed_over() {
    let work = Work::new();
    let entries = [("index.html", "Hello."), ("../evil.html", "EVIL"), ("/evil.html", "EVIL")];
    work.write(
        "in/site.zip",
        zip(&entries.map(|(name, text)| (name.to_owned(), page("Page", text).into())).into()),
    );
    work.run("in/site.zip -o in/out").ok().holds(&["2 outside-site"]);
    everything_in(&work, "in/out").holds(&["Hello."]).lacks(&["EVIL"]);
    assert!(!work.has("evil.html") && !work.has("in/evil.html"));
}

#[test]
fn a_manifest_cannot_reach_outside_the_output() {
    let work = Work::with_structs(&["Pump"]);
    work.write("mine.txt", "Mine.");
    work.run("site -o out").ok();
    let manifest = work.read("out/apibook-manifest.json");
    for path in ["../mine.txt", "src/../../mine.txt", work.path("mine.txt").to_str().unwrap()] {
        work.write(
            "out/apibook-manifest.json",
            manifest.replace("\"src/api/Pump.md\"", &serde_json::to_string(path).unwrap()),
        );
        work.run("site -o out --force").refused(&["apibook-manifest.json"]);
    }
    assert_eq!(work.read("mine.txt"), "Mine.");
}

#[cfg(unix)]
#[test]
fn a_link_in_the_output_is_never_followed() {
    for (link, target) in [
        ("src/api", "../../mine"),
        ("src/api/Pump.md", "../../../mine/Pump.md"),
        ("book", "../mine"),
        (".apibook-work", "../mine"),
    ] {
        let work = Work::with_structs(&["Pump"]);
        work.run("site -o out").ok();
        work.write("mine/Pump.md", "Mine.");
        work.write("mine/.nojekyll", "");
        let (mine, link) = (work.tree("mine"), work.path("out").join(link));
        _ = std::fs::remove_dir_all(&link).or_else(|_| std::fs::remove_file(&link));
        std::os::unix::fs::symlink(target, link).unwrap();
        work.run("site -o out --force --build").refused(&["symbolic link"]);
        assert_same(&work.tree("mine"), &mine);
    }
}

#[test]
fn book_toml_cannot_send_the_build_outside() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out").ok();
    work.replace("out/book.toml", "[build]", "[build]\nbuild-dir = \"../site\"");
    work.run("site -o out --build").refused(&["build-dir"]);
    assert!(work.has("site/structPump.html"));
}

#[test]
fn the_output_cannot_be_the_input_or_hold_it() {
    let work = Work::with_structs(&["Pump"]);
    let site = work.tree("site");
    work.run("site -o site").exits(2);
    work.run("site -o out").ok();
    for folder in ["out/src/html", "out/book/html"] {
        work.put(folder, &site);
        work.run(&format!("{folder} -o out")).refused(&["lies in the output's"]);
        assert_same(&work.tree(folder), &site);
    }
    assert_same(&work.tree("site"), &site);
}

#[test]
fn an_output_inside_the_input_is_not_read() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o site/out --build").ok();
    work.run("site -o site/out --check").ok().holds(&["2 pages"]);
}

#[test]
fn nothing_active_reaches_the_book() {
    let work = Work::new();
    let content = r##"<script>EVIL()</script><p onclick="EVIL()">Text.</p><a href="javascript:EVIL()">a</a><a href=" jaVa&#9;script:EVIL()">b</a>
        <a href="data:text/html,EVIL">c</a><iframe src="https://example.org/EVIL"></iframe><form action="EVIL"><input name="EVIL"></form>
        <table><tr><td colspan="2" onmouseover="EVIL()">d<style>EVIL{}</style><tr><td>e<td>f</table><svg onload="EVIL()"></svg>
        <img src="graph.svg" usemap="#m" onerror="EVIL()"><map name="m"><area href="javascript:EVIL()"></map><a href="tool.js">tool</a>"##;
    work.write("site/index.html", page("Home", content));
    work.write("site/tool.js", "tool()");
    let graph = r#"<svg xmlns="http://www.w3.org/2000/svg" onload="EVIL()"><script>EVIL()</script><a xlink:href="javascript:EVIL()"><text>node</text></a>
        <foreignObject><iframe src="EVIL"></iframe></foreignObject><a><set attributeName="href" to="javascript:EVIL()"/></a></svg>"#;
    work.write("site/graph.svg", graph);
    work.run("site -o out --build").ok().holds(&["unsafe-link", "dropped-element"]);
    everything_in(&work, "out").lacks(&["EVIL"]);
    work.read("out/book/assets/graph.svg").holds(&["<text>node</text>"]);
    assert!(work.has("out/book/assets/tool.js.txt"));
}

#[test]
fn titles_stay_text_everywhere() {
    let work = Work::new();
    let title = "a](b) </script><img src=x> \"q\" \\ {{#include c}} `d` *e* | # f";
    let escaped = title.replace('<', "&lt;");
    let front = page(&escaped, "<a href='\u{1b}[2Jlost.html'>x</a>")
        .replace("<body>", &format!("<body><div id='projectname'>{escaped}</div>"));
    work.write("site/index.html", front);
    work.run("site -o out --build --llms-txt").ok().holds(&["[2Jlost.html"]).lacks(&["\u{1b}", "mdbook"]);
    assert!(work.shown("index.html", "").starts_with(title));
    let book = mdbook_driver::MDBook::load(work.path("out")).unwrap();
    assert_eq!(book.config.book.title.as_deref(), Some(title));
    assert_eq!(book.book.chapters().next().unwrap().name, title);
    for path in ["index.html", "toc.html", "toc.js"] {
        work.read(&format!("out/book/{path}")).lacks(&["<img src=x>"]);
    }
    work.chapter("apibook-symbols.js").lacks(&["</script>"]);
}

#[test]
fn text_beside_markup_stays_text() {
    let work = Work::new();
    let content = "<p>!<sub><a href='index.html'>a</a></sub><p><a href='index.html'><code>]:b</code></a><h2># <img src='lost.png'></h2>";
    work.write("site/index.html", page("Home", content));
    work.run("site -o out --build --strict --allow missing-picture").ok();
    assert_eq!(work.shown("index.html", ""), "Home\n!a\n]:b\n#");
}
