// Fields, choices and workings under a reader's hands: mouse, keys and fingers.

import assert from "node:assert/strict";
import test from "node:test";

import { REPOSITORY, open, site, violations } from "./harness.js";

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 700 } };

const course = await site(REPOSITORY);
const examples = (end) => `
[plan]
period = { text = "month", choices = ["month", "year"], label = "Period" }
count = { value = 3, choices = [1, 3, 12], label = "Count" }
months = 'count * if(period == "year", 12, 1)'

[move]
start = 50
end = ${end}
change = { value = "percent_change(start, end)", format = "+0.0%" }
size = 'band(abs(change), [1%], ["minor", "notable"])'
`;
const pages = {
  "content/plan.md": `# Plan\n<!-- example: plan -->\n<!-- addsup: live -->\n\n[Month](=period) times [3](=count) is [3](=months).

\`\`\`calculator\ninputs = ["period", "count"]\noutputs = ["months"]\n\`\`\`\n`,
  "content/move.md": '# Move\n\n```calculator\nexample = "move"\ninputs = ["end"]\noutputs = ["change", "size"]\n```\n',
};
const own = await site({ ...pages, "examples.toml": examples(52) });

const field = (page, name) => page.locator(`[name="${name}"]:is(.pin *, .fields *)`);
const outputs = (page) => page.locator("output").allTextContents();

async function middle(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function swipe(page, locator, across, down) {
  const [{ x, y }, session] = [await middle(locator), await page.context().newCDPSession(page)];
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", [{ x, y }]);
  for (let step = 1; step <= 12; step++) await send("touchMove", [{ x: x + (across * step) / 12, y: y + (down * step) / 12 }]);
  await send("touchEnd", []);
}

test("a word or a number is picked from its choices, in prose and in a calculator alike", async () => {
  const { page, problems } = await open(`${own.url}plan/`);
  await page.locator("p select").first().selectOption("Year");
  await page.locator(".calculator").getByLabel("Count").selectOption("12");
  assert.deepEqual(await page.locator("select").evaluateAll((all) => all.map((it) => it.value)), ["Year", "12", "year", "12"]);
  assert.deepEqual([await outputs(page), await page.locator(".pin").last().textContent()], [["144"], "144"]);
  assert.deepEqual(await violations(page), []);
  await page.getByRole("button", { name: "Reset" }).first().click();
  assert.deepEqual(await page.locator("select").evaluateAll((all) => all.map((it) => it.value)), ["Month", "3", "month", "3"]);
  assert.deepEqual(problems, []);
});

test("the lesson on lookbacks follows the reader's indicator, period and thresholds", async () => {
  const { page, problems } = await open(`${course.url}lookbacks/`);
  assert.deepEqual(await outputs(page), ["+10.0%", "risk-on"]);
  await field(page, "period").selectOption("3");
  assert.deepEqual(await outputs(page), ["−4.3%", "risk-off"]);
  await field(page, "indicator").selectOption("Distance from the moving average");
  assert.deepEqual(await outputs(page), ["−1.5%", "risk-off"]);
  await field(page, "off_below").fill("-3");
  assert.deepEqual(await outputs(page), ["−1.5%", "risk-on"]);
  await field(page, "indicator").selectOption("Average momentum");
  assert.deepEqual(await outputs(page), ["−2.9%", "risk-on"]);
  assert.deepEqual(problems, []);
});

test("a figure shows enough digits to agree with its verdict, and not to read as zero", async () => {
  const { page } = await open(`${course.url}how-big-is-big/`);
  for (const [price, expected] of [["50.52", /\+1\.04%, which counts as notable/], ["50.48", /\+1\.0%, which counts as minor/], ["49.4999", /−1\.0002%, which counts as notable/]]) {
    await field(page, "after").fill(price);
    assert.match(await page.locator("p:has(.pin input)").innerText(), expected);
  }
  await page.goto(`${course.url}price-and-cash/`);
  await field(page, "end").fill("99.96");
  assert.deepEqual(await outputs(page), ["−0.04%", "−0.04%", "+0.04%"]);
  for (const [end, expected] of [[50.52, ["+1.04%", "notable"]], [49.99, ["−0.02%", "minor"]]]) {
    const { page } = await open(`${own.url}move/`);
    await field(page, "end").fill(`${end}`);
    assert.deepEqual(await outputs(page), expected);
    const built = await open(`${(await site({ ...pages, "examples.toml": examples(end) })).url}move/`, { javaScriptEnabled: false });
    assert.deepEqual(await outputs(built.page), expected);
  }
});

test("Reset takes the first press, even where leaving the field rewraps the line", async () => {
  const { page } = await open(`${course.url}back-to-even/`);
  const [price, reset] = [field(page, "start"), page.getByRole("button", { name: "Reset" })];
  let moves = 0;
  // Where the line rewraps depends on the fonts that are installed.
  for (let width = 320; width < (moves ? 420 : 800); width += 5) {
    await page.setViewportSize({ width, height: 700 });
    await price.fill("5");
    const { x, y } = await middle(reset);
    await page.mouse.click(x, y, { delay: 20 });
    assert.equal(await price.inputValue(), "$200", `at ${width}`);
    await price.fill("5");
    const before = await reset.evaluate((it) => it.offsetTop);
    await price.blur();
    await page.waitForFunction(() => document.querySelector(".pin input").value === "$5");
    moves += before !== (await reset.evaluate((it) => it.offsetTop));
  }
  assert.ok(moves, "at no width does the button move");
});

test("on a phone a slanted scroll changes nothing, a level drag does, and fields ask for a number pad", async () => {
  const { page } = await open(`${course.url}back-to-even/`, PHONE);
  const loss = field(page, "loss");
  assert.equal(await loss.getAttribute("inputmode"), "decimal");
  await swipe(page, loss, 60, 0);
  assert.equal(await loss.inputValue(), "40%");
  for (const [across, down] of [[60, -90], [70, -60], [-40, 60]]) {
    await swipe(page, loss, across, down);
    assert.equal(await loss.inputValue(), "40%");
  }
});

test("keys step from a number past its limit and follow a drag, and a price may have its sign", async () => {
  const { page } = await open(`${course.url}back-to-even/`);
  await field(page, "loss").click();
  await page.keyboard.type("150");
  await page.keyboard.press("ArrowDown");
  assert.equal(await field(page, "loss").inputValue(), "99%");
  for (const expected of ["$260", "$320"]) {
    const { x, y } = await middle(field(page, "start"));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 31, y, { steps: 5 });
    await page.mouse.up();
    await page.keyboard.press("ArrowUp");
    assert.deepEqual([await field(page, "start").inputValue(), await field(page, "loss").inputValue()], [expected, "99%"]);
  }
  await page.goto(`${course.url}price-and-cash/`);
  await field(page, "end").fill("$100");
  assert.deepEqual(await outputs(page), ["0.0%", "0.0%", "0.0%"]);
});

test("Escape and a second tap close a working, and only one is open at a time", async () => {
  const shown = (page) => page.locator("[data-working]").evaluateAll((all) => all.flatMap((it, at) => (getComputedStyle(it, "::after").content === "none" ? [] : at)));
  const { page } = await open(`${course.url}back-to-even/`);
  const pins = page.locator("[data-working]");
  await pins.nth(0).focus();
  await pins.nth(1).hover();
  assert.deepEqual(await shown(page), [1]);
  await page.keyboard.press("Escape");
  assert.deepEqual(await shown(page), []);
  await pins.nth(2).hover();
  assert.deepEqual(await shown(page), [2]);

  const phone = (await open(`${course.url}back-to-even/`, PHONE)).page;
  for (const [at, expected] of [[0, [0]], [0, []], [0, [0]], [2, [2]], [2, []], [0, [0]]]) {
    await phone.locator("[data-working]").nth(at).tap();
    assert.deepEqual(await shown(phone), expected);
  }
});
