// The primitives on dated series, as in src/core/dated.rs.

import { keep } from "./lists.js";
import { fail, primitives } from "./page.js";
import { day, list, spendOnCopy } from "./values.js";

/** @import {List, Value} from "./types.js" */

/** @type {(series: Value) => string[]} */
const datesOf = (series) => list(series).dates ?? fail();

/** @type {(series: Value, isWanted: (date: string, position: number, dates: string[]) => boolean) => List} */
const onDays = (series, isWanted) => keep(list(series), datesOf(series).map(isWanted));

primitives.at = (series, when) => {
  const last = day(when);
  return list(series).items[datesOf(series).findLastIndex((date) => date <= last)] ?? fail();
};

primitives.between = (series, from, to) => {
  const [first, last] = [from, to].map(day);
  const window = onDays(series, (date) => first <= date && date <= last);
  return window.items.length ? window : fail();
};

primitives.monthly = (series) => onDays(series, (date, at, dates) => !dates[at + 1]?.startsWith(date.slice(0, -2)));

primitives.on_dates_of = (series, other) => {
  const days = new Set(datesOf(other));
  return onDays(series, (date) => days.has(date));
};

primitives.dates = (series) => ({ ...series, items: datesOf(series) });

primitives.undated = (series) => {
  list(series).items.forEach(spendOnCopy);
  return { items: list(series).items };
};
