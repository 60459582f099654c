/** Shows the search button. The rest of search is fetched when a reader first asks for it. */

const button = /** @type {HTMLButtonElement} */ (document.querySelector(".search-button"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));

// The field exists before the import starts, so that no early keystroke is lost.
function setUp() {
  const { placeholder = "", close = "", failed = "" } = dialog.dataset;
  const field = document.createElement("input");
  Object.assign(field, { type: "search", placeholder, ariaLabel: dialog.ariaLabel });
  const closer = document.createElement("button");
  Object.assign(closer, { type: "button", textContent: close, onclick: () => dialog.close() });
  const form = document.createElement("form");
  form.role = "search";
  form.addEventListener("submit", (event) => event.preventDefault());
  const status = document.createElement("p");
  status.role = "status";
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
