// The sine and the arctangent, as in src/core/angles.rs, which explains the series.

import { fail, limits, page, primitives } from "./page.js";
import { POINT, UNIT, rounded } from "./power.js";
import * as exact from "./ratio.js";
import { decode, number, spend, spendOn } from "./values.js";

/** @type {import("./types.js").Ratio} */
const PI = decode(page.pi);

primitives.sin = (angle) => {
  const { n, d } = spendOn(number(angle));
  if (exact.magnitude(angle) >= limits.angle_digits) fail();
  spend(limits.steps_for_power);
  const [whole, halfTurn, below] = [n * PI.d, PI.n * d, d * PI.d];
  const turns = exact.floor({ n: whole * 2n + halfTurn, d: halfTurn * 2n }).n;
  const rest = (whole - turns * halfTurn) * (turns % 2n ? -1n : 1n);
  const sign = rest < 0n ? -1n : 1n;
  if (rest * sign * 2n === halfTurn) return exact.ratio(sign);
  if (rest * sign * 6n === halfTurn) return exact.ratio(sign, 2n);
  if (!rest) return exact.ZERO;
  const square = (((rest << POINT) / below) ** 2n) >> POINT;
  let sum = 0n;
  for (let term = UNIT, odd = 1n; term; term = -(term * square) / (UNIT * (odd + 1n) * (odd + 2n)), odd += 2n) sum += term;
  return rounded({ n: rest * sum, d: below << POINT });
};

primitives.atan = (slope) => {
  const { n, d: b } = spendOn(number(slope));
  spend(limits.steps_for_power);
  const a = exact.size(n);
  if (!a || a === b) return exact.multiply(PI, exact.ratio(n, 4n));
  const squares = a * a + b * b;
  const y = ((a < b ? a : b) ** 2n << POINT) / squares;
  let sum = 0n;
  for (let term = UNIT, even = 2n; term; term = (((term * y) >> POINT) * even) / (even + 1n), even += 2n) sum += term;
  const [above, below] = [a * b * sum, squares << POINT];
  const angle = a < b ? { n: above, d: below } : { n: PI.n * below - 2n * above * PI.d, d: 2n * below * PI.d };
  return rounded(n < 0n ? exact.negate(angle) : angle);
};
