//! The words inside a pin that change what its figure claims: directions and bounds.

use std::cmp::Ordering;
use std::ops::Range;

use crate::figure::Figure;
use crate::figure::text::{BARRIER, first_word, is_one_of, is_space, last_word, phrase_at};

/// Upward and downward words. A word's first row gives its opposite.
#[rustfmt::skip]
const DIRECTIONS: &[(&str, &str)] = &[
    ("above", "below"), ("up", "down"), ("higher", "lower"), ("more", "less"), ("more", "fewer"),
    ("over", "under"), ("over", "short"), ("ahead", "behind"), ("larger", "smaller"),
    ("bigger", "smaller"), ("greater", "smaller"), ("dearer", "cheaper"), ("better", "worse"),
    ("richer", "poorer"), ("premium", "discount"), ("extra", "off"), ("surplus", "shortfall"),
    ("surplus", "deficit"), ("gain", "loss"), ("gains", "loses"), ("gains", "losses"),
    ("gain", "lose"), ("gained", "lost"), ("gaining", "losing"), ("profit", "loss"),
    ("rise", "fall"), ("rises", "falls"), ("rose", "fell"), ("risen", "fallen"),
    ("rising", "falling"), ("rise", "drop"), ("rises", "drops"), ("rose", "dropped"),
    ("rising", "dropping"), ("increase", "decrease"), ("increases", "decreases"),
    ("increased", "decreased"), ("increasing", "decreasing"), ("increase", "decline"),
    ("increases", "declines"), ("increased", "declined"), ("increasing", "declining"),
    ("increase", "reduction"), ("increased", "reduced"), ("increases", "reduces"), ("raise", "cut"),
    ("raises", "cuts"), ("raised", "lowered"), ("grow", "shrink"), ("grows", "shrinks"),
    ("grew", "shrank"), ("grown", "shrunk"), ("growing", "shrinking"), ("growth", "decline"),
    ("climb", "slide"), ("climbs", "slides"), ("climbed", "slid"), ("climbs", "slips"),
    ("climbed", "slipped"), ("climbs", "sinks"), ("climbed", "sank"), ("rise", "dip"),
    ("rises", "dips"), ("rose", "dipped"), ("jump", "plunge"), ("jumps", "plunges"),
    ("jumped", "plunged"), ("surge", "slump"), ("surges", "slumps"), ("surged", "slumped"),
    ("soars", "tumbles"), ("soared", "tumbled"), ("rally", "crash"), ("rallies", "crashes"),
    ("rallied", "crashed"), ("rebound", "drawdown"), ("adds", "sheds"), ("added", "shed"),
    ("beats", "trails"), ("beat", "trailed"), ("leads", "lags"), ("outperforms", "underperforms"),
    ("outperformed", "underperformed"), ("markup", "markdown"),
];

/// What may stand between a direction word and the figure after it.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "by", "of", "a", "an", "another", "further", "just", "only", "some", "about", "around", "full",
    "is", "was", "well", "back", "again", "nearly", "almost", "it",
];

/// After these, a direction word no longer speaks of the figure before: `80 after the fall`.
#[rustfmt::skip]
const BREAKS: &[&str] = &[
    "after", "before", "on", "in", "of", "from", "at", "to", "the", "a", "and", "or", "with", "for",
    "that", "which", "when", "despite", "then", "but", "once", "is", "was",
];

#[rustfmt::skip]
const BOUNDS_BEFORE: &[(&str, Bound)] = &[
    ("no more than", Bound::AtMost), ("not more than", Bound::AtMost),
    ("no less than", Bound::AtLeast), ("not less than", Bound::AtLeast),
    ("no fewer than", Bound::AtLeast), ("at or above", Bound::AtLeast),
    ("at or below", Bound::AtMost), ("more than", Bound::Above), ("greater than", Bound::Above),
    ("higher than", Bound::Above), ("less than", Bound::Below), ("fewer than", Bound::Below),
    ("lower than", Bound::Below), ("at least", Bound::AtLeast), ("at most", Bound::AtMost),
    ("within", Bound::AtMost), ("above", Bound::Above), ("over", Bound::Above),
    ("beyond", Bound::Above), ("exceeds", Bound::Above), ("below", Bound::Below),
    ("under", Bound::Below), ("nearly", Bound::Nearly), ("almost", Bound::Nearly),
    (">=", Bound::AtLeast), ("<=", Bound::AtMost), ("≥", Bound::AtLeast), ("≤", Bound::AtMost),
    (">", Bound::Above), ("<", Bound::Below),
];

#[rustfmt::skip]
const BOUNDS_AFTER: &[(&str, Bound)] = &[
    ("or more", Bound::AtLeast), ("or above", Bound::AtLeast), ("or higher", Bound::AtLeast),
    ("or less", Bound::AtMost), ("or fewer", Bound::AtMost), ("or below", Bound::AtMost),
    ("or lower", Bound::AtMost), ("at most", Bound::AtMost), ("at least", Bound::AtLeast),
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
}

impl Bound {
    pub(super) fn allows(self, value_to_figure: Ordering) -> bool {
        match self {
            Self::Above => value_to_figure.is_gt(),
            Self::AtLeast => value_to_figure.is_ge(),
            Self::Below => value_to_figure.is_lt(),
            Self::AtMost | Self::Nearly => value_to_figure.is_le(),
        }
    }
}

/// A word that gives a figure its sign.
#[derive(Debug, Clone)]
pub struct Direction {
    /// In the passage.
    pub range: Range<usize>,
    pub is_down: bool,
    /// In lower case.
    pub opposite: &'static str,
}

/// Whether the word is downward, and its opposite.
pub fn direction_of(word: &str) -> Option<(bool, &'static str)> {
    DIRECTIONS.iter().find_map(|(up, down)| match word {
        _ if up.eq_ignore_ascii_case(word) => Some((false, *down)),
        _ if down.eq_ignore_ascii_case(word) => Some((true, *up)),
        _ => None,
    })
}

/// Reads the words of `text[pin]` on either side of `figure`.
pub(super) fn read(
    text: &str,
    pin: &Range<usize>,
    figure: &Figure,
) -> (Option<Direction>, Option<Bound>) {
    let is_gap = |c: char| is_space(c) || matches!(c, BARRIER | '~' | '≈');
    let mut before = text[pin.start..figure.range.start.max(pin.start)].trim_end_matches(is_gap);
    let mut after = text[figure.range.end.min(pin.end)..pin.end].trim_start_matches(is_gap);
    if before.is_empty() && after.is_empty() {
        return (None, None);
    }
    let mut bound = None;
    let mut is_level = false;
    if let Some((rest, phrase, found)) = bound_before(before) {
        // In `falls below 80` the 80 is a level, and not the size of the fall.
        is_level = phrase.ends_with("below") || phrase.ends_with("above");
        (before, bound) = (rest, Some(found));
    } else if figure.is_rate() && phrase_at(before, "up to") == Some(before.len()) {
        (before, bound) = ("", Some(Bound::AtMost));
    } else if let Some((length, found)) = BOUNDS_AFTER
        .iter()
        .find_map(|(phrase, found)| Some((phrase_at(after, phrase)?, *found)))
    {
        (after, bound) = (&after[length..], Some(found));
    }
    let following = || word_after(after).map(|(word, rest)| (word, pin.end - rest.len()));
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

/// The words of a pin's bound, with the space between them and the figure. Empty where the figure
/// could not stand without them, as in `falls below 80`.
pub fn bound_phrase(text: &str, pin: &Range<usize>, figure: &Figure) -> Range<usize> {
    let (start, end) = (
        figure.range.start.max(pin.start),
        figure.range.end.min(pin.end),
    );
    let after = text[end..pin.end].trim_start();
    let closing = BOUNDS_AFTER
        .iter()
        .find_map(|(phrase, _)| phrase_at(after, phrase));
    match bound_before(text[pin.start..start].trim_end()) {
        Some((rest, "below" | "above" | "at or below" | "at or above", _)) if !rest.is_empty() => {
            start..start
        }
        Some((rest, ..)) => pin.start + rest.len()..start,
        None => closing.map_or(pin.start..start, |length| {
            end..pin.end - after.len() + length
        }),
    }
}

fn bound_before(before: &str) -> Option<(&str, &'static str, Bound)> {
    BOUNDS_BEFORE.iter().find_map(|(phrase, bound)| {
        let (rest, end) = before.split_at_checked(before.len().checked_sub(phrase.len())?)?;
        let stands_alone = !rest.ends_with(char::is_alphabetic);
        (stands_alone && phrase_at(end, phrase).is_some()).then_some((rest, *phrase, *bound))
    })
}

/// The direction word that leads up to the end of `text`, and where it ends.
fn word_before(mut text: &str) -> Option<(&str, usize)> {
    loop {
        let (word, rest) = last_word(text);
        if direction_of(word).is_some() {
            return Some((word, rest.len() + word.len()));
        }
        if !is_one_of(word, FILLERS) && !word.ends_with("ly") {
            return None;
        }
        text = rest;
    }
}

/// A direction word among the first three of `text`, and what follows it.
fn word_after(mut text: &str) -> Option<(&str, &str)> {
    for _ in 0..3 {
        let (word, rest) = first_word(text.strip_prefix('-').unwrap_or(text));
        // In `10% over two years` the word is a preposition.
        let is_preposition = is_one_of(word, &["over", "under"]) && rest.trim().contains(' ');
        if word.is_empty() || is_one_of(word, BREAKS) || is_preposition {
            break;
        } else if direction_of(word).is_some() {
            return Some((word, rest));
        }
        text = rest;
    }
    None
}
