// Writes src/figure/cldr.txt from the CLDR packages under a folder:
//
//   npm install --prefix /tmp/cldr cldr-core cldr-numbers-full cldr-units-full
//   node scripts/cldr.js /tmp/cldr/node_modules > src/figure/cldr.txt

import { readFileSync, readdirSync } from "node:fs";

const folder = process.argv[2];

/** @type {(path: string) => any} */
const read = (path) => JSON.parse(readFileSync(`${folder}/${path}`, "utf8"));

/** @type {(text: string) => string} */
const plain = (text) => text.replace(/[\u200e\u200f\u061c']/g, "").replace(/\s+/g, " ").trim().normalize();

/** @type {(mark: string) => string} */
const groupMark = (mark) => (/\s/.test(mark) ? "_" : mark.replace("'", "’"));

/** A word of a pattern such as `0 Mio.`, with `=` if it follows the digits and `<` if it leads them.
 * @type {(pattern: string, digits: RegExp, meaning: string | number) => string[]} */
const wordOf = (pattern, digits, meaning) => {
  const parts = plain(pattern.split(";")[0]).split(digits);
  const [before, after] = parts.map((part) => part.trim().replace(/^-|\.$/g, ""));
  const word = before || after;
  if (parts.length !== 2 || (before && after) || !/^\p{L}/u.test(word)) return [];
  // Letter case tells only the shortest apart.
  return [`${word.length > 2 ? word.toLowerCase() : word}${before ? "<" : "="}${meaning}`];
};

/** @type {(tag: string) => any} */
const numbersOf = (tag) => read(`cldr-numbers-full/main/${tag}/numbers.json`).main[tag].numbers;

/** @type {(tag: string) => string[]} */
const wordsOf = (tag) => {
  const formats = numbersOf(tag)["decimalFormats-numberSystem-latn"];
  const scales = ["long", "short"].flatMap((length) =>
    Object.entries(formats[length].decimalFormat).flatMap(([size, pattern]) =>
      wordOf(pattern, /0+/, size.indexOf("-") - (pattern.match(/0+/)?.[0].length ?? 0)),
    ),
  );
  const percent = read(`cldr-units-full/main/${tag}/units.json`).main[tag].units.long["concentr-percent"];
  const percents = Object.entries(percent).flatMap(([key, pattern]) =>
    key.includes("unitPattern") ? wordOf(pattern, /\{0\}/, "%") : [],
  );
  // A language with no scales of its own has those of the root, which nobody writes.
  const own = scales.includes("G=9") ? scales.filter((word) => !/^[KMGT]=/.test(word)) : scales;
  const firsts = new Map([...own, ...percents].reverse().map((word) => [word.split(/[=<]/)[0], word]));
  return [...firsts.values()].sort((a, b) => b.search(/[=<]/) - a.search(/[=<]/) || (a < b ? -1 : 1));
};

/** @type {(tag: string) => string} */
const rowOf = (tag) => {
  const [numbers, language] = [tag, tag.split("-")[0]].map(numbersOf);
  const [symbols, general] = [numbers, language].map((it) => it["symbols-numberSystem-latn"]);
  const decimal = symbols.decimal === "," ? "," : ".";
  const groups = [symbols.group, symbols.currencyGroup ?? symbols.group, general.group].map(groupMark);
  const habits = [
    /#,##,##0/.test(numbers["decimalFormats-numberSystem-latn"].standard) && "pairs",
    numbers["percentFormats-numberSystem-latn"].standard.startsWith("%") && "percent-first",
    symbols.currencyDecimal === "." && "point-too",
  ];
  const marks = [...new Set(groups)].filter((mark) => mark !== decimal).join("");
  return [decimal + marks, habits.filter(Boolean).join(" "), wordsOf(tag).join("|")].join("\t");
};

const rows = new Map(readdirSync(`${folder}/cldr-numbers-full/main`).map((tag) => [tag, rowOf(tag)]));
/** @type {Map<string, string[]>} */
const tagsByRow = new Map();
for (const [tag, row] of rows) {
  const isInherited = rows.get(tag.split("-").slice(0, -1).join("-")) === row;
  if (!isInherited) tagsByRow.set(row, [...(tagsByRow.get(row) ?? []), tag.toLowerCase()]);
}

const zeros = Object.entries(read("cldr-core/supplemental/numberingSystems.json").supplemental.numberingSystems)
  .filter(([name, system]) => system._digits && !/^(math|hanidec|latn|outlined|segment)/.test(name))
  .map(([, system]) => system._digits.codePointAt(0))
  .sort((a, b) => a - b);
const currencies = Object.values(read("cldr-core/supplemental/currencyData.json").supplemental.currencyData.region)
  .flatMap((uses) => uses.flatMap(Object.entries))
  .filter(([, use]) => !use._to && use._tender !== "false")
  .map(([code]) => code);

console.log(`# Made by scripts/cldr.js from CLDR ${read("cldr-core/package.json").version}. Copyright Unicode, Inc.; see LICENSE-UNICODE.`);
console.log("# The zero of each script; the currencies; then tags, marks (_ is a space), habits and words.");
console.log(String.fromCodePoint(...zeros));
console.log([...new Set(currencies)].sort().join(" "));
for (const [row, tags] of tagsByRow) console.log(`${tags.join(" ")}\t${row}`);
