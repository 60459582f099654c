// `addsup serve` as an author sees it: the page reloads, and an error comes and goes.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { test } from "node:test";

import { ADDSUP, open, project, violations } from "./harness.js";

const EXAMPLES = '[a]\nx = 80\ny = "x * 2"\n';
const PAGE = "# Page\n\nTwice is [160](=a.y).\n";
const PANEL = "#addsup-errors";

/**
 * Serves a project until the test ends.
 * @param {import("node:test").TestContext} t
 * @param {string} root
 * @param {string} [port]
 */
async function serve(t, root, port = "0") {
  const server = spawn(ADDSUP, ["serve", "--quiet", "--port", port], { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  for await (const line of readline.createInterface(server.stdout)) {
    const url = /^Serving at (\S+)/.exec(line)?.[1];
    if (!url) continue;
    server.stdout.resume();
    return { url, server };
  }
  assert.fail("the server gave no address");
}

/**
 * Opens the one page of a new project, under a sub-path.
 * @param {import("node:test").TestContext} t
 * @param {string} [text]
 */
async function preview(t, text = PAGE) {
  const root = project({ "addsup.toml": 'base_url = "/learn/"', "examples.toml": EXAMPLES, "content/page.md": text });
  const { url, server } = await serve(t, root);
  const opened = await open(`${url}page/`);
  t.after(() => opened.page.close());
  /** Saves as many editors do, by renaming. @type {(name: string, text: string) => void} */
  const save = (name, text) => {
    fs.writeFileSync(path.join(root, `${name}.tmp`), text);
    fs.renameSync(path.join(root, `${name}.tmp`), path.join(root, name));
  };
  return { ...opened, root, url, server, save };
}

test("an edit reloads the page where the reader was", async (t) => {
  const long = PAGE + "\nA line.\n".repeat(200);
  const { page, url, problems, save } = await preview(t, long);
  assert.match(url, /\/learn\/$/);
  await page.evaluate(() => scrollTo({ top: 2000, behavior: "instant" }));
  save("content/page.md", `${long}\nThe end.\n`);
  await page.getByText("The end.").waitFor();
  await page.waitForFunction(() => scrollY === 2000);
  assert.deepEqual(problems, []);
});

test("an error stands over the last good page, and clears when mended", async (t) => {
  const { page, problems, save } = await preview(t);
  save("examples.toml", EXAMPLES.replace("80", "85"));
  await page.locator(PANEL).getByText("85 × 2 = 170").waitFor();
  assert.match(await page.locator("main").innerText(), /Twice is 160/);
  await page.waitForLoadState();
  assert.deepEqual(await violations(page), []);
  await page.locator(`${PANEL} summary`).click();
  assert.equal(await page.locator(`${PANEL} pre`).isVisible(), false);
  save("content/page.md", PAGE.replace("160", "170"));
  await page.locator("main").getByText("Twice is 170").waitFor();
  assert.equal(await page.locator(PANEL).count(), 0);
  assert.deepEqual(problems, []);
});

test("an error's text stays text", async (t) => {
  const { page, save } = await preview(t);
  const markup = "</pre></details><button>Press</button>";
  save("content/page.md", `Wrong: [1](=a.y) \`${markup}\`\n`);
  await page.locator(PANEL).getByText(markup).waitFor();
  assert.equal(await page.getByRole("button", { name: "Press" }).count(), 0);
});

test("a missing page appears once it is written", async (t) => {
  const { page, url, save } = await preview(t);
  assert.equal((await page.goto(`${url}new/`))?.status(), 404);
  save("content/new.md", "# Brand new");
  await page.getByRole("heading", { name: "Brand new" }).waitFor();
});

test("an open page catches up after the server restarts", async (t) => {
  const { page, root, url, server, save } = await preview(t);
  server.kill();
  await once(server, "exit");
  save("content/page.md", "# Afterwards");
  await serve(t, root, new URL(url).port);
  await page.getByRole("heading", { name: "Afterwards" }).waitFor();
});

test("the end of a page can be scrolled clear of the errors", async (t) => {
  const { page } = await preview(t, `${"[1](=a.y) is wrong.\n\n".repeat(60)}The end.\n`);
  await page.waitForFunction((panel) => {
    scrollTo(0, document.documentElement.scrollHeight);
    return document.querySelector("main").getBoundingClientRect().bottom <= document.querySelector(panel).getBoundingClientRect().top + 1;
  }, PANEL);
});

test("a tab follows its page when that is renamed, or removed and written elsewhere", async (t) => {
  const { page, root, url, save } = await preview(t);
  fs.renameSync(path.join(root, "content/page.md"), path.join(root, "content/été.md"));
  await page.waitForURL(`${url}%C3%A9t%C3%A9/`);
  fs.rmSync(path.join(root, "content/été.md"));
  await page.getByRole("heading", { name: "Page not found" }).waitFor();
  save("content/again.md", PAGE);
  await page.waitForURL(`${url}again/`);
  await page.getByText("Twice is").waitFor();
});
