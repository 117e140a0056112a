// The plain output, as GitHub's own parser renders it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { apibook, scratch, visit } from "./support.mjs";

const GITHUB = ["--unsafe", "-e", "table", "-e", "strikethrough", "-e", "autolink", "-e", "tagfilter"];

function inspect(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const ids = [...page.querySelectorAll("[id]")].map(({ id }) => id);
  // GitHub gives headings their ids after rendering.
  const uses = new Map();
  for (const { textContent } of page.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    const slug = textContent.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
    ids.push(uses.has(slug) ? `${slug}-${uses.get(slug)}` : slug);
    uses.set(slug, (uses.get(slug) ?? 0) + 1);
  }
  const links = [...page.querySelectorAll("[href], [src]")].map((each) => each.getAttribute("href") ?? each.getAttribute("src"));
  page.querySelectorAll("code").forEach((code) => code.remove());
  return { ids, links, prose: page.body.textContent };
}

for (const sample of ["flow", "ledger"]) {
  test(`${sample} shows no stray syntax, and every link reaches its anchor`, () =>
    visit("about:blank", async (page) => {
      apibook(`samples/${sample}/html`, sample, "--plain");
      const [files, chapters] = [fs.readdirSync(`${scratch}/${sample}`, { recursive: true }), new Map()];
      for (const file of files.filter((file) => file.endsWith(".md"))) {
        const html = execFileSync("cmark-gfm", [...GITHUB, `${scratch}/${sample}/${file}`], { encoding: "utf8" });
        chapters.set(file, await page.evaluate(inspect, html));
      }
      assert.ok(chapters.size > 15);
      for (const [file, { links, prose }] of chapters) {
        assert.doesNotMatch(prose, /\]\(|\*\*|`|\\[^\w\s]|^\||\|-|^#+ |&#?\w+;|<\/?[a-z]+[ >]/m, file);
        for (const url of links.map((link) => new URL(link, `file:///${file}`)).filter((url) => url.protocol === "file:")) {
          const [target, id] = [url.pathname, url.hash].map((part) => decodeURIComponent(part.slice(1)));
          assert.ok(files.includes(target) && (!id || chapters.get(target).ids.includes(id)), `${file} links to ${url}`);
        }
      }
    }));
}
