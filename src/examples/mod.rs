//! A project's worked examples: from `examples.toml` to evaluated values.

mod chunks;
mod collection;
mod evaluate;
mod example;
mod functions;
mod inputs;
mod load;
mod names;
mod order;
mod read;
mod reader;
mod resolve;
mod sources;

pub use collection::Examples;
pub use example::{Entry, Example, Origin};
pub use resolve::{Resolution, ResolveError};

#[cfg(test)]
mod tests;
