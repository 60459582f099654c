//! Sums and products of lists. They are exact while that stays short, and then keep a fixed count
//! of digits, so that their time grows only with the length of the list.

use super::context::{Fuel, Outcome};
use super::limits::{LONG_DIGITS, MAX_DIGITS, MAX_RUNNING_BITS};
use super::power::NoNumber;
use super::rounded::Rounded;
use super::{FormulaError, List, Number, Value};

pub struct Fold {
    start: Number,
    exact: fn(&Number, &Number) -> Number,
    rounded: fn(&Rounded, &Number, u32) -> Rounded,
    keeps_percent: bool,
}

pub const SUM: Fold = Fold {
    start: Number::ZERO,
    exact: |a, b| a + b,
    rounded: Rounded::plus,
    keeps_percent: true,
};

pub const PRODUCT: Fold = Fold {
    start: Number::ONE,
    exact: |a, b| a * b,
    rounded: Rounded::times,
    keeps_percent: false,
};

enum Total {
    Exact(Number),
    Long(Rounded),
}

impl Total {
    fn value(&self, percent: bool) -> Outcome {
        let number = match self {
            Self::Exact(number) => number.clone(),
            Self::Long(rounded) => rounded.to_number().bounded()?,
        };
        Ok(Value::Number { number, percent })
    }
}

impl Fold {
    fn step(&self, total: &Total, item: &Value, fuel: &mut Fuel) -> Result<Total, FormulaError> {
        let item = item.number()?;
        fuel.spend_on(item)?;
        let long = match total {
            Total::Long(total) => (self.rounded)(total, item, LONG_DIGITS),
            Total::Exact(total) => {
                fuel.spend_on(total)?;
                let exact = (self.exact)(total, item);
                if exact.denominator_bits() <= MAX_RUNNING_BITS {
                    return Ok(Total::Exact(exact.bounded()?));
                }
                Rounded::of(&exact, LONG_DIGITS)
            }
        };
        let digits = long.magnitude().unsigned_abs() as usize;
        fuel.spend(2 + digits / 16)?;
        match digits > MAX_DIGITS {
            true => Err(NoNumber::OutOfRange.into()),
            false => Ok(Total::Long(long)),
        }
    }

    fn is_percent(&self, list: &List) -> bool {
        self.keeps_percent && list.items.iter().any(Value::is_percent)
    }

    pub fn total(&self, list: &List, fuel: &mut Fuel) -> Outcome {
        let start = Total::Exact(self.start.clone());
        let total =
            (list.items.iter()).try_fold(start, |total, item| self.step(&total, item, fuel))?;
        total.value(self.is_percent(list))
    }

    pub fn running(&self, list: &List, fuel: &mut Fuel) -> Outcome {
        let (mut total, percent) = (Total::Exact(self.start.clone()), self.is_percent(list));
        super::lists::build(list, |position| {
            total = self.step(&total, &list.items[position], fuel)?;
            let item = total.value(percent)?;
            fuel.spend_on_copy(&item).map(|()| item)
        })
    }
}
