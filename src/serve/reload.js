// Reloads a previewed page once the site's version differs from the one that it was drawn at,
// and keeps it clear of the errors.

const drawnAt = new URL(import.meta.url).search.slice(1);
const RETRY_MS = 500;

/** @type {EventSource | undefined} */
let versions;

// A browser allows six connections to a host, so a tab out of sight gives up its own.
function listen() {
  versions?.close();
  if (document.hidden) return;
  versions = new EventSource("/.addsup/versions");
  versions.onmessage = (event) => {
    if (event.data !== drawnAt) location.reload();
  };
  versions.onerror = () => {
    versions?.close();
    setTimeout(listen, RETRY_MS);
  };
}

// The panel of errors lies over the page, so the page gets as much room below its end.
const panel = document.getElementById("addsup-errors");
if (panel) {
  const { style } = document.documentElement;
  new ResizeObserver(() => (style.paddingBottom = style.scrollPaddingBottom = `${panel.offsetHeight}px`)).observe(panel);
}

document.addEventListener("visibilitychange", listen);
listen();
