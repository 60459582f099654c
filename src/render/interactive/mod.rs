//! The parts of a page that come from its examples: pins and blocks. All are complete as HTML;
//! where a reader may change inputs, a model of the formulas goes with them.

mod axes;
mod blanks;
mod blocks;
mod calculator;
mod chart;
mod choice;
mod digits;
mod finish;
mod items;
mod look;
mod model;
mod notation;
mod page;
mod pins;
mod plain;
mod plot;
mod prose;
mod spread;
mod state;
mod subject;
mod table;
mod working;

use super::{Surroundings, escape, strings};
pub use finish::Needs;
use page::Page;
pub use state::{Interactive, Sheet};
