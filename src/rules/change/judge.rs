//! The arithmetic of a statement.

use super::factor::{Factor, Shape};
use super::levels::Intervals;
use super::statement::{Quantity, Statement};
use crate::core::{Number, Rounding};
use crate::figure::Interval;
use crate::prose::Direction;
use crate::rules::{Grade, Reason, slips};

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

    pub fn fault(&self, rounding: Rounding) -> Option<Fault> {
        let reversed = || Self {
            old: self.new.clone(),
            new: self.old.clone(),
            ..self.clone()
        };
        let holds_reversed = || self.reversible && reversed().fault_as_ordered(rounding).is_none();
        self.fault_as_ordered(rounding)
            .filter(|_| !holds_reversed())
    }

    /// The percentage is judged last, so no other fault hides behind one that is cut off.
    pub fn grade(&self, fault: Fault, rounding: Rounding) -> Grade {
        let relative = self.difference().checked_div(&self.old.figure.value);
        match (fault, &self.percent, relative) {
            (Fault::Percent, ..) if let Some(factor) = self.factor() => {
                let value = self.as_factor(factor);
                value.map_or(Grade::Plain, |it| {
                    slips::grade(&factor.number, &it, rounding)
                })
            }
            (Fault::Percent, Some(Quantity { figure, .. }), Some(relative)) => {
                let value = if figure.signed {
                    relative
                } else {
                    relative.abs()
                };
                slips::grade(figure, &value, rounding)
            }
            _ => Grade::Plain,
        }
    }

    /// What the factor should be: the larger level over the smaller, or for a fraction the change.
    pub fn as_factor(&self, factor: &Factor) -> Option<Number> {
        let (old, new) = (&self.old.figure.value, &self.new.figure.value);
        match factor.shape {
            Shape::Fraction => self.difference().abs().checked_div(old),
            _ if factor.number.value < Number::ONE => old.min(new).checked_div(old.max(new)),
            _ => old.max(new).checked_div(old.min(new)),
        }
    }

    /// Whether the factor may be that of the levels. Nothing if one is 0.
    fn fits_factor(&self) -> Option<bool> {
        let (claim, factor) = (self.percent.as_ref()?, self.factor()?);
        let Intervals { old, new, .. } = Intervals::of(self);
        let (low, high) = if old.low < new.low {
            (&old, &new)
        } else {
            (&new, &old)
        };
        let sizes = match factor.shape {
            Shape::Fraction => Interval::point(Number::ONE).minus(&new.over(&old)?).abs(),
            _ if factor.number.value < Number::ONE => low.over(high)?,
            _ => high.over(low)?,
        };
        Some(factor.sizes(claim.bound).meet(&sizes).is_some())
    }

    /// Why a statement with no fault still does not verify its figures.
    pub fn why_unproven(&self) -> Option<Reason> {
        if self.figures().count() == 2 {
            Some("direction-only")
        } else {
            let is_zero = self.old.figure.value.is_zero()
                || (self.factor().is_some() && self.fits_factor().is_none());
            (self.percent.is_some() && is_zero).then_some("starts-at-zero")
        }
    }

    /// Whether the percentage is measured from the levels' mean, which is also within a few
    /// hundredths of the change in their logarithms.
    pub fn fits_midpoint(&self) -> bool {
        let (old, new) = (&self.old.figure.value, &self.new.figure.value);
        let size = (self.difference().abs() * 2.into()).checked_div(&(old + new));
        size.zip(self.percent.as_ref().filter(|it| it.factor.is_none()))
            .is_some_and(|(low, percent)| {
                let high = &low * &Number::decimal(105, -2);
                percent.sizes().meet(&Interval { low, high }).is_some()
            })
    }

    pub fn way_fits(&self) -> bool {
        let Intervals { old, new, .. } = Intervals::of(self);
        match self.way.as_ref().map(|way| way.direction) {
            Some(Direction::Up) => new.high > old.low || !self.difference().is_negative(),
            Some(Direction::Down) => new.low < old.high || !self.difference().is_positive(),
            None => true,
        }
    }

    /// Whether the amount is the gap between the levels, which shows that they were read rightly.
    pub fn amount_fits(&self) -> bool {
        let Intervals { old, new, amount } = Intervals::of(self);
        amount.is_some_and(|amount| new.minus(&old).abs().meet(&amount).is_some())
    }

    pub fn percent_fits(&self) -> bool {
        let alone = Self {
            amount: None,
            ..self.clone()
        };
        self.percent.is_some() && alone.sizes_fit()
    }

    /// Whether it holds once its direction is left out.
    pub fn sizes_fit(&self) -> bool {
        let unsigned = Self {
            way: None,
            ..self.clone()
        };
        self.figures().count() == 2
            || (self.old.figure.value.is_positive()
                && unsigned.fault_as_ordered(Rounding::HalfUp).is_none())
    }

    fn fault_as_ordered(&self, rounding: Rounding) -> Option<Fault> {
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
        if percent.factor.is_some() {
            return (!self.fits_factor()?).then_some(Fault::Percent);
        }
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
    pub fn may_cross_zero(&self) -> bool {
        let Intervals { old, new, amount } = Intervals::of(self);
        let sum = old.plus(&new);
        match (amount, &self.percent) {
            _ if !self.old.figure.has_currency() || self.new.figure.value.is_zero() => false,
            (Some(amount), _) => sum.meet(&amount).is_some() && !self.amount_fits(),
            (None, Some(percent)) => {
                self.side_by_side
                    && percent.factor.is_none()
                    && sum
                        .over(&old)
                        .is_some_and(|ratio| ratio.meet(&percent.sizes()).is_some())
            }
            (None, None) => false,
        }
    }

    /// `about 8%` for 8.7%
    pub fn is_roughly_cut_off(&self) -> bool {
        let rounding = Rounding::HalfUp;
        self.percent.as_ref().is_some_and(|it| it.figure.hedged)
            && self
                .fault(rounding)
                .is_some_and(|it| self.grade(it, rounding).is_cut_off())
    }

    /// To some, `3 times more` is four times as much.
    pub fn may_add_its_factor(&self) -> bool {
        let is_exact = |it: &Factor| {
            let value = self.as_factor(it).map(|ratio| ratio - Number::ONE);
            value.is_some_and(|value| {
                value.round(it.number.precision.max(1), Rounding::HalfUp) == it.number.value
            })
        };
        self.factor().is_some_and(|it| it.may_add && is_exact(it))
    }

    /// `rose by 2, from 3 to 5 million`
    pub fn may_omit_scale(&self) -> bool {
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
    claim.sizes().meet(sizes).is_some()
}
