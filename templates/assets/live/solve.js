// Finds where a formula is zero, step for step as in src/core/solve.rs, which explains the method.

import { fail, limits, primitives } from "./page.js";
import { ZERO, abs, add, compare, divide, multiply, ratio, shift, significant, subtract } from "./ratio.js";
import { isRate, meter, number, spend } from "./values.js";

/** @import {Ratio} from "./types.js" */
/** @typedef {{x: Ratio, y: Ratio}} Point */

/** @type {(a: Ratio, b: Ratio) => Ratio} */
const middle = (a, b) => divide(add(a, b), ratio(2));
/** @type {(...numbers: Ratio[]) => Ratio[]} */
const sorted = (...numbers) => numbers.sort(compare);

/** @type {(point: (x: Ratio) => Point, ends: Point[], span: Ratio) => Point[]} */
const narrow = (point, ends, span) => {
  const weights = ends.map((end) => end.y);
  for (let lastMoved, goal = span, slowSteps = 0; ; ) {
    const [a, b] = ends.map((end) => end.x);
    const width = subtract(b, a);
    const least = sorted(shift(abs(a), -55), shift(abs(b), -55), shift(span, -200))[2];
    if (compare(width, add(least, least)) <= 0) return ends;
    slowSteps++;
    if (compare(width, goal) <= 0) [goal, slowSteps] = [middle(width, ZERO), 0];
    const crossing = () => add(a, multiply(divide(weights[0], subtract(weights[0], weights[1])), width));
    const x = slowSteps < 3 ? sorted(add(a, least), crossing(), subtract(b, least))[1] : middle(a, b);
    const next = point(significant(x, limits.long_digits));
    if (!next.y.n) return [next, next];
    const moved = +(next.y.n < 0n !== ends[0].y.n < 0n);
    if (lastMoved === moved) weights[1 - moved] = middle(weights[1 - moved], ZERO);
    [lastMoved, weights[moved], ends[moved]] = [moved, next.y, next];
  }
};

primitives.solve = (formula, ...given) => {
  const [[low, high], near] = [sorted(number(given[0]), number(given[1])), given[2] && number(given[2])];
  const [span, percent] = [subtract(high, low), given.some(isRate)];
  /** @type {(x: Ratio) => Point} */
  const point = (x) => {
    spend(limits.steps_for_logarithm);
    return { x, y: significant(number(formula({ ...x, percent })), limits.long_digits) };
  };
  meter.isRounded = true;
  const xs = Array.from({ length: limits.solve_parts + 1 }, (_, at) => add(low, multiply(span, ratio(at, BigInt(limits.solve_parts)))));
  for (let parts = BigInt(limits.solve_parts), halvings = 0n; near && halvings < 8n; halvings++) {
    const reach = divide(span, ratio(parts << halvings));
    xs.push(...[subtract(near, reach), near, add(near, reach)].filter((x) => compare(low, x) <= 0 && compare(x, high) <= 0));
  }
  const all = sorted(...xs, low.n < 0n && high.n > 0n ? ZERO : low);
  const points = all.filter((x, at) => !at || compare(x, all[at - 1])).map(point);
  const places = points.flatMap((a, at) => (!a.y.n ? [[a, a]] : a.y.n * (points[at + 1]?.y.n ?? 0n) < 0n ? [[a, points[at + 1]]] : []));
  if (!places.length || (places.length > 1 && !near)) fail();
  const distance = (/** @type {Point[]} */ [a, b]) => abs(subtract(middle(a.x, b.x), near));
  const [place] = places.sort((a, b) => compare(distance(a), distance(b)));
  const digits = place[0].y.n ? 40 : 12;
  const [a, b] = narrow(point, place, span);
  const [miss, reach] = [sorted(abs(a.y), abs(b.y))[1], shift(a.x.n ? abs(a.x) : span, -digits)];
  for (const x of [subtract(a.x, reach), add(a.x, reach)]) {
    if (compare(low, x) <= 0 && compare(x, high) <= 0 && compare(abs(point(x).y), shift(miss, 3)) <= 0) fail();
  }
  return { ...a.x, percent };
};
