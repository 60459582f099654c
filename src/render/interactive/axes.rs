//! Where a chart's values and labels go. `live/axes.js` does the same.
//!
//! Places are whole hundredths of a percent of the plot, so that a chart fills any width while its
//! text keeps its size. Widths of text are counted in characters.

use super::Page;
use super::look::Look;
use crate::core::{Date, Number, Rounding, Value};

pub const FULL: i64 = 10_000;
/// The characters that fit across a plot on a phone, and on a wide screen.
const NARROW: usize = 38;
const WIDE: usize = 72;
/// Up to so many named rows all get their label, even if the chart must then scroll.
pub const MOST_NAMED: usize = 12;

/// A label of the lower axis.
pub struct Mark {
    pub place: i64,
    pub lines: Vec<String>,
    /// The width of plot that it needs. A narrower plot leaves it out.
    pub need: usize,
}

/// The lower axis.
pub struct Across {
    /// Of each row.
    pub places: Vec<i64>,
    pub marks: Vec<Mark>,
    /// The width that the marks need.
    pub least_width: usize,
}

pub struct Scale {
    pub low: Number,
    high: Number,
    step: Number,
}

impl Scale {
    /// From the least to the greatest number, with a round step that gives at most `parts` parts.
    fn over(mut low: Number, mut high: Number, parts: i64) -> Self {
        if low == high {
            let room = if low.is_zero() {
                Number::ONE
            } else {
                low.abs().shift(-1)
            };
            (low, high) = (&low - &room, &high + &room);
        }
        let least = divide(&(&high - &low), &parts.into());
        let round = |digit| Number::decimal(digit, least.magnitude());
        let step = [1, 2, 5]
            .map(round)
            .into_iter()
            .find(|step| *step >= least)
            .unwrap_or(round(10));
        Self { low, high, step }
    }

    /// A scale with round ends that holds all the numbers, in about so many parts.
    pub fn round<'a>(numbers: impl Iterator<Item = &'a Number> + Clone, parts: i64) -> Self {
        let end = |end: Option<&Number>| end.cloned().unwrap_or_default();
        let Self { low, high, step } =
            Self::over(end(numbers.clone().min()), end(numbers.max()), parts);
        let (low, high) = (
            &divide(&low, &step).floor() * &step,
            &divide(&high, &step).ceil() * &step,
        );
        Self { low, high, step }
    }

    /// With no tick between whole numbers.
    pub fn whole(mut self) -> Self {
        self.step = self.step.max(Number::ONE);
        self
    }

    pub fn place(&self, number: &Number) -> i64 {
        let share = divide(&(number - &self.low), &(&self.high - &self.low));
        share
            .shift(4)
            .round(0, Rounding::HalfUp)
            .to_i64()
            .unwrap_or(0)
    }

    /// Each multiple of the step, with its text.
    pub fn ticks(&self, page: &Page, look: &Look, percent: bool) -> Vec<(i64, String)> {
        let first = &divide(&self.low, &self.step).ceil() * &self.step;
        let numbers = std::iter::successors(Some(first), |last| Some(last + &self.step));
        let numbers: Vec<_> = numbers.take_while(|number| *number <= self.high).collect();
        let places: Vec<_> = numbers.iter().map(|number| self.place(number)).collect();
        let values: Vec<_> = numbers
            .into_iter()
            .map(|number| Value::Number { number, percent })
            .collect();
        let look = look.clone().for_axis();
        places.into_iter().zip(look.cells(page, &values)).collect()
    }
}

fn divide(a: &Number, b: &Number) -> Number {
    a.checked_div(b).unwrap_or_default()
}

/// East Asian characters are twice as wide.
pub fn width(text: &str) -> usize {
    text.chars()
        .map(|c| if c < '\u{2E80}' { 1 } else { 2 })
        .sum()
}

pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| width(text)).max().unwrap_or(0)
}

/// A day as a year and a part of one, with every month as long as the longest.
pub fn as_year(day: &Date) -> Value {
    let days =
        (i64::from(day.year()) * 12 + i64::from(day.month()) - 1) * 31 + i64::from(day.day()) - 1;
    divide(&days.into(), &372.into()).into()
}

impl Across {
    /// Rows placed by their values. Nothing unless those are rising numbers.
    pub fn measured(page: &Page, values: &[Value], look: &Look, whole_steps: bool) -> Option<Self> {
        let numbers: Vec<_> = values.iter().map(Value::as_number).collect::<Option<_>>()?;
        if numbers.len() < 2 || !numbers.is_sorted_by(|a, b| a < b) {
            return None;
        }
        let mut scale = Scale::over(numbers[0].clone(), numbers[numbers.len() - 1].clone(), 10);
        let percent = values.iter().any(Value::is_percent);
        if whole_steps || (!percent && numbers.iter().all(|number| number.is_integer())) {
            scale = scale.whole();
        }
        Some(Self {
            places: numbers.iter().map(|number| scale.place(number)).collect(),
            ..Self::marked(scale.ticks(page, look, percent))
        })
    }

    /// Evenly spread labels, with no rows.
    pub fn marked(labels: Vec<(i64, String)>) -> Self {
        Self {
            places: Vec::new(),
            marks: thinned(labels),
            least_width: 0,
        }
    }

    /// Rows in equal slots. `are_names` says that no label follows from its neighbours.
    pub fn slotted(labels: &[String], are_names: bool) -> Self {
        let count = labels.len();
        let places: Vec<_> = (0..count as i64)
            .map(|row| (2 * row + 1) * FULL / (2 * count as i64))
            .collect();
        let labelled = places.iter().copied().zip(labels.iter().cloned());
        if !are_names || count > MOST_NAMED {
            return Self {
                marks: thinned(labelled.collect()),
                places,
                least_width: 0,
            };
        }
        let mark = |(place, label): (i64, String)| Mark {
            place,
            lines: wrapped(&label, NARROW / count - 1),
            need: 0,
        };
        let marks: Vec<_> = labelled.map(mark).collect();
        let least_width = count * (widest(marks.iter().flat_map(|mark| &mark.lines)) + 1);
        Self {
            places,
            marks,
            least_width,
        }
    }
}

/// The width of plot at which texts of so many characters stand clear of each other, so far `apart`.
pub fn need(width: usize, apart: i64) -> usize {
    ((width + 1) * FULL as usize).div_ceil(apart.max(1) as usize)
}

/// As many evenly spread labels as fit. As the plot narrows, every other one goes, and so on.
fn thinned(labels: Vec<(i64, String)>) -> Vec<Mark> {
    let widest = widest(labels.iter().map(|(_, text)| text));
    let stride = (labels.len() * (widest + 2)).div_ceil(WIDE).max(1);
    let kept: Vec<_> = labels.into_iter().step_by(stride).collect();
    let mark = |(position, (place, text)): (usize, &(i64, String))| Mark {
        place: *place,
        lines: vec![text.clone()],
        need: match position {
            0 => 0,
            _ => need(widest, (kept[1].0 - kept[0].0) << position.trailing_zeros()),
        },
    };
    kept.iter().enumerate().map(mark).collect()
}

fn wrapped(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + width(word) < room.max(6) => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
