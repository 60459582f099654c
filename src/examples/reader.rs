//! What reading any part of an examples file needs.

use std::ops::Range;

use rustc_hash::FxHashMap;
use toml::Spanned;
use toml::de::DeValue;

use super::chunks::Chunk;
use crate::core::Formula;
use crate::data::Data;
use crate::diagnostic::{Code, Diagnostic};

pub type Toml<'a> = Spanned<DeValue<'a>>;
pub type Checked<T> = Result<T, Box<Diagnostic>>;

/// Formulas by their text, since the examples of a large project repeat a few of them.
pub type Formulas = FxHashMap<Box<str>, Formula>;

pub struct Reader<'a> {
    pub chunk: &'a Chunk,
    pub formulas: &'a mut Formulas,
    pub data: &'a Data<'a>,
    /// Whether values have units.
    pub units: bool,
}

impl Reader<'_> {
    pub fn error(&self, code: Code, range: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, self.chunk.span(&range), message)
    }

    pub fn formula(&mut self, text: &str, range: Range<usize>) -> Checked<Formula> {
        if let Some(known) = self.formulas.get(text) {
            return Ok(known.clone());
        }
        let formula =
            Formula::parse(text).map_err(|error| self.chunk.locate(error, text, &range))?;
        self.formulas.insert(text.into(), formula.clone());
        Ok(formula)
    }

    pub fn string<'t>(&self, toml: &'t Toml, what: &str) -> Checked<&'t str> {
        let refusal = || {
            self.error(
                Code::BadFile,
                toml.span(),
                format!("{what} must be text in quotes"),
            )
        };
        Ok(toml.get_ref().as_str().ok_or_else(refusal)?)
    }
}
