//! versions.json, the records of earlier builds, and the order of names.
#![no_main]

const FILES: [&str; 5] = [
    "out/src/SUMMARY.md",
    "out/src/a.md",
    "out/book/versions.json",
    "out/book/1.0/.apibook-build.json",
    "out/book/.apibook-build.json",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (name, files) = data.split_at(data.len().min(8));
    apibook_fuzz::convert(&[b"- [A](a.md)\x1e# A\x1e", files].concat(), &FILES, |options| {
        options.inputs.clear();
        options.release = String::from_utf8_lossy(name).trim().parse().or_else(|_| "2".parse()).ok();
    });
});
