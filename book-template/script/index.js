// Reads the index that `apibook --build` wrote, a few small files for each query.

const MOST_NAMES = 12;
const MOST_TEXT_FILES = 16;
const MOST_PASSAGES = 20;
const SHARED_LETTERS = 3;
const WEIGHTS = 8;
const WORD = /[\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff]|(?:(?![\u3041-\u30ff\u3400-\u9fff])[\p{Alphabetic}\p{N}])+/gu;

/** @type {Map<string, any>} */
const loadedParts = new Map();
/** @type {Map<string, Promise<any>>} */
const requestedParts = new Map();
window.apibookSearchPart = (name, data) => loadedParts.set(name, data);

/** @param {string} name */
function part(name) {
  if (!requestedParts.has(name)) {
    const request = loadScript(`apibook-search/${name}.js`).then(() => loadedParts.get(name));
    // The next query tries again.
    request.catch(() => requestedParts.delete(name));
    requestedParts.set(name, request);
  }
  return requestedParts.get(name);
}

/**
 * FNV-1a over the code points.
 * @param {string[]} letters
 * @param {number} count
 */
const shardOf = (letters, count) => (letters.reduce((hash, letter) => Math.imul(hash ^ letter.codePointAt(0), 0x01000193), 0x811c9dc5) >>> 0) % count;

/**
 * The symbols whose name or scope could be meant.
 * @param {string} query
 * @returns {Promise<SymbolHit[]>}
 */
async function indexedSymbols(query) {
  const { whole, words } = parseQuery(query);
  const [top, joined] = await Promise.all([part("top"), part("names")]);
  /** @type {string[]} */
  const names = joined.split("\t");
  const nearest = (/** @type {string} */ word) =>
    names
      .map((name) => ({ name, rank: fit(word, name.toLowerCase(), () => initials(name)) }))
      .filter(({ rank }) => rank >= 0)
      .sort((a, b) => a.rank - b.rank || a.name.length - b.name.length)
      .map(({ name }) => name.toLowerCase());
  const owners = words.length > 1 ? nearest(words.at(-2)).slice(0, MOST_NAMES / 3) : [];
  const keys = [whole, ...(words.length ? nearest(words.at(-1)).slice(0, MOST_NAMES) : []), ...owners];
  const shards = new Set(keys.map((key) => shardOf([...key], top.symbols)));
  return (await Promise.all([...shards].map((shard) => part(`symbols-${shard}`)))).flat().map(symbolOf);
}

/**
 * The weight of a word in each passage that holds it or, if it `isOpen`, a word that starts so.
 * @param {string} word
 * @param {boolean} isOpen
 */
async function passagesWith(word, isOpen) {
  const top = await part("top");
  /** @type {Record<string, number[]>} */
  const shard = await part(`words-${shardOf([...word].slice(0, SHARED_LETTERS), top.words)}`);
  /** @type {Map<number, number>} */
  const weights = new Map();
  for (const [own, postings] of Object.entries(shard)) {
    if (own !== word && !(isOpen && word.length >= SHARED_LETTERS && own.startsWith(word))) continue;
    let passage = 0;
    for (const posting of postings) {
      passage += Math.floor(posting / WEIGHTS);
      weights.set(passage, Math.max(weights.get(passage) ?? 0, ((posting % WEIGHTS) + 1) * (own === word ? 1 : 0.5)));
    }
  }
  const rarity = Math.log(1 + top.texts.at(-1) / (weights.size + 1));
  return { weights, rarity };
}

/**
 * The passages that hold every word, first those that hold them in a row.
 * @param {string} query
 * @returns {Promise<ProseHit[]>}
 */
async function indexedProse(query) {
  const top = await part("top");
  /** @type {string[]} */
  const words = query.toLowerCase().match(WORD) ?? [];
  const lists = await Promise.all(words.filter((word) => !top.common.includes(word)).map((word) => passagesWith(word, word === words.at(-1))));
  const numbers = [...(lists[0]?.weights.keys() ?? [])].filter((number) => lists.every(({ weights }) => weights.has(number)));
  const ranked = numbers.map((number) => ({ number, weight: lists.reduce((sum, { weights, rarity }) => sum + weights.get(number) * rarity, 0) }));
  ranked.sort((a, b) => b.weight - a.weight);

  const [files, wanted] = [new Set(), /** @type {Promise<string[]>[]} */ ([])];
  for (const { number } of ranked.slice(0, 10 * MOST_PASSAGES)) {
    const file = top.texts.findLastIndex((/** @type {number} */ start) => start <= number);
    if (files.size < MOST_TEXT_FILES) files.add(file);
    if (files.has(file)) wanted.push(part(`texts-${file}`).then((all) => all[number - top.texts[file]]));
  }
  const [phrase, anyWord] = [words.join("[^\\p{L}\\p{N}]*"), words.toSorted((a, b) => b.length - a.length).join("|")].map((source) => new RegExp(source, "iu"));
  const hits = (await Promise.all(wanted)).map(([page, id, title, heading, text]) => {
    const inRow = phrase.exec(text);
    const match = inRow ?? anyWord.exec(text);
    return { url: page + (id && `#${encodeURIComponent(id)}`), title: id ? `${title} › ${heading}` : title, text, at: match?.index ?? 0, length: match?.[0].length ?? 0, isInRow: !!inRow || phrase.test(heading) };
  });
  const seen = new Set();
  hits.sort((a, b) => Number(b.isInRow) - Number(a.isInRow));
  return hits.filter(({ url }) => seen.size < seen.add(url).size).slice(0, MOST_PASSAGES);
}
