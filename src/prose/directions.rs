//! Words that give a figure its sign: `4% below`, `a loss of 20%`.

use std::ops::Range;

use super::assertion::why_not_asserted;
use super::bounds::{Bound, Limit, REACH, unit_words};
use super::lexicon::{Direction, Sense, Tag, Word};
use super::page::Text;
use super::token::{Kind, Tokens};
use crate::figure::text::{BARRIER, is_currency_sign, is_minus, is_space, last_word};
use crate::figure::{Figure, is_currency_code};

/// After a figure these give no sign: `3 negative tests`, `a 20% down payment`.
#[rustfmt::skip]
const SIGNLESS: &[&str] = &[
    "plus", "minus", "positive", "negative", "down payment", "up front", "more or less",
    "lower bound", "lower limit",
];
/// How many words may stand between a direction word and the figure after it.
const LONGEST_LEAD: usize = 12;

/// The word or the sign that says which way something went.
#[derive(Debug, Clone)]
pub struct Way {
    pub direction: Direction,
    /// In the passage.
    pub range: Range<usize>,
    /// In lower case.
    pub opposite: &'static str,
}

impl Way {
    pub fn at(tokens: &Tokens, at: usize) -> Option<Self> {
        Some(Self {
            direction: tokens.get(at).sense.direction?,
            range: tokens.get(at).range.clone(),
            opposite: Sense::opposite(tokens.spelling(at)),
        })
    }

    /// A minus or a plus at `at`.
    fn sign(text: &str, at: usize) -> Option<Self> {
        let sign = text[at..]
            .chars()
            .next()
            .filter(|c| is_minus(*c) || *c == '+')?;
        let (direction, opposite) = match sign {
            '+' => (Direction::Up, "−"),
            _ => (Direction::Down, "+"),
        };
        let range = at..at + sign.len_utf8();
        Some(Self {
            direction,
            range,
            opposite,
        })
    }

    /// A sign after `from` that a space or a currency parts from its figure: `− 20%`, `−CHF 96`.
    pub fn loose_sign(text: &str, from: usize, figure: &Figure) -> Option<Self> {
        let is_gap = |c: char| is_space(c) || c == BARRIER || "\\,;!~{}".contains(c);
        let before = text
            .get(from..figure.range.start)
            .filter(|_| !figure.signed)?;
        let before = before.trim_end_matches(is_gap);
        let rest = before.trim_end_matches(|c: char| c.is_ascii_uppercase() || is_currency_sign(c));
        let (word, earlier) = last_word(before);
        let rest = if is_currency_code(word) {
            earlier
        } else {
            rest
        }
        .trim_end_matches(is_gap);
        let (at, sign) = rest.char_indices().next_back()?;
        let lead = rest[..at].trim_end_matches(is_gap);
        // After a word a dash is punctuation, and after a number it joins or subtracts.
        let touches = !text[from + rest.len()..].starts_with(is_space)
            && !rest[..at].ends_with(char::is_alphanumeric);
        let is_sign = lead.is_empty()
            || ((sign == '−' || touches)
                && !lead.ends_with(|c: char| c.is_numeric() || "%)".contains(c)));
        Self::sign(text, from + at).filter(|_| is_sign)
    }

    /// The sign or the word that surely speaks of the figure in `stated`, in a sentence that was
    /// not written to be read by a pin.
    pub fn governing(text: &Text, stated: &Range<usize>, figure: &Figure) -> Option<Self> {
        let seen = text.figures_within(&figure.digits).next();
        if let Some(seen) = seen.filter(|it| it.signed && !figure.signed) {
            return Self::sign(text.as_str(), seen.range.start);
        }
        // A table's cell is often its figure alone.
        (stated.len() < text.as_str().len()).then_some(())?;
        let tokens = text.tokens();
        let own = tokens.within(stated);
        let sentence = tokens.sentence_around(&own);
        sentence
            .clone()
            .any(|at| tokens.word(at).is_directed())
            .then_some(())?;
        let wording = Wording::read(tokens, &tokens.bytes(sentence), stated, figure);
        let way = wording.way?;
        let at = tokens.within(&way.range).start;
        let (word, between) = (tokens.word(at), at + 1..own.start);
        let has = |wanted| between.clone().any(|at| tokens.word(at) == wanted);
        let governs = match word {
            _ if !word.is_directed() || has(Word::Link) => false,
            Word::Verb | Word::Participle => at < own.start,
            // `a 20% price drop`, but not `25% recovers losses`.
            Word::Noun | Word::Outcome if at > own.end => {
                at == own.end + 1 && !tokens.is_plural(at) && !tokens.is_plural(own.end)
            }
            _ if at >= own.end => at == own.end,
            Word::Comparative => has(Word::By),
            // In `undo the loss by 25%` the loss is an object.
            _ => {
                !(has(Word::By)
                    && tokens.word(at.wrapping_sub(1)) == Word::Article
                    && tokens.spells(at - 1, &["the", "its", "their"]))
            }
        };
        let claim = at.min(own.start)..own.end.max(at + 1);
        (governs && why_not_asserted(tokens, claim).is_none()).then_some(way)
    }

    pub fn is_down(&self) -> bool {
        self.direction == Direction::Down
    }
}

/// What the words around a figure make of it.
#[derive(Debug, Clone, Default)]
pub struct Wording {
    pub way: Option<Way>,
    pub bound: Option<Bound>,
    /// The words of the bound, with the space between them and the figure. Empty where the figure
    /// could not stand without them, as in `falls below 80`.
    pub bound_phrase: Range<usize>,
}

impl Wording {
    /// Reads the words of `within` on either side of `figure`, which fills `stated`: its own
    /// place, or that of the range which it ends.
    pub fn read(
        tokens: &Tokens,
        within: &Range<usize>,
        stated: &Range<usize>,
        figure: &Figure,
    ) -> Self {
        let (all, own) = (tokens.within(within), tokens.within(stated));
        let mut before = all.start..own.start.max(all.start);
        let mut after = own.end.min(all.end)..all.end;
        let is_tilde = |at: usize| tokens.kind(at) == Kind::Approx || tokens.spelling(at) == "~";
        before.end -= usize::from(!before.is_empty() && is_tilde(before.end - 1));
        let mut wording = Self::default();
        let up_to = || {
            let is_all =
                figure.is_rate() && tokens.phrase(before.start, "up to") == Some(before.end);
            let (bound, tokens) = (Bound::AtMost, before.clone());
            is_all.then_some(Limit { bound, tokens })
        };
        if let Some(limit) = Limit::before(tokens, before.clone()).or_else(up_to) {
            // In `falls below 80` the 80 is a level, and not the size of the fall.
            let is_level = tokens.spells(before.end - 1, &["below", "above"])
                || (tokens.spells(before.end - 1, &["under"]) && !figure.is_rate());
            let start = match is_level && limit.tokens.start > before.start {
                true => stated.start,
                false => tokens.get(limit.tokens.start).range.start,
            };
            (wording.bound, wording.bound_phrase) = (Some(limit.bound), start..stated.start);
            before.end = if is_level {
                before.start
            } else {
                limit.tokens.start
            };
        } else if let Some(limit) = Limit::after(tokens, after.clone()) {
            wording.bound = Some(limit.bound);
            wording.bound_phrase = tokens.before(limit.tokens.start).range.end
                ..tokens.before(limit.tokens.end).range.end;
            after.start = limit.tokens.end;
        }
        let word = word_before(tokens, before).or_else(|| word_after(tokens, after, figure));
        wording.way = word.and_then(|at| Way::at(tokens, at));
        wording
    }
}

/// The direction word that leads up to the end of these tokens.
fn word_before(tokens: &Tokens, mut before: Range<usize>) -> Option<usize> {
    before.end -= usize::from(!before.is_empty() && tokens.spelling(before.end - 1) == ":");
    // In `cuts the risk by 20%` an object stands before `by`.
    let mut object_words = 0;
    for at in before
        .rev()
        .take(LONGEST_LEAD)
        .take_while(|at| tokens.is_word(*at))
    {
        let is_slight = tokens.has(at, Tag::Padding)
            || tokens.spells(at, &["is", "was"])
            || tokens.spelling(at).ends_with("ly");
        if tokens.get(at).sense.direction.is_some() {
            return Some(at);
        } else if tokens.word(at) == Word::By {
            object_words = REACH;
        } else if !is_slight {
            let ends_clause = tokens.word(at).ends_phrase() && tokens.word(at) != Word::Article;
            object_words = object_words.checked_sub(1).filter(|_| !ends_clause)?;
        }
    }
    None
}

/// A direction word among the first few of these tokens.
fn word_after(tokens: &Tokens, after: Range<usize>, figure: &Figure) -> Option<usize> {
    let is_way = |at: &usize| tokens.get(*at).sense.direction.is_some();
    let ends_phrase = |at: &usize| {
        tokens.word(*at).ends_phrase() || tokens.spells(*at, &["which", "then", "before", "once"])
    };
    let at = unit_words(tokens, after.clone()).find(|at| is_way(at) || ends_phrase(at))?;
    // In `10% over two years` the word is a preposition.
    let is_preposition = tokens.spells(at, &["over", "under"]) && at + 2 < after.end;
    let is_signless = SIGNLESS.iter().any(|it| tokens.phrase(at, it).is_some());
    // `3 losses` and `16 drops` are counted.
    let singulars = ["s", "es"].map(|ending| tokens.spelling(at).strip_suffix(ending));
    let is_plural = (singulars.into_iter().flatten()).any(|it| Sense::of(it).direction.is_some());
    let is_count = is_plural && !figure.is_rate() && !figure.has_currency();
    (is_way(&at) && !is_preposition && !is_signless && !is_count).then_some(at)
}
