//! Decides, for one chapter, which anchors are written and which fragment a link to each uses.

use super::Naming;
use crate::model::{AnchorId, Keep, LinkRules, References};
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
    pub fn fragments(&self, title: &str, only_linked: bool, naming: &Naming) -> Fragments<'p> {
        let References { anchors, headings, .. } = self.references;
        let is_wanted = |id: usize| match anchors[id].keep {
            Keep::Never => false,
            Keep::Always if !only_linked => true,
            _ => self.is_linked[id].load(Ordering::Relaxed),
        };
        let texts = || std::iter::once(title).chain(headings.iter());
        let mut ids: Vec<_> = texts().map(naming.heading_id).collect();
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        ids.iter().for_each(|slug| *uses.entry(slug).or_default() += 1);
        let is_plain = |text: &str| text.chars().all(|c| c.is_ascii() || c.is_alphabetic());
        let mut is_reliable: Vec<_> = texts()
            .zip(&ids)
            .map(|(text, slug)| !slug.is_empty() && uses[slug.as_str()] == 1 && is_plain(text))
            .collect();

        // A heading whose id is the name of an anchor elsewhere would capture that anchor's links.
        let mut padding = vec![0; ids.len()];
        let mut given = GivenIds::default();
        for (number, slug) in ids.iter_mut().enumerate() {
            let captures = |id: &str| {
                self.exact.get(id).is_some_and(|anchor| {
                    is_wanted(anchor.0 as usize)
                        && anchors[anchor.0 as usize].heading.map(|own| own as usize + 1) != Some(number)
                })
            };
            let mut id = given.next(slug);
            while padding[number] < MOST_PADDING && captures(&id) {
                padding[number] += 1;
                slug.push('-');
                id = given.next(slug);
            }
            is_reliable[number] &= padding[number] == 0 && id == *slug;
            given.taken.insert(id.clone());
            *slug = id;
        }

        let slug_of = |id: usize| {
            anchors[id].heading.map(|heading| heading as usize + 1).filter(|heading| is_reliable[*heading])
        };
        let written = (0..anchors.len()).map(|id| {
            let is_covered =
                slug_of(id).is_some_and(|heading| only_linked || *ids[heading] == *anchors[id].name);
            (is_wanted(id) && !is_covered).then_some(&*anchors[id].name)
        });
        Fragments {
            written: written.collect(),
            slugs: (0..anchors.len()).map(|id| slug_of(id).map(|heading| heading as u32)).collect(),
            ids,
            padding,
        }
    }
}

/// How targets tell equal ids apart: `-1`, `-2` and so on.
#[derive(Default)]
struct GivenIds {
    taken: FxHashSet<String>,
    counters: FxHashMap<String, u32>,
}

impl GivenIds {
    fn next(&mut self, slug: &str) -> String {
        if !self.taken.contains(slug) {
            return slug.to_owned();
        }
        let counter = self.counters.entry(slug.to_owned()).or_insert(1);
        while self.taken.contains(&format!("{slug}-{counter}")) {
            *counter += 1;
        }
        format!("{slug}-{counter}")
    }
}

#[derive(Default)]
pub struct Fragments<'p> {
    /// For each anchor, its name if it is written.
    pub written: Vec<Option<&'p str>>,
    /// For each anchor, the heading whose id stands for it.
    slugs: Vec<Option<u32>>,
    /// The id of the title and of each heading.
    ids: Vec<String>,
    /// For the title and each heading, how many invisible words it needs to get an id of its own.
    pub padding: Vec<usize>,
}

impl Fragments<'_> {
    /// The fragment that leads to an anchor: its heading's id where that is sure.
    pub fn of(&self, AnchorId(anchor): AnchorId) -> Option<&str> {
        self.slugs[anchor as usize]
            .map(|heading| self.ids[heading as usize].as_str())
            .or(self.written[anchor as usize])
    }
}
