//! Whether the words beside a figure name its value, or something else.

use crate::core::Number;
use crate::examples::Entry;
use crate::figure::{Figure, units};
use crate::prose::{Tokens, Word, counted_words};

/// A larger whole number is seldom a count that agrees with a value by chance.
const LARGEST_COUNT: i64 = 12;

/// Whether a word is a part of a value's name, its label or its unit.
pub(super) fn is_own(word: &str, entry: &Entry) -> bool {
    let stem = |word: &str| {
        word.to_lowercase()
            .trim_end_matches(['s', 'e', 'i', 'y'])
            .to_string()
    };
    let style = entry.written_style.as_ref().or(entry.style.as_ref());
    let marks = style
        .into_iter()
        .flat_map(|it| [it.prefix.trim(), it.suffix.trim()]);
    let names = [&*entry.name]
        .into_iter()
        .chain(entry.for_readers().label.as_deref());
    let (wanted, measures) = (stem(word), units::measures(word));
    let mut own = names
        .flat_map(|it| it.split(|c: char| !c.is_alphanumeric()))
        .chain(marks);
    own.any(|own| {
        (!wanted.is_empty() && stem(own) == wanted)
            || units::measures(own).iter().any(|it| measures.contains(it))
    })
}

/// Whether a value is named by the words that a figure counts, or by those just before it.
pub(super) fn is_named(tokens: &Tokens, figure: &Figure, entry: &Entry) -> bool {
    let start = tokens.within(&figure.range).start;
    let is_joint = |at: &usize| {
        matches!(tokens.word(*at), Word::Link | Word::Of) || tokens.kind(*at).is_relation()
    };
    let before = (0..start).rev().take(2).find(|at| !is_joint(at));
    let mut words = counted_words(tokens, figure).chain(before);
    words.any(|at| tokens.is_word(at) && is_own(tokens.spelling(at), entry))
}

/// The 3 of `3 things` may agree with `years` by chance.
pub fn counts_something_else(tokens: &Tokens, figure: &Figure, entry: &Entry) -> bool {
    let is_small = figure.value.is_integer() && figure.value <= Number::from(LARGEST_COUNT);
    let is_bare = (figure.unit.is_none() || entry.unit.is_bare())
        && figure.range == figure.digits
        && figure.style.places == 0
        && figure.style.exponent == 0;
    is_small
        && is_bare
        && !counted_words(tokens, figure).is_empty()
        && !is_named(tokens, figure, entry)
}
