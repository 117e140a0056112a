//! Spells out resolved links as URLs, and reports those that lead nowhere.

use super::Plan;
use super::links::{Landing, LinkTarget};
use crate::finding::{Finding, FindingKind};
use crate::model::{AnchorId, Destinations, LinkKind, PageKind};
use crate::paths::href;
use crate::source::FileId;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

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

            let kind = match target {
                LinkTarget::Chapter(_, Landing::Missing) => FindingKind::DeadAnchor,
                LinkTarget::Missing | LinkTarget::Outside if href::is_picture(link) => {
                    FindingKind::MissingPicture
                }
                LinkTarget::Missing => FindingKind::DeadLink,
                LinkTarget::Outside => FindingKind::OutsideLink,
                LinkTarget::Unsafe => FindingKind::UnsafeLink,
                _ => continue,
            };
            // One missing page is one finding, however many of its anchors are linked.
            let detail = if kind == FindingKind::DeadLink { href::split(link).0 } else { link };
            findings.push(Finding::new(kind, chapter.entry.key.path(), detail));
        }
        destinations
    }

    /// Where a reader finds a chapter, or an anchor in it, from the top of the book.
    pub fn published_url(&self, number: usize, anchor: Option<AnchorId>) -> String {
        let page = self.chapters[number].path.as_ref().map(|path| path.page(self.naming.page_ending));
        let page = page.as_deref().unwrap_or_default();
        match anchor.and_then(|anchor| self.links.fragments[number].nearest(anchor)) {
            Some(fragment) => format!("{page}#{fragment}"),
            None => page.to_owned(),
        }
    }

    /// The link from the chapter at `from` to such a URL.
    pub fn link_to_published(&self, from: &str, url: &str) -> String {
        let (page, fragment) = href::split(url);
        let stem = (self.naming.protect)(&href::relative(from, href::without_ending(page)));
        format!("{stem}.md{}{fragment}", if fragment.is_empty() { "" } else { "#" })
    }

    /// The new URL of a link in a copied SVG, which a browser follows in the built book.
    pub fn link_in_picture(&self, picture: FileId, link: &str) -> Option<String> {
        let (address, fragment) = href::split(link);
        let target = match self.links.locate(picture, address) {
            LinkTarget::Chapter(number, _) => {
                LinkTarget::Chapter(number, self.links.landing(&self.chapters, number, fragment))
            }
            target => target,
        };
        let mut url = String::new();
        self.write_url(&mut url, &self.links.files[&picture], link, &target, self.naming.page_ending);
        Some(url).filter(|url| !url.is_empty())
    }

    /// `from` is the path of the file that holds the link, and `ending` is that of chapters.
    fn write_url(
        &self,
        url: &mut String,
        from: &str,
        link: &str,
        target: &LinkTarget,
        ending: &str,
    ) -> LinkKind {
        match target {
            LinkTarget::Chapter(number, landing) => {
                let chapter = &self.chapters[*number as usize];
                let path = chapter.path.as_deref().unwrap_or_default();
                let line;
                let fragment = match landing {
                    Landing::Anchor(anchor) => self.links.fragments[*number as usize].of(*anchor),
                    Landing::Line(number) if self.naming.has_line_links => {
                        line = format!("L{number}");
                        Some(line.as_str())
                    }
                    Landing::Missing if path == from => return LinkKind::Nowhere,
                    _ => None,
                };
                if path != from || fragment.is_none() {
                    href::push_relative(url, from, href::without_ending(path));
                    url.push_str(ending);
                }
                if let Some(fragment) = fragment {
                    url.push('#');
                    self.push_fragment(url, fragment);
                }
                match chapter.entry.kind {
                    _ if path == from && fragment.is_none() => LinkKind::OwnTop,
                    PageKind::Listing => LinkKind::Listing,
                    _ => LinkKind::Chapter,
                }
            }
            LinkTarget::File(file) => {
                let Some(path) = self.links.files.get(file) else { return LinkKind::Nowhere };
                url.push_str(&(self.naming.protect)(&href::relative(from, path)));
                let (_, fragment) = href::split(link);
                if !fragment.is_empty() {
                    url.extend(["#", fragment]);
                }
                LinkKind::File
            }
            LinkTarget::Repository(address) => {
                url.push_str(address);
                LinkKind::Listing
            }
            LinkTarget::Embedded(path) => {
                href::push_relative(url, from, path);
                LinkKind::File
            }
            LinkTarget::External => {
                url.push_str(link.trim());
                LinkKind::External
            }
            LinkTarget::OldSite(page) => {
                url.extend([&**page, link.trim().find('#').map_or("", |at| &link.trim()[at..])]);
                LinkKind::External
            }
            LinkTarget::LeftOut => LinkKind::LeftOut,
            LinkTarget::Missing | LinkTarget::Outside | LinkTarget::Unsafe => LinkKind::Nowhere,
        }
    }

    fn push_fragment(&self, url: &mut String, fragment: &str) {
        let is_ascii_word =
            |all: bool, byte: u8| all & (byte.is_ascii_alphanumeric() | (byte == b'-') | (byte == b'_'));
        if fragment.bytes().fold(true, is_ascii_word)
            || fragment.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
        {
            url.push_str(fragment);
        } else {
            url.push_str(&(self.naming.protect)(
                &utf8_percent_encode(fragment, UNSAFE_IN_FRAGMENT).to_string(),
            ));
        }
    }
}
