// Where a chart's values and labels go, as in src/render/interactive/axes.rs.

import { limits } from "./page.js";
import { ONE, abs, add, compare, divide, floor, magnitude, multiply, negate, ratio, round, shift, subtract } from "./ratio.js";
import { cells } from "./style.js";
import { isNumber, isRate } from "./values.js";

/** @import {Across, Look, Mark, Ratio, Scale, Single} from "./types.js" */

export const FULL = 10000;
const NARROW = 38;
const WIDE = 72;

/** @type {(number: Ratio, step: Ratio) => Ratio} */
const down = (number, step) => multiply(floor(divide(number, step)), step);
/** @type {(number: Ratio, step: Ratio) => Ratio} */
const up = (number, step) => negate(down(negate(number), step));

/** @type {(low: Ratio, high: Ratio, parts: number) => Scale} */
const over = (low, high, parts) => {
  if (!compare(low, high)) {
    const room = low.n ? shift(abs(low), -1) : ONE;
    [low, high] = [subtract(low, room), add(high, room)];
  }
  const least = divide(subtract(high, low), ratio(parts));
  const steps = [1, 2, 5, 10].map((digit) => shift(ratio(digit), magnitude(least)));
  return { low, high, step: steps.filter((step) => compare(step, least) >= 0)[0] };
};

/** @type {(numbers: Ratio[], parts: number) => Scale} */
export const roundScale = (numbers, parts) => {
  const [least, most] = [-1, 1].map((sign) => numbers.reduce((a, b) => (compare(b, a) === sign ? b : a)));
  const { low, high, step } = over(least, most, parts);
  return { low: down(low, step), high: up(high, step), step };
};

/** @type {(scale: Scale, number: Ratio) => number} */
export const place = ({ low, high }, number) => Number(round(shift(divide(subtract(number, low), subtract(high, low)), 4), 0).n);

/** @type {(values: Single[], look: Look) => string[]} */
export const onAxis = (values, look) => cells(values, { ...look, form: { kind: "decimal" }, plus: false, parentheses: false, digits: "exact", places: 0 });

/** @type {(scale: Scale, look: Look, percent: boolean) => [number, string][]} */
export const ticks = (scale, look, percent) => {
  /** @type {Ratio[]} */
  const values = [];
  for (let at = up(scale.low, scale.step); compare(at, scale.high) <= 0; at = add(at, scale.step)) values.push({ ...at, percent });
  return onAxis(values, look).map((text, at) => [place(scale, values[at]), text]);
};

/** @type {(text: string) => number} */
const width = (text) => [...text].reduce((sum, letter) => sum + (letter < "\u2e80" ? 1 : 2), 0);
/** @type {(texts: string[]) => number} */
export const widest = (texts) => texts.reduce((most, text) => Math.max(most, width(text)), 0);

/** @type {(date: string) => Ratio} */
export const asYear = (date) => {
  const [year, month, day] = date.split("-").map(Number);
  return ratio((year * 12 + month - 1) * 31 + day - 1, 372n);
};

/** @type {(width: number, apart: number) => number} */
export const need = (width, apart) => Math.ceil(((width + 1) * FULL) / Math.max(1, apart));

/** @type {(labels: [number, string][]) => Mark[]} */
export const thinned = (labels) => {
  const most = widest(labels.map(([, text]) => text));
  const stride = Math.max(1, Math.ceil((labels.length * (most + 2)) / WIDE));
  const kept = labels.filter((_, at) => at % stride === 0);
  return kept.map(([place, text], at) => ({ place, lines: [text], need: at && need(most, (kept[1][0] - kept[0][0]) * (at & -at)) }));
};

/** @type {(text: string, room: number) => string[]} */
const wrapped = (text, room) => {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const fits = lines.length && width(lines[lines.length - 1]) + width(word) < Math.max(room, 6);
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines;
};

/** @type {(values: Single[], look: Look, wholeSteps: boolean) => Across | undefined} */
export const measured = (values, look, wholeSteps) => {
  if (values.length < 2 || !values.every(isNumber) || values.some((it, at) => at && compare(values[at - 1], it) >= 0)) return undefined;
  const scale = over(values[0], values[values.length - 1], 10);
  const percent = values.some(isRate);
  const isWhole = wholeSteps || (!percent && values.every(({ d }) => d === 1n));
  if (isWhole && compare(scale.step, ONE) < 0) scale.step = ONE;
  return { places: values.map((it) => place(scale, it)), marks: thinned(ticks(scale, look, percent)), leastWidth: 0 };
};

/** @type {(labels: string[], areNames: boolean) => Across} */
export const slotted = (labels, areNames) => {
  const count = labels.length;
  const places = labels.map((_, row) => Math.floor(((2 * row + 1) * FULL) / (2 * count)));
  if (!areNames || count > limits.named_marks) return { places, marks: thinned(labels.map((text, row) => [places[row], text])), leastWidth: 0 };
  const marks = labels.map((text, row) => ({ place: places[row], lines: wrapped(text, Math.floor(NARROW / count) - 1), need: 0 }));
  return { places, marks, leastWidth: count * (widest(marks.flatMap(({ lines }) => lines)) + 1) };
};
