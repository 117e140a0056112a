//! Navigation scripts, indexes, nav-paths, SVG, and the plan that joins them.
#![no_main]

const FILES: [&str; 8] = [
    "site/index.html",
    "site/annotated.html",
    "site/files.html",
    "site/classA.html",
    "site/menudata.js",
    "site/navtreedata.js",
    "site/annotated_dup.js",
    "site/graph.svg",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| apibook_fuzz::convert(data, &FILES, |_| {}));
