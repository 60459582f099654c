//! What a pin says of a value, whether that holds, and what it should say instead.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::core::{Number, Rounding, Value};
use crate::figure::text::is_minus;
use crate::figure::{Figure, Form, Style};
use crate::prose::{Bound, Sense, Wording};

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
    pub value: Value,
    /// Whether the value is an input, which may not be rounded.
    pub exact: bool,
    pub holds: bool,
}

#[derive(Debug, Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "nearly all are numbers, and a box would cost each an allocation"
)]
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
    fn write(
        &self,
        style: &Style,
        value: &Number,
        exact: bool,
        rounding: Rounding,
    ) -> Option<String> {
        let figure = &self.figure;
        if figure.cut_off {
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
        style.write_agreeing(
            round.as_ref().unwrap_or(value),
            exact && !figure.hedged,
            rounding,
        )
    }
}

impl Claim {
    pub fn range(&self) -> Range<usize> {
        match &self.statement {
            Statement::Number(stated) => stated.figure.range.clone(),
            Statement::Text(range) => range.clone(),
        }
    }

    /// Whether only one of the figure and the value is a percentage, and their sizes show it.
    pub(super) fn mistakes_percent(&self) -> bool {
        let (Statement::Number(Stated { figure, .. }), Some(value)) =
            (&self.statement, self.value.as_number())
        else {
            return false;
        };
        let slipped = value.shift(if figure.is_rate() { -2 } else { 2 });
        figure.is_rate() != self.value.is_percent()
            && spread(&figure.value, &slipped) < spread(&figure.value, value)
    }

    /// A stretch of the passage and the text that would make the claim hold; or why that is the
    /// author's to decide.
    pub fn rewrite(
        &self,
        text: &str,
        rounding: Rounding,
    ) -> Result<(Range<usize>, String), &'static str> {
        const TURNS: &str =
            "its sign or direction changes, and the sentence may have to change too";
        let (stated, value) = match (&self.statement, &self.value) {
            (Statement::Number(stated), Value::Number { number, .. }) => (stated, number),
            (Statement::Text(range), Value::Text(word)) => {
                let turns = [&text[range.clone()], word]
                    .iter()
                    .any(|said| said.split(' ').any(|w| Sense::of(w).direction.is_some()));
                return if turns {
                    Err(TURNS)
                } else {
                    Ok((range.clone(), in_case_of(&text[range.clone()], word)))
                };
            }
            _ => return Err(TURNS),
        };
        let (figure, written) = (&stated.figure, stated.as_written(value));
        let crosses_zero =
            !written.is_zero() && figure.value.is_negative() != written.is_negative();
        if crosses_zero
            || stated.points_away(value)
            || (value.is_zero() && stated.wording.way.is_some())
        {
            return Err(TURNS);
        } else if stated.wording.bound.is_some() {
            return Err("it is a bound, which many figures would satisfy");
        } else if self.mistakes_percent() {
            return Err(
                "it is off by a factor of 100, so the percent sign or the formula is wrong",
            );
        }
        // Only the digits are touched where they can be, since markup may stand around them.
        let keeps_sign = !written.is_zero() && !figure.value.is_zero();
        let bare = Style {
            prefix: "".into(),
            suffix: "".into(),
            plus: false,
            ..figure.style.clone()
        };
        let (range, new) = match keeps_sign {
            true => (
                figure.digits.clone(),
                stated.write(&bare, &written.abs(), self.exact, rounding),
            ),
            false => (
                figure.range.clone(),
                stated.corrected(value, self.exact, rounding),
            ),
        };
        let is_tex_fraction = matches!(figure.style.form, Form::Fraction { .. })
            && (text[range.clone()].contains(['{', '\\']) || text[..range.start].ends_with("frac"));
        new.filter(|_| !is_tex_fraction)
            .map(|new| (range, new))
            .ok_or("its value cannot be written in this style")
    }
}

/// How many times larger one size is than the other; nothing if either is zero.
pub(super) fn spread(a: &Number, b: &Number) -> Option<Number> {
    let (a, b) = (a.abs(), b.abs());
    Some(a.checked_div(&b)?.max(b.checked_div(&a)?))
}

/// Whether prose reads as a text or truth value, whatever its letter case and spacing.
pub(super) fn reads_as(prose: &str, value: &Value) -> bool {
    let plain = |text: &str| {
        let words: Vec<_> = text.split_whitespace().collect();
        words
            .join(" ")
            .replace(is_minus, "-")
            .replace('’', "'")
            .to_lowercase()
            .nfc()
            .collect::<String>()
    };
    match value {
        Value::Text(text) => prose == &**text || plain(prose) == plain(text),
        Value::Bool(true) => matches!(plain(prose).as_str(), "true" | "yes"),
        _ => matches!(plain(prose).as_str(), "false" | "no"),
    }
}

fn in_case_of(old: &str, new: &str) -> String {
    let mut letters = new.chars();
    match letters.next() {
        _ if old.chars().count() > 1 && old == old.to_uppercase() && old != old.to_lowercase() => {
            new.to_uppercase()
        }
        Some(first) if old.starts_with(char::is_uppercase) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => new.into(),
    }
}
