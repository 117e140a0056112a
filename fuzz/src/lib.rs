//! What the fuzz targets share. A run may be refused; it may not panic, hang or write wrong Markdown.

use apibook::{FindingKind, Options};
use std::fs;

/// Deals the input out to the files, cutting it at each byte 0x1E, and converts `site` into `out`.
pub fn convert(data: &[u8], files: &[&str], choose: impl FnOnce(&mut Options)) {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files.iter().zip(data.split(|byte| *byte == 0x1e)) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let mut options = Options::new(folder.path().join("site"), folder.path().join("out"));
    (options.check, options.threads, options.encoding) = (true, Some(1), "utf-8".parse().ok());
    choose(&mut options);
    if options.inputs.is_empty() {
        options.encoding = None;
    }
    for finding in apibook::convert(&options).map(|report| report.findings).unwrap_or_default() {
        assert_ne!(finding.kind, FindingKind::MarkdownMismatch, "{finding:?}");
    }
}
