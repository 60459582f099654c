//! Documents as HTML, and what the theme needs beside them.

mod anchors;
mod escape;
mod footnotes;
mod highlight;
mod html;
mod interactive;
mod math;
pub mod routes;
pub mod search;
mod search_terms;
pub mod strings;
mod surroundings;

pub use escape::escape;
pub use html::{Content, Link, content};
pub use surroundings::Surroundings;
