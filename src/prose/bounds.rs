//! Words that make a figure a limit on its value: `more than 10`, `90 or less`, `not above 5`.

use std::ops::Range;
use std::sync::LazyLock;

use super::lexicon::{Direction, Tag};
use super::token::{Endings, Kind, Tokens};
use crate::core::Number;

/// How many words of a unit or an object may stand between a figure and what qualifies it.
pub const REACH: usize = 3;

/// Longer phrases first. A direction word with `than` is a bound too.
#[rustfmt::skip]
const BEFORE: &[(Bound, &[&str])] = &[
    (Bound::AtLeast, &["at or above", "at least", "minimum of", "upwards of", ">=", "≥", "\\ge", "\\geq"]),
    (Bound::AtMost, &["at or below", "at most", "maximum of", "<=", "≤", "\\le", "\\leq"]),
    (Bound::Above, &["in excess of", "above", "over", "beyond", "exceed", "exceeds", "exceeded", "exceeding", ">", "\\gt"]),
    (Bound::Below, &["short of", "shy of", "below", "under", "<", "\\lt"]),
    (Bound::Nearly, &["not quite", "nearly", "almost"]),
    (Bound::Within, &["within"]),
];

/// So is `or` with a direction word.
const AFTER: &[(Bound, &[&str])] = &[
    (
        Bound::AtLeast,
        &["at least", "and above", "and over", "and up"],
    ),
    (Bound::AtMost, &["at most", "and below", "and under"]),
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

/// A bound, and the tokens that state it.
#[derive(Debug, Clone)]
pub struct Limit {
    pub bound: Bound,
    pub tokens: Range<usize>,
}

impl Limit {
    /// The bound that ends these tokens, whatever negates it.
    pub fn ending(tokens: &Tokens, before: Range<usize>) -> Option<Self> {
        static ENDINGS: LazyLock<Endings> =
            LazyLock::new(|| Endings::of(BEFORE.iter().flat_map(|it| it.1).chain(&["than"])));
        (ENDINGS.include(tokens.spelling(before.end.wrapping_sub(1)))).then_some(())?;
        (before.end.saturating_sub(REACH).max(before.start)..before.end).find_map(|start| {
            let listed = listed(tokens, BEFORE, start).filter(|it| it.tokens.end == before.end);
            listed.or_else(|| {
                let bound = match tokens.get(start).sense.direction? {
                    Direction::Up => Bound::Above,
                    Direction::Down => Bound::Below,
                };
                let own = start..tokens.phrase(start + 1, "than")?;
                (own.end == before.end).then_some(Self { bound, tokens: own })
            })
        })
    }

    /// The same, turned by a negation: `no more than`, `never falls below`.
    pub(super) fn before(tokens: &Tokens, before: Range<usize>) -> Option<Self> {
        let mut limit = Self::ending(tokens, before.clone())?;
        let earlier = (before.start..limit.tokens.start).rev().take(REACH);
        let mut earlier = earlier.take_while(|at| tokens.is_word(*at));
        if let Some(at) = earlier.find(|at| tokens.has(*at, Tag::Negation)) {
            limit.bound = limit.bound.negated()?;
            limit.tokens.start -= usize::from(at + 1 == limit.tokens.start);
        }
        Some(limit)
    }

    /// The bound that opens these tokens, after any unit.
    pub(super) fn after(tokens: &Tokens, after: Range<usize>) -> Option<Self> {
        let limit = |bound, own: Range<usize>| Some(Self { bound, tokens: own });
        if tokens.kind(after.start) == Kind::Plus && tokens.is_tight(after.start) {
            return limit(Bound::AtLeast, after.start..after.start + 1)
                .filter(|_| !after.is_empty());
        }
        for at in unit_words(tokens, after.clone()) {
            let found = listed(tokens, AFTER, at).or_else(|| {
                match tokens.get(tokens.phrase(at, "or")?).sense.direction? {
                    Direction::Up => limit(Bound::AtLeast, at..at + 2),
                    Direction::Down => limit(Bound::AtMost, at..at + 2),
                }
            });
            if found.is_some()
                || tokens.word(at).ends_phrase()
                || tokens.get(at).sense.direction.is_some()
            {
                return found.filter(|it| it.tokens.end <= after.end);
            }
        }
        None
    }
}

fn listed(tokens: &Tokens, table: &[(Bound, &[&str])], start: usize) -> Option<Limit> {
    table.iter().find_map(|(bound, phrases)| {
        let end = phrases.iter().find_map(|it| tokens.phrase(start, it))?;
        let (bound, tokens) = (*bound, start..end);
        Some(Limit { bound, tokens })
    })
}

/// The first few words after a figure, past the marks of a unit such as `km/h` or `m²`.
pub fn unit_words(tokens: &Tokens, after: Range<usize>) -> impl Iterator<Item = usize> {
    let is_mark = |at: usize| {
        matches!(
            tokens.kind(at),
            Kind::Slash | Kind::Raised(_) | Kind::Percent
        ) || (tokens.kind(at) == Kind::Minus && tokens.is_tight(at))
    };
    let words = after.take(2 * REACH).filter(move |at| !is_mark(*at));
    words.take_while(|at| tokens.is_word(*at)).take(REACH)
}
