// The built-in theme, on the course: served under a sub-path, in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { REPOSITORY, open, site, violations } from "./harness.js";

const PHONE = { viewport: { width: 320, height: 640 } };
const DESKTOP = { viewport: { width: 1360, height: 900 } };

const course = await site(REPOSITORY);
const pages = fs
  .readdirSync(path.join(REPOSITORY, "content"))
  .map((name) => course.url + (name === "_index.md" ? "" : name.replace(/\.md$/, "/")));

/**
 * The bytes that the course serves at an address.
 * @param {string} url
 */
function served(url) {
  return fs.readFileSync(path.join(course.folder, url.slice(course.url.length), url.endsWith("/") ? "index.html" : ""));
}

/**
 * Presses Tab until an element that matches has the focus.
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
async function tabTo(page, selector) {
  for (let presses = 0; presses < 200; presses++) {
    await page.keyboard.press("Tab");
    if (await page.locator(`${selector}:focus`).count()) return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`every lesson passes axe-core and stays on its own host: ${colorScheme}`, async () => {
    const { page, problems } = await open(course.url, { ...DESKTOP, colorScheme });
    for (const url of pages) {
      await page.goto(url);
      for (const answer of await page.locator("summary:visible").all()) await answer.click();
      assert.deepEqual(await violations(page), [], url);
    }
    assert.deepEqual(problems, []);
  });

  test(`code, alerts, search and the phone's outline pass axe-core: ${colorScheme}`, async () => {
    const alerts = ["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"].map((kind) => `> [!${kind}]\n> [Text](#code).\n\n`);
    const code = '```rust\n// Why\nfn main() { f("a", 1); }\n```\n\n```diff\n-old\n+new\n```\n';
    const { url } = await site({
      "addsup.toml": 'title = "Sampler"\nsearch = true',
      "content/a/b.md": `# All kinds\n\n${alerts.join("")}## Code\n\n${code}`,
    });
    const { page } = await open(`${url}a/b/`, { ...PHONE, colorScheme });
    assert.equal(await page.locator(".hl-keyword").first().textContent(), "fn");
    assert.deepEqual(await violations(page), []);
    await page.getByRole("button", { name: "Contents" }).click();
    assert.deepEqual(await violations(page), []);
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Search" }).click();
    await page.keyboard.type("code");
    await page.locator(".search mark").waitFor();
    assert.deepEqual(await violations(page), []);
  });
}

test("no lesson scrolls sideways on a small phone", async () => {
  const { page } = await open(course.url, PHONE);
  for (const url of pages) {
    await page.goto(url);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width, url);
  }
});

test("without JavaScript, Next leads through the whole course and the outline opens", async () => {
  const { page, problems } = await open(course.url, { ...PHONE, javaScriptEnabled: false });
  const visited = [page.url()];
  while (await page.locator("a[rel=next]").count()) {
    await page.locator("a[rel=next]").click();
    await page.waitForLoadState();
    visited.push(page.url());
  }
  assert.deepEqual(visited.toSorted(), pages.toSorted());
  assert.equal(await page.locator(".search-button").isVisible(), false);

  await page.getByRole("button", { name: "Lessons" }).click();
  await page.locator(".outline").getByRole("link", { name: "Price and cash" }).click();
  await page.waitForURL(`${course.url}price-and-cash/`);
  assert.deepEqual(await page.locator("output[name]").allTextContents(), ["−20.0%", "−20.0%", "+25.0%"]);
  assert.deepEqual(problems, []);
});

test("the keyboard alone skips the outline, turns the page and searches", async () => {
  const { page } = await open(`${course.url}percent-change/`, DESKTOP);
  await tabTo(page, ".skip");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("main :focus").count(), 1);
  await tabTo(page, "a[rel=next]");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${course.url}back-to-even/`);

  await tabTo(page, ".search-button");
  await page.keyboard.press("Enter");
  await page.keyboard.type("anything");
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".search-button:focus").count(), 1);

  await page.keyboard.press("/");
  await page.keyboard.type("3960");
  await page.locator(".search mark", { hasText: "3,960" }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${course.url}same-words/#the-same-headline-twice`);
});

test("the math font is at most 150 KB", () => {
  assert.ok(served(`${course.url}assets/fonts/math.woff2`).length <= 150_000);
});

test("a page loads only the scripts and the font that it needs", async () => {
  const { url } = await site({
    "addsup.toml": "search = false",
    "content/plain.md": "# Plain\n\nWords.",
    "content/math.md": "# Math\n\n$\\sqrt{x}$",
  });
  /** @param {string} name */
  const loaded = async (name) => {
    const { page, requests } = await open(`${url}${name}/`);
    await page.waitForLoadState("networkidle");
    return requests.filter((it) => /\.(js|json|woff2)$/.test(it)).map((it) => path.basename(it));
  };
  assert.deepEqual(await loaded("plain"), []);
  assert.deepEqual(await loaded("math"), ["math.woff2"]);
});

test("print leaves out the navigation, and is dark on light whatever the screen", async () => {
  const { page } = await open(`${course.url}back-to-even/`, { ...DESKTOP, colorScheme: "dark" });
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("nav:visible, .masthead:visible").count(), 0);
  assert.equal(await page.evaluate("getComputedStyle(document.querySelector('h1')).color"), "rgb(0, 0, 0)");
});
