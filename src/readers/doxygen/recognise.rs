//! How Doxygen's pages, helper pages and chrome are recognised.

use crate::dom::{Attr, Boundary, Clue, CodePart, Markup, StartTag};
use crate::model::{MemberKind, PageKind};
use crate::paths::href;
use crate::readers::common::{HelperOutline, Source};

/// The indexes that list the pages of a kind, in the order in which they get to place a page.
pub const LISTS: [(&str, PageKind); 14] = [
    ("pages", PageKind::Guide),
    ("topics", PageKind::Topic),
    ("modules", PageKind::Topic),
    ("namespaces", PageKind::Namespace),
    ("packages", PageKind::Namespace),
    ("concepts", PageKind::Type),
    ("annotated", PageKind::Type),
    ("annotatedclasses", PageKind::Type),
    ("annotatedinterfaces", PageKind::Type),
    ("annotatedstructs", PageKind::Type),
    ("annotatedexceptions", PageKind::Type),
    ("dirs", PageKind::Directory),
    ("files", PageKind::File),
    ("examples", PageKind::Example),
];

/// Indexes whose file names say little, and better names for them.
const INDEX_NAMES: [(&str, &str); 12] = [
    ("annotated", "classes"),
    ("classes", "class-index"),
    ("hierarchy", "class-hierarchy"),
    ("inherits", "class-graph"),
    ("functions", "class-members"),
    ("globals", "file-members"),
    ("namespacemembers", "namespace-members"),
    ("modulemembers", "module-members"),
    ("interfaces", "interface-index"),
    ("structs", "struct-index"),
    ("exceptions", "exception-index"),
    ("dirs", "directories"),
];
const MEMBER_INDEXES: [&str; 4] = ["functions", "globals", "namespacemembers", "modulemembers"];
const MEMBER_INDEX_PARTS: [&str; 10] =
    ["func", "vars", "type", "enum", "eval", "defs", "rela", "prop", "evnt", "dict"];
const LONGEST_ENDING: usize = 8;
/// `< ` in a file's name.
const TEMPLATE_ARGUMENTS: &str = "_3_01";
const TYPE_PREFIXES: [&str; 8] =
    ["class", "struct", "union", "interface", "concept", "protocol", "category", "exception"];

pub fn is_own(clue: &Clue) -> bool {
    let names_version = |text: &str| {
        text.split("Doxygen ").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let (tag, box_class) = match clue {
        Clue::Comment(text) => return names_version(text),
        Clue::Tag { tag, box_class } => (tag, *box_class),
    };
    match tag.class() {
        "headertitle" | "memitem" | "memItemLeft" | "mdTable" | "qindex" | "navpath" | "navtab"
        | "indexkey" => true,
        _ if tag.name == "meta" => names_version(tag.attr(Attr::Content)),
        _ if box_class == "tabs" && tag.name == "a" => {
            matches!(href::stem(tag.attr(Attr::Href)), "annotated" | "files")
        }
        _ => matches!(tag.attr(Attr::Id), "titlearea" | "main-nav"),
    }
}

/// The line that a listing's anchor names, as in `l00042`.
pub fn line_number(anchor: &str) -> Option<u32> {
    anchor.strip_prefix('l').filter(|digits| digits.len() >= 5)?.parse().ok()
}

pub struct DoxygenMarkup;

impl Markup for DoxygenMarkup {
    fn is_chrome(&self, tag: &StartTag) -> bool {
        match tag.name {
            "div" => {
                tag.class() == "ttc"
                    || matches!(tag.attr(Attr::Id), id if id.starts_with("MSearch") || id == "side-nav")
            }
            "tr" => tag.class().starts_with("separator:"),
            "span" => {
                matches!(tag.class(), "permalink" | "obfuscator" | "icona" | "dynarrow") || is_obfuscator(tag)
            }
            _ => false,
        }
    }

    fn boundary(&self, tag: &StartTag) -> Option<Boundary> {
        let is_own =
            matches!(tag.name, "div" | "h2") && matches!(tag.class(), "memitem" | "memtitle" | "groupheader");
        is_own.then_some(Boundary::Styles)
    }

    fn code_part(&self, tag: &StartTag) -> Option<CodePart> {
        Some(match (tag.name, tag.class()) {
            ("div", "fragment") => CodePart::Lines,
            ("pre", "fragment") => CodePart::Verbatim,
            ("div", "line") => CodePart::Line,
            ("span", "lineno") => CodePart::Number,
            ("a", "code" | "codeRef" | "line" | "lineRef") => CodePart::AutomaticLink,
            _ => return None,
        })
    }

    fn ends_content(&self, comment: &str) -> bool {
        comment == " contents "
    }

    fn is_line_anchor(&self, name: &str) -> bool {
        line_number(name).is_some()
    }
}

/// Up to 1.9 the filler in an e-mail address has no class.
fn is_obfuscator(span: &StartTag) -> bool {
    span.attr(Attr::Style) == "display: none;"
}

pub fn helper(source: &Source) -> Option<HelperOutline> {
    let listed = super::navigation::frame_tree(source);
    if !listed.is_empty() || is_tool(source) {
        return Some(HelperOutline { listed, ..HelperOutline::default() });
    }
    HelperOutline::showing_frame(source, "basefrm")
}

fn is_tool(source: &Source) -> bool {
    let is_search =
        || source.body.find(|element| matches!(element.id(), "SRIndex" | "searchresults")).is_some();
    match source.stem {
        "doxygen_crawl" | "doxygen_blank" => source.prose_length() == 0,
        "graph_legend" => source.is_signed && source.html.contains("\"graph_legend."),
        "search" => is_search(),
        _ => href::folder(source.path).ends_with("search/") && is_search(),
    }
}

/// The readable name of an index page, if `stem` is that of one.
pub fn index_name(stem: &str) -> Option<String> {
    let renamed =
        |stem: &str| INDEX_NAMES.iter().find(|(own, _)| *own == stem).map(|(_, name)| (*name).to_owned());
    match stem.split_once('_') {
        // As in `functions_func_a`, `globals_0x62` and `functions_dup`.
        Some((first, rest)) if MEMBER_INDEXES.contains(&first) => {
            let is_part = |part: &str| {
                MEMBER_INDEX_PARTS.contains(&part)
                    || part.starts_with("0x")
                    || part.chars().count() <= 1
                    || part == "dup"
            };
            rest.split('_')
                .all(is_part)
                .then(|| format!("{}-{}", renamed(first).unwrap_or_default(), rest.replacen('_', "-", 1)))
        }
        Some(_) => None,
        None => {
            renamed(stem).or_else(|| LISTS.iter().any(|(list, _)| *list == stem).then(|| stem.to_owned()))
        }
    }
}

/// What a file's name says of its page. With SHORT_NAMES it says nothing.
pub fn kind_by_name(stem: &str) -> Option<PageKind> {
    // A name spells `.` as `_8`, `::` as `_1_1` and `<` as `_3`. A dot in template arguments makes no file.
    let is_file = || {
        let has_ending = stem
            .rsplit_once("_8")
            .is_some_and(|(_, ending)| ending.len() <= LONGEST_ENDING && !ending.contains("_1"));
        has_ending && !stem.contains(TEMPLATE_ARGUMENTS)
    };
    Some(match stem {
        _ if index_name(stem).is_some() => PageKind::Index,
        _ if stem.ends_with("-members") => PageKind::MemberList,
        _ if stem.ends_with("-example") => PageKind::Example,
        _ if stem.starts_with("group__") => PageKind::Topic,
        // A Fortran file may well be named `module_x.f90`.
        _ if stem.starts_with("module__") && !is_file() => PageKind::Module,
        _ if stem.starts_with("md_") => PageKind::Guide,
        _ if stem
            .strip_prefix("dir_")
            .is_some_and(|hash| hash.len() >= 6 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())) =>
        {
            PageKind::Directory
        }
        _ if is_file() => PageKind::File,
        _ if stem.starts_with("namespace") => PageKind::Namespace,
        _ if TYPE_PREFIXES.iter().any(|prefix| stem.starts_with(prefix)) => PageKind::Type,
        _ => return None,
    })
}

/// What kind of type a page is about. With SHORT_NAMES only an English title tells.
pub fn type_kind(stem: &str, title: &str) -> Option<MemberKind> {
    use MemberKind::{Class, Concept, Enum, Interface, Protocol, Struct, Union};
    let word = title
        .trim_end_matches(" Reference")
        .trim_end_matches(" Template")
        .rsplit(' ')
        .next()?
        .to_ascii_lowercase();
    let kinds = [Class, Struct, Union, Interface, Enum, Concept, Protocol];
    kinds
        .into_iter()
        .find(|kind| kind.word() == word)
        .or_else(|| kinds.into_iter().find(|kind| stem.starts_with(&kind.word())))
}

/// Whether SHORT_NAMES made the name, as in `a00042`.
pub fn is_short_name(stem: &str) -> bool {
    stem.strip_prefix('a').is_some_and(|rest| rest.parse::<u32>().is_ok())
}

/// The folder of the site: the page's own, less the two levels that CREATE_SUBDIRS adds.
pub fn site_root(path: &str) -> &str {
    let folder = href::folder(path);
    let is_level = |name: &str, length: usize| {
        name.len() == length && name.starts_with('d') && name.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let mut levels = folder.rsplit('/').skip(1);
    let is_nested = levels.next().is_some_and(|name| is_level(name, 3))
        && levels.next().is_some_and(|name| is_level(name, 2));
    if is_nested { &folder[..folder.len() - "d0/d00/".len()] } else { folder }
}
