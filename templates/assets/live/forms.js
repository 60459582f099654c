// Figures that are not plain decimals: fractions, powers of ten and English words.

import { forms, page } from "./page.js";
import { compare, magnitude, ratio, round, shift } from "./ratio.js";
import { writeDecimal } from "./style.js";

const LARGEST_DENOMINATOR = 1000;
const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

forms.fraction = ({ n, d }, { form }) => {
  if (d === 1n) return `${n}`;
  if (d > LARGEST_DENOMINATOR) return undefined;
  return form.mixed && n > d ? `${n / d} ${n % d}/${d}` : `${n}/${d}`;
};

forms.scientific = (size, style) => {
  const { open, close, raised } = style.form;
  let power = magnitude(size);
  if (compare(round(shift(size, -power), style.places, page.rounding), ratio(10)) >= 0) power++;
  const written = raised ? [...`${power}`].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+digit] ?? "⁻").join("") : power;
  return `${writeDecimal(shift(size, -power), style)}${open}${written}${close}`;
};

/** @type {(number: number) => string} */
const inWords = (number) => {
  const [hundreds, rest] = [Math.floor(number / 100), number % 100];
  if (hundreds) return `${SMALL[hundreds]} hundred${rest ? ` and ${inWords(rest)}` : ""}`;
  return SMALL[rest] ?? TENS[Math.floor(rest / 10) - 2] + (rest % 10 ? `-${SMALL[rest % 10]}` : "");
};

forms.words = (size, { places, form }) => {
  const { n } = round(size, 0, page.rounding);
  if (places || n >= 1000n) return undefined;
  const words = inWords(Number(n));
  return form.capital ? words[0].toUpperCase() + words.slice(1) : words;
};

/** @type {Record<string, string>} */
const IRREGULAR = { one: "first", two: "second", three: "third", five: "fifth", eight: "eighth", nine: "ninth", twelve: "twelfth", ty: "tieth" };

/** @type {(number: number) => string} */
export const ending = (number) => (Math.floor(number / 10) % 10 !== 1 && ["", "st", "nd", "rd"][number % 10]) || "th";

/** @type {(number: number, capital?: boolean) => string} */
export const ordinal = (number, capital) => {
  const words = inWords(number).replace(/(one|two|three|five|eight|nine|twelve|ty)?$/, (last) => IRREGULAR[last] ?? "th");
  return capital ? words[0].toUpperCase() + words.slice(1) : words;
};

forms.ordinal = (size, style) => {
  const number = Number(round(size, 0, page.rounding).n);
  if (style.places || !document.documentElement.lang.startsWith("en")) return undefined;
  return style.form.words && number < 1000 ? ordinal(number, style.form.capital) : writeDecimal(size, style) + ending(number);
};
