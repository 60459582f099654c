//! Scatter plots and histograms. `live/spread.js` writes the same markup.

use super::axes::{Across, FULL, Scale, need, widest};
use super::chart::{Chart, MOST_VALUED_BARS, numbers};
use super::escape;
use super::look::Look;
use super::plot::{Plot, dots, polyline, share};
use super::table::Column;
use crate::blocks::{Labels, Term};
use crate::core::Number;
use crate::order::Order;

/// More points than this are drawn smaller.
pub const MOST_LARGE_DOTS: usize = 100;

pub fn scatter(chart: &Chart) -> String {
    let (page, Some(Labels::Computed(along))) = (chart.page, chart.labels) else {
        return String::new();
    };
    let (xs, series) = (
        numbers(along),
        Vec::from_iter(chart.series.iter().map(numbers)),
    );
    let (lower, scale) = (
        Scale::round(xs.iter(), 10),
        Scale::round(series.iter().flatten(), 6),
    );
    let ticks = |scale: &Scale, term: &Term| {
        scale.ticks(page, &Look::of_term(page, term), term.value.has_percent())
    };
    let marks = ticks(&lower, along);
    let mut drawing: String = (marks.iter().map(|(x, _)| share(*x)))
        .map(|x| format!("<line class=\"grid\" x1=\"{x}\" x2=\"{x}\" y2=\"100%\"/>"))
        .collect();
    for ((term, ys), number) in chart.series.iter().zip(&series).zip(1..) {
        let place = |(x, y)| (lower.place(x), FULL - scale.place(y));
        let mut points: Vec<_> = xs.iter().zip(ys).map(place).collect();
        points.order();
        let shape = match term.is_line {
            true => polyline(&points),
            false => dots(&points, if xs.len() <= MOST_LARGE_DOTS { 4 } else { 2 }),
        };
        drawing += &format!("<g class=\"series-{number} scattered\">{shape}</g>");
    }
    let plot = Plot {
        name: chart.name,
        ticks: ticks(&scale, &chart.series[0]),
        zero: scale.place(&Number::ZERO),
        drawing,
        across: Across::marked(marks),
        has_values_below: false,
        axis: Some(along.label.clone()),
        key: chart.series.iter().map(|it| &*it.label).collect(),
        end_labels: 0,
    };
    let columns = chart.series.iter().map(|term| Column::of_term(page, term));
    plot.markup(
        page,
        Column::of_term(page, along),
        columns.collect(),
        (0..xs.len()).collect(),
    )
}

pub fn histogram(chart: &Chart) -> String {
    let (page, Some(Labels::Computed(edges))) = (chart.page, chart.labels) else {
        return String::new();
    };
    let counts = numbers(&chart.series[0]);
    let scale = Scale::round(counts.iter().chain([&Number::ZERO]), 6).whole();
    let column = Column {
        label: page.word("count").into(),
        ..Column::of_term(page, &chart.series[0])
    };
    let edge = |at: usize| at as i64 * FULL / counts.len() as i64;
    let need = need(widest(&column.cells), edge(1));
    let mut drawing = String::new();
    for (at, count) in counts.iter().enumerate() {
        let (x, width, height) = (edge(at), edge(at + 1) - edge(at), scale.place(count));
        let y = share(FULL - height);
        drawing += &format!(
            "<rect class=\"series-1 bin\" x=\"{}\" y=\"{y}\" width=\"{}\" height=\"{}\"/>",
            share(x),
            share(width),
            share(height),
        );
        if counts.len() <= MOST_VALUED_BARS {
            drawing += &format!(
                "<text class=\"value\" style=\"--need:{need}\" x=\"{}\" y=\"{y}\" dy=\"-.45em\">{}</text>",
                share(x + width / 2),
                escape(&column.cells[at]),
            );
        }
    }
    let texts = Look::of_term(page, edges)
        .for_axis()
        .cells(page, edges.value.items());
    let bins = texts.windows(2).enumerate().map(|(at, ends)| {
        let words = page.word(if at + 1 < counts.len() {
            "bin"
        } else {
            "last_bin"
        });
        words.replace("{from}", &ends[0]).replace("{to}", &ends[1])
    });
    let heads = Column::of_words(&edges.label, bins.collect());
    let plot = Plot {
        name: chart.name,
        ticks: scale.ticks(page, &Look::of_term(page, &chart.series[0]), false),
        zero: 0,
        drawing,
        across: Across::marked((0..).map(edge).zip(texts).collect()),
        has_values_below: false,
        axis: Some(edges.label.clone()),
        key: vec![page.word("count")],
        end_labels: 0,
    };
    plot.markup(page, heads, vec![column], (0..counts.len()).collect())
}
