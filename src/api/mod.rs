//! The Rust API. Its types never change shape, so values are converted on their way out of the
//! core, whose own types are free to grow.

mod examples;
mod formula;
mod value;

// `Number` is opaque, the errors are open to additions, and `Number::to_fixed` takes `Rounding`.
pub use crate::core::{Fault, FormulaError, Number, Rounding};
pub use examples::{ExampleError, evaluate_examples};
pub use formula::evaluate;
pub use value::{List, Value};

/// A program written against the first release. It runs as a documentation test, since that needs
/// no change to it.
#[cfg(doctest)]
#[doc = concat!("```\n", include_str!("../../tests/released/program.rs"), "```")]
struct Released;
