//! Archives, single pages, and files as people really save them.

use crate::support::{Parts, Tree, Work, assert_same, gzip, page, tar, zip};
use regex::{Captures, Regex};

#[test]
fn an_archive_gives_the_same_bytes_as_its_folder() {
    let work = Work::converted("javadoc-21");
    let deeper: Tree = work
        .tree("site")
        .into_iter()
        .map(|(path, bytes)| (format!("target/site/apidocs/{path}"), bytes))
        .collect();
    work.put("checkout", &deeper);
    work.write("docs.ZIP", zip(&deeper));
    work.write("docs.jar", zip(&work.tree("site")));
    work.write("docs.tar.gz", gzip(&tar(&deeper)));
    for input in ["checkout", "docs.ZIP", "docs.jar", "docs.tar.gz"] {
        work.run(&format!("{input} -o {input}.out --strict")).ok();
        assert_same(&work.tree("out"), &work.tree(&format!("{input}.out")));
    }
}

#[test]
fn a_damaged_archive_is_named() {
    let work = Work::with_structs(&["Pump"]);
    let whole = gzip(&tar(&work.tree("site")));
    for (name, bytes) in [("cut.tar.gz", &whole[..whole.len() - 5]), ("wrong.jar", &whole[..])] {
        work.write(name, bytes);
        work.run(&format!("{name} -o out")).refused(&["cannot read the archive", name]);
    }
}

#[test]
fn odd_folder_names_change_nothing() {
    let work = Work::converted("doxygen-1.18.0");
    let odd = "100% [new] #1 & größe/docs/html";
    work.put(odd, &work.tree("site"));
    let input = work.path(odd.split('/').next().unwrap());
    assert!(work.command("-q -o").args([work.path("a b#c"), input]).status().unwrap().success());
    assert_same(&work.tree("out"), &work.tree("a b#c"));
}

#[test]
fn pages_as_people_save_them_give_the_same_chapters() {
    let replaced = |html: &str, pattern: &str, by: &dyn Fn(&Captures) -> String| {
        Regex::new(pattern).unwrap().replace_all(html, by).as_bytes().to_vec()
    };
    let between_blocks = r"(?s)(<pre.*?</pre>)|(</?(?:div|table|tr|td|ul|li|section|dl|dd)\b[^>]*>)\s*\n\s*";
    let respaced = |html: &str, space: &str| {
        replaced(html, between_blocks, &|found| {
            found.get(2).map_or(found[0].to_owned(), |tag| format!("{}{space}", tag.as_str()))
        })
    };
    for fixture in ["doxygen-1.18.0", "javadoc-8", "javadoc-25"] {
        let work = Work::converted(fixture);
        let check = |name: &str, save: &dyn Fn(&str) -> Vec<u8>| {
            let mut site = work.tree("site");
            site.iter_mut()
                .filter(|(path, _)| path.ends_with(".html"))
                .for_each(|(_, bytes)| *bytes = save(str::from_utf8(bytes).unwrap()));
            work.put(name, &site);
            work.run(&format!("{name} -o {name}.out")).ok();
            assert_same(&work.tree("out"), &work.tree(&format!("{name}.out")));
        };
        check("crlf", &|html| html.replace('\n', "\r\n").into());
        check("cr", &|html| html.replace('\n', "\r").into());
        check("bom", &|html| format!("\u{feff}{html}").into());
        check("utf16", &|html| format!("\u{feff}{html}").encode_utf16().flat_map(u16::to_le_bytes).collect());
        check("upper", &|html| {
            replaced(html, r"</?[a-z][a-z0-9]*[ >/]| (class|href|id)=", &|found| found[0].to_uppercase())
        });
        check("minified", &|html| respaced(html, ""));
        check("indented", &|html| respaced(html, "\n\n\t    "));
    }
}

#[test]
fn other_endings_give_the_same_chapters() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out").ok();
    for ending in ["htm", "xhtml", "HTML"] {
        let renamed = |text: &str| text.replace(".html", &format!(".{ending}"));
        for (path, bytes) in work.tree("site") {
            work.write(&format!("{ending}/{}", renamed(&path)), renamed(str::from_utf8(&bytes).unwrap()));
        }
        work.run(&format!("{ending} -o {ending}.out --strict")).ok();
        assert_same(&work.tree("out/src"), &work.tree(&format!("{ending}.out/src")));
    }
}

#[test]
fn stray_bad_bytes_are_replaced_and_reported() {
    let work = Work::new();
    work.write(
        "site/index.html",
        page("Home", "caf? ok")
            .bytes()
            .map(|byte| if byte == b'?' { 0xe9 } else { byte })
            .collect::<Vec<_>>(),
    );
    work.run("site -o out --encoding latin1").ok().holds(&["1 bad-bytes", "index.html"]);
    work.chapter("index.md").holds(&["caf\u{fffd} ok"]);
}

#[test]
fn a_named_file_converts_as_far_as_it_can() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site/structPump.html -o out --strict").ok();
    work.chapter("api/Pump.md").holds(&["About Pump."]);

    work.write("notes.txt", "a < b\n  *c*\n");
    work.run("notes.txt -o text").ok().holds(&["1 unknown-page"]);
    work.read("text/src/notes.md").holds(&["```text\na < b\n  *c*\n```"]);

    work.write("empty.html", "");
    work.run("empty.html -o none").refused(&["empty.html", "it is empty"]);
    work.run("absent -o none").refused(&["cannot read absent"]);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_to_a_page_gets_a_redirect() {
    let work = Work::with_structs(&["Pump"]);
    std::os::unix::fs::symlink("structPump.html", work.path("site/alias.html")).unwrap();
    work.replace("site/index.html", "structPump.html", "alias.html");
    work.run("site -o out --strict").ok().holds(&["2 chapters"]);
    work.chapter("index.md").holds(&["[Pump](api/Pump.md)"]);
    work.read("out/book.toml").holds(&["\"/alias.html\" = \"api/Pump.html\""]);
}

#[test]
fn a_site_as_other_tools_leave_it_gives_the_same_chapters() {
    /// A page's path and text, as they are saved.
    type Save<'s> = &'s dyn Fn(&str, &str) -> (String, Vec<u8>);
    let sheet = Regex::new(r#"href="[^":]*\.css""#).unwrap();
    for sample in ["flow", "ledger"] {
        let work = Work::with_samples();
        work.run(&format!("{sample} -o out")).ok();
        let check = |name: &str, save: Save| {
            for (path, bytes) in work.tree(sample) {
                let is_text = path.ends_with(".html") || path.ends_with(".js") || path.ends_with(".svg");
                let (path, bytes) =
                    if is_text { save(&path, str::from_utf8(&bytes).unwrap()) } else { (path, bytes) };
                work.write(&format!("{name}/{path}"), bytes);
            }
            work.write(&format!("{name}/._index.html"), b"\0\x05\x16\x07");
            work.run(&format!("{name} -o {name}.out --strict")).ok();
            assert_same(&work.tree("out/src"), &work.tree(&format!("{name}.out/src")));
        };
        check("mirror", &|path, html| {
            let own = format!("href=\"{}#", path.rsplit('/').next().unwrap());
            (
                path.to_owned(),
                sheet
                    .replace_all(
                        &html.replace("a href=\"#", &format!("a {own}")),
                        "href=\"https://example.org/a.css\"",
                    )
                    .as_bytes()
                    .into(),
            )
        });
        check("debian", &|path, html| (format!("{path}.gz"), gzip(html.as_bytes())));
        if sample == "flow" {
            check("php", &|path, html| (path.replace(".html", ".php"), html.replace(".html", ".php").into()));
        }
    }
}

#[test]
fn other_archives_convert_or_say_why_not() {
    let work = Work::with_structs(&["Größe"]);
    work.run("site -o out --strict").ok();
    let apart: Tree =
        work.tree("site").into_iter().map(|(path, bytes)| (path.replace('ö', "o\u{308}"), bytes)).collect();
    for (name, bytes) in [
        ("a.tar", tar(&apart)),
        ("a.war", zip(&apart)),
        ("a.tgz", [gzip(&tar(&apart)), vec![0; 999]].concat()),
    ] {
        work.write(name, bytes);
        work.run(&format!("{name} -o {name}.out --strict")).ok();
        assert_same(&work.tree("out"), &work.tree(&format!("{name}.out")));
    }
    for (name, cause) in [("a.tar.xz", "unpack it first"), ("a.mhtml", "complete HTML")] {
        work.write(name, "x");
        work.run(&format!("{name} -o none")).refused(&[name, cause]);
    }
    work.run("https://example.org/api/ -o none").refused(&["it is a URL", "wget"]);
}

#[test]
fn a_partial_mirror_and_a_wrong_file_are_reported() {
    let work = Work::new();
    let content =
        "<a class=el href='https://example.org/structA.html'>A</a> <img src=map.png> <a href=run.pl>run</a>";
    work.write("site/index.html", page("Home", content));
    work.write("site/map.png", "<html>Not found</html>");
    work.write("site/run.pl", "print");
    work.run("site -o out").ok().holds(&["1 partial-mirror", "1 wrong-content", "map.png"]);
    assert!(work.has("out/src/assets/run.pl.txt"));
}

#[test]
fn the_owner_of_an_unknown_theme_can_say_what_is_content() {
    let work = Work::new();
    for name in ["index", "a", "b"] {
        let body = format!(
            "<nav>Menu</nav><div role=main><h1>Page {name}</h1><p>Text.</p><p class=ad>Buy.</p></div>"
        );
        work.write(&format!("site/{name}.html"), format!("<html><body>{body}</body></html>"));
    }
    work.run("site -o out").ok().holds(&["1 unknown-theme", "--content"]);
    work.run("site -o out --content [role=main] --drop .ad --strict").ok();
    work.chapter("a.md").holds(&["# Page a\n", "\nText.\n"]).lacks(&["Menu", "Buy"]);
    work.run("site -o out --drop [").refused(&["--drop [ is not a CSS selector"]);
}

#[cfg(unix)]
#[test]
fn symbolic_links_keep_a_pages_place_or_are_reported() {
    let work = Work::with_samples();
    work.run("flow -o whole").ok();
    std::fs::rename(work.path("flow/classflow_1_1Pump.html"), work.path("flow/classPump.html")).unwrap();
    std::os::unix::fs::symlink("classPump.html", work.path("flow/classflow_1_1Pump.html")).unwrap();
    std::os::unix::fs::symlink("../ledger", work.path("flow/java")).unwrap();
    work.run("flow -o out").ok().holds(&["1 outside-site", "java"]);
    assert_eq!(work.chapter("SUMMARY.md"), work.read("whole/src/SUMMARY.md"));
}

#[test]
fn old_lists_and_frames_lead_somewhere() {
    let work = Work::with_fixture("javadoc-21");
    work.write(
        "site/hard/package-frame.html",
        "<html><body><a href=\"Pen.html\" target=\"classFrame\">Pen</a></body></html>",
    );
    work.run("site -o out").ok();
    work.read("out/book.toml").holds(&[
        "\"/hard/package-frame.html\" = \"package-summary.html\"",
        "\"/help-doc.html\" = \"index.html\"",
    ]);
}

#[test]
fn a_drawing_keeps_its_labels_and_pictures() {
    let work = Work::new();
    work.write(
        "site/index.html",
        page("Home", "<img src=a.svg><svg viewBox='0 0 9 9'><text x='1'>In line</text></svg>"),
    );
    work.write("site/dot.gif", "GIF89a");
    work.write(
        "site/a.svg",
        "<svg><foreignObject><div>Prime<br>it</div></foreignObject><image href='dot.gif'/></svg>",
    );
    work.run("site -o out --strict").ok();
    work.chapter("assets/a.svg").holds(&[
        "<div xmlns=\"http://www.w3.org/1999/xhtml\">Prime<br/>it</div>",
        "href=\"data:image/gif,GIF89a\"",
    ]);
    let inline =
        work.tree("out/src/assets").into_iter().find(|(name, _)| name.starts_with("embedded-")).unwrap().1;
    str::from_utf8(&inline).unwrap().holds(&["viewBox=\"0 0 9 9\"><text x=\"1\">In line</text></svg>"]);
}
