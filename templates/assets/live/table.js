// Tables, as src/render/interactive/table.rs writes them.

import { redrawn } from "./block.js";
import { views } from "./model.js";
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

/** @type {(columns: Column[], rows: number[]) => string} */
export const markup = (columns, rows) => {
  /** @type {(tag: string, scope: string, column: Column, text: string) => string} */
  const cell = (tag, scope, { isNumeric }, text) =>
    `<${tag}${scope && ` scope="${scope}"`}${isNumeric ? ' class="align-right"' : ""}>${escape(text)}</${tag}>`;
  const head = columns.map((it) => cell("th", "col", it, it.label));
  const body = rows.map((row) => {
    const all = columns.map((it, at) => (at || columns.length < 2 ? cell("td", "", it, it.cells[row]) : cell("th", "row", it, it.cells[row])));
    return `<tr>${all.join("")}</tr>`;
  });
  return `<div class="table" tabindex="0"><table><thead><tr>${head.join("")}</tr></thead><tbody>${body.join("")}</tbody></table></div>`;
};

views.table = (/** @type {{columns: Series[], most: number}} */ { columns, most }, element, model) =>
  redrawn(element, model, columns, () => {
    const lists = sideBySide(columns, most, model);
    if (!lists) return undefined;
    const dates = lists.find((it) => it.dates)?.dates;
    const all = lists.map(({ items }, at) => column(columns[at], items));
    return markup(dates ? [wordColumn("date", dates), ...all] : all, [...lists[0].items.keys()]);
  });
