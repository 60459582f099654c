//! A run of phrases that may be a statement, and what its sentence says around it.

use std::ops::Range;

use super::phrases::{Change, Level, Phrase, Role};
use super::sentence::{Kind, Sentence};
use crate::figure::Figure;
use crate::prose::{Tag, Word};

/// The order of phrases that are in none of the grammar's.
pub const ANY_ORDER: &str = "any";

/// Phrases that fit one of the grammar's orders, and those around them.
pub struct Reading<'a> {
    pub sentence: &'a Sentence<'a>,
    pub order: &'static str,
    /// Those since the sentence's last statement.
    pub before: &'a [Phrase],
    pub phrases: &'a [Phrase],
    pub after: &'a [Phrase],
}

impl Reading<'_> {
    /// The two levels, in the order of the text.
    pub fn levels(&self) -> Option<(&Level, &Level)> {
        let mut levels = self.phrases.iter().filter_map(Phrase::level);
        levels.next().zip(levels.next())
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.phrases.iter().filter_map(Phrase::change)
    }

    pub fn start(&self) -> usize {
        self.phrases[0].tokens.start
    }

    pub fn end(&self) -> usize {
        self.phrases[self.phrases.len() - 1].tokens.end
    }

    /// The tokens after the last phrase, up to the end of its clause.
    pub fn tail(&self) -> Range<usize> {
        let sentence = self.sentence;
        let goes_on = |at: &usize| match sentence.kind(*at) {
            Kind::Comma | Kind::Open | Kind::Close | Kind::Opaque => false,
            Kind::Word(Word::Break | Word::And) => false,
            _ => {
                !sentence.spells(*at, &["as", "reflecting", "which", "reflects"])
                    || sentence.is(at + 1, Word::Of)
            }
        };
        self.end()..self.end() + (self.end()..).take_while(goes_on).count()
    }

    /// The first token of the phrase that gives a size.
    pub fn start_of_size(&self) -> Option<usize> {
        let is_sized = |it: &&Phrase| it.change().is_some_and(|it| !it.sizes.is_empty());
        Some(self.phrases.iter().rfind(is_sized)?.tokens.start)
    }

    /// Whether it has every figure of its sentence, up to any reason that is given for it.
    pub fn is_complete(&self) -> bool {
        let sentence = self.sentence;
        let is_reason = |at: usize| {
            sentence.is(at, Word::Break) || sentence.spells(at, &["as", "reflecting", ";"])
        };
        let end = (self.end()..sentence.tokens.len()).find(|at| is_reason(*at));
        let mut outside = (0..self.start()).chain(self.end()..end.unwrap_or(sentence.tokens.len()));
        !outside.any(|at| matches!(sentence.kind(at), Kind::Figure(_)))
    }

    /// Whether its levels are of two times, and so most likely of one thing.
    pub fn is_dated(&self) -> bool {
        let sentence = self.sentence;
        let dates_base = |phrase: &Phrase| {
            let role = phrase.level().map(|it| it.role);
            let next = self
                .phrases
                .iter()
                .find(|it| it.tokens.start >= phrase.tokens.end);
            let mut own = phrase.tokens.start..next.map_or(self.tail().end, |it| it.tokens.start);
            own.any(|at| match (role, sentence.kind(at)) {
                (Some(Role::From), Kind::Year(_)) => true,
                (Some(Role::From | Role::Versus), _) => sentence.has(at, Tag::Earlier),
                _ => false,
            })
        };
        self.years().is_some() || self.phrases.iter().any(dates_base)
    }

    /// The years of the two levels, where the words give them and they differ.
    pub fn years(&self) -> Option<(u32, u32)> {
        let (first, second) = self.levels()?;
        let year = |at| match self.sentence.kind(at) {
            Kind::Year(year) => Some(year),
            _ => None,
        };
        let marker = self
            .phrases
            .iter()
            .find(|p| p.tokens.contains(&second.at))?;
        let next = self
            .phrases
            .iter()
            .find(|phrase| phrase.tokens.start > second.at);
        let end = next.map_or(self.tail().end, |phrase| phrase.tokens.start);
        let mut later = (marker.tokens.start..end).filter_map(year);
        let own = (first.at..marker.tokens.start).find_map(year);
        let mut earlier = (0..first.at).rev().filter_map(year);
        let years = match (own, later.next(), later.next()) {
            (Some(first), Some(second), _) | (None, Some(first), Some(second)) => (first, second),
            (None, Some(second), None) => (earlier.next()?, second),
            // `In 2021 and 2020, sales were $5 and $4`
            (None, None, _) if second.role == Role::And => earlier
                .next()
                .zip(earlier.next())
                .map(|(second, first)| (first, second))?,
            _ => return None,
        };
        (years.0 != years.1).then_some(years)
    }

    /// Whether the subject names this unit: `customers fell by 166 customers`.
    pub fn names(&self, unit: &str) -> bool {
        let stem = |at| self.sentence.spelling(at).trim_end_matches('s');
        (0..self.start()).any(|at| stem(at).eq_ignore_ascii_case(unit))
    }

    pub fn suffix_of(&self, figure: &Figure) -> &str {
        &self.sentence.all.text[figure.digits.end..figure.range.end]
    }

    /// Whether the statement opens with a verb that acts on something: `raise the limit from`.
    pub fn has_object(&self) -> bool {
        let sentence = self.sentence;
        let gap = self.phrases[0].tokens.end..self.phrases[1].tokens.start;
        self.phrases[0].change().is_some()
            && !sentence.spells(gap.start, &["in", "of"])
            && gap.clone().any(|at| sentence.is(at, Word::Other))
    }
}
