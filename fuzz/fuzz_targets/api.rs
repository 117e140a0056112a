//! The file that `--since` reads, its comparison with a site, and a guide's links by name.
#![no_main]

const FILES: [&str; 4] = ["out/src/SUMMARY.md", "site/classA.html", "api.json", "out/src/guide.md"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    apibook_fuzz::convert(&[b"- [Guide](guide.md)\x1e", data].concat(), &FILES, |options| {
        options.since = options.output.as_ref().map(|out| out.with_file_name("api.json"));
        options.into = "api".parse().ok();
    });
});
