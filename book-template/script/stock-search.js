// In a book that stock mdBook built, its own search runs, and the symbols come from one file for each API.

const IS_STOCK = document.querySelector("script[src*=searcher]") !== null;

const LISTED_APIS = APIS.filter((api) => !api.is_clean);

/** @type {SymbolHit[]} */
let listedSymbols = [];
/** @type {Promise<unknown>} */
let listsLoaded;

window.apibookSymbols = (pages) => {
  const records = pages.flatMap(([path, title, kind, members, facts]) =>
    [...members, ...(title && kind !== "member" ? [null] : [])].map((member) => symbolOf([path, title, kind, member, facts, facts?.uses])));
  listedSymbols = listedSymbols.concat(records);
};

async function allSymbols() {
  await (listsLoaded ??= Promise.all(LISTED_APIS.map(({ folder }) => loadScript(`${folder}apibook-symbols.js`))));
  return listedSymbols;
}

/** mdBook shows the headings of a hit as HTML. Capturing puts this before its own use of the index. */
function escapeHeadingsOfHits() {
  document.addEventListener("load", ({ target }) => {
    if (/** @type {Element} */ (target).id !== "mdbook-search-index") return;
    for (const section of Object.values(window.search.index.documentStore.docs)) {
      section.breadcrumbs = section.breadcrumbs.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    }
  }, true);
}
