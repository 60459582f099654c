// What the browser tests share: the built command, temporary projects, a server and Chromium.
// Everything made here is removed or closed when the test file ends.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** The repository, which is also the course's project. */
export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

/** The command, as `cargo build` leaves it. */
export const ADDSUP = path.resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "debug/addsup");

const SUB_PATH = "/some/sub-path/";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

/** @type {(() => unknown)[]} */
const cleanups = [];
after(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

/**
 * Writes files into a new temporary folder.
 * @param {Record<string, string | Uint8Array>} files by path
 * @returns {string} the folder
 */
export function project(files) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "addsup-"));
  cleanups.push(() => fs.rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), content);
  }
  return root;
}

/**
 * Runs the command in a folder.
 * @param {string} root
 * @param {...string} args
 */
export function addsup(root, ...args) {
  const run = spawnSync(ADDSUP, args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 });
  assert.ifError(run.error);
  return run;
}

/**
 * Builds a project, and serves the result on loopback under a sub-path.
 * @param {string | Record<string, string | Uint8Array>} source a project's folder, or its files
 * @returns {Promise<{url: string, folder: string}>} the site's address, ending in a slash, and its files
 */
export async function site(source) {
  const folder = path.join(project({}), "site");
  const build = addsup(typeof source === "string" ? source : project(source), "build", "--out", folder);
  assert.equal(build.status, 0, build.stdout + build.stderr);
  const server = http.createServer((request, response) => {
    const wanted = decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname);
    const file = path.join(folder, wanted.slice(SUB_PATH.length), wanted.endsWith("/") ? "index.html" : "");
    const found = wanted.startsWith(SUB_PATH) && fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    if (!found) return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
    response.end(fs.readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  cleanups.push(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, folder };
}

/** @type {Promise<import("playwright-core").Browser> | undefined} */
let launched;

async function launch() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser"].flatMap((name) => folders.map((it) => path.join(it, name)));
  const executablePath = process.env.CHROMIUM ?? names.find((it) => fs.existsSync(it));
  assert.ok(executablePath, "put chromium on PATH, or name it in CHROMIUM");
  // Chromium's sandbox does not start as root.
  const browser = await chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
  cleanups.push(() => browser.close());
  return browser;
}

/**
 * Opens an address in a fresh browser context.
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} [options] such as `colorScheme` or `javaScriptEnabled`
 * @returns the page; each address that it asks for; and its script errors, failed requests and
 *   requests to other hosts, which are refused
 */
export async function open(url, options = {}) {
  const context = await (await (launched ??= launch())).newContext(options);
  context.setDefaultTimeout(15_000);
  const page = await context.newPage();
  /** @type {string[]} */
  const requests = [];
  /** @type {string[]} */
  const problems = [];
  await context.route(
    (asked) => asked.origin !== new URL(url).origin,
    (route) => {
      problems.push(`outside request: ${route.request().url()}`);
      return route.abort();
    },
  );
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("response", (response) => {
    if (response.status() >= 400) problems.push(`${response.status()}: ${response.url()}`);
  });
  await page.goto(url);
  return { page, requests, problems };
}

/**
 * What axe-core finds wrong with the page as it stands, a line for each element.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<string[]>}
 */
export async function violations(page) {
  await page.evaluate(axe.source);
  /** @type {import("axe-core").AxeResults} */
  const results = await page.evaluate("axe.run()");
  return results.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`));
}
