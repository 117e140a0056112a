// Ranks symbols by how well they fit a query.

const MOST_SYMBOLS = 40;

/**
 * The first letter of each word of a name: "StringUtils" and "string_utils" give "su".
 * @param {string} name
 */
const initials = (name) => (name.match(/\p{Lu}(?=\p{Ll})|(?<!\p{Lu})\p{Lu}|(?<![\p{L}\d])\p{L}/gu) ?? []).join("").toLowerCase();

/**
 * A page as a hit or, if `member` is given, that member of it.
 * @param {SymbolRecord} record
 * @returns {SymbolHit}
 */
function symbolOf([path, title, pageKind, member, pageFacts, uses]) {
  const [, outer, last] = (["type", "namespace"].includes(pageKind) && title.match(/^(.+)(?:::|\.|\\)([^:.\\]+)$/)) || ["", "", title];
  const [name, kind, anchor, ownScope, facts] = member ?? [last, pageFacts?.kind ?? (pageKind === "front" ? "guide" : pageKind), "", outer, pageFacts];
  const owner = ownScope ?? title;
  const scope = owner.toLowerCase().replace(/::|\\/g, ".");
  const url = `${path}.html${anchor && "#"}${encodeURIComponent(anchor)}`;
  // A member that a file or a topic documents is also found through that page's name.
  const page = member && ownScope ? title.toLowerCase() : "";
  return { ...facts, name, owner, kind, url, page, scope, uses: uses ?? 0, isPage: !member, lower: name.toLowerCase(), inner: scope.slice(scope.lastIndexOf(".") + 1) };
}

/**
 * How well one word fits a name: 0 is best, and -1 is not at all.
 * @param {string} word
 * @param {string} lower
 * @param {() => string} getInitials
 */
function fit(word, lower, getInitials) {
  if (lower === word) return 0;
  if (lower.startsWith(word)) return 2;
  if (word.length > 1 && lower[0] === word[0] && getInitials().startsWith(word)) return getInitials() === word ? 2 : 3;
  return lower.includes(word) ? 4 : -1;
}

/**
 * Lower is better. The last word names the symbol, and the others its scopes.
 * @param {SymbolHit} symbol
 * @param {string[]} words
 * @param {string} whole
 */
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

/**
 * The scopes and the name in a query, and the parameter types after them.
 * @param {string} query
 */
function parseQuery(query) {
  const whole = query.trim().toLowerCase();
  // The name of an operator or a conversion runs to the end, whatever it holds.
  const [, scopes, operator] = whole.match(/^(.*?)(\boperator\b.+)?$/s);
  let bare = scopes.replace(/\(.*/s, "");
  for (let before; before !== bare; ) [before, bare] = [bare, bare.replace(/<[^<>]*>/g, "")];
  return { whole, words: [...bare.split(/::|[\s.#\\]+/), operator].filter(Boolean), parameters: scopes.match(/\(.*/s)?.[0] ?? "" };
}

/**
 * Less spaces, packages and type arguments.
 * @param {string} types
 */
const plainTypes = (types) => types.toLowerCase().replace(/<[^<>]*>|\b[a-z]+\.(?=\w)|\s/g, "");

/**
 * @param {SymbolHit[]} symbols
 * @param {string} query
 */
function bestSymbols(symbols, query) {
  const { whole, words, parameters } = parseQuery(query);
  /** @type {Map<string, [number, SymbolHit]>} */
  const hits = new Map();
  for (const symbol of words.length ? symbols : []) {
    const rank = score(symbol, words, whole);
    const isOtherOverload = parameters.length > 1 && !plainTypes(`(${symbol.parameters})`).startsWith(plainTypes(parameters));
    // Of equal fits, the one whose letter case matches too comes first.
    if (rank >= 0) hits.set(`${symbol.url} ${symbol.name}`, [rank + (query.includes(symbol.name) ? 0 : 0.5) + (isOtherOverload ? 1 : 0), symbol]);
  }
  const order = (/** @type {SymbolHit} */ a, /** @type {SymbolHit} */ b) =>
    a.name.length - b.name.length || Number(b.isPage) - Number(a.isPage) || b.uses - a.uses || Number(!!a.deprecated) - Number(!!b.deprecated) || a.owner.length - b.owner.length;
  return [...hits.values()].sort(([a, first], [b, second]) => a - b || order(first, second)).slice(0, MOST_SYMBOLS).map(([, symbol]) => symbol);
}
