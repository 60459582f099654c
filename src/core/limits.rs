//! The limits of the formula language, all far above real use, and the meter that counts steps.

use super::{Fault, FormulaError, Number, Value};

/// How deep brackets and operators may nest in one formula.
pub const MAX_NESTING: usize = 200;
/// How many operations may wait on each other, through function calls too.
pub const MAX_DEPTH: usize = 400;
/// The longest formula, in bytes.
pub const MAX_FORMULA_BYTES: usize = 100_000;
/// The most parameters of a function.
pub const MAX_PARAMETERS: usize = 100;
/// The longest list.
pub const MAX_ITEMS: usize = 1_000_000;
/// The most steps that one formula may take.
pub const MAX_STEPS: u64 = 50_000_000;
/// A logarithm counts for so many steps, and a root or an exponential for so many.
pub const STEPS_FOR_LOGARITHM: usize = 100;
pub const STEPS_FOR_POWER: usize = 250;

/// The steps that a formula has taken.
#[derive(Debug, Default)]
pub struct Fuel {
    pub used: u64,
}

impl Fuel {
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
        self.spend(4 + value.as_number().map_or(0, |number| number.bits() / 64))
    }
}
