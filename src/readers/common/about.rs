//! What a page's head, header and footer say about the whole site.

use super::{Source, script};
use crate::dom::{Child, Element, collapsed};
use crate::finding::{Finding, FindingKind};
use crate::model::About;
use crate::paths::href;
use crate::util::most_common;
use regex::Regex;
use std::sync::LazyLock;

/// MathJax 2 spells the setting with a capital.
static MACROS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\b([Mm]acros)["']?\s*[:=]"#).expect("a valid pattern"));

/// A list of TeX extensions: `packages` in MathJax 3, and `extensions` in 2.
static PACKAGES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\b(?:packages|extensions)["']?\s*:[^\]]*?\[((?:[^\]"']|"[^"]*"|'[^']*')*)\]"#)
        .expect("a valid pattern")
});
static NUMBERS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i)\b(?:tags|autoNumber)["']?\s*:\s*["'](ams|all)["']"#).expect("a valid pattern")
});

/// The names that MathJax 3 has for the TeX extensions in a script.
fn tex_packages(config: &str) -> Vec<String> {
    const KNOWN: &str = "action ams amscd bbox boldsymbol braket bussproofs cancel cases centernot color colortbl empheq enclose \
        extpfeil gensymb mathtools mhchem physics textcomp textmacros unicode upgreek verb";
    let lists: String = PACKAGES
        .captures_iter(&config.replace("'[+]'", "").replace("\"[+]\"", ""))
        .map(|list| list[1].to_ascii_lowercase() + ",")
        .collect();
    let words: Vec<_> = lists.split(|c: char| !c.is_ascii_alphabetic()).collect();
    KNOWN.split(' ').filter(|name| words.contains(name)).map(str::to_owned).collect()
}

/// What one page says.
#[derive(Default)]
pub struct Said {
    project: Option<String>,
    /// The part of that which the page sets apart as the version.
    pub version: Option<String>,
    language: Option<String>,
    url: Option<String>,
    repository: Option<String>,
    copyright: Option<String>,
    pub logo: Option<String>,
    /// The script that configures MathJax.
    math_config: Option<String>,
}

/// The project's name, its version and the rest, as most pages of the site in `root` say them, so that a few stale
/// ones do not decide.
pub fn agreed<'a>(
    all: impl Iterator<Item = &'a Said> + Clone,
    root: &str,
    findings: &mut Vec<Finding>,
) -> (Option<String>, Option<String>, About) {
    let of = |field: fn(&Said) -> &Option<String>| {
        most_common(all.clone().filter_map(|said| field(said).as_ref())).cloned()
    };
    // A page's own address gives the site's, and the shortest is that of a page at its top.
    let url = all
        .clone()
        .filter_map(|said| said.url.as_deref())
        .map(href::folder)
        .min_by_key(|url| (url.len(), *url));
    let mut about = About {
        language: of(|said| &said.language),
        url: url.map(str::to_owned),
        repository: of(|said| &said.repository),
        copyright: of(|said| &said.copyright),
        logo: of(|said| &said.logo),
        ..About::default()
    };
    let config = of(|said| &said.math_config).unwrap_or_default();
    about.tex_packages = tex_packages(&config);
    about.equation_numbers = NUMBERS.captures(&config).map(|found| found[1].to_ascii_lowercase());
    if let Some(setting) = MACROS.captures(&config) {
        match script::assigned(&config, &setting[1]) {
            Ok(macros) => about.macros = macros,
            Err(error) => findings.push(Finding::new(
                FindingKind::BadNavigation,
                &format!("{root}index.html"),
                format!("MathJax macros: {error:#}"),
            )),
        }
    }
    (of(|said| &said.project), of(|said| &said.version), about)
}

const CODE_HOSTS: [&str; 4] = ["github.com", "gitlab.com", "codeberg.org", "bitbucket.org"];

/// `header` holds the site's banner, and `footer` is what follows the content.
pub fn about<'d>(
    source: &Source<'d>,
    project: Option<String>,
    header: impl Iterator<Item = Element<'d>>,
    footer: impl Iterator<Item = Child<'d>>,
) -> Said {
    let head = source.document.head;

    Said {
        project: project.filter(|name| !name.is_empty()),
        version: None,
        logo: None,
        language: head.language.clone(),
        url: head.canonical.clone(),
        repository: header.filter_map(Element::href).find(|href| is_repository(href)).map(str::to_owned),
        copyright: copyright(footer),
        math_config: Some(head.math_config.clone()).filter(|config| !config.is_empty()),
    }
}

/// Everything after `element`, outside it, in document order.
pub fn after(element: Element<'_>) -> impl Iterator<Item = Child<'_>> {
    std::iter::once(element).chain(element.ancestors()).flat_map(Element::following)
}

fn is_repository(href: &str) -> bool {
    let parts: Vec<_> = href.trim_end_matches('/').split('/').collect();
    matches!(parts[..], ["https:" | "http:", "", host, _, _] if CODE_HOSTS.contains(&host))
}

/// The footer's copyright line, less any time stamp beside it.
fn copyright<'d>(footer: impl Iterator<Item = Child<'d>>) -> Option<String> {
    fn add_lines(node: Child, lines: &mut Vec<String>) {
        match node {
            Child::Text(text) => lines.last_mut().into_iter().for_each(|line| line.push_str(&text)),
            Child::Element(element)
                if matches!(element.tag(), "a" | "b" | "i" | "em" | "strong" | "span" | "small" | "sup") =>
            {
                element.children().for_each(|child| add_lines(child, lines));
            }
            Child::Element(element) => {
                lines.push(String::new());
                element.children().for_each(|child| add_lines(child, lines));
                lines.push(String::new());
            }
        }
    }
    let mut lines = vec![String::new()];
    footer.for_each(|node| add_lines(node, &mut lines));
    lines.iter().filter(|line| !line.trim_ascii().is_empty()).find_map(|line| {
        let lower = line.to_ascii_lowercase();
        let start = ["copyright", "©", "(c)"].iter().filter_map(|sign| lower.find(sign)).min()?;
        let end = lower[start..].find("generated ").map_or(line.len(), |length| start + length);
        Some(collapsed(&line[start..end]).trim_end_matches([' ', '|', '-', ',']).to_owned())
    })
}
