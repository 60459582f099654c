//! Documents as HTML, and what the theme needs beside them.

mod anchors;
mod footnotes;
mod highlight;
mod html;
mod interactive;
mod math;
pub mod routes;
pub mod search;
mod search_terms;
pub mod strings;

pub use html::{Content, Link, Surroundings, content, escape};
