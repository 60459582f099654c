// What a careful reader meets at the theme's edges: search's landing, direction, print, a phone's menu, math.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, site, violations } from "./harness.js";

const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true };
const DESKTOP = { viewport: { width: 1360, height: 600 } };
/** A4, less its margins. */
const PAPER = { viewport: { width: 642, height: 970 } };

const filler = "Some words that fill a line.\n\n".repeat(40);
const row = (cell) => `|${Array.from({ length: 14 }, (_, at) => cell(at)).join("|")}|\n`;
const chapters = Array.from({ length: 24 }, (_, at) => [`content/book/${at}.md`, `# Chapter ${at}\n\n${"[A link](../code.md) ".repeat(300)}`]);

const { url } = await site({
  "addsup.toml": 'title = "Edges"\n[strings.de]\nsearch = "Suchen"\nwritten_date = "{day}. {month} {year}"\nmonths = "Januar"',
  "examples.toml": '[a]\nrate = "20%"\nfall = "-rate"',
  "content/long.md": `# Long\n\n## Part\n\n${filler}Here is mo**men**tum.\n\n${filler}<details><summary>More</summary>\n\nA quokka.\n\n</details>\n\n${filler}`,
  "content/code.md": "# Code\n\nCall `frobnicate`.\n\n```rust\nlet zymurgy = 1;\n```",
  "content/de.md": "---\nlanguage: de\ndate: 2024-01-15 10:00:00 -0500\n---\n# Deutsch",
  "content/he.md": "---\nlanguage: he\n---\n# שלום\n\nקוד `x = -5;` סוף\n\nמספר -7 סוף\n\nסכום 9 − 3 = **6** סוף\n\n<!-- example: a -->\n<!-- addsup: live -->\n\nקצב [20%](=rate) שינוי [−20%](=fall) סוף",
  "content/percent.md": `# Percent\n\n## Live\n\n<!-- example: a -->\n<!-- addsup: live -->\n\nWords and [20](=rate)% end.\n\n## Rest\n\nWords and 35 % end.\n\nWords and $x$% end.`,
  "content/print.md": `# Print\n\n${row((at) => `Measurement${at}`)}${row(() => "--:")}${row(() => "1,234,567.89")}\n<details><summary>Answer</summary>\n\nForty.\n\n</details>\n\n$$${"x_1 + ".repeat(30)}y$$`,
  "content/math.md": `# Math\n\nSo $0.\\overline{142857142857}$ and $${"a + ".repeat(40)}b$ and $\\frac{${"a + ".repeat(40)}b}{c}$.\n\n\\begin{align} a \\\\ b &= c & d &= e \\end{align}`,
  "content/a/b/c/d/e/f.md": "# Deep",
  ...Object.fromEntries(chapters),
});

/** Opens search, and presses Enter with no pause after the query. */
async function jump(page, query) {
  await page.locator(".search-button").click();
  await page.keyboard.insertText(query);
  await page.keyboard.press("Enter");
}

/** Whether all of an element is on the screen, and under nothing. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [y + 2, y + height - 2].every((top) => element.contains(document.elementFromPoint(x + width / 2, top)));
  });

/** The box of each character of an element that is not a space, in the order of the text. */
const letters = (locator) =>
  locator.evaluate((element) => {
    const [walker, found] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) {
      for (const { 0: letter, index } of walker.currentNode.data.matchAll(/\S/g)) {
        const range = new Range();
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + 1);
        found.push({ letter, ...range.getBoundingClientRect().toJSON() });
      }
    }
    return found;
  });

test("a result opens at its match, marked, even if Enter comes before search has loaded", async () => {
  const { page, problems } = await open(url, DESKTOP);
  await page.route("**/results.js", (route) => setTimeout(() => route.continue(), 500), { times: 1 });
  await jump(page, "momentum");
  await page.waitForURL(`${url}long/#part`);
  assert.equal((await page.locator("article mark").allTextContents()).join(""), "momentum");
  assert.ok(await isInSight(page.locator("article mark").first()));

  await jump(page, "quokka");
  await page.locator("details[open] mark").waitFor();
  assert.deepEqual(await page.locator("article mark").allTextContents(), ["quokka"]);
  assert.ok(await isInSight(page.locator("article mark")));
  assert.deepEqual(await violations(page), []);
  assert.deepEqual(problems, []);
});

test("code is searchable", async () => {
  for (const word of ["frobnicate", "zymurgy"]) {
    const { page } = await open(url, DESKTOP);
    await jump(page, word);
    assert.equal(await page.locator("article code mark").textContent(), word);
  }
});

test("search recovers after any of its files fails to load", async () => {
  for (const file of ["results.js", "terms.js", "terms-0.json*"]) {
    const { page } = await open(url, DESKTOP);
    await page.route(`**/${file}`, (route) => route.abort());
    await page.locator(".search-button").click();
    await page.keyboard.insertText("zymurgy");
    await page.getByText("could not be loaded").waitFor();
    await page.waitForLoadState("networkidle");
    await page.unroute(`**/${file}`);
    await page.keyboard.press("Enter");
    await page.waitForURL(`${url}code/`);
  }
});

test("a page has the words and the date of its language", async () => {
  const { page } = await open(`${url}de/`, DESKTOP);
  await page.getByRole("button", { name: "Suchen" }).waitFor();
  assert.equal(await page.locator("time").textContent(), "15. Januar 2024, 10:00");
  assert.equal(await page.locator("time").getAttribute("datetime"), "2024-01-15T10:00:00-05:00");
});

test("code, figures and sums keep their order in right-to-left text", async () => {
  const { page } = await open(`${url}he/`, DESKTOP);
  const fromTheLeft = async (at) => {
    const all = (await letters(page.locator("article > p").nth(at))).filter((it) => !/\p{Script=Hebrew}/u.test(it.letter));
    return all.toSorted((a, b) => a.x - b.x).map((it) => it.letter).join("");
  };
  assert.deepEqual([await fromTheLeft(0), await fromTheLeft(1), await fromTheLeft(2)], ["x=-5;", "-7", "9−3=6"]);
  await page.locator("article input").fill("35");
  assert.match(await fromTheLeft(3), /^−35%/);
});

test("no line breaks between a figure and its percent sign", async () => {
  const { page } = await open(`${url}percent/`, DESKTOP);
  await page.locator("article input").waitFor();
  const parted = await page.evaluate(() =>
    [...document.querySelectorAll("article > p")].filter((line) => line.textContent.endsWith("% end.")).map((line) => {
      const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      while (!walker.nextNode().data.includes("%"));
      const range = new Range();
      range.setStart(walker.currentNode, walker.currentNode.data.indexOf("%"));
      range.setEnd(walker.currentNode, range.startOffset + 1);
      for (let width = 90; width < 220; width += 2) {
        line.style.width = `${width}px`;
        if (range.getBoundingClientRect().x <= line.getBoundingClientRect().x + 1) return true;
      }
      return false;
    }),
  );
  assert.deepEqual(parted, [false, false, false]);
});

test("print keeps every column of a wide table, and opens closed answers", async () => {
  const { page } = await open(`${url}print/`, PAPER);
  const isAnswered = () => page.getByText("Forty.").evaluate((it) => it.checkVisibility());
  assert.equal(await isAnswered(), false);
  await page.emulateMedia({ media: "print" });
  assert.equal(await isAnswered(), true);
  const last = await letters(page.locator("td").last());
  assert.ok(last.every((it) => it.right <= PAPER.viewport.width && it.y === last[0].y));
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PAPER.viewport.width);
});

test("a tap beside the phone's menu only closes it, and focus stays within it", async () => {
  const { page } = await open(`${url}book/0/`, PHONE);
  const link = await page.locator("article a").first().boundingBox();
  await page.getByRole("button", { name: "Contents" }).tap();
  for (let presses = 0; presses < 45; presses++) {
    assert.equal(await page.locator(":focus:not(.outline *)").count(), 0);
    await page.keyboard.press("Tab");
  }
  await page.touchscreen.tap(link.x + 4, link.y + link.height / 2);
  await page.locator(".outline").waitFor({ state: "hidden" });
  await page.waitForLoadState("networkidle");
  assert.equal(page.url(), `${url}book/0/`);
  await page.locator("article a").first().tap();
  await page.waitForURL(`${url}code/`);
});

test("the outline shows the current page, and indents each level", async () => {
  for (const screen of [DESKTOP, PHONE]) {
    const { page } = await open(`${url}book/23/`, screen);
    if (screen === PHONE) await page.getByRole("button", { name: "Contents" }).tap();
    await page.waitForFunction(() => document.querySelector(".outline").scrollTop > 0);
    assert.ok(await isInSight(page.locator("[aria-current]")));
    assert.equal(await page.evaluate("scrollY"), 0);
  }
  const { page } = await open(`${url}a/b/c/d/e/f/`, DESKTOP);
  const lefts = await page.locator(".outline a").filter({ hasText: /^([A-E]|Deep)$/ }).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().x));
  assert.ok(lefts.length === 6 && lefts.slice(1).every((left, at) => left > lefts[at]), `${lefts}`);
});

test("a bar covers its digits, numbers line up, and long math does not widen a phone's page", async () => {
  const { page } = await open(`${url}math/`, PHONE);
  await page.evaluate(() => document.fonts.ready);
  const [digits, bar] = await Promise.all(["mover mn", "mover mo"].map((it) => page.locator(it).boundingBox()));
  assert.ok(Math.abs(bar.x - digits.x) < 1 && Math.abs(bar.width - digits.width) < 1 && bar.y < digits.y);
  const [first, second] = await Promise.all(["(1)", "(2)"].map((it) => page.getByText(it).boundingBox()));
  assert.equal(first.x, second.x);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  assert.equal(await page.locator(".math-long").count(), 1, "only the fraction cannot be broken");
  assert.deepEqual(await violations(page), []);
});

test("a Turkish percent sign stays first as the figures change", async () => {
  const calculator = '```calculator\ninputs = ["rate"]\noutputs = ["fall"]\n```';
  const { url } = await site({
    "addsup.toml": 'language = "tr"',
    "examples.toml": '[a]\nrate = "20%"\nfall = "-rate / 8"',
    "content/a.md": `<!-- example: a -->\n\n${calculator}`,
  });
  const { page } = await open(`${url}a/`, DESKTOP);
  assert.equal((await page.locator(".field").textContent()).trim(), "%");
  await page.locator(".field input").fill("%30");
  assert.equal(await page.locator("output[name]").textContent(), "−%3,75");
});
