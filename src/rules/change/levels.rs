//! What the figures of a statement stand for, given each other.

use super::statement::{Quantity, Statement};
use crate::core::Number;
use crate::figure::{Figure, Interval};
use crate::prose::Bound;

impl Quantity {
    /// The sizes that it stands for, taken as rounded.
    pub fn sizes(&self) -> Interval {
        let size = self.figure.value.abs();
        let Interval { low, high } = Figure {
            value: size.clone(),
            hedged: self.figure.hedged || self.bound.is_some(),
            ..self.figure.clone()
        }
        .interval();
        let (low, high) = match self.bound {
            None => (low.max(Number::ZERO), high),
            Some(Bound::Above | Bound::AtLeast) => (low, high.shift(2)),
            Some(Bound::Below | Bound::AtMost | Bound::Within) => (Number::ZERO, high),
            Some(Bound::Nearly) => (low.min(size * Number::decimal(85, -2)), high),
        };
        Interval { low, high }
    }
}

/// A statement's figures as intervals.
pub struct Intervals {
    pub old: Interval,
    pub new: Interval,
    pub amount: Option<Interval>,
}

impl Intervals {
    /// A level is exact if it is a plain whole number, and nothing shows that it was rounded.
    pub fn of(statement: &Statement) -> Self {
        let (old, new) = (&statement.old.figure, &statement.new.figure);
        let amount = statement.amount.as_ref();
        // Accounts write `$332,000`; a lesson starts from a round `$10,000` and means it.
        let is_example = amount.is_none() && old.loosest_precision() == -old.value.magnitude();
        let in_thousands = |figure: &Figure| figure.loosest_precision() <= -3;
        let are_in_thousands = !is_example && in_thousands(old) && in_thousands(new);
        let are_large = [old, new]
            .iter()
            .any(|it| it.has_currency() && it.value.magnitude() >= 3);
        let sizes = |quantity: &Quantity, is_rounded: bool| {
            let figure = &quantity.figure;
            // `3.4× faster` was worked out from finer measures than `7 s` and `2 s`.
            let is_coarser = amount.is_some_and(|it| it.figure.precision > figure.precision)
                || (figure.unit.is_some()
                    && statement
                        .factor()
                        .is_some_and(|it| it.number.style.places > 0));
            let is_loose = figure.hedged || quantity.bound.is_some();
            if are_in_thousands && in_thousands(figure) && !figure.is_scaled() && !is_loose {
                Interval::around(&figure.value.abs(), &500.into())
            } else if is_rounded || is_loose || is_coarser || figure.looks_rounded() {
                quantity.sizes()
            } else {
                Interval::point(figure.value.clone())
            }
        };
        Self {
            old: sizes(&statement.old, are_large),
            new: sizes(&statement.new, are_large),
            amount: amount.map(|amount| sizes(amount, true)),
        }
    }
}
