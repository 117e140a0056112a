// Hands formulas to MathJax, in a book that has chosen it. Otherwise the build has typeset them.

/** Formulas are written in GitHub's forms: a `math` fence, or a code span between dollar signs. */
function renderMath() {
  /** @type {[Element, string, boolean][]} */
  const formulas = [...main.querySelectorAll("code.language-math")].map((code) => [code.parentElement, code.textContent, true]);
  for (const code of main.querySelectorAll(":not(pre) > code")) {
    if (code.previousSibling?.nodeValue?.endsWith("$") && code.nextSibling?.nodeValue?.startsWith("$")) formulas.push([code, code.textContent, false]);
  }
  const ofBook = document.querySelector("script[src*=MathJax]");
  if (!formulas.length || !(API.mathjax || ofBook)) return;
  const delimit = () =>
    formulas.map(([node, tex, isDisplayed]) => {
      if (!isDisplayed) {
        node.previousSibling.nodeValue = node.previousSibling.nodeValue.slice(0, -1);
        node.nextSibling.nodeValue = node.nextSibling.nodeValue.slice(1);
      }
      const delimited = !isDisplayed ? `\\(${tex}\\)` : /^\\begin\{(eqnarray|align|equation|gather|multline|flalign)/.test(tex) ? tex : `\\[${tex}\\]`;
      const place = element(isDisplayed ? "div" : "span", "math", delimited);
      node.replaceWith(place);
      return place;
    });
  if (ofBook) {
    // mdBook's MathJax 2 may have been over the page already.
    delimit();
    return window.MathJax?.Hub?.Queue(["Typeset", window.MathJax.Hub]);
  }
  // The TeX stays in place until the renderer has arrived.
  const pageReady = () => window.MathJax.typesetPromise(delimit()).then(() => document.getElementById(fragment())?.scrollIntoView());
  // Formulas that were pictures may use what LaTeX has and MathJax lacks.
  const macros = { hdots: "\\ldots", bm: ["\\boldsymbol{#1}", 1], ...API.macros };
  // ui/safe keeps a formula from making a link that runs code.
  const load = ["ui/safe", ...API.tex_packages.map((name) => `[tex]/${name}`)];
  window.MathJax = { loader: { load }, tex: { macros, packages: { "[+]": API.tex_packages }, tags: API.equation_numbers ?? "none" }, startup: { typeset: false, pageReady } };
  loadScript(API.mathjax).catch(() => {});
}
