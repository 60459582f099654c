// The loops behind the distributions, as in src/core/chance.rs, which explains them.

import { fail, limits, page, primitives } from "./page.js";
import { POINT, UNIT, exponential, fixed, logarithm, rounded } from "./power.js";
import { ZERO, add, size } from "./ratio.js";
import { decode, number, spend, spendOn } from "./values.js";

/** @import {Ratio} from "./types.js" */

const PI = decode(page.pi);
const LN_SCALE = fixed(logarithm(add(PI, PI))) / 2n;

/** @type {(z: bigint) => Ratio} */
const tail = (z) => {
  const [whole, square] = [z >> POINT, (z * z) >> POINT];
  if (whole >= 135n) return ZERO;
  const { n, d } = exponential({ n: -LN_SCALE - square / 2n, d: UNIT }, 80);
  if (whole >= 6n) {
    let divisor = z;
    for (let count = 60n + 6400n / whole ** 2n; count; count--) divisor = z + (count << (2n * POINT)) / divisor;
    return { n: n << POINT, d: d * divisor };
  }
  let sum = 0n;
  for (let term = z, odd = 3n; term; term = ((term * square) >> POINT) / odd, odd += 2n) sum += term;
  return { n: (d << (POINT - 1n)) - n * sum, d: d << POINT };
};

primitives._normal = (z) => {
  spend(2 * limits.steps_for_power);
  const { n, d } = tail(size(fixed(spendOn(number(z)))));
  return rounded({ n: z.n < 0n ? n : d - n, d });
};

primitives._beta_fraction = (...given) => {
  const [x, a, b] = given.map(number).map(fixed);
  /** @type {(above: bigint, below: bigint) => bigint} */
  const over = (above, below) => above / (below || fail());
  let [total, c, d] = [UNIT, UNIT, 0n];
  for (let count = 1n, quietSteps = 0; quietSteps < 2; count++) {
    spend(limits.steps_for_logarithm / 4);
    const [m, n] = [UNIT * (count / 2n), a + UNIT * count];
    const term = over((count % 2n ? -(a + m) * (a + b + m) : m * (b - m)) * x, (n - UNIT) * n);
    d = over(UNIT << POINT, UNIT + ((term * d) >> POINT));
    c = UNIT + over(term << POINT, c);
    const change = (c * d) >> POINT;
    total = (total * change) >> POINT;
    quietSteps = size(change - UNIT) >> (POINT - 215n) ? 0 : quietSteps + 1;
  }
  return rounded({ n: over(UNIT << POINT, total), d: UNIT });
};
