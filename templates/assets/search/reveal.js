/** Marks a query's terms on this page, and brings the passage that answers it best into sight. */

// Imports carry the number of this try, as open.js explains.
const attempt = new URL(import.meta.url).search;
/** @type {typeof import("./passages.js")} */
const { best, locate, passages } = await import(`./passages.js${attempt}`);
/** @type {typeof import("./terms.js")} */
const { queryOf } = await import(`./terms.js${attempt}`);

/** @type {HTMLElement[]} */
let marks = [];

/**
 * Gives the marks that it made, in order.
 * @param {import("./passages.js").Passage} passage
 * @param {number[][]} ranges
 */
function mark({ nodes }, ranges) {
  const made = [];
  // From the end, so that what is split off lies behind what is still to be marked.
  for (const { node, start } of nodes.toReversed()) {
    for (const [from, to] of ranges.toReversed()) {
      if (to <= start || from >= start + node.length) continue;
      const range = new Range();
      range.setStart(node, Math.max(from - start, 0));
      range.setEnd(node, Math.min(to - start, node.length));
      const element = document.createElement("mark");
      range.surroundContents(element);
      made.unshift(element);
    }
  }
  return made;
}

/** @param {string} text What the reader typed. */
export function reveal(text) {
  for (const old of marks) old.replaceWith(...old.childNodes);
  const [all, query] = [passages(document), queryOf(text)];
  const chosen = best(all, query)?.passage;
  const made = new Map(all.map((passage) => [passage, mark(passage, locate(passage.text, query).ranges)]));
  marks = [...made.values()].flat();

  const address = new URL(location.href);
  address.searchParams.delete("search");
  address.hash = chosen?.anchor ?? "";
  history.replaceState(history.state, "", address);

  const first = chosen && made.get(chosen)?.[0];
  if (!first) return;
  for (let around = first.closest("details"); around; around = around.parentElement?.closest("details") ?? null) around.open = true;
  first.scrollIntoView({ block: "center" });
  // The next Tab, and a screen reader, go on from here.
  first.tabIndex = -1;
  first.focus({ preventScroll: true });
}
