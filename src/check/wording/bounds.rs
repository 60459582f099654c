//! Words that make a figure a limit on its value: `more than 10`, `90 or less`, `not above 5`.

use std::ops::Range;

use super::{BREAKS, REACH, direction_of, is_gap, next_word};
use crate::core::Number;
use crate::figure::Figure;
use crate::figure::text::{first_word, is_letter, is_one_of, last_word, phrase_at};

const NEGATIONS: &[&str] = &["no", "not", "never", "cannot"];

/// A direction word with `than` is a bound too, and a negation turns any of them.
#[rustfmt::skip]
const BOUNDS_BEFORE: &[(&str, Bound)] = &[
    ("at or above", Bound::AtLeast), ("at or below", Bound::AtMost), ("at least", Bound::AtLeast),
    ("at most", Bound::AtMost), ("minimum of", Bound::AtLeast), ("maximum of", Bound::AtMost),
    ("upwards of", Bound::AtLeast), ("in excess of", Bound::Above), ("short of", Bound::Below),
    ("shy of", Bound::Below), ("within", Bound::Within), ("above", Bound::Above),
    ("over", Bound::Above), ("beyond", Bound::Above), ("exceed", Bound::Above),
    ("exceeds", Bound::Above), ("exceeded", Bound::Above), ("exceeding", Bound::Above),
    ("below", Bound::Below), ("under", Bound::Below), ("nearly", Bound::Nearly),
    ("almost", Bound::Nearly), ("not quite", Bound::Nearly), (">=", Bound::AtLeast),
    ("<=", Bound::AtMost), ("≥", Bound::AtLeast), ("≤", Bound::AtMost), (">", Bound::Above),
    ("<", Bound::Below), ("\\ge", Bound::AtLeast), ("\\geq", Bound::AtLeast),
    ("\\le", Bound::AtMost), ("\\leq", Bound::AtMost), ("\\gt", Bound::Above),
    ("\\lt", Bound::Below),
];

/// So is `or` with a direction word.
#[rustfmt::skip]
const BOUNDS_AFTER: &[(&str, Bound)] = &[
    ("at most", Bound::AtMost), ("at least", Bound::AtLeast), ("and above", Bound::AtLeast),
    ("and over", Bound::AtLeast), ("and up", Bound::AtLeast), ("and below", Bound::AtMost),
    ("and under", Bound::AtMost),
];

/// Where the value must lie, seen from the figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Above,
    AtLeast,
    Below,
    AtMost,
    /// Not above, and near enough for a hedge.
    Nearly,
    /// No further from zero, on either side.
    Within,
}

impl Bound {
    pub fn allows(self, value: &Number, figure: &Number) -> bool {
        match self {
            Self::Above => value > figure,
            Self::AtLeast => value >= figure,
            Self::Below => value < figure,
            Self::AtMost => value <= figure,
            Self::Nearly | Self::Within => value.abs() <= figure.abs(),
        }
    }

    fn negated(self) -> Option<Self> {
        match self {
            Self::Above => Some(Self::AtMost),
            Self::AtLeast => Some(Self::Below),
            Self::Below => Some(Self::AtLeast),
            Self::AtMost => Some(Self::Above),
            Self::Nearly | Self::Within => None,
        }
    }
}

/// In `falls below 80` the 80 is a level, and not the size of the fall.
pub(super) fn names_level(before: &str, figure: &Figure) -> bool {
    let word = last_word(before).0;
    is_one_of(word, &["below", "above"]) || (is_one_of(word, &["under"]) && !figure.is_rate())
}

/// The words of a pin's bound, with the space between them and the figure. Empty where the figure
/// could not stand without them, as in `falls below 80`.
pub fn bound_phrase(text: &str, pin: &Range<usize>, figure: &Figure) -> Range<usize> {
    let (start, end) = (
        figure.range.start.max(pin.start),
        figure.range.end.min(pin.end),
    );
    let before = text[pin.start..start].trim_end();
    match bound_before(before) {
        Some((rest, _)) if !rest.is_empty() && names_level(before, figure) => start..start,
        Some((rest, _)) => pin.start + rest.len()..start,
        None => bound_after(&text[end..pin.end]).map_or(pin.start..start, |(phrase, _)| {
            end + phrase.start..end + phrase.end
        }),
    }
}

/// The bound that `before` ends with, and the text before it.
pub(super) fn bound_before(before: &str) -> Option<(&str, Bound)> {
    let listed = BOUNDS_BEFORE.iter().find_map(|(phrase, bound)| {
        let (rest, end) = before.split_at_checked(before.len().checked_sub(phrase.len())?)?;
        let stands_alone = !(rest.ends_with(is_letter) && phrase.starts_with(is_letter));
        (stands_alone && phrase_at(end, phrase).is_some()).then_some((rest, *bound))
    });
    let (rest, bound) = listed.or_else(|| {
        let (than, rest) = last_word(before);
        let (word, rest) = last_word(rest);
        let (is_down, _) = direction_of(word).filter(|_| is_one_of(than, &["than"]))?;
        Some((rest, if is_down { Bound::Below } else { Bound::Above }))
    })?;
    let mut earlier = rest;
    for distance in 0..REACH {
        let (word, beyond) = last_word(earlier);
        let is_contracted = word == "t" && beyond.ends_with(['\'', '’']);
        if is_one_of(word, NEGATIONS) || is_contracted {
            let kept = if distance == 0 { beyond } else { rest };
            return Some((kept, bound.negated()?));
        }
        earlier = beyond;
    }
    Some((rest, bound))
}

/// The bound that follows a figure and its unit, and its place with the space before it.
pub(super) fn bound_after(after: &str) -> Option<(Range<usize>, Bound)> {
    if after.starts_with('+') {
        return Some((0..1, Bound::AtLeast));
    }
    let mut rest = after;
    for _ in 0..REACH {
        let (start, words) = (after.len() - rest.len(), rest.trim_start_matches(is_gap));
        let listed = (BOUNDS_AFTER.iter())
            .find_map(|(phrase, bound)| Some((&words[phrase_at(words, phrase)?..], *bound)));
        let (word, beyond) = next_word(rest);
        let found = listed.or_else(|| {
            let (way, beyond) = first_word(beyond);
            let (is_down, _) = direction_of(way).filter(|_| is_one_of(word, &["or"]))?;
            Some((
                beyond,
                if is_down {
                    Bound::AtMost
                } else {
                    Bound::AtLeast
                },
            ))
        });
        match found {
            Some((beyond, bound)) => return Some((start..after.len() - beyond.len(), bound)),
            None if is_one_of(word, BREAKS) || direction_of(word).is_some() => break,
            None => rest = beyond,
        }
    }
    None
}
