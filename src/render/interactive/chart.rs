//! Line, bar and waterfall charts. `live/chart.js` writes the same markup.

use std::collections::BTreeSet;

use super::axes::{Across, FULL, Scale, as_year, need, widest};
use super::look::Look;
use super::plot::{Plot, dots, polyline, share};
use super::table::{self, Column};
use super::{Page, escape};
use crate::blocks::{ChartKind, Labels, Term};
use crate::core::{Number, Value};

/// A longer line keeps only the lowest and highest value in each of so many stretches.
pub const MOST_POINTS: usize = 600;
pub const STRETCHES: usize = 200;
pub const MOST_DOTS: usize = 25;
/// Up to so many bars have their value written on them.
pub const MOST_VALUED_BARS: usize = 12;
/// A longer name goes above the chart, and not at the end of its line.
pub const WIDEST_END_LABEL: usize = 14;
/// The height of a line of text.
const LINE_HEIGHT: i64 = 650;

pub struct Chart<'a> {
    pub page: &'a Page<'a>,
    pub kind: ChartKind,
    pub series: &'a [Term],
    pub labels: Option<&'a Labels>,
    /// What a screen reader calls it.
    pub name: &'a str,
}

/// A bar of a series, from one level to another.
struct Bar {
    row: usize,
    from: Number,
    to: Number,
    class: String,
}

impl Chart<'_> {
    pub fn markup(&self) -> String {
        let page = self.page;
        let numbers: Vec<Vec<Number>> = self.series.iter().map(numbers).collect();
        let (first, look) = (
            self.series[0].value.items(),
            Look::of_term(page, &self.series[0]),
        );
        let percent = first.iter().any(Value::is_percent);
        let bars = self.bars(&numbers);
        let mut columns: Vec<_> = self
            .series
            .iter()
            .map(|term| Column::of_term(page, term))
            .collect();
        let mut heads = self.heads();
        if let (ChartKind::Waterfall, Some(total)) = (self.kind, bars.last()) {
            let total = Value::Number {
                number: total.to.clone(),
                percent,
            };
            let mut style = look.settle(&[first, &[total]].concat());
            let cell = |bar: &Bar| {
                style.plus = bar.class != "series-1";
                style.write(&(&bar.to - &bar.from), page.rounding)
            };
            columns[0].cells = bars.iter().map(cell).collect();
            heads.cells.resize(bars.len(), page.word("total").into());
        }
        let scale = match self.kind {
            ChartKind::Line => Scale::round(numbers.iter().flatten(), 6),
            _ => Scale::round(bars.iter().flat_map(|bar| [&bar.from, &bar.to]), 6),
        };
        let measured = self.measured();
        let is_dated = self.labels.is_none() && table::dates(self.series).is_some();
        let are_names = self.kind != ChartKind::Line && !is_dated;
        let across = measured.unwrap_or_else(|| Across::slotted(&heads.cells, are_names));
        let rows = self.rows(&numbers, heads.cells.len());

        let mut svg = String::new();
        let widest_label = widest(self.series.iter().map(|term| &term.label));
        let last = across.places.len() - 1;
        let ends: Vec<_> = (numbers.iter())
            .filter(|_| self.kind == ChartKind::Line)
            .map(|series| FULL - scale.place(&series[last]))
            .collect();
        let has_end_labels = ends.len() > 1 && widest_label <= WIDEST_END_LABEL && are_apart(&ends);
        match self.kind {
            ChartKind::Line => draw_lines(&mut svg, &numbers, &rows, &across, &scale),
            _ => self.draw_bars(&mut svg, &bars, &columns, &across, &scale),
        }
        if has_end_labels {
            self.draw_end_labels(&mut svg, across.places[last], &ends);
        }
        let plot = Plot {
            name: self.name,
            ticks: scale.ticks(page, &look, percent),
            zero: scale.place(&Number::ZERO),
            drawing: svg,
            across,
            has_values_below: self.kind == ChartKind::Bar
                && bars.len() <= MOST_VALUED_BARS
                && scale.low.is_negative(),
            axis: heads.is_numeric.then(|| heads.label.clone()),
            key: self.series.iter().map(|it| &*it.label).collect(),
            end_labels: if has_end_labels { widest_label } else { 0 },
        };
        plot.markup(page, heads, columns, rows)
    }

    /// What each row is called.
    fn heads(&self) -> Column {
        let rows = 1..=self.series[0].value.items().len();
        match (self.labels, table::dates(self.series)) {
            (Some(Labels::Computed(term)), _) => Column {
                label: self.heading(term),
                ..Column::of_term(self.page, term)
            },
            (Some(Labels::Written(words)), _) => {
                Column::of_words(self.page.word("item"), words.clone())
            }
            (None, Some(dates)) => Column::of_dates(self.page, dates),
            (None, None) => Column::of_words(
                self.page.word("item"),
                rows.map(|row| row.to_string()).collect(),
            ),
        }
    }

    /// The name of a list of words, such as `step_names`, says nothing to a reader.
    pub fn heading(&self, labels: &Term) -> String {
        let has_label = labels.is_name()
            && labels
                .entry()
                .is_some_and(|it| it.for_readers().label.is_some());
        let are_words = (labels.value.items().iter()).any(|it| it.as_number().is_none());
        match are_words && !has_label {
            true => self.page.word("item").into(),
            false => labels.label.clone(),
        }
    }

    /// A line's rows stand as far apart as their numbers do, or their days over several years.
    fn measured(&self) -> Option<Across> {
        let values: Vec<Value> = match (self.labels, table::dates(self.series)) {
            _ if self.kind != ChartKind::Line => return None,
            (Some(Labels::Computed(term)), _) => {
                return Across::measured(
                    self.page,
                    term.value.items(),
                    &Look::of_term(self.page, term),
                    false,
                );
            }
            (None, Some(dates @ [first, .., last])) if last.year() - first.year() > 2 => {
                dates.iter().map(as_year).collect()
            }
            (None, None) => (1..=self.series[0].value.items().len() as i64)
                .map(|row| Number::from(row).into())
                .collect(),
            _ => return None,
        };
        Across::measured(self.page, &values, &self.plain_look(), true)
    }

    /// For years and the numbers of rows.
    pub fn plain_look(&self) -> Look {
        let mut look = Look::new(self.page, None, true);
        look.style.group = "";
        look
    }

    /// The rows that are drawn.
    fn rows(&self, numbers: &[Vec<Number>], count: usize) -> Vec<usize> {
        if self.kind != ChartKind::Line || count <= MOST_POINTS {
            return (0..count).collect();
        }
        let mut kept = BTreeSet::from([0, count - 1]);
        for series in numbers {
            for part in 0..STRETCHES {
                let stretch = part * count / STRETCHES..(part + 1) * count / STRETCHES;
                kept.extend(stretch.clone().min_by_key(|row| &series[*row]));
                kept.extend(stretch.max_by_key(|row| &series[*row]));
            }
        }
        kept.into_iter().collect()
    }

    /// Series by series. A waterfall's bars each start where the last ended, and its total follows.
    fn bars(&self, numbers: &[Vec<Number>]) -> Vec<Bar> {
        let mut bars = Vec::new();
        let mut level = Number::ZERO;
        for (position, series) in numbers
            .iter()
            .enumerate()
            .filter(|_| self.kind != ChartKind::Line)
        {
            for (row, number) in series.iter().enumerate() {
                let is_step = self.kind == ChartKind::Waterfall && row > 0;
                let from = if is_step { level } else { Number::ZERO };
                level = &from + number;
                let class = match is_step {
                    true => if number.is_negative() { "down" } else { "up" }.into(),
                    false => format!("series-{}", position + 1),
                };
                bars.push(Bar {
                    row,
                    from,
                    to: level.clone(),
                    class,
                });
            }
        }
        if self.kind == ChartKind::Waterfall {
            bars.push(Bar {
                row: bars.len(),
                from: Number::ZERO,
                to: level,
                class: "series-1".into(),
            });
        }
        bars
    }

    fn draw_bars(
        &self,
        svg: &mut String,
        bars: &[Bar],
        columns: &[Column],
        across: &Across,
        scale: &Scale,
    ) {
        let (rows, count) = (across.places.len(), columns.len() as i64);
        let filled = if count > 1 { 8 } else { 7 };
        let breadth = (FULL * filled / 10 / bars.len().max(3) as i64).max(1);
        // Bars that stand side by side leave a value no more room than its own bar's.
        let apart = if count > 1 {
            breadth
        } else {
            FULL / rows as i64
        };
        let need = need(widest(columns.iter().flat_map(|it| &it.cells)), apart);
        for (position, bar) in bars.iter().enumerate() {
            let series = position / rows;
            let x = across.places[bar.row] - breadth * count / 2 + breadth * series as i64;
            let (from, to) = (FULL - scale.place(&bar.from), FULL - scale.place(&bar.to));
            *svg += &format!(
                "<rect class=\"{}\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"/>",
                bar.class,
                share(x),
                share(from.min(to)),
                share(breadth),
                share((from - to).abs()),
            );
            if self.kind == ChartKind::Waterfall && position + 1 < rows {
                let (start, end, y) = (
                    share(x + breadth),
                    share(across.places[position + 1] - breadth / 2),
                    share(to),
                );
                *svg += &format!(
                    "<line class=\"link\" x1=\"{start}\" x2=\"{end}\" y1=\"{y}\" y2=\"{y}\"/>"
                );
            }
            if bars.len() <= MOST_VALUED_BARS {
                let (y, dy) = if self.kind == ChartKind::Bar && to > from {
                    (to, "1.15em")
                } else {
                    (from.min(to), "-.45em")
                };
                *svg += &format!(
                    "<text class=\"value\" style=\"--need:{need}\" x=\"{}\" y=\"{}\" dy=\"{dy}\">{}</text>",
                    share(x + breadth / 2),
                    share(y),
                    escape(&columns[series].cells[bar.row]),
                );
            }
        }
    }

    /// Each line's name at its end.
    fn draw_end_labels(&self, svg: &mut String, x: i64, ends: &[i64]) {
        for ((term, y), number) in self.series.iter().zip(ends).zip(1..) {
            *svg += &format!(
                "<text class=\"end series-{number}\" x=\"{}\" dx=\"8\" y=\"{}\" dy=\".35em\">{}</text>",
                share(x),
                share(*y),
                escape(&term.label),
            );
        }
    }
}

/// Where two lines end together, a name there could be taken for the other's.
fn are_apart(ends: &[i64]) -> bool {
    (0..ends.len()).all(|at| {
        ends[..at]
            .iter()
            .all(|y| (y - ends[at]).abs() >= LINE_HEIGHT)
    })
}

fn draw_lines(
    svg: &mut String,
    numbers: &[Vec<Number>],
    rows: &[usize],
    across: &Across,
    scale: &Scale,
) {
    for (series, number) in numbers.iter().zip(1..) {
        let points: Vec<_> = rows
            .iter()
            .map(|row| (across.places[*row], FULL - scale.place(&series[*row])))
            .collect();
        let dots = dots(
            if rows.len() <= MOST_DOTS {
                &points
            } else {
                &[]
            },
            3,
        );
        *svg += &format!(
            "<g class=\"series-{number}\">{}{dots}</g>",
            polyline(&points)
        );
    }
}

pub fn numbers(term: &Term) -> Vec<Number> {
    let items = term.value.items().iter();
    items.filter_map(Value::as_number).cloned().collect()
}
