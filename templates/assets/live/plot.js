// What every chart has, as in src/render/interactive/plot.rs.

import { FULL, widest } from "./axes.js";
import { redrawn } from "./block.js";
import { views } from "./model.js";
import { escape, say } from "./page.js";
import { framed, line, sideBySide } from "./table.js";
import { isNumber, items } from "./values.js";

/** @import {Across, Chart, Column, List, Single} from "./types.js" */
/**
 * @typedef {{name: string, ticks: [number, string][], zero: number, drawing: string, across: Omit<Across, "places">,
 *   hasValuesBelow?: boolean, hasAxis: boolean, key: string[], endLabels?: number}} Plot
 */

/** For each kind of chart. @type {Record<string, (chart: Chart, lists: List[], labelled: Single[]) => string | undefined>} */
export const drawers = {};

/** @type {(at: number) => string} */
export const share = (at) => `${at / 100}%`;
/** @type {(attributes: string, at: number, line: number, text: string) => string} */
const below = (attributes, at, line, text) => `<text${attributes} x="${share(at)}" y="100%" dy="${(line * 12 + 3) / 10}em">${escape(text)}</text>`;
/** @type {(points: number[][]) => string} */
export const polyline = (points) => `<svg viewBox="0 0 ${FULL} ${FULL}" preserveAspectRatio="none"><polyline points="${points.join(" ")}"/></svg>`;
/** @type {(points: number[][], radius: number) => string} */
export const dots = (points, radius) => points.map(([x, y]) => `<circle cx="${share(x)}" cy="${share(y)}" r="${radius}"/>`).join("");

/** @type {(plot: Plot, heads: Column, columns: Column[], rows: number[]) => string} */
export const plot = ({ name, ticks, zero, drawing, across, hasValuesBelow, hasAxis, key, endLabels = 0 }, heads, columns, rows) => {
  let svg = "";
  for (const [at, text] of ticks) {
    const y = share(FULL - at);
    svg += `<line class="${at === zero ? "zero" : "grid"}" x2="100%" y1="${y}" y2="${y}"/>`;
    svg += `<text class="tick" x="-8" y="${y}" dy=".35em">${escape(text)}</text>`;
  }
  svg += drawing;
  const top = hasValuesBelow ? 2 : 1;
  let lines = top;
  for (const mark of across.marks) {
    const kind = mark.need ? ` class="minor" style="--need:${mark.need}"` : across.leastWidth ? ' class="name"' : "";
    svg += mark.lines.map((text, offset) => below(kind, mark.place, top + offset, text)).join("");
    lines = Math.max(lines, top + mark.lines.length - 1);
  }
  if (hasAxis) svg += below(' class="axis"', FULL / 2, ++lines, heads.label);
  const entries = key.map((name, at) => name && `<span class="series-${at + 1}">${escape(name)}</span> `);
  const room = `--left:${widest(ticks.map(([, text]) => text)) + 2};--ends:${endLabels};--lines:${lines};--least:${across.leastWidth}`;
  const summary = escape(say(rows.length < heads.cells.length ? "chart_points" : "chart_data"));
  columns[0].label ||= say("value");
  const all = [heads, ...columns.filter(({ label, cells }) => label !== heads.label || cells.some((it, at) => it !== heads.cells[at]))];
  return (
    `<p class="key${endLabels ? " spare" : ""}">${entries.join("")}</p>` +
    `<div class="plot" tabindex="0"><svg role="img" aria-label="${escape(name)}" style="${room}">${svg}</svg></div>` +
    `<details><summary>${summary}</summary>${framed(all, rows.map((row) => line(all, row)).join(""))}</details>`
  );
};

views.chart = (/** @type {Chart} */ chart, element, model) => {
  const { columns, labels, most } = chart;
  return redrawn(element, model, labels ? [...columns, labels] : columns, () => {
    const lists = sideBySide(columns, most, model);
    const labelled = labels ? items(model.get(labels.value) ?? false) : [];
    return lists?.every((list) => list.items.every(isNumber)) ? drawers[chart.shape](chart, lists, labelled) : undefined;
  });
};
