/** Lists results as the reader types. Queries and pages only ever enter the document as text. */

import { excerpt } from "./excerpt.js";
import { describe, find } from "./lookup.js";
import { fold, terms } from "./terms.js";

/** @typedef {import("./terms.js").Term} Term */

const BATCH = 8;
const MAX_TERMS = 24;
/** Excerpts cost a request each, so they wait until the typing pauses. */
const PAUSE_MS = 200;

/**
 * One result. It shows the page's description until an excerpt arrives.
 * @param {number} page
 * @param {Term[]} query
 */
async function result(page, query) {
  const { title, description, url } = await describe(page);
  const item = document.createElement("li");
  const link = item.appendChild(document.createElement("a"));
  link.href = url;
  link.appendChild(document.createElement("strong")).append(title);
  const summary = link.appendChild(document.createElement("span"));
  summary.append(description);
  setTimeout(async () => {
    const found = item.isConnected && (await excerpt(url, query).catch(() => undefined));
    if (!found) return;
    summary.replaceChildren(...found.nodes);
    if (found.anchor) link.hash = found.anchor;
  }, PAUSE_MS);
  return item;
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {HTMLInputElement} field
 * @param {HTMLElement} status
 */
export function attach(dialog, field, status) {
  const words = /** @type {Record<string, string>} */ (dialog.dataset);
  const list = dialog.appendChild(document.createElement("ol"));
  const more = dialog.appendChild(document.createElement("button"));
  more.append(words.more);
  more.hidden = true;
  let latest = 0;

  /** @param {number} limit How many results to list. */
  async function show(limit) {
    const turn = ++latest;
    const text = field.value.trim();
    const query = [...terms(fold(text))].slice(0, MAX_TERMS);
    /** @type {number[]} */
    let pages = [];
    /** @type {HTMLElement[]} */
    let items = [];
    let message;
    try {
      if (query.length) pages = await find(query);
      items = await Promise.all(pages.slice(0, limit).map((page) => result(page, query)));
      message = pages.length ? words.count.replace("{count}", `${pages.length}`) : words.none.replace("{query}", () => text);
    } catch {
      message = words.failed;
    }
    if (turn !== latest) return;
    status.textContent = text && message;
    list.replaceChildren(...items);
    more.hidden = items.length < limit || pages.length === limit;
  }

  let shown = show(BATCH);
  field.addEventListener("input", () => (shown = show(BATCH)));
  field.form?.addEventListener("submit", () => shown.then(() => list.querySelector("a")?.click()));
  more.addEventListener("click", async () => {
    const count = list.children.length;
    await show(count + BATCH);
    list.querySelectorAll("a")[count]?.focus();
  });
  // A result on this very page only scrolls, which would leave the dialog over it.
  list.addEventListener("click", (event) => {
    if (!event.ctrlKey && !event.metaKey) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    const stops = [field, ...list.querySelectorAll("a")];
    const current = stops.findIndex((stop) => stop === document.activeElement);
    stops.at((current + step) % stops.length)?.focus();
  });
}
