// Scrolls the outline to the current page.

const outline = /** @type {HTMLElement} */ (document.querySelector(".outline"));
const current = /** @type {HTMLElement} */ (outline.querySelector("[aria-current]"));

const show = () => {
  if (current.offsetTop + current.offsetHeight > outline.clientHeight) outline.scrollTop = current.offsetTop - outline.clientHeight / 2;
};
outline.addEventListener("toggle", show);
show();
