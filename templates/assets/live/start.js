// Connects each model of the page to its views. A page loads this after the scripts that it needs.

import { Model, views } from "./model.js";
import { page } from "./page.js";

const parts = new Map([...document.querySelectorAll("[data-part]")].map((it) => [it.getAttribute("data-part"), it]));

for (const exported of page.models) {
  const model = new Model(exported);
  for (const view of exported.views) {
    const element = parts.get(`${view.part}`);
    if (element instanceof HTMLElement) model.listeners.push(views[view.kind](view, element, model));
  }
  model.update(false);
}
