//! What a page's head, header and footer say about the whole site.

use super::Source;
use crate::html::{Child, Element};
use crate::model::{About, Text};

const CODE_HOSTS: [&str; 4] = ["github.com", "gitlab.com", "codeberg.org", "bitbucket.org"];

/// `header` holds the site's banner, and `footer` is what follows the content.
pub fn about<'d>(
    source: &Source<'d>,
    project: Option<String>,
    header: impl Iterator<Item = Element<'d>>,
    footer: impl Iterator<Item = Child<'d>>,
) -> About {
    let head = &source.document.head;
    let defines_macros = head.math_config.contains("acros");
    About {
        project: project.filter(|name| !name.is_empty()),
        language: head.language.clone(),
        url: head.canonical.clone(),
        repository: header.filter_map(Element::href).find(|href| is_repository(href)).map(str::to_owned),
        copyright: copyright(footer),
        math_config: defines_macros.then(|| head.math_config.clone()),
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
    fn add_lines(node: Child, lines: &mut String) {
        match node {
            Child::Text(text) => lines.push_str(text),
            Child::Element(element) => {
                let is_line =
                    !matches!(element.tag(), "a" | "b" | "i" | "em" | "strong" | "span" | "small" | "sup");
                lines.extend(is_line.then_some('\0'));
                element.children().for_each(|child| add_lines(child, lines));
                lines.extend(is_line.then_some('\0'));
            }
        }
    }
    let mut lines = String::new();
    footer.for_each(|node| add_lines(node, &mut lines));
    lines.split('\0').find_map(|line| {
        let lower = line.to_ascii_lowercase();
        let start = ["copyright", "©", "(c)"].iter().filter_map(|sign| lower.find(sign)).min()?;
        let end = lower[start..].find("generated ").map_or(line.len(), |length| start + length);
        Some(Text::plain(&line[start..end]).as_str().trim_end_matches([' ', '|', '-', ',']).to_owned())
    })
}
