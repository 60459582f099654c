//! The sums that a column's totals may stand for.

use crate::core::Number;
use crate::rules::Place;
use crate::rules::cells::Amount;

/// A sum of rows.
#[derive(Clone, Default)]
pub struct Sum {
    pub value: Number,

    /// How far rounding may have moved it.
    pub margin: Number,
}

impl Sum {
    pub fn plus(&self, other: &Self) -> Self {
        Self {
            value: &self.value + &other.value,

            margin: &self.margin + &other.margin,
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self {
            value: &self.value - &other.value,

            margin: &self.margin - &other.margin,
        }
    }

    /// Whether `value` may be written as `total`, given the rounding of these rows.
    pub fn allows(&self, value: &Number, total: &Amount) -> bool {
        (value - &total.figure.value).abs() <= &self.margin + &total.margin()
    }

    pub fn gives(&self, total: &Amount) -> bool {
        self.allows(&self.value, total)
    }
}

/// A row that no total has added yet.
pub struct Entry {
    /// The passage that names its row.
    pub name: usize,
    pub amount: Amount,
    /// The sum of the entries before it.
    pub above: Sum,
}

impl Entry {
    pub fn place(&self) -> Place {
        (self.amount.passage, self.amount.figure.range.clone())
    }
}
