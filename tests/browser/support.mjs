// Chromium, a scratch folder that it can reach by file:// and by HTTP, and the command.
import { execFileSync } from "node:child_process";
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const inRepository = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "apibook-"));

export const program = path.resolve(process.env.APIBOOK ?? inRepository("target/debug/apibook"));

export function apibook(input, output, ...options) {
  execFileSync(program, [path.resolve(inRepository(""), input), "-o", path.join(scratch, output), "--strict", "--quiet", ...options]);
}

export function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(scratch, name)), { recursive: true });
  fs.writeFileSync(path.join(scratch, name), text);
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const server = http.createServer((request, response) => {
  const file = path.join(scratch, decodeURIComponent(new URL(request.url, "http://localhost").pathname));
  fs.readFile(file, (error, bytes) => {
    response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" }).end(bytes);
  });
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
export const roots = { http: `http://127.0.0.1:${server.address().port}`, file: pathToFileURL(scratch).href };

const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  server.close();
  fs.rmSync(scratch, { recursive: true });
});

/** Opens a page for `use`, and fails on any console error or request to another host that `standIn` does not answer. */
export async function visit(url, use, { standIn, ...options } = {}) {
  const context = await browser.newContext(options);
  const [page, errors, requests] = [await context.newPage(), [], []];
  page.setDefaultTimeout(15_000);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await context.route(({ href }) => href.startsWith("http") && !href.startsWith(roots.http), (route) => route.abort());
  if (standIn) await context.route(standIn.urls, (route) => route.fulfill({ path: standIn.fileOf(route.request().url()) }));
  await page.goto(url);
  await use(page, requests);
  await context.close();
  assert.deepEqual(errors, []);
}
