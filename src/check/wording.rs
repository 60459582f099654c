//! The words inside a pin that change what its figure claims: directions and bounds.

use std::ops::Range;

use crate::core::Number;
use crate::figure::Figure;
use crate::figure::text::{
    BARRIER, first_word, is_letter, is_one_of, is_space, last_word, phrase_at, trim_end,
};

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
    ("outperformed", "underperformed"), ("markup", "markdown"), ("heavier", "lighter"),
    ("longer", "shorter"), ("taller", "shorter"), ("wider", "narrower"), ("warmer", "colder"),
    ("warmer", "cooler"), ("hotter", "colder"), ("stronger", "weaker"), ("increase", "reduce"),
    ("increasing", "reducing"), ("raises", "lowers"), ("raising", "lowering"),
    ("raising", "cutting"), ("boost", "cut"), ("boosts", "cuts"), ("boosted", "cut"),
    ("climb", "slip"), ("climb", "sink"), ("soar", "tumble"), ("climbing", "sliding"),
    ("expands", "contracts"), ("expanded", "contracted"), ("expansion", "contraction"),
    ("improved", "worsened"), ("appreciation", "depreciation"), ("appreciates", "depreciates"),
    ("appreciated", "depreciated"), ("plus", "minus"), ("positive", "negative"),
];

/// After a figure these give no sign: `3 negative tests`, `a 20% down payment`.
#[rustfmt::skip]
const SIGNLESS: &[&str] = &[
    "plus", "minus", "positive", "negative", "down payment", "up front", "more or less",
    "lower bound", "lower limit",
];

const NEGATIONS: &[&str] = &["no", "not", "never", "cannot"];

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

/// How many words of a unit or an object may stand between a figure and what qualifies it.
const REACH: usize = 3;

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
    pub(super) fn allows(self, value: &Number, figure: &Number) -> bool {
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

/// In `falls below 80` the 80 is a level, and not the size of the fall.
fn names_level(before: &str, figure: &Figure) -> bool {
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
fn bound_before(before: &str) -> Option<(&str, Bound)> {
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
fn bound_after(after: &str) -> Option<(Range<usize>, Bound)> {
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

/// The next word, past the marks of a unit such as `°C` or `km/h`.
fn next_word(text: &str) -> (&str, &str) {
    first_word(text.trim_start_matches(|c| is_gap(c) || "-°/²³".contains(c)))
}

/// The direction word that leads up to the end of `text`, and where it ends.
fn word_before(text: &str) -> Option<(&str, usize)> {
    let mut text = text.strip_suffix(':').unwrap_or(text);
    // In `cuts the risk by 20%` an object stands before `by`.
    let mut object_words = 0;
    loop {
        let (word, rest) = last_word(text);
        if direction_of(word).is_some() {
            return Some((word, rest.len() + word.len()));
        } else if is_one_of(word, &["by"]) {
            object_words = REACH;
        } else if !is_one_of(word, FILLERS) && !word.ends_with("ly") {
            let ends_clause = word.is_empty() || (word != "the" && is_one_of(word, BREAKS));
            object_words = object_words.checked_sub(1).filter(|_| !ends_clause)?;
        }
        text = rest;
    }
}

/// A direction word among the first few of `text`, and what follows it.
fn word_after<'t>(mut text: &'t str, figure: &Figure) -> Option<(&'t str, &'t str)> {
    for _ in 0..REACH {
        let (word, rest) = next_word(text);
        let from_word = &text[text.len() - rest.len() - word.len()..];
        // In `10% over two years` the word is a preposition.
        let is_preposition = is_one_of(word, &["over", "under"]) && rest.trim().contains(' ');
        let is_signless = SIGNLESS.iter().any(|it| phrase_at(from_word, it).is_some());
        if word.is_empty() || is_one_of(word, BREAKS) || is_preposition || is_signless {
            break;
        } else if direction_of(word).is_some() {
            let is_count = !figure.is_rate() && !figure.has_currency() && is_plural(word);
            return (!is_count).then_some((word, rest));
        }
        text = rest;
    }
    None
}

/// `3 losses` and `16 drops` are counted.
fn is_plural(word: &str) -> bool {
    let singulars = ["s", "es"].map(|ending| word.strip_suffix(ending));
    (singulars.into_iter().flatten()).any(|singular| direction_of(singular).is_some())
}
