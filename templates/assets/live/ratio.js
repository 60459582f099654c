// Exact rational numbers, rounded and bounded as in src/core/number.rs and power.rs.

import { fail, limits } from "./page.js";

/** @import {Ratio} from "./types.js" */
/** @typedef {(a: Ratio, b: Ratio) => Ratio} Operation */

/** @type {(n: bigint) => bigint} */
export const size = (n) => (n < 0n ? -n : n);

/** @type {(a: bigint, b: bigint) => bigint} */
export const gcd = (a, b) => {
  while (b) [a, b] = [b, a % b];
  return size(a);
};

/** @type {(n: bigint | number, d?: bigint) => Ratio} */
export const ratio = (n, d = 1n) => {
  const common = gcd(BigInt(n), d);
  return { n: BigInt(n) / common, d: d / common };
};

export const ZERO = ratio(0);
export const ONE = ratio(1);

// Cancelling first keeps each gcd cheap when only one of the numbers is long.
/** @type {Operation} */
export const add = (a, b) => {
  const shared = gcd(a.d, b.d);
  const n = a.n * (b.d / shared) + b.n * (a.d / shared);
  const common = gcd(n, shared);
  return { n: n / common, d: (a.d / shared) * (b.d / common) };
};
/** @type {Operation} */
export const multiply = (a, b) => {
  const [x, y] = [gcd(a.n, b.d), gcd(b.n, a.d)];
  return { n: (a.n / x) * (b.n / y), d: (a.d / y) * (b.d / x) };
};
/** @type {Operation} */
export const subtract = (a, b) => add(a, negate(b));
/** @type {Operation} */
export const divide = (a, b) => (b.n ? multiply(a, { n: b.n < 0n ? -b.d : b.d, d: size(b.n) }) : fail("divides_by_zero"));
/** @type {(a: Ratio) => Ratio} */
export const negate = (a) => ({ ...a, n: -a.n });
/** @type {(a: Ratio) => Ratio} */
export const abs = (a) => ({ ...a, n: size(a.n) });
/** @type {(a: Ratio) => Ratio} */
export const floor = ({ n, d }) => ratio(n / d - (n % d < 0n ? 1n : 0n));
/** @type {(a: Ratio, b: Ratio) => number} */
export const compare = (a, b) => Math.sign(Number(a.n * b.d - b.n * a.d));

/** @type {(power: number) => Ratio} */
const ten = (power) => (power < 0 ? { n: 1n, d: 10n ** BigInt(-power) } : ratio(10n ** BigInt(power)));
/** @type {(a: Ratio, power: number) => Ratio} */
export const shift = (a, power) => multiply(a, ten(power));

/** @type {(a: Ratio, places: number, rounding?: string) => Ratio} */
export const round = (a, places, rounding) => {
  const scale = ten(places);
  const [n, d] = [size(a.n) * scale.n, a.d * scale.d];
  const [units, twice] = [n / d, (n % d) * 2n];
  const up = twice === d ? rounding !== "half-even" || units % 2n : twice > d;
  return shift(ratio((up ? units + 1n : units) * (a.n < 0n ? -1n : 1n)), -places);
};

/** @type {(n: bigint) => number} */
export const bitLength = (n) => {
  if (size(n) < 2 ** 32) return 32 - Math.clz32(Number(size(n)));
  const hex = size(n).toString(16);
  return hex.length * 4 + 28 - Math.clz32(parseInt(hex[0], 16));
};
/** @type {(a: Ratio) => number} */
export const bits = (a) => Math.max(bitLength(a.n), bitLength(a.d));

/** The power of ten of the first digit. @type {(a: Ratio) => number} */
export const magnitude = (a) => {
  const estimate = `${size(a.n)}`.length - `${a.d}`.length;
  return a.n ? estimate - +(compare(abs(a), ten(estimate)) < 0) : 0;
};

/** @type {(a: Ratio, digits: number) => Ratio} */
export const significant = (a, digits) => round(a, digits - 1 - magnitude(a));

/** @type {(a: Ratio) => Ratio} */
export const bounded = (a) => {
  const below = bitLength(a.d);
  if (Math.abs(bitLength(a.n) - below) > limits.magnitude_bits) fail("too_large");
  return below > limits.denominator_bits ? significant(a, limits.long_digits) : a;
};

/** How many decimals write it exactly, if any do. @type {(a: Ratio) => number | undefined} */
export const exactPlaces = ({ d }) => {
  let places = 0;
  for (let factor; (factor = gcd(d, 10n)) > 1n; places++) d /= factor;
  return d === 1n ? places : undefined;
};
