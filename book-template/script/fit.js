// Fits signatures and tables to the screen, and helps a reader through them.

const LONG_NAME = /\S{24}/;
const FEWEST_FILTERED_ROWS = 20;
const MOST_SQUEEZED_COLUMNS = 6;

/** @param {Node} node */
function textsIn(node) {
  const [walker, texts] = [document.createTreeWalker(node, NodeFilter.SHOW_TEXT), /** @type {Text[]} */ ([])];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  return texts;
}

/**
 * Lets code wrap after a scope or a bracket, and so never inside a name that fits a line.
 * @param {Element} code
 */
function allowBreaks(code) {
  for (const text of LONG_NAME.test(code.textContent) ? textsIn(code) : []) {
    const parts = text.data.split(/(?<=::|[.,(<])(?=[\w~])/);
    if (parts.length > 1) text.replaceWith(...parts.flatMap((part) => [part, document.createElement("wbr")]).slice(0, -1));
  }
}

/**
 * A fence holds no links, so a member lists them in its last line. This puts them back.
 * @param {Element} signature
 */
function linkTypes(signature) {
  let last = signature.parentElement;
  for (let next = last.nextElementSibling; next && !/^H[1-6R]$/.test(next.tagName); next = next.nextElementSibling) {
    if (next.textContent) last = /** @type {HTMLElement} */ (next);
  }
  const links = [...last.querySelectorAll("a")].filter((link) => link.querySelector("code") && last.tagName === "P");
  const urls = new Map(links.map((link) => [link.textContent.split(/::|[.@]/).at(-1), link.href]));
  if (!urls.size || signature.querySelector("a")) return;
  for (const text of textsIn(signature)) {
    const parts = text.data.split(/([\w$]+)/);
    if (!parts.some((part) => urls.has(part))) continue;
    text.replaceWith(...parts.map((part) => (urls.has(part) ? Object.assign(element("a", "", part), { href: urls.get(part) }) : part)));
  }
}

function fitSignatures() {
  for (const signature of main.querySelectorAll("pre > code:not(.language-text, .language-math)")) {
    // An example keeps its lines. A signature follows its heading, or is the first code of a member's own page.
    const block = signature.parentElement;
    if (block.matches(".numbered") || !block.matches(":is(h2, h3, h4, h5, h6) + pre, main > pre:first-of-type")) continue;
    signature.classList.add("wrapped");
    linkTypes(signature);
    allowBreaks(signature);
  }
  if (innerWidth < 700) main.querySelectorAll(":is(p, li, td) :not(pre) > code, :is(p, li, td) > code").forEach(allowBreaks);
}

/** A table that is too wide first wraps its code, and then breaks its words. */
function fitTables() {
  const isTooWide = (/** @type {Element} */ table) => [table, table.parentElement].some((box) => box.scrollWidth > box.clientWidth + 1);
  const tables = [...main.querySelectorAll("table")];
  tables.forEach((table) => table.classList.remove("squeezed"));
  for (const table of tables.filter(isTooWide)) {
    if (!table.dataset.hasBreaks) table.querySelectorAll("code").forEach(allowBreaks);
    table.dataset.hasBreaks = "yes";
  }
  for (const table of tables.filter(isTooWide)) {
    const columns = Math.max(...[...table.rows].map((row) => row.cells.length));
    table.classList.toggle("squeezed", columns <= MOST_SQUEEZED_COLUMNS * (innerWidth > 700 ? 2 : 1));
  }
}

/** Any word of a row filters it, so `static` and `deprecated` do what Javadoc's tabs did. */
function addFilters() {
  for (const table of main.querySelectorAll("table")) {
    const rows = [...(table.tBodies[0]?.rows ?? [])];
    if (rows.length < FEWEST_FILTERED_ROWS || table.querySelector("[rowspan]")) continue;
    const box = Object.assign(document.createElement("input"), { className: "filter", placeholder: "Filter, as in: static -deprecated", ariaLabel: "Filter the table" });
    box.oninput = () => {
      const words = box.value.toLowerCase().split(" ").filter((word) => word.replace("-", ""));
      for (const row of rows) {
        const text = row.textContent.toLowerCase();
        row.classList.toggle("hidden", !words.every((word) => (word[0] === "-" ? !text.includes(word.slice(1)) : text.includes(word))));
      }
    };
    // mdBook would take the keys for its shortcuts.
    box.onkeydown = (event) => event.stopPropagation();
    (table.closest(".table-wrapper") ?? table).before(box);
  }
}
