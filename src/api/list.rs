//! Lists the declarations of a planned book, each once.

use super::Symbol;
use super::contract::{self, is_nameless};
use crate::model::brackets::{is_name_char, without_arguments};
use crate::model::{AnchorId, Block, Entry, Language, Member, MemberKind, PageKind, Part, Signature, Text};
use crate::plan::{Chapter, Plan};
use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

const LONGEST_BRIEF: usize = 400;
const LONGEST_LABEL: usize = 50;

/// How much of each symbol is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Enough to search for it and link to it.
    Names,
    Whole,
}

/// Doxygen documents a member on each page that it belongs to. The first of these kinds is its home.
const HOMES: [PageKind; 6] = [
    PageKind::Type,
    PageKind::Member,
    PageKind::Namespace,
    PageKind::Module,
    PageKind::Topic,
    PageKind::File,
];

/// The declarations of one chapter, each with its identity.
#[derive(Default)]
pub struct Declared(Vec<(u64, Symbol)>);

/// The symbols of a plan whose chapters are not being written.
pub fn list(plan: &Plan, detail: Detail) -> Result<Vec<Symbol>> {
    let found = plan.chapters.par_iter().enumerate().map(|(number, chapter)| {
        let page = chapter.page.filter(|_| HOMES.contains(&chapter.entry.kind));
        let blocks = page.map(|page| page.body.unpack()).transpose()?;
        Ok((number, blocks.map_or_default(|blocks| declared(plan, number, &blocks, detail))))
    });
    Ok(merged(plan, found.collect::<Result<_>>()?))
}

/// `blocks` are the body of the chapter's page.
pub fn declared(plan: &Plan, number: usize, blocks: &[Block], detail: Detail) -> Declared {
    let chapter = &plan.chapters[number];
    if !HOMES.contains(&chapter.entry.kind) {
        return Declared::default();
    }
    let parent = chapter.parent.filter(|_| chapter.entry.kind == PageKind::Member);
    let subject = &plan.chapters[parent.unwrap_or(number)].entry;
    let language = chapter.entry.language;
    let mut lister = Lister { plan, number, detail, subject, language, found: Vec::new() };
    lister.own_subject(&chapter.entry, blocks);
    lister.members(blocks, None);
    let named = lister.found.into_iter().filter(|symbol| !is_nameless(&symbol.name));
    Declared(named.map(|symbol| (identity(&symbol), symbol)).collect())
}

/// Each declaration once: by name, and a name's overloads in the order of their page. `found` has the number of
/// each chapter.
pub fn merged(plan: &Plan, mut found: Vec<(usize, Declared)>) -> Vec<Symbol> {
    let home = |number: usize| HOMES.iter().position(|home| *home == plan.chapters[number].entry.kind);
    found.sort_by_cached_key(|(number, _)| (home(*number), *number));
    let count = found.iter().map(|(_, own)| own.0.len()).sum();

    let (mut symbols, mut guests) = (Vec::with_capacity(count), Vec::new());
    let mut seen = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
    let mut seen_in_titles = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
    for (number, Declared(own)) in found {
        let Chapter { entry, parent, .. } = &plan.chapters[number];
        let subject = if entry.kind == PageKind::Member {
            &plan.chapters[parent.unwrap_or(number)].entry
        } else {
            entry
        };
        let mut titled = Vec::new();
        for (key, symbol) in own {
            if subject.kind != PageKind::Type || !symbol.name.starts_with(&subject.name) {
                guests.push((key, symbol));
                continue;
            }
            // A type's own member differs from any other, if only by its `const` or by the type's arguments.
            // But a site in two languages has each page twice.
            let key_in_title =
                (key, entry.title.as_str(), (entry.kind == PageKind::Member).then_some(number));
            if !seen_in_titles.contains(&key_in_title) {
                symbols.push(symbol);
            }
            seen.insert(key);
            titled.push(key_in_title);
        }
        seen_in_titles.extend(titled);
    }
    symbols.extend(guests.into_iter().filter(|(key, _)| seen.insert(*key)).map(|(_, symbol)| symbol));
    symbols.par_sort_by(|a, b| a.name.cmp(&b.name));
    symbols
}

fn identity(symbol: &Symbol) -> u64 {
    let parameters = symbol.parameters.iter().flatten().flat_map(|type_| type_.split(' ').chain([","]));
    let role = if symbol.kind.is_scope() { "{" } else { "(" };
    let key: String = [&*symbol.name, role].into_iter().chain(parameters).collect();
    xxhash_rust::xxh3::xxh3_64(key.as_bytes())
}

/// The first sentence of a description.
pub fn brief(blocks: &[Block]) -> String {
    if let Some(Part::Member(member)) =
        blocks.iter().filter_map(Block::part).find(|part| !matches!(part, Part::Subtitle(_)))
        && member.level.is_none()
    {
        return brief(&member.body);
    }
    let is_lead = |block: &&Block| {
        !matches!(block, Block::Heading { .. })
            && !matches!(block.part(), Some(Part::Summary(_) | Part::Member(_)))
    };
    let first = blocks.iter().take_while(is_lead).find_map(|block| match block {
        Block::Paragraph(text) if !text.is_blank() => Some(text.unstyled()),
        _ => None,
    });
    first_sentence(&first.unwrap_or_default()).to_owned()
}

pub fn first_sentence(words: &str) -> &str {
    let is_end = |(at, sign): &(usize, &str)| {
        let next = words[at + sign.len()..].strip_prefix(' ');
        *sign == "。" || next.is_some_and(|next| !next.starts_with(char::is_lowercase))
    };
    let end = words.match_indices(['.', '。']).find(is_end).map_or(words.len(), |(at, sign)| at + sign.len());
    // "Initial value:" and its kin lead to something else.
    let sentence = Some(words[..end].trim())
        .filter(|sentence| !sentence.ends_with([':', '：']) || sentence.len() > LONGEST_LABEL);
    crate::util::truncated(sentence.unwrap_or_default(), LONGEST_BRIEF)
}

/// Lists the declarations of one page.
struct Lister<'p> {
    plan: &'p Plan<'p>,
    number: usize,
    detail: Detail,
    /// What the page's members belong to: its own entry, or its parent's for a member's page.
    subject: &'p Entry,
    language: Language,
    found: Vec<Symbol>,
}

impl Lister<'_> {
    fn own_subject(&mut self, entry: &Entry, blocks: &[Block]) {
        let kind = match entry.kind {
            PageKind::Type => entry.type_kind.unwrap_or(MemberKind::Class),
            PageKind::Namespace if self.language == Language::JAVA => MemberKind::Package,
            PageKind::Namespace => MemberKind::Namespace,
            PageKind::Module => MemberKind::Module,
            _ => return,
        };
        let declared = blocks.iter().find_map(|block| match block.part() {
            Some(Part::Declaration(declaration)) => declaration.signature.as_ref(),
            _ => None,
        });
        let bare = Signature {
            name: Text::plain(&format!("{} {}", kind.word(), entry.title)),
            ..Signature::default()
        };
        // Only some releases of javadoc declare a package.
        let signature = declared.filter(|_| entry.kind == PageKind::Type).unwrap_or(&bare);
        self.add(entry.name.clone(), kind, signature, blocks, None);
    }

    /// `outer` is the member whose description this is.
    fn members(&mut self, blocks: &[Block], outer: Option<&Member>) {
        for part in blocks.iter().filter_map(Block::part) {
            match part {
                Part::Member(member) => self.member(member, &member.body, outer),
                Part::Summary(summary) => {
                    for (row, member) in
                        summary.rows.iter().filter_map(|row| Some((row, row.member.as_ref()?)))
                    {
                        self.member(member, row.cells.last().map_or(&[], Vec::as_slice), outer);
                    }
                }
                Part::Section(section) => self.members(&section.body, outer),
                _ => {}
            }
        }
    }

    fn member(&mut self, member: &Member, description: &[Block], outer: Option<&Member>) {
        let has_label = |wanted: &str| member.signature.labels.iter().any(|label| label == wanted);
        let is_friend = has_label("friend") || member.signature.opening().as_str().starts_with("friend ");
        // Either is declared somewhere else.
        if has_label("inherited") || is_friend && member.signature.parameters.is_none() {
            return;
        }
        let first = self.found.len();
        let signature = match outer.filter(|_| member.kind == MemberKind::Value) {
            Some(outer) => {
                let listed = outer.signature.values.iter().find(|value| name_of_value(value) == member.name);
                &Signature { name: listed.unwrap_or(&member.signature.name).clone(), ..Signature::default() }
            }
            None => &member.signature,
        };
        let name = self.qualified(&member.name, outer.unwrap_or(member), outer.is_some());
        self.add(name, self.kind_of(member, outer), signature, description, member.anchor);
        self.members(&member.body, Some(member));

        if member.signature.values.is_empty() {
            return;
        }
        // The values that have no description stand only in the enum's declaration.
        let described: FxHashSet<_> = self.found[first..].iter().map(|symbol| symbol.name.clone()).collect();
        for value in &member.signature.values {
            let name = self.qualified(name_of_value(value), member, true);
            if !name_of_value(value).is_empty() && !described.contains(&name) {
                let signature = Signature { name: value.clone(), ..Signature::default() };
                self.add(name, MemberKind::Value, &signature, &[], member.anchor);
            }
        }
    }

    /// The whole name of `member` itself or, if `is_inside`, of something in it.
    fn qualified(&self, name: &str, member: &Member, is_inside: bool) -> String {
        let is_scope = matches!(self.subject.kind, PageKind::Type | PageKind::Namespace | PageKind::Module);
        let page = (is_scope && member.kind != MemberKind::Macro).then_some(self.subject.name.as_str());
        // Doxygen 1.18 declares a field of a nameless union as `int Outer::[union].value field`.
        let opening = member.signature.result.as_str().split(' ').find_map(|word| word.split_once("::["));
        let owner = match (member.owner.as_deref().or(opening.map(|(outer, _)| outer)), page) {
            (Some(owner), Some(page)) if super::spelling::is_ending(owner, page) => Some(page),
            (owner, page) => owner.or(page),
        };
        // The values of a plain enum belong to the scope around it.
        let is_scoped = || {
            member.kind != MemberKind::Enum
                || !self.language.is_c_or_cpp()
                || member.signature.labels.iter().any(|label| label == "strong")
                || member
                    .signature
                    .opening()
                    .as_str()
                    .split(' ')
                    .any(|word| matches!(word, "class" | "struct"))
        };
        let inner = Some(member.name.as_str()).filter(|name| is_inside && !is_nameless(name) && is_scoped());
        let bare = if name.starts_with("operator") { name.to_owned() } else { without_arguments(name) };
        let parts: Vec<_> = owner.into_iter().chain(inner).chain([bare.as_str()]).collect();
        parts.join(self.language.scope_separator())
    }

    fn is_deprecated(&self, signature: &Signature, description: &[Block]) -> bool {
        let notice = description.iter().find_map(|block| match block.part() {
            Some(Part::Deprecation(notice)) => Some(notice),
            _ => None,
        });
        // javadoc repeats a type's notice, with no reason, on each of its members.
        let is_of_type =
            self.language == Language::JAVA && self.found.first().is_some_and(|own| own.deprecated);
        signature.heads.iter().any(|head| head.as_str().starts_with("@Deprecated"))
            || notice.is_some_and(|notice| !is_of_type || !notice.reason.iter().all(Block::is_anchor))
    }

    /// A page's markup does not tell a method from a function. The type around it does: `outer`, or else the
    /// page's subject.
    fn kind_of(&self, member: &Member, outer: Option<&Member>) -> MemberKind {
        // Doxygen 1.18 declares a pointer to a function as `int(*) name(char)`.
        let is_pointer = member.kind == MemberKind::Function
            && member.signature.result.as_str().trim_end().ends_with("*)");
        let kind = if is_pointer { MemberKind::Variable } else { member.kind };
        let is_outsider =
            member.signature.labels.iter().any(|label| matches!(&**label, "friend" | "related"));
        let owner = match outer {
            Some(outer) if outer.kind.is_scope() => &outer.name,
            _ if self.subject.kind == PageKind::Type => &self.subject.name,
            _ => return kind,
        };
        let is_own_type = |name: &str| super::spelling::is_ending(name.trim(), owner);
        match kind {
            _ if is_outsider => kind,
            MemberKind::Function if is_own_type(&member.name) => MemberKind::Constructor,
            // Doxygen 1.9 can drop the empty brackets of one that is defined outside its class.
            MemberKind::Variable
                if self.language == Language::CPP
                    && is_own_type(&member.name)
                    && member.signature.result.is_blank() =>
            {
                MemberKind::Constructor
            }
            MemberKind::Function => MemberKind::Method,
            MemberKind::Variable => MemberKind::Field,
            MemberKind::Field
                if self.subject.type_kind == Some(MemberKind::Enum)
                    && is_own_type(member.signature.result.as_str()) =>
            {
                MemberKind::Value
            }
            kind => kind,
        }
    }

    fn add(
        &mut self,
        name: String,
        kind: MemberKind,
        signature: &Signature,
        description: &[Block],
        anchor: Option<AnchorId>,
    ) {
        let parameters = contract::parameters(signature, kind);
        let mut symbol = Symbol {
            name,
            kind,
            signature: String::new(),
            brief: brief(description),
            deprecated: self.is_deprecated(signature, description),
            url: self.plan.published_url(self.number, anchor),
            language: self.language.name().to_owned(),
            parameters,
            contract: String::new(),
        };
        if self.detail == Detail::Whole {
            let mut whole = signature.clone().completed(self.language);
            symbol.signature = whole.one_line().as_str().to_owned();
            // Before 9 javadoc calls an annotation's elements `public abstract`.
            if self.subject.type_kind == Some(MemberKind::Annotation) && kind != MemberKind::Annotation {
                whole.specifiers = Text::default();
            }
            symbol.contract = contract::of(whole, kind);
        }
        self.found.push(symbol);
    }
}

fn name_of_value(value: &Text) -> &str {
    value.as_str().trim_start().split(|c| !is_name_char(c)).next().unwrap_or_default()
}
