// One list of symbols and prose, under mdBook's search box.

const CONTEXT = 70;
const TYPING_PAUSE = 60;

/**
 * @param {string} url
 * @param {(Node | string)[]} children
 */
const hitRow = (url, ...children) => element("li", "", Object.assign(element("a", "", ...children), { href: path_to_root + url }));

/**
 * @param {SymbolHit} symbol
 * @param {number} at
 * @param {SymbolHit[]} hits
 */
function symbolRow({ name, owner, kind, url, parameters, brief, deprecated }, at, hits) {
  // Specialisations, and the sites of one book, can have the same names.
  const isTwin = hits.findIndex((hit) => hit.name === name && hit.owner === owner && hit.parameters === parameters) < at;
  const shown = element("span", "declared", element(deprecated ? "s" : "span", "name", name), parameters === undefined ? "" : `(${parameters})`);
  const place = element("span", "owner", isTwin ? url.replace(/\.html(#.*)?$/, "") : owner);
  return hitRow(url, shown, element("span", "kind", deprecated ? `${kind}, deprecated` : kind), place, element("span", "context", brief ?? ""));
}

/** @param {ProseHit} hit */
function proseRow({ url, title, text, at, length }) {
  const before = at > CONTEXT ? text.slice(at - CONTEXT, at).replace(/^\S{0,20}\s?/, "… ") : text.slice(0, at);
  const rest = text.slice(at + length);
  const after = rest.length > 2 * CONTEXT ? rest.slice(0, 2 * CONTEXT).replace(/\s?\S{0,20}$/, " …") : rest;
  return hitRow(url, element("span", "title", title), element("span", "context", before, element("mark", "", text.slice(at, at + length)), after));
}

/** @param {string} query */
async function findRows(query) {
  if (IS_STOCK) return bestSymbols(await allSymbols(), query).map(symbolRow);
  const [candidates, passages] = await Promise.all([indexedSymbols(query), indexedProse(query)]);
  const [symbols, prose] = [bestSymbols(candidates, query).map(symbolRow), passages.map(proseRow)];
  // Three words and more are a phrase, if the book has it.
  const isPhrase = /^\S+ \S+ \S/.test(query) && !query.includes("(") && passages[0]?.isInRow;
  return isPhrase ? [...prose, ...symbols] : [...symbols, ...prose];
}

/**
 * Opens and closes the box, as mdBook's own script would.
 * @param {HTMLInputElement} box
 * @param {() => void} show
 */
function addToggle(box, show) {
  const [wrapper, button] = ["mdbook-search-wrapper", "mdbook-search-toggle"].map((id) => document.getElementById(id));
  let place = 0;
  const setOpen = (/** @type {boolean} */ isOpen) => {
    if (isOpen && wrapper.matches(".hidden")) place = scrollY;
    wrapper.classList.toggle("hidden", !isOpen);
    button.ariaExpanded = String(isOpen);
    scrollTo(0, isOpen ? 0 : place);
    if (isOpen) box.select();
    else box.blur();
  };
  window.search = { hasFocus: () => document.activeElement === box };
  button.onclick = () => setOpen(wrapper.matches(".hidden"));
  box.form.onsubmit = () => false;
  document.addEventListener("keydown", (event) => {
    const isTyping = /** @type {HTMLElement} */ (event.target).matches("input, select, textarea, [contenteditable]");
    if (event.key === "Escape" && !wrapper.matches(".hidden")) setOpen(false);
    else if (["s", "S", "/"].includes(event.key) && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) setOpen(true);
    else return;
    event.preventDefault();
  });
  box.value = new URLSearchParams(location.search).get("search") ?? "";
  if (box.value) {
    setOpen(true);
    show();
  }
}

function addSearch() {
  const box = /** @type {HTMLInputElement} */ (document.getElementById("mdbook-searchbar"));
  const stockHits = document.getElementById("mdbook-searchresults-outer");
  if (!box || (IS_STOCK && !LISTED_APIS.length)) return;
  const list = Object.assign(element("ul", ""), { id: "apibook-symbols" });
  const status = Object.assign(element("p", ""), { id: "apibook-status", role: "status" });
  stockHits.before(status, list);
  /** @type {Promise<void>} */
  let showing;

  const rows = () => [...list.children, ...stockHits.querySelectorAll("li")];
  const update = async () => {
    const query = box.value;
    status.textContent = query.trim() && "Searching…";
    await new Promise((go) => setTimeout(go, TYPING_PAUSE));
    if (box.value !== query) return;
    const found = query.trim() ? await findRows(query).catch(/** @returns {null} */ () => null) : [];
    if (box.value !== query) return;
    list.replaceChildren(...(found ?? []));
    list.firstElementChild?.classList.add("selected");
    stockHits.classList.toggle("beside-symbols", list.children.length > 0);
    if (!found) status.textContent = "The search could not be loaded.";
    else if (IS_STOCK) status.textContent = "Symbols and guides are searched. In a large book, the text of the API's pages is not.";
    else status.textContent = found.length || !query.trim() ? "" : "No results.";
  };
  const show = () => {
    showing = update();
  };
  box.addEventListener("input", show);
  // Capturing puts this before mdBook's own handler.
  window.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (event.target !== box || step === undefined || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    await showing;
    const all = rows();
    const at = all.findIndex((row) => row.classList.contains("selected"));
    const next = all[Math.max(0, Math.min(at + step, all.length - 1))];
    if (!step) return next?.querySelector("a").click();
    all.forEach((row) => row.classList.toggle("selected", row === next));
    next?.scrollIntoView({ block: "nearest" });
  }, true);
  // A hit on the page that is open loads nothing, so the box has to get out of the way.
  list.addEventListener("click", () => {
    box.blur();
    document.getElementById("mdbook-search-wrapper").classList.add("hidden");
  });
  if (!IS_STOCK) addToggle(box, show);
  else if (box.value) show();
}
