//! Whether a run of phrases can mean anything but the plain change between its two levels.
//!
//! Between its phrases may stand only dates, small words and the subject said again. A word that
//! is not understood is a doubt, and a statement in doubt is never reported.

use std::ops::Range;

use super::lexicon::*;
use super::phrases::{Change, Level, Phrase, Role};
use super::tokens::{Kind, Sentence};
use super::{Quantity, Statement};
use crate::figure::Figure;

/// How many words may name what changed, as in `a rise in the average rate paid from …`.
const LONGEST_SUBJECT: usize = 7;

/// How many words before a statement may deny it.
const REACH_OF_DENIAL: usize = 12;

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

    fn changes(&self) -> impl Iterator<Item = &Change> {
        self.phrases.iter().filter_map(Phrase::change)
    }

    fn start(&self) -> usize {
        self.phrases[0].tokens.start
    }

    fn end(&self) -> usize {
        self.phrases[self.phrases.len() - 1].tokens.end
    }

    /// The tokens after the last phrase, up to the end of its clause.
    fn tail(&self) -> Range<usize> {
        let sentence = self.sentence;
        let goes_on = |at: &usize| match sentence.kind(*at) {
            Kind::Comma | Kind::Open | Kind::Close | Kind::Opaque => false,
            Kind::Word(Word::Break | Word::And) => false,
            _ => {
                !sentence.spells(*at, &["as", "reflecting", "which"])
                    || sentence.is(at + 1, Word::Of)
            }
        };
        self.end()..self.end() + (self.end()..).take_while(goes_on).count()
    }

    /// The years of the two levels, where the words give them and they differ.
    pub fn years(&self) -> Option<(i64, i64)> {
        let (first, second) = self.levels()?;
        let year = |at| match self.sentence.kind(at) {
            Kind::Year(year) => Some(year),
            _ => None,
        };
        let marker = self
            .phrases
            .iter()
            .find(|p| p.tokens.contains(&second.at))?;
        let mut later = (marker.tokens.start..self.tail().end).filter_map(year);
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
        &self.sentence.text[figure.digits.end..figure.range.end]
    }

    /// Whether `up` may mean a smaller number here, as for a rank or a loss.
    fn may_be_inverted(&self) -> bool {
        let is_direction = |at| {
            self.changes()
                .any(|c| c.word.is_some_and(|word| word.1 == at))
        };
        (0..self.tail().end).any(|at| self.sentence.spells(at, INVERTED) && !is_direction(at))
    }

    pub fn is_certain(&self, statement: &Statement) -> bool {
        let Some((first, second)) = self.levels() else {
            return false;
        };
        let way_fits = statement.way_fits();
        if !self.is_asserted() || (!way_fits && self.may_be_inverted()) {
            return false;
        }
        if way_fits && statement.amount_fits() && self.restates_amount() {
            return true;
        }
        self.phrases
            .windows(2)
            .all(|pair| self.is_plain_between(&pair[0], &pair[1], first))
            && self.is_plain_after(first)
            && self.changes().all(|change| self.is_plain_change(change))
            && self.has_one_subject(first, second)
            && self.has_one_base(second)
            && self.has_one_sign(first, second)
            && self.are_plain_levels(first, second, statement)
            && (statement.figures().count() > 2 || self.is_plain_direction(statement))
    }

    /// Whether a percentage says the amount again, on no terms of its own: `$5, or 10%`.
    fn restates_amount(&self) -> bool {
        let sentence = self.sentence;
        self.phrases.iter().any(|phrase| {
            let Some(change) = phrase.change().filter(|change| change.sizes.len() == 2) else {
                return false;
            };
            let end = phrase.tokens.end;
            let is_named_last = change.word.is_some_and(|(_, at)| at + 1 == end);
            let mut terms = (end..).take_while(|at| {
                matches!(
                    sentence.kind(*at),
                    Kind::Word(Word::Preposition | Word::Article | Word::Other)
                )
            });
            let has_terms =
                terms.any(|at| !sentence.is_idle(at, end)) || sentence.spells(end, RESTRICTIONS);
            !change.sizes.iter().any(has_odd_unit) && (is_named_last || !has_terms)
        })
    }

    fn is_asserted(&self) -> bool {
        let sentence = self.sentence;
        !sentence.is_question
            && !(self.start().saturating_sub(REACH_OF_DENIAL)..self.end())
                .any(|at| sentence.spells(at, DENIALS) && sentence.spelling(at) != "Not")
            && !sentence.mentions(0..self.tail().end, QUALIFIERS)
    }

    fn is_plain_between(&self, left: &Phrase, right: &Phrase, first: &Level) -> bool {
        let sentence = self.sentence;
        let mut gap = left.tokens.end..right.tokens.start;
        // `$5 in pretax earnings`
        if left.tokens.contains(&first.at)
            && sentence.spells(gap.start, &["in"])
            && self.order.starts_with('S')
        {
            gap.start += 1
                + (gap.start + 1..gap.end)
                    .take_while(|at| sentence.is(*at, Word::Other))
                    .count();
        }
        let is_small = |at: usize| match sentence.kind(at) {
            Kind::Comma | Kind::Open | Kind::Close => true,
            Kind::Word(Word::Link | Word::Or | Word::By) => right.change().is_some(),
            Kind::Word(Word::Particle(_) | Word::And) => {
                left.level().is_some() && right.level().is_some()
            }
            Kind::Word(Word::Need) => match left.change() {
                Some(_) => at == gap.start,
                None => self.order == "FT",
            },
            _ => sentence.is_idle(at, first.at),
        };
        match (left.change(), right.change()) {
            (Some(change), None) if self.phrases[0].change().is_some() && gap.end <= first.at => {
                self.is_subject(change, gap.clone())
                    || (gap.clone().all(is_small) && !self.has_verb(gap))
            }
            (None, Some(change)) => gap.clone().all(is_small) && self.is_about_level(change, gap),
            _ => gap.clone().all(is_small),
        }
    }

    /// `A 10% rise takes the tax from 5 to 7` has two subjects, but `takes it` has one.
    fn has_verb(&self, gap: Range<usize>) -> bool {
        let has = |word| gap.clone().any(|at| self.sentence.is(at, word));
        has(Word::Other) && (has(Word::Need) || has(Word::Go))
    }

    /// Whether the words after a change name what changed: `in net sales`, `the fee`.
    fn is_subject(&self, change: &Change, gap: Range<usize>) -> bool {
        let sentence = self.sentence;
        let opens = match change.word {
            Some((Word::Noun(_), _)) if sentence.spells(gap.start, &["in", "of"]) => true,
            Some((Word::Verb(_) | Word::Noun(_) | Word::Participle(_), _)) => {
                change.sizes.is_empty()
            }
            _ => false,
        };
        let fits = |at: usize| match sentence.kind(at) {
            // An article that follows no preposition follows a verb.
            Kind::Word(Word::Article) => {
                at == gap.start
                    || matches!(
                        sentence.before(at),
                        Kind::Word(Word::Preposition | Word::Of)
                    )
            }
            Kind::Word(Word::Other | Word::Outcome(_) | Word::Per | Word::And) => {
                !sentence.spells(at, MOVERS)
            }
            Kind::Word(Word::Go) => false,
            Kind::Comma | Kind::Open => at + 1 == gap.end,
            _ => sentence.is_idle(at, 0) && !sentence.spells(at, &["will", "would", "as"]),
        };
        let words = gap.clone().filter(|at| sentence.is(*at, Word::Other));
        opens && words.count() <= LONGEST_SUBJECT && gap.clone().all(fits)
    }

    /// Whether a change after a level is said of that level, and is not a new clause.
    fn is_about_level(&self, change: &Change, gap: Range<usize>) -> bool {
        let sentence = self.sentence;
        let opens = |at| {
            matches!(
                sentence.kind(at),
                Kind::Comma
                    | Kind::Open
                    | Kind::Word(Word::Link | Word::Or | Word::By | Word::Need)
            )
        };
        let is_set_off =
            gap.clone().any(opens) || sentence.spells(gap.end.wrapping_sub(2), &["for"]);
        match change.word {
            Some((Word::Verb(_), _)) => {
                let has_new_subject = gap.clone().any(|at| sentence.is(at, Word::Other));
                match self.order {
                    "FcT" | "ScF" | "ScV" | "ScT" => !has_new_subject,
                    _ => !has_new_subject && sentence.mentions(gap, &["it"]),
                }
            }
            Some((Word::Particle(_) | Word::Participle(_), _)) => !gap
                .clone()
                .skip_while(|at| !opens(*at))
                .any(|at| sentence.is(at, Word::Other)),
            Some(_) => is_set_off || self.order == "ScT",
            // `from 40 to 60 (30%)` may give a share.
            None => {
                change.sizes[0].figure.signed
                    || matches!(sentence.before(gap.end), Kind::Word(Word::By))
                    || (sentence.is(gap.end - 1, Word::Or)
                        && self.changes().any(|other| other.word.is_some()))
            }
        }
    }

    fn is_plain_after(&self, first: &Level) -> bool {
        let sentence = self.sentence;
        let last = &self.phrases[self.phrases.len() - 1];
        let next = self.after.first();
        // `from 100 to 120 and then to 150`
        let goes_on = next.is_some_and(|next| {
            let is_near = (self.end()..next.tokens.start).all(|at| {
                sentence.is_idle(at, 0)
                    || matches!(
                        sentence.kind(at),
                        Kind::Comma | Kind::Word(Word::And | Word::Or)
                    )
            });
            is_near && next.level().is_some() && last.level().is_some()
        });
        let is_list = sentence.mentions(0..sentence.tokens.len(), &["respectively"])
            && (self.before.iter().chain(self.after)).any(|phrase| {
                phrase.level().is_some_and(|level| {
                    level.role == Role::And
                        && level.quantity.figure.is_rate() == first.quantity.figure.is_rate()
                })
            });
        // `compared with $5 from a year ago`
        let is_idle = |at| {
            sentence.is_idle(at, self.end())
                || (last.level().is_some() && sentence.is(at, Word::From))
        };
        let is_open = last.level().is_some_and(|level| level.role == Role::To);
        let beyond = self.tail().end;
        let is_restricted =
            last.change().is_some() && sentence.mentions(beyond..beyond + 2, RESTRICTIONS);
        !goes_on && !is_list && !is_restricted && (is_open || self.tail().all(is_idle))
    }

    fn is_plain_change(&self, change: &Change) -> bool {
        let sentence = self.sentence;
        let own = self
            .phrases
            .iter()
            .find(|p| p.change().is_some_and(|c| std::ptr::eq(c, change)));
        let start = own.map_or(0, |phrase| phrase.tokens.start);
        let is_rate = sentence.mentions(start.saturating_sub(2)..start, BEFORE_A_RATE)
            && !matches!(change.word, Some((Word::Verb(_), _)));

        let is_comparison = matches!(change.word, Some((Word::Comparative(_), _)));
        !is_rate
            && !change.sizes.iter().any(has_odd_unit)
            && !matches!(change.word, Some((Word::Vague, _)))
            && !(is_comparison && !change.sizes.iter().any(|size| size.figure.is_rate()))
    }

    /// Whether no figure before the statement could be the level that it speaks of.
    fn has_one_subject(&self, first: &Level, second: &Level) -> bool {
        let sentence = self.sentence;
        if self.order.starts_with('c') {
            return true;
        }
        let figure = &first.quantity.figure;
        let is_alike = |other: &Figure| other.has_currency() || !figure.has_currency();
        let has_rival = self
            .before
            .iter()
            .any(|phrase| match (phrase.level(), phrase.change()) {
                (Some(level), _) => is_alike(&level.quantity.figure),
                (_, change) => {
                    change.is_some_and(|c| c.sizes.iter().any(|size| is_alike(&size.figure)))
                }
            });
        let fits_order = match self.order {
            "SA" => self.years().is_some(),
            "ScT" => {
                first.at <= 4
                    && (first.quantity.unit.is_empty() || first.at > 0)
                    && self.phrases[0].tokens.end == self.phrases[1].tokens.start
            }
            _ => true,
        };
        fits_order
            && !has_rival
            && !(first.restated || second.restated)
            && !sentence.mentions(0..first.at, PARTS)
    }

    /// `fell 3% on Monday to 80, down from 100 a year ago` measures from neither level.
    fn has_one_base(&self, second: &Level) -> bool {
        let sentence = self.sentence;
        let leads = self.phrases[..self.order.len()]
            .iter()
            .filter_map(Phrase::change);
        if second.role == Role::To || leads.clone().all(|change| change.sizes.is_empty()) {
            return true;
        }
        let start = self.phrases[self.order.len() - 1].tokens.start;
        let base = start..self.tail().end;
        let is_short = |at| {
            sentence.spells(at, SHORT_PERIODS)
                && !matches!(sentence.kind(at + 1), Kind::Date | Kind::Year(_))
        };
        let is_year_ago = sentence.mentions(base.clone(), &["year"]) && !base.clone().any(is_short);
        let has_two = self.order == "cTcF" || sentence.mentions(base, EXTREMES);
        !has_two
            && !(is_year_ago
                && (0..start).any(is_short)
                && !sentence.mentions(0..start, &["ended"]))
    }

    /// `a gain of $5 compared to a loss of $3` crosses zero.
    fn has_one_sign(&self, first: &Level, second: &Level) -> bool {
        let sentence = self.sentence;
        let last = |within: Range<usize>| {
            let at = within.rev().find(|at| sentence.spells(*at, POLARITIES))?;
            sentence.spelling(at).get(..4)
        };
        match (last(0..first.at), last(first.at..second.at)) {
            (Some(first), Some(second)) => first.eq_ignore_ascii_case(second),
            (_, second) => second.is_none(),
        }
    }

    fn are_plain_levels(&self, first: &Level, second: &Level, statement: &Statement) -> bool {
        let sentence = self.sentence;
        let (a, b) = (&first.quantity, &second.quantity);
        if a.figure.is_rate() && statement.percent.is_some() {
            // `Costs rose 5%, from 20% to 22% of sales` may well be true of the costs.
            let is_share = !a.unit.is_empty()
                || !b.unit.is_empty()
                || sentence.mentions(0..self.tail().end, SHARES);
            return !is_share && !statement.side_by_side;
        }
        if a.unit == b.unit || b.unit.is_empty() {
            return true;
        }
        let is_axis = AXES.contains(&b.unit.split(' ').next().unwrap_or_default());
        match second.role {
            Role::To => !is_axis,
            _ => !a.figure.has_currency() && !is_axis || sentence.repeats(second.at + 1, first.at),
        }
    }

    /// With no size to confirm that the figures are levels, more is asked of the words.
    fn is_plain_direction(&self, statement: &Statement) -> bool {
        let sentence = self.sentence;
        let (old, new) = (&statement.old, &statement.new);
        let Some((word, at)) = self.changes().find_map(|change| change.word) else {
            return false;
        };
        let (low, high) = match old.figure.value < new.figure.value {
            true => (&old.figure, &new.figure),
            false => (&new.figure, &old.figure),
        };
        let is_measured = old.figure.has_currency()
            || old.figure.is_rate()
            || (!old.unit.is_empty() && old.unit == new.unit);
        // `from 8192 to 16 KB`, and 0 for no limit.
        let is_far = !is_measured && high.value > &low.value * &5.into();
        let is_version = !is_measured
            && low.style.places > 0
            && low.value.floor() == high.value.floor()
            && low.style.places != high.style.places;
        // `cuts from 10 to 20%` gives a range of cuts.
        let is_range = old.figure.is_rate()
            && (self.suffix_of(&old.figure).is_empty() || sentence.spelling(at).ends_with('s'));
        let has_object =
            (at + 1..self.phrases[1].tokens.start).any(|at| sentence.is(at, Word::Other));
        let takes_object = TRANSITIVE
            .iter()
            .any(|stem| sentence.spelling(at).to_lowercase().starts_with(stem));
        let is_move = match word {
            Word::Noun(_) if sentence.spells(at + 1, &["in", "of"]) => is_measured,
            _ => !has_object || takes_object,
        };
        is_move
            && !is_far
            && !is_version
            && !is_range
            && !statement.side_by_side
            && self.order != "ScT"
    }
}

/// `5% a year`, `5% faster`
fn has_odd_unit(size: &Quantity) -> bool {
    size.figure.is_rate() && !size.unit.is_empty() && !size.unit.starts_with("point")
}
