//! Taking a value as the type that an operation needs, or saying what it is.

use super::{FormulaError, List, Number, Value};

impl Value {
    pub(super) fn number(&self) -> Result<&Number, FormulaError> {
        self.as_number().ok_or_else(|| self.is_not("a number"))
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
