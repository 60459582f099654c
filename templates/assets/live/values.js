// Numbers, words, truths and lists; going through lists together; and the limit on steps.

import { fail, limits } from "./page.js";
import { bits } from "./ratio.js";

/** @import {List, Ratio, Single, Value} from "./types.js" */

/** The steps that a formula has taken, and the digits that it carries. See `Fuel` in src/core/context.rs. */
export const meter = { steps: 0, isGuarded: false, isRounded: false };

/** For a result that is about to be rounded. */
export const irrationalDigits = () => {
  meter.isRounded = true;
  return meter.isGuarded ? limits.long_digits : limits.irrational_digits;
};

/** @type {(steps: number) => void} */
export const spend = (steps) => {
  if ((meter.steps += Math.floor(steps)) > limits.steps) fail("too_large");
};
/** @type {(number: Ratio) => Ratio} */
export const spendOn = (number) => {
  const words = bits(number) >> 6;
  spend(1 + words + words ** 2 / 64);
  return number;
};
/** @type {(value: Single) => void} */
export const spendOnCopy = (value) => spend(limits.steps_for_copy + (isNumber(value) ? bits(value) >> 6 : 0));

/** @param {Value} value @returns {value is List} */
export const isList = (value) => typeof value === "object" && "items" in value;
/** @param {Value} value @returns {value is Ratio} */
export const isNumber = (value) => typeof value === "object" && "n" in value;
/** @type {(value: Value) => boolean} */
export const isRate = (value) => isNumber(value) && !!value.percent;
/** @type {(value: Value) => Ratio} */
export const number = (value) => (isNumber(value) ? value : fail());
/** @type {(value: Value) => List} */
export const list = (value) => (isList(value) ? value : fail());
/** @type {(value: Value) => Single[]} */
export const items = (value) => (isList(value) ? value.items : [value]);

/** @type {(written: any) => any} */
export const decode = (written) => {
  if (typeof written !== "string") {
    return written.items ? { ...written, items: written.items.map(decode) } : (written.text ?? written);
  }
  const [n, d = 1n] = written.replace("%", "").split("/").map(BigInt);
  return { n, d, percent: written.endsWith("%") };
};

/** A day is written 2020-03-23, and so sorts as text. @type {(value: Value) => string} */
export const day = (value) => (typeof value === "string" && new Date(value).toJSON()?.split("T")[0] === value && value.length < 11 ? value : fail());

/** Of two lists that go together, the one whose days the result takes. @type {(a: List, b: List) => List} */
export const pair = (a, b) => {
  const differ = a.dates && b.dates && `${a.dates}` !== `${b.dates}`;
  if (a.items.length !== b.items.length || (differ && `${a.calendar ?? a.dates}` !== `${b.calendar ?? b.dates}`)) fail();
  if (a.gaps && b.gaps && `${a.gaps}` !== `${b.gaps}`) fail();
  return (b.dates?.[0] ?? "") > (a.dates?.[0] ?? "") || (b.gaps && !a.dates) ? b : a;
};

/**
 * Calls `each` once, or for every position of those lists that are to be taken `apart`.
 * @type {(values: Value[], each: (...row: Value[]) => Value, apart?: (position: number) => boolean) => Value}
 */
export const broadcast = (values, each, apart = () => true) => {
  const lists = values.map((value, position) => (apart(position) && isList(value) ? value : undefined));
  if (!lists.some(Boolean)) return each(...values);
  const pattern = lists.filter((it) => !!it).reduce(pair);
  const results = pattern.items.map((_, at) => {
    const result = each(...values.map((value, position) => lists[position]?.items[at] ?? value));
    if (isList(result)) fail();
    spendOnCopy(result);
    return result;
  });
  return { ...pattern, items: results };
};
