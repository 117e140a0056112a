// Switches between the releases of a site. It stands at the site's top, so an old release runs today's copy.

const TAG = /** @type {HTMLScriptElement} */ (document.currentScript);
const [OWN, SITE] = [TAG.dataset.release, new URL(".", TAG.src)];
const SWITCHER_STYLE = `
  #apibook-release { max-width: 24vw; margin: auto 4px; padding: 6px 2px; font: inherit; color: var(--fg); background: var(--bg); border: 1px solid var(--icons); border-radius: 4px; }
  .right-buttons:has(#apibook-release) { display: flex; }
  #apibook-older { margin: 1em 0; padding: 0.6em 1em; background: var(--quote-bg); border-inline-start: 4px solid #d29922; }
  @media print { #apibook-release { display: none; } }`;

/** @type {Map<string, Place[]>} */
const placesByRelease = new Map();
window.apibookPlaces = (release, places) => placesByRelease.set(release, places);

/**
 * Empty for a release that another program built.
 * @param {string} release
 */
async function placesOf(release) {
  const src = new URL(`${release}/apibook-places.js`, SITE).href;
  if (!placesByRelease.has(release)) {
    await new Promise((done) => document.head.append(Object.assign(document.createElement("script"), { src, onload: done, onerror: done })));
  }
  return placesByRelease.get(release) ?? [];
}

/** The fragments to try in another release, best first: as it is, its heading's, and that of the bare name. */
function fragmentsToTry() {
  const id = decodeURIComponent(location.hash.slice(1));
  const target = document.getElementById(id);
  const above = target?.closest("p");
  const heading = (above && !above.textContent ? above.nextElementSibling : target)?.closest("h2, h3, h4, h5, h6");
  const bareName = heading?.textContent.replace(/\(.*/s, "").toLowerCase();
  return [...new Set([id, heading?.id, bareName])].filter(Boolean);
}

/**
 * The same page in a release, or one about the same thing, or the nearest above it.
 * @param {string} release
 */
async function placeIn(release) {
  const [own, others] = await Promise.all([placesOf(OWN), placesOf(release)]);
  const path = decodeURIComponent(location.pathname.slice(new URL(`${OWN}/`, SITE).pathname.length)).replace(/(^|\/)$/, "$1index").replace(/(\.html)?$/, ".html");
  const start = own.find(([page]) => page === path);
  for (let place = start; place; place = own[place[2]]) {
    const found = others.find(([page]) => page === place[0]) ?? others.find(([, name]) => name && name === place[1]);
    if (!found) continue;
    const url = new URL(`${release}/${encodeURI(found[0])}`, SITE);
    // A member with a page of its own here may be a section there.
    const [first, ...rest] = place === start ? fragmentsToTry() : [];
    const fallbacks = place === own[start[2]] && start[1]?.includes("#") ? [start[1].split("#")[1].toLowerCase()] : rest;
    fallbacks.forEach((id) => url.searchParams.append("or", id));
    url.hash = first ?? "";
    return url;
  }
  return new URL(`${release}/index.html`, SITE);
}

/** Goes to the first fragment that this release has of those that another one offered. */
function settleFragment() {
  const offered = new URLSearchParams(location.search).getAll("or");
  if (!offered.length) return;
  const id = [decodeURIComponent(location.hash.slice(1)), ...offered].find((each) => document.getElementById(each));
  history.replaceState(null, "", location.pathname);
  if (id) location.replace(`#${encodeURIComponent(id)}`);
}

function addSwitcher() {
  const goTo = async (/** @type {string} */ release) => location.assign(await placeIn(release));
  const isLatest = (/** @type {Release} */ { aliases }) => aliases.includes("latest");
  const select = Object.assign(document.createElement("select"), { id: "apibook-release", ariaLabel: "Release" });
  for (const release of apibookReleases) select.add(new Option(release.title || release.version, release.version, release.version === OWN, release.version === OWN));
  select.onchange = () => goTo(select.value);
  // The browser's back button would bring back the other choice.
  window.addEventListener("pageshow", () => (select.value = OWN));
  // mdBook would take the keys for its shortcuts.
  select.onkeydown = (event) => event.stopPropagation();
  (document.querySelector(".right-buttons") ?? document.body).prepend(select);
  document.head.append(Object.assign(document.createElement("style"), { textContent: SWITCHER_STYLE }));

  const latest = apibookReleases.find(isLatest);
  if (apibookReleases.findIndex(({ version }) => version === OWN) <= apibookReleases.indexOf(latest)) return;
  const link = Object.assign(document.createElement("a"), { href: new URL(`${latest.version}/index.html`, SITE), textContent: `Go to the latest, ${latest.title || latest.version}.` });
  link.onclick = (event) => {
    event.preventDefault();
    goTo(latest.version);
  };
  const notice = Object.assign(document.createElement("p"), { id: "apibook-older", role: "note" });
  notice.append(`This is an older release, ${OWN}. `, link);
  document.querySelector("main")?.prepend(notice);
}

addSwitcher();
settleFragment();
