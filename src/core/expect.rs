//! Taking a value as the type that an operation needs, or saying what it is.

use super::{Date, FormulaError, List, Number, Value};

impl Value {
    pub(super) fn number(&self) -> Result<&Number, FormulaError> {
        self.as_number().ok_or_else(|| {
            let help = "with dates, use `add_days`, `add_months` and `days_between`";
            (self.is_not("a number")).maybe_help(self.as_day().map(|_| help.into()))
        })
    }

    pub(super) fn whole(&self) -> Result<&Number, FormulaError> {
        let whole = Some(self.number()?).filter(|it| it.is_integer());
        whole.ok_or_else(|| self.is_not("a whole number"))
    }

    pub(super) fn day(&self) -> Result<Date, FormulaError> {
        (self.as_day()).ok_or_else(|| self.is_not("a day of the calendar, such as \"2020-03-23\""))
    }

    pub(super) fn truth(&self) -> Result<bool, FormulaError> {
        match self {
            Self::Bool(truth) => Ok(*truth),
            _ => Err(self.is_not("a comparison")),
        }
    }

    pub(super) fn list(&self) -> Result<&List, FormulaError> {
        self.as_list().ok_or_else(|| self.is_not("a list"))
    }

    pub(super) fn is_not(&self, wanted: &str) -> FormulaError {
        let kind = match self {
            Self::Number { .. } => "the number ",
            Self::Text(_) => "the text ",
            Self::Bool(_) => "",
            Self::List(_) => "the list ",
        };
        let found = super::show::operand(self);
        FormulaError::mistyped(format!("expected {wanted}, but found {kind}{found}"))
    }
}
