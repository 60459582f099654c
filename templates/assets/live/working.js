// Puts the reader's numbers into a working, as src/render/interactive/working.rs does.

import { views } from "./model.js";
import { escape, limits } from "./page.js";
import { compare } from "./ratio.js";
import { isRounded, show } from "./style.js";
import { isList, isNumber, items } from "./values.js";

/** @import {Look, Value, Working} from "./types.js" */
/** @import {Model} from "./model.js" */

/** @type {(value: Value, look: Look) => string} */
const enclosed = (value, look) => {
  const text = show(value, look);
  return isList(value) ? `[${text}]` : typeof value === "string" ? `“${text}”` : text;
};

/** @type {(a: Value | undefined, b: Value) => boolean} */
export const isSame = (a, b) =>
  a !== undefined &&
  items(a).length === items(b).length &&
  items(a).every((item, at) => {
    const other = items(b)[at];
    return isNumber(item) && isNumber(other) ? !compare(item, other) : item === other;
  });

/**
 * Each step with the sign before it: the names, each line of numbers, and the result.
 * @type {(working: Working, model: Model, token: (text: string) => string) => [string, string][]}
 */
export const steps = ({ value, look, forms }, model, token) => {
  const result = model.get(value);
  if (result === undefined) return [];
  const form = forms.find((it) => isSame(model.get(it.value), result));
  /** @type {[string, string][]} */
  const lines = form ? [["=", form.names]] : [];
  let isRough = false;
  for (const slots of form?.steps ?? []) {
    let [numbers, copied] = ["", 0];
    for (const slot of slots) {
      const operand = model.get(slot.value);
      if (operand === undefined || items(operand).length > limits.items_in_working) continue;
      const text = (slot.spoken ? show : enclosed)(operand, slot.look);
      const isBracketed = isNumber(operand) && (slot.bracketed || (slot.guarded && operand.n < 0n));
      numbers += form?.names.slice(copied, slot.start) + token(isBracketed ? `(${text})` : text);
      copied = slot.end;
      isRough ||= !form?.sentence && isRounded(operand, slot.look);
    }
    if (copied) lines.push([isRough ? "≈" : "=", numbers + form?.names.slice(copied)]);
  }
  const sign = form && (form.sentence || typeof result !== "object") ? "→" : isRough || isRounded(result, look) ? "≈" : "=";
  return [...lines, [sign, token(enclosed(result, look))]];
};

views.working = (/** @type {{rows: Working[]}} */ { rows }, element, model) => () =>
  element.querySelectorAll("dd").forEach((row, at) => {
    const lines = steps(rows[at], model, (text) => `<mn>${escape(text)}</mn>`);
    const math = lines.map(([sign, step]) => `<math displaystyle="true"><mo>${sign}</mo>${step}</math>`);
    row.innerHTML = math.join("") || `<p class="problem">${escape(model.why(rows[at].value) || "—")}</p>`;
  });
