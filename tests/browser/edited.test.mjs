// A migrated book lives on.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { inRepository, program, roots, scratch, visit, write } from "./support.mjs";

const firstHit = (page) => page.locator("#apibook-symbols a").first();

test("migrate.md, followed to the letter, ends with an edit that the search finds", () => {
  const [manual] = fs.readFileSync(inRepository("docs/migrate.md"), "utf8").split("## Several sites");
  const steps = [...manual.matchAll(/^( *)(`{3,})sh\n(.*?)\n\1\2$/gms)].map(([, , , commands]) => commands);
  assert.equal(steps.length, 4);
  fs.cpSync(inRepository("samples/flow/html"), `${scratch}/old-site`, { recursive: true });
  const env = { ...process.env, PATH: `${path.dirname(program)}:${process.env.PATH}` };
  const git = "git init -q && git config user.name Test && git config user.email test@example.org";
  execFileSync("bash", ["-ec", [git, ...steps].join("\n")], { cwd: scratch, env, stdio: "pipe" });

  return visit(`${roots.file}/api-book/book/index.html?search=drain`, async (page) => {
    assert.match(await firstHit(page).innerText(), /^drain\(int\)\s+function.*Empties the tank/s);
    await page.keyboard.press("Enter");
    await page.waitForURL("**#drain");
  });
});

test("a book that apibook never touched gets the search", () => {
  write("other/book.toml", "[book]\ntitle = 'Other'\n");
  write("other/src/SUMMARY.md", "- [One](one.md)\n- [Two](deep/two.md)\n");
  write("other/src/one.md", "# One\n\n## Care\n\nOil the quaint bearings.\n");
  write("other/src/deep/two.md", "# Two\n");
  execFileSync(program, ["-o", `${scratch}/other`, "--build", "--strict", "--quiet"]);

  return visit(`${roots.http}/other/book/deep/two.html`, async (page) => {
    await page.keyboard.press("s");
    await page.keyboard.type("quaint bear");
    await firstHit(page).click();
    await page.waitForURL("**/book/one.html#care");
  });
});
