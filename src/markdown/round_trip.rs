//! Any document survives Markdown and back. The model and the HTML that pulldown-cmark makes of its
//! Markdown are each reduced to what a reader sees, and compared.

use super::{Dialect, Setting, SmartPunctuation, body, verify};
use crate::model::{AnchorId, Block, Cell, Code, CodeLanguage, Destinations, Format, Language};
use crate::model::{LinkId, LinkKind, SpanKind, Style, Table, TableMaker, Text, TextBuilder};
use ego_tree::NodeRef;
use proptest::collection::vec;
use proptest::prelude::*;
use scraper::{Html, Node};

const URLS: [&str; 3] = ["a.md#b", "https://example.org/a_(b)?c&d;e|f", "x(y"];
const ANCHOR: &str = "mix(int[],\"a|b\")<init>";
const STYLES: [(Style, &str); 6] = [
    (Style::CODE, "code"),
    (Style::STRONG, "strong"),
    (Style::EMPHASIS, "em"),
    (Style::STRIKE, "del"),
    (Style::SUB, "sub"),
    (Style::SUP, "sup"),
];
const WORDS: &str =
    r"([ -~]|[ ab1]|[*_`\\~|!<\[\]-]|é|語|。|&lt;|\{\{#a\}\}|<b>|1\. |\.\.\.|\]\(|\]:|a\[\]|\[\^){1,4}";

fn text() -> impl Strategy<Value = Text> {
    let style = vec(0..STYLES.len(), 0..3)
        .prop_map(|picks| picks.iter().fold(Style::PLAIN, |style, pick| style.with(STYLES[*pick].0)));
    let link = proptest::option::weighted(0.2, (0..URLS.len() as u32).prop_map(LinkId));
    vec((WORDS, style, link, 0..12), 1..6).prop_map(|spans| {
        let mut text = TextBuilder::default();
        for (words, style, link, extra) in spans {
            text.words(&words, Format { style, link });
            match extra {
                0 => text.line_break(Format { style, link }),
                1 => text.anchor(AnchorId(0)),
                _ => {}
            }
        }
        text.words("z", Format::default());
        text.take()
    })
}

fn block() -> impl Strategy<Value = Block> {
    let code = vec(WORDS, 1..4).prop_map(|lines| {
        let mut text = Text::default();
        text.push_str(&format!("{}\nz", lines.join("\n")), Style::PLAIN);
        Block::Code(Code { text, language: CodeLanguage::OfPage })
    });
    let heading = (2..7u8, text()).prop_map(|(level, text)| Block::Heading { level, text });
    let leaf =
        prop_oneof![6 => text().prop_map(Block::Paragraph), 1 => code, 1 => heading, 1 => Just(Block::Rule)];
    leaf.prop_recursive(3, 16, 3, |inner| {
        let blocks = || vec(inner.clone(), 1..3);
        prop_oneof![
            (proptest::option::of(0..12u32), vec(blocks(), 1..3))
                .prop_map(|(start, items)| Block::List { start, items }),
            blocks().prop_map(Block::Quote),
            blocks().prop_map(|body| Block::Details { summary: Text::plain("<a & b>"), body }),
            vec(vec(blocks().prop_map(Cell::new), 2), 1..3)
                .prop_map(|rows| Block::Table(Table { rows, maker: TableMaker::Author })),
        ]
    })
}

/// Each visible character with its styles and link, and the blocks around them.
#[derive(Default)]
struct Seen {
    shown: String,
    format: String,
    has_gap: bool,
}

impl Seen {
    fn words(&mut self, words: &str, style: Style, url: Option<&str>) {
        for c in words.chars() {
            if c.is_whitespace() {
                self.has_gap = true;
                continue;
            }
            let format = format!("‹{style:?} {url:?}›");
            if std::mem::take(&mut self.has_gap) && !self.shown.ends_with('\n') {
                self.shown.push(' ');
            }
            if format != self.format {
                self.shown.push_str(&format);
                self.format = format;
            }
            self.shown.push(c);
        }
    }

    fn within(&mut self, name: &str, read: impl FnOnce(&mut Self)) {
        self.shown.push_str(&format!("\n({name}\n"));
        self.has_gap = true;
        read(self);
        self.shown.push_str("\n)\n");
        self.has_gap = true;
    }

    fn text(&mut self, text: &Text) {
        for (range, kind, format) in text.spans() {
            match kind {
                SpanKind::Anchor(_) => self.shown.push_str(ANCHOR),
                _ => self.words(
                    &text.as_str()[range],
                    format.style,
                    format.link.map(|link| URLS[link.0 as usize]),
                ),
            }
        }
        self.has_gap = true;
    }

    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Paragraph(text) => self.text(text),
                Block::Heading { level, text } => self.within(&format!("h{level}"), |seen| seen.text(text)),
                Block::Code(code) => self.within("pre", |seen| seen.shown.push_str(code.text.as_str())),
                Block::Rule => self.within("hr", |_| {}),
                Block::Quote(body) => self.within("blockquote", |seen| seen.blocks(body)),
                Block::List { start, items } => {
                    self.within(if start.is_some() { "ol" } else { "ul" }, |seen| {
                        items.iter().for_each(|item| seen.within("li", |seen| seen.blocks(item)));
                    })
                }
                Block::Details { summary, body } => self.within("details", |seen| {
                    seen.within("summary", |seen| seen.words(summary.as_str(), Style::PLAIN, None));
                    seen.blocks(body);
                }),
                Block::Table(table) => table.rows.iter().for_each(|row| {
                    self.within("tr", |seen| {
                        row.iter().for_each(|cell| seen.within("td", |seen| seen.blocks(&cell.blocks)))
                    });
                }),
                other => unreachable!("{other:?} is never generated"),
            }
        }
    }

    fn html(&mut self, node: NodeRef<Node>, style: Style, url: Option<&str>) {
        let children =
            |seen: &mut Self, style, url| node.children().for_each(|child| seen.html(child, style, url));
        let element = match node.value() {
            Node::Text(text) => return self.words(text, style, url),
            Node::Element(element) => element,
            _ => return children(self, style, url),
        };
        match element.name() {
            // A pipe table has a header row even when it is empty.
            "thead" => {}
            "a" if let Some(id) = element.id() => self.shown.push_str(id),
            "a" => children(self, style, element.attr("href").map(crate::paths::href::decode).as_deref()),
            "pre" => self.within("pre", |seen| {
                let code: String = node
                    .descendants()
                    .filter_map(|each| each.value().as_text())
                    .map(|text| &**text)
                    .collect();
                seen.shown.push_str(code.trim_end());
            }),
            "html" | "table" | "tbody" | "p" | "br" => {
                children(self, style, url);
                self.has_gap = true;
            }
            name => match STYLES.iter().find(|(_, own)| *own == name) {
                Some((own, _)) => children(self, style.with(*own), url),
                None => self.within(name, |seen| children(seen, style, url)),
            },
        }
    }
}

proptest! {
    #![proptest_config(crate::util::seeded(1000))]

    #[test]
    fn any_document_survives_markdown(
        blocks in vec(block(), 1..4),
        dialect in prop_oneof![Just(Dialect::CAREFUL),
            Just(Dialect { smart_punctuation: SmartPunctuation::On, ..Dialect::CAREFUL }),
            Just(Dialect::GITHUB),],
    ) {
        let mut destinations = Destinations::default();
        URLS.iter().for_each(|url| _ = destinations.push(LinkKind::External, url));
        let mut anchors = crate::model::AnchorIds::default();
        anchors.push([ANCHOR]);
        let setting = Setting {
            dialect,
            destinations: &destinations,
            anchors: &anchors,
            labels: &Default::default(),
            padding: &[],
            heading_ids: &[],
            language: Language::CPP,
            has_linked_code: false,
            is_for_editing: false,
            allowance: usize::MAX,
        };
        let markdown = body(blocks.clone(), &setting).unwrap();
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, verify::parser(&markdown.text, dialect));

        let (mut meant, mut read) = (Seen::default(), Seen::default());
        meant.blocks(&blocks);
        read.html(Html::parse_fragment(&html).tree.root(), Style::PLAIN, None);
        prop_assert_eq!(meant.shown, read.shown, "\n{}\n", markdown.text);
        prop_assert_eq!(markdown.mismatch, None, "\n{}\n", markdown.text);
    }
}
