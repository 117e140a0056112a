//! Text that is put anywhere in a page's content reaches its chapter.

use crate::support::{Work, in_repository, tree};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use scraper::{ElementRef, Html, Selector};
use std::collections::BTreeSet;

const SITES: [&str; 9] = [
    "doxygen-1.6",
    "doxygen-1.7",
    "doxygen-1.8",
    "doxygen-1.9.1",
    "doxygen-1.18.0",
    "javadoc-7",
    "javadoc-8",
    "javadoc-17",
    "javadoc-25",
];
const CONTENT: &str = "div.contents, main, div.contentContainer";
/// What the readers drop by name. A type's captions only repeat its headings, and an empty or only column loses its head.
/// The description needs no heading, and "Definition at line…" becomes one link.
const CHROME: &str = "script, button, nav, caption, map, .table-header, th.colOne, th.colFirst, th.colLast, #details + h2, p.definition, .caption, .table-tabs, .memtitle, .ttc, tr[class^=separator], .icon, .icona, \
    .arrow, .dynarrow, .legend, .levels, .qindex, .sub-title, .subTitle, .lineno, .source-line-no, .vertical-separator, a[href$=details], .mdescRight a";

/// The page with a word before each of its tags that `picks` chooses, and the words that a reader sees.
fn with_words(html: &str, picks: &[u8]) -> (String, Vec<String>) {
    let start = html.find("<body").unwrap_or(0) + 1;
    let mut page = html[..start].to_owned();
    for (number, piece) in html[start..].split_inclusive('>').enumerate() {
        page += piece;
        if picks[number % picks.len()] == 0 {
            page += &format!(" zq{number}x ");
        }
    }
    let (content, chrome) = (Selector::parse(CONTENT).unwrap(), Selector::parse(CHROME).unwrap());
    let mut seen = Vec::new();
    for node in Html::parse_document(&page).tree.nodes() {
        let is_in = |selector: &Selector| {
            node.ancestors().filter_map(ElementRef::wrap).any(|above| selector.matches(&above))
        };
        // "…generated from the following file:" becomes a label.
        let is_before_files =
            node.prev_sibling().and_then(ElementRef::wrap).is_some_and(|rule| rule.value().name() == "hr");
        if let Some(text) =
            node.value().as_text().filter(|_| is_in(&content) && !is_in(&chrome) && !is_before_files)
        {
            seen.extend(text.split_whitespace().filter(|word| word.starts_with("zq")).map(str::to_owned));
        }
    }
    (page, seen)
}

proptest! {
    #![proptest_config(Config { cases: 6, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn text_anywhere_in_the_content_reaches_the_chapter(picks in prop::collection::vec(0..9u8, 101)) {
        let mut lost = BTreeSet::new();
        for site in SITES {
            let (work, mut wanted) = (Work::new(), Vec::new());
            for (path, html) in tree(&in_repository(&format!("tests/chapters/{site}"))) {
                if path.ends_with(".html") && in_repository(&format!("tests/chapters/{site}/{path}.md")).exists() {
                    let (page, words) = with_words(str::from_utf8(&html).unwrap(), &picks);
                    work.write(&format!("site/{path}"), &page);
                    wanted.push((path, page, words));
                }
            }
            work.write("frame/chapter.md.hbs", "{{source}}\n{{heading}} {{breadcrumb}}\n{{body}}");
work.run("site -o out --template frame").ok();
let chapters: Vec<_> = work.tree("out/src").into_values().filter_map(|bytes| String::from_utf8(bytes).ok()).collect();
            for (path, page, words) in wanted {
                let chapter = chapters.iter().find(|chapter| chapter.starts_with(&format!("{path}\n"))).expect(&path);
                for word in words.iter().filter(|word| !chapter.contains(*word)) {
                    let at = page.find(word).unwrap();
                    lost.insert(format!("{site}/{path}: {:?}", &page[page.floor_char_boundary(at.saturating_sub(70))..at + word.len()]));
                }
            }
        }
        prop_assert!(lost.is_empty(), "{} lost:\n{}", lost.len(), Vec::from_iter(lost).join("\n"));
    }
}
