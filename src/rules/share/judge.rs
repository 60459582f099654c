//! The arithmetic of a share.

use super::grammar::{Order, Share};
use crate::core::{Number, Rounding};
use crate::figure::Figure;
use crate::rules::rounded::{admits, is_rounded_operand, values};

/// Whether `part` is `rate` of `whole`, at the rate's last digit.
pub fn gives_rate(part: &Figure, whole: &Figure, rate: &Figure, rounding: Rounding) -> bool {
    let [parts, wholes] = [part, whole].map(|it| values(it, it.looks_rounded()));
    (parts.over(&wholes)).is_some_and(|rates| admits(rate, &rates, rounding))
}

impl Share<'_> {
    /// The figure that is worked out from the other two.
    pub fn stated(&self) -> &Figure {
        match self.order {
            Order::GivesPart => &self.part.figure,
            _ => &self.rate.figure,
        }
    }

    /// What that figure should be. Nothing for a whole of zero.
    pub fn value(&self) -> Option<Number> {
        match self.order {
            Order::GivesPart => Some(&self.rate.figure.value * &self.whole.figure.value),
            _ => self.ratio(),
        }
    }

    pub fn ratio(&self) -> Option<Number> {
        (self.part.figure.value).checked_div(&self.whole.figure.value)
    }

    /// With each of its figures standing for all that rounds to it.
    pub fn holds_if_rounded(&self) -> bool {
        let [part, whole, rate] = [self.part, self.whole, self.rate].map(|it| it.figure.interval());
        rate.times(&whole).meet(&part).is_some()
    }

    pub fn holds(&self, rounding: Rounding) -> bool {
        let [part, whole, rate] = [self.part, self.whole, self.rate].map(|it| &it.figure);
        if self.order != Order::GivesPart {
            return gives_rate(part, whole, rate, rounding);
        }
        let [rates, wholes] = [rate, whole].map(|it| values(it, is_rounded_operand(it)));
        admits(part, &rates.times(&wholes), rounding)
    }
}
