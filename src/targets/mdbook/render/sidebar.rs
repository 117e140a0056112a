//! The sidebar's list, byte for byte as mdBook's `toc` helper writes it. mdBook writes it only along with
//! every page.

use super::chapters::page_of;
use mdbook_core::utils::escape_html_attribute;
use mdbook_driver::book::{Book, BookItem};
use mdbook_driver::config::HtmlConfig;

/// `attributes` go into each link.
pub fn markup(tree: &Book, settings: &HtmlConfig, attributes: &str) -> String {
    let (mut out, mut open_lists) = (String::from("<ol class=\"chapter\">"), 1);
    for (at, item) in tree.iter().enumerate() {
        let number = if let BookItem::Chapter(chapter) = item { chapter.number.as_ref() } else { None };
        let level = number.map_or(1, |number| number.len().max(1));
        if level > open_lists {
            out += "<ol class=\"section\">";
        } else if level < open_lists {
            out += &"</li></ol>".repeat(open_lists - level);
        } else if at > 0 {
            out += "</li>";
        }
        open_lists = level;
        let is_expanded = !settings.fold.enable || level <= usize::from(settings.fold.level);
        out.extend(["<li class=\"chapter-item ", if is_expanded { "expanded " } else { "" }, "\">"]);
        match item {
            BookItem::Separator => out += "<li class=\"spacer\"></li>",
            BookItem::PartTitle(title) => {
                out.extend(["<li class=\"part-title\">", &escape_html_attribute(title), "</li>"])
            }
            BookItem::Chapter(chapter) => {
                out += "<span class=\"chapter-link-wrapper\">";
                match chapter.path {
                    Some(_) => out.extend(["<a href=\"", &page_of(chapter), "\"", attributes, ">"]),
                    None => out += "<span>",
                }
                if let Some(number) = number.filter(|_| !settings.no_section_label) {
                    out += &format!("<strong aria-hidden=\"true\">{number}</strong> ");
                }
                out.extend([
                    &*escape_html_attribute(&chapter.name),
                    if chapter.path.is_some() { "</a>" } else { "</span>" },
                ]);
                if settings.fold.enable && !chapter.sub_items.is_empty() {
                    out += "<a class=\"chapter-fold-toggle\"><div>❱</div></a>";
                }
                out += "</span>";
            }
        }
    }
    out + &"</li></ol>".repeat(open_lists)
}
