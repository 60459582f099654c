// `for` and `scan`, as in src/core/repeat.rs.

import { fail, limits, primitives } from "./page.js";
import { isList, list, spendOnCopy } from "./values.js";

/** @import {Single, Value} from "./types.js" */

/** @type {(value: Value) => Single} */
const single = (value) => {
  if (isList(value)) fail();
  spendOnCopy(value);
  return value;
};

// `itemsFor` gives a list for each element: empty where an `if` fails, and longer before another `for`.
primitives.each = (values, itemsFor, keepsDays, keepsAll) => {
  /** @type {Single[]} */
  const items = [];
  const counts = list(values).items.map((element) => {
    const more = list(itemsFor(element)).items;
    for (const item of more) if (items.push(single(item)) > limits.items) fail("too_large");
    return more.length;
  });
  return keepsAll ? { ...values, items } : { items, dates: keepsDays ? list(values).dates?.filter((_, at) => counts[at]) : null };
};

primitives.scan = (values, start, step) => {
  let state = single(start);
  return { ...values, items: list(values).items.map((element) => (state = single(step(state, element)))) };
};
