//! The checks that need no markup: a file or a folder each, and one table of them.

mod change;
mod conversion;
mod count;
pub mod equation;
mod findings;
mod settings;
pub mod slips;
mod table;
mod total;
mod verdict;

pub use findings::{Fault, Findings, Grade, Places};
pub use settings::CheckSettings;
pub use verdict::{Place, Reason, Status, Tally};
