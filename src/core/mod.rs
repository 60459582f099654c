//! Exact numbers, the formula language and its functions. No floats and no I/O.

mod ast;
mod dated;
mod error;
mod eval;
mod fold;
mod functions;
mod irr;
mod lexer;
pub mod limits;
mod lists;
mod logarithm;
mod number;
mod operators;
mod parser;
mod power;
mod primitives;
#[cfg(test)]
mod reference;
mod rounded;
mod show;
mod small;
mod value;
mod working;

pub use ast::{Expr, Formula, Name, Node, Operator, Precedence};
pub use error::{Fault, FormulaError};
pub use eval::{Evaluator, is_hundred_percent};
pub use functions::{Body, Function, Functions, Shape};
pub use lexer::{canonical, is_name};
pub use number::{Number, Rounding};
pub use parser::grouped_number;
pub use show::{is_rounded, show};
pub use value::{Date, List, Value};
pub use working::Names;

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
    let formula = Formula::parse(formula)?;
    let unknown =
        |name: &Name| FormulaError::new(Fault::UnknownName, format!("there is no value `{name}`"));
    let functions = Functions::built_in();
    functions.check(formula.root(), &mut |name| Err(unknown(name)))?;
    Evaluator::new(functions, Rounding::default(), &|name| Err(unknown(name)))
        .evaluate(formula.root())
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
