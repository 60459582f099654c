//! What a pin says of a value, whether that holds, and what it should say instead.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::core::{Conversion, Number, Rounding, Value};
use crate::figure::text::is_minus;
use crate::figure::{Figure, Form, Style, write_parts};
use crate::prose::{Bound, Wording};
use crate::scan::one_line;

/// One pinned figure or word. A range has two, and a pinned column one for each row.
#[derive(Debug, Clone)]
pub struct Claim {
    /// The pin's id.
    pub pin: usize,
    /// The passage that holds the figure: for a column, the cell.
    pub passage: usize,
    /// Which item of the pin's list this is about.
    pub item: Option<usize>,
    pub statement: Statement,
    /// In the figure's unit.
    pub value: Value,
    /// How it came to that, from the value's own unit.
    pub conversion: Option<Box<Conversion>>,
    /// Whether the value is an input, which may not be rounded.
    pub exact: bool,
    pub holds: bool,
}

#[derive(Debug, Clone)]
pub enum Statement {
    Number(Stated),
    /// The stretch of the passage that must read as the value.
    Text(Range<usize>),
}

/// A figure with the words that qualify it.
#[derive(Debug, Clone)]
pub struct Stated {
    pub figure: Figure,
    pub wording: Wording,
}

impl Stated {
    pub fn bare(figure: Figure) -> Self {
        Self {
            figure,
            wording: Wording::default(),
        }
    }

    /// The value as the figure would give it: after `a loss of`, −20% is written 20%.
    pub fn as_written(&self, value: &Number) -> Number {
        match &self.wording.way {
            Some(word) if word.is_down() && !self.figure.signed => -value,
            _ => value.clone(),
        }
    }

    /// Whether a direction word points away from the value.
    pub fn points_away(&self, value: &Number) -> bool {
        (self.wording.way.as_ref())
            .is_some_and(|word| !value.is_zero() && word.is_down() != value.is_negative())
    }

    pub(super) fn holds(&self, value: &Number, exact: bool, rounding: Rounding) -> bool {
        if self.points_away(value) {
            return false;
        }
        let (figure, value) = (&self.figure, self.as_written(value));
        match self.wording.bound {
            None => figure.agrees(&value, exact, rounding),
            Some(Bound::Nearly) => {
                let hedged = Figure {
                    hedged: true,
                    ..figure.clone()
                };
                Bound::Nearly.allows(&value, &figure.value)
                    && hedged.agrees(&value, exact, rounding)
            }
            Some(bound) => bound.allows(&value, &figure.value),
        }
    }

    /// The figure as it should be written, in its own style.
    pub(super) fn corrected(
        &self,
        value: &Number,
        exact: bool,
        rounding: Rounding,
    ) -> Option<String> {
        self.write(&self.figure.style, &self.as_written(value), exact, rounding)
    }

    /// A hedged figure stays as round as it was, if that is still near enough.
    pub fn write(
        &self,
        style: &Style,
        value: &Number,
        exact: bool,
        rounding: Rounding,
    ) -> Option<String> {
        let figure = &self.figure;
        if let Some(parts) = &figure.parts {
            let places = value
                .exact_places()
                .filter(|_| exact)
                .unwrap_or(0)
                .max(style.places);
            return write_parts(
                parts,
                &value.abs(),
                &Style {
                    places,
                    ..style.clone()
                },
                rounding,
            );
        } else if figure.cut_off {
            return Some(style.write(&value.truncate(figure.precision), rounding));
        }
        let coarser = (figure.loosest_precision()..figure.precision).filter(|_| figure.hedged);
        let round = coarser
            .map(|places| value.round(places, rounding))
            .find(|round| {
                Figure {
                    value: round.clone(),
                    ..figure.clone()
                }
                .agrees(value, exact, rounding)
            });
        let value = round.as_ref().unwrap_or(value);
        // `$0.1 million` would be a poor way to write 61,000.
        let (mut style, size) = (style.clone(), value.shift(-style.exponent));
        let is_coarse = |places: u32| {
            (&size.round(places as i32, rounding) - &size)
                .abs()
                .shift(1)
                > size.abs()
        };
        while matches!(style.form, Form::Decimal | Form::Words { .. }) && is_coarse(style.places) {
            style.places += 1;
        }
        style.write_agreeing(value, exact && !figure.hedged, rounding)
    }
}

impl Claim {
    pub fn range(&self) -> Range<usize> {
        match &self.statement {
            Statement::Number(stated) => stated.figure.range.clone(),
            Statement::Text(range) => range.clone(),
        }
    }
}

/// Whether only one of a figure and a value is a percentage, and their sizes show it.
pub(super) fn mistakes_percent(figure: &Figure, value: &Value) -> bool {
    value.as_number().is_some_and(|number| {
        let slipped = number.shift(if figure.is_rate() { -2 } else { 2 });
        figure.is_rate() != value.is_percent()
            && spread(&figure.value, &slipped) < spread(&figure.value, number)
    })
}

/// How many times larger one size is than the other; nothing if either is zero.
pub(super) fn spread(a: &Number, b: &Number) -> Option<Number> {
    let (a, b) = (a.abs(), b.abs());
    Some(a.checked_div(&b)?.max(b.checked_div(&a)?))
}

/// Whether prose reads as a text or truth value, whatever its letter case and spacing.
pub(super) fn reads_as(prose: &str, value: &Value) -> bool {
    match value {
        Value::Text(text) => prose == &**text || plain_text(prose) == plain_text(text),
        Value::Bool(true) => matches!(plain_text(prose).as_str(), "true" | "yes"),
        _ => matches!(plain_text(prose).as_str(), "false" | "no"),
    }
}

/// Words without what [`reads_as`] overlooks.
pub(super) fn plain_text(text: &str) -> String {
    one_line(text)
        .replace(is_minus, "-")
        .replace('’', "'")
        .to_lowercase()
        .nfc()
        .collect::<String>()
}
