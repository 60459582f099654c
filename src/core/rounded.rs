//! Numbers with a fixed count of significant digits. They are never reduced to lowest terms,
//! which is what makes a long sum or product fast.

use dashu_int::ops::{BitTest, DivRem};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Number;
use super::number::power_of_ten;

/// `units` × 10^`exponent`.
pub struct Rounded {
    units: IBig,
    exponent: i32,
}

impl Rounded {
    /// `above` / `below` × 10^`exponent`, to so many digits, with ties away from zero.
    pub fn new(above: IBig, below: &UBig, exponent: i32, digits: u32) -> Self {
        let (sign, above) = above.into_parts();
        if above.is_zero() {
            return Self {
                units: IBig::ZERO,
                exponent: 0,
            };
        }
        // The lengths in bits give a quotient with two to four digits too many.
        let bits = above.bit_len() as i64 - below.bit_len() as i64;
        let places = digits as i32 + 2 - (bits * 30_103).div_euclid(100_000) as i32;
        let scale = power_of_ten(places.unsigned_abs());
        let long = match places >= 0 {
            true => above * &*scale / below,
            false => above / (below * &*scale),
        };
        let spare = (1..)
            .find(|spare| long < *power_of_ten(digits + spare))
            .unwrap_or(1);
        let unit = 10_u64.pow(spare);
        let (units, rest) = long.div_rem(unit);
        Self {
            units: (units + u8::from(2 * rest >= unit)) * sign,
            exponent: exponent - places + spare as i32,
        }
    }

    pub fn of(number: &Number, digits: u32) -> Self {
        let number = number.ratio();
        Self::new(number.numerator().clone(), number.denominator(), 0, digits)
    }

    pub fn plus(&self, term: &Number, digits: u32) -> Self {
        let term = term.ratio();
        let scale = power_of_ten(self.exponent.unsigned_abs());
        let (own, below) = (&self.units * term.denominator(), term.denominator());
        match self.exponent >= 0 {
            true => Self::new(own * &*scale + term.numerator(), below, 0, digits),
            false => Self::new(
                own + term.numerator() * &*scale,
                below,
                self.exponent,
                digits,
            ),
        }
    }

    pub fn times(&self, factor: &Number, digits: u32) -> Self {
        let factor = factor.ratio();
        Self::new(
            &self.units * factor.numerator(),
            factor.denominator(),
            self.exponent,
            digits,
        )
    }

    /// About the power of ten of its size.
    pub fn magnitude(&self) -> i32 {
        self.exponent + (self.units.bit_len() * 3 / 10) as i32
    }

    pub fn to_number(&self) -> Number {
        let scale = power_of_ten(self.exponent.unsigned_abs());
        Number::of_ratio(match self.exponent >= 0 {
            true => (&self.units * &*scale).into(),
            false => RBig::from_parts(self.units.clone(), scale.into_owned()),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::Rounding;

    proptest! {
        #![proptest_config(crate::core::seeded())]

        #[test]
        fn it_rounds_as_a_number_does(above: i32, below in 1..2_000_i64, shift in -3_900..3_900, digits in 1..70_u32) {
            let exact = Number::decimal(above.into(), shift).checked_div(&below.into()).unwrap();
            let expected = exact.round(digits as i32 - 1 - exact.magnitude(), Rounding::HalfUp);
            prop_assert_eq!(Rounded::of(&exact, digits).to_number(), expected);
        }
    }
}
