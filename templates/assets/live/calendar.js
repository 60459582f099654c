// The primitives on single days, as in src/core/calendar.rs.

import { fail, primitives } from "./page.js";
import { ratio } from "./ratio.js";
import { day, number } from "./values.js";

/** @import {Value} from "./types.js" */

const DAY = 86_400_000;

/** @type {(value: Value) => number} */
const whole = (value) => (number(value).d > 1n ? fail() : Number(number(value).n));
/** @type {(time: number) => string} */
const written = (time) => day(new Date(time).toJSON()?.slice(0, 10) ?? fail());

primitives.add_days = (from, days) => written(Date.parse(day(from)) + whole(days) * DAY);

primitives.add_months = (from, months) => {
  const date = new Date(day(from));
  const ofMonth = date.getUTCDate();
  // Day 0 of a month is the last of the month before.
  date.setUTCMonth(date.getUTCMonth() + whole(months) + 1, 0);
  return written(date.setUTCDate(Math.min(ofMonth, date.getUTCDate())));
};

primitives.days_between = (from, to) => ratio((Date.parse(day(to)) - Date.parse(day(from))) / DAY);
primitives.year = (of) => ratio(parseInt(day(of)));
