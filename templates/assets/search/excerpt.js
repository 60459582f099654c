/** Quotes the passage of a page that best answers a query. The index holds no text, so it reads the page. */

// Imports carry the number of this try, as open.js explains.
const attempt = new URL(import.meta.url).search;
/** @type {typeof import("./passages.js")} */
const { best, passages } = await import(`./passages.js${attempt}`);

const BEFORE = 50;
const LENGTH = 170;

/** @type {Map<string, import("./passages.js").Passage[]>} */
const pages = new Map();

/** @param {string} url */
async function read(url) {
  const known = pages.get(url);
  if (known) return known;
  const response = await fetch(url);
  if (!response.ok) return [];
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // The result shows the title already.
  page.querySelector("article h1")?.remove();
  const found = passages(page).map((it) => ({ ...it, text: it.text.replace(/\s+/g, " ").trim(), nodes: [] }));
  pages.set(url, found);
  return found;
}

/**
 * The best passage as text and `<mark>` nodes, or nothing if none has a term.
 * @param {string} url
 * @param {import("./terms.js").Term[]} query
 */
export async function excerpt(url, query) {
  const found = best(await read(url), query);
  if (!found) return undefined;

  const [{ text }, ranges] = [found.passage, found.ranges];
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
  return nodes;
}
