//! Spells out resolved links as URLs, and reports those that lead nowhere.

use super::Plan;
use super::links::{Spot, Target};
use crate::diagnostic::{Finding, FindingKind};
use crate::model::{Destinations, PageKind, Reach};
use crate::source::{FileId, href};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

const PICTURES: [&str; 9] = ["png", "gif", "jpg", "jpeg", "svg", "webp", "bmp", "avif", "ico"];
const UNSAFE_IN_FRAGMENT: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'&')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

impl Plan<'_> {
    /// The URLs of a chapter's links, and what is wrong with those that have none.
    pub fn destinations(&self, number: usize, findings: &mut Vec<Finding>) -> Destinations {
        let chapter = &self.chapters[number];
        let mut destinations = Destinations::default();
        let (Some(page), Some(path)) = (chapter.page, &chapter.path) else { return destinations };
        let mut url = String::new();
        for (link, target) in page.references.links.iter().zip(&self.links.targets[number]) {
            url.clear();
            destinations.push(self.write_url(&mut url, path, link, target, ".md"), &url);
            let is_picture = || {
                href::ending(link)
                    .is_some_and(|ending| PICTURES.contains(&ending.to_ascii_lowercase().as_str()))
            };
            let kind = match target {
                Target::Chapter(_, Spot::Missing) => FindingKind::DeadAnchor,
                Target::Missing | Target::Outside if is_picture() => FindingKind::MissingPicture,
                Target::Missing => FindingKind::DeadLink,
                Target::Outside => FindingKind::OutsideLink,
                Target::Unsafe => FindingKind::UnsafeLink,
                _ => continue,
            };
            // One missing page is one finding, however many of its anchors are linked.
            let detail = if kind == FindingKind::DeadLink { href::split(link).0 } else { link };
            findings.push(Finding::new(kind, &chapter.entry.key, detail));
        }
        destinations
    }

    /// The new URL of a link in a copied SVG, which a browser follows in the built book.
    pub fn link_in_picture(&self, picture: FileId, link: &str, ending: &str) -> Option<String> {
        let (address, fragment) = href::split(link);
        let target = match self.links.locate(&self.sites, picture, address) {
            Target::Chapter(number, _) => {
                Target::Chapter(number, self.links.spot(&self.chapters, number, fragment))
            }
            target => target,
        };
        let mut url = String::new();
        (self.write_url(&mut url, &self.links.files[&picture], link, &target, ending) != Reach::Nowhere)
            .then_some(url)
    }

    /// `from` is the path of the file that holds the link, and `ending` is that of chapters.
    fn write_url(&self, url: &mut String, from: &str, link: &str, target: &Target, ending: &str) -> Reach {
        match target {
            Target::Chapter(number, spot) => {
                let chapter = &self.chapters[*number as usize];
                let path = chapter.path.as_deref().unwrap_or_default();
                let line;
                let fragment = match spot {
                    Spot::Anchor(anchor) => self.links.fragments[*number as usize].of(*anchor),
                    Spot::Line(number) if self.links.has_line_links => {
                        line = format!("L{number}");
                        Some(line.as_str())
                    }
                    Spot::Missing if path == from => return Reach::Nowhere,
                    _ => None,
                };
                if path != from || fragment.is_none() {
                    href::push_relative(url, from, href::without_ending(path));
                    url.push_str(ending);
                }
                if let Some(fragment) = fragment {
                    url.push('#');
                    push_fragment(url, fragment);
                }
                match chapter.entry.kind {
                    _ if path == from && fragment.is_none() => Reach::OwnTop,
                    PageKind::Listing => Reach::Listing,
                    _ => Reach::Chapter,
                }
            }
            Target::File(file) => {
                let Some(path) = self.links.files.get(file) else { return Reach::Nowhere };
                url.push_str(&hiding_md(&href::relative(from, path)));
                url.extend(
                    Some(href::split(link).1)
                        .filter(|fragment| !fragment.is_empty())
                        .map(|fragment| format!("#{fragment}")),
                );
                Reach::File
            }
            Target::External => {
                url.push_str(link.trim());
                Reach::External
            }
            Target::OldSite(page) => {
                url.extend([&**page, link.trim().find('#').map_or("", |at| &link.trim()[at..])]);
                Reach::External
            }
            Target::LeftOut | Target::Missing | Target::Outside | Target::Unsafe => Reach::Nowhere,
        }
    }
}

/// mdBook cuts a link at its last `.md`, wherever that stands.
fn hiding_md(part: &str) -> String {
    part.replace(".md", "%2Emd")
}

fn push_fragment(url: &mut String, fragment: &str) {
    if fragment.contains(".md") {
        url.push_str(&hiding_md(&utf8_percent_encode(fragment, UNSAFE_IN_FRAGMENT).to_string()));
    } else if fragment.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_') {
        url.push_str(fragment);
    } else {
        url.extend(utf8_percent_encode(fragment, UNSAFE_IN_FRAGMENT));
    }
}
