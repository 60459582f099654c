// Powers, roots and logarithms: exact where src/core/power.rs is, and else correctly rounded.

import { onNumbers, operators } from "./evaluate.js";
import { fail, limits, primitives } from "./page.js";
import * as exact from "./ratio.js";
import { irrationalDigits, number, spend, spendOn } from "./values.js";

/** @import {Ratio} from "./types.js" */

/** Series are summed in units of 2^−POINT. Their results are left as unreduced fractions. */
export const POINT = 320n;
export const UNIT = 1n << POINT;

/** The logarithm of n / d, which lies between 1/2 and 2. @type {(n: bigint, d: bigint) => Ratio} */
const nearLogarithm = (n, d) => {
  const [above, below] = [n - d, n + d];
  const square = ((above * above) << POINT) / (below * below);
  let sum = 0n;
  for (let term = UNIT, odd = 1n; term; term = (term * square) >> POINT, odd += 2n) sum += term / odd;
  return { n: 2n * above * sum, d: below << POINT };
};

/** @type {(a: Ratio) => bigint} */
export const fixed = ({ n, d }) => (n << POINT) / d;
const LN_2 = fixed(nearLogarithm(2n, 1n));

/** @type {(a: Ratio) => Ratio} */
export const logarithm = ({ n, d }) => {
  if (n < 2n * d && d < 2n * n) return nearLogarithm(n, d);
  const twos = BigInt(exact.bitLength(n) - exact.bitLength(d));
  const rest = twos < 0n ? nearLogarithm(n << -twos, d) : nearLogarithm(n, d << twos);
  return { n: fixed(rest) + twos * LN_2, d: UNIT };
};

/** @type {(a: Ratio) => Ratio} */
export const rounded = (a) => exact.bounded(exact.significant(a, irrationalDigits()));

/** @type {(power: Ratio, digits: number) => Ratio} */
export const exponential = (power, digits) => {
  if (exact.compare(exact.abs(power), exact.ratio(limits.magnitude_bits)) > 0) fail("too_large");
  const [twos, rest] = [fixed(power) / LN_2, fixed(power) % LN_2];
  let sum = 0n;
  for (let term = UNIT, count = 1n; term; term = (term * rest) / (UNIT * count++)) sum += term;
  const result = twos < 0n ? { n: sum, d: UNIT << -twos } : { n: sum << twos, d: UNIT };
  return exact.bounded(exact.significant(result, digits));
};

/** A whole root, if there is one. @type {(whole: bigint, degree: bigint) => bigint | undefined} */
const rootOf = (whole, degree) => {
  if (whole === 1n || degree === 1n) return whole;
  if (degree >= exact.bitLength(whole)) return undefined;
  // Newton's method falls to the root, and quickly from a start just above it.
  const { n, d } = logarithm({ n: whole, d: 1n });
  let root = exact.floor(exact.multiply(exponential({ n, d: d * degree }, 20), exact.ratio(10n ** 15n + 1n, 10n ** 15n))).n + 1n;
  for (let next; (next = ((degree - 1n) * root + whole / root ** (degree - 1n)) / degree) < root; ) root = next;
  return root ** degree === whole ? root : undefined;
};

/** @type {exact.Operation} */
const raise = (base, exponent) => {
  const { n: times, d: degree } = exponent;
  if (!times || base.n === base.d) return exact.ONE;
  if (!base.n) return times < 0n ? fail("divides_by_zero") : exact.ZERO;
  if (base.n < 0n) {
    const size = degree % 2n ? raise(exact.abs(base), exponent) : fail();
    return times % 2n ? exact.negate(size) : size;
  }
  const below = rootOf(base.d, degree);
  const above = below && rootOf(base.n, degree);
  const count = exact.size(times);
  if (above && BigInt(exact.bits({ n: above, d: below }) - 1) * count <= 2 * limits.denominator_bits) {
    const [n, d] = times < 0n ? [below, above] : [above, below];
    return exact.bounded({ n: n ** count, d: d ** count });
  }
  const { n, d } = logarithm(base);
  return exponential({ n: n * times, d: d * degree }, above ? limits.long_digits : irrationalDigits());
};

/** @type {exact.Operation} */
const power = (base, exponent) => {
  if (exponent.d > 1n || exact.size(exponent.n) > 16n) spend(limits.steps_for_power + exact.bits(base) ** 2 / 1024);
  return spendOn(raise(base, exponent));
};

operators["^"] = onNumbers(power);
primitives.sqrt = (x) => power(number(x), exact.ratio(1, 2n));
primitives.exp = (x) => {
  spend(limits.steps_for_power);
  return exponential(number(x), irrationalDigits());
};
primitives.ln = (x) => {
  spend(limits.steps_for_logarithm);
  return number(x).n > 0n ? rounded(logarithm(number(x))) : fail();
};
