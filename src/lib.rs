//! A static-site generator that refuses to publish a wrong number.

mod api;
mod blocks;
mod check;
mod cli;
mod core;
mod data;
mod diagnostic;
mod document;
mod edit;
mod examples;
mod exercises;
mod figure;
#[cfg(fuzzing)]
pub mod fuzzing;
mod lsp;
mod order;
mod parallel;
mod pins;
mod project;
mod prose;
mod render;
mod report;
mod rules;
mod scan;
mod serve;
mod source;
mod suggest;

pub use api::{
    ExampleError, Fault, FormulaError, List, Number, Rounding, Value, evaluate, evaluate_examples,
};
pub use cli::run;
