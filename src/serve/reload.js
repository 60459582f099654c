// Reloads a previewed page once the site's version differs from the one that it was drawn at.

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

document.addEventListener("visibilitychange", listen);
listen();
