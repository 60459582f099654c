// Exercises as a reader meets them, and their marking held against the checks of the build.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import gift from "gift-pegjs";

import { REPOSITORY, addsup, open, project, site, violations } from "./harness.js";

const RIGHT = "Right.";
const HOSTILE = `</script><img src=x onerror='document.title="hit"'> {a=b} #~:`;

const FILES = {
  "addsup.toml": "title = 'Quiz'\nsearch = true\n[check]\nunits = true\n",
  "examples.toml": `
[quiz]
start = { value = "$60", min = 20, max = 200, step = 10, label = "Starting price" }
loss = { value = "25%", min = "10%", max = "60%", step = "5%" }
low = "grow(start, -loss)"
drop = "percent_change(start, low)"
needed = { value = "recovery_gain(start, low)", mistakes = { "loss * 2" = ${JSON.stringify(HOSTILE)} } }
path = "[start, low]"
side = { value = 'if(low < $50, "cheap", "dear")', mistakes = { '"fair"' = "Nothing is fair." } }
is_cheap = "low < $50"

[trip]
speed = "90 km/h"
time = "50 min"
reach = "speed * time"
pace = { value = "reach / (2 h)", unit = "km/h" }
lap = { value = "time * 0.864", unit = "s" }
warm = "20 °C"
sales = "$1,234,567"
boxes = "6 * 16"
cost = "100 / 3 * 7"
tariff = "$0.30 per kWh"
fuel = "6.5 L/100 km"
day = 2025-03-13
`,
  "content/quiz.md": `# Quiz
<!-- example: quiz -->
<!-- addsup: vary -->

A share at [$60](=start) has a [25% loss](=drop), and is at $\\pin{low}{45}$. Getting back takes [33.3%](=?needed).

\`\`\`table
columns = ["path"]
\`\`\`

1. It is [cheap](=?side).
2. Is it cheap? [Yes](=?is_cheap)

| [Price](=?path) |
| --- |
| $60 |
| $45 |
`,
  "content/trip.md": `# Trip
<!-- example: trip -->

It goes [75 km](=?reach), at [37.5 km/h](=?pace), in laps of [43 min 12 s](=?lap), at [20 °C](=?warm).
We sold [$1.2 million](=?sales*1) in [96 boxes](=?boxes), for [233.3](=?cost), at [$0.30 per kWh](=?tariff).
It burns [6.5 L/100 km](=?fuel) on [March 13, 2025](=?day).
`,
  "content/de.md": '+++\nlanguage = "de"\n+++\n# Reise\n\nEs sind [33,3 %](=?quiz.needed), [75 km](=?trip.reach) und [1.234.567 $](=?trip.sales).\n',
  "content/plain.md": "# Plain\n\nGetting back takes [33.3%](=?quiz.needed).\n",
};
const own = await site(FILES);
const course = await site(REPOSITORY);

const field = (page, name) => page.locator(`.blank input[name="${name}"]`);
const said = (input) => input.evaluate((it) => document.getElementById(it.getAttribute("aria-describedby")).textContent);

/** Types each answer and presses Enter, and holds the field's message and state to what is expected. */
async function expect(page, name, table) {
  for (const [expected, answers] of table) {
    const marked = await field(page, name).evaluate((input, all) => {
      return all.map((value) => {
        input.value = value;
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        return [document.getElementById(input.getAttribute("aria-describedby")).textContent, input.getAttribute("aria-invalid")];
      });
    }, answers);
    marked.forEach(([message, invalid], at) => {
      assert.ok(message.includes(expected), `${name}: ${answers[at]} gets "${message}"`);
      assert.equal(invalid, `${expected !== RIGHT}`, answers[at]);
    });
  }
}

test("a rate is right in any correct form, and a wrong one is told what went wrong", async () => {
  const { page, problems } = await open(`${own.url}quiz/`);
  await expect(page, "needed", [
    [RIGHT, ["33.3%", "33.3", "0.333", ".3333", "+33.33 %", "1/3", "100/3", "33 1/3%", "33⅓", "33.3 percent", "３３.３", "3.33e1", "33.333333333333336", "3,333 bp"]],
    ["give more digits", ["33", "33%", "0.33", "30"]],
    ["rounding", ["33.4", "33.34", "33.2%"]],
    ["other base", ["25", "-25%", "0.25"]],
    ["sign", ["-33.3", "−0.333"]],
    ["factor of 100", ["0.333%", "3333"]],
    [HOSTILE, ["50"]],
    ["Not right", ["41", "0", "34"]],
    ["Enter one number", ["abc", "33,3", "1/0", "33.3.3", "33 or 34", "--33.3", "33.3 kg", "1e999999", "3".repeat(5000)]],
  ]);
  assert.equal(await page.locator("main img").count(), 0);
  await expect(page, "side", [[RIGHT, ["cheap", " Cheap."]], ["Nothing is fair", ["fair"]], ["Not right", ["dear"]]]);
  await expect(page, "is_cheap", [[RIGHT, ["yes", "TRUE"]], ["Not right", ["no"]]]);
  await expect(page, "path[1]", [[RIGHT, ["45", "$45.00", "45 dollars", "4500 cents", "USD 45"]], ["Starting price", ["60"]], ["not a unit", ["45 km", "€45"]]]);
  assert.deepEqual(problems, []);
});

test("an answer may be in any unit of its kind", async () => {
  const { page } = await open(`${own.url}trip/`);
  await expect(page, "reach", [
    [RIGHT, ["75", "75km", "75,000 m", "46.6 miles", "75 Kilometres", "7.5 × 10⁴ m", "46.603 mi"]],
    ["give more digits", ["47 mi"]],
    ["Check the units", ["75 m", "75 miles", "4500"]],
    ["not a unit", ["75 kg", "75 km/h", "75 km²"]],
  ]);
  await expect(page, "pace", [[RIGHT, ["37.5", "37.5 km per hour", "10.42 m/s", "23.30 mph", "625 m/min", "37.5 km h^-1"]], ["not a unit", ["37.5 km"]]]);
  await expect(page, "lap", [[RIGHT, ["43 min 12 s", "43min12s", "43 minutes and 12 seconds", "2592", "43.2 minutes", "0 h 43 min 12 s"]], ["Not right", ["43 min 21 s"]]]);
  await expect(page, "warm", [[RIGHT, ["20", "68 °F", "293.15 K", "20°C"]], ["Check the units", ["20 °F"]]]);
  await expect(page, "sales*1", [[RIGHT, ["1.2", "$1.23m", "1,200,000", "1234567", "1,235 thousand"]], ["give more digits", ["1 million"]], ["Check the units", ["1.2 thousand"]]]);
  await expect(page, "boxes", [[RIGHT, ["96", "96 boxes", "96.0"]], ["Not right", ["97", "96.4"]]]);
  await expect(page, "cost", [[RIGHT, ["233.33", "700/3"]], ["too early", ["233.1", "231"]]]);
  await expect(page, "fuel", [[RIGHT, ["6.5", "6.5 l/100km", "65 mL/km"]]]);
  await expect(page, "day", [[RIGHT, ["march 13 2025", "13 March 2025", "2025-03-13"]], ["Not right", ["March 14, 2025"]]]);
  await expect(page, "tariff", [[RIGHT, ["0.3", "$0.30", "30 cents", "30¢/kWh", "$300 per MWh"]]]);
});

test("typing follows the page's language", async () => {
  const { page } = await open(`${own.url}de/`);
  await expect(page, "quiz.needed", [[RIGHT, ["33,3", "33,33 Prozent", "0,333"]], ["1.234,5", ["33.3", "0.333"]]]);
  await expect(page, "trip.reach", [[RIGHT, ["75.000 Meter", "75 000 m", "75,0"]], ["Not right", ["75.000 km"]]]);
  await expect(page, "trip.sales", [[RIGHT, ["1.234.567", "1,234567 Millionen $"]]]);
});

test("the keyboard alone answers, opens the answer and asks for another one", async () => {
  const { page, requests } = await open(`${course.url}back-to-even/`);
  const asked = requests.length;
  await field(page, "drop").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.type("25\n");
  assert.match(await said(field(page, "needed")), /^That is the loss/);
  await page.keyboard.press("Control+a");
  await page.keyboard.type("33.3");
  assert.deepEqual([await field(page, "needed").getAttribute("aria-invalid"), await said(field(page, "needed"))], [null, ""]);
  await page.keyboard.press("Enter");
  assert.equal(await field(page, "needed").getAttribute("aria-invalid"), "false");
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  const answers = page.locator(".answers details").first();
  assert.match(await answers.innerText(), /gain of 33\.3% \$60 \/ \$45 − 1 ≈ 33\.33%/);
  for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal(await answers.getAttribute("open"), null);
  assert.equal(await field(page, "needed").inputValue(), "");
  assert.ok(await field(page, "drop").evaluate((it) => it === document.activeElement));
  assert.deepEqual(requests.slice(asked).filter((url) => !url.endsWith("/icon.svg")), []);
  assert.deepEqual(await page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie]), [0, 0, ""]);
});

test("by touch, each variant is answered from the figures in sight, and every piece follows", async () => {
  const { page, problems } = await open(`${own.url}quiz/`, { hasTouch: true, isMobile: true, viewport: { width: 360, height: 700 } });
  const seen = new Set();
  for (let turn = 0; turn < 9; turn++) {
    const text = await page.locator("article > p").first().textContent();
    const [start, loss, low] = text.match(/[\d.]*\d/g).map(Number);
    seen.add(text);
    assert.ok(Math.abs(start * (1 - loss / 100) - low) < 1e-9, text);
    assert.equal(Number((await page.locator(".listing td").last().textContent()).slice(1)), low);
    for (const [answer, invalid] of [[start / low, "true"], [start / low - 1, "false"]]) {
      await field(page, "needed").tap();
      await field(page, "needed").fill(`${(answer * 100).toFixed(4)}%`);
      await page.getByRole("button", { name: "Check" }).first().tap();
      assert.equal(await field(page, "needed").getAttribute("aria-invalid"), invalid, text);
    }
    await expect(page, "side", [[RIGHT, [low < 50 ? "cheap" : "dear"]]]);
    assert.notEqual(loss, 50, "twice that loss is the answer");
    await page.getByRole("button", { name: "Another one" }).tap();
  }
  assert.equal(seen.size, 8);
  assert.deepEqual(problems, []);
});

test("every variant of the course takes its own answer", async () => {
  const { page, problems } = await open(course.url);
  for (const lesson of fs.readdirSync(path.join(REPOSITORY, "content")).filter((name) => /^[a-z]/.test(name))) {
    await page.goto(course.url + lesson.replace(".md", "/"));
    const [buttons, refused] = await page.evaluate(() => {
      const others = [...document.querySelectorAll("button")].filter((it) => it.textContent === "Another one");
      const refused = [...Array(8)].flatMap(() => {
        others.forEach((it) => it.click());
        return [...document.querySelectorAll(".blank input")].flatMap((input, at) => {
          input.value = document.querySelectorAll(".answers b")[at].textContent.replace(/^\w+ of /, "");
          input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
          return input.ariaInvalid === "false" ? [] : input.value;
        });
      });
      return [others.length, refused];
    });
    assert.ok(buttons >= 2, lesson);
    assert.deepEqual(refused, [], lesson);
  }
  assert.deepEqual(problems, []);
});

test("without a script the answer is there, in print the key comes last, and search hides it", async () => {
  const { page } = await open(`${own.url}plain/`, { javaScriptEnabled: false });
  assert.doesNotMatch(await page.locator("article").innerText(), /33/);
  await page.getByText("Show the answer").click();
  assert.match(await page.locator("article").innerText(), /33\.3%/);
  await page.emulateMedia({ media: "print" });
  assert.match(await page.locator("article").innerText(), /Getting back takes *\.\s+Answers\s+33\.3% \$60 \/ \$45 − 1 ≈ 33\.33%$/);

  const searching = (await open(`${own.url}plain/`)).page;
  await searching.keyboard.press("/");
  await searching.keyboard.type("Getting back");
  await searching.locator("dialog mark").first().waitFor();
  assert.doesNotMatch(await searching.locator("dialog").innerText(), /33/);
  await searching.locator("dialog input").fill("33.3%");
  await searching.getByText("Nothing found").waitFor();
});

test("a page with only exercises loads no evaluator", async () => {
  const { requests } = await open(`${own.url}quiz/`);
  assert.deepEqual(requests.filter((url) => url.includes("/live/")), []);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds no violation in exercises in the ${colorScheme} scheme, marked or not`, async () => {
    const { page } = await open(`${own.url}quiz/`, { colorScheme, viewport: { width: 320, height: 700 } });
    assert.deepEqual(await violations(page), []);
    await expect(page, "needed", [[RIGHT, ["33.3"]]]);
    await expect(page, "path[0]", [["Not right", ["1"]]]);
    await page.getByText("Show the answers").click();
    assert.deepEqual(await violations(page), []);
  });
}

for (const [language, rounding, point] of [["en", "half-up", "."], ["de", "half-even", ","]]) {
  test(`the browser takes an answer just where the build would take it as a pin: ${language}, ${rounding}`, async (context) => {
    let state = language.charCodeAt(0);
    const below = (count) => (state = (state * 48271) % 2147483647) % count;
    /** The author's unit, and each that a reader types, with how many of it make one of the author's. */
    const kinds = [["", [["", 1]]], ["%", [["%", 1]]], [" km", [[" km", 1], [" m", 1000], [" mi", 1 / 1.609344]]]];
    const questions = Array.from({ length: 120 }, (_, at) => {
      const [above, divisor, places, [unit, units]] = [below(2) ? 1000 + below(90000) : -1000 - below(9000), [3, 7, 8, 16, 40, 125, 331][below(7)], below(3), kinds[at % 3]];
      const answers = Array.from({ length: 25 }, () => {
        const [typed, factor] = units[below(units.length)];
        const least = Math.ceil(places - Math.log10(factor) - 1e-9);
        const own = Math.max(0, least + below(4) - 1);
        const text = (Math.round((above / divisor) * factor * 10 ** own + [0, 0, 0, 1, -1, below(40) - 20][below(6)]) / 10 ** own).toFixed(own);
        const [short, fine] = [text, Number(text).toFixed(Math.max(own, least))].map((it) => it.replace(".", point) + typed);
        return { text: short, fine, endsInZero: text.endsWith("0") };
      });
      // A zero at the end is a digit in prose, and none in an answer: 34 says 34.0, and so does 34.00.
      return { formula: `${above}${unit} / ${divisor}`, places, unit, value: above / divisor, answers: answers.filter((it) => !it.endsInZero) };
    });
    const files = {
      "addsup.toml": `language = "${language}"\n[check]\nunits = true\nrounding = "${rounding}"\n`,
      "examples.toml": `[q]\n${questions.map((it, at) => `v${at} = "${it.formula}"\n`).join("")}`,
    };
    const all = questions.flatMap((it, at) => it.answers.map((answer) => ({ ...answer, at })));
    const check = addsup(project({ ...files, "content/a.md": all.map((it) => `[${it.fine}](=q.v${it.at})\n\n`).join("") }), "check", "--format", "json");
    const refused = new Set(JSON.parse(check.stdout).diagnostics.map((it) => (it.line - 1) / 2));
    // `fix` settles the ties of the keys.
    const root = project({ ...files, "content/a.md": questions.map((it, at) => `[${it.value.toFixed(it.places).replace(".", point)}${it.unit}](=?q.v${at})\n\n`).join("") });
    addsup(root, "fix");
    const { page } = await open(`${(await site(root)).url}a/`);
    const marks = await page.evaluate((answers) => {
      const inputs = document.querySelectorAll(".blank input");
      return answers.map(({ text, at }) => {
        inputs[at].value = text;
        inputs[at].dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        return inputs[at].ariaInvalid === "false";
      });
    }, all);
    const differing = all.filter((_, at) => marks[at] === refused.has(at));
    assert.deepEqual(differing.map((it) => `${it.text} for ${questions[it.at].formula}`), []);
    const right = marks.filter(Boolean).length;
    assert.ok(right > 500 && all.length - right > 500);
    context.diagnostic(`${all.length} answers, ${right} of them right`);
  });
}

test("the quiz parses with gift-pegjs, and keeps its answers, advice and text", () => {
  const parsed = (root) => {
    const run = addsup(root, "quiz");
    assert.equal(run.status, 0, run.stderr);
    return gift.parse(run.stdout).filter((it) => it.type !== "Category");
  };
  const questions = parsed(project(FILES));
  const first = questions.find((it) => it.title === "Quiz 1.1");
  assert.equal(first.type, "Numerical");
  assert.deepEqual([first.choices[0].text, first.choices[0].weight], [{ type: "range", number: 33.33333, range: 0.05 }, 100]);
  const advised = first.choices.find((it) => it.text.number === 50);
  assert.deepEqual([advised.weight || 0, advised.feedback.text.includes("{a=b} #~:"), advised.feedback.text.includes("<img")], [0, true, false]);
  assert.match(first.stem.text, /A share at .*\$60.*Getting back takes/);
  assert.doesNotMatch(first.stem.text, /33/);
  assert.equal(questions.filter((it) => it.title.startsWith("Quiz 1.")).length, 8);
  assert.equal(questions.find((it) => it.title === "Quiz 2.1").type, "Short");
  const ofCourse = parsed(REPOSITORY);
  assert.ok(ofCourse.length > 200);
  assert.deepEqual([...new Set(ofCourse.map((it) => it.type))].sort(), ["Numerical", "Short"]);
});
