//! Values from data files as people get them. What a file itself settles is read without being
//! asked; what it leaves open is an error that names the setting for it.
//!
//! A kind of file has a folder that finds its cells, and a variant of [`Request`]. Reading cells as
//! numbers and dates is common to all kinds.

pub mod csv;
mod dates;
mod flaw;
mod numbers;
mod store;
mod words;

use flaw::{Cell, brief};
pub use flaw::{Flaw, Place};
pub use numbers::Mark;
pub use store::{Data, Request};
