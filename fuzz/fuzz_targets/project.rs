//! The manifest, and the merges into a person's book.toml and SUMMARY.md.
#![no_main]

const FILES: [&str; 4] =
    ["site/index.html", "out/book.toml", "out/src/SUMMARY.md", "out/apibook-manifest.json"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    apibook_fuzz::convert(data, &FILES, |options| {
        options.into = "api".parse().ok().filter(|_| data.len() % 2 == 0)
    });
});
