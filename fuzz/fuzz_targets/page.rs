//! The sieve, the code reader, both generators' rules and the Markdown writer.
#![no_main]

use apibook::Flavor;

const FLAVORS: [Flavor; 3] = [Flavor::Github, Flavor::Mkdocs, Flavor::Docusaurus];
const NAMES: [&str; 4] =
    ["site/classA.html", "site/a/A.html", "site/a_8h_source.html", "site/index-all.html"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((choice, page)) = data.split_first() else { return };
    apibook_fuzz::convert(page, &[NAMES[usize::from(choice & 3)]], |options| {
        (options.plain, options.linked_code, options.clean) =
            (choice & 4 > 0, choice & 8 > 0, choice & 16 > 0);
        if options.plain && !options.linked_code {
            options.flavor = FLAVORS[usize::from(choice >> 5) % FLAVORS.len()];
        }
    });
});
