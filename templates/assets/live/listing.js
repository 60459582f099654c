// The `table` block, as src/render/interactive/table.rs writes it.

import { redrawn } from "./block.js";
import { views } from "./model.js";
import { say } from "./page.js";
import { column, framed, line, sideBySide, wordColumn } from "./table.js";
import { items } from "./values.js";

/** @import {Series} from "./types.js" */
/** @typedef {{columns: (Series & {total?: number})[], rows: (number | null)[][], most: number}} Listing */

views.table = (/** @type {Listing} */ { columns, rows, most }, element, model) =>
  redrawn(element, model, columns, () => {
    const lists = sideBySide(columns, null, model);
    const totals = columns.map(({ total }) => (total === undefined ? { items: [] } : model.get(total)));
    if (!lists || !totals.every((it) => it !== undefined)) return undefined;
    const every = [...lists[0].items.keys()];
    const named = new Set(rows.flatMap(([from, to]) => every.slice(from ?? 0, to ?? undefined)));
    const shown = every.filter((row) => named.has(row));
    if (!shown.length || shown.length > most) return undefined;
    const all = lists.map((list, at) => column(columns[at], [...shown.map((row) => list.items[row]), ...items(totals[at])]));
    const dates = lists.find((it) => it.dates)?.dates;
    if (dates) all.unshift(wordColumn("date", shown.map((row) => dates[row])));
    const gap = `<tr class="gap"><td colspan="${all.length}">…</td></tr>`;
    const body = shown.map((row, at) => (row > (shown[at - 1] ?? -1) + 1 ? gap : "") + line(all, at));
    all[0].cells[shown.length] = `${say("total")} ${all[0].cells[shown.length] ?? ""}`.trimEnd();
    const foot = columns.some((it) => "total" in it) ? `<tfoot>${line(all, shown.length)}</tfoot>` : "";
    return framed(all, body.join("") + (named.has(every.length - 1) ? "" : gap), foot);
  });
