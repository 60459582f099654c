// Brings a calculator's form to life.

import { controls, field } from "./field.js";
import { pickers, views } from "./model.js";
import { enough, show } from "./style.js";

/** @import {Shown, Target} from "./types.js" */

views.calculator = (/** @type {{fields: Target[], outputs: Shown[]}} */ { fields, outputs }, element, model) => {
  element.querySelectorAll("input, select").forEach((input, at) => {
    if (!(input instanceof HTMLInputElement)) return pickers.choice?.(/** @type {any} */ (input), /** @type {any} */ (fields[at]), model);
    const bare = { ...fields[at].look, prefix: "", suffix: "", singular: "" };
    field(input, fields[at], model, (value) => show(value, bare));
  });
  element.append(controls(model));
  return () =>
    element.querySelectorAll("output").forEach((output, at) => {
      const { value, look } = outputs[at];
      const [result, why] = [model.get(value), model.why(value)];
      const text = result === undefined ? why || "—" : show(result, enough(result, look, outputs[at], model));
      if (output.value !== text) output.value = text;
      output.classList.toggle("problem", !!why);
    });
};
