//! The checks that need no markup: a file or a folder each, and one table of them.

mod cells;
mod change;
mod column;
mod conversion;
mod count;
pub mod equation;
mod findings;
mod macros;
mod rounded;
mod run;
mod settings;
mod share;
pub mod slips;
mod table;
mod total;
mod verdict;
mod written;

pub use findings::{Fault, Findings, Grade, Places};
pub use run::run;
pub use settings::CheckSettings;
pub use verdict::{Place, Reason, Status, Tally};
