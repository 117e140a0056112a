//! Declarations: a type's and its members', its ancestry, and the members that it inherits.

use super::rules::Javadoc;
use crate::dom::{Child, Element, Mark};
use crate::model::brackets::{closing, is_name_char, outermost, without_arguments};
use crate::model::{
    Block, Code, CodeLanguage, Format, Inherited, Member, MemberKind, PageKind, Part, Signature, SpanKind,
    Style, Text, TextBuilder,
};
use crate::readers::common::{Visit, Walk, code, declaration, headings, title};

const CLAUSES: [&str; 4] = [" extends ", " implements ", " permits ", " throws "];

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
    for (range, kind, format) in names.spans() {
        let chars = &names.as_str()[range];
        list.push(chars, kind, if chars.trim() == "," { Format::default() } else { format });
    }
    walk.push(Part::Inherited(Inherited { title, members: Block::body(list) }));
}

pub fn preformatted<'d>(walk: &mut Walk<'d, Javadoc>, pre: Element<'d>) -> Visit {
    let Some(code) = pre.code() else { return Visit::Plain };
    let rules = &walk.rules;
    let is_own = rules.kind == PageKind::Type && !rules.is_in_comment && !rules.has_declaration;
    if rules.kind == PageKind::Listing {
        code::listing(walk, pre);
    } else if is_own && rules.is_old && pre.previous().is_some_and(|title| title.is("h2")) {
        let text = code::text(walk, pre);
        let is_arrow =
            |mark: &Mark| matches!(mark, Mark::Picture(source, _) if source.ends_with("inherit.gif"));
        old_inheritance(walk, text, code.marks.iter().any(|(_, mark)| is_arrow(mark)));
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
        link: format.link.filter(|link| !walk.references.href(*link).starts_with("#type-param-")),
        ..format
    });
    let (text, labels) = split_markers(text);
    let (heads, text) = split_annotations(text);
    let (text, clauses) = split_clauses(&text);
    let code = text.as_str();
    walk.rules.has_declaration = true;
    let Some(mut heading) = walk.rules.heading.take() else {
        let name = outermost(code, b' ')
            .take_while(|at| !code[..*at].ends_with(')'))
            .last()
            .map_or(0, |space| space + 1);
        walk.rules.type_kind = code[..name].split(' ').find_map(type_kind);
        return headings::add_declaration(
            walk,
            Signature { heads, clauses, labels, ..declaration::opening(&text, name) },
        );
    };
    walk.lift_anchors(&mut heading);
    let name = heading.as_str().to_owned();
    let called = title::places_of(&name, code).find(|at| code[at + name.len()..].starts_with('('));
    let place = called.or(title::places_of(&name, code).last()).map_or(0..0, |at| at..at + name.len());
    let signature = Signature { heads, clauses, labels, ..declaration::parse(&text, place) };
    let kind = match signature.parameters {
        None => MemberKind::Field,
        Some(_) if without_arguments(signature.result.as_str()).trim().is_empty() => MemberKind::Constructor,
        Some(_) => MemberKind::Method,
    };
    let overload = declaration::overload(&signature, |type_| erased(type_, signature.opening().as_str()));
    headings::add_member(walk, Member { overload, ..Member::new(name, kind, signature) });
}

fn type_kind(keyword: &str) -> Option<MemberKind> {
    Some(match keyword {
        "class" => MemberKind::Class,
        "interface" => MemberKind::Interface,
        "@interface" => MemberKind::Annotation,
        "enum" => MemberKind::Enum,
        "record" => MemberKind::Record,
        _ => return None,
    })
}

/// The length of the annotation that `code` starts with.
fn annotation_length(code: &str) -> Option<usize> {
    let name = code.strip_prefix('@').filter(|rest| !rest.starts_with("interface "))?;
    let end = code.len() - name.trim_start_matches(|c| is_name_char(c) || c == '.').len();
    if code[end..].starts_with('(') { closing(code, end).map(|close| close + 1) } else { Some(end) }
}

/// From 17 on a raised word marks a type or a method as a preview, or as restricted. It is no code.
fn split_markers(text: Text) -> (Text, Vec<String>) {
    let markers =
        || text.spans().filter(|(_, _, format)| format.style.has(Style::SUP)).map(|(range, ..)| range);
    let mut labels: Vec<_> = markers().map(|range| text.as_str()[range].to_owned()).collect();
    labels.dedup();
    let edits: Vec<_> = markers().map(|range| (range, "")).collect();
    (text.edited(&edits), labels)
}

/// The leading annotations, and the declaration itself.
fn split_annotations(text: Text) -> (Vec<Text>, Text) {
    let (code, mut annotations, mut start) = (text.as_str(), Vec::new(), 0);
    while let Some(end) = annotation_length(&code[start..])
        .map(|length| start + length)
        .filter(|end| code[*end..].starts_with(' '))
    {
        annotations.push(text.slice(start..end));
        start = end + 1;
    }
    (annotations, text.split_at(start).1)
}

/// The declaration up to its first clause, and the clauses.
fn split_clauses(text: &Text) -> (Text, Vec<Text>) {
    let code = text.as_str();
    let mut gaps: Vec<_> = outermost(code, b' ')
        .filter(|at| CLAUSES.iter().any(|clause| code[*at..].starts_with(clause)))
        .collect();
    gaps.push(code.len());
    (text.slice(0..gaps[0]), gaps.windows(2).map(|pair| text.slice(pair[0] + 1..pair[1])).collect())
}

/// A parameter's type as the compiler tells overloads apart: with no arguments, and with a bound in place of
/// a variable that `opening` declares. So a fragment outlives a change to the generics.
fn erased(declared: &str, opening: &str) -> String {
    let simple = simple_type(&without_arguments(declared));
    let (name, rest) = simple.split_at(simple.find(|c| !is_name_char(c)).unwrap_or(simple.len()));
    let bound =
        title::places_of(name, opening).find_map(|at| opening[at + name.len()..].strip_prefix(" extends "));
    match bound.and_then(|bound| bound.split(['<', '>', ',', ' ']).next()) {
        Some(bound) => simple_type(bound) + rest,
        None => simple,
    }
}

/// A type less its annotations and packages.
fn simple_type(mut declared: &str) -> String {
    while let Some(length) = annotation_length(declared) {
        declared = declared[length..].trim_start();
    }
    let (mut simple, mut parts) = (String::new(), declared.split_inclusive(|c| !is_name_char(c)).peekable());
    while let Some(part) = parts.next() {
        // `int...` is no package.
        let is_package =
            part.ends_with('.') && part.starts_with(char::is_lowercase) && parts.peek() != Some(&".");
        if !is_package {
            simple.push_str(part);
        }
    }
    simple
}

/// Reads the nested boxes of a class's ancestors as one line.
pub fn inheritance<'d>(walk: &mut Walk<'d, Javadoc>, outer: Element<'d>) {
    let is_nested = |child: &Child| child.element().is_some_and(|each| each.class() == "inheritance");
    let mut types = Vec::new();
    for level in
        std::iter::once(outer).chain(outer.descendants()).filter(|each| each.is("li") || each.is("div"))
    {
        let name = walk.code_line(|walk| {
            level.children().filter(|child| !is_nested(child)).for_each(|child| walk.node(child))
        });
        types.push(name);
    }
    walk.push(Part::Ancestry(types));
}

/// Before 7 the ancestors are lines of a `pre`, joined by pictures or, in 1.3, by ASCII art.
fn old_inheritance(walk: &mut Walk<Javadoc>, text: Text, has_pictures: bool) {
    if !has_pictures {
        let text = text.trimmed_end(&['\n', ' ']);
        return walk.push(Block::Code(Code { text, language: CodeLanguage::Plain }));
    }
    let (mut types, mut name) = (Vec::new(), TextBuilder::default());
    for (range, _, format) in text.spans().filter(|(_, kind, _)| *kind == SpanKind::Words) {
        for part in text.as_str()[range].split_inclusive('\n') {
            name.words(part, Format { style: Style::CODE, ..format });
            if part.ends_with('\n') {
                types.push(name.take());
            }
        }
    }
    types.push(name.take());
    walk.push(Part::Ancestry(types));
}
