//! A percentage whose phrases are in none of the grammar's orders. Its levels are found by
//! accounting for the figures of its clause, in one of two ways:
//!
//! - its amount is the gap between exactly one pair: `was $9, $7 and $4, a rise of $2, or 29%`;
//! - it is the only percentage, there are only two levels, they are of two times, and no word
//!   after the subject names anything new.

use std::ops::Range;

use super::grammar::{comparable, sized};
use super::phrases::{Change, Level, Phrase, Role};
use super::reading::{ANY_ORDER, Reading};
use super::sentence::{Kind, Sentence};
use super::statement::Statement;
use crate::prose::{Tag, Word};

/// Among more levels than these, some two would differ by the amount by chance.
const MOST_LEVELS: usize = 4;

/// The statement of the change at `at`.
pub fn read<'a>(
    sentence: &'a Sentence,
    phrases: &'a [Phrase],
    at: usize,
) -> Option<(Reading<'a>, Statement)> {
    let clause = clause(sentence, &phrases[at].tokens);
    let first = phrases.partition_point(|it| it.tokens.start < clause.start);
    let places = first..phrases.partition_point(|it| it.tokens.start < clause.end);
    let levels: Vec<(usize, &Level)> = places
        .clone()
        .filter_map(|it| Some((it, phrases[it].level()?)))
        .collect();
    let reading = |own: Range<usize>| Reading {
        sentence,
        order: ANY_ORDER,
        before: &phrases[..own.start],
        after: &phrases[own.end..],
        phrases: &phrases[own],
    };
    let mut years = clause.clone().filter_map(|at| match sentence.kind(at) {
        Kind::Year(year) => Some(year),
        _ => None,
    });
    let has_two_years = years
        .next()
        .is_some_and(|first| years.any(|it| it != first));
    let is_dated = has_two_years || sentence.has_any(clause.clone(), Tag::Earlier);
    if let ([(_, a), (_, b)], 1) = (&levels[..], phrases[at].change()?.sizes.len()) {
        let reading = reading(places);
        let statement = directed(a, b, &reading, reading.changes())?;
        let sizes = reading.changes().flat_map(|it| &it.sizes).count();
        let is_accounted = sizes + 2 == statement.figures().count() && reading.is_complete();
        let is_measured = a.quantity.figure.has_currency() || !a.quantity.unit.is_empty();
        let is_compared = has_two_years
            || (is_base(b) && reading.is_dated())
            || (a.role, b.role) == (Role::From, Role::To);
        return (is_accounted && is_measured && is_compared).then_some((reading, statement));
    }
    let levels: Vec<_> = levels
        .iter()
        .filter(|(_, it)| !it.quantity.figure.is_rate())
        .collect();
    (levels.len() <= MOST_LEVELS && phrases[at].change()?.sizes.len() == 2).then_some(())?;
    let pairs = (0..levels.len()).flat_map(|a| (a + 1..levels.len()).map(move |b| (a, b)));
    let mut fitting = pairs.filter_map(|(a, b)| {
        let ((first, a), (second, b)) = (levels[a], levels[b]);
        let reading = reading(at.min(*first)..at.max(*second) + 1);
        let is_listed = is_dated && (b.role == Role::And || *second < at);
        let own = &phrases[at].tokens;
        let is_new = |at: usize| {
            sentence.is(at, Word::Other)
                && !sentence.is_idle(at, own.start)
                && !sentence.narrates(at)
        };
        let has_new_subject = (own.end..b.at).any(|it| is_new(it) && it != a.at + 1);
        ((is_base(a) || is_base(b) || is_listed) && !has_new_subject).then_some(())?;
        let statement = directed(a, b, &reading, phrases[at].change())?;
        let amount = &statement.amount.as_ref()?.figure;
        let has_two_digits = amount.value.magnitude() + amount.precision > 0;
        let is_exact = amount.value.abs() == statement.difference().abs();
        (statement.amount_fits() && (has_two_digits || is_exact)).then_some((reading, statement))
    });
    fitting.next().filter(|_| fitting.next().is_none())
}

/// It ends at a reason, whose figures are parts of the change.
fn clause(sentence: &Sentence, change: &Range<usize>) -> Range<usize> {
    let is_reason = |at: &usize| {
        (sentence.is(*at, Word::Break) && !sentence.spells(*at, &["while", "whereas", "when"]))
            || sentence.opens_clause(*at)
            || sentence.spells(*at, &["reflecting", "reflects"])
    };
    let ends_clause =
        |at: &usize| sentence.kind(*at) == Kind::Opaque && sentence.spells(*at, &[";"]);
    let end = (change.end..sentence.tokens.len()).find(|at| is_reason(at) || ends_clause(at));
    (0..change.start).rfind(ends_clause).map_or(0, |at| at + 1)
        ..end.unwrap_or(sentence.tokens.len())
}

fn is_base(level: &Level) -> bool {
    matches!(level.role, Role::From | Role::Versus)
}

/// The direction says which level is the old one, and the words must not say otherwise.
fn directed<'a>(
    a: &Level,
    b: &Level,
    reading: &Reading,
    changes: impl IntoIterator<Item = &'a Change>,
) -> Option<Statement> {
    let (old, new) = comparable(a, b).filter(|it| !it.0.figure.is_rate())?;
    let mut statement = sized(Statement::between(old, new), changes, reading)?;
    let is_swapped = statement.way.as_ref()?.is_down() == statement.difference().is_positive();
    if is_swapped {
        std::mem::swap(&mut statement.old, &mut statement.new);
    }
    let (old, new) = if is_swapped { (b, a) } else { (a, b) };
    statement.reversible = old.role != Role::From && new.role != Role::To;
    let is_contrary = old.role == Role::To || (is_base(new) && !is_base(old));
    (!is_contrary && statement.percent.is_some()).then_some(statement)
}

impl Reading<'_> {
    /// Whether it has two levels, and all of its words are about one thing between two times.
    pub fn has_one_topic(&self) -> bool {
        let (sentence, within) = (self.sentence, self.start()..self.tail().end);
        let Some((first, second)) = self.levels().filter(|_| self.is_complete()) else {
            return false;
        };
        let subject = self.subject(first, second);
        let is_size = |at: usize| {
            self.phrases
                .iter()
                .any(|it| it.change().is_some() && it.tokens.contains(&at))
        };
        let base = self
            .phrases
            .iter()
            .filter(|it| it.level().is_some())
            .map(|it| it.tokens.start);
        let markers: Vec<_> = base.collect();
        let fits = |at: usize| match sentence.kind(at) {
            Kind::Opaque => false,
            Kind::Word(Word::Need | Word::Go | Word::Break) => false,
            _ if sentence.has(at, Tag::Notional) || sentence.has(at, Tag::Mover) => false,
            _ if subject.contains(&at) => true,
            // A second base: `rose 5% from last quarter`, `from a peak`, `on Monday`.
            Kind::Word(Word::From | Word::Versus) => {
                markers.contains(&at) || matches!(sentence.kind(at + 1), Kind::Year(_))
            }
            _ if sentence.has(at, Tag::Extreme)
                || sentence.spells(at, &["then", "again", "will", "would"]) =>
            {
                false
            }
            _ if sentence.has(at, Tag::ShortPeriod) => {
                matches!(sentence.kind(at + 1), Kind::Date | Kind::Year(_))
            }
            Kind::Word(Word::Particle) => {
                is_size(at)
                    && self
                        .changes()
                        .all(|it| it.sizes.is_empty() || it.word.is_none_or(|word| word.1 == at))
            }
            Kind::Word(Word::Other | Word::Outcome | Word::Per) if !sentence.narrates(at) => {
                // A name said again before a verb, or before the first level, may be a second subject.
                let is_subject =
                    matches!(sentence.kind(at + 1), Kind::Word(Word::Link | Word::Verb));
                let is_unit = at == first.at + 1;
                is_unit
                    || (sentence.is_idle(at, subject.end.max(self.start()))
                        && !is_subject
                        && at > first.at)
            }
            _ => true,
        };
        self.phrases
            .iter()
            .filter(|it| it.level().is_some())
            .count()
            == 2
            && !sentence.has_any(0..first.at, Tag::Partial)
            && !sentence.has_any(within.end..within.end + 2, Tag::Restriction)
            && within.clone().all(fits)
            && !self.ends_with_its_own_time(second)
    }

    /// `was $4 in 2020 and $5 in 2021, and rose 3% in May` goes on to another change.
    fn ends_with_its_own_time(&self, second: &Level) -> bool {
        let sentence = self.sentence;
        let says_when = |at: usize| {
            matches!(
                sentence.kind(at),
                Kind::Year(_) | Kind::Date | Kind::Word(Word::Period)
            )
        };
        self.start_of_size().is_some_and(|start| start > second.at) && self.tail().any(says_when)
    }

    /// The words after the first phrase that name what changed: `a rise in the cost of fuel`,
    /// `$5 and $4 in fees and dues`.
    fn subject(&self, first: &Level, second: &Level) -> Range<usize> {
        let sentence = self.sentence;
        let is_listed = second.role == Role::And && second.at == first.at + 2;
        let opening = usize::from(is_listed && self.phrases[0].level().is_some());
        let (phrase, next) = (&self.phrases[opening], self.phrases.get(opening + 1));
        let gap = phrase.tokens.end..next.map_or(self.tail().end, |it| it.tokens.start);
        let is_noun = phrase
            .change()
            .is_none_or(|it| matches!(it.word, Some((Word::Noun, _))));
        // `selling, general and other costs`
        let goes_on = |at: &usize| match sentence.kind(*at) {
            Kind::Comma => phrase.change().is_some() && sentence.joins_words(*at),
            Kind::Word(Word::And) => sentence.joins_words(*at),
            Kind::Word(Word::Article) => !sentence.is(at - 1, Word::Other),
            _ => !sentence.opens_clause(*at),
        };
        let end = gap.start + gap.clone().take_while(goes_on).count();
        // Straight before a change, they may be that one's own subject.
        let runs_on = end == gap.end && next.is_some_and(|it| it.change().is_some());
        match is_noun && sentence.spells(gap.start, &["in", "of"]) && !runs_on {
            true => gap.start..end,
            false => gap.start..gap.start,
        }
    }
}
