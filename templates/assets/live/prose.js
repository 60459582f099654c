// Live prose: each pinned figure and word follows its value, and an input becomes a field.

import { controls, field } from "./field.js";
import { pickers, views } from "./model.js";
import { page, primitives } from "./page.js";
import { abs, compare, exactPlaces, magnitude, ratio, round, shift, subtract } from "./ratio.js";
import { enough, settle, write } from "./style.js";
import { isNumber, number } from "./values.js";
import { isSame, steps } from "./working.js";

/** @import {Choice, Figure, Look, Ratio, Working} from "./types.js" */
/** @import {Model} from "./model.js" */

/** The line of controls of each model, which follows its last field. @type {Map<Model, HTMLElement>} */
const lines = new Map();

/** So that it reads back in agreement: an input with all its digits, and no value off by more than a tenth. @type {(value: Ratio, look: Look) => string} */
const agreeing = (value, look) => {
  const { kind } = look.form;
  let size = shift(abs(value), -look.exponent);
  if (kind === "scientific") size = shift(size, -magnitude(size));
  let places = kind === "fraction" ? 2 : look.places;
  if (look.digits === "exact") {
    places = Math.max(places, kind === "decimal" ? settle(look, [value]).places : (exactPlaces(size) ?? 4));
  } else if (kind === "decimal" || kind === "words") {
    while (compare(shift(abs(subtract(round(size, places, page.rounding), size)), 1), size) > 0) places += 1;
  } else if (!round(size, places, page.rounding).n) {
    places = Math.max(places, Math.abs(magnitude(size)));
  }
  return write(value, { ...look, places });
};

/** @type {(old: string, word: string) => string} */
const inCaseOf = (old, word) => {
  if (old.length > 1 && old === old.toUpperCase() && old !== old.toLowerCase()) return word.toUpperCase();
  return /^\p{Lu}/u.test(old) ? word.replace(/^./u, (first) => first.toUpperCase()) : word;
};

/** @type {(value: Ratio, figure: Figure, look: Look) => string} */
const written = (value, { cut }, look) => {
  const places = look.places - look.exponent;
  const { n, d } = shift(value, places);
  return agreeing(cut ? shift(ratio(n / d), -places) : value, look);
};

/** Puts a control in the place of a pin's text. @type {(control: HTMLElement, input: number, within: Element, model: Model) => void} */
const place = (control, input, within, model) => {
  control.ariaLabel = model.exported.inputs[input].label;
  within.replaceChildren(control);
  if (!lines.has(model)) lines.set(model, controls(model));
  (within.closest(".table, :is(p, ul, ol, h1, h2, h3, h4, h5, h6):not(li *)") ?? within).after(lines.get(model) ?? "");
};

/** @type {(choice: Choice, within: Element, model: Model, write: (value: any) => string) => void} */
const pick = (choice, within, model, write) => {
  const select = Object.assign(document.createElement("select"), { name: choice.name });
  pickers.choice?.(select, choice, model, write);
  place(select, choice.input, within, model);
};

/** Gives the function that updates one figure of a pin. @type {(figure: Figure, look: Look, pin: HTMLElement, model: Model) => () => void} */
const follow = (figure, look, pin, model) => {
  const [digits, word, bound] = [figure.mark, figure.turn?.mark, figure.bound].map((it) => pin.querySelector(`[data-mark="${it}"]`));
  const [firstDigits, firstWord, firstBound] = [digits, word, bound].map((it) => it?.textContent ?? "");
  const first = model.get(figure.value);
  const givesSize = !!word && !figure.signed && !look.plus;
  let isDown = !!figure.turn?.down;
  /** The figure's text, once its direction word has been turned to suit it. @type {(value: Ratio) => string} */
  const turn = (value) => {
    const isFirst = isSame(first, value);
    if (word && figure.turn && (value.n || isFirst)) {
      isDown = isFirst ? figure.turn.down : value.n < 0n;
      word.textContent = isDown === figure.turn.down ? firstWord : inCaseOf(firstWord, figure.turn.opposite);
    }
    // `more than` was chosen for the first value alone.
    if (bound) bound.textContent = isFirst ? firstBound : "";
    return isFirst ? firstDigits : written(givesSize ? abs(value) : value, figure, figure.field ? look : enough(value, look, figure, model));
  };
  if (digits && figure.choice) {
    pick(figure.choice, digits, model, (value) => written(givesSize ? abs(value) : value, figure, look));
    return () => void turn(number(model.inputs[figure.choice?.input ?? 0]));
  }
  if (digits && figure.field) {
    const input = Object.assign(document.createElement("input"), { name: figure.field.name, value: firstDigits, autocomplete: "off" });
    place(input, figure.field.input, digits, model);
    // A direction word takes the place of a minus.
    if (givesSize) input.inputMode = "decimal";
    field(input, figure.field, model, turn, () => givesSize && isDown);
    return () => (input.style.width = `${input.value.length + 1}ch`);
  }
  return () => {
    const value = model.get(figure.value);
    if (digits) digits.textContent = value !== undefined && isNumber(value) ? turn(value) : "—";
  };
};

/** For a word, or a figure that markup breaks up. @type {(figures: Figure[], pin: HTMLElement, model: Model) => () => void} */
const followWhole = (figures, pin, model) => {
  const [content, old] = [[...pin.childNodes], pin.textContent?.trim() ?? ""];
  const [first, { choice }] = [figures.map(({ value }) => model.get(value)), figures[0]];
  if (choice?.texts.length) {
    pick(choice, pin, model, (word) => inCaseOf(old, word));
    return () => {};
  }
  return () => {
    const values = figures.map(({ value }) => model.get(value));
    const texts = values.map((value, at) => {
      const { look, day } = figures[at];
      if (typeof value === "boolean") return inCaseOf(old, /^[tf]/i.test(old) ? `${value}` : page.words[value ? "yes" : "no"]);
      if (typeof value === "string") return day ? `${primitives.spell(value, day)}` : inCaseOf(old, value);
      return value && look && isNumber(value) ? written(value, figures[at], enough(value, look, figures[at], model)) : "—";
    });
    const isFirst = values.every((value, at) => value !== undefined && isSame(first[at], value));
    pin.replaceChildren(...(isFirst ? content : [texts.join("–")]));
  };
};

/** The names are left out where there are numbers. @type {(lines: [string, string][]) => string} */
const inLine = (lines) => lines.slice(lines.length > 2 ? 1 : 0).flat().slice(1).join(" ");

views.pin = (/** @type {{figures: Figure[], marked: boolean, working: Working | null}} */ view, pin, model) => {
  const { figures, marked, working } = view;
  const updates = marked ? figures.flatMap((it) => (it.look ? follow(it, it.look, pin, model) : [])) : [followWhole(figures, pin, model)];
  return () => {
    for (const update of updates) update();
    const why = figures.map(({ value }) => model.why(value)).find(Boolean);
    model.notice ||= why ?? "";
    if (working) pin.dataset.working = inLine(steps(working, model, String)) || why || "—";
  };
};
