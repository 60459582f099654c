//! The phrases whose digits are not figures.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::figure::Figure;
use crate::figure::text::{is_digit, is_space};

/// Each phrase under each of its numbers and words, so that a figure is held against few of them.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(from = "Vec<String>")]
pub struct Ignored(FxHashMap<String, Vec<String>>);

/// The runs of digits and the runs of letters, and each fraction such as `½`.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let others = text
        .split(|c: char| !c.is_alphabetic())
        .chain(text.matches(|c: char| c.is_numeric() && !is_digit(c)));
    let digits = text.split(|c| !is_digit(c));
    digits.chain(others).filter(|it| !it.is_empty())
}

impl From<Vec<String>> for Ignored {
    fn from(phrases: Vec<String>) -> Self {
        let mut ignored = Self::default();
        // Accents are composed in a passage too.
        for phrase in phrases.iter().map(|it| it.nfc().collect::<String>()) {
            for run in runs(&phrase) {
                ignored
                    .0
                    .entry(run.into())
                    .or_default()
                    .push(phrase.clone());
            }
        }
        ignored
    }
}

impl Ignored {
    pub fn covers(&self, text: &str, figure: &Figure) -> bool {
        let phrases = || self.0.get(runs(&text[figure.digits.clone()]).next()?);
        !self.0.is_empty()
            && phrases().is_some_and(|all| all.iter().any(|it| is_in_phrase(text, figure, it)))
    }
}

/// Whether the figure's digits are those of `phrase`, with any kind of space between its words.
fn is_in_phrase(text: &str, figure: &Figure, phrase: &str) -> bool {
    let same = |a: char, b: char| a == b || (is_space(a) && is_space(b));
    let digits = &text[figure.digits.clone()];
    phrase.match_indices(digits).any(|(at, _)| {
        let (mut before, mut after) = (
            text[..figure.digits.start].chars().rev(),
            text[figure.digits.end..].chars(),
        );
        phrase[..at]
            .chars()
            .rev()
            .all(|wanted| before.next().is_some_and(|c| same(c, wanted)))
            && phrase[at + digits.len()..]
                .chars()
                .all(|wanted| after.next().is_some_and(|c| same(c, wanted)))
            && !before.next().is_some_and(is_digit)
            && !after.next().is_some_and(is_digit)
    })
}
