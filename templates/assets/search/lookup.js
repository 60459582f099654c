/** Finds pages in the index that `src/render/search.rs` writes, fetching only the files it needs. */

// Imports carry the number of this try, as open.js explains.
const attempt = new URL(import.meta.url).search;
/** @type {typeof import("./terms.js")} */
const { answers } = await import(`./terms.js${attempt}`);

/** @typedef {import("./terms.js").Term} Term */
/** @typedef {{version: string, pages: number, pagesPerFile: number, shards: string[]}} Manifest */

const WEIGHTS = 8;
/** A letter or two can start the terms of many shards; the first few stand in for the rest. */
const MAX_SHARDS = 4;

/** @type {Map<string, Promise<unknown>>} */
const files = new Map();

/**
 * Fetches a file once. After a failure all are forgotten, since the site may have been built anew.
 * @param {string} name
 * @param {RequestInit} [options]
 */
function load(name, options) {
  if (!files.has(name)) {
    const file = fetch(new URL(name, import.meta.url), options).then((response) => {
      if (!response.ok) throw new Error(`${name}: ${response.status}`);
      return response.json();
    });
    file.catch(() => files.clear());
    files.set(name, file);
  }
  return files.get(name);
}

const manifest = () => /** @type {Promise<Manifest>} */ (load("index.json", { cache: "no-cache" }));

/**
 * The numbers of the shards that can hold a term.
 * @param {Term} term
 * @param {string[]} firstTerms
 */
function shardsOf({ forms, exact }, firstTerms) {
  const numbers = forms.flatMap((form) => {
    const holding = [...firstTerms.entries()].filter(([number, first]) =>
      first <= form ? !(firstTerms[number + 1] <= form) : !exact && first.startsWith(form),
    );
    return holding.slice(0, MAX_SHARDS).map(([number]) => number);
  });
  return [...new Set(numbers)];
}

/**
 * Each page that has a term, and its score: higher for a rare term, a whole word, or a title.
 * @param {Term} term
 */
async function score(term) {
  const { version, pages, shards } = await manifest();
  const loading = shardsOf(term, shards).map((number) => load(`terms-${number}.json?${version}`));
  const loaded = /** @type {Record<string, number[]>[]} */ (await Promise.all(loading));
  /** @type {Map<number, number>} */
  const scores = new Map();
  for (const [found, postings] of loaded.flatMap((shard) => Object.entries(shard))) {
    if (!answers(found, term)) continue;
    const closeness = found === term.forms[0] ? 1 : 0.4;
    let page = 0;
    for (const posting of postings) {
      page += Math.floor(posting / WEIGHTS);
      scores.set(page, Math.max(scores.get(page) ?? 0, closeness * (1 + (posting % WEIGHTS))));
    }
  }
  const rarity = Math.log(1 + pages / scores.size);
  for (const [page, value] of scores) scores.set(page, value * rarity);
  return scores;
}

/**
 * The numbers of the pages that have every term, best first.
 * @param {Term[]} query Not empty.
 */
export async function find(query) {
  const scores = await Promise.all(query.map(score));
  return [...scores[0].keys()]
    .filter((page) => scores.every((of) => of.has(page)))
    .map((page) => ({ page, total: scores.reduce((sum, of) => sum + (of.get(page) ?? 0), 0) }))
    .sort((a, b) => b.total - a.total || a.page - b.page)
    .map(({ page }) => page);
}

/**
 * What the index knows of a page.
 * @param {number} page
 */
export async function describe(page) {
  const { version, pagesPerFile } = await manifest();
  const rows = /** @type {string[][]} */ (await load(`pages-${Math.floor(page / pagesPerFile)}.json?${version}`));
  const [title, path, description] = rows[page % pagesPerFile];
  return { title, description, url: new URL(`../../${path}`, import.meta.url).href };
}
