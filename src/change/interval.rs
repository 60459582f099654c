//! The values that a written figure may stand for.

use super::{Bound, Quantity, Statement};
use crate::core::Number;

/// From this many digits on, an amount of money has usually had its cents rounded away.
const DIGITS_OF_ROUNDED_MONEY: i32 = 4;

/// Both ends belong to it.
#[derive(Debug, Clone)]
pub struct Interval {
    pub low: Number,
    pub high: Number,
}

impl Interval {
    pub fn point(value: Number) -> Self {
        Self {
            low: value.clone(),
            high: value,
        }
    }

    /// The sizes that round to a quantity at this decimal place, or only its own size.
    fn of(quantity: &Quantity, precision: Option<i32>) -> Self {
        let figure = &quantity.figure;
        let size = figure.value.abs();
        let mut margin = precision.map_or(Number::ZERO, |places| Number::decimal(5, -places - 1));
        if figure.hedged || quantity.bound.is_some() {
            let loose = Number::decimal(5, -figure.loosest_precision() - 1).min(size.shift(-1));
            margin = margin
                .max(loose)
                .max(Number::decimal(5, -figure.precision - 1));
        }
        let (low, high) = ((&size - &margin).max(Number::ZERO), &size + &margin);
        let (low, high) = match quantity.bound {
            None => (low, high),
            Some(Bound::Above) => (low, high.shift(2)),
            Some(Bound::Below) => (Number::ZERO, high),
            Some(Bound::Nearly) => (low.min(&size * &Number::decimal(85, -2)), high),
        };
        Self { low, high }
    }

    pub fn meet(&self, other: &Self) -> Option<Self> {
        let low = (&self.low).max(&other.low).clone();
        let high = (&self.high).min(&other.high).clone();
        (low <= high).then_some(Self { low, high })
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self {
            low: &self.low - &other.high,
            high: &self.high - &other.low,
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self {
            low: &self.low + &other.low,
            high: &self.high + &other.high,
        }
    }

    /// The sizes of its values.
    pub fn abs(&self) -> Self {
        Self {
            low: (self.low.clone()).max(-&self.high).max(Number::ZERO),
            high: self.low.abs().max(self.high.abs()),
        }
    }

    /// For sizes over a base above zero; nothing for another base.
    pub fn over(&self, base: &Self) -> Option<Self> {
        Some(Self {
            low: self.low.checked_div(&base.high)?,
            high: self.high.checked_div(&base.low)?,
        })
    }

    /// A claimed size, which is always taken as rounded.
    pub fn of_claim(claim: &Quantity) -> Self {
        Self::of(claim, Some(claim.figure.precision))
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
        let in_thousands = |quantity: &Quantity| quantity.figure.loosest_precision() <= -3;
        let is_rounded_to_thousands =
            !is_example && in_thousands(&statement.old) && in_thousands(&statement.new);
        let precision = |quantity: &Quantity| {
            let figure = &quantity.figure;
            let is_coarser =
                amount.is_some_and(|amount| amount.figure.precision > figure.precision);
            let is_long = old.value.magnitude().max(new.value.magnitude()) + 1
                >= DIGITS_OF_ROUNDED_MONEY
                && figure.has_currency();
            if is_rounded_to_thousands && in_thousands(quantity) && !figure.is_scaled() {
                Some(-3)
            } else {
                (figure.is_scaled()
                    || figure.style.places > 0
                    || figure.precision < 0
                    || is_coarser
                    || is_long)
                    .then_some(figure.precision)
            }
        };
        let level = |quantity| Interval::of(quantity, precision(quantity));
        Self {
            old: level(&statement.old),
            new: level(&statement.new),
            amount: amount.map(|amount| {
                Interval::of(amount, precision(amount).or(Some(amount.figure.precision)))
            }),
        }
    }
}
