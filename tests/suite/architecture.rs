//! Imports between the folders of src/ run one way.

use crate::support::{in_repository, tree};

/// Each may import only those before it.
const LAYERS: [&str; 10] =
    ["paths", "source", "dom", "model", "readers", "plan", "markdown", "api", "output", "targets"];

#[test]
fn no_folder_imports_a_later_one() {
    let import = regex::Regex::new(r"crate::(\w+)").unwrap();
    let layer = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    for (path, code) in tree(&in_repository("src")) {
        let Some((folder, _)) = path.split_once('/').filter(|(folder, _)| *folder != "cli") else { continue };
        let own = layer(folder).expect(folder);
        for found in import.captures_iter(str::from_utf8(&code).unwrap()) {
            assert!(layer(&found[1]).is_none_or(|used| used <= own), "{path} imports {}", &found[1]);
            let is_neutral = matches!(folder, "plan" | "markdown" | "api");
            assert!(!(is_neutral && matches!(&found[1], "readers" | "dom")), "{path} imports {}", &found[1]);
        }
    }
}
