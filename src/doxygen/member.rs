//! A member's detail: its signature, labels and name.

use super::rules::Doxygen;
use crate::html::{Child, Element, Member, Visit, Walk, cells, rows};
use crate::model::{Format, Language, Style, SymbolKind, Text};
use crate::read::signature::{Parameters, is_name_char, tight_templates, unquoted, without_arguments};
use crate::source::href;

/// Reads a `div.memitem`, the form of 1.4.7 and later.
pub fn read<'d>(walk: &mut Walk<'d, Doxygen>, item: Element<'d>) {
    for child in item.children() {
        match child.element().filter(|element| element.class() == "memproto") {
            Some(prototype) => {
                let parts = || prototype.descendants();
                let templates = parts().filter(|part| part.class() == "memtemplate").collect();
                let labels = parts().filter(|part| part.class() == "mlabel").map(Element::text).collect();
                match parts().find(|part| part.is("table") && part.class() == "memname") {
                    Some(table) => declare(walk, templates, rows(table).collect(), labels),
                    None => walk.container(prototype),
                }
            }
            None => walk.node(child),
        }
    }
}

/// Reads a `table.mdTable`, where templates are rows of the signature.
pub fn read_old<'d>(walk: &mut Walk<'d, Doxygen>, outer: Element<'d>) {
    let rows: Vec<_> = rows(outer.find(|inner| inner.is("table")).unwrap_or(outer)).collect();
    let templates = rows
        .iter()
        .take_while(|row| row.text().starts_with("template<"))
        .count()
        .min(rows.len().saturating_sub(1));
    declare(walk, rows[..templates].to_vec(), rows[templates..].to_vec(), Vec::new());
}

/// Whether this is the table that holds the text of the old signature before it.
pub fn follows_old_signature(table: Element) -> bool {
    table.previous().is_some_and(|previous| previous.class() == "mdTable")
}

/// Before 1.8 the labels are part of the signature, as ` [static, inline]`.
pub fn old_labels(walk: &mut Walk<Doxygen>, code: Element) -> Visit {
    let listed = code.texts().next().and_then(|text| text.strip_prefix(" [")?.strip_suffix(']'));
    let (Some(labels), Some(listed)) = (&mut walk.rules.labels, listed) else { return Visit::Plain };
    labels.extend(listed.split(',').map(|label| label.trim().to_owned()));
    Visit::Done
}

/// The name in an `h2.memtitle`, less the brackets that mark a function.
pub fn name_in_title(title: Element) -> String {
    let own =
        title.children().filter_map(|child| if let Child::Text(text) = child { Some(text) } else { None });
    let name = Text::plain(&own.collect::<String>());
    name.as_str().strip_suffix("()").filter(|rest| *rest != "operator").unwrap_or(name.as_str()).to_owned()
}

/// Reads the `template<..> class X` that opens a class template's description.
pub fn template_head<'d>(walk: &mut Walk<'d, Doxygen>, head: Element<'d>) {
    let mut text = Text::default();
    for line in
        head.children().collect::<Vec<_>>().split(|child| child.element().is_some_and(|each| each.is("br")))
    {
        text.join("\n", Style::CODE, &template_line(walk.code_line(|walk| walk.nodes(line))));
    }
    walk.signature(text, Vec::new());
}

fn declare<'d>(
    walk: &mut Walk<'d, Doxygen>,
    templates: Vec<Element<'d>>,
    rows: Vec<Element<'d>>,
    labels: Vec<String>,
) {
    let anchor = walk.last_anchor().to_owned();
    let mut text = Text::default();
    for template in templates {
        text.join("\n", Style::CODE, &template_line(walk.code_line(|walk| walk.children(template))));
    }
    let line = text.as_str().len() + usize::from(!text.is_blank());
    let (mut open, mut types) = (None, Vec::new());
    walk.rules.labels = Some(labels);
    for cell in rows.into_iter().flat_map(cells) {
        let part = tight_templates(walk.code_line(|walk| walk.children(cell)));
        let (so_far, next) = (text.as_str(), part.as_str());
        let is_glued = next == "("
            || next.starts_with([')', ','])
            || so_far.ends_with(['(', '&', '*']) && open.is_some();
        if next == "(" && so_far.len() > line {
            open.get_or_insert(so_far.len());
        }
        text.join(
            if so_far.len() < line {
                "\n"
            } else if is_glued {
                ""
            } else {
                " "
            },
            Style::CODE,
            &part,
        );
        if cell.class() == "paramtype" {
            let end = text.as_str().len();
            types.push(end.saturating_sub(part.as_str().len())..end);
        }
    }
    let labels = walk.rules.labels.take().unwrap_or_default();

    let code = text.as_str();
    walk.rules.language = walk.rules.language.or_else(|| Language::of_declaration(code));
    let head = code.get(line..open.unwrap_or(code.len())).unwrap_or_default();
    let known = walk
        .rules
        .next_name
        .take()
        .filter(|name| !name.is_empty())
        .or_else(|| walk.rules.names.get(&anchor).cloned());
    let name = known.unwrap_or_else(|| name_in(head).to_owned());
    let parameters = open.and_then(|open| Parameters::at(code, open)).map(|list| list.keeping_whole(&types));
    let overload = parameters.as_ref().map_or_else(String::new, |list| {
        let is_const = code[list.close + 1..].trim_start().starts_with("const");
        list.types(code, str::to_owned) + if is_const { " const" } else { "" }
    });
    let (owner, kind) = (owner_in(head, &name), kind_of(head, open.is_some()));
    let edits = parameters.map(|list| list.layout(line)).unwrap_or_default();

    // The name links to the member itself, which a reader is already looking at.
    let is_own = |link| matches!(href::split(walk.href(link)), (page, fragment) if fragment == anchor && (page.is_empty() || href::file_name(page) == walk.rules.file_name));
    let signature = text
        .edited(&edits)
        .reformatted(|format| Format { link: format.link.filter(|link| !is_own(*link)), ..format });
    let member = Member { name, owner, kind, overload, signature, labels };
    if walk.rules.is_member_page {
        walk.rules.overload.clone_from(&member.overload);
        walk.declaration(member);
    } else {
        walk.member(member);
    }
}

pub fn kind_of(declaration: &str, has_parameters: bool) -> SymbolKind {
    match declaration.split(' ').next().unwrap_or_default() {
        "#define" => SymbolKind::Macro,
        "enum" if !has_parameters => SymbolKind::Enum,
        "typedef" | "using" | "struct" | "class" | "union" if !has_parameters => SymbolKind::Type,
        "typedef" => SymbolKind::Type,
        _ if has_parameters => SymbolKind::Function,
        _ => SymbolKind::Variable,
    }
}

/// The name in a declaration, where neither a heading nor the summary gives it.
fn name_in(head: &str) -> &str {
    if let Some(definition) = head.strip_prefix("#define ") {
        return definition.split([' ', '(']).next().unwrap_or(definition);
    }
    if let Some(at) =
        head.rfind("operator").filter(|at| !head[at + "operator".len()..].starts_with(is_name_char))
    {
        return &head[at..];
    }
    let declared = head.split(['=', '[', ')']).next().unwrap_or(head).trim_end();
    let name = &declared[declared.trim_end_matches(|c| is_name_char(c) || c == '~').len()..];
    if name.is_empty() { head } else { name }
}

/// The scope that qualifies `name` in a declaration.
fn owner_in(head: &str, name: &str) -> Option<String> {
    let before = &head[..head.split('=').next()?.rfind(name).or(head.rfind(name))?];
    let scope = without_arguments(before.strip_suffix("::").or(before.strip_suffix('.'))?);
    scope.rsplit([' ', '*', '&', '(']).next().filter(|scope| !scope.is_empty()).map(str::to_owned)
}

/// Doxygen writes `template<typename A , typename B >`.
pub fn template_line(line: Text) -> Text {
    let line = tight_templates(line);
    let code = line.as_str();
    let spaces = unquoted(code)
        .filter(|(at, byte)| *byte == b' ' && (code[at + 1..].starts_with(',') || &code[at + 1..] == ">"));
    let edits: Vec<_> = spaces.map(|(at, _)| (at..at + 1, "")).collect();
    line.edited(&edits)
}
