//! Fractions that fit in machine words, as nearly all in prose do. An operation gives nothing
//! where it would overflow, and [`super::Number`] then takes the long way.

use std::cmp::Ordering;
use std::num::NonZeroU64;

use super::Rounding;

/// In lowest terms. Both parts, and their negatives, fit in an `i64`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Small {
    above: i64,
    below: NonZeroU64,
}

impl Small {
    pub const ZERO: Self = Self {
        above: 0,
        below: NonZeroU64::MIN,
    };
    pub const ONE: Self = Self {
        above: 1,
        below: NonZeroU64::MIN,
    };

    /// For parts with no common factor.
    pub fn of_lowest(above: i64, below: i64) -> Option<Self> {
        let below = NonZeroU64::new(below.try_into().ok()?)?;
        (above != i64::MIN).then_some(Self { above, below })
    }

    fn new(above: i64, below: i64) -> Option<Self> {
        match gcd(above.unsigned_abs(), below.unsigned_abs()) as i64 {
            1 => Self::of_lowest(above, below),
            common => Self::of_lowest(above.checked_div(common)?, below.checked_div(common)?),
        }
    }

    /// `units` × 10^`exponent`.
    pub fn decimal(mut units: i64, exponent: i32) -> Option<Self> {
        let mut scale = 10_i64.checked_pow(exponent.unsigned_abs())?;
        if exponent >= 0 {
            return Self::of_lowest(units.checked_mul(scale)?, 1);
        }
        // A power of ten has only twos and fives to share.
        let twos = (units | scale).trailing_zeros();
        (units, scale) = (units >> twos, scale >> twos);
        while units % 5 == 0 && scale % 5 == 0 {
            (units, scale) = (units / 5, scale / 5);
        }
        Self::of_lowest(units, scale)
    }

    /// This × 10^`exponent`. Only one part can share a factor with the power.
    pub fn shift(self, exponent: i32) -> Option<Self> {
        let (above, below) = self.parts();
        if exponent < 0 {
            let (above, scale) = Self::decimal(above, exponent)?.parts();
            return Self::of_lowest(above, below.checked_mul(scale)?);
        }
        let (below, scale) = Self::decimal(below, -exponent)?.parts();
        Self::of_lowest(above.checked_mul(scale)?, below)
    }

    pub fn parts(self) -> (i64, i64) {
        (self.above, self.below.get() as i64)
    }

    pub fn negated(self) -> Self {
        let above = -self.above;
        Self { above, ..self }
    }

    pub fn abs(self) -> Self {
        let above = self.above.abs();
        Self { above, ..self }
    }

    pub fn add(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        let above = a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?;
        match b == 1 || d == 1 {
            true => Self::of_lowest(above, b * d),
            false => Self::new(above, b.checked_mul(d)?),
        }
    }

    pub fn sub(self, other: Self) -> Option<Self> {
        self.add(other.negated())
    }

    pub fn mul(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::new(a.checked_mul(c)?, b.checked_mul(d)?)
    }

    pub fn div(self, divisor: Self) -> Option<Self> {
        let (above, below) = divisor.parts();
        self.mul(Self::of_lowest(below * above.signum(), above.abs())?)
    }

    /// Its size in units of 10^−`places`, rounded.
    pub fn units(self, places: i32, rounding: Rounding) -> Option<i64> {
        let (above, below) = self.parts();
        let scale = 10_i64.checked_pow(places.unsigned_abs())?;
        let (size, below) = match places >= 0 {
            true => (above.abs().checked_mul(scale)?, below),
            false => (above.abs(), below.checked_mul(scale)?),
        };
        let (units, rest) = (size / below, size % below);
        let up = rounding.goes_up(rest.cmp(&(below - rest)), units % 2 == 1);
        Some(units + i64::from(up))
    }

    pub fn round(self, places: i32, rounding: Rounding) -> Option<Self> {
        Self::decimal(self.units(places, rounding)? * self.above.signum(), -places)
    }

    pub fn exact_places(self) -> Option<u32> {
        let twos = self.below.trailing_zeros();
        let (mut rest, mut fives) = (self.below.get() >> twos, 0);
        while rest % 5 == 0 {
            (rest, fives) = (rest / 5, fives + 1);
        }
        (rest == 1).then_some(twos.max(fives))
    }

    pub fn compare(self, other: Self) -> Ordering {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
    }
}

/// By Stein's method, after one division that evens out the sizes.
fn gcd(a: u64, b: u64) -> u64 {
    let (mut low, mut high) = (a.min(b), a.max(b));
    if low <= 1 {
        return if low == 1 { 1 } else { high };
    }
    high %= low;
    if high == 0 {
        return low;
    }
    let twos = (low | high).trailing_zeros();
    low >>= low.trailing_zeros();
    while high != 0 {
        high >>= high.trailing_zeros();
        (low, high) = (low.min(high), low.abs_diff(high));
    }
    low << twos
}
