//! Exercises: what a blank takes for right, which wrong answers it can name, and the other inputs
//! with which its scope is offered. The browser decides none of this.

mod blank;
mod excerpt;
mod fairness;
mod inputs;
mod key;
mod others;
mod resolver;
mod restate;
mod slips;
mod variants;
mod words;

pub use blank::{Blank, answers, blanks};
pub use excerpt::{Excerpts, Tie};
pub use key::{Key, Numeric, Why};
pub use variants::variants;
pub use words::{Meaning, Words};
