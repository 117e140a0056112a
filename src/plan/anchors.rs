//! Decides, for one chapter, which anchors are written and which fragment a link to each uses.

use super::{Naming, readable};
use crate::model::{AnchorId, AnchorIds, Keep, LinkRules, References};
use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// One word is enough for any real page. The bound keeps a contrived one from taking long.
const MOST_PADDING: usize = 8;

/// Finds a page's anchors by name, and remembers which were asked for.
pub struct AnchorIndex<'p> {
    references: &'p References,
    exact: FxHashMap<&'p str, AnchorId>,
    /// Built on the first miss. None marks a name that fits several anchors.
    by_letters: OnceLock<FxHashMap<String, Option<AnchorId>>>,
    is_linked: Vec<AtomicBool>,
}

impl<'p> AnchorIndex<'p> {
    pub fn new(references: &'p References) -> Self {
        let anchors = references.anchors.iter().zip(0..).filter(|(anchor, _)| anchor.keep != Keep::Never);
        Self {
            references,
            exact: anchors.map(|(anchor, id)| (&*anchor.name, AnchorId(id))).collect(),
            by_letters: OnceLock::new(),
            is_linked: references.anchors.iter().map(|_| AtomicBool::new(false)).collect(),
        }
    }

    /// Like a browser, tries the fragment as written and then decoded. Failing that, it tries the generator's
    /// other ways to spell it. `page` is the path of the page.
    pub fn find(&self, fragment: &str, page: &str, rules: &LinkRules) -> Option<AnchorId> {
        self.exact.get(fragment).copied().or_else(|| {
            let decoded = crate::paths::href::decode(fragment);
            self.exact.get(&*decoded).copied().or_else(|| {
                let wanted = (rules.common_spelling)(&decoded, page)?;
                *self.by_letters.get_or_init(|| self.methods(page, rules)).get(&wanted)?
            })
        })
    }

    fn methods(&self, page: &str, rules: &LinkRules) -> FxHashMap<String, Option<AnchorId>> {
        let mut methods = FxHashMap::default();
        for (key, id) in
            self.exact.iter().filter_map(|(name, id)| Some(((rules.common_spelling)(name, page)?, *id)))
        {
            methods.entry(key).and_modify(|found| *found = None).or_insert(Some(id));
        }
        methods
    }

    pub fn mark_linked(&self, anchor: AnchorId) {
        self.is_linked[anchor.0 as usize].store(true, Ordering::Relaxed);
    }

    /// With `only_linked`, anchors that no link of the book needs are dropped.
    pub fn fragments(&self, title: &str, only_linked: bool, naming: &Naming) -> Fragments {
        let References { anchors, headings, symbols, .. } = self.references;
        // The title comes before the page's headings.
        let heading_of = |anchor: usize| anchors[anchor].heading.map(|heading| heading as usize + 1);
        let texts: Vec<_> = std::iter::once(title).chain(headings.iter()).collect();
        let slugs: Vec<_> = texts.iter().map(|text| (naming.heading_id)(text)).collect();
        let is_linked = |anchor: usize| self.is_linked[anchor].load(Ordering::Relaxed);
        let keeps_name = |anchor: usize| match anchors[anchor].keep {
            Keep::Never => false,
            Keep::Always if !only_linked => true,
            _ => is_linked(anchor),
        };

        // Each symbol gets an id of its own, which no other heading or anchor has.
        let symbol_at: FxHashMap<_, _> = symbols
            .iter()
            .enumerate()
            .filter_map(|(at, symbol)| Some((heading_of(symbol.anchor.0 as usize)?, at)))
            .collect();
        let mut owners: Vec<_> =
            (0..anchors.len()).map(|anchor| symbol_at.get(&heading_of(anchor)?).copied()).collect();
        symbols.iter().enumerate().for_each(|(at, symbol)| owners[symbol.anchor.0 as usize] = Some(at));
        let of_sections: FxHashSet<_> =
            (0..slugs.len()).filter(|at| !symbol_at.contains_key(at)).map(|at| slugs[at].as_str()).collect();
        let is_free = |id: &str, symbol: usize| {
            !of_sections.contains(id)
                && !naming.reserved_ids.contains(&id)
                && self.exact.get(id).is_none_or(|anchor| owners[anchor.0 as usize] == Some(symbol))
        };
        let own_ids = readable::ids(symbols, naming, is_free);

        // A heading whose id is that of something else would capture its links.
        let mut holders: FxHashMap<&str, Option<usize>> =
            naming.reserved_ids.iter().map(|id| (*id, None)).collect();
        for (anchor, _) in owners
            .iter()
            .enumerate()
            .filter(|(anchor, owner)| keeps_name(*anchor) && !(only_linked && owner.is_some()))
        {
            holders.insert(&anchors[anchor].name, heading_of(anchor));
        }
        for (symbol, ids) in symbols.iter().zip(&own_ids) {
            holders.extend(ids.iter().map(|id| (id.as_str(), heading_of(symbol.anchor.0 as usize))));
        }
        let (mut given, mut padding, mut heading_ids) =
            (GivenIds::default(), vec![0; slugs.len()], Vec::new());
        for (number, slug) in slugs.iter().enumerate() {
            let mut id = given.next(slug);
            while padding[number] < MOST_PADDING
                && holders.get(&*id).is_some_and(|holder| *holder != Some(number))
            {
                padding[number] += 1;
                id = given.next(&format!("{slug}{}", "-".repeat(padding[number])));
            }
            given.taken.insert(id.clone());
            heading_ids.push(id);
        }
        // Targets agree on the id of a heading in plain letters, if no other heading has changed it.
        let sure_id = |anchor: usize| {
            let is_sure = |at: &usize| {
                (*at > 0 || naming.has_title_id)
                    && !slugs[*at].is_empty()
                    && heading_ids[*at] == slugs[*at]
                    && texts[*at].chars().all(|c| c.is_ascii() || c.is_alphabetic())
            };
            heading_of(anchor).filter(is_sure).map(|at| slugs[at].as_str())
        };

        let mut is_symbol_linked = vec![!only_linked; symbols.len()];
        (0..anchors.len())
            .filter(|anchor| is_linked(*anchor))
            .filter_map(|anchor| owners[anchor])
            .for_each(|at| is_symbol_linked[at] = true);
        let used = Vec::with_capacity(anchors.len());
        let (mut fragments, mut written) = (Fragments { padding, used, ..Fragments::default() }, Vec::new());
        for (anchor, owner) in owners.iter().enumerate() {
            let (name, sure) = (&*anchors[anchor].name, sure_id(anchor));
            let own = owner.map_or(&[][..], |symbol| &own_ids[symbol]);
            written.clear();
            if keeps_name(anchor)
                && !(only_linked && (owner.is_some() || sure.is_some()))
                && own.iter().all(|id| id != name)
            {
                written.push(name);
            }
            let is_held = owner.is_some_and(|symbol| is_symbol_linked[symbol]);
            if is_held && owner.is_some_and(|symbol| symbols[symbol].anchor.0 as usize == anchor) {
                written.extend(
                    own.iter().take(if only_linked { 1 } else { own.len() }).map(CompactString::as_str),
                );
            }
            let used = own
                .first()
                .map(CompactString::as_str)
                .filter(|id| is_held || sure == Some(id))
                .or(sure)
                .or(written.first().copied());

            fragments.used.push(used.map(Into::into));
            fragments.written.push(written.iter().copied().filter(|id| Some(*id) != sure));
        }
        fragments.sections =
            anchors.iter().map(|anchor| anchor.section.map(|section| section as usize + 1)).collect();
        Fragments { heading_ids, ..fragments }
    }
}

/// How targets tell equal ids apart: `-1`, `-2` and so on.
#[derive(Default)]
pub struct GivenIds {
    taken: FxHashSet<CompactString>,
    counters: FxHashMap<CompactString, u32>,
}

impl GivenIds {
    /// The id of the next heading with this slug.
    pub fn take(&mut self, slug: &str) -> String {
        let id = self.next(slug);
        self.taken.insert(id.clone());
        id.into()
    }

    fn next(&mut self, slug: &str) -> CompactString {
        if !self.taken.contains(slug) {
            return slug.into();
        }
        let counter = self.counters.entry(slug.into()).or_insert(1);
        while self.taken.contains(&format_compact!("{slug}-{counter}")) {
            *counter += 1;
        }
        format_compact!("{slug}-{counter}")
    }
}

#[derive(Default)]
pub struct Fragments {
    pub written: AnchorIds,
    /// For each anchor, the id that links to it use.
    used: Vec<Option<CompactString>>,
    /// For each anchor, the heading that it stands before or under.
    sections: Vec<Option<usize>>,
    /// The id of the title and of each heading.
    pub heading_ids: Vec<CompactString>,
    /// For the title and each heading, how many invisible words it needs to get an id of its own.
    pub padding: Vec<usize>,
}

impl Fragments {
    /// Whether the chapter has this id.
    pub fn has(&self, id: &str) -> bool {
        self.heading_ids.iter().map(CompactString::as_str).chain(self.written.all()).any(|own| own == id)
    }

    /// The fragment that leads to an anchor.
    pub fn of(&self, AnchorId(anchor): AnchorId) -> Option<&str> {
        self.used[anchor as usize].as_deref()
    }

    /// The same or, for an anchor that is not written, the nearest heading's.
    pub fn nearest(&self, anchor: AnchorId) -> Option<&str> {
        self.of(anchor).or(self.sections[anchor.0 as usize].map(|heading| self.heading_ids[heading].as_str()))
    }
}
