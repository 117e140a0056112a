// What a reader does with a built book.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { apibook, inRepository, roots, scratch, visit, write } from "./support.mjs";

apibook("samples/flow/html", "flow", "--build", "--mathjax", "mathjax/tex-chtml.js");
fs.cpSync(inRepository("tests/browser/node_modules/mathjax-3/es5"), `${scratch}/flow/book/mathjax`, { recursive: true });
apibook("samples/ledger/html", "ledger", "--build", "--linked-code");
apibook("tests/chapters/doxygen-1.18.0", "hard", "--build");
apibook("tests/chapters/javadoc-21", "java", "--build");

/** Waits until the element lies in the window, below the menu bar. */
const inView = (page, selector) =>
  page.waitForFunction((selector) => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box && box.top >= 0 && box.top < innerHeight;
  }, selector);

async function search(page, query) {
  await page.keyboard.press("s");
  await page.locator("#mdbook-searchbar:focus").fill("");
  await page.keyboard.type(query);
  await page.waitForFunction(() => document.getElementById("apibook-status").textContent !== "Searching…");
}

const SHORT = { viewport: { width: 1200, height: 400 } };

for (const [scheme, root] of Object.entries(roots)) {
  test(`search lands on a member, by keyboard (${scheme})`, () =>
    visit(`${root}/java/book/index.html`, async (page, requests) => {
      assert.ok(!requests.some((url) => url.includes("search")));
      await search(page, "soup third");
      await page.waitForSelector("#apibook-symbols li");
      assert.deepEqual(await page.locator("#apibook-symbols li:first-child :is(.name, .kind, .owner)").allInnerTexts(), ["third", "method", "hard.Soup"]);
      await page.keyboard.press("Enter");
      await page.waitForURL("**/hard/Soup.html#third");
      await inView(page, "#third");
    }, SHORT));

  test(`an old URL keeps its fragment (${scheme})`, () =>
    visit(`${root}/hard/book/hard_8h.html#ad149f7ac72b3dde65bf2066a4afc2fd5`, async (page) => {
      await page.waitForURL("**/files/hard.h.html#ad149f7ac72b3dde65bf2066a4afc2fd5");
      await inView(page, "#open_it");
    }, SHORT));

  test(`a formula renders with the site's macros (${scheme})`, () =>
    visit(`${root}/flow/book/api/flow/Pipe/pressure_loss.html`, async (page) => {
      await page.waitForSelector("main mjx-container");
      // \density is the site's macro for rho.
      assert.match(await page.locator("mjx-assistive-mml").first().textContent(), /ρ/);
      assert.equal(await page.locator("mjx-merror, code.language-math").count(), 0);
    }));

  test(`a link in an SVG diagram leads to its chapter (${scheme})`, () =>
    visit(`${root}/flow/book/api/flow/Pump.html`, async (page) => {
      const graph = await (await page.waitForSelector("object.diagram")).boundingBox();
      // The base class is the top box.
      await page.mouse.click(graph.x + graph.width / 2, graph.y + 18);
      await page.waitForURL("**/api/flow/Source.html");
    }));
}

const book = (name) => `${roots.http}/${name}/book`;

test("search takes parts, any case and initials, and ranks exact names first", () =>
  visit(`${book("flow")}/index.html`, async (page) => {
    for (const [query, first] of [["SURE_LO", "pressure_loss"], ["pl", "pressure_loss"], ["flow::Pump::st", "start"], ["pump", "Pump"]]) {
      await search(page, query);
      assert.equal(await page.locator("#apibook-symbols .name").first().innerText(), first);
      await page.keyboard.press("Escape");
    }
  }));

test("the same box finds prose", () =>
  visit(`${book("flow")}/index.html`, async (page) => {
    assert.equal(await page.locator("input[type=search]").count(), 1);
    await search(page, "cavitation");
    assert.equal(await page.locator("#apibook-symbols mark").first().innerText(), "cavitation");
    await page.keyboard.press("Enter");
    await page.waitForURL(/pages\/sizing-a-pump\.html/);
  }));

test("a frame URL and another JDK's anchor find their method", () =>
  visit(`${book("java")}/index.html?hard/Soup.html#move-int-int-`, async (page) => {
    await page.waitForURL(/hard\/Soup\.html#move\(/);
    await inView(page, "#move");
  }, SHORT));

test("MathJax 4 renders a formula with the site's macros too", () => {
  apibook("samples/flow/html", "flow-4", "--build", "--mathjax", "mathjax/tex-chtml.js");
  fs.cpSync(inRepository("tests/browser/node_modules/mathjax"), `${scratch}/flow-4/book/mathjax`, { recursive: true });
  // MathJax 4 asks a CDN for its font, even if the book hosts the script.
  const fileOf = (url) => inRepository(`tests/browser/node_modules/@mathjax/${url.split("/@mathjax/")[1].replace(/@[^/]*/, "")}`);
  return visit(`${book("flow-4")}/api/flow/Pipe/pressure_loss.html`, async (page) => {
    await page.waitForSelector("main mjx-container");
    assert.match(await page.locator("main mjx-math").first().textContent(), /𝜌/);
    assert.equal(await page.locator("mjx-merror, code.language-math").count(), 0);
  }, { standIn: { urls: /\/@mathjax\//, fileOf } });
});

test("only pages with formulas load a named renderer, and by default none is needed", async () => {
  await visit(`${book("flow")}/index.html`, (_, requests) => assert.ok(!requests.some((url) => url.includes("mathjax"))));
  await visit(`${book("hard")}/api/Vec.html`, async (page) => assert.ok(await page.locator("main math msqrt").first().isVisible()));
});

test("a cancelled term of a formula is struck out", () => {
  write("cancel/index.html", String.raw`<title>Sums</title><p><img class="formulaInl" alt="$a + \cancel{b}$" src="form_0.png"><meta name="generator" content="Doxygen 1.9.1">`);
  apibook(`${scratch}/cancel`, "cancelled", "--build");
  return visit(`${book("cancelled")}/index.html`, async (page) =>
    assert.match(await page.locator("menclose").evaluate((term) => getComputedStyle(term).backgroundImage), /^linear-gradient.*none$/));
});

test("a line link marks its line", () =>
  visit(`${book("hard")}/api/Turbo.html`, async (page) => {
    await page.getByRole("link", { name: "hard.h:69", exact: true }).click();
    await inView(page, ".line-mark");
    const marked = await page.evaluate(() => {
      const mark = document.querySelector(".line-mark").getBoundingClientRect();
      const { offsetNode, offset } = document.caretPositionFromPoint(mark.left + 100, mark.top + mark.height / 2);
      const [code, before] = [document.querySelector("pre > code"), new Range()];
      before.setStart(code, 0);
      before.setEnd(offsetNode, offset);
      return code.textContent.split("\n")[before.toString().split("\n").length - 1];
    });
    assert.equal(marked, "struct Turbo : Motor {};");
  }, SHORT));

test("a link in an image map leads to its chapter", () =>
  visit(`${book("hard")}/api/Turbo.html`, async (page) => {
    await page.locator("img.diagram").click({ position: { x: 30, y: 18 }, force: true });
    await page.waitForURL("**/api/Motor.html");
  }));

test("linked code keeps its links once it is highlighted", () =>
  visit(`${book("ledger")}/org/example/ledger/Account.html`, async (page) => {
    await page.locator("pre > code.hljs a", { hasText: "Account.Entry" }).first().click();
    await page.waitForURL("**/Account.Entry.html");
  }));

test("the sidebar shows the open branch, and unfolds others", () =>
  visit(`${book("flow")}/api/flow/Pump.html`, async (page) => {
    const sidebar = page.locator("#mdbook-sidebar");
    assert.equal(await sidebar.locator("a.active").innerText(), "Pump");
    assert.equal(await sidebar.getByText("Machines").count(), 0);
    await sidebar.locator(".chapter-link-wrapper", { hasText: "Topics" }).getByRole("button").click();
    await sidebar.getByText("Machines").click();
    await page.waitForURL("**/topics/machines.html");
  }));

test("without scripts the sidebar is whole", () =>
  visit(`${book("flow")}/index.html`, (page) => page.frameLocator(".sidebar-iframe-outer").getByText("pressure_loss").waitFor(), { javaScriptEnabled: false }));

test("at phone width nothing makes the page scroll sideways", () =>
  visit(`${book("hard")}/files/hard.h.html`, async (page) => {
    assert.ok(await page.evaluate(() => [document.documentElement, document.querySelector(".content")].every((box) => box.scrollWidth <= box.clientWidth)));
  }, { viewport: { width: 360, height: 640 } }));

test("two APIs in a guide share one search, and only the guide invites edits", () => {
  write("guide/book.toml", '[output.html]\nedit-url-template = "https://example.org/edit/{path}"\n');
  write("guide/src/SUMMARY.md", "- [Intro](intro.md)\n");
  apibook("samples/flow/html", "guide", "--into", "cpp", "--mathjax", "");
  apibook("samples/ledger/html", "guide", "--into", "java", "--build");
  return visit(`${book("guide")}/intro.html`, async (page) => {
    assert.equal(await page.locator("a[rel=edit]").count(), 1);
    for (const [query, url] of [["Pump", "**/cpp/api/flow/Pump.html"], ["Account", "**/java/org/example/ledger/Account.html"]]) {
      await search(page, query);
      await page.locator("#apibook-symbols .name").getByText(query, { exact: true }).first().click();
      await page.waitForURL(url);
      assert.equal(await page.locator("a[rel=edit]").count(), 0);
    }
  });
});

test("a heading stays text in a hit", () => {
  const heading = "Quokka vector<bool> <img src=x onerror=document.title=42>";
  write("odd-site/index.html", `<html><body><h1>Home</h1><h2>${heading.replaceAll("<", "&lt;")}</h2>Text.</body></html>`);
  apibook(`${scratch}/odd-site`, "odd", "--build");
  return visit(`${book("odd")}/index.html`, async (page) => {
    await search(page, "quokka");
    assert.ok((await page.locator("#apibook-symbols .title").first().innerText()).replaceAll("\u200b", "").endsWith(heading));
    assert.notEqual(await page.title(), "42");
  });
});

const hits = (page, selector = "a") => page.locator(`#apibook-symbols ${selector}`).allInnerTexts();

test("each overload is a hit, parameters pick one, and a deprecation shows", () =>
  visit(`${book("flow")}/index.html`, async (page) => {
    await search(page, "Pump::start(Mode");
    assert.deepEqual((await hits(page, ".declared")).slice(0, 2), ["start(Mode, int *)", "start(double)"]);
    assert.equal((await hits(page, ".context"))[0], "Starts the motor in a mode.");
    await page.keyboard.press("Escape");
    await search(page, "halt");
    assert.equal((await hits(page, ".kind"))[0], "method, deprecated");
  }));

for (const [scheme, root] of Object.entries(roots)) {
  test(`?search= finds a member's prose (${scheme})`, () =>
    visit(`${root}/flow/book/index.html?search=whatever the pressure`, async (page) => {
      await page.locator("#apibook-symbols a", { has: page.locator("mark") }).first().click();
      await page.waitForURL(/Mode\.html/);
    }));
}

test("Escape returns to the place, and no hit is said to be none", () =>
  visit(`${book("java")}/hard/Soup.html`, async (page) => {
    await page.evaluate(() => scrollTo(0, 500));
    await search(page, "zzqqzz");
    assert.equal(await page.innerText("#apibook-status"), "No results.");
    await page.keyboard.press("Escape");
    assert.equal(await page.evaluate(() => scrollY), 500);
  }, SHORT));

test("a guide's included text and Japanese are found, beside a heading named Exports", () => {
  write("own/src/SUMMARY.md", "- [Intro](intro.md)\n");
  write("own/src/intro.md", "# Intro\n\n{{#include part.txt}}\n\n## 水\n\nポンプは水を動かします。\n");
  write("own/src/part.txt", "Wombats dig.");
  write("own-site/index.html", "<html><body><h1>Home</h1><h2>Exports</h2><h2>Module</h2><h2>Search</h2>Text.</body></html>");
  apibook(`${scratch}/own-site`, "own", "--into", "api", "--build");
  return visit(`${book("own")}/api/index.html`, async (page) => {
    for (const query of ["wombats", "水を動か"]) {
      await search(page, query);
      assert.equal((await hits(page, "mark"))[0].toLowerCase(), query);
      await page.keyboard.press("Escape");
    }
  });
});

test("a type in a signature is a link", () =>
  visit(`${book("flow")}/api/flow/Pump/start-Mode-int-ptr.html`, async (page) => {
    await page.locator("pre a", { hasText: "Mode" }).click();
    await page.waitForURL(/Mode\.html/);
  }));

test("on a phone signatures and summaries fit, and the sidebar closes after a tap", () =>
  visit(`${book("java")}/hard/Soup.html`, async (page) => {
    const overflowing = await page.evaluate(() => [...document.querySelectorAll("main :is(h3 + pre > code, .table-wrapper)")].filter((box) => box.scrollWidth > box.clientWidth + 1).length);
    assert.equal(overflowing, 0);
    await page.click("#mdbook-sidebar-toggle");
    await page.locator(".on-this-page a[href]").last().click();
    await page.waitForFunction(() => !document.getElementById("mdbook-sidebar-toggle-anchor").checked);
  }, { viewport: { width: 360, height: 640 } }));

test("the sidebar marks the member on screen, and strikes out a deprecated one", async () => {
  await visit(`${book("java")}/hard/Soup.html`, async (page) => {
    await page.evaluate(() => document.getElementById("move").scrollIntoView());
    assert.match(await page.locator(".current-header").innerText(), /^move/);
  }, SHORT);
  await visit(`${book("ledger")}/org/example/ledger/Account.html`, async (page) => {
    await page.locator(".on-this-page .chapter-link-wrapper", { hasText: "Method Details" }).getByRole("button").click();
    assert.equal(await page.locator(".on-this-page a.deprecated").count(), 1);
  });
});

test("in a book that stock mdBook's search serves, symbols are found and the box says what is not", () => {
  // A script that lacks the reader of our index leaves mdBook's search in place.
  apibook("samples/flow/html", "stock");
  const script = fs.readFileSync(`${scratch}/stock/theme/apibook.js`, "utf8");
  write("stock-frame/theme/apibook.js", script.slice(script.indexOf("\n")).replaceAll("apibookSearchPart", "unused"));
  apibook("samples/flow/html", "stock", "--build", "--template", `${scratch}/stock-frame`);
  return visit(`${book("stock")}/index.html`, async (page) => {
    await search(page, "Pump halt");
    assert.equal((await hits(page, ".name"))[0], "halt");
    assert.match(await page.innerText("#apibook-status"), /is not/);
  });
});

test("a listing has numbers, and a long table a filter", async () => {
  await visit(`${book("hard")}/files/hard.h-source.html`, async (page) => assert.match(await page.getAttribute("pre.numbered", "data-numbers"), /^1\n2\n/));
  const rows = Array.from({ length: 30 }, (_, at) => `<tr><td>row${at}</td><td>${at % 10 ? "plain" : "static"}</td></tr>`);
  write("long-site/index.html", `<html><body><h1>Home</h1><table><tr><th>A</th><th>B</th></tr>${rows.join("")}</table></body></html>`);
  apibook(`${scratch}/long-site`, "long", "--build");
  await visit(`${book("long")}/index.html`, async (page) => {
    await page.locator(".filter").pressSequentially("static -row10");
    assert.deepEqual(await page.locator("tbody tr:visible td:first-child").allInnerTexts(), ["row0", "row20"]);
  });
});
