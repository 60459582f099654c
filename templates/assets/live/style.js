// Writes figures as src/figure/style.rs and src/render/interactive/look.rs do.

import { forms, limits, page, say } from "./page.js";
import { abs, compare, exactPlaces, magnitude, negate, round, shift } from "./ratio.js";
import { isNumber, isRate, items } from "./values.js";

/** @import {Look, Ratio, Single, Value} from "./types.js" */
/** @import {Model} from "./model.js" */

/** @type {(size: Ratio, style: Look) => string} */
export const writeDecimal = (size, style) => {
  const { places } = style;
  const digits = `${round(shift(size, places), 0, page.rounding).n}`.padStart(places + 1, "0");
  const whole = [...digits.slice(0, digits.length - places)].map((digit, at, { length }) => {
    const left = length - at;
    return at && (style.indian ? left > 2 && left % 2 : left % 3 === 0) ? style.group + digit : digit;
  });
  const before = style.bare_point && places && `${whole}` === "0" ? "" : whole.join("");
  const text = places ? before + style.decimal + digits.slice(-places) : before;
  return text.replace(/\d/g, (digit) => String.fromCodePoint(+digit + Number(style.zero.codePointAt(0))));
};

/** @type {(value: Single, style: Look) => string} */
export const write = (value, style) => {
  if (!isNumber(value)) return typeof value === "string" ? value : say(value ? "yes" : "no");
  const { prefix, form } = style;
  const suffix = (!style.places && value.d === 1n && abs(value).n === 1n && style.singular) || style.suffix;
  const size = shift(abs(value), -style.exponent);
  const body = forms[form.kind]?.(size, style) ?? writeDecimal(size, style);
  const isZero = !value.n || [...body].every((letter) => `${style.zero}.,`.includes(letter));
  const minus = /^[a-z]/i.test(body) ? "minus " : style.minus;
  if (!isZero && value.n < 0n && style.parentheses) return `(${prefix}${body}${suffix})`;
  const sign = isZero ? "" : value.n < 0n ? minus : style.plus ? "+" : "";
  return (style.sign_after_prefix ? prefix + sign : sign + prefix) + body + suffix;
};

/** The one style that suits all of these values. @type {(look: Look, values: Single[]) => Look} */
export const settle = (look, values) => {
  const style = { ...look, ...(look.adapts && values.some(isRate) && { exponent: -2, [look.percent_first ? "prefix" : "suffix"]: "%" }) };
  for (const number of look.digits === "fixed" ? [] : values.filter(isNumber)) {
    const written = shift(number, -style.exponent);
    const [exact = Infinity, enough] = [exactPlaces(written), Math.max(2, 3 - magnitude(written))];
    const isKept = exact <= enough + 2 || (look.digits === "exact" && exact < Infinity);
    style.places = Math.max(style.places, isKept ? exact : enough);
  }
  if (style.places === 1 && !look.places && !style.exponent && style.prefix) style.places = 2;
  return style;
};

/** @type {(values: Single[], look: Look) => string[]} */
export const cells = (values, look) => {
  const style = settle(look, values);
  return values.map((value) => write(value, style));
};

/** A value or a list as one text. @type {(value: Value, look: Look) => string} */
export const show = (value, look) => {
  const all = cells(items(value), look);
  const parts = all.length > limits.items_shown ? [all.slice(0, 3), all.slice(-2)] : [all];
  return parts.map((part) => part.join(page.separator)).join(" … ");
};

/** @type {(value: Value, look: Look) => boolean} */
export const isRounded = (value, look) => {
  const { places, exponent, form } = settle(look, items(value));
  const power = (/** @type {Ratio} */ number) => (form.kind === "scientific" ? magnitude(number) : exponent);
  return items(value).some((it) => isNumber(it) && compare(round(it, places - power(it)), it));
};

/**
 * A look in which a value does not read as zero, nor as a value that gets another verdict.
 * @type {(value: Value, look: Look, shown: {value: number, verdicts?: number[]}, model: Model) => Look}
 */
export const enough = (value, look, { value: at, verdicts = [] }, model) => {
  if (!isNumber(value) || look.form.kind !== "decimal") return look;
  const [kind, operand] = model.exported.formulas[at];
  // A pin on `-drop` gives the size of `drop`.
  const isSize = kind === "negate" && operand[0] === "value";
  /** @type {(rounded: Ratio) => boolean} */
  const holds = (rounded) => {
    const given = [...model.inputs];
    given[isSize ? operand[1] : at] = { ...(isSize ? negate(rounded) : rounded), percent: value.percent };
    const results = verdicts.length ? model.compute(given) : [];
    return verdicts.every((it) => results[it] === model.results[it] || typeof model.results[it] === "object");
  };
  const { places: least, exponent } = settle(look, [value]);
  for (let places = least; places <= least + limits.more_places; places++) {
    const rounded = round(value, places - exponent, page.rounding);
    if (!compare(rounded, value) || (rounded.n && holds(rounded))) return places > least ? { ...look, places } : look;
  }
  return look;
};
