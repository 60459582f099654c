// Search, end to end: the index that the build writes and the script that reads it must agree.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, site } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * @param {string} title
 * @param {string} language
 * @param {string} text
 */
const source = (title, language, text) => `+++\ntitle = '${title}'\nlanguage = "${language}"\n+++\n${text}\n`;

const HTML = "<img src=x onerror=alert(1)>";

const { url } = await site({
  "addsup.toml": 'title = "Tongues"\nsearch = true\n[strings]\nsearch_none = "No {query} here"',
  "content/en.md": source("English", "en", "The café’s recovery reached $3,960.00, or 33.3% of 1,250,000."),
  "content/big.md": source("Recovery", "en", "It reached 39,600."),
  "content/de.md": source("Deutsch", "de", "Die Straße kostet 3.960 € oder 4.400,50 €."),
  "content/fr.md": source("Français", "fr", "Un élève compte 7\u202f200,5 points."),
  "content/ru.md": source("Русский", "ru", "Годовая доходность."),
  "content/el.md": source("Ελληνικά", "el", "Ο δείκτης."),
  "content/zh.md": source("中文", "zh", "年化收益率是多少。"),
  "content/ja.md": source("日本語", "ja", "最大ドローダウンを測る。"),
  "content/ko.md": source("한국어", "ko", "수익률을 계산합니다."),
  "content/th.md": source("ไทย", "th", "อัตราผลตอบแทนรายปี"),
  "content/hi.md": source("हिन्दी", "hi", "मूल्य 1,00,000 है।"),
  "content/ar.md": source("العربية", "ar", "السِّعْر ٨٤٥"),
  "content/html.md": source(`Markup ${HTML}`, "en", `Never write \`${HTML}\` here.`),
});

/**
 * Opens search afresh, so that no answer to an earlier query is mistaken for this one's.
 * @param {Page} page
 * @param {string} query
 * @returns {Promise<string[]>} the titles found
 */
async function search(page, query) {
  await page.reload();
  await page.locator(".search-button").click();
  await page.getByRole("searchbox").fill(query);
  await page.locator(".search [role=status]:not(:empty)").waitFor();
  return page.locator(".search li strong").allTextContents();
}

test("words are found in any script, and numbers in any style", async () => {
  const { page, problems } = await open(url);
  for (const [query, ...titles] of [
    ["CAFE", "English"],
    ["recov", "Recovery", "English"],
    ["recovery cafe", "English"],
    ["3960", "Deutsch", "English"],
    ["3,960", "Deutsch", "English"],
    ["33.3%", "English"],
    ["1,250,000", "English"],
    ["396"],
    ["strasse 4.400,5", "Deutsch"],
    ["eleve 7 200,5", "Français"],
    ["ДОХОД", "Русский"],
    ["ΔΕΙΚΤΗΣ", "Ελληνικά"],
    ["收益", "中文"],
    ["率", "中文"],
    ["益收"],
    ["ドローダウン", "日本語"],
    ["수익률", "한국어"],
    ["ผลตอบแทน", "ไทย"],
    ["मूल्य 100000", "हिन्दी"],
    ["السعر 845", "العربية"],
    ["constructor"],
  ]) {
    const found = await search(page, query);
    assert.deepEqual(found.toSorted(), titles.toSorted(), query);
    if (found.length) await page.locator(".search mark").first().waitFor();
  }
  assert.deepEqual(await search(page, "recovery"), ["Recovery", "English"], "a title ranks first");
  assert.deepEqual(problems, []);
});

test("HTML in a query, a title or an excerpt stays text", async () => {
  const { page, problems } = await open(url);
  assert.deepEqual(await search(page, HTML), [`Markup ${HTML}`]);
  await page.locator(".search mark").first().waitFor();
  assert.equal(await page.locator(".search li span").textContent(), `Never write ${HTML} here.`);
  assert.equal(await page.locator("img").count(), 0);

  await search(page, "<b>absent</b> $&");
  assert.equal(await page.locator(".search [role=status]").textContent(), "No <b>absent</b> $& here");
  assert.deepEqual(problems, []);
});

test("a large index loads on demand, and a query fetches little of it", async () => {
  const words = (/** @type {number} */ page) => Array.from({ length: 200 }, (_, word) => `w${word}p${page}x`).join(" ");
  const files = Array.from({ length: 150 }, (_, page) => [`content/${page}.md`, `# P${page}\n\nCommon ${words(page)}`]);
  const large = await site({ "addsup.toml": "search = true", ...Object.fromEntries(files) });
  const { page, requests } = await open(`${large.url}0/`);
  await page.waitForLoadState("networkidle");
  assert.deepEqual(requests.filter((it) => it.includes("/search/")), [`${large.url}assets/search/open.js`]);

  assert.deepEqual(await search(page, "w77p149x"), ["P149"]);
  assert.equal(requests.filter((it) => it.includes(".json")).length, 3, "the manifest, a shard and a run of pages");

  assert.equal((await search(page, "common")).length, 8);
  await page.getByRole("button", { name: "Show more" }).click();
  await page.locator(".search li:nth-child(9) a:focus").waitFor();
  assert.equal(await page.locator(".search li").count(), 16);
});

test("a failed request is reported, and the next keystroke tries again", async () => {
  const { page } = await open(url);
  await page.route("**/index.json", (route) => route.abort(), { times: 1 });
  await search(page, "caf");
  assert.match((await page.locator(".search [role=status]").textContent()) ?? "", /could not be loaded/);
  await page.keyboard.type("e");
  await page.locator(".search li", { hasText: "English" }).waitFor();
});
