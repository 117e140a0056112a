// Sets the page up.

if (main) {
  escapeHeadingsOfHits();
  hideEditButton();
  followFrameUrl();
  addLogo();
  numberLines();
  embedDiagrams();
  renderMath();
  addSearch();
  fitSignatures();
  addFilters();
  fitTables();
  let width = innerWidth;
  window.addEventListener("resize", () => width !== (width = innerWidth) && fitTables());
  main.addEventListener("toggle", fitTables, true);
  document.fonts.ready.then(fitTables);
  for (const follow of [markLine, findMethod]) {
    follow();
    window.addEventListener("hashchange", follow);
  }
}
