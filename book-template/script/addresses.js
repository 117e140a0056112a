// Leads old and special addresses to their place in the page.

/** Javadoc's frames showed a page as index.html?org/x/Foo.html. */
function followFrameUrl() {
  const page = location.search.slice(1);
  if (/\/(index\.html)?$/.test(location.pathname) && /^([\w$%-][\w$%.-]*\/)*[\w$%-][\w$%.-]*\.html$/.test(page) && !/%2[ef]|%5c/i.test(page)) {
    location.replace(page + location.hash);
  }
}

function numberLines() {
  const code = document.querySelector("#apibook-page[data-listing]") && [...main.querySelectorAll("pre > code")].at(-1);
  if (!code) return;
  const count = code.textContent.trimEnd().split("\n").length;
  code.parentElement.classList.add("listing", "numbered");
  code.parentElement.dataset.numbers = Array.from({ length: count }, (_, at) => at + 1).join("\n");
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
  code.parentElement.append(mark);
  mark.scrollIntoView({ block: "center" });
}

/** Finds a method by an anchor in another JDK's spelling: foo(int, int), foo-int-int- or <init>(int). */
function findMethod() {
  const type = location.pathname.replace(/\.html$/, "").split(/[./]/).at(-1);
  const key = (/** @type {string} */ name) => name.replace("<init>", type).replaceAll(":A", "[]").split(/[(), -]+/).filter(Boolean).join();
  const isMethod = (/** @type {string} */ name) => /[)-]$/.test(name);
  if (!isMethod(fragment()) || document.getElementById(fragment())) return;
  const wanted = key(fragment());
  const found = [...main.querySelectorAll("a[id]")].find(({ id }) => isMethod(id) && key(id) === wanted);
  if (found) location.replace(`#${encodeURIComponent(found.id)}`);
}
