// Works with more digits and rounds only the result, as `guarded` in src/core/eval.rs does.

import { limits, primitives } from "./page.js";
import { bitLength, significant, size } from "./ratio.js";
import { isNumber, meter } from "./values.js";

/** @import {Ratio} from "./types.js" */

/** The fraction of at most `mostBits` that it equals to `sureBits`. @type {(result: Ratio, sureBits: number, mostBits: number) => Ratio | undefined} */
const nearly = (result, sureBits, mostBits) => {
  let [a, b, p, lastP, q, lastQ] = [size(result.n), result.d, 1n, 0n, 0n, 1n];
  while (bitLength(p) + bitLength(q) <= mostBits) {
    if (b << BigInt(sureBits) <= size(result.n) * q) return { n: result.n < 0n ? -p : p, d: q };
    [a, b, p, lastP, q, lastQ] = [b, a % b, p * (a / b) + lastP, p, q * (a / b) + lastQ, q];
  }
  return undefined;
};

/** @type {(result: Ratio) => Ratio} */
const settled = (result) => nearly(result, limits.sure_bits, limits.short_fraction_bits) ?? significant(result, limits.irrational_digits);

// The build marks each operator of the author's that may follow a rounded step.
primitives.plain = (result) =>
  isNumber(result) && !meter.isGuarded ? { ...result, ...nearly(result, limits.rough_bits, limits.plain_fraction_bits) } : result;

primitives.guard = (work) => {
  if (meter.isGuarded) return work();
  [meter.isGuarded, meter.isRounded] = [true, false];
  try {
    const result = work();
    return meter.isRounded ? { ...result, ...settled(result) } : result;
  } finally {
    meter.isGuarded = false;
  }
};
