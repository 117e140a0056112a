//! Declarations: a type's and its members', its ancestry, and the members that it inherits.

use super::rules::Javadoc;
use crate::html::{Child, Element, Member, Visit, Walk};
use crate::model::{
    Block, Code, CodeLanguage, CodeRole, Edit, Format, PageKind, RunKind, Style, SymbolKind, Text,
    TextBuilder,
};
use crate::read::signature::{CONTINUATION, LINE_WIDTH, Parameters, is_name_char, unquoted};

const ARROW: &str = " → ";

fn is_signature_box(element: Element) -> bool {
    matches!(element.class(), "member-signature" | "memberSignature")
}

/// Whether a heading names a member, or a list of inherited members.
pub fn is_member_heading(rules: &Javadoc, heading: Element) -> bool {
    let mut following = heading.following().filter(|child| !child.is_blank()).map(Child::element);
    let Some(Some(next)) =
        following.find(|next| next.is_none_or(|next| !next.is("a") || next.href().is_some()))
    else {
        return false;
    };
    let holder = heading.parent().map_or("", Element::class);
    match next.tag() {
        "div" => is_signature_box(next) || next.first().is_some_and(is_signature_box),
        "pre" if rules.is_old => {
            heading.is("h3") && rules.has_sections && !rules.is_in_comment && rules.kind == PageKind::Type
        }
        "pre" => holder == "blockList" && heading.is("h4"),
        "code" => {
            matches!(holder, "blockList" | "inheritedList" | "inherited-list") && rules.kind == PageKind::Type
        }
        _ => false,
    }
}

pub fn inherited<'d>(walk: &mut Walk<'d, Javadoc>, names: Element<'d>) -> Visit {
    let Some(title) = walk.rules.heading.take() else { return Visit::Plain };
    fold_inherited(walk, title, names);
    Visit::Done
}

pub fn fold_inherited<'d>(walk: &mut Walk<'d, Javadoc>, title: Text, names: Element<'d>) {
    let names = walk.code_line(|walk| walk.children(names));
    // The commas between linked names read better as text.
    let mut list = Text::default();
    for (range, kind, format) in names.runs() {
        let chars = &names.as_str()[range];
        list.push(chars, kind, if chars.trim() == "," { Format::default() } else { format });
    }
    walk.fold_inherited(title, Block::body(list));
}

pub fn preformatted<'d>(walk: &mut Walk<'d, Javadoc>, pre: Element<'d>) -> Visit {
    let Some(code) = pre.code() else { return Visit::Plain };
    let rules = &walk.rules;
    let is_own = rules.kind == PageKind::Type && !rules.is_in_comment && !rules.has_declaration;
    if rules.kind == PageKind::Listing {
        walk.listing(code);
    } else if is_own && rules.is_old && pre.previous().is_some_and(|title| title.is("h2")) {
        let text = walk.code_text(code);
        old_inheritance(walk, text, code.has_picture("inherit.gif"));
    } else if is_own || rules.heading.is_some() {
        signature(walk, pre);
    } else {
        return Visit::Plain;
    }
    Visit::Done
}

pub fn signature<'d>(walk: &mut Walk<'d, Javadoc>, declaration: Element<'d>) {
    let text = walk.code_line(|walk| walk.contents(declaration));
    // A type parameter links to its own description, a few lines below.
    let text = text.reformatted(|format| Format {
        link: format.link.filter(|link| !walk.href(*link).starts_with("#type-param-")),
        ..format
    });
    let code = text.as_str();
    let (mut edits, line) = annotation_lines(code);
    walk.rules.has_declaration = true;
    let Some(mut heading) = walk.rules.heading.take() else {
        if code.len() - line > LINE_WIDTH {
            edits.extend(clause_lines(code, line));
        }
        return walk.signature(text.edited(&edits), Vec::new());
    };
    walk.extend(heading.take_anchors().into_iter().map(Block::Anchor).collect());
    let name = heading.as_str().to_owned();
    let called = code[line..].find(&format!("{name}("));
    let parameters = called.and_then(|at| Parameters::at(code, line + at + name.len()));
    let kind = match called {
        None => SymbolKind::Field,
        Some(at) if matches!(code[line..line + at].trim(), "" | "public" | "protected" | "private") => {
            SymbolKind::Constructor
        }
        Some(_) => SymbolKind::Method,
    };
    let mut overload = String::new();
    if let Some(list) = parameters {
        overload = list.types(code, simple_type);
        edits.extend(list.layout(line));
        if code.len() - line > LINE_WIDTH && code[list.close..].starts_with(") throws ") {
            edits.push((list.close + 1..list.close + 2, CONTINUATION));
        }
    }
    walk.member(Member {
        name,
        owner: None,
        kind,
        overload,
        signature: text.edited(&edits),
        labels: Vec::new(),
    });
}

/// The length of the annotation that `code` starts with.
fn annotation_length(code: &str) -> Option<usize> {
    let name = code.strip_prefix('@').filter(|rest| !rest.starts_with("interface "))?;
    let end = code.len() - name.trim_start_matches(|c| is_name_char(c) || c == '.').len();
    Some(Parameters::at(code, end).map_or(end, |arguments| arguments.close + 1))
}

/// The edits that give each leading annotation its own line, and where the declaration itself starts.
fn annotation_lines(code: &str) -> (Vec<Edit<'static>>, usize) {
    let (mut edits, mut line) = (Vec::new(), 0);
    while let Some(end) = annotation_length(&code[line..])
        .map(|length| line + length)
        .filter(|end| code[*end..].starts_with(' '))
    {
        edits.push((end..end + 1, "\n"));
        line = end + 1;
    }
    (edits, line)
}

/// The edits that start a line at each of a type's clauses.
fn clause_lines(code: &str, line: usize) -> Vec<Edit<'static>> {
    let mut depth = 0usize;
    let starts = unquoted(&code[line..]).filter_map(|(at, byte)| {
        depth = (depth + usize::from(byte == b'<')).saturating_sub(usize::from(byte == b'>'));
        let opens = |clause: &&str| code.as_bytes()[line + at..].starts_with(clause.as_bytes());
        (depth == 0 && [" extends ", " implements ", " permits "].iter().any(opens)).then_some(line + at)
    });
    starts.map(|at| (at..at + 1, CONTINUATION)).collect()
}

/// A parameter's type less its annotations and packages.
fn simple_type(mut declared: &str) -> String {
    while let Some(length) = annotation_length(declared) {
        declared = declared[length..].trim_start();
    }
    let (mut simple, mut parts) = (String::new(), declared.split_inclusive(|c| !is_name_char(c)).peekable());
    while let Some(part) = parts.next() {
        // `int...` is no package.
        let is_package =
            part.ends_with('.') && part.starts_with(char::is_lowercase) && parts.peek() != Some(&".");
        simple.extend((!is_package).then_some(part));
    }
    simple
}

/// Reads the nested boxes of a class's ancestors as one line.
pub fn inheritance<'d>(walk: &mut Walk<'d, Javadoc>, outer: Element<'d>) {
    let is_nested = |child: &Child| child.element().is_some_and(|each| each.class() == "inheritance");
    let mut line = Text::default();
    for level in
        std::iter::once(outer).chain(outer.descendants()).filter(|each| each.is("li") || each.is("div"))
    {
        let name = walk.code_line(|walk| {
            level.children().filter(|child| !is_nested(child)).for_each(|child| walk.node(child))
        });
        line.join(ARROW, Style::PLAIN, &name);
    }
    walk.extend(Block::body(line));
}

/// Before 7 the ancestors are lines of a `pre`, joined by pictures or, in 1.3, by ASCII art.
fn old_inheritance(walk: &mut Walk<Javadoc>, text: Text, has_pictures: bool) {
    if !has_pictures {
        let text = text.trimmed_end(&['\n', ' ']);
        return walk.push(Block::Code(Code { text, language: CodeLanguage::Plain, role: CodeRole::Example }));
    }
    let (mut line, mut name) = (Text::default(), TextBuilder::default());
    for (range, _, format) in text.runs().filter(|(_, kind, _)| *kind == RunKind::Words) {
        for part in text.as_str()[range].split_inclusive('\n') {
            name.words(part, Format { style: Style::CODE, ..format });
            if part.ends_with('\n') {
                line.join(ARROW, Style::PLAIN, &name.take());
            }
        }
    }
    line.join(ARROW, Style::PLAIN, &name.take());
    walk.extend(Block::body(line));
}
