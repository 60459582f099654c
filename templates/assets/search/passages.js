/** A page's paragraphs, items and rows, and where a query stands in them. */

// Imports carry the number of this try, as open.js explains.
const attempt = new URL(import.meta.url).search;
/** @type {typeof import("./terms.js")} */
const { answers, fold, terms } = await import(`./terms.js${attempt}`);

/** @typedef {import("./terms.js").Term} Term */
/** @typedef {{text: string, anchor: string, nodes: {node: Text, start: number}[]}} Passage */

const BLOCKS = "article, div, h1, h2, h3, h4, h5, h6, p, li, dt, dd, tr, pre, label, figcaption, summary, details";
const NOT_TEXT = "math, svg, script, style, button, [hidden], .answers";
/** What a term counts for where it only starts a word. */
const START_OF_WORD = 0.75;

/**
 * Each has the id of the heading above it, and the nodes that its text comes from.
 * @param {Document} page
 */
export function passages(page) {
  /** @type {Passage[]} */
  const found = [];
  const root = page.querySelector("article") ?? page.body;
  const walker = page.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let [block, cell] = /** @type {(Element | null)[]} */ ([null, null]);
  let anchor = "";
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    const parent = /** @type {Element} */ (node.parentElement);
    const isSkipped = parent.closest(NOT_TEXT);
    if (isSkipped && !isSkipped.matches("math:not([display])")) continue;
    const [own, ownCell] = [parent.closest(BLOCKS), parent.closest("td, th")];
    if (own?.matches(":is(h2, h3, h4, h5, h6)[id]")) anchor = own.id;
    if (own !== block || !found.length) found.push({ text: "", anchor, nodes: [] });
    const passage = found[found.length - 1];
    if (own === block && ownCell !== cell) passage.text += " \u00b7 ";
    // Math in a line is quoted, but a mark cannot stand in it.
    if (!isSkipped) passage.nodes.push({ node, start: passage.text.length });
    passage.text += node.data;
    [block, cell] = [own, ownCell];
  }
  return found;
}

/**
 * Where the query's terms stand in a text, and a score that counts the different ones.
 * @param {string} text
 * @param {Term[]} query
 */
export function locate(text, query) {
  // Folding changes lengths, so each folded unit remembers the character that it came from.
  let folded = "";
  const origins = [];
  for (const { 0: character, index } of text.matchAll(/./gsu)) {
    folded += character < "\x80" ? character.toLowerCase() : fold(character);
    while (origins.length < folded.length) origins.push(index);
  }
  origins.push(text.length);
  /** @type {Map<Term, number>} */
  const met = new Map();
  const ranges = [];
  for (const { forms, start, end } of terms(folded)) {
    const wanted = query.filter((term) => forms.some((form) => answers(form, term)));
    for (const term of wanted) met.set(term, Math.max(met.get(term) ?? 0, forms.includes(term.forms[0]) ? 1 : START_OF_WORD));
    if (wanted.length) ranges.push([origins[start], origins[end]]);
  }
  return { ranges, score: [...met.values()].reduce((sum, it) => sum + it, 0) };
}

/**
 * The first passage that answers a query best, with the ranges of its terms.
 * @param {Passage[]} all
 * @param {Term[]} query
 */
export function best(all, query) {
  let chosen;
  for (const passage of all) {
    const found = locate(passage.text, query);
    if (found.score > (chosen?.score ?? 0)) chosen = { passage, ...found };
    if (found.score === query.length) break;
  }
  return chosen;
}
