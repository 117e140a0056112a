// What an API book adds to mdBook: symbol search, formulas, line links, clickable diagrams and old frame
// URLs. Every page reads well without it. apibook defines `apibookSettings` at the top of the book's copy.
(() => {
  "use strict";
  const APIS = [apibookSettings, ...apibookSettings.others];
  const PAGE = decodeURIComponent(location.pathname.slice(new URL(path_to_root || ".", location.href).pathname.length));
  // The folders are in order, so the last one that holds the page is the innermost.
  const { mathjax: MATHJAX, macros: MACROS, tex_packages: PACKAGES, equation_numbers: NUMBERS } = APIS.findLast(({ folder }) => PAGE.startsWith(folder)) ?? APIS[0];
  const MOST_HITS = 50;

  const main = document.querySelector("main");

  function element(name, className, ...children) {
    const made = Object.assign(document.createElement(name), { className });
    made.append(...children);
    return made;
  }

  function loadScript(url) {
    const src = /^([a-z]+:|\/)/i.test(url) ? url : path_to_root + url;
    document.head.append(Object.assign(document.createElement("script"), { src }));
  }

  /** Javadoc's frames showed a page as index.html?org/x/Foo.html. */
  function followFrameUrl() {
    const page = location.search.slice(1);
    if (/\/(index\.html)?$/.test(location.pathname) && /^([\w$%-][\w$%.-]*\/)*[\w$%-][\w$%.-]*\.html$/.test(page) && !/%2[ef]|%5c/i.test(page)) {
      location.replace(page + location.hash);
    }
  }

  function fragment() {
    try {
      return decodeURIComponent(location.hash.slice(1));
    } catch {
      return location.hash.slice(1);
    }
  }

  /** Marks line N of a listing, for #L12 and the generators' own #l00012, #line.12 and #line-12. */
  function markLine() {
    main.querySelector(".line-mark")?.remove();
    const line = Number(fragment().match(/^(?:[lL]|line[.-])(\d+)$/)?.[1]);
    const blocks = [...main.querySelectorAll("pre > code")];
    if (!line || !blocks.length || document.getElementById(fragment())) return;
    const code = blocks.reduce((a, b) => (b.textContent.length > a.textContent.length ? b : a));
    const style = getComputedStyle(code);
    const mark = element("span", "line-mark");
    code.parentElement.classList.add("listing");
    mark.style.top = `calc(${style.paddingTop} + ${line - 1} * var(--listing-line))`;
    mark.dataset.line = line;
    code.parentElement.append(mark);
    mark.scrollIntoView({ block: "center" });
  }

  /** Finds a method by an anchor in another JDK's spelling: foo(int, int), foo-int-int- or <init>(int). */
  function findMethod() {
    const type = location.pathname.replace(/\.html$/, "").split(/[./]/).at(-1);
    const key = (name) => name.replace("<init>", type).replaceAll(":A", "[]").split(/[(), -]+/).filter(Boolean).join();
    const isMethod = (name) => /[)-]$/.test(name);
    if (!isMethod(fragment()) || document.getElementById(fragment())) return;
    const wanted = key(fragment());
    const found = [...main.querySelectorAll("a[id]")].find(({ id }) => isMethod(id) && key(id) === wanted);
    if (found) location.replace(`#${encodeURIComponent(found.id)}`);
  }

  /** A picture's links work only when it is embedded as a document. */
  function embedDiagrams() {
    for (const picture of main.querySelectorAll("img.diagram")) {
      const frame = element("div", "diagram-frame");
      picture.replaceWith(frame);
      const isSvg = picture.getAttribute("src").endsWith(".svg");
      frame.append(isSvg ? Object.assign(element("object", "diagram", picture.alt), { type: "image/svg+xml", data: picture.src, width: picture.getAttribute("width") ?? "" }) : picture);
    }
  }

  /** Formulas are written in GitHub's forms: a `math` fence, or a code span between dollar signs. */
  function renderMath() {
    const formulas = [...main.querySelectorAll("code.language-math")].map((code) => [code.parentElement, code.textContent, true]);
    for (const code of main.querySelectorAll(":not(pre) > code")) {
      if (code.previousSibling?.data?.endsWith("$") && code.nextSibling?.data?.startsWith("$")) formulas.push([code, code.textContent, false]);
    }
    if (!formulas.length || !MATHJAX) return;
    // The TeX stays in place until the renderer has arrived.
    const pageReady = () => {
      const places = formulas.map(([node, tex, isDisplayed]) => {
        if (!isDisplayed) {
          node.previousSibling.data = node.previousSibling.data.slice(0, -1);
          node.nextSibling.data = node.nextSibling.data.slice(1);
        }
        const delimited = !isDisplayed ? `\\(${tex}\\)` : /^\\begin\{(eqnarray|align|equation|gather|multline|flalign)/.test(tex) ? tex : `\\[${tex}\\]`;
        const place = element(isDisplayed ? "div" : "span", "math", delimited);
        node.replaceWith(place);
        return place;
      });
      return window.MathJax.typesetPromise(places).then(() => document.getElementById(fragment())?.scrollIntoView());
    };
    // Formulas that were pictures may use what LaTeX has and MathJax lacks.
    const macros = { hdots: "\\ldots", bm: ["\\boldsymbol{#1}", 1], ...MACROS };
    // ui/safe keeps a formula from making a link that runs code.
    const load = ["ui/safe", ...PACKAGES.map((name) => `[tex]/${name}`)];
    window.MathJax = { loader: { load }, tex: { macros, packages: { "[+]": PACKAGES }, tags: NUMBERS ?? "none" }, startup: { typeset: false, pageReady } };
    loadScript(MATHJAX);
  }

  /** An edit of a generated chapter would stop the next run. */
  function hideEditButton() {
    const isGenerated = [...main.childNodes].some((node) => node.nodeName === "#comment" && node.data.includes("Generated by apibook"));
    if (isGenerated) document.querySelector("a[rel=edit]")?.remove();
  }

  /** mdBook shows the headings of a hit as HTML. Capturing puts this before its own use of the index. */
  function escapeHeadingsOfHits() {
    document.addEventListener("load", ({ target }) => {
      if (target.id !== "mdbook-search-index") return;
      for (const section of Object.values(window.search.index.documentStore.docs)) {
        section.breadcrumbs = section.breadcrumbs.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      }
    }, true);
  }

  /** The first letter of each word of a name: "StringUtils" and "string_utils" give "su". */
  const initials = (name) => (name.match(/\p{Lu}(?=\p{Ll})|(?<!\p{Lu})\p{Lu}|(?<![\p{L}\d])\p{L}/gu) ?? []).join("").toLowerCase();

  function symbolsOf(pages) {
    const symbols = [];
    const add = (name, owner, kind, url, isPage) => {
      const lower = name.toLowerCase();
      const scope = owner.toLowerCase().replace(/::|\\/g, ".");
      symbols.push({ name, owner, kind, url, isPage, lower, scope, inner: scope.slice(scope.lastIndexOf(".") + 1) });
    };
    for (const [path, title, kind, members] of pages) {
      const [, owner, name] = (["type", "namespace"].includes(kind) && title.match(/^(.+)(?:::|\.|\\)([^:.\\]+)$/)) || [, "", title];
      if (kind !== "member") add(name, owner, kind === "front" ? "guide" : kind, `${path}.html`, true);
      for (const [member, memberKind, anchor, scope] of members) {
        add(member, scope ?? title, memberKind, `${path}.html#${encodeURIComponent(anchor)}`, false);
        // A member that a file or a topic documents is also found through that page's name.
        if (scope) symbols.at(-1).page = title.toLowerCase();
      }
    }
    return symbols;
  }

  /** How well one word fits a name: 0 is best, and -1 is not at all. */
  function fit(word, lower, getInitials) {
    if (lower === word) return 0;
    if (lower.startsWith(word)) return 2;
    if (word.length > 1 && lower[0] === word[0] && getInitials().startsWith(word)) return getInitials() === word ? 2 : 3;
    return lower.includes(word) ? 4 : -1;
  }

  /** Lower is better. The last word names the symbol, and the others its scopes. */
  function score(symbol, words, whole) {
    if (symbol.lower === whole) return 0;
    const last = words.at(-1);
    let total = fit(last, symbol.lower, () => (symbol.initials ??= initials(symbol.name)));
    if (total < 0) {
      if (!symbol.scope.includes(last)) return -1;
      total = 20;
    }
    for (let at = 0; at < words.length - 1; at++) {
      const word = words[at];
      const inner = fit(word, symbol.inner, () => initials(symbol.owner.slice(-symbol.inner.length)));
      if (inner === 0 || (at < words.length - 2 && `.${symbol.scope}.`.includes(`.${word}.`))) continue;
      if (inner > 0) total += inner - 1;
      else if (symbol.scope.includes(word) || symbol.lower.includes(word) || symbol.page?.includes(word)) total += 4;
      else return -1;
    }
    return total;
  }

  function search(symbols, query) {
    const whole = query.trim().toLowerCase();
    // The name of an operator or a conversion runs to the end, whatever it holds.
    const [, scopes, operator] = whole.match(/^(.*?)(\boperator\b.+)?$/s);
    let bare = scopes.replace(/\(.*/s, "");
    for (let before; before !== bare; ) [before, bare] = [bare, bare.replace(/<[^<>]*>/g, "")];
    const words = [...bare.split(/::|[\s.#\\]+/), operator].filter(Boolean);
    if (!words.length) return [];
    const hits = [];
    for (const symbol of symbols) {
      const rank = score(symbol, words, whole);
      // Of equal fits, the one whose letter case matches too comes first.
      if (rank >= 0) hits.push([rank + (query.includes(symbol.name) ? 0 : 0.5), symbol]);
    }
    const length = ({ name, owner, isPage }) => name.length * 1000 + (isPage ? 0 : 500) + Math.min(owner.length, 499);
    hits.sort(([a, first], [b, second]) => a - b || length(first) - length(second));
    // Overloads share a hit, also those on pages of their own.
    const seen = new Set();
    const isNew = ({ name, owner, url }) => seen.size < seen.add(`${url.slice(0, url.split("#")[0].lastIndexOf("/") + 1)} ${owner} ${name}`).size;
    const best = [];
    for (const [, symbol] of hits) if (isNew(symbol) && best.push(symbol) === MOST_HITS) break;
    return best;
  }

  /** Shows symbols above mdBook's own results, under the same box, as one list for the keyboard. */
  function addSymbolSearch() {
    const box = document.getElementById("mdbook-searchbar");
    const prose = document.getElementById("mdbook-searchresults-outer");
    if (!box) return;
    const list = Object.assign(element("ul", ""), { id: "apibook-symbols" });
    prose.before(list);
    let symbols;
    let isRequested = false;
    let opensFirst = false;

    const rows = () => [...list.children, ...prose.querySelectorAll("li")];
    const open = () => {
      const link = (list.querySelector(".selected") ?? prose.querySelector(".selected") ?? rows()[0])?.querySelector("a");
      link?.click();
    };
    const show = () => {
      if (!isRequested) APIS.forEach(({ folder }) => loadScript(`${folder}apibook-symbols.js`));
      isRequested = true;
      if (!symbols) return;
      list.replaceChildren(...search(symbols, box.value).map(({ name, owner, kind, url }, at, hits) => {
        // Specialisations, and the sites of one book, can have the same names.
        const isTwin = hits.findIndex((hit) => hit.name === name && hit.owner === owner) < at;
        const place = isTwin ? url.replace(/\.html(#.*)?$/, "") : owner;
        const link = element("a", "", element("span", "name", name), element("span", "kind", kind), element("span", "owner", place));
        link.href = path_to_root + url;
        return element("li", at ? "" : "selected", link);
      }));
      prose.classList.toggle("beside-symbols", list.children.length > 0);
    };
    window.apibookSymbols = (pages) => {
      symbols = (symbols ?? []).concat(symbolsOf(pages));
      show();
      if (opensFirst) open();
    };
    box.addEventListener("focus", show);
    box.addEventListener("input", show);
    // Capturing puts this before mdBook's own handler.
    window.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
      if (event.target !== box || step === undefined || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      if (!step) return symbols ? open() : (opensFirst = true);
      const all = rows();
      const at = all.findIndex((row) => row.classList.contains("selected"));
      const next = all[Math.max(0, Math.min(at + step, all.length - 1))];
      all.forEach((row) => row.classList.toggle("selected", row === next));
      next?.scrollIntoView({ block: "nearest" });
    }, true);
    // A hit on the page that is open loads nothing, so the box has to get out of the way.
    list.addEventListener("click", () => {
      box.blur();
      document.getElementById("mdbook-search-wrapper").classList.add("hidden");
    });
    if (box.value) show();
  }

  if (!main) return;
  escapeHeadingsOfHits();
  hideEditButton();
  followFrameUrl();
  embedDiagrams();
  renderMath();
  addSymbolSearch();
  for (const follow of [markLine, findMethod]) {
    follow();
    window.addEventListener("hashchange", follow);
  }
})();
