//! Units of measure: their table, their algebra, and checking a formula's units.
//!
//! A value is a bare number in its own unit. [`check`] finds a formula's unit and writes each
//! conversion into it, so nothing that evaluates formulas needs to know of units.

mod calls;
mod check;
mod circle;
mod dimension;
mod measure;
mod operators;
mod product;
mod reader;
mod repeat;
mod row;
mod spelled;
mod table;
#[cfg(test)]
mod tests;
mod wording;

pub use check::check;
pub use dimension::Dimension;
pub use measure::{Conversion, Level, Measure};
pub use spelled::Spelled;
pub use table::{CURRENCIES, Meanings, Names, all, meanings, relatives};
pub use wording::RAISED_DIGITS;
