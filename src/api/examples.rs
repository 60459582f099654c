//! Evaluating the text of an `examples.toml` from a Rust program.

use std::collections::BTreeMap;
use std::fmt;

use super::Value;
use crate::examples::{Entry, Examples};
use crate::source::Files;

/// The first mistake in the text of an `examples.toml`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExampleError {
    /// The line, counted from 1.
    pub line: usize,
    /// The code that the command line reports, such as `undefined-value`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for ExampleError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ExampleError {}

/// Computes every value of an `examples.toml`, keyed by `example.name`. It reads no files, so a
/// `csv` key is an error.
///
/// ```
/// let values = addsup::evaluate_examples(r#"
///     [even]
///     low = 80
///     after = "grow(low, 20%)"
/// "#)?;
/// assert_eq!(values["even.after"].as_number().unwrap().to_string(), "96");
/// # Ok::<(), addsup::ExampleError>(())
/// ```
///
/// # Errors
///
/// The first mistake in the text, a false `assert` included.
pub fn evaluate_examples(toml: &str) -> Result<BTreeMap<String, Value>, ExampleError> {
    let mut files = Files::default();
    files.insert("examples.toml", toml);
    let examples = Examples::load(&files, Default::default(), None);
    if let Some(first) = examples.diagnostics().first() {
        return Err(ExampleError {
            line: first.span.start().line,
            code: first.code.name(),
            message: first.message.clone(),
        });
    }
    let values = examples.iter().flat_map(|example| {
        let named = |entry: &Entry| {
            Some((
                format!("{}.{}", example.name, entry.name),
                Value::of(entry.value.as_ref()?),
            ))
        };
        example.entries.iter().filter_map(named)
    });
    Ok(values.collect())
}
