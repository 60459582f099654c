//! The values that a written figure may stand for.

use super::Figure;
use crate::core::Number;
use crate::order::Order;

/// From this power of ten on, a whole amount of money has usually had its cents rounded away.
const ROUNDED_MONEY: i32 = 3;

/// Both ends belong to it.
#[derive(Debug, Clone, Default)]
pub struct Interval {
    pub low: Number,
    pub high: Number,
}

impl Figure {
    /// Every value that is written as this figure. A hedge widens it, by at most a tenth.
    pub fn interval(&self) -> Interval {
        let half = |places: i32| Number::decimal(5, -places - 1);
        let mut margin = half(self.precision);
        if self.hedged {
            margin = margin.max(half(self.loosest_precision()).min(self.value.abs().shift(-1)));
        }
        let mut interval = Interval::around(&self.value, &margin);
        match (self.cut_off, self.value.is_negative()) {
            (true, true) => interval.low = interval.low - margin,
            (true, false) => interval.high = interval.high + margin,
            (false, _) => {}
        }
        interval
    }

    /// Whether a level or an amount looks rounded. Counts and small whole prices are exact.
    pub fn looks_rounded(&self) -> bool {
        self.hedged
            || self.is_scaled()
            || self.style.places > 0
            || self.precision < 0
            || (self.has_currency() && self.value.magnitude() >= ROUNDED_MONEY)
    }
}

impl Interval {
    pub fn around(value: &Number, margin: &Number) -> Self {
        Self {
            low: value - margin,
            high: value + margin,
        }
    }

    pub fn nearest(&self, to: &Number) -> Number {
        to.clamp(&self.low, &self.high).clone()
    }

    pub fn point(value: Number) -> Self {
        Self {
            low: value.clone(),
            high: value,
        }
    }

    pub fn meet(&self, other: &Self) -> Option<Self> {
        let low = (&self.low).max(&other.low).clone();
        let high = (&self.high).min(&other.high).clone();
        (low <= high).then_some(Self { low, high })
    }

    /// The two values, if each interval is only one.
    fn points<'a>(&'a self, other: &'a Self) -> Option<(&'a Number, &'a Number)> {
        (self.low == self.high && other.low == other.high).then_some((&self.low, &other.low))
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

    pub fn times(&self, other: &Self) -> Self {
        if let Some((a, b)) = self.points(other) {
            return Self::point(a * b);
        } else if !self.low.is_negative() && !other.low.is_negative() {
            let (low, high) = (&self.low * &other.low, &self.high * &other.high);
            return Self { low, high };
        }
        let ends = [
            (&self.low, &other.low),
            (&self.low, &other.high),
            (&self.high, &other.low),
            (&self.high, &other.high),
        ];
        let mut ends = ends.map(|(a, b)| a * b);
        ends.order();
        let [low, .., high] = ends;
        Self { low, high }
    }

    /// For a factor above zero.
    pub fn scaled(&self, by: &Number) -> Self {
        Self {
            low: &self.low * by,
            high: &self.high * by,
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
        base.low.is_positive().then_some(())?;
        if let Some((size, base)) = self.points(base) {
            return size.checked_div(base).map(Self::point);
        }
        Some(Self {
            low: self.low.checked_div(&base.high)?,
            high: self.high.checked_div(&base.low)?,
        })
    }
}
