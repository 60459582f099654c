//! What stands around a number, for telling whether it is a figure.

use super::Locale;
use super::text::{first_word, is_one_of, looks_plural};
use super::vocabulary::{self, VERBS, Vocabulary};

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

/// The text after the plural noun that `after` opens with, if it opens with one.
pub(super) fn after_plural(after: &str) -> Option<&str> {
    let (word, rest) = first_word(after.strip_prefix([' ', '\n', '\u{A0}'])?);
    let is_noun = (looks_plural(word) && !is_one_of(word, VERBS)) || word == "people";
    (is_noun && word.starts_with(char::is_lowercase)).then_some(rest)
}
