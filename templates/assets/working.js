// Escape, or a second press on its figure, closes a working. The styles open it.

const { classList } = document.documentElement;
/** @type {(event: Event) => Element | null} */
const pinOf = ({ target }) => (target instanceof Element ? target.closest("[data-working]") : null);

addEventListener("keydown", ({ key }) => key === "Escape" && classList.add("no-working"));
addEventListener("focusin", () => classList.remove("no-working"));
addEventListener("pointerover", (event) => event.pointerType !== "touch" && pinOf(event) && classList.remove("no-working"));
addEventListener("pointerdown", (event) => {
  const pin = pinOf(event);
  if (pin) classList.toggle("no-working", pin === document.activeElement && !classList.contains("no-working"));
});
