/** Shows the search button. The rest of search is fetched when a reader first asks for it. */

const button = /** @type {HTMLButtonElement} */ (document.querySelector(".search-button"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));

/** @type {Promise<void> | undefined} */
let loading;
let failures = 0;
/** The query that Enter was pressed on before search had loaded. */
let sent = "";

const field = document.createElement("input");
const status = document.createElement("p");

// A browser remembers a module that failed to load, so each new try has an address of its own.
function load() {
  loading ??= import(`./results.js${failures ? `?${failures}` : ""}`).then(
    ({ attach }) => attach(dialog, field, status, sent),
    () => {
      [loading, failures, status.textContent] = [undefined, failures + 1, dialog.dataset.failed ?? ""];
    },
  );
}

// The field exists before the import starts, so that no early keystroke is lost.
function setUp() {
  const { placeholder, close } = dialog.dataset;
  Object.assign(field, { type: "search", placeholder, ariaLabel: dialog.ariaLabel, oninput: load });
  const closer = document.createElement("button");
  Object.assign(closer, { type: "button", textContent: close, onclick: () => dialog.close() });
  const form = document.createElement("form");
  form.role = "search";
  form.onsubmit = (event) => {
    event.preventDefault();
    sent = field.value;
    load();
  };
  status.role = "status";
  form.append(field, closer);
  dialog.append(form, status);
}

function openSearch() {
  if (!dialog.firstChild) setUp();
  load();
  dialog.showModal();
  field.select();
}

const searched = new URLSearchParams(location.search).get("search");
if (searched) import("./reveal.js").then(({ reveal }) => reveal(searched));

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
