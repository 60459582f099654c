// Tables, as src/render/interactive/table.rs writes them.

import { escape, say } from "./page.js";
import { cells } from "./style.js";
import { isList, isNumber } from "./values.js";

/** @import {Column, List, Series, Single} from "./types.js" */
/** @import {Model} from "./model.js" */

/** @type {(series: Series, values: Single[]) => Column} */
export const column = ({ label, look }, values) => ({ label, cells: cells(values, look), isNumeric: values.every(isNumber) });

/** @type {(key: string, words: string[]) => Column} */
export const wordColumn = (key, words) => ({ label: say(key), cells: [...words], isNumeric: false });

/** The lists, if they can share from one to `most` rows. @type {(columns: Series[], most: number | null, model: Model) => List[] | undefined} */
export const sideBySide = (columns, most, model) => {
  const lists = columns.map(({ value }) => model.get(value) ?? false).filter(isList);
  const rows = lists[0]?.items.length;
  const days = new Set(lists.flatMap(({ dates }) => (dates ? `${dates}` : [])));
  const fit = lists.length === columns.length && days.size < 2 && lists.every(({ items }) => items.length === rows);
  return fit && rows && rows <= (most ?? rows) ? lists : undefined;
};

/** @type {(tag: string, scope: string, column: Column, text: string) => string} */
const cell = (tag, scope, { isNumeric }, text) => `<${tag}${scope && ` scope="${scope}"`}${isNumeric ? ' class="align-right"' : ""}>${escape(text)}</${tag}>`;

/** @type {(columns: Column[], row: number) => string} */
export const line = (columns, row) =>
  `<tr>${columns.map((it, at) => (at || columns.length < 2 ? cell("td", "", it, it.cells[row] ?? "") : cell("th", "row", it, it.cells[row]))).join("")}</tr>`;

/** @type {(columns: Column[], body: string, foot?: string) => string} */
export const framed = (columns, body, foot = "") =>
  `<div class="table" tabindex="0"><table><thead><tr>${columns.map((it) => cell("th", "col", it, it.label)).join("")}</tr></thead><tbody>${body}</tbody>${foot}</table></div>`;
