//! Documents as HTML, and what the theme needs beside them.

pub mod highlight;
pub mod search;
mod search_terms;
pub mod strings;
