// Redraws a block whole, or hides it behind the reason why it has nothing to show.

import { say } from "./page.js";

/** @import {Model} from "./model.js" */

/**
 * @param {HTMLElement} element
 * @param {Model} model
 * @param {{value: number}[]} shown what it cannot do without
 * @param {() => string | undefined} draw gives its markup, if the values have the right shapes
 */
export const redrawn = (element, model, shown, draw) => {
  const problem = Object.assign(document.createElement("p"), { className: "problem" });
  let drawn = "";
  return () => {
    const missing = shown.find(({ value }) => model.get(value) === undefined);
    const markup = missing ? undefined : draw();
    if (markup === undefined) {
      problem.textContent = [...model.problems.values()][0] ?? (missing ? model.why(missing.value) : say("cannot_show"));
      element.after(problem);
      return;
    }
    problem.remove();
    // Until something changes, the build's own markup stands.
    if (markup !== drawn && (drawn || model.isChanged)) {
      const wasOpen = element.querySelector("details")?.open ?? false;
      element.innerHTML = markup;
      element.querySelector("details")?.toggleAttribute("open", wasOpen);
      drawn = markup;
    }
  };
};
