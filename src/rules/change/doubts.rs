//! Whether a statement can mean anything but the plain change between its two levels. One that
//! is in doubt is never reported.

use std::ops::Range;

use super::factor::Shape;
use super::phrases::{Change, Level, Phrase, Role};
use super::reading::{ANY_ORDER, Reading};
use super::sentence::Kind;
use super::statement::{Quantity, Statement};
use crate::figure::Figure;
use crate::prose::{Tag, Word, why_not_asserted};
use crate::rules::Reason;

/// A statement that fails, with its levels in the order of the text.
struct Failure<'a> {
    words: &'a Reading<'a>,
    claim: &'a Statement,
    first: &'a Level,
    second: &'a Level,
}

type Doubt = (Reason, fn(&Failure) -> bool);

/// Other things that the statement may mean.
#[rustfmt::skip]
const MEANINGS: &[Doubt] = &[
    ("range-or-score", |it| it.words.may_give_a_range(it.claim)),
    ("inverted-scale", |it| !it.claim.way_fits() && it.words.may_be_inverted()),
    ("second-subject", |it| !it.claim.way_fits() && it.words.may_have_two_subjects(it.claim)),
    ("special-terms", |it| it.words.has_terms()),
    ("other-method", |it| it.claim.fits_midpoint() && it.words.names_a_method()),
    ("other-method", |it| it.claim.may_add_its_factor()),
    ("crosses-zero", |it| it.claim.may_cross_zero()),
    ("rounded-on-purpose", |it| it.claim.is_roughly_cut_off()),
    ("scale-left-out", |it| it.claim.may_omit_scale()),
];

/// Ways in which the wrong levels may have been taken.
#[rustfmt::skip]
const MISREADINGS: &[Doubt] = &[
    ("read-in-part", |it| !it.words.is_read_whole(it.first)),
    ("other-measure", |it| !it.words.phrases.iter().all(|phrase| it.words.is_plain_change(phrase, it.claim))),
    ("several-steps", |it| !it.words.is_one_step()),
    ("second-subject", |it| !it.words.has_one_subject(it.first, it.second)),
    ("second-base", |it| !it.words.has_one_base(it.second) || !it.words.has_one_span()),
    ("crosses-zero", |it| !it.words.has_one_sign(it.first, it.second)),
    ("other-levels", |it| !it.words.are_plain_levels(it.first, it.second, it.claim)),
    ("direction-only", |it| it.claim.figures().count() == 2 && !it.words.is_plain_direction(it.claim)),
];

/// Why a statement that fails is not reported, if there is a reason.
pub fn find(words: &Reading, claim: &Statement) -> Option<Reason> {
    let ((first, second), sentence) = (words.levels()?, words.sentence);
    let failure = Failure {
        words,
        claim,
        first,
        second,
    };
    // Of two sizes, one that fits shows that the right levels were found.
    let one_fits = claim.amount_fits() || (claim.percent_fits() && !first.restated);
    // But levels that only follow a change may be those of its cause, which moved by as much.
    let is_confirmed =
        one_fits && claim.way_fits() && words.restates_amount() && words.order != "cSV";
    let mut doubts = MEANINGS
        .iter()
        .chain(if is_confirmed { &[] } else { MISREADINGS });
    let tokens = sentence.index(words.start())..sentence.index(words.end() - 1) + 1;
    why_not_asserted(sentence.all, tokens)
        .or_else(|| Some(doubts.find(|(_, applies)| applies(&failure))?.0))
}

impl Reading<'_> {
    fn is_read_whole(&self, first: &Level) -> bool {
        match self.order {
            ANY_ORDER => self.has_one_topic(),
            _ => self.is_plain_between_phrases(first) && self.is_plain_after(first),
        }
    }

    /// `lost from 3 to 7 kg` gives the least and the most that was lost.
    fn may_give_a_range(&self, statement: &Statement) -> bool {
        let is_amassing = |change: &Change| {
            change.sizes.is_empty()
                && change
                    .word
                    .is_some_and(|(_, at)| self.sentence.has(at, Tag::Amassing))
        };
        self.order == "cFT"
            && self.phrases[0].change().is_some_and(is_amassing)
            && (!statement.way_fits() || !statement.new.unit.is_empty())
    }

    /// `rose 5% organically` and `on a constant currency basis`, but not `Organic milk rose 5%`.
    fn has_terms(&self) -> bool {
        let sentence = self.sentence;
        let is_basis = |at: usize| {
            let opening = (0..at).rfind(|at| !sentence.is(*at, Word::Article));
            let opens_phrase =
                |at| sentence.is(at, Word::Preposition) || sentence.is(at, Word::Break);
            sentence.has(at, Tag::Basis)
                && (at + 1 >= self.start() || opening.is_some_and(opens_phrase))
        };
        (0..self.tail().end).any(|at| sentence.has(at, Tag::Terms) || is_basis(at))
    }

    fn names_a_method(&self) -> bool {
        let (all, at) = (self.sentence.all, self.sentence.index(self.start()));
        all.mentions(all.around(&(at..at)), Tag::OtherMethod)
    }

    /// Whether `up` may mean a smaller number here, as for a rank or a loss.
    fn may_be_inverted(&self) -> bool {
        let is_direction = |at| {
            self.changes()
                .any(|c| c.word.is_some_and(|word| word.1 == at))
        };
        (0..self.tail().end).any(|at| self.sentence.has(at, Tag::Inverted) && !is_direction(at))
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
                terms.any(|at| !sentence.is_idle(at, end)) || sentence.has(end, Tag::Restriction);
            !change.sizes.iter().any(has_odd_unit) && (is_named_last || !has_terms)
        })
    }

    /// `an annual rise of 5%` and `5% faster` are not the change between the levels.
    fn is_plain_change(&self, phrase: &Phrase, statement: &Statement) -> bool {
        let (sentence, start) = (self.sentence, phrase.tokens.start);
        let Some(change) = phrase.change() else {
            return true;
        };
        let is_rate = sentence.has_any(start.saturating_sub(2)..start, Tag::Rate)
            && !matches!(change.word, Some((Word::Verb, _)));

        let is_comparison = matches!(change.word, Some((Word::Comparative, _)));
        // Money that improves, and is the greater for it, has only risen.
        let has_risen = |at: usize| {
            statement.old.figure.has_currency()
                && statement.difference().is_positive()
                && sentence.spelling(at).starts_with("improve")
        };
        let is_vague = matches!(change.word, Some((Word::Vague, at)) if !has_risen(at))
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
                    || (self.is_complete()
                        && sentence.mentions(second.at..self.end(), &["respectively"])
                        && !sentence.mentions(0..first.at, &["and"]))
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
        let is_part =
            first.restated || second.restated || sentence.has_any(0..first.at, Tag::Partial);
        fits_order && !has_rival && !is_part
    }

    /// `fell 3% on Monday to 80, down from 100 a year ago` measures from neither level.
    fn has_one_base(&self, second: &Level) -> bool {
        let sentence = self.sentence;
        if self.order == ANY_ORDER {
            return true;
        }
        let leads = self.phrases[..self.order.len()]
            .iter()
            .filter_map(Phrase::change);
        if second.role == Role::To || leads.clone().all(|change| change.sizes.is_empty()) {
            return true;
        }
        let start = self.phrases[self.order.len() - 1].tokens.start;
        let base = start..self.tail().end;
        let is_short = |at| {
            sentence.has(at, Tag::ShortPeriod)
                && !matches!(sentence.kind(at + 1), Kind::Date | Kind::Year(_))
        };
        let is_year = |at| sentence.spelling(at).split('-').any(|word| word == "year");
        let is_year_ago = base.clone().any(is_year) && !base.clone().any(is_short);
        let has_two = self.order == "cTcF" || sentence.has_any(base, Tag::Extreme);
        let is_short_change = (0..start).any(is_short) && !sentence.mentions(0..start, &["ended"]);
        !(has_two || (is_year_ago && is_short_change))
    }

    /// `rose 6% in 2023 to $120, compared with $100 in 2020` gives one year's change and three
    /// years' levels.
    fn has_one_span(&self) -> bool {
        let sentence = self.sentence;
        let year = |at| match sentence.kind(at) {
            Kind::Year(year) => Some(year),
            _ => None,
        };
        let Some(start) = self.start_of_size() else {
            return true;
        };
        let level = self
            .phrases
            .iter()
            .find(|it| it.tokens.start > start && it.level().is_some());
        let own: Vec<_> = (start..level.map_or(self.tail().end, |it| it.tokens.start))
            .filter_map(year)
            .collect();
        let all = || (self.start()..self.tail().end).filter_map(year);
        own.len() != 1
            || all()
                .max()
                .zip(all().min())
                .is_none_or(|(last, first)| last - first < 2)
    }

    /// `a gain of $5 compared to a loss of $3` crosses zero.
    fn has_one_sign(&self, first: &Level, second: &Level) -> bool {
        let sentence = self.sentence;
        let last = |within: Range<usize>| {
            let at = within.rev().find(|at| sentence.has(*at, Tag::Polarity))?;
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
                || sentence.mentions(0..self.tail().end, &["percentage", "percent", "share"]);
            // `Inflation rose 0.3% in May to 3.4% from 3.2%` gives a month's change and two years'.
            let has_two_periods =
                self.order == "cTF" && sentence.has_any(self.start()..first.at, Tag::ShortPeriod);
            return !is_share && !has_two_periods && !statement.side_by_side;
        }
        if let Some(factor) = statement
            .factor()
            .filter(|it| it.shape == Shape::Comparison)
        {
            // `3× faster (8 cores against 2)`, and two versions.
            let is_axis = [first, second]
                .iter()
                .any(|it| sentence.has(it.at + 1, Tag::Axis));
            let is_bare = a.unit.is_empty() && b.unit.is_empty() && !a.figure.has_currency();
            let claimed = &factor.number.value;
            let is_far = (statement.as_factor(factor))
                .is_none_or(|it| &it + &it < *claimed || claimed + claimed < it);
            if is_axis || (is_bare && is_far) {
                return false;
            }
        }
        if a.figure.has_currency() != b.figure.has_currency() && second.role != Role::To {
            return false;
        }
        if a.unit.starts_with(&b.unit) {
            return true;
        }

        match second.role {
            Role::To => !sentence.has(second.at + 1, Tag::Axis),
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
            Kind::Word(Word::Of | Word::Comparative)
        ) || new.unit.contains("under");
        let takes_object = sentence.has(at, Tag::Transitive);
        let is_move = match word {
            Word::Noun if sentence.spells(at + 1, &["in", "of"]) => is_measured,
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
