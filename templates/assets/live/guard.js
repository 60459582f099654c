// Works with more digits and rounds only the result, as `guarded` in src/core/eval.rs does.

import { limits, primitives } from "./page.js";
import { bitLength, significant, size } from "./ratio.js";
import { meter } from "./values.js";

/** @import {Ratio} from "./types.js" */

/** A short fraction that it all but equals, or else itself to the digits that are sure. @type {(result: Ratio) => Ratio} */
const settled = (result) => {
  let [a, b, p, lastP, q, lastQ] = [size(result.n), result.d, 1n, 0n, 0n, 1n];
  while (bitLength(p) + bitLength(q) <= limits.short_fraction_bits) {
    if (b << BigInt(limits.sure_bits) <= size(result.n) * q) return { n: result.n < 0n ? -p : p, d: q };
    [a, b, p, lastP, q, lastQ] = [b, a % b, p * (a / b) + lastP, p, q * (a / b) + lastQ, q];
  }
  return significant(result, limits.irrational_digits);
};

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
