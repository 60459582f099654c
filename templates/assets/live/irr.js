// The internal rate of return, step for step as in src/core/irr.rs, which explains the method.
// An interval is the numbers between start / 2^bits and the next such fraction.

import { fail, limits, primitives } from "./page.js";
import * as exact from "./ratio.js";
import { irrationalDigits, list, number, spend } from "./values.js";

/** @import {Ratio} from "./types.js" */
/** @typedef {{start: bigint, bits: bigint}} Interval */
/** @typedef {Ratio | Interval & {isNegativeBelow: boolean}} Root */

const WHOLE = { start: 0n, bits: 0n };

/** @type {(interval: Interval, upper: boolean) => Interval} */
const half = ({ start, bits }, upper) => ({ start: start * 2n + BigInt(upper), bits: bits + 1n });
/** @type {(interval: Interval, upper: boolean) => Ratio} */
const end = ({ start, bits }, upper) => exact.ratio(start + BigInt(upper), 1n << bits);

/** The fraction with the smallest denominator strictly within an interval. @type {(interval: Interval) => Ratio} */
const simplest = ({ start, bits }) => {
  let [a, b, c, d] = [start, 1n << bits, start + 1n, 1n << bits];
  let [p, q, lastP, lastQ] = [1n, 0n, 0n, 1n];
  for (;;) {
    const whole = a / b;
    if ((whole + 1n) * d < c) return { n: p * (whole + 1n) + lastP, d: q * (whole + 1n) + lastQ };
    [p, q, lastP, lastQ] = [p * whole + lastP, q * whole + lastQ, p, q];
    [a, b, c, d] = [d, c - whole * d, b, a - whole * b];
  }
};

/** @type {(coefficients: bigint[]) => number} */
const signChanges = (coefficients) => {
  const signs = coefficients.filter(Boolean).map((it) => it < 0n);
  return signs.filter((sign, at) => at && sign !== signs[at - 1]).length;
};

/** @type {(polynomial: bigint[], passes: number, extraBits: number) => void} */
const pay = (polynomial, passes, extraBits) => {
  const longest = polynomial.reduce((most, it) => Math.max(most, exact.bitLength(it)), 0);
  spend((polynomial.length * passes * (1 + ((longest + extraBits) >> 9))) / 2 + 1);
};

/** p(x + 1). @type {(polynomial: bigint[]) => bigint[]} */
const shifted = ([...polynomial]) => {
  const count = polynomial.length;
  pay(polynomial, (count >> 3) + 1, count);
  for (let done = 1; done < count; done++) {
    for (let at = count - 1; at >= done; at--) polynomial[at - 1] += polynomial[at];
  }
  return polynomial;
};

/** The polynomial divided by (dx − n), if n / d is a root. @type {(polynomial: bigint[], root: Ratio) => bigint[] | undefined} */
const withoutRoot = (polynomial, { n, d }) => {
  pay(polynomial, 1, 0);
  const quotient = [];
  let carry = 0n;
  for (const coefficient of polynomial.slice(1).reverse()) {
    if ((coefficient + carry) % d) return undefined;
    const next = (coefficient + carry) / d;
    quotient.push(next);
    carry = next * n;
  }
  return carry + polynomial[0] ? undefined : quotient.reverse();
};

/** The roots between 0 and 1. @type {(polynomial: bigint[]) => Root[]} */
const isolate = (polynomial) => {
  let sum = 0n;
  const changes = signChanges(polynomial.map((it) => (sum += it)));
  if (changes < 2) return changes ? [{ ...WHOLE, isNegativeBelow: polynomial[0] < 0n }] : [];
  /** @type {Root[]} */
  const roots = [];
  const pending = [{ stretched: polynomial, interval: WHOLE }];
  for (let next; (next = pending.pop()); ) {
    const { stretched, interval } = next;
    const count = signChanges(shifted(stretched.toReversed()));
    if (count === 1) roots.push({ ...interval, isNegativeBelow: (stretched.find(Boolean) ?? 0n) < 0n });
    if (count < 2) continue;
    if (Number(interval.bits) === limits.halvings) {
      roots.push(withoutRoot(polynomial, simplest(interval)) ? simplest(interval) : fail("no_single_rate"));
      continue;
    }
    const lower = stretched.map((it, at) => it << BigInt(stretched.length - 1 - at));
    const upper = shifted(lower);
    if (!upper[0]) roots.push(end(half(interval, true), false));
    pending.push({ stretched: lower, interval: half(interval, false) }, { stretched: upper, interval: half(interval, true) });
  }
  return roots;
};

/** The root, and whether it is exact. @type {(polynomial: bigint[], root: Root) => [Ratio, boolean]} */
const narrow = (polynomial, root) => {
  if ("n" in root) return [root, true];
  /** @type {Interval} */
  let interval = root;
  while (Math.min(...[(1n << interval.bits) - interval.start, interval.start].map(exact.bitLength)) < limits.known_bits) {
    const middle = half(interval, true);
    pay(polynomial, 1, Number(middle.bits));
    const places = middle.bits + BigInt(2 * limits.known_bits);
    const value = polynomial.reduceRight((sum, it) => ((sum * middle.start) >> middle.bits) + (it << places), 0n);
    if (!value) return [end(middle, false), !!withoutRoot(polynomial, end(middle, false))];
    interval = half(interval, value < 0n === root.isNegativeBelow);
  }
  const found = [simplest(interval), end(interval, false), end(interval, true)].find((it) => withoutRoot(polynomial, it));
  return [found ?? end(interval, false), !!found];
};

primitives.irr = (values) => {
  const flows = list(values).items.map(number);
  let common = 1n;
  for (const { d } of flows) {
    common = (common / exact.gcd(common, d)) * d;
    spend(2 + exact.bitLength(common) / 8);
  }
  const whole = flows.map(({ n, d }) => n * (common / d));
  let forward = whole.slice(whole.findIndex(Boolean), whole.findLastIndex(Boolean) + 1);
  if (!signChanges(forward)) fail("no_single_rate");
  /** @type {Ratio[]} */
  let rates = [];
  for (let rest; (rest = withoutRoot(forward, exact.ONE)); ) [forward, rates] = [rest, [exact.ZERO]];
  for (const polynomial of [forward.toReversed(), forward]) {
    for (const [root, isExact] of isolate(polynomial).map((it) => narrow(polynomial, it))) {
      const rate = exact.subtract(polynomial === forward ? exact.divide(exact.ONE, root) : root, exact.ONE);
      rates.push(exact.bounded(isExact ? rate : exact.significant(rate, irrationalDigits())));
    }
  }
  return rates.length === 1 ? { ...rates[0], percent: true } : fail("no_single_rate");
};
