// Scatter plots and histograms, as src/render/interactive/spread.rs draws them.

import { FULL, need, onAxis, place, roundScale, thinned, ticks, widest } from "./axes.js";
import { escape, limits, say } from "./page.js";
import { dots, drawers, plot, polyline, share } from "./plot.js";
import { ONE, ZERO, compare } from "./ratio.js";
import { column } from "./table.js";
import { isNumber, isRate, number } from "./values.js";

drawers.scatter = ({ name, columns, joined, labels }, lists, xs) => {
  if (!labels || !xs.every(isNumber) || xs.length !== lists[0].items.length) return undefined;
  const series = lists.map((list) => list.items.map(number));
  const [lower, scale] = [roundScale(xs, 10), roundScale(series.flat(), 6)];
  const marks = ticks(lower, labels.look, xs.some(isRate));
  const grid = marks.map(([x]) => `<line class="grid" x1="${share(x)}" x2="${share(x)}" y2="100%"/>`);
  const shapes = series.map((ys, at) => {
    const points = xs.map((x, row) => [place(lower, x), FULL - place(scale, ys[row])]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    return `<g class="series-${at + 1} scattered">${joined[at] ? polyline(points) : dots(points, xs.length > limits.large_dots ? 2 : 4)}</g>`;
  });
  const axes = { ticks: ticks(scale, columns[0].look, series[0].some(isRate)), zero: place(scale, ZERO), across: { marks: thinned(marks), leastWidth: 0 } };
  const drawn = { name, drawing: [...grid, ...shapes].join(""), hasAxis: true, key: columns.map(({ label }) => label), ...axes };
  return plot(drawn, column(labels, xs), columns.map((it, at) => column(it, series[at])), [...xs.keys()]);
};

drawers.histogram = ({ name, columns, labels }, lists, edges) => {
  if (!labels) return undefined;
  const counts = lists[0].items.map(number);
  const scale = roundScale([...counts, ZERO], 6);
  if (compare(scale.step, ONE) < 0) scale.step = ONE;
  const counted = { ...column(columns[0], counts), label: say("count") };
  const edge = (/** @type {number} */ at) => Math.floor((at * FULL) / counts.length);
  const needed = need(widest(counted.cells), edge(1));
  const bars = counts.map((count, at) => {
    const [x, width, height] = [edge(at), edge(at + 1) - edge(at), place(scale, count)];
    const y = share(FULL - height);
    const value = `<text class="value" style="--need:${needed}" x="${share(x + (width >> 1))}" y="${y}" dy="-.45em">${escape(counted.cells[at])}</text>`;
    return `<rect class="series-1 bin" x="${share(x)}" y="${y}" width="${share(width)}" height="${share(height)}"/>${counts.length > limits.valued_bars ? "" : value}`;
  });
  const texts = onAxis(edges, labels.look);
  const bins = counts.map((_, at) => say(at + 1 < counts.length ? "bin" : "last_bin", { from: texts[at], to: texts[at + 1] }));
  const across = { marks: thinned(texts.map((text, at) => [edge(at), text])), leastWidth: 0 };
  const drawn = { name, ticks: ticks(scale, columns[0].look, false), zero: 0, drawing: bars.join(""), across, hasAxis: true, key: [counted.label] };
  return plot(drawn, { label: labels.label, cells: bins, isNumeric: false }, [counted], [...counts.keys()]);
};
