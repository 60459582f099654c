// Evaluates exported formulas as src/core/eval.rs and operators.rs do.

import { Fault, fail, limits, page, primitives } from "./page.js";
import * as exact from "./ratio.js";
import { broadcast, day, decode, isList, isNumber, isRate, items, list, number, spend, spendOn } from "./values.js";

/** @import {Callable, Formula, Primitive, Ratio, Value} from "./types.js" */

/** @type {(value: Value) => boolean} */
const truth = (value) => (typeof value === "boolean" ? value : fail());

/** @type {(value: Value, percent: boolean) => any} */
const asRate = (value, percent) => {
  if (isList(value)) return { ...value, items: value.items.map((item) => asRate(item, percent)) };
  return isNumber(value) ? { ...value, percent } : value;
};

/** @type {(work: (a: Ratio, b: Ratio) => any) => Primitive} */
export const onNumbers = (work) => (left, right) => {
  const [a, b] = [number(left), number(right)];
  spendOn(exact.bits(a) > exact.bits(b) ? a : b);
  return work(a, b);
};

/** @type {(work: exact.Operation, givesRate: (a: Ratio, b: Ratio) => boolean) => Primitive} */
const arithmetic = (work, givesRate) => onNumbers((a, b) => asRate(exact.bounded(work(a, b)), givesRate(a, b)));
/** @type {(a: Ratio, b: Ratio) => boolean} */
const bothRates = (a, b) => (isRate(a) && (isRate(b) || !b.n)) || (isRate(b) && !a.n);
/** @type {Primitive} */
const equal = (a, b) => (typeof a !== typeof b ? fail() : isNumber(a) ? !exact.compare(a, number(b)) : a === b);

/** @type {(a: Value, b: Value) => any} */
const order = (a, b) => (typeof a === "string" ? Date.parse(day(a)) - Date.parse(day(b)) : onNumbers(exact.compare)(a, b));

/** Each goes element by element. @type {Record<string, Primitive>} */
export const operators = {
  "+": arithmetic(exact.add, bothRates),
  "-": arithmetic(exact.subtract, bothRates),
  "*": arithmetic(exact.multiply, (a, b) => isRate(a) && isRate(b)),
  "*%": arithmetic(exact.multiply, () => true),
  "/": arithmetic(exact.divide, (a, b) => isRate(a) && !isRate(b)),
  "<": (a, b) => order(a, b) < 0,
  "<=": (a, b) => order(a, b) <= 0,
  ">": (a, b) => order(a, b) > 0,
  ">=": (a, b) => order(a, b) >= 0,
  "==": equal,
  "!=": (a, b) => !equal(a, b),
  "%": (a) => asRate(exact.bounded(exact.shift(number(a), -2)), true),
  negate: (a) => exact.negate(number(a)),
  not: (a) => !truth(a),
  and: (a, b) => [a, b].map(truth).every(Boolean),
  or: (a, b) => [a, b].map(truth).some(Boolean),
  if: (test, a, b) => (truth(test) ? a : b),
};

primitives.undefined = (reason) => {
  throw typeof reason === "string" ? new Fault(reason) : fail();
};
primitives.abs = (x) => exact.abs(number(x));
primitives.floor = (x) => exact.floor(number(x));
primitives.round = (x, places = exact.ZERO) => {
  const { n, d } = number(places);
  if (d > 1n) fail();
  if (exact.size(n) > limits.digits) fail("too_large");
  spend(Number(exact.size(n)) / 8);
  return asRate(spendOn(exact.round(number(x), Number(n), page.rounding)), isRate(x));
};

/** @type {(formula: Formula, functions: Callable[], lookup: (position: number) => Value) => Value} */
export const evaluate = (formula, functions, lookup) => {
  /** @type {(formula: Formula, frame: Record<string, Value>, depth: number) => any} */
  const run = ([kind, ...rest], frame, depth) => {
    if (depth > limits.depth) fail("too_large");
    spend(1);
    const inner = (/** @type {Formula} */ operand) => operand && run(operand, frame, depth + 1);
    if (kind === "literal") return decode(rest[0]);
    if (kind === "value") return lookup(rest[0]);
    if (kind === "argument") return frame[rest[0]];
    if (kind === "->") {
      return (/** @type {Value[]} */ ...row) =>
        run(rest[1], { ...frame, ...Object.fromEntries(row.map((value, at) => [rest[0][at], value])) }, depth + 1);
    }
    if (kind === "list") return { items: rest.map(inner).map((item) => (isList(item) ? fail() : item)) };
    if (kind === "call") {
      const { name, shapes, percent, guarded, body } = functions[rest[0]];
      const values = rest.slice(1).map(inner);
      values.forEach((value, at) => shapes[at] === "list" && list(value));
      /** @type {Primitive} */
      const once = (...row) => {
        const work = () => (body ? run(body, Object(row), depth + 1) : primitives[name](...row));
        const result = guarded ? primitives.guard(work) : work();
        return percent === null ? result : asRate(result, percent === "first" ? items(row[0]).some(isRate) : percent);
      };
      return broadcast(values, once, (at) => shapes[at] === "one");
    }
    const first = inner(rest[0]);
    if (first === (kind === "or") && (kind === "or" || kind === "and")) return first;
    if (kind === "if") {
      if (!isList(first)) return inner(rest[truth(first) ? 1 : 2]);
      const branches = [true, false].map((test, at) => first.items.includes(test) && inner(rest[at + 1]));
      return broadcast([first, ...branches], operators.if);
    }
    const values = [first, ...rest.slice(1).map(inner)];
    return operators[kind] ? broadcast(values, operators[kind]) : primitives[kind](...values);
  };
  return run(formula, {}, 1);
};
