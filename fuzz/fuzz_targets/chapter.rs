//! A build with no input: the declarations, links and passages of edited chapters, and the print page.
#![no_main]

const FILES: [&str; 3] = ["out/src/SUMMARY.md", "out/src/A.md", "out/src/a/index.md"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // An include could read any file of this machine.
    if !data.windows(2).any(|pair| pair == b"{{") {
        let project = [b"- [A](A.md)\n  - [B](a/index.md)\x1e", data, b"\x1e"].concat();
        apibook_fuzz::convert(&project, &FILES, |options| (options.inputs, options.build) = (Vec::new(), true));
    }
});
