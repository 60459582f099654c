//! Why a formula gave no value.

use std::fmt;
use std::ops::Range;

use super::limits::MAX_DIGITS;
use super::power::NoNumber;

/// The kind of a [`FormulaError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The text is no formula, or would be misread.
    Syntax,
    /// There is no such example, value or function.
    UnknownName,
    /// A wrong type or number of arguments.
    Type,
    /// Past a limit on size, depth or steps.
    Limit,
    /// There is no answer, as after division by zero.
    Undefined,
    /// A value or function that the formula uses has an error of its own.
    Upstream,
    /// The units do not fit.
    Unit,
}

/// Why a formula gave no value, in words for its author.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormulaError {
    /// The kind of mistake.
    pub kind: Fault,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The bytes of the formula that are at fault.
    pub range: Range<usize>,
}

impl FormulaError {
    pub(crate) fn new(kind: Fault, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            help: None,
            range: 0..0,
        }
    }

    pub(crate) fn syntax(message: impl Into<String>) -> Self {
        Self::new(Fault::Syntax, message)
    }

    pub(crate) fn mistyped(message: impl Into<String>) -> Self {
        Self::new(Fault::Type, message)
    }

    pub(crate) fn undefined(message: impl Into<String>) -> Self {
        Self::new(Fault::Undefined, message)
    }

    pub(crate) fn upstream() -> Self {
        Self::new(Fault::Upstream, "this uses a definition that has an error")
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn maybe_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    pub(crate) fn needs_units(what: &str) -> Self {
        Self::syntax(format!(
            "{what} needs `units = true` under `[check]` in addsup.toml"
        ))
    }

    /// Adds "did you mean" if one of `known` is close to `typed`.
    pub(crate) fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match crate::suggest::closest(typed, known) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Says for which of many values there is no answer.
    pub(crate) fn during(mut self, which: impl FnOnce() -> String) -> Self {
        if self.kind == Fault::Undefined {
            self.message += &format!(" ({})", which());
        }
        self
    }

    /// Places an error that has no place yet, so that the innermost place stands.
    pub(crate) fn at(mut self, range: &Range<usize>) -> Self {
        if self.range == (0..0) {
            self.range = range.clone();
        }
        self
    }
}

impl From<NoNumber> for FormulaError {
    fn from(why: NoNumber) -> Self {
        match why {
            NoNumber::Undefined(reason) => Self::undefined(reason),
            NoNumber::OutOfRange => Self::new(
                Fault::Limit,
                format!("the result lies outside 10^-{MAX_DIGITS} to 10^{MAX_DIGITS} in size"),
            ),
        }
    }
}

impl fmt::Display for FormulaError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for FormulaError {}
