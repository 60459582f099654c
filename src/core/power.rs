//! Powers, roots and logarithms, and the rule for when a number stops being exact.
//!
//! Every inexact result is the true value, correctly rounded, so that another implementation
//! gets the same digits by any method that carries enough of them.

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::context::Fuel;
use super::limits::{
    IRRATIONAL_DIGITS, LONG_DIGITS, MAX_DENOMINATOR_BITS, MAX_MAGNITUDE_BITS, SHORT_FRACTION_BITS,
    SURE_BITS,
};
use super::rounded::Rounded;
use super::{Number, logarithm};

/// Why arithmetic gave no number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoNumber {
    Undefined(&'static str),
    OutOfRange,
}

impl Number {
    /// This number to any rational power, exact where the result is rational. Nothing where that
    /// is undefined or past the limits.
    pub(crate) fn checked_pow(&self, exponent: &Self) -> Option<Self> {
        self.pow(exponent, &mut Fuel::default()).ok()
    }

    pub(super) fn pow(&self, exponent: &Self, fuel: &mut Fuel) -> Result<Self, NoNumber> {
        let ratio = exponent.ratio();
        let (times, degree) = (ratio.numerator(), ratio.denominator());
        if exponent.is_zero() || *self == Self::ONE {
            return Ok(Self::ONE);
        }
        if self.is_zero() {
            return match exponent.is_negative() {
                true => Err(NoNumber::Undefined("a negative power of 0 divides by zero")),
                false => Ok(Self::ZERO),
            };
        }
        if self.is_negative() {
            if !degree.bit(0) {
                return Err(NoNumber::Undefined("a negative number has no such root"));
            }
            let size = self.abs().pow(exponent, fuel)?;
            return Ok(if times.bit(0) { -size } else { size });
        }
        let digits = match self.exact_root(degree) {
            None => fuel.irrational_digits(),
            Some(root) => match root.short_power(times) {
                Some(power) => return power.bounded(),
                None => LONG_DIGITS,
            },
        };
        let (above, below) = logarithm::ln(self);
        exponential((above * times, below * degree), digits)
    }

    /// The root of a positive number, if it is rational.
    fn exact_root(&self, degree: &UBig) -> Option<Self> {
        if degree.is_one() {
            return Some(self.clone());
        }
        let degree = usize::try_from(degree).ok()?;
        let root_of = |whole: &UBig| {
            let possible = whole.is_one() || degree < whole.bit_len();
            let root = possible.then(|| whole.nth_root(degree))?;
            (root.pow(degree) == *whole).then_some(root)
        };
        let ratio = self.ratio();
        let below = root_of(ratio.denominator())?;
        let above = root_of(&ratio.numerator().unsigned_abs())?;
        Some(Self::of_ratio(RBig::from_parts(above.into(), below)))
    }

    /// A whole power, unless it is so long that it would be rounded anyway.
    fn short_power(&self, times: &IBig) -> Option<Self> {
        let times = isize::try_from(times).ok()?;
        let least_bits = (self.bits() - 1).checked_mul(times.unsigned_abs())?;
        (least_bits <= 2 * MAX_DENOMINATOR_BITS).then(|| Self::of_ratio(self.ratio().pow(times)))
    }

    pub(super) fn ln(&self, digits: u32) -> Result<Self, NoNumber> {
        if !self.is_positive() {
            let why = "only a number above zero has a logarithm";
            return Err(NoNumber::Undefined(why));
        }
        rounded(logarithm::ln(self), digits)
    }

    pub(super) fn exp(&self, digits: u32) -> Result<Self, NoNumber> {
        exponential(self.ratio().into_owned().into_parts(), digits)
    }

    /// The length of the numerator or of the denominator, whichever is longer.
    pub(super) fn bits(&self) -> usize {
        let (above, below) = self.bit_lengths();
        above.max(below)
    }

    pub(super) fn denominator_bits(&self) -> usize {
        self.bit_lengths().1
    }

    /// Rounded to so many significant digits, ties away from zero.
    pub(crate) fn significant(&self, digits: u32) -> Self {
        Rounded::of(self, digits).to_number()
    }

    /// What a result with [`LONG_DIGITS`] digits stands for: a short fraction that it all but
    /// equals, as log(2, 8) does 1/3, or else itself to the digits that are sure.
    pub(super) fn settled(&self) -> Self {
        (self.nearly(SURE_BITS, SHORT_FRACTION_BITS))
            .unwrap_or_else(|| self.significant(IRRATIONAL_DIGITS))
    }

    /// The fraction of at most `most_bits` that it equals to `sure_bits`.
    pub(super) fn nearly(&self, sure_bits: usize, most_bits: usize) -> Option<Self> {
        let (sign, above) = self.ratio().numerator().clone().into_parts();
        let (mut a, mut b) = (above.clone(), self.ratio().denominator().clone());
        // The convergents of its continued fraction. Each is off by `b` parts in `above` × `q`.
        let ([mut p, mut last_p], [mut q, mut last_q]) =
            ([UBig::ONE, UBig::ZERO], [UBig::ZERO, UBig::ONE]);
        while p.bit_len() + q.bit_len() <= most_bits {
            if &b << sure_bits <= &above * &q {
                return Some(Self::of_ratio(RBig::from_parts(p * sign, q)));
            }
            let (whole, rest) = a.div_rem(&b);
            (a, b) = (b, rest);
            (last_p, p) = (p.clone(), p * &whole + last_p);
            (last_q, q) = (q.clone(), q * &whole + last_q);
        }
        None
    }

    /// This number as a result may hold it: within range, and rounded if it is too long.
    pub(crate) fn bounded(self) -> Result<Self, NoNumber> {
        let (above, below) = self.bit_lengths();
        if above.abs_diff(below) > MAX_MAGNITUDE_BITS {
            return Err(NoNumber::OutOfRange);
        }
        Ok(match below > MAX_DENOMINATOR_BITS {
            true => self.significant(LONG_DIGITS),
            false => self,
        })
    }
}

fn exponential(power: logarithm::Fraction, digits: u32) -> Result<Number, NoNumber> {
    let power = logarithm::exp(power, MAX_MAGNITUDE_BITS);
    rounded(power.ok_or(NoNumber::OutOfRange)?, digits)
}

pub fn rounded((above, below): logarithm::Fraction, digits: u32) -> Result<Number, NoNumber> {
    Rounded::new(above, &below, 0, digits).to_number().bounded()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let [above, below] = [above, below].map(|part| Number::parse(part).unwrap());
        above.checked_div(&below).unwrap()
    }

    fn power(base: &str, exponent: &str) -> Option<String> {
        let power = number(base).checked_pow(&number(exponent))?;
        Some(power.to_string())
    }

    #[test]
    fn rational_powers_are_exact() {
        assert_eq!(power("1000", "1/3").unwrap(), "10");
        assert_eq!(power("1.21", "-1/2").unwrap(), "10/11");
        assert_eq!(power("-8", "1/3").unwrap(), "-2");
        assert_eq!(power("-1", "-3").unwrap(), "-1");
        assert_eq!(power("-1", "1e30").unwrap(), "1");
    }

    #[test]
    fn irrational_results_have_forty_digits() {
        let root = "1.41421356237309504880168872420969807857";
        assert_eq!(power("2", "0.5").unwrap(), root);
        let e = "2.718281828459045235360287471352662497757";
        assert_eq!(Number::ONE.exp(40).unwrap().to_string(), e);
        assert_eq!(Number::ZERO.exp(40), Ok(Number::ONE));
        assert_eq!(Number::ONE.ln(40), Ok(Number::ZERO));
        assert_eq!(
            (number("1e-100") + Number::ONE).ln(40),
            Ok(number("1e-100"))
        );
    }

    #[test]
    fn undefined_and_huge_powers_are_refused() {
        assert_eq!(power("0", "-1"), None);
        assert_eq!(power("-4", "0.5"), None);
        assert_eq!(power("10", "999999999"), None);
        assert_eq!(power("0.1", "5000"), None);
        assert!(power("1.0001", "36500").unwrap().starts_with("38.4676"));
    }
}
