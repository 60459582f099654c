//! Exact rational numbers, and rounding them to decimals.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_int::ops::{DivRem, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::RBig;

/// The most digits that a written number, or its power of ten, may have.
pub const MAX_DIGITS: usize = 4_000;

/// Where a value exactly half way goes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rounding {
    /// Away from zero.
    #[default]
    HalfUp,
    /// To the even digit.
    HalfEven,
}

/// An exact rational number.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Number(pub(super) RBig);

impl Number {
    pub(crate) const ZERO: Self = Self(RBig::ZERO);
    pub(crate) const ONE: Self = Self(RBig::ONE);

    /// Reads `-12.5`, `.5` or `1.5e11` from its digits. Nothing for other text or too many digits.
    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()?),
            None => (text, 0),
        };
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        let count = whole.len() + fraction.len();
        if count == 0
            || count + exponent.unsigned_abs() as usize > MAX_DIGITS
            || !digits().all(|digit| digit.is_ascii_digit())
        {
            return None;
        }
        let units: IBig = if count <= 18 {
            digits()
                .fold(0_i64, |sum, digit| sum * 10 + i64::from(digit - b'0'))
                .into()
        } else {
            format!("{whole}{fraction}").parse().ok()?
        };
        let units = if mantissa.starts_with('-') {
            -units
        } else {
            units
        };
        Some(Self::scaled(units, exponent - fraction.len() as i32))
    }

    /// `units` × 10^`exponent`.
    pub(crate) fn decimal(units: i64, exponent: i32) -> Self {
        Self::scaled(units.into(), exponent)
    }

    fn scaled(units: IBig, exponent: i32) -> Self {
        Self(match exponent.cmp(&0) {
            Ordering::Equal => RBig::from(units),
            Ordering::Greater => RBig::from(units * power_of_ten(exponent.unsigned_abs())),
            Ordering::Less => RBig::from_parts(units, power_of_ten(exponent.unsigned_abs())),
        })
    }

    /// This number × 10^`exponent`.
    pub(crate) fn shift(&self, exponent: i32) -> Self {
        match exponent {
            0 => self.clone(),
            _ => self * &Self::decimal(1, exponent),
        }
    }

    /// Nothing for a zero divisor.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| Self(&self.0 / &divisor.0))
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.0.sign() == Sign::Negative
    }

    pub(crate) fn is_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    pub(crate) fn is_integer(&self) -> bool {
        self.0.is_int()
    }

    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    pub(crate) fn floor(&self) -> Self {
        Self(self.0.floor().into())
    }

    pub(crate) fn ceil(&self) -> Self {
        Self(self.0.ceil().into())
    }

    /// The number itself, if it is whole and fits.
    pub(crate) fn to_i64(&self) -> Option<i64> {
        (self.is_integer()).then(|| self.0.numerator().try_into().ok())?
    }

    /// The numerator and the denominator, in lowest terms.
    pub(crate) fn fraction(&self) -> (Self, Self) {
        let (numerator, denominator) = self.0.clone().into_parts();
        (Self(numerator.into()), Self(denominator.into()))
    }

    /// The size of this number in units of 10^−`places`, rounded.
    fn units(&self, places: i32, rounding: Rounding) -> UBig {
        let scale = power_of_ten(places.unsigned_abs());
        let (size, denominator) = (self.0.numerator().unsigned_abs(), self.0.denominator());
        let (size, denominator) = match places >= 0 {
            true => (size * scale, denominator.clone()),
            false => (size, denominator * scale),
        };
        let (units, rest) = size.div_rem(&denominator);
        let up = match (rest * 2_u8).cmp(&denominator) {
            Ordering::Equal => rounding == Rounding::HalfUp || &units % 2_u8 == 1,
            side => side == Ordering::Greater,
        };
        units + u8::from(up)
    }

    /// Rounded to `places` decimals; −2 places is to the nearest hundred.
    pub(crate) fn round(&self, places: i32, rounding: Rounding) -> Self {
        Self::scaled(self.units(places, rounding) * self.0.sign(), -places)
    }

    /// Cut off after `places` decimals.
    pub(crate) fn truncate(&self, places: i32) -> Self {
        Self::scaled(self.shift(places).0.trunc(), -places)
    }

    /// Plain digits with exactly `places` decimals, as `-1234.50`. Zero has no sign.
    pub fn to_fixed(&self, places: u32, rounding: Rounding) -> String {
        let units = self.units(places as i32, rounding);
        let places = places as usize;
        let mut text = units.to_string();
        if places > 0 {
            text.insert_str(0, &"0".repeat((places + 1).saturating_sub(text.len())));
            text.insert(text.len() - places, '.');
        }
        if self.is_negative() && !units.is_zero() {
            text.insert(0, '-');
        }
        text
    }

    /// How many decimals write this number exactly; nothing if they never end.
    pub(crate) fn exact_places(&self) -> Option<u32> {
        let denominator = self.0.denominator();
        let twos = denominator.trailing_zeros().unwrap_or(0);
        let mut rest = denominator >> twos;
        let fives = rest.remove(&UBig::from(5_u8)).unwrap_or(0);
        rest.is_one().then_some(twos.max(fives) as u32)
    }

    /// The power of ten of the first digit: 2 for 960, −2 for 0.04, and 0 for zero.
    pub(crate) fn magnitude(&self) -> i32 {
        if self.is_zero() {
            return 0;
        }
        let ten = UBig::from(10_u8);
        let above = self.0.numerator().unsigned_abs().ilog(&ten) as i32;
        let estimate = above - self.0.denominator().ilog(&ten) as i32;
        estimate - i32::from(self.abs() < Self::decimal(1, estimate))
    }
}

fn power_of_ten(exponent: u32) -> UBig {
    match 10_u64.checked_pow(exponent) {
        Some(power) => power.into(),
        None => super::rounded::power_of_ten(exponent).into_owned(),
    }
}

impl From<i64> for Number {
    fn from(whole: i64) -> Self {
        Self(whole.into())
    }
}

/// Exactly: as a decimal where that ends, else as `1/3`.
impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact_places() {
            Some(places) => out.pad(&self.to_fixed(places, Rounding::HalfUp)),
            None => out.pad(&self.0.to_string()),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl $trait for &Number {
            type Output = Number;
            fn $method(self, other: Self) -> Number {
                Number((&self.0).$method(&other.0))
            }
        }

        impl $trait for Number {
            type Output = Number;
            fn $method(self, other: Self) -> Number {
                Number(self.0.$method(other.0))
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);

impl Neg for &Number {
    type Output = Number;
    fn neg(self) -> Number {
        Number(-&self.0)
    }
}

impl Neg for Number {
    type Output = Number;
    fn neg(self) -> Number {
        Number(-self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        Number::parse(text).unwrap()
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(number("3600") * number("1.1"), number("3960"));
        assert_eq!((number("0.1") + number(".2")).to_string(), "0.3");
        assert_eq!(Number::parse("1e999999999"), None);
    }

    #[test]
    fn ties_follow_the_rounding_rule() {
        assert_eq!(number("-0.125").to_fixed(2, Rounding::HalfUp), "-0.13");
        assert_eq!(number("-0.125").to_fixed(2, Rounding::HalfEven), "-0.12");
        assert_eq!(number("-0.001").to_fixed(1, Rounding::HalfUp), "0.0");
        assert_eq!(number("4049").round(-2, Rounding::HalfUp), number("4000"));
    }

    #[test]
    fn magnitude_is_the_place_of_the_first_digit() {
        let places = ["960", "1000", "0.04", "0.1"].map(|text| number(text).magnitude());
        assert_eq!(places, [2, 3, -2, -1]);
    }
}
