/** Shows the search button. The rest of search is fetched when a reader first asks for it. */

const button = /** @type {HTMLButtonElement} */ (document.querySelector(".search-button"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));

/**
 * @template {"button" | "form" | "input" | "p"} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// The field exists before the import starts, so that no early keystroke is lost.
function setUp() {
  const { placeholder, close, failed = "" } = dialog.dataset;
  const field = make("input", { type: "search", placeholder, ariaLabel: dialog.ariaLabel });
  const closer = make("button", { type: "button", textContent: close, onclick: () => dialog.close() });
  const form = make("form", { role: "search", onsubmit: (event) => event.preventDefault() });
  const status = make("p", { role: "status" });
  form.append(field, closer);
  dialog.append(form, status);
  import("./results.js").then(
    ({ attach }) => attach(dialog, field, status),
    () => status.append(failed),
  );
}

function openSearch() {
  if (!dialog.firstChild) setUp();
  dialog.showModal();
  dialog.querySelector("input")?.select();
}

button.hidden = false;
button.addEventListener("click", openSearch);
addEventListener("keydown", (event) => {
  const typing = /** @type {Element} */ (event.target).closest("input, textarea, select, [contenteditable]");
  const asked = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing;
  if (asked) {
    event.preventDefault();
    openSearch();
  } else if (event.key === "Escape" && dialog.open) {
    // A search field would take the first Escape to clear itself.
    event.preventDefault();
    dialog.close();
  }
});
