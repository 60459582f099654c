//! What stands around a number, for telling whether it is a figure.

use super::Locale;
use super::text::is_one_of;
use super::vocabulary::{self, Vocabulary};

/// The text around a number's digits.
pub(super) struct Place<'a> {
    pub locale: Locale,
    pub before: &'a str,
    /// From the first digit on.
    pub rest: &'a str,
    /// The leading digits.
    pub whole: &'a str,
    /// What follows them.
    pub after: &'a str,
}

impl Place<'_> {
    pub fn knows(&self, word: &str, list: impl Fn(&Vocabulary) -> &[&str]) -> bool {
        !word.is_empty() && vocabulary::of(self.locale).any(|v| is_one_of(word, list(v)))
    }
}
