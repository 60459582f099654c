// The primitives on lists, as in src/core/primitives.rs and lists.rs.

import { fail, limits, primitives } from "./page.js";
import * as exact from "./ratio.js";
import { broadcast, isRate, list, number, spendOn, spendOnCopy } from "./values.js";

/** @import {List, Primitive, Ratio, Value} from "./types.js" */

/** @type {(values: Value, start: Ratio, step: exact.Operation) => Ratio[]} */
const running = (values, start, step) => {
  const percent = step === exact.add && list(values).items.some(isRate);
  let [total, isLong] = [start, false];
  return list(values).items.map((item) => {
    total = spendOn(step(total, number(item)));
    isLong ||= exact.bitLength(total.d) > limits.running_bits;
    total = exact.bounded(isLong ? exact.significant(total, limits.long_digits) : total);
    return { ...total, percent };
  });
};

/** The first number that no other beats: of one list, or of several arguments. @type {(sign: number) => Primitive} */
const extreme = (sign) => (...values) => {
  const best = (/** @type {Value[]} */ row) => {
    const numbers = row.length ? row.map((it) => spendOn(number(it))) : fail();
    return numbers.reduce((a, b) => (exact.compare(b, a) === sign ? b : a));
  };
  return values.length === 1 ? best(list(values[0]).items) : broadcast(values, (...row) => best(row));
};

/** A position from the start, where a negative one counts from the end. @type {(values: List, position: Value) => number} */
const offset = (values, position) => {
  const { n, d } = number(position);
  if (d > 1n || n !== BigInt.asIntN(64, n)) fail();
  return Number(n) + (n < 0n ? values.items.length : 0);
};

/** @satisfies {Record<string, Primitive>} */
const onLists = {
  count: (values) => exact.ratio(list(values).items.length),
  sum: (values) => running(values, exact.ZERO, exact.add).at(-1) ?? exact.ZERO,
  product: (values) => running(values, exact.ONE, exact.multiply).at(-1) ?? exact.ONE,
  running_sum: (values) => ({ ...list(values), items: running(values, exact.ZERO, exact.add) }),
  running_product: (values) => ({ ...list(values), items: running(values, exact.ONE, exact.multiply) }),
  running_max: (values) => {
    let peak = list(values).items[0];
    const higher = (/** @type {Value} */ item) => spendOn(number(exact.compare(number(item), number(peak)) > 0 ? item : peak));
    return { ...list(values), items: list(values).items.map((item) => (peak = higher(item))) };
  },
  min: extreme(-1),
  max: extreme(1),
  sort: (values) => {
    const numbers = list(values).items.map(number);
    for (let pass = 0; pass < 4; pass++) numbers.forEach(spendOn);
    return { items: numbers.sort(exact.compare) };
  },
  range: (...values) => {
    const [first, last, step = exact.ONE] = values.map(number);
    const length = Number(exact.floor(exact.divide(exact.subtract(last, first), step)).n) + 1;
    if (length > limits.items) fail("too_large");
    const percent = values.some(isRate);
    const nth = (/** @type {number} */ taken) => exact.bounded(exact.add(first, exact.multiply(step, exact.ratio(taken))));
    const items = Array.from({ length }, (_, taken) => ({ ...spendOn(nth(taken)), percent }));
    items.forEach(spendOnCopy);
    return { items };
  },
  index: (values, positions) => broadcast([positions], (at) => list(values).items[offset(list(values), at)] ?? fail()),
  slice: (values, from, to) => {
    const whole = list(values);
    const [start, end] = [from, to].map((bound) => (bound === null ? undefined : Math.max(0, offset(whole, bound))));
    const items = whole.items.slice(start, end);
    items.forEach(spendOnCopy);
    return { items, dates: whole.dates?.slice(start, end), calendar: whole.calendar ?? whole.dates, gaps: whole.gaps };
  },
};

Object.assign(primitives, onLists);
