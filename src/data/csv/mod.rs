//! CSV files.

mod series;
mod table;

pub use series::{Keep, Settings, read};
pub use table::Column;
