// The browser must write what the build would have written for the same inputs. Each test types
// seeded inputs into one page, and compares it with pages built from those inputs.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { REPOSITORY, addsup, open, project, site } from "./harness.js";

/** Numbers from 0 up to a limit, the same on every run. */
function seeded(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

/** A decimal's text. Many are small, zero, squares, or half way between two roundings. */
function decimal(random, negativeInTen = 2) {
  const kinds = [
    () => `${random(5)}`,
    () => `${random(13) ** 2}`,
    () => `${random(300)}.${"0123456789".slice(random(10)).slice(0, random(3))}5`,
    () => `0.${`${random(1000)}`.padStart(3 + random(3), "0")}`,
    () => `${random(200)}.${random(100)}`,
    () => `${1 + random(9_999_999)}`,
    () => `${50 + random(100)}`,
  ];
  return (random(10) < negativeInTen ? "-" : "") + kinds[random(kinds.length)]();
}

/** What a reader types into each field, by name. */
function inputs(random) {
  const typed = { a: decimal(random), b: decimal(random), r: decimal(random), n: `${random(6)}` };
  for (let item = 0; item < 4; item++) {
    typed[`xs[${item}]`] = decimal(random, 0.5);
    typed[`ys[${item}]`] = decimal(random, 4);
  }
  return typed;
}

const FIRST = { a: "4", b: "3", r: "5", n: "2" };
["100", "80", "96", "120"].forEach((text, item) => (FIRST[`xs[${item}]`] = text));
["-10", "2", "4", "9"].forEach((text, item) => (FIRST[`ys[${item}]`] = text));

function example(name, typed, values) {
  const list = (key) => `${key} = [${[0, 1, 2, 3].map((item) => typed[`${key}[${item}]`])}]`;
  const defined = values.map(([key, formula, format]) => `${key} = { value = '${formula}'${format ? `, format = "${format}"` : ""} }`);
  return [`[${name}]`, `a = ${typed.a}`, `b = ${typed.b}`, `r = { value = "${typed.r}%", format = "0%" }`, `n = ${typed.n}`, list("xs"), list("ys"), ...defined, ""].join("\n");
}

const fence = (kind, keys) =>
  `\`\`\`${kind}\n${Object.entries(keys).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("")}\`\`\`\n\n`;
const calculator = (outputs) => fence("calculator", { inputs: ["a", "b", "r", "n", "xs", "ys"], outputs });

const DAYS = Array.from({ length: 70 }, (_, row) => new Date(Date.UTC(2018, 0, 1 + row * 23)).toJSON().slice(0, 10));
const SHARED = {
  "data.csv": `Date,Close,Rare\n${DAYS.map((day, row) => `${day},${100 + ((row * 37) % 41)},${row % 3 ? "" : row + 1}`).join("\n")}\n`,
  "examples/shared.toml": `[data]\nclose = { csv = "data.csv", column = "Close" }\nrare = { csv = "data.csv", column = "Rare" }\nfee = "1.5%"
[functions]\n"after_fee(amount)" = "amount * (1 - data.fee)"\n"twice(x)" = "after_fee(after_fee(x))"\n`,
};

/** Types each set of inputs into the page, and reads the elements of a selector. */
function typeAndRead(page, trials, selector, property, decimalMark = ".") {
  return page.evaluate(
    ([trials, selector, property, decimalMark]) =>
      trials.map((typed) => {
        for (const [name, text] of Object.entries(typed)) {
          const field = document.querySelector(`.calculator [name="${name}"]`);
          field.value = text.replace(".", decimalMark);
          field.dispatchEvent(new Event("input"));
        }
        return [...document.querySelectorAll(selector)].map((it) => (it.matches("output.problem") ? null : it[property]));
      }),
    [trials, selector, property, decimalMark],
  );
}

/** The same, from pages as they were built. */
function readBuilt(page, folder, count, selector, property) {
  const pages = Array.from({ length: count }, (_, at) => fs.readFileSync(path.join(folder, `t${at}/index.html`), "utf8"));
  return page.evaluate(
    ([pages, selector, property]) =>
      pages.map((html) => [...new DOMParser().parseFromString(html, "text/html").querySelectorAll(selector)].map((it) => it[property])),
    [pages, selector, property],
  );
}

const LONG = `0.${"0".repeat(64)}`;
const FORMULAS = `a + b; a - r; r + r; r * r; r / n; a * r; a / b; -a; a%; a / b * 100%; a ^ n; a ^ -n; abs(a) ^ r; (a / 7) ^ (1 / 3)
  (1 + b / 10000000) ^ 3650; a < b; a <= n; a > b and n > 2; a >= n or not n == 1; xs != ys; xs[n]; xs[-n]; xs[n:]; xs[:-n]; xs[[0, n]]
  if(a > b, "up", "down"); if(ys > 0, xs / ys, 0); if(n > 3, undefined("too many"), r); band(a, [1, 10, 100], ["low", "mid", "high", "top"])
  abs(r); sqrt(a); ln(a); ln(1 + a / 1e30); exp(a / 100); floor(a); ceil(a); round(a); round(a, n - 2); round(r, 3); count(xs[n:]); sum(ys); sum(xs * r)
  sum(1 / (range(1, 60) + abs(a))); product(ys); mean(ys); median(ys); min(ys); max(xs); min(a, b, r); max(ys, a); sort(ys); running_sum(ys)
  running_product(ys); running_max(ys); range(1, n); range(r, r + 10%, 2.5%); range(n, 0, -1); percent_change(a, b); total_return(a, b, n)
  recovery_gain(a, b); grow(xs, r); compound(ys / 100); annualize(r, n); split_adjust(a, n); currency_return(r, b%); returns(xs)
  change_over(xs, n); moving_average(xs, n); average_momentum(xs, [1, n]); regime(ys, a, b); max_drawdown(xs); volatility(ys / 100)
  relative_performance(r, b%); beta(xs, ys); alpha(r, b%, a, 2%); reinvested_return(xs, ys[1:]); time_weighted_return(xs, abs(ys)); irr(ys)
  irr([-abs(a) - 1, n, abs(a) + 1 + n]); irr([-1, 2 + n / 5, -(1 + n / 10)^2]); irr([-100, 100 + n]); at(data.close * a, "2019-02-28")
  between(data.close + a, "2018-02-01", "2018-05-01"); monthly(data.close * b); on_dates_of(data.close * a, data.rare); undated(data.rare * a)
  at(returns(data.close + abs(a)), "2020-01-01"); twice(a); twice(xs)`.split(/;|\n/).map((formula) => formula.trim());
/** These take longer, and so are compared in one language. */
const SUBJECTS = `xs[ys > n]; (data.close * a)[data.close > 135]; [x * r for x in xs if x > a]; [x + y for x in xs[:n] for y in ys if y > 0]; undated([-c for c in data.close * a if c > 139 * a])
  scan(ys, a, (s, y) -> round(s * (1 + r), 2) + y); solve(x -> x^3 - a, -300, 300); solve(x -> x^2 - a, -9, 9, b); solve(x -> exp(x) - a, -9, 20); solve(x -> x + floor(x) - a * 1.1, 1, 9); solve(x -> x * n - r, 0%, 1)
  log10(a); log(a, b); mod(a, b); gcd(n * 6, floor(a)); lcm(floor(xs)); sin(a); sin(n * pi / 6); cos(b); tan(a); tan(n * pi / 8); asin(r); asin(n / 4); acos(r * 9); acos(1 - n / 2); atan(a); atan(n - 1)
  pmt(r, 12 * n, a); pmt(r, n + 0.5, a, b, 1); pv(r, n, a, b); fv(r, n * 1.5, a, b, 1); nper(r, -a, b); rate(12 * n, -a, 20 * a); rate(n, -a, b, 1, 1); ipmt(r, n, 4, a); ppmt(r, n, 4.5, a, b, 1); npv(r, ys)
  effect(r, n); nominal(r, n); xnpv(r, ys, dates(data.close)[:4]); xirr(ys, dates(data.rare)[:4]); variance(ys); variance_p(ys); stdev(xs / 100 * 100%); stdev_p(ys); percentile(ys, n / 4); mode([n, 2, 2, floor(a), floor(b)])
  geometric_mean(xs); correlation(xs, ys); slope(ys, xs); intercept(ys, xs); histogram(ys, [-50, 0, n, 100]); factorial(n * 7); permutations(9, n); choose(n * 9, 4)
  binomial_pmf(n, 9, r); binomial_pmf(n * 50, 2000, r); binomial_cdf(n, 9, r); binomial_cdf(n * 50, 2000, r); poisson_pmf(n, a); poisson_cdf(n * 9, mod(a, 50)); normal_pdf(a, b, n); normal_cdf(a, b, 9 * n); normal_inv(r, a, n); t_cdf(a / 9, n); t_inv(r, n * 3)
  add_days("2024-02-28", floor(a)); add_months("2024-01-31", floor(b)); days_between("2023-12-31", add_days("2024-01-01", n)); year(add_months("2024-11-30", n)); add_days("2024-01-01", n) < "2024-01-03"`.split(/;|\n/).map((formula) => formula.trim());
const FORMATS = ["0", "0.0", "+0.00", "0.0%", "+0%", "$0,000.00", "0,000.0 €", "0.0 million", "$0.0bn", "0 bp", "0.00 kg", "1.00e3", "1/2", "1 1/2"];
const named = (values) => values.map(([formula, format], at) => [`v${at}`, formula, format]);
const COMMON = [
  ...FORMULAS.flatMap((formula) => [[formula], [formula, LONG]]),
  ...FORMATS.flatMap((format) => [["a * 1", format], ["a / b", format], ["r + 0", format]]),
];

test("every built-in function is among the formulas compared", () => {
  const folder = path.join(REPOSITORY, "src/core/library");
  const library = fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), "utf8")).join("");
  const names = [...library.matchAll(/^signature = "([a-z]\w*\()/gm)].map((match) => match[1]);
  assert.ok(names.length > 40);
  // The build leaves no call of `magnitude` for the browser.
  assert.deepEqual(names.filter((name) => ![...FORMULAS, ...SUBJECTS].some((formula) => formula.includes(name))), ["magnitude("]);
});

for (const [rounding, language, seed] of [["half-up", "en", 1], ["half-even", "de", 2], ["half-even", "en-IN", 3]]) {
  test(`every function and format gives the same text: ${rounding}, ${language}`, async (context) => {
    const VALUES = named([...COMMON, ...(seed === 1 ? SUBJECTS.map((formula) => [formula, LONG]) : [])]);
    const random = seeded(seed);
    const trials = Array.from({ length: 40 }, () => inputs(random));
    const files = { ...SHARED, "addsup.toml": `language = "${language}"\nsearch = false\n[check]\nrounding = "${rounding}"\n` };

    // A build refuses a value that is undefined, so those are found first and left out.
    const all = trials.map((typed, at) => example(`t${at}`, typed, VALUES)).join("");
    const report = addsup(project({ ...files, "examples.toml": all }), "check", "--format", "json");
    const lines = new Set(JSON.parse(report.stdout).diagnostics.filter((it) => it.severity === "error").map((it) => it.line));
    const defined = trials.map((_, at) => VALUES.filter((_, position) => !lines.has(at * (VALUES.length + 7) + position + 8)));

    files["examples.toml"] = example("first", FIRST, VALUES) + trials.map((typed, at) => example(`t${at}`, typed, defined[at])).join("");
    const pageOf = (name, values) => {
      const calculators = [0, 1, 2].map((part) => values.slice(part * 150, part * 150 + 150)).filter((part) => part.length).map((part) => calculator(part.map(([key]) => key)));
      return `<!-- example: ${name} -->\n<!-- addsup: live -->\n\n${calculators.join("")}`;
    };
    files["content/_index.md"] = pageOf("first", VALUES);
    trials.forEach((_, at) => (files[`content/t${at}.md`] = pageOf(`t${at}`, defined[at])));
    const { url, folder } = await site(files);
    const { page, problems } = await open(url);
    const shown = await typeAndRead(page, trials, "output", "value", language === "de" ? "," : ".");
    const built = await readBuilt(page, folder, trials.length, "output", "textContent");

    const differences = trials.flatMap((typed, at) =>
      VALUES.flatMap((value, position) => {
        const expected = built[at][defined[at].indexOf(value)] ?? null;
        return shown[at][position] === expected ? [] : [{ value, typed, expected, shown: shown[at][position] }];
      }),
    );
    assert.deepEqual(differences.slice(0, 5), []);
    assert.deepEqual(problems, []);
    context.diagnostic(`${trials.length * VALUES.length} results compared, ${lines.size} of them undefined`);
  });
}

test("tables, charts and working are redrawn as the build draws them", async () => {
  const random = seeded(4);
  const trials = Array.from({ length: 25 }, () => inputs(random));
  const values = [
    ["grown", "grow(xs, r)", "$0,000.00"],
    ["rates", "ys / 1000 * 100%", "+0.0%"],
    ["steps", "range(1, 4) * (n + 1)"],
    ["long", "range(1, 700) * a - round(range(1, 700) / 7) * b * 7"],
    ["mixed", "(a - b) / (n + 1) - -r * abs(xs[1]) ^ 2", "0.0"],
    ["side", 'if(a < b, "below", "above")'],
    ["total", "sum(ys) + grow(a, -r)"],
  ];
  const blocks = [
    calculator(["mixed"]),
    fence("working", { values: ["mixed", "side", "total", "grown", "a"] }),
    fence("table", { columns: ["xs", "grown", "rates", "ys > 0"] }),
    fence("table", { columns: ["data.rare * a"] }),
    fence("chart", { kind: "line", series: ["xs", "ys", "grown"], labels: "steps" }),
    fence("chart", { kind: "line", series: ["long"] }),
    fence("chart", { kind: "line", series: ["ys"], labels: ["September", "October", "November", "December"] }),
    fence("chart", { kind: "line", series: ["data.close * a", "data.close + b + a + n"] }),
    fence("chart", { kind: "line", series: ["data.close[:9] * r"] }),
    fence("chart", { kind: "bar", series: ["rates"], labels: ["North & <b>", "South", "Far away to the east", "West"] }),
    fence("chart", { kind: "bar", series: ["xs", "ys"], labels: "rates" }),
    fence("chart", { kind: "bar", series: ["a", "b", "total"] }),
    fence("chart", { kind: "waterfall", series: ["ys"] }),
    fence("chart", { kind: "scatter", series: ["ys", "grown"], lines: ["xs * r"], labels: "xs" }),
    fence("chart", { kind: "scatter", series: ["long[:150]"], labels: "mod(range(1, 150) * 7, 31) * 1% * 100%" }),
    fence("chart", { kind: "histogram", series: ["long"] }),
    fence("chart", { kind: "histogram", series: ["rates"] }),
    fence("chart", { kind: "histogram", series: ["mod(long, 10)"], edges: [0, 2.5, 5, 7.5, 10] }),
    fence("table", { columns: ["range(1, 700)", "long"], rows: ["1:3", "2", "59", "-2:-1"], totals: ["long"] }),
    fence("table", { columns: ["data.rare * a"], rows: [":2", "-1"], totals: ["data.rare * a"] }),
    '```table\ncolumns = [{ value = "xs / 3", label = "<Third>", format = "$0.0" }]\ntotals = ["<Third>"]\n```\n',
  ].join("");
  const files = {
    ...SHARED,
    "examples.toml": example("first", FIRST, values) + trials.map((typed, at) => example(`t${at}`, typed, values)).join(""),
    "content/_index.md": `<!-- example: first -->\n<!-- addsup: live -->\n\n${blocks}`,
  };
  trials.forEach((_, at) => (files[`content/t${at}.md`] = `<!-- example: t${at} -->\n\n${blocks}`));
  const { url, folder } = await site(files);
  const { page, problems } = await open(url);
  const selector = ".block:not(.calculator) > div";
  const shown = await typeAndRead(page, trials, selector, "innerHTML");
  const built = await readBuilt(page, folder, trials.length, selector, "innerHTML");
  assert.equal(built[0].length, 20);
  // Only the build measures a wide table for print.
  const lines = (html) => html.replace(/<table style=".*?"/, "<table").replaceAll("><", ">\n<");
  built.forEach((blocks, at) => blocks.forEach((html, block) => assert.equal(lines(shown[at][block]), lines(html))));
  assert.deepEqual(problems, []);
});

test("live prose in any style passes the checks, and reads as their corrections do", async (context) => {
  const random = seeded(5);
  const trials = Array.from({ length: 100 }, () => inputs(random));
  const values = [["x", "a * 1000"], ["small", "a * 3"], ["part", "a / 16"], ["rate", "r + 0"], ["fall", "-r + 0"]];
  const styles = `4,000=x|4000=x|4 000.0=x|$4,000.00=x|4,000 €=x|4.0k=x|0.004 million=x|4.00e3=x|4.0 × 10³=x|+12=small|12.000=small|twelve=small
Twelve=small|١٢=small|.25=part|5%=rate|+5.0%=rate|−5.00%=fall|-5 percent=fall|500 bp=rate|5 percentage points=rate|($12.00)=-small`;
  const wordings = "1/4=part|5% gain=rate|Rose by 5.0%=rate|a loss of 5%=fall|5% below=fall|down −5%=fall|about 4,000=x|more than 10=small|fell at least 4%=fall";
  const [plain, worded] = [styles, wordings].map((text) => text.split(/\||\n/).map((pin) => pin.split("=")));
  const pins = [...plain, ...worded];
  const prose = (texts) => texts.map((text, at) => `It is [${text}](=${pins[at][1]}).\n\n`).join("");
  const first = prose(pins.map(([text]) => text));
  const { url } = await site({
    "examples.toml": example("first", FIRST, values),
    "content/_index.md": `<!-- example: first -->\n<!-- addsup: live -->\n\n${calculator(["x"])}${first}`,
  });
  const shown = await typeAndRead((await open(url)).page, trials, ".pin", "textContent");

  const faults = (text) => {
    const files = { "examples.toml": trials.map((typed, at) => example(`t${at}`, typed, values)).join("") };
    trials.forEach((_, at) => (files[`content/${at}.md`] = `<!-- example: t${at} -->\n\n${text(at)}`));
    return JSON.parse(addsup(project(files), "check", "--format", "json").stdout).diagnostics;
  };
  assert.deepEqual(faults((at) => prose(shown[at])).slice(0, 5), []);
  const corrections = faults(() => first).filter(({ line }) => (line - 3) / 2 < plain.length);
  assert.ok(corrections.length > 2000);
  const inBrowser = ({ file, line }) => shown[parseInt(path.basename(file))][(line - 3) / 2];
  assert.deepEqual(corrections.filter((it) => it.expected !== inBrowser(it)).slice(0, 5).map((it) => [it.found, it.expected, inBrowser(it)]), []);
  context.diagnostic(`${trials.length * pins.length} pins checked, ${corrections.length} compared with a correction`);
});

for (const [language, texts] of [
  ["en", ["Tuesday, March 24th, 2026", "24 Mar ’26", "2026-03-24", "the twenty-fourth of March", "24.03.2026", "14th", "fourteenth"]],
  ["de", ["Dienstag, den 24. März 2026", "24.3.", "24/3/26"]],
]) {
  test(`live dates and ordinals pass the checks: ${language}`, async () => {
    const trials = Array.from({ length: 60 }, (_, at) => ({ n: `${1 + at * 11}` }));
    const prose = (shown) => shown.map((text, at) => `[${text}](=${/^(14|four)/.test(texts[at]) ? "n" : "end"}).\n\n`).join("");
    const defined = (name, n) => `[${name}]\nn = ${n}\nend = 'add_days("2026-03-10", n)'\n`;
    const files = {
      "addsup.toml": `language = "${language}"\n`,
      "examples.toml": defined("first", 14) + trials.map(({ n }, at) => defined(`t${at}`, n)).join(""),
      "content/_index.md": `<!-- example: first -->\n<!-- addsup: live -->\n\n${fence("calculator", { inputs: ["n"], outputs: ["end"] })}${prose(texts)}`,
    };
    const { page, problems } = await open((await site(files)).url);
    const shown = await typeAndRead(page, trials, ".pin", "textContent");
    shown.forEach((all, at) => (files[`content/t${at}.md`] = `<!-- example: t${at} -->\n\n${prose(all)}`));
    assert.deepEqual(JSON.parse(addsup(project(files), "check", "--format", "json").stdout).diagnostics.slice(0, 3), []);
    assert.equal(shown[2][0], language === "en" ? "Thursday, April 2nd, 2026" : "Donnerstag, den 2. April 2026");
    assert.deepEqual(problems, []);
  });
}

test("the browser stops at the step at which the build does", async () => {
  // A power of 1 counts for many steps and takes no time.
  const files = (n) => ({
    "examples.toml": `[a]\nn = ${n}\nmany = "count(1 ^ range(101, 100 + n))"\n`,
    "content/_index.md": `<!-- example: a -->\n\n${fence("calculator", { inputs: ["n"], outputs: ["many"] })}`,
  });
  const sizes = [191_500, 191_600];
  assert.deepEqual(sizes.map((n) => addsup(project(files(n)), "check").status), [0, 1]);
  const { page, problems } = await open((await site(files(1))).url);
  const trials = sizes.map((n) => ({ n: `${n}` }));
  assert.deepEqual(await typeAndRead(page, trials, "output", "value"), [["191,500"], [null]]);
  assert.deepEqual(problems, []);
});

test("the scripts read every limit that the build sends, and no other", async () => {
  const { folder } = await site({
    "examples.toml": `[a]\nn = 1\ntwice = "n * 2"\n`,
    "content/_index.md": `<!-- example: a -->\n\n${fence("calculator", { inputs: ["n"], outputs: ["twice"] })}`,
  });
  const { limits } = JSON.parse(fs.readFileSync(path.join(folder, "index.html"), "utf8").match(/data-live>(.*?)<\/script>/)[1]);
  const live = path.join(REPOSITORY, "templates/assets/live");
  const scripts = fs.readdirSync(live).map((name) => fs.readFileSync(path.join(live, name), "utf8"));
  const read = [...scripts.join("").matchAll(/\blimits\.(\w+)/g)].map((match) => match[1]);
  assert.deepEqual(new Set(read), new Set(Object.keys(limits)));
});

test("values with units follow the reader as the build would write them", async () => {
  const examples = (name, { speed, time, warm }) =>
    `[${name}]\nspeed = "${speed} km/h"\ntime = "${time} min"\nwarm = "${warm} °C"\nreach = "speed * time"\n` +
    `metric = { value = "speed", unit = "m/s" }\nlonger = "percent_change(500 m, reach)"\nspan = { value = "time * 48", unit = "days" }\n` +
    `hot = { value = "warm + 5 K", unit = "°F" }\nlegs = "[100 m, reach]"\n`;
  const outputs = ["reach", "metric", "longer", "span", "hot"];
  const blocks = fence("calculator", { inputs: ["speed", "time", "warm"], outputs }) + fence("working", { values: outputs }) + fence("table", { columns: ["legs"] });
  const random = seeded(7);
  const trials = Array.from({ length: 20 }, () => ({ speed: `${random(300)}.5`, time: `${30 * (1 + random(3))}`, warm: `${random(90) - 40}` }));
  const files = {
    "addsup.toml": "[check]\nunits = true\n",
    "examples.toml": [examples("first", { speed: 90, time: 30, warm: 20 }), ...trials.map((typed, at) => examples(`t${at}`, typed))].join(""),
    "content/_index.md": `<!-- example: first -->\n<!-- addsup: live -->\n\n[25.0 m/s](=speed), [68 °F](=warm), [1 h 30 min](=3*time)\n\n${blocks}`,
  };
  trials.forEach((_, at) => (files[`content/${at}.md`] = `<!-- example: t${at} -->\n\n${blocks}`));
  const { url } = await site(files);
  const { page, problems } = await open(url);
  const [prose] = await typeAndRead(page, [{ speed: "36", time: "45", warm: "-40" }], ".pin", "textContent");
  assert.deepEqual(prose, ["10.0 m/s", "−40 °F", "2 h 15 min"]);
  const selector = "output, .working dd, .listing td";
  const shown = await typeAndRead(page, trials, selector, "textContent");
  assert.deepEqual(problems, []);
  for (const [at, typed] of trials.entries()) {
    await page.goto(`${url}${at}/`);
    assert.deepEqual(shown[at], await page.$$eval(selector, (all) => all.map((it) => it.textContent)), JSON.stringify(typed));
  }
});
