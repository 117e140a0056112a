// A reader moves between the releases of one library.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { apibook, inRepository, roots, scratch, visit } from "./support.mjs";

const LEDGER = "org/example/ledger";
/** Publishes the sample, with one name changed in all of it. */
function publish(release, [before, after] = ["", ""], ...options) {
  const site = `${scratch}/site-${release}`;
  fs.cpSync(inRepository("samples/ledger/html"), site, { recursive: true });
  const account = `${site}/${LEDGER}/Account.html`;
  fs.writeFileSync(account, fs.readFileSync(account, "utf8").replaceAll(before, after));
  apibook(site, "pages", "--release", release, "--allow", "dead-anchor", ...options);
  fs.rmSync(site, { recursive: true });
}
publish("9", ["compareTo", "rankAgainst"], "--exclude", "**/Side.html");
publish("10");
publish("11");

async function switchTo(page, release, url) {
  await page.selectOption("#apibook-release", release);
  await page.waitForURL(`**/book/${url}`);
}

for (const [scheme, root] of Object.entries(roots)) {
  const site = `${root}/pages/book`;

  test(`the switcher keeps the member, or goes to its nearest parent (${scheme})`, () =>
    visit(`${site}/latest/${LEDGER}/Account.html#transferaccount-long`, async (page) => {
      await page.waitForURL(`**/11/${LEDGER}/Account.html#transferaccount-long`);
      await page.waitForSelector("#apibook-release");
      assert.equal(await page.locator("#apibook-older").count(), 0);
      await switchTo(page, "9", `9/${LEDGER}/Account.html#transferaccount-long`);
      await page.goto(`${site}/10/${LEDGER}/Side.html#debit`);
      await switchTo(page, "9", `9/${LEDGER}/package-summary.html`);
    }));

  test(`a release that was the newest once says that it is older (${scheme})`, () =>
    visit(`${site}/9/${LEDGER}/Account.html#entries`, async (page) => {
      assert.deepEqual(await page.locator("#apibook-release option").allInnerTexts(), ["11", "10", "9"]);
      assert.match(await page.innerText("#apibook-older"), /older release, 9/);
      await page.click("#apibook-older a");
      await page.waitForURL(`**/11/${LEDGER}/Account.html#entries`);
    }));

  test(`the search stays within its release (${scheme})`, () =>
    visit(`${site}/9/index.html?search=rankAgainst`, async (page) => {
      assert.match(await page.locator("#apibook-symbols a").first().evaluate((link) => link.href), /\/9\/.*#rankagainst$/);
      await page.goto(`${site}/index.html?search=rankAgainst`);
      await page.waitForSelector("#apibook-status:text('No results.')");
      assert.match(page.url(), /\/11\/index\.html/);
    }));
}
