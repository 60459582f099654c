//! What an evaluation carries with it: the meter that counts steps, and the rule for rounding.

use super::limits::{IRRATIONAL_DIGITS, LONG_DIGITS, MAX_STEPS, STEPS_FOR_COPY};
use super::{Fault, FormulaError, Number, Rounding, Value};

pub type Outcome = Result<Value, FormulaError>;

/// What a primitive needs besides its arguments.
#[derive(Debug, Default)]
pub struct Context {
    pub fuel: Fuel,
    pub rounding: Rounding,
}

/// The steps that a formula has taken, and the digits that it carries.
#[derive(Debug, Default)]
pub struct Fuel {
    pub used: u64,
    /// Within a function that rounds only its result, and so carries more digits until then.
    pub is_guarded: bool,
    /// Whether some step has had an irrational result.
    pub is_rounded: bool,
}

impl Fuel {
    /// For a result that is about to be rounded.
    pub fn irrational_digits(&mut self) -> u32 {
        self.is_rounded = true;
        match self.is_guarded {
            true => LONG_DIGITS,
            false => IRRATIONAL_DIGITS,
        }
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), FormulaError> {
        self.used = self.used.saturating_add(steps as u64);
        if self.used <= MAX_STEPS {
            return Ok(());
        }
        let millions = MAX_STEPS / 1_000_000;
        let message = format!("this takes more than {millions} million steps to compute");
        Err(FormulaError::new(Fault::Limit, message))
    }

    /// Long numbers count for more, so that steps bound both time and memory.
    pub fn spend_on(&mut self, number: &Number) -> Result<(), FormulaError> {
        let words = number.bits() / 64;
        self.spend(1 + words + words * words / 64)
    }

    /// For each element of a new list.
    pub fn spend_on_copy(&mut self, value: &Value) -> Result<(), FormulaError> {
        self.spend(STEPS_FOR_COPY + value.as_number().map_or(0, |number| number.bits() / 64))
    }
}
