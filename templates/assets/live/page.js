// What the scripts of a page share. The optional ones add themselves to these tables.

/** @import {Exported, Limits, Look, Primitive, Ratio} from "./types.js" */

/** @type {{rounding: string, separator: string, pi: string, words: Record<string, string>, limits: Limits, models: Exported[]}} */
export const page = JSON.parse(document.querySelector("script[data-live]")?.textContent ?? "");
export const { limits } = page;

/** @type {Record<string, Primitive>} */
export const primitives = {};

/** @type {Record<string, (size: Ratio, style: Look) => string | undefined>} */
export const forms = {};

/** Why there is no value, in words for the reader. */
export class Fault extends Error {}

/** @type {(key: string, values?: Record<string, string>) => string} */
export const say = (key, values = {}) => page.words[key].replace(/\{(\w+)\}/g, (all, name) => values[name] ?? all);

/** @type {(key?: string) => never} */
export const fail = (key = "no_answer") => {
  throw new Fault(say(key));
};

/** @type {(text: string) => string} */
export const escape = (text) => text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
