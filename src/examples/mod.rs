//! A project's worked examples: from `examples.toml` to evaluated values.

mod chunks;
mod collection;
mod evaluate;
mod example;
mod exercises;
mod functions;
mod inputs;
mod load;
mod lock;
mod lookup;
mod names;
mod numbers;
mod order;
mod read;
mod reader;
mod redraw;
mod resolve;
mod sources;
mod units;

pub use collection::{Arithmetic, Examples};
pub use example::{Entry, Example, Mistake, Origin};
pub use load::MAIN_FILE;
pub use lock::{LOCK_FILE, Lock};
pub use numbers::{Held, Numbers};
pub use redraw::{Draw, Redraw};
pub use resolve::{Resolution, ResolveError};

#[cfg(test)]
mod tests;
