// Looks a typed answer up in its key.

import { folded, less, over, read, sent, sheet, ten, times } from "./read.js";

/** @import {Answer, Key, Ratio, Reading} from "./types.js" */

const { words, messages } = sheet;

/** How many of that decimal place it rounds to. @type {(number: Ratio, places: number) => bigint} */
const rounded = (number, places) => {
  const [n, d] = times(number, ten(places));
  if (n < 0n) return -rounded([-n, d], 0);
  const [units, twice] = [n / d, (n % d) * 2n];
  return units + BigInt(twice === d ? sheet.rounding !== "half-even" || units % 2n > 0n : twice > d);
};

/** The power of ten of the first digit. @type {(number: Ratio) => number} */
const magnitude = ([n, d]) => {
  const estimate = `${n < 0n ? -n : n}`.length - `${d}`.length;
  const [above, below] = times([n, d], ten(-estimate));
  return n ? estimate - +(above / below === 0n) : 0;
};

/** The message for one way to take an answer, if there is more to say than that it is wrong. @type {(answer: Answer, key: Key) => string | undefined} */
const judge = ({ number, factor, offset }, { value, shown, places, slips }) => {
  const inTypedUnit = (/** @type {string} */ text) => over(less(sent(text), offset), factor);
  /** The typed decimals, without zeros at the end, up to so many significant digits. */
  const typedPlaces = (/** @type {number} */ digits) => {
    const first = -magnitude(number);
    let count = first;
    while (count < first + digits - 1 && times(number, ten(count))[0] % times(number, ten(count))[1]) count++;
    return count;
  };
  /** As fine a step as the author's places give, in the typed unit. */
  const asFine = (/** @type {number} */ least) => least - magnitude(over(ten(0), factor));
  /** @type {(text: string, places: number) => boolean} */
  const gives = (text, at) => rounded(inTypedUnit(text), at) === rounded(number, at);
  const [typed, short] = sheet.digits.map(typedPlaces);
  const needed = Math.max(typed, asFine(places));
  if (gives(value, needed) || gives(shown, Math.max(needed, sheet.digits[0] - 1 - magnitude(number)))) return words.answer_right;
  const slip = slips.find(([text, least]) => gives(text, Math.max(short, asFine(least))));
  if (slip) return messages[slip[2]];
  if (number[0] && gives(value, typed)) return words.answer_close;
  const gap = rounded(less(inTypedUnit(value), number), asFine(places));
  return value !== shown && gap * gap <= 1n ? words.answer_near : undefined;
};

/** @type {(typed: string, key: Key, reading: Reading | null) => string} */
export const mark = (typed, key, reading) => {
  const isTyped = (/** @type {string} */ word) => folded(word) === folded(typed);
  if (key.right.some(isTyped)) return words.answer_right;
  if (!reading) return messages[key.wrong?.find(([word]) => isTyped(word))?.[1] ?? -1] ?? words.answer_wrong;
  const answers = read(typed, reading);
  if (typeof answers === "string") return words[answers];
  const said = answers.map((answer) => judge(answer, key));
  // A factor of 100 is no slip where the other way to take the number explains it.
  const best = [words.answer_right, ...said.filter((it) => it !== words.slip_hundred), ...said].find((it) => it && said.includes(it));
  const bare = { number: answers[0].number, factor: ten(0), offset: sent("0") };
  const hasDigits = reading.own.length && judge(bare, key) === words.answer_right;
  return best === words.answer_right ? best : hasDigits ? words.slip_unit : (best ?? words.answer_wrong);
};
