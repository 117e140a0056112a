//! What goes around the chapters: search data, templates, and the other forms of output.

use crate::support::{Parts, Work, assert_same, page};

#[test]
fn members_are_in_the_symbol_search() {
    let work = Work::converted("doxygen-1.18.0");
    let overload = r#"["api/Log","Log","type",[["put","method","putdouble",null,{"parameters":"double","brief":"Real."}],"#;
    work.chapter("apibook-symbols.js").holds(&[overload]);
}

#[test]
fn our_build_searches_prose_at_any_size() {
    let work = Work::with_fixture("doxygen-1.18.0");
    work.write(
        "site/structBig.html",
        page("Big Struct Reference", &"<p>An impeller turns.</p>".repeat(40_000)),
    );
    work.replace("site/hard_8h_source.html", "(<span class=\"keywordtype\">int</span> x", "(pragma x");
    let index = |options: &str| {
        work.run(&format!("site -o out --build {options}")).ok();
        let files =
            work.tree("out/book/apibook-search").into_iter().filter(|(path, _)| path.starts_with("words-"));
        files.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect::<String>()
    };
    // Only the listing has the second word.
    index("").holds(&["\"impeller\""]).lacks(&["\"pragma\""]);
    assert!(!work.has("out/book/searchindex.js"));
    index("--full-text all").holds(&["\"impeller\"", "\"pragma\""]);
    index("--full-text none").lacks(&["\"impeller\""]);
}

#[test]
fn under_stock_mdbook_a_large_book_keeps_full_text_for_its_guides() {
    let work = Work::with_structs(&["Pump"]);
    work.write("site/guide.html", page("Guide", "<p>Beware of cavitation.</p>"));
    work.replace("site/structPump.html", "About Pump.", "impeller");
    let index = |options: &str| {
        work.run(&format!("site -o out --strict {options}")).ok();
        mdbook_driver::MDBook::load(work.path("out")).unwrap().build().unwrap();
        work.read("out/book/searchindex.js")
    };
    index("").holds(&["cavitation", "impeller"]);
    work.write(
        "site/structBig.html",
        page("Big Struct Reference", &format!("<pre>{}</pre>", "          .\n.\n".repeat(45_000))),
    );
    index("").holds(&["cavitation"]).lacks(&["impeller"]);
    index("--full-text all").holds(&["cavitation", "impeller"]);
    index("--full-text none").lacks(&["cavitation", "impeller"]);
}

#[test]
fn the_written_template_is_the_built_in_one() {
    let work = Work::with_structs(&["Pump"]);
    work.run("--write-template frame").ok();
    work.run("site -o out").ok();
    work.run("site -o own --template frame").ok();
    assert_same(&work.tree("out"), &work.tree("own"));
    work.run("--write-template frame").refused(&["already there"]);
}

#[test]
fn a_template_replaces_any_part() {
    let work = Work::with_structs(&["Pump"]);
    work.write("frame/chapter.md.hbs", "---\ntitle: {{quote title}}\nkind: {{kind}}\n---\n{{body}}\n");
    work.write("frame/theme/apibook.css", "main { color: red }");
    work.run("site -o out --template frame").ok();
    assert_eq!(
        work.chapter("api/Pump.md"),
        "---\ntitle: \"Pump\"\nkind: type\n---\nAbout Pump.\n\n```cpp\nstruct Pump\n```\n"
    );
    assert_eq!(work.read("out/theme/apibook.css"), "main { color: red }");
}

#[test]
fn a_broken_template_gives_its_file_and_line() {
    let work = Work::with_structs(&["Pump"]);
    for broken in ["# {{heading}}\n\n{{bodyy}}\n", "# {{heading}}\n\n{{#if body}}{{/each}}\n"] {
        work.write("frame/chapter.md.hbs", broken);
        work.run("site -o out --template frame").refused(&["chapter.md.hbs, line 3"]);
    }
}

#[test]
fn plain_output_is_only_chapters_and_their_files() {
    let work = Work::with_samples();
    work.run("flow -o out --plain --clean --strict").ok();
    assert!(work.tree("out").keys().all(|path| path.ends_with(".md") || path.starts_with("assets/")));
    work.read("out/SUMMARY.md").holds(&["[Pump](api/flow/Pump.md)"]);
    work.read("out/api/flow/Pump.md").holds(&["![", "-source.md)"]).lacks(&["<img", "#L"]);
}

#[test]
fn linked_code_keeps_its_links_in_place() {
    let work = Work::with_fixture("javadoc-21");
    work.run("site -o out --linked-code --build --strict").ok();
    work.assert_links_work();
    work.read("out/book/hard/Soup.html").holds(&["extends <a href=\"Pen.html\">Pen</a></code></pre>"]);
}

#[test]
fn llms_txt_lists_the_chapters() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out --llms-txt --site-url https://example.org/api --build").ok();
    work.read("out/book/llms.txt")
        .holds(&["# Demo\n\n> ", "\n- [Pump](https://example.org/api/api/Pump.md): About Pump.\n"]);
}

#[test]
fn a_template_can_print_the_members_in_its_own_way() {
    let work = Work::converted("javadoc-21");
    let whole =
        "{{#each members}}{{before}} {{heading}} {{signature}} {{description}} {{/each}}{{after_members}}";
    let facts = "{{#each members}}{{name}}/{{kind}}/{{deprecated}}{{#each parameters}}/{{type}} {{name}}{{/each}};{{/each}}";
    work.write("frame/chapter.md.hbs", format!("{whole}¶{{{{body}}}}¶{facts}"));
    work.run("site -o out --template frame").ok();
    let chapter = work.chapter("hard/Div.md");
    let parts: Vec<Vec<_>> = chapter.split('¶').map(|part| part.split_whitespace().collect()).collect();
    assert_eq!(parts[0], parts[1]);
    chapter.holds(&["div/method/false/int a/int b;half/method/true/int a;"]);
}

#[test]
fn a_chapter_that_the_book_keeps_out_of_its_search_stays_out() {
    let work = Work::with_structs(&["Pump"]);
    work.run("site -o out").ok();
    work.write("out/src/drafts/plan.md", "Quokkas.");
    work.append("out/src/SUMMARY.md", "\n[Plan](drafts/plan.md)\n");
    work.run("site -o out --build").ok();
    work.read("out/book/apibook-search/words-0.js").holds(&["quokkas"]);
    work.append("out/book.toml", "\n[output.html.search.chapter]\ndrafts = { enable = false }\n");
    work.run("site -o out --build").ok();
    work.read("out/book/apibook-search/words-0.js").holds(&["pump"]).lacks(&["quokkas"]);
}
