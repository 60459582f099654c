//! Values from data files as people get them. What a file itself settles is read without being
//! asked; what it leaves open is an error that names the setting for it.
//!
//! A kind of file has a folder that finds its cells, and a variant of [`Request`]. Reading cells as
//! numbers and dates is common to all kinds.

mod constant;
pub mod csv;
mod date;
mod dates;
mod day_spelling;
mod flaw;
mod frequency;
mod numbers;
mod pattern;
mod reading;
mod store;
pub mod tree;
mod words;

pub use constant::Wanted;
pub use day_spelling::DaySpelling;
use flaw::{Cell, brief, quoted};
pub use flaw::{Flaw, Place};
pub use frequency::Frequency;
pub use numbers::Mark;
pub use reading::{Reading, Reason};
pub use store::{Data, Request};
