//! Documents as HTML, and what the theme needs beside them.

mod anchors;
mod direction;
mod escape;
mod exercises;
mod footnotes;
mod formulas;
mod gift;
mod highlight;
mod html;
mod interactive;
mod keys;
mod markup;
mod math;
mod percent;
pub mod routes;
pub mod search;
mod search_terms;
pub mod strings;
mod surroundings;
mod title;
mod wide_tables;

pub use direction::is_right_to_left;
pub use escape::escape;
pub use exercises::content;
pub use formulas::with_plain_math;
pub use gift::gift;
pub use html::{Content, Link};
pub use surroundings::Surroundings;
