// The course's charts, tables and results at the widths of phones and of a desk.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { REPOSITORY, open, site } from "./harness.js";

const course = await site(REPOSITORY);
const content = path.join(REPOSITORY, "content");
const charted = fs.readdirSync(content).filter((name) => fs.readFileSync(path.join(content, name), "utf8").includes("```chart"));

/** Each text of a chart that touches another, or a bar that is not its own, or leaves the plot. */
const collisions = () =>
  [...document.querySelectorAll(".plot")].flatMap((plot) => {
    const boxes = (selector) => [...plot.querySelectorAll(selector)].map((it) => [it, it.getBoundingClientRect()]).filter(([, box]) => box.width);
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
    const [texts, bars, frame] = [boxes("text"), boxes("rect"), plot.getBoundingClientRect()];
    return texts.flatMap(([text, box]) => {
      const isHit = [...texts, ...bars].some(([other, its]) => other !== text && meet(box, its));
      return isHit || box.left < frame.left - 1 || box.right > frame.right + 1 ? text.textContent : [];
    });
  });

test("no text of a chart overprints, at any width", async () => {
  const { page } = await open(course.url);
  for (const lesson of charted) {
    await page.goto(course.url + lesson.replace(".md", "/"));
    for (const width of [320, 345, 375, 480, 600, 1200]) {
      await page.setViewportSize({ width, height: 700 });
      assert.deepEqual(await page.evaluate(collisions), [], `${lesson} at ${width}`);
    }
  }
});

test("a chart's data has no heading twice and no name of a list, and lines that end together have a key", async () => {
  const { page } = await open(`${course.url}back-to-even/`);
  assert.deepEqual(await page.locator(".chart thead th").allTextContents(), ["Item", "Price", "Loss", "Gain needed"]);
  assert.deepEqual(await page.locator(".plot .end").allTextContents(), ["Gain needed", "Loss"]);
  await page.goto(`${course.url}the-path-between/`);
  assert.equal(await page.locator(".plot .end").count(), 0);
  assert.ok(await page.locator(".chart .key").isVisible());
});

test("on a phone a long result stays on one line, and a table that scrolls has a shadow", async () => {
  const { page } = await open(`${course.url}price-and-cash/`, { viewport: { width: 375, height: 700 } });
  await page.locator("input[name=end]").fill("12345");
  const lines = await page.locator("output").evaluateAll((all) => all.map((it) => it.clientHeight / parseFloat(getComputedStyle(it).lineHeight)));
  assert.deepEqual(lines.map(Math.round), [1, 1, 1]);
  await page.setViewportSize({ width: 320, height: 700 });
  await page.goto(`${course.url}how-big-is-big/`);
  const table = page.locator(".table", { hasText: "Alder" });
  const shaded = await table.screenshot();
  await table.evaluate((it) => (it.style.background = "none"));
  assert.notDeepEqual(await table.screenshot(), shaded);
});
