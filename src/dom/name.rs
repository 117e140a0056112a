//! The names of tags and attributes, as the tokenizer spells them out.

use html5ever::{LocalName, local_name};

/// A name of up to 16 bytes as one number, which is quick to build and to compare.
pub const fn key(name: &str) -> u128 {
    let (mut key, mut at) = (0, 0);
    while at < name.len() {
        key = key << 8 | name.as_bytes()[at] as u128;
        at += 1;
    }
    key
}

/// A name that arrives in pieces.
#[derive(Default)]
pub struct Spelling {
    /// Its last bytes.
    key: u128,
    /// Those before them, of a name too long for a key.
    start: Vec<u8>,
}

impl Spelling {
    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        let mut key = self.key;
        for byte in bytes {
            if key >> 120 != 0 {
                self.spill(key);
            }
            key = key << 8 | u128::from(*byte);
        }
        self.key = key;
    }

    #[cold]
    fn spill(&mut self, key: u128) {
        self.start.push((key >> 120) as u8);
    }

    pub fn clear(&mut self) {
        self.key = 0;
        self.start.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.key == 0
    }

    /// That of a longer name is the key of its end, and no name with a meaning is as long as a key.
    pub fn key(&self) -> u128 {
        self.key
    }

    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.start.iter().copied().chain(self.key.to_be_bytes().into_iter().skip_while(|byte| *byte == 0))
    }
}

/// A tag's name, with what is asked of most tags looked up once.
pub struct TagName<'a> {
    pub text: &'a str,
    pub atom: LocalName,
    pub is_block: bool,
    /// Whether it is one of those that most tags have. None of them changes how a page is tokenised, says
    /// something of the whole page, or is hidden.
    pub is_usual: bool,
}

impl<'a> TagName<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, atom: text.into(), is_block: is_block(text), is_usual: false }
    }

    /// The name with this key, if it is a usual one.
    #[inline]
    pub fn usual(own: u128) -> Option<&'static TagName<'static>> {
        macro_rules! names {
            ($($name:tt)*) => {
                $(if own == const { key($name) } {
                    static NAME: TagName = TagName { text: $name, atom: local_name!($name), is_block: is_block($name), is_usual: true };
                    return Some(&NAME);
                })*
            };
        }
        names!("a" "code" "span" "b" "em" "i" "strong" "small" "br" "img" "div" "p" "section" "h2" "h3" "h4" "hr");
        names!("table" "tbody" "tr" "td" "th" "ul" "li" "dl" "dt" "dd" "wbr" "font" "area" "button");
        None
    }
}

pub const fn is_block(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"div"
            | b"p"
            | b"td"
            | b"tr"
            | b"th"
            | b"table"
            | b"tbody"
            | b"thead"
            | b"tfoot"
            | b"caption"
            | b"ul"
            | b"ol"
            | b"li"
            | b"dl"
            | b"dt"
            | b"dd"
            | b"pre"
            | b"hr"
            | b"h1"
            | b"h2"
            | b"h3"
            | b"h4"
            | b"h5"
            | b"h6"
            | b"section"
            | b"main"
            | b"header"
            | b"footer"
            | b"nav"
            | b"article"
            | b"aside"
            | b"address"
            | b"blockquote"
            | b"center"
            | b"figure"
            | b"figcaption"
            | b"details"
            | b"summary"
            | b"body"
            | b"fieldset"
            | b"legend"
            | b"dialog"
            | b"hgroup"
            | b"search"
            | b"form"
            | b"menu"
            | b"dir"
    )
}
