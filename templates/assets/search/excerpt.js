/** Quotes the passage of a page that best answers a query. The index holds no text, so it reads the page. */

import { answers, fold, terms } from "./terms.js";

/** @typedef {import("./terms.js").Term} Term */
/** @typedef {{text: string, anchor: string}} Passage */

const BLOCKS = "article :is(h2, h3, h4, p, li, dt, tr, pre, label, figcaption)";
const NOT_TEXT = "math[display], annotation, svg, template, script, [hidden]";
const BEFORE = 50;
const LENGTH = 170;

/** @type {Map<string, Passage[]>} */
const pages = new Map();

/**
 * A page's paragraphs, items and rows, each with the id of the heading above it.
 * @param {string} url
 */
async function passages(url) {
  const known = pages.get(url);
  if (known) return known;
  const response = await fetch(url);
  if (!response.ok) return [];
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  page.querySelectorAll(NOT_TEXT).forEach((node) => node.remove());
  page.querySelectorAll("td, th").forEach((cell) => cell.append(" \u00b7 "));
  let anchor = "";
  const found = [...page.querySelectorAll(BLOCKS)].map((block) => {
    if (block.matches("h2, h3, h4")) anchor = block.id;
    return { text: (block.textContent ?? "").replace(/\s+/g, " ").replace(/ \u00b7 $/, "").trim(), anchor };
  });
  pages.set(url, found);
  return found;
}

/**
 * Where the query's terms stand in a text, and how many different ones do.
 * @param {string} text
 * @param {Term[]} query
 */
function locate(text, query) {
  // Folding changes lengths, so each folded unit remembers the character that it came from.
  let folded = "";
  const origins = [];
  for (const { 0: character, index } of text.matchAll(/./gu)) {
    folded += character < "\x80" ? character.toLowerCase() : fold(character);
    while (origins.length < folded.length) origins.push(index);
  }
  origins.push(text.length);
  const met = new Set();
  const ranges = [];
  for (const { forms, start, end } of terms(folded)) {
    const wanted = query.filter((term) => forms.some((form) => answers(form, term)));
    wanted.forEach((term) => met.add(term));
    if (wanted.length) ranges.push([origins[start], origins[end]]);
  }
  return { ranges, count: met.size };
}

/**
 * The best passage as text and `<mark>` nodes, with its anchor, or nothing if none has a term.
 * @param {string} url
 * @param {Term[]} query
 */
export async function excerpt(url, query) {
  let best;
  for (const passage of await passages(url)) {
    const found = locate(passage.text, query);
    if (found.count > (best?.count ?? 0)) best = { ...passage, ...found };
    if (found.count === query.length) break;
  }
  if (!best) return undefined;

  const { text, ranges, anchor } = best;
  const first = ranges[0][0];
  const space = text.indexOf(" ", first - BEFORE);
  let from = first <= BEFORE ? 0 : space >= 0 && space < first ? space + 1 : first - BEFORE;
  const lastSpace = text.indexOf(" ", from + LENGTH);
  const to = Math.min(lastSpace < 0 ? text.length : lastSpace, from + LENGTH + BEFORE);
  /** @type {(string | Node)[]} */
  const nodes = from ? ["… "] : [];
  for (const [start, end] of ranges.filter(([start]) => start < to)) {
    const mark = document.createElement("mark");
    mark.append(text.slice(Math.max(from, start), end));
    nodes.push(text.slice(from, start), mark);
    from = end;
  }
  nodes.push(text.slice(from, to), to < text.length ? " …" : "");
  return { nodes, anchor };
}
