// The primitives on lists, as in src/core/primitives.rs and lists.rs.

import { fail, limits, primitives } from "./page.js";
import * as exact from "./ratio.js";
import { broadcast, isRate, list, number, pair, spendOn, spendOnCopy } from "./values.js";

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

/** One number for those of one list, or of several arguments. @type {(combine: exact.Operation, first?: (a: Ratio) => Ratio) => Primitive} */
const reduce = (combine, first = (a) => a) => (...values) => {
  const of = (/** @type {Value[]} */ row) => (row.length ? row : fail()).map((it) => first(spendOn(number(it)))).reduce(combine);
  return values.length === 1 ? of(list(values[0]).items) : broadcast(values, (...row) => of(row));
};

/** @type {(a: Ratio) => Ratio} */
const whole = ({ n, d }) => (d > 1n ? fail() : { n: exact.size(n), d });

/** The elements at the wanted positions, on their own days. @type {(values: List, wanted: Value[]) => List} */
export const keep = ({ items, dates }, wanted) => {
  items.forEach(spendOnCopy);
  return { items: items.filter((_, at) => wanted[at]), dates: dates?.filter((_, at) => wanted[at]) };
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
  min: reduce((a, b) => (exact.compare(b, a) < 0 ? b : a)),
  max: reduce((a, b) => (exact.compare(b, a) > 0 ? b : a)),
  gcd: reduce((a, b) => exact.ratio(exact.gcd(a.n, b.n)), whole),
  lcm: reduce((a, b) => exact.bounded(exact.ratio(a.n && (a.n * b.n) / exact.gcd(a.n, b.n))), whole),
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
  index: (values, positions) => {
    if (typeof positions.items?.[0] !== "boolean") return broadcast([positions], (at) => list(values).items[offset(list(values), at)] ?? fail());
    pair(list(values), positions);
    return keep(values, list(positions).items.map((it) => (typeof it === "boolean" ? it : fail())));
  },
  slice: (values, from, to) => {
    const all = list(values);
    const [start, end] = [from, to].map((bound) => (bound === null ? undefined : Math.max(0, offset(all, bound))));
    const items = all.items.slice(start, end);
    items.forEach(spendOnCopy);
    return { items, dates: all.dates?.slice(start, end), calendar: all.calendar ?? all.dates, gaps: all.gaps };
  },
};

Object.assign(primitives, onLists);
