//! Reads the symbols out of a chapter that a person wrote or edited.
//!
//! A symbol is a title or a heading that is a name, with its declaration in a fence below it; or a row of a
//! summary that is code and links nowhere.

use super::declaration::{self, Declaration, is_name};
use super::sections::{self, Line, Section};
use super::symbols::{Facts, ListedMember, ListedPage};
use crate::api::{first_sentence, split_name};
use crate::model::{MemberKind, PageKind};
use crate::paths::href;
use crate::targets::chapter::SEPARATOR;

impl Section {
    /// `skipped` paragraphs come before the description.
    fn facts(&self, skipped: usize) -> Facts {
        let is_sentence =
            |line: &&Line| line.has_prose && line.text.contains(['.', '。']) && !line.text.contains(" · ");
        let first = self.paragraphs.iter().skip(skipped).find(is_sentence);
        let is_annotated = self.fences.first().is_some_and(|(_, code)| code.contains("@Deprecated"));
        Facts::new(first.map_or("", |line| first_sentence(&line.text)), self.is_deprecated || is_annotated)
    }
}

/// `path` is that of the page, less its ending. `label` stands in for a missing title.
pub fn declared_in(markdown: &str, path: &str, label: &str) -> ListedPage {
    let sections = sections::of(markdown);
    let untitled = Section { heading: label.to_owned(), ..Section::default() };
    let (top, below) = match sections.split_first() {
        Some((top, below)) if top.level == 1 => (top, below),
        _ => (&untitled, &sections[..]),
    };
    let breadcrumb = top
        .paragraphs
        .first()
        .filter(|line| line.text.contains(SEPARATOR) || !line.has_prose && !line.links.is_empty());
    // The breadcrumb that a migration wrote ends in what the chapter documents, unless that is a member or nothing.
    let subject = breadcrumb.and_then(|line| {
        let (_, step) = line.text.rsplit_once(SEPARATOR)?;
        line.links.last().is_none_or(|(_, label)| label != step).then_some(step)
    });
    let mut reader =
        Reader { page: ListedPage::guide(path, &top.heading), has_breadcrumb: breadcrumb.is_some() };
    reader.subject(top, breadcrumb, subject);
    if reader.page.kind == PageKind::Guide
        && breadcrumb.is_some()
        && below.is_empty()
        && top.paragraphs.len() == 1
        && top.fences.len() == 1
    {
        (reader.page.kind, reader.page.name) = (PageKind::Listing, String::new());
    }
    let mut level_of_members = None;
    for section in below {
        level_of_members.take_if(|level| section.level < *level);
        if reader.member(section, level_of_members == Some(section.level)) {
            level_of_members = Some(section.level);
        } else if level_of_members.is_none() && breadcrumb.is_some() {
            reader.summary(section);
        }
    }
    reader.page
}

struct Reader {
    page: ListedPage,
    has_breadcrumb: bool,
}

impl Reader {
    /// Finds the type, the scope or the member that the whole chapter is about, if any.
    fn subject(&mut self, top: &Section, breadcrumb: Option<&Line>, subject: Option<&str>) {
        let title = declaration::name_in_heading(&top.heading);
        if !is_name(&title) {
            return;
        }
        let (scope, name) = split_name(&title);
        let declared: Vec<_> =
            top.fences.iter().filter_map(|(_, code)| declaration::of(code, name)).collect();
        let words = || subject.iter().flat_map(|step| step.split(' '));
        // Fortran's derived type.
        let stated = words()
            .find_map(declaration::kind_named)
            .or(words().any(|word| word == "Type").then_some(MemberKind::Struct));
        let links = || breadcrumb.iter().flat_map(|line| &line.links);
        let package = links().rfind(|(url, _)| href::stem(url) == "package-summary").map(|(_, label)| label);
        let is_member_page = breadcrumb.is_some()
            && subject.is_none()
            && top.paragraphs.get(1).is_none_or(|line| !line.has_prose || scope.is_some());
        let facts = top.facts(usize::from(breadcrumb.is_some()));

        let kind = declared.iter().map(|each| each.kind).rfind(|kind| kind.is_scope()).or(stated);
        if let Some(kind) =
            kind.or((href::stem(&self.page.path) == "package-summary").then_some(MemberKind::Package))
        {
            let is_type = !matches!(kind, MemberKind::Namespace | MemberKind::Package | MemberKind::Module);
            self.page.kind = if is_type { PageKind::Type } else { PageKind::Namespace };
            self.page.name =
                package.filter(|_| is_type).map_or(title.clone(), |package| format!("{package}.{title}"));
            self.page.facts = Facts { kind: Some(kind), ..facts };
            if kind == MemberKind::Enum {
                self.values(top, declared.into_iter().flat_map(|each| each.values).collect(), None);
            }
        } else if let Some(declared) = declared.into_iter().next().filter(|_| is_member_page) {
            (self.page.kind, self.page.name) = (PageKind::Member, scope.unwrap_or_default().to_owned());
            self.add(name, &declared, "", facts);
        }
        self.page.facts.is_dotted = package.is_some()
            || top.fences.first().is_some_and(|(language, _)| language.scope_separator() == ".");
    }

    /// Adds the member that a section documents, if it does. One that `follows_member` needs no declaration.
    fn member(&mut self, section: &Section, follows_member: bool) -> bool {
        let heading = declaration::name_in_heading(&section.heading);
        let (scope, name) = split_name(&heading);
        if !is_name(&heading) {
            return false;
        }
        let fence = section.fences.first().filter(|_| section.opens_with_fence);
        let is_of_api = self.page.kind != PageKind::Guide;
        let mut declared = fence.and_then(|(_, code)| declaration::of(code, name));
        // In a guide, a fence that uses the name is most often an example.
        declared.take_if(|declared| !is_of_api && !self.has_breadcrumb && !declared.has_type);
        if declared.is_none() && is_of_api {
            // The heading counts, where only that was renamed.
            let signature = fence.filter(|(_, code)| code.lines().count() < 4 && !code.contains(';'));
            declared =
                signature.and_then(|(_, code)| declaration::of(code, &declaration::name_in_code(code)?));
            declared = declared.or(follows_member.then(|| Declaration::bare(MemberKind::Function, None)));
        }
        let Some(mut declared) = declared else { return false };
        declared.scope = declared.scope.or(scope.map(str::to_owned));
        self.add(name, &declared, &section.id, section.facts(0));
        if declared.kind == MemberKind::Enum {
            let is_scoped = fence.is_some_and(|(language, code)| {
                !language.is_c_or_cpp() || code.contains("enum class") || code.contains("enum struct")
            });
            let outer = declared.scope.clone().or_else(|| self.own_scope().map(str::to_owned));
            let inner = [outer.as_deref(), Some(name)].into_iter().flatten().collect::<Vec<_>>().join("::");
            self.values(section, declared.values, if is_scoped { Some(inner) } else { outer });
        }
        true
    }

    /// An enum's values stand in its declaration, in a table below it, or in both.
    fn values(&mut self, section: &Section, mut undescribed: Vec<String>, scope: Option<String>) {
        let value = Declaration::bare(MemberKind::Value, scope);
        for row in section
            .rows
            .iter()
            .filter(|row| row.first().is_some_and(|cell| !cell.has_prose && is_name(cell.text.trim())))
        {
            undescribed.retain(|name| name != row[0].text.trim());
            self.add(
                row[0].text.trim(),
                &value,
                row[0].anchor.as_ref().unwrap_or(&section.id),
                facts_of(row),
            );
        }
        undescribed.iter().for_each(|name| self.add(name, &value, &section.id, Facts::default()));
    }

    /// Adds the members that have only a row.
    fn summary(&mut self, section: &Section) {
        for row in &section.rows {
            let Some(first) = row.first().filter(|cell| !cell.has_prose) else { continue };
            let is_own_place = |(url, _): &(String, String)| url.strip_prefix('#') == first.anchor.as_deref();
            // A first column of types has the members in the second, and a directory's has files.
            let is_only_place = (first.has_unlinked_code
                || first.anchor.is_some() && first.links.iter().all(is_own_place))
                && row.get(1).is_none_or(|cell| cell.has_prose || cell.links.is_empty())
                && (self.own_scope().is_some()
                    || first.text.contains([' ', '(']) && !names_file(&first.text));
            if !is_only_place {
                continue;
            }
            let place = Section {
                id: first.anchor.clone().unwrap_or_else(|| section.id.clone()),
                ..Section::default()
            };
            self.values(&place, declaration::nameless_values(&first.text), None);
            if let Some(name) = declaration::name_in_code(&first.text)
                && let Some(declared) = declaration::of(&first.text, &name)
            {
                self.add(&name, &declared, &place.id, facts_of(row));
                self.values(&place, declared.values, declared.scope);
            }
        }
    }

    fn own_scope(&self) -> Option<&str> {
        self.page.is_scope().then_some(self.page.name.as_str())
    }

    fn add(&mut self, name: &str, declared: &Declaration, id: &str, facts: Facts) {
        let is_in_type = self.page.kind == PageKind::Type;
        let kind = match declared.kind {
            MemberKind::Function if self.page.is_scope() && name == split_name(&self.page.name).1 => {
                MemberKind::Constructor
            }
            MemberKind::Function if is_in_type => MemberKind::Method,
            MemberKind::Variable if self.page.facts.kind == Some(MemberKind::Enum) => MemberKind::Value,
            MemberKind::Variable if is_in_type => MemberKind::Field,
            kind => kind,
        };
        let scope =
            declared.scope.clone().filter(|scope| self.own_scope().is_none_or(|own| !own.ends_with(scope)));
        let facts = Facts { parameters: declared.parameters.clone(), ..facts };
        self.page.members.push(ListedMember(name.to_owned(), kind, id.to_owned(), scope, facts));
    }
}

fn facts_of(row: &[Line]) -> Facts {
    let description = row[1..].last().map_or("", |cell| &cell.text);
    Facts::new(first_sentence(description), description.starts_with("Deprecated"))
}

/// A row of a directory, such as `file pump.h [code]`.
fn names_file(row: &str) -> bool {
    row.split(' ').nth(1).is_some_and(|name| name.contains('.') && !name.contains(['(', '<']))
}
