//! What every chart has: a key, two axes, and its data in a table. `live/plot.js` writes the same.

use super::axes::{Across, FULL, widest};
use super::table::{self, Column};
use super::{Page, escape};
use crate::core::Number;

pub struct Plot<'a> {
    /// What a screen reader calls it.
    pub name: &'a str,
    /// Of the upright axis.
    pub ticks: Vec<(i64, String)>,
    pub zero: i64,
    /// What stands between the axes.
    pub drawing: String,
    pub across: Across,
    /// A value under the lowest bar takes a line of its own.
    pub has_values_below: bool,
    /// The name of the lower axis.
    pub axis: Option<String>,
    /// The name of each series.
    pub key: Vec<&'a str>,
    /// The width of the names at the ends of lines. The key then serves only where those have no room.
    pub end_labels: usize,
}

impl Plot<'_> {
    /// The table shows the `rows` that are drawn.
    pub fn markup(
        self,
        page: &Page,
        heads: Column,
        mut columns: Vec<Column>,
        rows: Vec<usize>,
    ) -> String {
        let mut svg = String::new();
        for (place, text) in &self.ticks {
            let class = if *place == self.zero { "zero" } else { "grid" };
            let y = share(FULL - place);
            svg += &format!("<line class=\"{class}\" x2=\"100%\" y1=\"{y}\" y2=\"{y}\"/>");
            svg += &format!(
                "<text class=\"tick\" x=\"-8\" y=\"{y}\" dy=\".35em\">{}</text>",
                escape(text)
            );
        }
        svg += &self.drawing;
        let top = 1 + usize::from(self.has_values_below);
        let (mut line, least) = (top, self.across.least_width);
        for mark in &self.across.marks {
            let class = match mark.need {
                0 if least > 0 => " class=\"name\"".into(),
                0 => String::new(),
                need => format!(" class=\"minor\" style=\"--need:{need}\""),
            };
            for (offset, text) in mark.lines.iter().enumerate() {
                svg += &below(&class, mark.place, top + offset, text);
                line = line.max(top + offset);
            }
        }
        if let Some(axis) = &self.axis {
            line += 1;
            svg += &below(" class=\"axis\"", FULL / 2, line, axis);
        }
        let left = widest(self.ticks.iter().map(|(_, text)| text)) + 2;
        if columns[0].label.is_empty() {
            columns[0].label = page.word("value").into();
        }
        let summary = page.word(if rows.len() < heads.cells.len() {
            "chart_points"
        } else {
            "chart_data"
        });
        // A series that is drawn against itself is in the table already.
        columns.retain(|it| (&it.label, &it.cells) != (&heads.label, &heads.cells));
        columns.insert(0, heads);
        format!(
            "{}<div class=\"plot\" tabindex=\"0\"><svg role=\"img\" aria-label=\"{}\" \
             style=\"--left:{left};--ends:{};--lines:{line};--least:{least}\">{svg}</svg></div>\
             <details><summary>{}</summary>{}</details>",
            self.key(),
            escape(self.name),
            self.end_labels,
            escape(summary),
            table::markup(&columns, rows.into_iter()),
        )
    }

    fn key(&self) -> String {
        let named = self
            .key
            .iter()
            .zip(1..)
            .filter(|(name, _)| !name.is_empty());
        let entries = named.map(|(name, number)| {
            format!("<span class=\"series-{number}\">{}</span> ", escape(name))
        });
        let spare = if self.end_labels > 0 { " spare" } else { "" };
        format!(
            "<p class=\"key{spare}\">{}</p>",
            entries.collect::<String>()
        )
    }
}

pub fn polyline(points: &[(i64, i64)]) -> String {
    let path: Vec<_> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    format!(
        "<svg viewBox=\"0 0 {FULL} {FULL}\" preserveAspectRatio=\"none\"><polyline points=\"{}\"/></svg>",
        path.join(" ")
    )
}

pub fn dots(points: &[(i64, i64)], radius: u8) -> String {
    let dot = |(x, y): &(i64, i64)| {
        format!(
            "<circle cx=\"{}\" cy=\"{}\" r=\"{radius}\"/>",
            share(*x),
            share(*y)
        )
    };
    points.iter().map(dot).collect()
}

/// Text on the nth line under the plot.
fn below(class: &str, place: i64, line: usize, text: &str) -> String {
    format!(
        "<text{class} x=\"{}\" y=\"100%\" dy=\"{}em\">{}</text>",
        share(place),
        Number::decimal(line as i64 * 12 + 3, -1),
        escape(text)
    )
}

pub fn share(place: i64) -> String {
    format!("{}%", Number::decimal(place, -2))
}
