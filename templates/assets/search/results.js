/** Lists results as the reader types. Queries and pages only ever enter the document as text. */

// Imports carry the number of this try, as open.js explains.
const attempt = new URL(import.meta.url).search;
/** @type {[typeof import("./excerpt.js"), typeof import("./lookup.js"), typeof import("./reveal.js"), typeof import("./terms.js")]} */
const [{ excerpt }, { describe, find }, { reveal }, { queryOf }] = await Promise.all([
  import(`./excerpt.js${attempt}`),
  import(`./lookup.js${attempt}`),
  import(`./reveal.js${attempt}`),
  import(`./terms.js${attempt}`),
]);

const BATCH = 8;
/** Excerpts cost a request each, so they wait until the typing pauses. */
const PAUSE_MS = 200;

/**
 * One result. It shows the page's description until an excerpt arrives.
 * @param {number} page
 * @param {string} text The query, which the page is opened with.
 */
async function result(page, text) {
  const { title, description, url } = await describe(page);
  const item = document.createElement("li");
  const link = item.appendChild(document.createElement("a"));
  link.href = `${url}?${new URLSearchParams({ search: text })}`;
  link.appendChild(document.createElement("strong")).append(title);
  const summary = link.appendChild(document.createElement("span"));
  summary.append(description);
  setTimeout(async () => {
    const found = item.isConnected && (await excerpt(url, queryOf(text)).catch(() => undefined));
    if (found) summary.replaceChildren(...found);
  }, PAUSE_MS);
  return item;
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {HTMLInputElement} field
 * @param {HTMLElement} status
 * @param {string} sent The query that Enter has already been pressed on.
 */
export function attach(dialog, field, status, sent) {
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
    const query = queryOf(text);
    /** @type {number[]} */
    let pages = [];
    /** @type {HTMLElement[]} */
    let items = [];
    let message;
    try {
      if (query.length) pages = await find(query);
      items = await Promise.all(pages.slice(0, limit).map((page) => result(page, text)));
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
  async function openFirst() {
    await shown;
    if (status.textContent === words.failed) await (shown = show(BATCH));
    if (dialog.open) list.querySelector("a")?.click();
  }
  field.form?.addEventListener("submit", openFirst);
  if (sent && sent === field.value) openFirst();
  more.addEventListener("click", async () => {
    const count = list.children.length;
    await show(count + BATCH);
    list.querySelectorAll("a")[count]?.focus();
  });
  list.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    dialog.close();
    // Loading this very page again would lose what the reader has typed into it.
    if (link.pathname !== location.pathname) return;
    event.preventDefault();
    reveal(field.value);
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
