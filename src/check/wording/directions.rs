//! Words that give a figure its sign: `4% below`, `a loss of 20%`.

use std::ops::Range;

use super::{BREAKS, REACH, next_word};
use crate::figure::Figure;
use crate::figure::text::{is_one_of, last_word, phrase_at};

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

/// What may stand between a direction word and the figure after it.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "by", "of", "a", "an", "another", "further", "just", "only", "some", "about", "around", "full",
    "is", "was", "well", "back", "again", "nearly", "almost", "it",
];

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

/// The direction word that leads up to the end of `text`, and where it ends.
pub(super) fn word_before(text: &str) -> Option<(&str, usize)> {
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
pub(super) fn word_after<'t>(mut text: &'t str, figure: &Figure) -> Option<(&'t str, &'t str)> {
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
