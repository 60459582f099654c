// Spells a day as the author spelt another. src/data/day_spelling.rs has taken that one apart.

import { ending, ordinal } from "./forms.js";
import { primitives } from "./page.js";

/** @import {Figure} from "./types.js" */

const { lang } = document.documentElement;

primitives.spell = (/** @type {string} */ value, /** @type {Required<Figure>["day"]} */ { parts, padded }) => {
  const [year, month, day] = value.split("-");
  const digits = (/** @type {string} */ two) => (padded ? two : `${+two}`);
  /** Beside a day, some languages decline the month's name. @type {(type: "month" | "weekday", old: string, isShort: boolean) => string} */
  const name = (type, old, isShort) => {
    const format = new Intl.DateTimeFormat(lang || "en", { [type]: isShort ? "short" : "long", day: "numeric", timeZone: "UTC" });
    const text = format.formatToParts(new Date(value)).find((it) => it.type === type)?.value.replace(/\.$/, "") ?? "";
    return /^\p{Lu}/u.test(old) ? text[0].toUpperCase() + text.slice(1) : text;
  };
  /** @type {Record<string, (old: string, isShort: boolean) => string>} */
  const writers = {
    day: () => digits(day),
    day_name: (old) => ordinal(+day, /^[A-Z]/.test(old)),
    ending: (old) => (lang.startsWith("en") ? ending(+day) : +day === 1 ? old : ""),
    month: () => digits(month),
    month_name: (old, isShort) => name("month", old, isShort),
    weekday: (old, isShort) => name("weekday", old, isShort),
    year: (old) => year.slice(-old.length),
  };
  return parts.map(({ kind, text, short }) => writers[kind]?.(text, short) ?? text).join("");
};
