//! When a figure agrees with a value.

use super::{Figure, Form};
use crate::core::{Number, Rounding};

impl Figure {
    /// An `exact` value is an input, which only a hedge may round.
    pub fn agrees(&self, value: &Number, exact: bool, rounding: Rounding) -> bool {
        if self.value == *value {
            return true;
        }
        if self.cut_off {
            return value.truncate(self.precision) == self.value;
        }
        if (exact && !self.hedged) || (self.value.is_zero() && self.style.places == 0) {
            return false;
        }
        if let Form::Fraction { .. } = self.style.form {
            let (numerator, denominator) = self.written().fraction();
            let parts = value.shift(-self.style.exponent) * denominator;
            return self.hedged && parts.round(0, rounding) == numerator && self.is_near(value);
        }
        value.round(self.precision, rounding) == self.value
            || (self.hedged
                && value.round(self.loosest_precision(), rounding) == self.value
                && self.is_near(value))
    }

    /// The precision with a whole number's trailing zeros read as rounding: −3 for `4,000`.
    pub fn loosest_precision(&self) -> i32 {
        if self.style.places > 0 || self.value.is_zero() {
            return self.precision;
        }
        let units = self.value.shift(self.precision).to_string();
        self.precision - (units.len() - units.trim_end_matches('0').len()) as i32
    }

    fn is_near(&self, value: &Number) -> bool {
        (&self.value - value).abs().shift(1) <= value.abs()
    }
}
