//! CSV files. Every row is the header, data, or left out for a reason; a row that may be either is
//! an error that names the setting for it.

mod header;
mod order;
mod pick;
mod rows;
mod series;
mod settings;
mod shape;
mod sift;
mod table;
mod timeline;
mod totals;

pub use series::read;
pub use settings::{Column, Header, Keep, Key, Settings};
pub use table::Sheet;
