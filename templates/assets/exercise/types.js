// The format of what src/render/keys.rs and exercises.rs send. No page loads this file.

/**
 * A number is sent as `"33.3"` or `"100/3"`, and counts what the author's digits do.
 * @typedef {[bigint, bigint]} Ratio With the second above zero.
 * @typedef {[size: string, kind: number, zero: string]} Meaning Of a word; see src/exercises/words.rs.
 * @typedef {object} Reading How a blank reads what is typed.
 * @property {number} table Its words, among the page's tables.
 * @property {Meaning[]} own The author's unit, and for a price its currency alone.
 * @property {string[]} labels Words that change nothing.
 * @property {number} exponent Of the author's scale or percent sign.
 *
 * @typedef {object} Key One for words has only `right` and `wrong`.
 * @property {string[]} right
 * @property {[word: string, message: number][]} [wrong]
 * @property {string} value
 * @property {string} shown The author's figure.
 * @property {number} places The fewest decimals of a right answer.
 * @property {[value: string, places: number, message: number][]} slips
 *
 * @typedef {object} Sheet
 * @property {Record<string, string>} words
 * @property {string[]} messages
 * @property {string} decimal
 * @property {string[]} pers
 * @property {string} rounding
 * @property {[answer: number, slip: number]} digits How many significant ones are compared.
 * @property {[spellings: string, Meaning][][]} tables
 * @property {(Reading | null)[]} readings One for each blank.
 * @property {Key[][]} keys For each blank, one for each variant. The first is the page's own.
 * @property {{scope: number, blanks: number[], variants: (string | null)[][]}[]} scopes
 *   A variant has the HTML of each piece that differs from the page's own.
 */

/**
 * One way to take what was typed: the author's digits would be `number` × `factor` + `offset`.
 * @typedef {{number: Ratio, factor: Ratio, offset: Ratio}} Answer
 */

export {};
