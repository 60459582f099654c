// The primitives on dated series, as in src/core/dated.rs. Days are written 2020-03-23, and so sort as text.

import { fail, primitives } from "./page.js";
import { list, spendOnCopy } from "./values.js";

/** @import {List, Value} from "./types.js" */

/** @type {(series: Value) => string[]} */
const datesOf = (series) => list(series).dates ?? fail();

/** @type {(value: Value) => string} */
const day = (value) => (typeof value === "string" && new Date(value).toJSON()?.slice(0, 10) === value ? value : fail());

/** @type {(series: Value, isWanted: (date: string, position: number, dates: string[]) => boolean) => List} */
const keep = (series, isWanted) => {
  const wanted = datesOf(series).map(isWanted);
  const items = list(series).items.filter((_, position) => wanted[position]);
  items.forEach(spendOnCopy);
  return { items, dates: datesOf(series).filter((_, position) => wanted[position]) };
};

primitives.at = (series, when) => {
  const last = day(when);
  return list(series).items[datesOf(series).findLastIndex((date) => date <= last)] ?? fail();
};

primitives.between = (series, from, to) => {
  const [first, last] = [from, to].map(day);
  const window = keep(series, (date) => first <= date && date <= last);
  return window.items.length ? window : fail();
};

primitives.monthly = (series) => keep(series, (date, at, dates) => !dates[at + 1]?.startsWith(date.slice(0, -2)));

primitives.on_dates_of = (series, other) => {
  const days = new Set(datesOf(other));
  return keep(series, (date) => days.has(date));
};

primitives.undated = (series) => {
  list(series).items.forEach(spendOnCopy);
  return { items: list(series).items };
};
