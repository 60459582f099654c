// Reads a typed answer: a number, and the words of its scale and unit.

import { decimal, plain } from "../digits.js";

/** @import {Answer, Meaning, Ratio, Reading, Sheet} from "./types.js" */

/** @type {Sheet} */
export const sheet = JSON.parse(document.querySelector("script[data-exercises]")?.textContent ?? "");

const LONGEST = 200;

/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const times = ([a, b], [c, d]) => [a * c, b * d];
/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const over = (a, [c, d]) => times(a, [d, c]);
/** @type {(a: Ratio, b: Ratio) => Ratio} */
export const less = ([a, b], [c, d]) => [a * d - c * b, b * d];
/** @type {(power: number) => Ratio} */
export const ten = (power) => (power < 0 ? [1n, 10n ** BigInt(-power)] : [10n ** BigInt(power), 1n]);

/** @type {(text: string) => Ratio} */
export const sent = (text) => {
  const [above, below = 1] = text.split("/");
  return times([BigInt(above.replace(".", "")), BigInt(below)], ten(-(above.split(".")[1]?.length ?? 0)));
};

/** For words. @type {(text: string) => string} */
export const folded = (text) => plain(text).toLowerCase().replace(/[-, ]+/g, " ").replace(/\.$/, "");

/** `1,250.5`, `1.5e3`, `1.5 × 10^3`, `100/3` or `33 1/3`. @type {(text: string) => Ratio | undefined} */
const size = (text) => {
  const [, whole = 0, above, below] = text.match(/^(?:(\d+) )?([^/⁄ ]+) ?[/⁄] ?([^/⁄]+)$/) ?? [];
  if (above) {
    const [a, b] = [size(above), size(below)];
    return a && b?.[0] ? less(over(a, b), [-BigInt(whole), 1n]) : undefined;
  }
  const [digits, power = 0] = text.split(/e| ?[×x*·] ?10\^/i);
  const read = decimal(digits, sheet.decimal);
  return read && times([read[0], 1n], ten(+power - read[1]));
};

/**
 * What a run of words multiplies by, and its kind.
 * @type {(text: string, reading: Reading) => {factor: Ratio, kind: number, zero: string, isScaled: boolean} | undefined}
 */
const unit = (text, { table, labels }) => {
  /** @type {[string, Meaning | null][]} */
  const known = [
    ...sheet.tables[table].flatMap(([all, meaning]) => all.split("|").map((it) => /** @type {[string, Meaning]} */ ([plain(it), meaning]))),
    ...["/", ...sheet.pers].map((it) => /** @type {[string, null]} */ ([it, null])),
    ...labels.map((it) => /** @type {[string, Meaning]} */ ([plain(it), ["1", 0, "0"]])),
  ].sort(([a], [b]) => b.length - a.length);
  const found = { factor: ten(0), kind: 0, zero: "0", isScaled: false };
  let sign = 1;
  while ((text = text.replace(/^[ ·*().]+/, ""))) {
    const [raising = "", cubic] = text.match(/^(?:sq(?:uare)?|(cubic)) /i) ?? [];
    const [count = ""] = sign < 0 ? (text.match(/^[1-9]\d* ?/) ?? []) : [];
    text = text.slice((raising || count).length);
    const opens = (/** @type {string} */ word, from = text) => from.startsWith(word) && !/^\p{L}\p{L}/u.test(from.slice(word.length - 1));
    const [exact, loose] = [known.find(([it]) => opens(it)), known.find(([it]) => opens(it.toLowerCase(), text.toLowerCase()))];
    const [word, meaning] = (exact?.[0].length === loose?.[0].length ? exact : loose) ?? [];
    if (!word) return undefined;
    const [raised = "", written] = text.slice(word.length).match(/^(?:\^(-?\d)|[23](?!\d)| squared)/) ?? [];
    text = text.slice(word.length + (meaning ? raised.length : 0));
    if (!meaning) sign = -1;
    else {
      const power = sign * (raising ? (cubic ? 3 : 2) : raised ? +(written ?? raised) || 2 : 1);
      for (let left = Math.abs(power); left--; ) found.factor = (power < 0 ? over : times)(found.factor, sent(meaning[0]));
      found.factor = over(found.factor, sent(count.trim() || "1"));
      found.kind += meaning[1] * power;
      found.zero = meaning[2];
      found.isScaled ||= !meaning[1] && meaning[0] !== "1";
    }
  }
  return found;
};

/**
 * Each way to take the text, or the word for why there is none. Without a scale or a percent sign
 * of its own, a number may have the author's or none.
 * @type {(typed: string, reading: Reading) => Answer[] | string}
 */
export const read = (typed, reading) => {
  const text = plain(typed.slice(0, LONGEST + 1)).replace(/^[=≈~] ?/, "").replace(/^\((.*\d.*)\)$/, "-$1");
  const pattern = /^([-+]?) ?([^-+\d.,]*)([-+]?) ?((?:[\d.,٫](?:[\d.,٫']| ?[/⁄] ?(?=\d)| (?=\d))*)(?:(?:e| ?[×x*·] ?10\^)[-+]?\d\d?\d?(?!\d))?)(.*)$/i;
  const [, early, before, late, digits = "", after] = text.match(pattern) ?? [];
  const amount = typed.length <= LONGEST && !(early && late) && size(digits);
  if (!amount) return "answer_unread";
  // In `43 min 12 s`, the rest is an answer too.
  const [, first = after, rest] = after.match(/^([^\d/^]*[^\d/^ ] ?)(?<!per )(\d+[^\d/]*\p{L}.*|\d[\d.,]+ ?\p{L}.*)$/u) ?? [];
  const words = unit(`${before} ${first.replace(/,? ?(and )?$/, "")}`, reading);
  const own = words?.kind ? reading.own.find(([, kind]) => kind === words.kind) : ["1", 0, "0"];
  if (!words || !own) return (!words && /\d/.test(after)) || !reading.own.length ? "answer_unread" : "answer_kind";
  const [sign, scale] = [`${early}${late}` === "-" ? -1n : 1n, ten(reading.exponent)];
  const whole = over(words.factor, sent(`${own[0]}`));
  const offset = over(sent(words.zero), sent(`${own[0]}`));
  const answers = [...(words.isScaled || !reading.exponent ? [] : [whole]), over(whole, scale)].map((factor) => ({ number: times(amount, [sign, 1n]), factor, offset }));
  if (!rest) return answers;
  const last = read(rest, reading);
  if (typeof last === "string" || !words.kind) return "answer_unread";
  const [{ number, factor }] = last;
  return [{ ...last[0], number: times(less(over(times(amount, answers[0].factor), factor), times(number, [-1n, 1n])), [sign, 1n]) }];
};
