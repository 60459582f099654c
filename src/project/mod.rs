//! Loading a project, the pipeline over its pages, and writing the site.

pub mod loose;
mod settings;

pub use settings::{BaseUrl, Settings};
