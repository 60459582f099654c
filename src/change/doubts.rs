//! Whether a statement can mean anything but the plain change between its two levels. One that
//! is in doubt is never reported.

use std::ops::Range;

use super::lexicon::*;
use super::phrases::{Level, Phrase, Role};
use super::reading::Reading;
use super::tokens::Kind;
use super::{Quantity, Statement};
use crate::figure::Figure;

/// How many words before a statement may deny it.
const REACH_OF_DENIAL: usize = 12;

impl Reading<'_> {
    /// Whether the words allow no reading but `statement`.
    pub fn is_certain(&self, statement: &Statement) -> bool {
        let Some((first, second)) = self.levels() else {
            return false;
        };
        let way_fits = statement.way_fits();
        let is_excused =
            !way_fits && (self.may_be_inverted() || self.may_have_two_subjects(statement));
        if is_excused || !self.is_asserted() {
            return false;
        }
        // Of two sizes, one that fits shows that the right levels were found.
        let is_confirmed = statement.amount_fits() || (statement.percent_fits() && !first.restated);
        if way_fits && is_confirmed && self.restates_amount() {
            return true;
        }
        self.phrases
            .windows(2)
            .all(|pair| self.is_plain_between(&pair[0], &pair[1], first))
            && self.is_plain_after(first)
            && self
                .phrases
                .iter()
                .all(|phrase| self.is_plain_change(phrase))
            && self.is_one_step()
            && self.has_one_subject(first, second)
            && self.has_one_base(second)
            && self.has_one_sign(first, second)
            && self.are_plain_levels(first, second, statement)
            && (statement.figures().count() > 2 || self.is_plain_direction(statement))
    }

    /// Whether `up` may mean a smaller number here, as for a rank or a loss.
    fn may_be_inverted(&self) -> bool {
        let is_direction = |at| {
            self.changes()
                .any(|c| c.word.is_some_and(|word| word.1 == at))
        };
        (0..self.tail().end).any(|at| self.sentence.spells(at, INVERTED) && !is_direction(at))
    }

    /// Against its direction, `needs a 25% gain` is the way back, and `pressure drops 12% from
    /// 1,000 to 2,000 m` gives the levels of something else.
    fn may_have_two_subjects(&self, statement: &Statement) -> bool {
        let sentence = self.sentence;
        let is_run_on = self.order == "cFT"
            && !matches!(
                sentence.before(self.phrases[1].tokens.start),
                Kind::Comma | Kind::Open
            );
        (self.start()..self.end()).any(|at| sentence.is(at, Word::Need))
            || (is_run_on && !statement.old.figure.has_currency() && !statement.sizes_fit())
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

    /// Whether the sentence says it outright, and on no special terms.
    fn is_asserted(&self) -> bool {
        let sentence = self.sentence;
        let clause = (0..self.start())
            .rev()
            .take(REACH_OF_DENIAL)
            .take_while(|at| sentence.kind(*at) != Kind::Comma);
        !sentence.is_question
            && !clause
                .chain(self.start()..self.end())
                .any(|at| sentence.spells(at, DENIALS) && sentence.spelling(at) != "Not")
            && !sentence.mentions(0..self.tail().end, QUALIFIERS)
    }

    /// `an annual rise of 5%` and `5% faster` are not the change between the levels.
    fn is_plain_change(&self, phrase: &Phrase) -> bool {
        let (sentence, start) = (self.sentence, phrase.tokens.start);
        let Some(change) = phrase.change() else {
            return true;
        };
        let is_rate = sentence.mentions(start.saturating_sub(2)..start, BEFORE_A_RATE)
            && !matches!(change.word, Some((Word::Verb(_), _)));

        let is_comparison = matches!(change.word, Some((Word::Comparative(_), _)));
        let is_vague = matches!(change.word, Some((Word::Vague, _)))
            || (is_comparison && !change.sizes.iter().any(|size| size.figure.is_rate()));
        !(is_rate || is_vague || change.sizes.iter().any(has_odd_unit))
    }

    /// `rose 10%, then fell 10%, from 100 to 99` and `rose 10% for two years` give several steps.
    fn is_one_step(&self) -> bool {
        let sentence = self.sentence;
        let follows_step = self.before.last().is_some_and(|step| {
            step.change().is_some_and(|change| !change.sizes.is_empty())
                && (sentence.mentions(step.tokens.end..self.start(), &["then", "followed"])
                    || sentence.mentions(
                        step.tokens.start.saturating_sub(2)..step.tokens.start,
                        &["after"],
                    ))
        });
        let is_repeated = (self.start()..self.tail().end).any(|at| {
            sentence.spells(at, &["for"])
                && sentence.is(at + 2, Word::Period)
                && sentence.spelling(at + 2).ends_with('s')
                && !sentence.is(at + 1, Word::Article)
                && !sentence.spells(at + 3, &["ended"])
        });
        !follows_step && !is_repeated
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
            "SA" => {
                self.years().is_some()
                    || [["last"], ["this"]]
                        .iter()
                        .all(|word| sentence.mentions(first.at..self.end(), word))
            }
            "ScT" => {
                first.at <= 4
                    && first.quantity.unit == second.quantity.unit
                    && figure.has_currency() == second.quantity.figure.has_currency()
                    && self.phrases[0].tokens.end == self.phrases[1].tokens.start
            }
            _ => true,
        };
        let is_part = first.restated || second.restated || sentence.mentions(0..first.at, PARTS);
        fits_order && !has_rival && !is_part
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
        let is_short_change = (0..start).any(is_short) && !sentence.mentions(0..start, &["ended"]);
        !(has_two || (is_year_ago && is_short_change))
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

    /// Whether the levels are those of the thing that changed.
    fn are_plain_levels(&self, first: &Level, second: &Level, statement: &Statement) -> bool {
        let sentence = self.sentence;
        let (a, b) = (&first.quantity, &second.quantity);
        if a.figure.is_rate() && statement.percent.is_some() {
            // `Costs rose 5%, from 20% to 22% of sales` may well be true of the costs.
            let is_share = !a.unit.is_empty()
                || !b.unit.is_empty()
                || sentence.mentions(0..self.tail().end, SHARES);
            // `Inflation rose 0.3% in May to 3.4% from 3.2%` gives a month's change and two years'.
            let has_two_periods =
                self.order == "cTF" && sentence.mentions(self.start()..first.at, SHORT_PERIODS);
            return !is_share && !has_two_periods && !statement.side_by_side;
        }
        if a.figure.has_currency() != b.figure.has_currency() && second.role != Role::To {
            return false;
        }
        if a.unit.starts_with(&b.unit) {
            return true;
        }

        match second.role {
            Role::To => !AXES.contains(&b.unit.split(' ').next().unwrap_or_default()),
            _ => sentence.repeats(second.at + 1, first.at),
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
        let shares_suffix =
            old.figure.style.exponent != 0 && self.suffix_of(&old.figure).is_empty();
        let is_range = old.figure.value < new.figure.value
            && (shares_suffix || old.figure.is_rate() && sentence.spelling(at).ends_with('s'));
        // `to 0.5 of the maximum`, `to 10 below zero`
        let is_relative = matches!(
            sentence.kind(self.end()),
            Kind::Word(Word::Of | Word::Comparative(_))
        ) || new.unit.contains("under");
        let takes_object = TRANSITIVE
            .iter()
            .any(|stem| sentence.spelling(at).to_lowercase().starts_with(stem));
        let is_move = match word {
            Word::Noun(_) if sentence.spells(at + 1, &["in", "of"]) => is_measured,
            _ => !self.has_object() || takes_object,
        };
        is_move
            && !is_relative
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
