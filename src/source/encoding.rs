//! Finds the encoding that a file declares. Nothing is guessed from its bytes.

use encoding_rs::Encoding;
use regex::bytes::Regex;
use std::sync::LazyLock;

/// Licence comments and scripts can stand before the declaration.
const SEARCHED_BYTES: usize = 16 << 10;

static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?i-u)(?:<meta\s[^>]*?charset|<\?xml\s[^>]*?encoding)\s*=\s*["']?\s*[\w:.-]+"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// The encoding of the byte order mark or, failing that, of the declaration.
pub fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    let found = DECLARATION.find(&bytes[..bytes.len().min(SEARCHED_BYTES)])?.as_bytes();
    let label = found.rsplit(|byte| byte.is_ascii_whitespace() || b"=\"'".contains(byte)).next()?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
}
