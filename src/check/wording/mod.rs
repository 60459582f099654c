//! The words inside a pin that change what its figure claims: directions and bounds.

mod bounds;
mod directions;

use std::ops::Range;

use crate::figure::Figure;
use crate::figure::text::{BARRIER, first_word, is_space, phrase_at, trim_end};
pub use bounds::{Bound, bound_phrase};
use bounds::{bound_after, bound_before, names_level};
pub use directions::{Direction, direction_of};
use directions::{word_after, word_before};

/// After these, a direction word no longer speaks of the figure before: `80 after the fall`.
#[rustfmt::skip]
const BREAKS: &[&str] = &[
    "after", "before", "on", "in", "of", "from", "at", "to", "the", "a", "and", "or", "with", "for",
    "that", "which", "when", "despite", "then", "but", "once", "is", "was",
];

/// How many words of a unit or an object may stand between a figure and what qualifies it.
const REACH: usize = 3;

fn is_gap(c: char) -> bool {
    is_space(c) || matches!(c, BARRIER | '~' | '≈')
}

/// Reads the words of `text[pin]` on either side of `figure`, which fills `stated`: its own place,
/// or that of the range which it ends.
pub(super) fn read(
    text: &str,
    pin: &Range<usize>,
    stated: &Range<usize>,
    figure: &Figure,
) -> (Option<Direction>, Option<Bound>) {
    let mut before = trim_end(&text[pin.start..stated.start.max(pin.start)], is_gap);
    let mut after = &text[stated.end.min(pin.end)..pin.end];
    if before.is_empty() && after.is_empty() {
        return (None, None);
    }
    let mut bound = None;
    let mut is_level = false;
    if let Some((rest, found)) = bound_before(before) {
        is_level = names_level(before, figure);
        (before, bound) = (rest, Some(found));
    } else if figure.is_rate() && phrase_at(before, "up to") == Some(before.len()) {
        (before, bound) = ("", Some(Bound::AtMost));
    } else if let Some((phrase, found)) = bound_after(after) {
        (after, bound) = (&after[phrase.end..], Some(found));
    }
    let following = || word_after(after, figure).map(|(word, rest)| (word, pin.end - rest.len()));
    let preceding = || {
        word_before(before)
            .filter(|_| !is_level)
            .map(|(word, end)| (word, pin.start + end))
    };
    let direction = preceding().or_else(following).and_then(|(word, end)| {
        let (is_down, opposite) = direction_of(word)?;
        Some(Direction {
            range: end - word.len()..end,
            is_down,
            opposite,
        })
    });
    (direction, bound)
}

/// Whether the words beside a figure that has no pin make it a rise, as in `4% above`.
pub fn is_called_upward(text: &str, figure: &Figure) -> bool {
    const NEARBY: usize = 60;
    let start = text.floor_char_boundary(figure.range.start.saturating_sub(NEARBY));
    let around = start..text.ceil_char_boundary(figure.range.end + NEARBY);
    (read(text, &around, &figure.range, figure).0).is_some_and(|word| !word.is_down)
}

/// The next word, past the marks of a unit such as `°C` or `km/h`.
fn next_word(text: &str) -> (&str, &str) {
    first_word(text.trim_start_matches(|c| is_gap(c) || "-°/²³".contains(c)))
}
