//! Turns what the code reader found into code blocks: examples, listings and signatures.

use super::walk::Mode;
use super::{Rules, Walk, picture};
use crate::dom::{Element, Mark, RawCode, Shift, visible};
use crate::model::{Block, Code, CodeLanguage, Edit, Format, Keep, SpanKind, Style, Text};

/// The code's characters and links. Its anchors go into the page before it.
pub fn text<'d, R: Rules>(walk: &mut Walk<'d, R>, pre: Element<'d>) -> Text {
    let Some(code) = pre.code() else { return Text::default() };
    walk.claims.claim(pre.into());
    let (mut text, mut format, mut at) = (Text::default(), Format::default(), 0);
    for (offset, mark) in &code.marks {
        text.push(&code.text[std::mem::replace(&mut at, *offset)..*offset], SpanKind::Words, format);
        match mark {
            Mark::Link(href) => format.link = Some(walk.references.link(&**href)),
            Mark::LinkEnd => format.link = None,
            Mark::Shift(Shift::Raised) => format.style = Style::SUP,
            Mark::Shift(Shift::Lowered) => format.style = Style::SUB,
            Mark::Shift(Shift::Struck) => format.style = Style::STRIKE,
            Mark::ShiftEnd => format.style = Style::PLAIN,
            Mark::Anchor(name) => walk.anchor(name, Keep::IfLinked),
            Mark::Picture(..) => {}
        }
    }
    text.push(&code.text[at..], SpanKind::Words, format);
    text
}

pub(super) fn example<'d, R: Rules>(walk: &mut Walk<'d, R>, pre: Element<'d>) {
    let Some(code) = pre.code() else { return };
    let text = self::text(walk, pre);
    if walk.flow.mode == Mode::Line {
        for (range, _, format) in text.spans() {
            walk.flow.text.words(
                &text.as_str()[range],
                Format { link: format.link, style: walk.format.style.with(format.style) },
            );
        }
        return;
    }
    let language = match code.language.as_deref() {
        Some(name) => CodeLanguage::Named(name.to_owned()),
        None if code.is_verbatim => CodeLanguage::Plain,
        None => R::code_language(&code.text),
    };
    let text = without_margins(if code.is_boxed { without_number_column(text).0 } else { text });
    add(walk, text, language);
    for (_, mark) in &code.marks {
        if let Mark::Picture(source, alt) = mark {
            picture::add(walk, &**source, alt, None);
        }
    }
}

/// Reads a source file, so that line N of the block is line N of the file.
pub fn listing<'d, R: Rules>(walk: &mut Walk<'d, R>, pre: Element<'d>) {
    let Some(code) = pre.code() else { return };
    let text = self::text(walk, pre);
    let (text, column) =
        if code.numbers.is_empty() { without_number_column(text) } else { (text, Vec::new()) };
    let numbers = if column.is_empty() { &code.numbers } else { &column };
    let (mut gaps, mut line) = (Vec::new(), 1);
    let mut line_ends = memchr::memchr_iter(b'\n', text.as_str().as_bytes()).peekable();
    for &(offset, number) in numbers {
        while line_ends.next_if(|end| *end < offset).is_some() {
            line += 1;
        }
        if number as usize > line {
            gaps.push((offset, number as usize - line));
            line = number as usize;
        }
    }
    if !walk.budget.spend(line) {
        return;
    }
    let blank_lines = "\n".repeat(gaps.iter().map(|(_, lines)| *lines).max().unwrap_or(0));
    let edits: Vec<Edit> = gaps.iter().map(|&(at, lines)| (at..at, &blank_lines[..lines])).collect();
    add(walk, text.edited(&edits).trimmed_end(&['\n', ' ', '\t']), CodeLanguage::OfPage);
}

/// Adds plain text as a code block.
pub fn verbatim<'d, R: Rules>(walk: &mut Walk<'d, R>, plain: &str) {
    let mut text = Text::default();
    text.push_str(&visible(plain).collect::<String>(), Style::PLAIN);
    add(walk, without_margins(text), CodeLanguage::Plain);
}

fn add<'d, R: Rules>(walk: &mut Walk<'d, R>, text: Text, language: CodeLanguage) {
    if !text.is_empty() {
        walk.push(Block::Code(Code { text, language }));
    }
}

/// Whether the lines of a code block have numbers, in its markup or as text.
pub fn is_numbered(code: &RawCode) -> bool {
    let first = code.text.trim_start().as_bytes();
    !code.numbers.is_empty()
        || code.is_boxed
            && first.starts_with(b"00")
            && first.get(..5).is_some_and(|n| n.iter().all(u8::is_ascii_digit))
}

/// Each line with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)))
}

/// Removes the five-digit numbers that Doxygen before 1.8 writes as text, and says where each stood.
fn without_number_column(text: Text) -> (Text, Vec<(usize, u32)>) {
    let (mut edits, mut numbers, mut removed) = (Vec::new(), Vec::new(), 0);
    for (at, line) in lines(text.as_str()).filter(|(_, line)| !line.trim_ascii().is_empty()) {
        let digits = line.get(..5).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
        let number = digits.and_then(|digits| digits.parse().ok());
        let rises = |number: &u32| numbers.last().map_or(*number < 10_000, |(_, last)| number > last);
        let (Some(number), None | Some(b' ' | b'\n')) = (number.filter(rises), line.as_bytes().get(5)) else {
            edits.clear();
            numbers.clear();
            break;
        };
        let width = 5 + usize::from(line[5..].starts_with(' '));
        edits.push((at..at + width, ""));
        numbers.push((at - removed, number));
        removed += width;
    }
    (text.edited(&edits), numbers)
}

/// Removes blank lines at both ends, spaces at line ends, and the indent that all lines share.
fn without_margins(text: Text) -> Text {
    let code = text.as_str().trim_ascii_end();
    let filled = || lines(code).filter(|(_, line)| !line.trim_ascii().is_empty());
    let start = filled().next().map_or(0, |(at, _)| at);
    let indent = filled().map(|(_, line)| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    // Tab stops would move with the indent.
    let indent = if code.contains('\t') { 0 } else { indent };
    let mut edits = vec![(0..start, "")];
    for (at, line) in lines(code).skip_while(|(at, _)| *at < start) {
        let (kept, end) = (line.trim_ascii_end().len(), line.trim_end_matches('\n').len());
        edits.extend([(at..at + indent.min(kept), ""), (at + kept..at + end, "")]);
    }
    edits.push((code.len()..text.as_str().len(), ""));
    edits.retain(|(range, _)| !range.is_empty());
    text.edited(&edits)
}
