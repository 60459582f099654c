//! Exact numbers, the formula language and its functions. No floats and no I/O.

mod number;
mod power;
mod value;

pub use number::{Number, Rounding};
pub use value::{Date, List, Value};
