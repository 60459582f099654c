//! Exact numbers, the formula language and its functions. No floats and no I/O.

mod angles;
mod ast;
mod calendar;
mod chance;
mod context;
mod dated;
mod error;
mod eval;
mod expect;
mod fold;
mod formula;
mod function;
mod functions;
mod irr;
mod lexer;
mod library;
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
mod repeat;
mod rounded;
mod rounding;
mod show;
mod small;
mod solve;
pub mod units;
mod value;
mod working;

pub use angles::PI;
pub use ast::{Clause, Expr, Name, Node, Operator, Precedence};
pub use error::{Fault, FormulaError};
pub use eval::{Evaluator, is_hundred_percent};
pub use formula::Formula;
pub use function::{Body, Function, Shape};
pub use functions::Functions;
pub use lexer::{canonical, is_name};
pub use number::Number;
pub use parser::grouped_number;
pub use rounding::Rounding;
pub use show::{is_rounded, show, show_in};
pub use units::{Conversion, Measure};
pub use value::{Date, List, Value};
pub use working::Names;

/// Property tests draw the same cases on every run.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
