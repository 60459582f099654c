// Line, bar and waterfall charts, as src/render/interactive/chart.rs draws them. A test holds the two to the same markup.

import { FULL, asYear, measured, need, place, roundScale, slotted, ticks, widest } from "./axes.js";
import { escape, limits, say } from "./page.js";
import { dots, drawers, plot, polyline, share } from "./plot.js";
import { ZERO, add, compare, ratio, subtract } from "./ratio.js";
import { settle, write } from "./style.js";
import { column, wordColumn } from "./table.js";
import { isRate, number } from "./values.js";

/** @import {Across, Chart, Column, List, Ratio, Scale, Single} from "./types.js" */
/** @typedef {{row: number, from: Ratio, to: Ratio, tone: string}} Bar */

const LINE_HEIGHT = 650;

/** @type {(shape: string, numbers: Ratio[][]) => Bar[]} */
const barsOf = (shape, numbers) => {
  let level = ZERO;
  const bars = (shape === "line" ? [] : numbers).flatMap((series, position) =>
    series.map((value, row) => {
      const isStep = shape === "waterfall" && row > 0;
      const from = isStep ? level : ZERO;
      level = add(from, value);
      return { row, from, to: level, tone: isStep ? (value.n < 0n ? "down" : "up") : `series-${position + 1}` };
    }),
  );
  return shape === "waterfall" ? [...bars, { row: bars.length, from: ZERO, to: level, tone: "series-1" }] : bars;
};

/** The rows of a long line that are drawn. @type {(numbers: Ratio[][]) => number[]} */
const extremes = (numbers) => {
  const count = numbers[0].length;
  const kept = new Set([0, count - 1]);
  for (const series of numbers) {
    for (let part = 0; part < limits.stretches; part++) {
      const [start, end] = [part, part + 1].map((it) => Math.floor((it * count) / limits.stretches));
      let [low, high] = [start, start];
      for (let row = start; row < end; row++) {
        if (compare(series[row], series[low]) < 0) low = row;
        if (compare(series[row], series[high]) >= 0) high = row;
      }
      kept.add(low).add(high);
    }
  }
  return [...kept].sort((a, b) => a - b);
};

/** @type {(numbers: Ratio[][], rows: number[], across: Across, scale: Scale) => string} */
const drawLines = (numbers, rows, across, scale) => {
  const lines = numbers.map((series, position) => {
    const points = rows.map((row) => [across.places[row], FULL - place(scale, series[row])]);
    return `<g class="series-${position + 1}">${polyline(points)}${dots(rows.length > limits.dots ? [] : points, 3)}</g>`;
  });
  return lines.join("");
};

/** @type {(shape: string, bars: Bar[], columns: Column[], across: Across, scale: Scale) => string} */
const drawBars = (shape, bars, columns, { places }, scale) => {
  const isGrouped = columns.length > 1;
  const breadth = Math.max(1, Math.floor((FULL * (isGrouped ? 8 : 7)) / 10 / Math.max(3, bars.length)));
  const needed = need(widest(columns.flatMap(({ cells }) => cells)), isGrouped ? breadth : Math.floor(FULL / places.length));
  let svg = "";
  bars.forEach((bar, position) => {
    const series = Math.floor(position / places.length);
    const x = places[bar.row] - ((breadth * columns.length) >> 1) + breadth * series;
    const [from, to] = [bar.from, bar.to].map((level) => FULL - place(scale, level));
    const top = Math.min(from, to);
    svg += `<rect class="${bar.tone}" x="${share(x)}" y="${share(top)}" width="${share(breadth)}" height="${share(Math.abs(from - to))}"/>`;
    if (shape === "waterfall" && position + 1 < places.length) {
      const [start, end, y] = [x + breadth, places[position + 1] - (breadth >> 1), to].map(share);
      svg += `<line class="link" x1="${start}" x2="${end}" y1="${y}" y2="${y}"/>`;
    }
    if (bars.length > limits.valued_bars) return;
    const [y, dy] = shape === "bar" && to > from ? [to, "1.15em"] : [top, "-.45em"];
    const text = escape(columns[series].cells[bar.row]);
    svg += `<text class="value" style="--need:${needed}" x="${share(x + (breadth >> 1))}" y="${share(y)}" dy="${dy}">${text}</text>`;
  });
  return svg;
};

/** @type {(names: string[], x: number, ends: number[]) => string} */
const drawEndLabels = (names, x, ends) =>
  ends.map((y, at) => `<text class="end series-${at + 1}" x="${share(x)}" dx="8" y="${share(y)}" dy=".35em">${escape(names[at])}</text>`).join("");

/**
 * What each row is called, and where it stands if that follows from its number or its day.
 * @type {(chart: Chart, lists: List[], labelled: Single[]) => [Column, Across | undefined, boolean]}
 */
const rowsOf = ({ shape, words, labels, plain }, lists, labelled) => {
  const dates = lists.find((it) => it.dates)?.dates;
  const along = shape === "line" ? measured : () => undefined;
  if (labels) return [column(labels, labelled), along(labelled, labels.look, false), true];
  if (words) return [wordColumn("item", words), undefined, true];
  if (dates) {
    const spansYears = parseInt(dates[dates.length - 1]) - parseInt(dates[0]) > 2;
    return [wordColumn("date", dates), spansYears ? along(dates.map(asYear), plain, true) : undefined, false];
  }
  const counted = lists[0].items.map((_, row) => row + 1);
  return [wordColumn("item", counted.map(String)), along(counted.map((row) => ratio(row)), plain, true), true];
};

/** @type {(chart: Chart, lists: List[], labelled: Single[]) => string | undefined} */
const draw = (chart, lists, labelled) => {
  const { shape } = chart;
  const numbers = lists.map((list) => list.items.map(number));
  const [{ look }, percent] = [chart.columns[0], numbers[0].some(isRate)];
  const bars = barsOf(shape, numbers);
  const columns = chart.columns.map((series, at) => column(series, numbers[at]));
  const [heads, byValue, areNames] = rowsOf(chart, lists, labelled);
  if (shape === "waterfall") {
    const style = settle(look, [...numbers[0], { ...bars[bars.length - 1].to, percent }]);
    columns[0].cells = bars.map(({ from, to, tone }) => write(subtract(to, from), { ...style, plus: tone !== "series-1" }));
    if (heads.cells.length < bars.length) heads.cells.push(say("total"));
  }
  if (heads.cells.length !== columns[0].cells.length) return undefined;
  const scale = roundScale(shape === "line" ? numbers.flat() : bars.flatMap(({ from, to }) => [from, to]), 6);
  const across = byValue ?? slotted(heads.cells, areNames && shape !== "line");
  const rows = shape === "line" && heads.cells.length > limits.points ? extremes(numbers) : [...heads.cells.keys()];

  const names = chart.columns.map(({ label }) => label);
  const last = across.places.length - 1;
  const ends = shape === "line" ? numbers.map((series) => FULL - place(scale, series[last])) : [];
  const areApart = ends.every((end, at) => ends.slice(0, at).every((y) => Math.abs(y - end) >= LINE_HEIGHT));
  const hasEndLabels = ends.length > 1 && widest(names) <= limits.end_label && areApart;
  let drawing = shape === "line" ? drawLines(numbers, rows, across, scale) : drawBars(shape, bars, columns, across, scale);
  if (hasEndLabels) drawing += drawEndLabels(names, across.places[last], ends);
  const hasValuesBelow = shape === "bar" && bars.length <= limits.valued_bars && scale.low.n < 0n;
  const endLabels = hasEndLabels ? widest(names) : 0;
  const axes = { ticks: ticks(scale, look, percent), zero: place(scale, ZERO), across, hasValuesBelow, hasAxis: heads.isNumeric };
  return plot({ name: chart.name, drawing, key: names, endLabels, ...axes }, heads, columns, rows);
};

drawers.line = drawers.bar = drawers.waterfall = draw;
