// Writes the tables that come from CLDR, from the CLDR packages under a folder:
//
//   npm install --prefix /tmp/cldr cldr-core cldr-numbers-full cldr-units-full
//   node scripts/cldr.js /tmp/cldr/node_modules

import { readFileSync, readdirSync, writeFileSync } from "node:fs";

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

/** CLDR's name of each unit that has a name of its own in other languages, and ours. */
const UNITS = Object.entries({
  length: { kilometer: "km", meter: "m", centimeter: "cm", millimeter: "mm", micrometer: "µm", nanometer: "nm", mile: "mi", yard: "yd", foot: "ft", inch: "in", "nautical-mile": "nmi", "light-year": "ly" },
  mass: { tonne: "t", kilogram: "kg", gram: "g", milligram: "mg", pound: "lb", ounce: "oz" },
  duration: { century: "century", year: "year", month: "month", week: "week", day: "day", hour: "h", minute: "min", second: "s", millisecond: "ms" },
  area: { "square-kilometer": "km²", hectare: "ha", "square-meter": "m²", "square-centimeter": "cm²", acre: "acre" },
  volume: { "cubic-meter": "m³", "cubic-centimeter": "cm³", liter: "L", deciliter: "dL", centiliter: "cL", milliliter: "mL", gallon: "gal", cup: "cup", tablespoon: "tbsp", teaspoon: "tsp" },
  speed: { "kilometer-per-hour": "km/h", "meter-per-second": "m/s", "mile-per-hour": "mph", knot: "kn" },
  temperature: { celsius: "°C", fahrenheit: "°F", kelvin: "K" },
  angle: { degree: "°", radian: "rad" },
  energy: { joule: "J", kilojoule: "kJ", calorie: "cal", kilocalorie: "kcal", "kilowatt-hour": "kWh" },
  power: { watt: "W", kilowatt: "kW", megawatt: "MW" },
  force: { newton: "N" },
  pressure: { pascal: "Pa", bar: "bar" },
  electric: { volt: "V", ampere: "A", ohm: "Ω" },
  frequency: { hertz: "Hz" },
  digital: { bit: "bit", byte: "B", kilobyte: "kB", megabyte: "MB", gigabyte: "GB", terabyte: "TB" },
}).flatMap(([kind, units]) => Object.entries(units).map(([name, ours]) => [`${kind}-${name}`, ours]));

/** A language's words for `per`, and for each unit its names: the plural, the singular, and the rest.
 * @type {(tag: string) => string} */
const unitsOf = (tag) => {
  const { long, short } = read(`cldr-units-full/main/${tag}/units.json`).main[tag].units;
  const english = read("cldr-units-full/main/en/units.json").main.en.units;
  /** @type {(patterns: Record<string, string>, count?: string) => string[]} */
  const names = (patterns = {}, count = "") =>
    Object.entries(patterns)
      .filter(([key, pattern]) => key.includes(`unitPattern-count-${count}`) && plain(pattern).startsWith("{0}"))
      .sort(([a], [b]) => a.length - b.length)
      .map(([, pattern]) => plain(pattern).slice(3).trim());
  const cells = UNITS.flatMap(([id, ours]) => {
    // An abbreviation suits every number, where a language has more forms than two.
    const shown = names(long[id], "few").length ? short[id] : long[id];
    const [many, one = many] = ["other", "one"].map((count) => names(shown, count)[0]);
    const known = [ours, many, one, ...names(english.long[id]), ...names(english.short[id])];
    const rest = [...new Set([...names(long[id]), ...names(short[id])])].filter((name) => !known.includes(name));
    return many && (many !== ours || rest.length) ? [[ours, many, one === many ? "" : one, ...rest].join("|")] : [];
  });
  const per = plain(long.per.compoundUnitPattern).match(/^\{0\} (\p{L}+) \{1\}$/u)?.[1] ?? "";
  return [tag.toLowerCase(), per, ...cells].join("\t");
};

const { coverageLevels } = read("cldr-core/coverageLevels.json");
const languages = [...rows.keys()].filter((tag) => coverageLevels[tag] === "modern" && /^(?!en)[a-z]+(-Hant)?$/.test(tag));

/** @type {(path: string, about: string, lines: string[]) => void} */
const write = (path, about, lines) => {
  const source = `Made by scripts/cldr.js from CLDR ${read("cldr-core/package.json").version}. Copyright Unicode, Inc.; see LICENSE-UNICODE.`;
  writeFileSync(new URL(`../src/${path}`, import.meta.url), [`# ${source}`, `# ${about}`, ...lines, ""].join("\n"));
};

write("figure/cldr.txt", "The zero of each script; then tags, marks (_ is a space), habits and words.", [
  String.fromCodePoint(...zeros),
  ...[...tagsByRow].map(([row, tags]) => `${tags.join(" ")}\t${row}`),
]);
write("figure/unit_names.txt", "A tag and its word for per; then each unit, its plural, its singular and its other names.", languages.map(unitsOf));
write("core/units/currencies.txt", "The currencies in use.", [[...new Set(currencies)].sort().join(" ")]);
