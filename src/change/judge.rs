//! The arithmetic of a statement.

use super::interval::{Interval, Intervals};
use super::{Direction, Quantity, Statement};
use crate::core::{Number, Rounding};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Fails(Fault),
    /// It has no size to check, or it fails in one of several readings.
    Unjudged,
}

/// The first thing that is wrong with a statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Direction,
    Amount,
    Percent,
    /// The percentage is the gap between two rates.
    Points,
}

impl Statement {
    /// The new level less the old, as they are written.
    pub fn difference(&self) -> Number {
        &self.new.figure.value - &self.old.figure.value
    }

    pub fn verdict(&self, rounding: Rounding) -> Verdict {
        let fault = self
            .fault(rounding)
            .filter(|_| !self.holds_reversed(rounding));
        match fault {
            None if self.percent.is_some() && self.old.figure.value.is_zero() => Verdict::Unjudged,
            None if self.figures().count() > 2 => Verdict::Holds,
            Some(fault) if self.certain && !self.may_cross_zero() && !self.may_omit_scale() => {
                Verdict::Fails(fault)
            }
            _ => Verdict::Unjudged,
        }
    }

    pub(super) fn way_fits(&self) -> bool {
        let Intervals { old, new, .. } = Intervals::of(self);
        match self.way.as_ref().map(|way| way.direction) {
            Some(Direction::Up) => new.high > old.low || !self.difference().is_negative(),
            Some(Direction::Down) => new.low < old.high || !self.difference().is_positive(),
            None => true,
        }
    }

    /// Whether the amount is the gap between the levels, which shows that they were read rightly.
    pub(super) fn amount_fits(&self) -> bool {
        let Intervals { old, new, amount } = Intervals::of(self);
        amount.is_some_and(|amount| new.minus(&old).abs().meet(&amount).is_some())
    }

    pub(super) fn percent_fits(&self) -> bool {
        let alone = Self {
            amount: None,
            ..self.clone()
        };
        self.percent.is_some() && alone.sizes_fit()
    }

    /// Whether it holds once its direction is left out.
    pub(super) fn sizes_fit(&self) -> bool {
        let unsigned = Self {
            way: None,
            ..self.clone()
        };
        self.figures().count() == 2
            || (self.old.figure.value.is_positive() && unsigned.fault(Rounding::HalfUp).is_none())
    }

    fn holds_reversed(&self, rounding: Rounding) -> bool {
        let reversed = || Self {
            old: self.new.clone(),
            new: self.old.clone(),
            ..self.clone()
        };
        self.reversible && reversed().fault(rounding).is_none()
    }

    fn fault(&self, rounding: Rounding) -> Option<Fault> {
        if !self.way_fits() {
            return Some(Fault::Direction);
        }
        let Intervals { old, new, amount } = Intervals::of(self);
        let gap = new.minus(&old).abs();
        let narrowed = match &amount {
            Some(amount) => gap.meet(amount),
            None => Some(gap.clone()),
        };
        let Some(narrowed) = narrowed else {
            return Some(Fault::Amount);
        };
        let percent = self.percent.as_ref()?;
        let ratio = Interval::point(Number::ONE).minus(&new.over(&old)?).abs();
        let base = &self.old.figure.value;
        // Authors work from the unrounded levels, or from the figures that they print.
        let printed = (self.amount.iter().map(|amount| amount.figure.value.abs()))
            .chain([self.difference().abs()])
            .filter_map(|size| size.checked_div(base).map(Interval::point));
        // An amount with more digits than the levels says more than they do.
        let is_finer = (self.amount.as_ref())
            .is_some_and(|amount| amount.figure.precision > self.old.figure.precision);
        let sizes = if is_finer {
            narrowed.over(&old)?
        } else {
            ratio
        };
        let mut possible = std::iter::once(sizes).chain(printed);
        if possible.any(|sizes| admits(percent, &sizes, rounding)) {
            None
        } else if self.old.figure.is_rate()
            && self.amount.is_none()
            && admits(percent, &gap, rounding)
        {
            Some(Fault::Points)
        } else {
            Some(Fault::Percent)
        }
    }

    /// A size that is the sum of the levels shows that one of them is a loss.
    fn may_cross_zero(&self) -> bool {
        let Intervals { old, new, amount } = Intervals::of(self);
        let sum = old.plus(&new);
        match (amount, &self.percent) {
            _ if !self.old.figure.has_currency() || self.new.figure.value.is_zero() => false,
            (Some(amount), _) => sum.meet(&amount).is_some() && !self.amount_fits(),
            (None, Some(percent)) => {
                self.side_by_side
                    && sum
                        .over(&old)
                        .is_some_and(|ratio| ratio.meet(&Interval::of_claim(percent)).is_some())
            }
            (None, None) => false,
        }
    }

    /// `rose by 2, from 3 to 5 million`
    fn may_omit_scale(&self) -> bool {
        let (old, new) = (&self.old.figure, &self.new.figure);
        self.amount.as_ref().is_some_and(|amount| {
            !amount.figure.is_scaled()
                && new.is_scaled()
                && amount.figure.value.abs() == (new.written() - old.written()).abs()
        })
    }
}

/// Whether a claimed size can be one of `sizes`. The rounding rule decides an exact tie.
fn admits(claim: &Quantity, sizes: &Interval, rounding: Rounding) -> bool {
    let figure = &claim.figure;
    if sizes.low == sizes.high && claim.bound.is_none() && (figure.cut_off || !figure.hedged) {
        let size = if figure.value.is_negative() {
            -&sizes.low
        } else {
            sizes.low.clone()
        };
        return figure.agrees(&size, false, rounding)
            || size.round(figure.precision, rounding) == figure.value;
    }
    Interval::of_claim(claim).meet(sizes).is_some()
}
