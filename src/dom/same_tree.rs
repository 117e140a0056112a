//! Whatever is batched or kept aside, a document is the tree that scraper makes of the same text alone.

use super::{Attr, Child, Document, Parsing, PlainHtml, parse};
use crate::options::Options;
use crate::util::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use scraper::{Html, Node};

/// None of them is chrome, code or a `div`, and no text is blank, since the filter changes those on purpose.
const PIECES: [&str; 30] = [
    "<a href=one.html#x>",
    "<A HREF='a&amp;b' href=second class=el>",
    "</a>",
    "<code class=c>",
    "</code>",
    "<span class=\"s t\" data-an-attribute-of-class=no>",
    "</SPAN>",
    "<b>",
    "</b>",
    "<p class=p>",
    "</p>",
    "<table class=t>",
    "</table>",
    "<tr class=r>",
    "<td class=d>",
    "</td>",
    "<ul>",
    "<li class=i>",
    "</ul>",
    "<br/>",
    "<an-element-whose-name-ends-in-span class=long>",
    "</an-element-whose-name-ends-in-span>",
    "<a href=leaf>a link that holds only text</a>",
    "<code>x&lt;y</code>",
    "<span></span>",
    "<!-- a comment -->",
    "w",
    "words that no tendril holds in itself",
    "größer&#160;&gt;",
    "line\r\nend",
];

fn ours(node: Child) -> String {
    let Child::Element(element) = node else { return node.text().unwrap_or_default().to_owned() };
    let inside: String = element.children().map(ours).collect();
    format!("<{} {} {}>{inside}</>", element.tag(), element.attr(Attr::Class), element.attr(Attr::Href))
}

fn theirs(node: ego_tree::NodeRef<Node>) -> String {
    let Node::Element(element) = node.value() else {
        return node.value().as_text().map_or_default(|text| text.to_string());
    };
    let inside: String = node.children().map(theirs).collect();
    let attr = |name: &str| element.attr(name).unwrap_or_default();
    format!("<{} {} {}>{inside}</>", element.name(), attr("class"), attr("href"))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn tag_soup_gives_scrapers_own_tree(soup in vec(select(&PIECES[..]), 0..40), lead in select(&[0, 1000, 1020][..])) {
        // The lead puts the end of a batch into the soup.
        let page = format!("<body>{}{}", "<br>".repeat(lead), soup.concat());
        let limits = Options::default().limits();
        let parsing = Parsing { markup: &PlainHtml, limits: &limits, keeps_automatic_links: false, own_addresses: &[] };
        let parsed = parse(&page, &parsing).unwrap();
        let document = Document::of(&parsed);
        prop_assert_eq!(ours(document.child(0).unwrap()), theirs(*Html::parse_document(&page).root_element()));
    }
}
