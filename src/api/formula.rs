//! Evaluating one formula from a Rust program.

use super::Value;
use crate::core::{Evaluator, Fault, Formula, FormulaError, Functions, Name, Rounding};

/// Computes a formula that names no values, exactly and with the built-in functions.
///
/// ```
/// let gain = addsup::evaluate("recovery_gain(100, 80)")?;
/// assert_eq!(gain.as_number().unwrap().to_string(), "0.25");
/// assert!(gain.is_percent());
/// # Ok::<(), addsup::FormulaError>(())
/// ```
///
/// # Errors
///
/// Where the text is no formula, has no value or is past a limit.
pub fn evaluate(formula: &str) -> Result<Value, FormulaError> {
    let formula = Formula::parse(formula)?.with_constants(&|_| false);
    let unknown =
        |name: &Name| FormulaError::new(Fault::UnknownName, format!("there is no value `{name}`"));
    let functions = Functions::built_in();
    functions.check(formula.root(), &mut |name| Err(unknown(name)))?;
    let value = Evaluator::new(functions, Rounding::default(), &|name| Err(unknown(name)))
        .evaluate(formula.root())?;
    Ok(Value::of(&value))
}
