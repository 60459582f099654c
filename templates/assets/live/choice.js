// An input that the reader picks from a list.

import { pickers } from "./model.js";
import { decode } from "./values.js";

pickers.choice = (select, { input, values, texts }, model, write) => {
  const choices = values.map((at) => decode(model.exported.formulas[at][1]));
  const key = (/** @type {any} */ value) => `${value.n ?? value}/${value.d}`;
  select.replaceChildren(...choices.map((value, at) => new Option(write?.(value) ?? texts[at])));
  select.disabled = false;
  select.onchange = () => {
    model.set(input, null, choices[select.selectedIndex]);
    model.update();
  };
  model.listeners.push(() => (select.selectedIndex = choices.map(key).indexOf(key(model.inputs[input]))));
};
