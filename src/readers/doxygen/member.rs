//! A member's detail: its signature, labels and name.

use super::rules::Doxygen;
use super::signature::SignatureTable;
use crate::dom::{Child, Element, cells, rows};
use crate::model::brackets::{is_name_char, nesting, without_arguments};
use crate::model::{Format, Language, Member, MemberKind, Signature, Text};
use crate::paths::href;
use crate::readers::common::declaration::tight_templates;
use crate::readers::common::{Chrome, Visit, Walk, declaration, headings};

/// Reads a `div.memitem`, the form of 1.4.7 and later.
pub fn read<'d>(walk: &mut Walk<'d, Doxygen>, item: Element<'d>) {
    for child in item.children() {
        match child.element().filter(|element| element.class() == "memproto") {
            Some(prototype) => {
                let parts = || prototype.descendants();
                let templates = parts().filter(|part| part.class() == "memtemplate").collect();
                let labels = parts()
                    .filter(|part| part.class() == "mlabel")
                    .map(|label| walk.take_text(label))
                    .collect();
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
pub fn old_labels<'d>(walk: &mut Walk<'d, Doxygen>, code: Element<'d>) -> Visit {
    let text = code.text();
    let listed = text
        .strip_circumfix('[', ']')
        .filter(|_| code.texts().next().is_some_and(|first| first.starts_with(" [")));
    let (Some(labels), Some(listed)) = (&mut walk.rules.labels, listed) else { return Visit::Plain };
    labels.extend(listed.split(',').map(|label| label.trim().to_owned()));
    walk.skip(Chrome::Repetition, code);
    Visit::Done
}

/// The name in an `h2.memtitle`, less the brackets that mark a function.
pub fn name_in_title(title: Element) -> String {
    let own = title.children().filter_map(Child::text);
    let name = Text::plain(&own.collect::<String>());
    name.as_str().strip_suffix("()").filter(|rest| *rest != "operator").unwrap_or(name.as_str()).to_owned()
}

/// Before 1.9 that is a heading.
pub fn is_old_template_head(element: Element) -> bool {
    element.is("h3")
        && element.elements().any(|each| each.is("br"))
        && element.text().starts_with("template<")
}

/// Reads the `template<..> class X` that opens a class template's description.
pub fn template_head<'d>(walk: &mut Walk<'d, Doxygen>, head: Element<'d>) {
    let nodes: Vec<_> = head.children().collect();
    let lines = nodes
        .split(|child| child.is("br"))
        .map(|line| template_line(walk.code_line(|walk| walk.nodes(line))));
    let mut heads: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let declared = heads.pop().unwrap_or_default();
    let name = declared.as_str().find(' ').map_or(0, |space| space + 1);
    headings::add_declaration(walk, Signature { heads, ..declaration::opening(&declared, name) });
}

fn declare<'d>(
    walk: &mut Walk<'d, Doxygen>,
    templates: Vec<Element<'d>>,
    rows: Vec<Element<'d>>,
    labels: Vec<String>,
) {
    let anchor = walk.references.last_anchor().to_owned();
    let heads =
        templates.into_iter().map(|template| template_line(walk.code_line(|walk| walk.children(template))));
    let heads = heads.filter(|head| !head.is_empty()).collect();
    walk.rules.labels = Some(labels);
    let mut table = SignatureTable::default();
    for cell in rows.into_iter().flat_map(cells) {
        table.add(cell.class(), tight_templates(walk.code_line(|walk| walk.children(cell))));
    }
    let labels = walk.rules.labels.take().unwrap_or_default();

    let opening = table.opening.as_str();
    let known = walk
        .rules
        .next_name
        .take()
        .filter(|name| !name.is_empty())
        .or_else(|| walk.rules.names.get(&anchor).cloned());
    let name = known.unwrap_or_else(|| name_in(opening).to_owned());
    let (owner, kind) = (owner_in(opening, &name), kind_of(opening, table.parameters.is_some()));
    let mut signature = Signature {
        heads,
        labels,
        values: walk.rules.values.remove(&anchor).unwrap_or_default(),
        ..table.into_signature(&name)
    };
    walk.rules.language =
        walk.rules.language.or_else(|| Language::of_declaration(signature.one_line().as_str()));

    // The name links to the member itself, which a reader is already looking at.
    let is_own = |link| {
        let (page, fragment) = href::split(walk.references.href(link));
        fragment == anchor && walk.rules.is_own_page(page)
    };
    for text in signature.texts_mut() {
        *text = std::mem::take(text)
            .reformatted(|format| Format { link: format.link.filter(|link| !is_own(*link)), ..format });
    }
    let overload = declaration::overload(&signature, str::to_owned);
    let member = Member { owner, overload, ..Member::new(name, kind, signature) };
    if walk.rules.is_member_page {
        walk.rules.overload.clone_from(&member.overload);
        headings::add_page_member(walk, member);
    } else {
        headings::add_member(walk, member);
    }
}

pub fn kind_of(declaration: &str, has_parameters: bool) -> MemberKind {
    // `struct Tank` declares a type, and `struct Tank spare` a variable.
    let is_type = !has_parameters && without_arguments(declaration).split_whitespace().count() <= 2;
    match declaration.split(' ').next().unwrap_or_default() {
        "#define" => MemberKind::Macro,
        "enum"
            if is_type
                || declaration.starts_with("enum class ")
                || declaration.starts_with("enum struct ")
                || declaration.contains(" : ") =>
        {
            MemberKind::Enum
        }
        "struct" if is_type => MemberKind::Struct,
        "class" if is_type => MemberKind::Class,
        "union" if is_type => MemberKind::Union,
        "using" if !has_parameters => MemberKind::Type,
        "typedef" => MemberKind::Type,
        _ if has_parameters => MemberKind::Function,
        _ => MemberKind::Variable,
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
pub fn owner_in(head: &str, name: &str) -> Option<String> {
    let before = &head[..head.split('=').next()?.rfind(name).or_else(|| head.rfind(name))?];
    let scope = without_arguments(before.strip_suffix("::").or(before.strip_suffix('.'))?);
    scope.rsplit([' ', '*', '&', '(']).next().filter(|scope| !scope.is_empty()).map(str::to_owned)
}

/// Doxygen writes `template<typename A , typename B >`.
pub fn template_line(line: Text) -> Text {
    let line = tight_templates(line);
    let code = line.as_str();
    let is_loose = |at: usize| code[at + 1..].starts_with(',') || &code[at + 1..] == ">";
    let spaces = nesting(code).filter(|each| each.byte == b' ' && is_loose(each.at));
    let edits: Vec<_> = spaces.map(|space| (space.at..space.at + 1, "")).collect();
    line.edited(&edits)
}
