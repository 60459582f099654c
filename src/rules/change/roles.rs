//! The part of reading phrases that gives a level its role: `from`, `to`, `compared with`.

use std::ops::Range;

use super::phrases::{Level, Part, Phrase, Reader, Role};
use super::sentence::Kind;
use crate::prose::{Tag, Word};

impl Reader<'_> {
    pub(super) fn level(&self, at: usize) -> Option<Phrase> {
        let sentence = self.sentence;
        let (mut quantity, mut end) = self.quantity(at)?;
        let figure_at = self.figure_after_bound(at)?.0;
        let (mut role, start) = self.marker(at);
        // In `up 5% over $100`, `over` is no bound.
        let follows_size = (self.phrases.last().and_then(Phrase::change))
            .is_some_and(|change| !change.sizes.is_empty());
        if follows_size && at == self.free() && sentence.spells(at, &["over"]) {
            (role, quantity.bound) = (Role::Versus, None);
        }
        if quantity.figure.is_rate() && sentence.is(end, Word::Of) {
            let whole = end;
            end = self.end_of_noun(end);
            quantity.unit = self.unit(whole..end);
        }
        let mut restated = false;
        let mut next = end + usize::from(sentence.kind(end) == Kind::Comma);
        next += usize::from(sentence.is(next, Word::Or) || sentence.is(next, Word::Link));
        if next > end
            && let Some((second, after)) = self.quantity(next)
            && !sentence.is(end, Word::Link)
            && (sentence.is(after, Word::Of) && second.figure.is_rate()
                || second.unit.starts_with("per "))
        {
            restated = !second.figure.is_rate();
            end = self.end_of_noun(after);
        }
        let level = Level {
            role,
            quantity,
            at: figure_at,
            restated,
        };
        Some(Phrase {
            part: Part::Level(Box::new(level)),
            tokens: start..end,
        })
    }

    /// The end of `of net sales`.
    fn end_of_noun(&self, start: usize) -> usize {
        let sentence = self.sentence;
        let goes_on = |at: &usize| {
            matches!(
                sentence.kind(*at),
                Kind::Word(Word::Of | Word::Other | Word::Article)
            ) || sentence.spells(*at, &["net", "total"])
                || (sentence.is(*at, Word::And) && sentence.joins_words(*at))
        };
        start + (start..).take_while(goes_on).count()
    }

    /// The role of the level whose quantity starts at `at`, and the token that gives it.
    pub(super) fn marker(&self, at: usize) -> (Role, usize) {
        let sentence = self.sentence;
        let free = self.free();
        let priced = sentence.spells(at.wrapping_sub(1), &["at", "for"]);
        if let Some(marker) = self.clause_marker(at) {
            return marker;
        }
        let mut is_first = true;
        for start in (free..at).rev() {
            let role = match sentence.kind(start) {
                Kind::Word(Word::From | Word::Than) => Role::From,
                Kind::Word(Word::To) | Kind::Arrow => Role::To,
                Kind::Word(Word::Versus) => Role::Versus,
                Kind::Word(Word::And) if !sentence.joins_words(start) => Role::And,
                // `up 5% on last year's $100`
                Kind::Word(Word::Preposition)
                    if start + 1 < at
                        && sentence.spells(start, &["over", "on"])
                        && !self.follows_level()
                        && free > 0 =>
                {
                    Role::Versus
                }
                Kind::Word(Word::Start) if priced => Role::From,
                Kind::Word(Word::End) if priced => Role::To,
                Kind::Word(_)
                    if priced && sentence.spells(start, &["ended"]) && start + 2 == at =>
                {
                    Role::To
                }
                _ if sentence.is_idle(start, free) => continue,
                // `to an expense of $5`
                _ if sentence.has(start, Tag::Polarity)
                    && sentence.is(start + 1, Word::Of)
                    && start + 2 == at =>
                {
                    continue;
                }
                _ => {
                    is_first = false;
                    break;
                }
            };
            return (role, start);
        }
        let is_base = is_first
            && (self.phrases.last().and_then(Phrase::change))
                .is_some_and(|change| matches!(change.word, Some((Word::Comparative, _))));
        match is_base || self.precedes_arrow(at) {
            true => (Role::From, at),
            false => (Role::Stated, at),
        }
    }

    /// A second level in a clause that says the first one again, for another time: `while in 2020
    /// we had debts of $4`, `from 2020, when it was $4`.
    fn clause_marker(&self, at: usize) -> Option<(Role, usize)> {
        let (sentence, free) = (self.sentence, self.free());
        let says_nothing = |at: usize| {
            sentence.is_idle(at, free)
                || sentence.narrates(at)
                || matches!(sentence.kind(at), Kind::Comma | Kind::Word(Word::Link))
        };
        let start = (free..at)
            .rfind(|at| !says_nothing(*at))
            .filter(|_| free > 0)?;
        let lead = (free..start).rfind(|at| !says_nothing(*at));
        let is_dated = |mut within: Range<usize>| {
            within.any(|at| {
                matches!(sentence.kind(at), Kind::Year(_)) || sentence.has(at, Tag::Earlier)
            })
        };
        match (
            sentence.spelling(start),
            lead.map(|at| (at, sentence.kind(at))),
        ) {
            ("while" | "whereas", None) if self.follows_level() && is_dated(start..at) => {
                Some((Role::Versus, start))
            }
            ("when", Some((lead, Kind::Word(Word::From | Word::Versus))))
                if is_dated(lead..start) =>
            {
                Some((Role::Versus, lead))
            }
            _ => None,
        }
    }

    fn precedes_arrow(&self, at: usize) -> bool {
        (self.peek_quantity(at)).is_some_and(|(_, end)| self.sentence.kind(end) == Kind::Arrow)
    }
}
