// The types of these scripts, and the format of what a build exports. No page loads this file.

/**
 * @typedef {{n: bigint, d: bigint, percent?: boolean}} Ratio In lowest terms, with `d` above zero.
 * @typedef {Ratio | string | boolean} Single
 * @typedef {{items: Single[], dates?: string[] | null, calendar?: string[] | null, gaps?: number[] | null}} List
 * @typedef {Single | List} Value
 * @typedef {(...values: any[]) => Value} Primitive
 */

/**
 * A formula is an array: what to do, and then its operands.
 * - `["literal", value]`, where a number is written `"-1/5"`, or `"-1/5%"` if it is a rate
 * - `["value", n]`, the model's nth formula; `["argument", n]`, in a function's body
 * - `["->", names, body]`, in whose body `["argument", name]` is one of those
 * - `["call", n, …]`, the model's nth function
 * - `["+", a, b]`, `["if", test, a, b]`, `["slice", list, from, to]` and so on
 * @typedef {[string, ...any[]]} Formula
 * @typedef {{name: string, shapes: ("one" | "list" | "any")[], percent: boolean | "first" | null, guarded?: true, body: Formula | null}} Callable
 * @typedef {{label: string, min: [string, string] | null, max: [string, string] | null, step: string | null}} Input
 *   A limit comes with its text.
 * @typedef {object} Exported
 * @property {Input[]} inputs Their first values are the first formulas.
 * @property {Formula[]} formulas Each comes after the formulas that it reads, constants aside.
 * @property {Callable[]} functions
 * @property {[number, string][]} asserts A formula, and its text.
 * @property {{kind: string, part: number}[]} views
 */

/**
 * The build's limits, from src/render/interactive/finish.rs.
 * @typedef {Record<
 *   "steps" | "total_steps" | "steps_for_copy" | "steps_for_element" | "steps_for_logarithm" |
 *   "steps_for_power" | "depth" | "items" | "digits" | "magnitude_bits" | "denominator_bits" |
 *   "rough_bits" | "plain_fraction_bits" | "sure_bits" | "short_fraction_bits" | "angle_digits" | "solve_parts" | "large_dots" |
 *   "running_bits" | "irrational_digits" | "long_digits" | "known_bits" | "halvings" | "more_places" | "items_shown" |
 *   "items_in_working" | "named_marks" | "points" | "stretches" | "dots" | "valued_bars" | "end_label"
 * , number>} Limits
 */

/**
 * How a figure is written: `Style` in src/figure/style.rs and `Look` in src/render/interactive/look.rs.
 * @typedef {object} Look
 * @property {{kind: string, mixed?: boolean, open?: string, close?: string, raised?: boolean, capital?: boolean, words?: boolean}} form
 * @property {string} prefix
 * @property {string} suffix
 * @property {string} [singular] The suffix for exactly 1.
 * @property {number} exponent
 * @property {number} places
 * @property {string} decimal
 * @property {string} group
 * @property {boolean} indian
 * @property {boolean} [percent_first]
 * @property {string} zero
 * @property {boolean} bare_point
 * @property {string} minus
 * @property {boolean} plus
 * @property {boolean} parentheses
 * @property {boolean} sign_after_prefix
 * @property {"fixed" | "fitting" | "exact"} digits
 * @property {boolean} adapts
 */

/**
 * @typedef {{value: number, look: Look, verdicts?: number[]}} Shown A formula, how to write it, and the words that depend on it.
 * @typedef {{input: number, values: number[], texts: string[], name?: string}} Choice Its values are formulas.
 * @typedef {{input: number, item: number | null, look: Look}} Target What a field changes.
 * @typedef {Shown & {guarded: boolean, bracketed: boolean, spoken: boolean, start: number, end: number}} Slot
 * @typedef {Shown & {forms: {names: string, sentence: boolean, value: number, steps: Slot[][]}[]}} Working
 * @typedef {Shown & {label: string}} Series
 * @typedef {{label: string, cells: string[], isNumeric: boolean}} Column
 * @typedef {{place: number, lines: string[], need: number}} Mark
 * @typedef {{places: number[], marks: Mark[], leastWidth: number}} Across
 * @typedef {{shape: string, name: string, columns: Series[], joined: boolean[], most: number | null, words: string[] | null, labels: Series | null, plain: Look}} Chart
 * @typedef {{low: Ratio, high: Ratio, step: Ratio}} Scale
 */

/**
 * A figure or a word of a pin. A mark is the number of a `data-mark` within the pin.
 * @typedef {object} Figure
 * @property {number} value
 * @property {Look} [look] Nothing for a word.
 * @property {{parts: {kind: string, text: string, short: boolean}[], padded: boolean}} [day] How a date is spelt.
 * @property {number} mark
 * @property {boolean} cut Whether its decimals are cut off, and not rounded.
 * @property {boolean} signed Whether it is written with a minus.
 * @property {{mark: number, down: boolean, opposite: string}} [turn] Its direction word.
 * @property {number} [bound] The mark of words such as `more than`.
 * @property {number[]} [verdicts]
 * @property {Choice} [choice]
 * @property {Target & {name: string}} [field]
 */

export {};
