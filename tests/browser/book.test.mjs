// What a reader does with a built book.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { apibook, inRepository, roots, scratch, visit, write } from "./support.mjs";

apibook("samples/flow/html", "flow", "--build", "--mathjax", "mathjax/tex-chtml.js");
fs.cpSync(inRepository("tests/browser/node_modules/mathjax/es5"), `${scratch}/flow/book/mathjax`, { recursive: true });
apibook("samples/ledger/html", "ledger", "--build", "--linked-code");
apibook("tests/chapters/doxygen-1.18.0", "hard", "--build", "--mathjax", "");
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
}

const SHORT = { viewport: { width: 1200, height: 400 } };

for (const [scheme, root] of Object.entries(roots)) {
  test(`search lands on a member, by keyboard (${scheme})`, () =>
    visit(`${root}/java/book/index.html`, async (page, requests) => {
      assert.ok(!requests.some((url) => url.includes("symbols")));
      await search(page, "soup third");
      await page.waitForSelector("#apibook-symbols li");
      assert.deepEqual(await page.locator("#apibook-symbols li:first-child span").allInnerTexts(), ["third", "method", "hard.Soup"]);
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
    await page.waitForSelector("#mdbook-searchresults li");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.waitForURL(/pages\/sizing-a-pump\.html/);
  }));

test("a frame URL and another JDK's anchor find their method", () =>
  visit(`${book("java")}/index.html?hard/Soup.html#move-int-int-`, async (page) => {
    await page.waitForURL(/hard\/Soup\.html#move\(/);
    await inView(page, "#move");
  }, SHORT));

test("only pages with formulas load a renderer, and without one the TeX shows", async () => {
  await visit(`${book("flow")}/index.html`, (_, requests) => assert.ok(!requests.some((url) => url.includes("mathjax"))));
  await visit(`${book("hard")}/api/Vec.html`, async (page) => assert.match(await page.innerText("main"), /\\sqrt\{x\^2\+y\^2\}/));
});

test("a line link marks its line", () =>
  visit(`${book("hard")}/api/Turbo.html`, async (page) => {
    await page.getByRole("link", { name: "69", exact: true }).click();
    await inView(page, ".line-mark");
    const marked = await page.evaluate(() => {
      const mark = document.querySelector(".line-mark").getBoundingClientRect();
      const { offsetNode, offset } = document.caretPositionFromPoint(mark.left + 20, mark.top + mark.height / 2);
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
    assert.ok((await page.locator("#mdbook-searchresults a").first().innerText()).replaceAll("\u200b", "").endsWith(heading));
    assert.doesNotMatch(fs.readFileSync(`${scratch}/odd/book/searchindex.js`, "utf8"), /onerror=/);
  });
});
