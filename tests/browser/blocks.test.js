// Calculators, live prose and the working of pins, as a reader meets them.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { REPOSITORY, open, site, violations } from "./harness.js";

const HOSTILE = `</script><img src=x onerror='document.title="hit"'>&amp;`;

const course = await site(REPOSITORY);
const own = await site({
  "addsup.toml": 'title = "Blocks"\n[strings]\nreset = "Start over"\n',
  "examples.toml": `
[share]
start = { value = "$200", label = "Starting price", min = 1, max = 5000, step = 10 }
end = { value = "$150", label = "Ending price" }
change = "percent_change(start, end)"
recovery = "recovery_gain(start, end)"
side = 'if(change < 0, "cheaper", "dearer")'
path = "[start, end, end * (1 + change)]"
assert = ["end < start * 10"]

[plan]
move = "-20%"
paid = [10, 20]
low = 1
high = 3
left = "grow(sum(paid), move)"

[heavy]
n = 3
total = "sum(range(1, n))"
power = "10 ^ n"

[odd]
x = { value = 3, label = ${JSON.stringify(HOSTILE)} }
word = { text = ${JSON.stringify(HOSTILE)} }
said = { value = "if(x > 9, undefined(word), word)", label = "Said" }
xs = { value = "[x, x * 2]", label = ${JSON.stringify(HOSTILE)} }
words = "[word, word]"

[chain]
v0 = 1
${Array.from({ length: 10_000 }, (_, at) => `v${at + 1} = "v${at} + 1"`).join("\n")}
`,
  "content/live.md": `# Live

Elsewhere the price stays at [$150](=share.end).

## Yours
<!-- example: share -->
<!-- addsup: live -->

From [$200](=start) to [$150](=end) is a [**25%** loss](=change), so it is [Cheaper](=side).
Getting back takes [33.3%](=recovery), or [$33.3\\%$](=recovery) in math.

\`\`\`working
values = ["recovery"]
\`\`\`

\`\`\`table
columns = ["path"]
\`\`\`

\`\`\`chart
kind = "bar"
series = ["path"]
\`\`\`
`,
  "content/plan.md": `# Plan
<!-- example: plan -->
<!-- addsup: live -->

From [1–3](=[low,high]) years makes [12–36](=[low,high]*12) months.

| [Paid](=paid) |
| --- |
| 10 |
| 20 |

After a [fall of 20%](=move), [24](=left) is left.
`,
  "content/heavy.md": '# Heavy\n\n```calculator\nexample = "heavy"\ninputs = ["n"]\noutputs = ["total", "power"]\n```\n',
  "content/chain.md": '# Chain\n\n```calculator\nexample = "chain"\ninputs = ["v0"]\noutputs = ["v10000"]\n```\n',
  "content/odd.md": `# Odd\n<!-- example: odd -->\n<!-- addsup: live -->\n\n${[
    'calculator\ninputs = ["x"]\noutputs = ["said"]',
    'working\nvalues = ["said", "xs"]',
    'table\ncolumns = ["xs", "words"]',
    'chart\nseries = ["xs"]\nlabels = "words"',
  ].map((block) => `\`\`\`${block}\ntitle = ${JSON.stringify(HOSTILE)}\n\`\`\`\n`).join("\n")}`,
});

const outputs = (page) => page.locator("output").allTextContents();
const field = (page, name) => page.locator(`input[name="${name}"]:not(.blank *)`);
const status = (page) => page.locator(".controls [role=status]").textContent();
/** The last paragraph with pins as it reads, the text of its fields included. */
const sentence = (page) =>
  page.locator("p:has(.pin)").last().evaluate((paragraph) => {
    const copy = paragraph.cloneNode(true);
    for (const input of copy.querySelectorAll("input")) input.replaceWith(input.value);
    return copy.textContent.replace(/\s+/g, " ");
  });

test("the course's calculator is filled in, follows its inputs, and explains an end of 0", async () => {
  const { page, problems } = await open(`${course.url}price-and-cash/`);
  assert.deepEqual(await outputs(page), ["−20.0%", "−20.0%", "+25.0%"]);
  await field(page, "cash").fill("4");
  await field(page, "end").fill("90");
  assert.deepEqual(await outputs(page), ["−10.0%", "−6.0%", "+11.1%"]);
  await field(page, "end").fill("0");
  assert.deepEqual(await outputs(page), ["−100.0%", "−96.0%", "No value: no gain recovers from zero or below."]);
  await page.getByRole("button", { name: "Reset" }).click();
  assert.deepEqual(await outputs(page), ["−20.0%", "−20.0%", "+25.0%"]);
  assert.equal(await field(page, "end").inputValue(), "80");
  assert.deepEqual(problems, []);
});

test("half-typed and out-of-range input gets a message, and no result", async () => {
  const { page, requests } = await open(`${course.url}price-and-cash/`);
  const countAsked = () => requests.filter((url) => !url.endsWith("/icon.svg")).length;
  const asked = countAsked();
  for (const text of ["", "-", ".", "1e", "abc", "1,5", "1.2.3", "0,125", "NaN", "9".repeat(5000)]) {
    await field(page, "end").fill(text);
    assert.deepEqual(await outputs(page), ["—", "—", "—"], text);
    assert.equal(await status(page), "Ending price: enter a number.");
  }
  await field(page, "end").fill("-1");
  assert.equal(await status(page), "Ending price: enter 0 or more.");
  assert.equal(await field(page, "end").getAttribute("aria-invalid"), "true");
  for (const text of ["1,250", " 1 250. ", "１２５０"]) {
    await field(page, "end").fill(text);
    assert.deepEqual([(await outputs(page))[0], await status(page)], ["+1,150.0%", ""], text);
  }
  await field(page, "end").press("Enter");
  assert.equal(countAsked(), asked, "nothing is sent");
  assert.deepEqual(await page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie]), [0, 0, ""]);
});

test("every figure, word and block of a live scope follows an input, and nothing outside it", async () => {
  const { page, problems } = await open(`${own.url}live/`);
  const first = await sentence(page);
  await field(page, "end").fill("260.5");
  await field(page, "end").blur();
  assert.equal(await sentence(page), "From $200 to $260.50 is a 30% gain, so it is Dearer. Getting back takes 0.0%, or 0.0% in math.");
  assert.equal(await page.locator(".pin strong").textContent(), "30%");
  assert.equal(await page.locator(".pin").first().textContent(), "$150");
  assert.equal(await page.locator(".pin:has(strong)").getAttribute("data-working"), "($260.50 − $200) / $200 = 30.25%");
  assert.match(await page.locator(".working dd").textContent(), /=recovery gain\(\$200,\$260\.50\)=0%$/);
  assert.match(await page.locator(".listing").textContent(), /260\.5/);
  assert.match(await page.locator(".plot").textContent(), /260\.5/);

  await field(page, "end").fill("0");
  assert.match(await sentence(page), /100% loss.* takes —, or — in/);
  assert.equal(await status(page), "No value: no gain recovers from zero or below.");
  await field(page, "end").fill("2000");
  assert.equal(await status(page), "This example holds only where Ending price < Starting price × 10.");
  assert.equal(await page.locator(".plot").isVisible(), false);
  await page.getByRole("button", { name: "Start over" }).click();
  assert.equal(await sentence(page), first);
  assert.match(await page.locator(".plot").textContent(), /112\.5/);
  assert.deepEqual(problems, []);
});

test("a range, a pinned column and an input with a direction word can be changed", async () => {
  const { page } = await open(`${own.url}plan/`);
  await page.locator("p input").nth(1).fill("5");
  assert.equal(await page.locator(".pin").nth(1).textContent(), "12–60");
  await page.locator("td input").last().fill("90");
  await field(page, "move").fill("5");
  assert.equal(await sentence(page), "After a fall of 5, 95 is left.");
  await field(page, "move").press("PageUp");
  assert.equal(await sentence(page), "After a rise of 5%, 105 is left.");
});

test("the keyboard alone reaches a field, steps it within its limits, and resets it", async () => {
  const { page } = await open(`${own.url}live/`);
  const tabTo = async (selector) => {
    for (let presses = 0; !(await page.evaluate((it) => document.activeElement.matches(it), selector)); presses++) {
      assert.ok(presses < 30, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("[name=start]");
  await page.keyboard.press("ArrowUp");
  assert.match(await sentence(page), /^From \$210 to \$150 is a 29% loss/);
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Shift+ArrowDown");
  assert.equal(await field(page, "start").inputValue(), "$1");
  await tabTo(".controls button");
  await page.keyboard.press("Enter");
  assert.match(await sentence(page), /^From \$200 /);
});

test("dragging a field steps it, and a click edits it", async () => {
  const { page } = await open(`${own.url}live/`);
  const { x, y } = await field(page, "start").boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 40, y + 10, { steps: 5 });
  await page.mouse.up();
  assert.equal(await field(page, "start").inputValue(), "$250");
  await field(page, "start").click();
  await page.keyboard.type("300");
  assert.match(await sentence(page), /^From 300 to \$150 is a 50% loss/);
});

test("hover, focus and a tap show a pin's working, with JavaScript off too", async () => {
  for (const action of ["hover", "focus", "tap"]) {
    const { page } = await open(`${own.url}live/`, { javaScriptEnabled: false, hasTouch: action === "tap" });
    const pin = page.locator(".pin", { hasText: "33.3%" }).first();
    const working = () => pin.evaluate((it) => getComputedStyle(it, "::after").content);
    assert.equal(await working(), "none");
    await pin[action]();
    assert.equal(await working(), '"$200 / $150 − 1 ≈ 33.33%"', action);
  }
});

test("with JavaScript off a calculator shows its results, and cannot go stale", async () => {
  const { page } = await open(`${course.url}price-and-cash/`, { javaScriptEnabled: false });
  assert.deepEqual(await outputs(page), ["−20.0%", "−20.0%", "+25.0%"]);
  assert.equal(await field(page, "end").isEditable(), false);
});

test("the limits of the build hold in the browser, and a long chain of values is within them", async () => {
  const { page, problems } = await open(`${own.url}heavy/`);
  await field(page, "n").fill("999999999999");
  assert.deepEqual(await outputs(page), Array(2).fill("No value: the numbers are too large to work with."));
  await page.goto(`${own.url}chain/`);
  await field(page, "v0").fill("7");
  assert.deepEqual(await outputs(page), ["10,007"]);
  assert.deepEqual(problems, []);
});

test("labels, titles, words and reasons with HTML in them stay text", async () => {
  const { page, problems } = await open(`${own.url}odd/`);
  for (const text of ["3", "4", "10", "x"]) {
    await field(page, "x").fill(text);
    assert.equal(await page.locator("main img").count(), 0);
    for (const block of await page.locator(".block > div").allTextContents()) assert.ok(block.includes(HOSTILE), block);
  }
  assert.notEqual(await page.title(), "hit");
  assert.deepEqual(problems, []);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds no violation in the ${colorScheme} scheme, with or without a message`, async () => {
    const { page } = await open(`${own.url}live/`, { colorScheme, viewport: { width: 360, height: 700 } });
    assert.deepEqual(await violations(page), []);
    await field(page, "end").fill("x");
    assert.deepEqual(await violations(page), []);
    const lesson = (await open(`${course.url}price-and-cash/`, { colorScheme })).page;
    await field(lesson, "end").fill("0");
    assert.deepEqual(await violations(lesson), []);
  });
}

test("a lesson with a calculator and exercises loads at most 30 KB gzipped, and only the scripts that it needs", async (context) => {
  const lessons = fs.readdirSync(path.join(REPOSITORY, "content")).filter((name) => /^[a-z].*\.md$/.test(name));
  for (const lesson of lessons) {
    const source = fs.readFileSync(path.join(REPOSITORY, "content", lesson), "utf8");
    const { page, requests } = await open(course.url + lesson.replace(".md", "/"));
    await page.close();
    const files = requests.map((url) => url.slice(course.url.length).replace(/\/$/, "/index.html"));
    assert.equal(files.some((file) => file.includes("/live/")), /```calculator|addsup: live/.test(source), lesson);
    assert.ok(!files.some((file) => /irr|dated|chart/.test(file)), lesson);
    if (!source.includes("```calculator")) continue;
    const sizes = files.filter((file) => !file.endsWith(".woff2")).map((file) => gzipSync(fs.readFileSync(path.join(course.folder, file))).length);
    const total = sizes.reduce((sum, size) => sum + size);
    context.diagnostic(`${lesson}: ${total} bytes in ${sizes.length} files`);
    assert.ok(total <= 30_000, `${lesson} loads ${total} bytes`);
  }
});
