//! Reasons why three numbers that fail as a share may not be one.

use super::grammar::{Link, Order, Share, is_plain, is_rate, joint};
use super::judge::gives_rate;
use crate::core::{Number, Rounding};
use crate::figure::{Figure, Form, NotFigure, likely_year, units};
use crate::prose::{Kind, Limit, Mention, Tag, Text, Tokens, Way, Word, why_not_asserted};
use crate::rules::Reason;
use crate::rules::rounded::shows_values;

/// How many numbers on either side may have been meant instead.
const REACH: usize = 4;
/// A rate that is off by more points than this does not look like a try at its value.
const NEAR: i64 = 15;

pub struct Failure<'a> {
    pub text: &'a Text<'a>,
    pub tokens: &'a Tokens,
    pub share: &'a Share<'a>,
    /// Those of its sentence.
    pub numbers: &'a [Mention],
    pub shares: &'a [Share<'a>],
    pub ratio: Number,
    pub rounding: Rounding,
}

type Doubt = (Reason, fn(&Failure) -> bool);

#[rustfmt::skip]
const DOUBTS: &[Doubt] = &[
    ("read-in-part", |it| it.is_in_a_run() || it.is_in_a_longer_clause() || it.is_far_from_its_noun()),
    ("unlike-things", |it| !it.are_alike()),
    ("scale-left-out", |it| it.may_omit_scale()),
    ("label", |it| it.may_be_a_name()),
    ("not-a-share", |it| it.may_be_no_share()),
    ("rounded-on-purpose", |it| it.is_rough()),
    ("rough-step", |it| shows_values(it.text) && it.share.holds_if_rounded()),
    ("second-subject", |it| it.is_a_change() || it.follows_a_pair()),
    ("second-base", |it| it.has_another_reading()),
];

pub fn find(failure: &Failure) -> Option<Reason> {
    why_not_asserted(failure.tokens, failure.share.tokens.clone())
        .or_else(|| Some(DOUBTS.iter().find(|(_, applies)| applies(failure))?.0))
}

impl Failure<'_> {
    fn figures(&self) -> [&Figure; 3] {
        [self.share.part, self.share.whole, self.share.rate].map(|it| &it.figure)
    }

    fn is_restated(&self) -> bool {
        matches!(self.share.order, Order::Restated | Order::WholeFirst)
    }

    fn is_near(&self) -> bool {
        (&self.ratio - &self.share.rate.figure.value).abs().shift(2) <= NEAR.into()
    }

    /// `2 or 3 of 10`, `1/2/3`, and the bounds of `(16%, 36%)`.
    fn is_in_a_run(&self) -> bool {
        let (tokens, own) = (self.tokens, &self.share.numbers);
        let (first, last) = (&self.numbers[own.start], &self.numbers[own.end - 1]);
        let follows = self.numbers[..own.start].last().is_some_and(|earlier| {
            earlier.tokens.end + 1 == first.tokens.start
                && !self.is_taken(own.start - 1)
                && earlier.figure.style.places == first.figure.style.places
                && (!is_rate(earlier) || is_rate(first))
                && tokens.spells(earlier.tokens.end, &["or", "to", "and"])
        });
        let is_bound = self.numbers.get(own.end).is_some_and(|later| {
            is_rate(last)
                && is_rate(later)
                && later.tokens.start == last.tokens.end + 1
                && !tokens.is_word(later.tokens.end)
                && (&last.figure.value..=&later.figure.value).contains(&&self.ratio)
        });
        let before = tokens.before(first.tokens.start).kind;
        let is_dash =
            before == Kind::Minus && !tokens.kind(first.tokens.start.wrapping_sub(2)).is_number();
        // The end of a name, or the decimals of `52,5%`.
        let is_joined = tokens.is_tight(first.tokens.start)
            && (tokens.is_word(first.tokens.start.wrapping_sub(1)) || before == Kind::Foreign);
        follows || is_bound || is_joined || (before.is_operator() && !is_dash)
    }

    /// A sentence that does the sum is all of its clause: not `5 more than 20% of 80 is 21`.
    fn is_in_a_longer_clause(&self) -> bool {
        if self.is_restated() {
            return false;
        }
        let (tokens, own) = (self.tokens, &self.share.tokens);
        let lead = own.start.wrapping_sub(1);
        let lead = lead.wrapping_sub(usize::from(tokens.has(lead, Tag::Hedge)));
        let opens = matches!(tokens.kind(lead), Kind::Stop | Kind::Open(_))
            || (tokens.word(lead) == Word::Link
                && own.clone().any(|at| tokens.spells(at, &["which"])))
            || tokens.spells(lead, &["and", "that", "as", "now"])
            || (tokens.has(lead, Tag::Clause) && tokens.word(lead) != Word::Link);
        let is_unit = |at: &usize| {
            is_plain(tokens, *at)
                && tokens.get(*at).sense.direction.is_none()
                && !tokens.has(*at, Tag::OperatesAfter)
                && !tokens.has(*at, Tag::OperatesBefore)
        };
        let next = own.end + (own.end..own.end + 3).take_while(is_unit).count();
        let ends = match tokens.kind(next) {
            Kind::Stop | Kind::Close(_) | Kind::Open(_) => true,
            _ => matches!(
                tokens.word(next),
                Word::Break | Word::And | Word::Preposition | Word::Article
            ),
        };
        // `3 and a half`, `1 hour and 12 minutes`
        let goes_on = tokens.word(next) == Word::And
            && self
                .numbers
                .get(self.share.numbers.end)
                .is_some_and(|later| later.tokens.start == next + 1 && !later.figure.is_rate());
        // `20% of 80 plus tax is 18`
        let operates = |at: usize| {
            tokens.has(at, Tag::OperatesAfter) || tokens.get(at).sense.direction.is_some()
        };
        !opens
            || !ends
            || goes_on
            || own
                .clone()
                .any(|at| operates(at) && !self.share.rate.tokens.contains(&at))
    }

    /// After other words than a short noun, brackets may speak of those: `3 of 5 beat the index (7%)`.
    fn is_far_from_its_noun(&self) -> bool {
        let (tokens, mut noun) = (self.tokens, self.share.noun.clone());
        // `25% of the trees (18/72)`
        noun.start += usize::from(!noun.is_empty() && tokens.word(noun.start) == Word::Of);
        noun.start += usize::from(!noun.is_empty() && tokens.word(noun.start) == Word::Article);
        let is_directed = |at: usize| tokens.get(at).sense.direction.is_some();
        let is_short = noun.len() <= 3 && noun.clone().all(|at| is_plain(tokens, at));
        let is_counted = noun.is_empty() || noun.clone().any(|at| tokens.is_plural(at));
        !is_short || noun.clone().any(is_directed) || !(is_counted || self.is_near())
    }

    /// `10% of 2 km is 200 m`, and the dose `20/30 mg`.
    fn are_alike(&self) -> bool {
        let (tokens, [part, whole, _]) = (self.tokens, self.figures());
        let noun = |number: &Mention| {
            let at = number.tokens.end;
            is_plain(tokens, at).then(|| tokens.spelling(at).trim_end_matches('s'))
        };
        let nouns = (noun(self.share.part), noun(self.share.whole));
        let is_measured = |figure: &Figure| figure.unit.is_some() || figure.has_currency();
        let is_same_unit = match (part.measure(), whole.measure()) {
            (Some(part), Some(whole)) => part.is_same(&whole),
            (None, Some(unit)) if self.share.pair == Some(Link::Slash) => {
                self.is_near()
                    && (unit.dimension().is_time()
                        || !units::is_known(tokens.spelling(self.share.whole.tokens.end)))
            }
            _ => {
                !self.is_restated()
                    || self.share.pair.is_some()
                    || is_measured(part) == is_measured(whole)
            }
        };
        let is_same_noun = match nouns {
            _ if self.is_restated() => true,
            (Some(part), Some(whole)) => part.eq_ignore_ascii_case(whole),
            (Some(part), None) => !(whole.has_currency() && units::is_known(part)),
            _ => true,
        };
        // `a fall in 2023 of $23 million, or 59%`
        let is_same_money = !self.is_restated() || part.has_currency() == whole.has_currency();
        is_same_unit && is_same_noun && is_same_money
    }

    /// `3 of 12 million (25%)`
    fn may_omit_scale(&self) -> bool {
        let [part, whole, rate] = self.figures();
        let scaled = || part.in_unit(part.style.unit, whole.style.exponent);
        whole.is_scaled() && !part.is_scaled() && gives_rate(&scaled(), whole, rate, self.rounding)
    }

    /// `Quiz 2 of 4 (15%)`, `grade 3/4 (12%)`, `a 60/40 mix (7%)`, and the date `5/12 (30%)`.
    fn may_be_a_name(&self) -> bool {
        let (tokens, share) = (self.tokens, self.share);
        let [part, whole, rate] = self.figures();
        let last = share.part.tokens.start.wrapping_sub(1);
        let word = tokens.spelling(last);
        let is_named = tokens.is_word(last)
            && (tokens.word(last) == Word::Other || tokens.spells(last, &["fy"]))
            && !word.ends_with("ed");
        let is_capital = word.starts_with(char::is_uppercase);
        let is_label = |number: &Mention| number.not_figure.is_some_and(|it| it != NotFigure::Year);
        let is_year =
            |number: &Mention| likely_year(tokens.spelling(number.tokens.start)).is_some();
        let is_counted = tokens.is_word(share.whole.tokens.end) && share.pair.is_some();
        let is_next = &whole.value - &part.value == Number::ONE;
        let is_small = whole.value <= 31.into();
        if share.pair != Some(Link::Slash) {
            let is_place = (is_label(share.part)
                || (is_named && is_capital && !tokens.is_plural(last)))
                && is_small
                && !is_counted;
            let has_year = (is_year(share.part) && tokens.word(last) == Word::Preposition)
                || (is_year(share.whole) && share.pair.is_some() && !is_counted);
            return (is_place && share.pair.is_some())
                || (!self.is_near()
                    && (has_year || is_label(share.part) || is_label(share.whole)));
        }
        // A syllabus gives a date and a weight, and ends there.
        let is_weight = (rate.value.shift(2) * Number::decimal(2, -1)).is_integer()
            && !tokens.is_word(share.tokens.end + 1);
        let is_date =
            is_small && (is_weight || tokens.spells(last, &["on", "by", "since", "until"]));
        let is_model = is_named
            && (is_next || is_small || (is_capital && tokens.is_word(last.wrapping_sub(1))));
        match self.is_near() {
            _ if is_next && is_named && whole.value <= 5.into() => true,
            true => false,
            false => {
                is_label(share.part)
                    || (is_year(share.part) && whole.value < 100.into())
                    || &part.value + &whole.value == 100.into()
                    || (!is_counted && (is_date || is_model))
            }
        }
    }

    /// `odds of 4/6 (60%)`, `all but 2 of 40 (95%)`, `95% (2/40 errors)`
    fn may_be_no_share(&self) -> bool {
        let (tokens, share) = (self.tokens, self.share);
        let lead = share.part.tokens.start.saturating_sub(3)..share.part.tokens.start;
        let mentions = |words: &[&str]| lead.clone().any(|at| tokens.spells(at, words));
        let names_part =
            share.rate.tokens.start == share.tokens.start && tokens.is_word(share.tokens.end);
        let is_rest =
            share
                .rate
                .figure
                .agrees(&(Number::ONE - self.ratio.clone()), false, self.rounding);
        self.is_restated()
            && ((self.ratio > Number::ONE && !self.is_near())
                || mentions(&["odds"])
                || (is_rest && (names_part || mentions(&["but", "except"]))))
    }

    fn is_taken(&self, number: usize) -> bool {
        let next = self.shares.partition_point(|it| it.numbers.end <= number);
        self.shares
            .get(next)
            .is_some_and(|it| it.numbers.contains(&number))
    }

    /// In `18/72 against 21/70 (5%)` the percentage may be of both.
    fn follows_a_pair(&self) -> bool {
        let start = self.share.numbers.start;
        let is_compared = |earlier: usize| {
            let between = self.numbers[earlier].tokens.end..self.share.tokens.start;
            between.len() <= 2
                && matches!(
                    self.tokens.word(between.start),
                    Word::Versus | Word::To | Word::And
                )
        };
        self.share.pair.is_some()
            && start > 1
            && !self.is_taken(start - 1)
            && is_compared(start - 1)
            && !self.is_near()
    }

    /// `nearly 3 out of 4 (73%)`, `at least 34 of 48 (70%)`, `15% of 30 pupils is 4 pupils`.
    fn is_rough(&self) -> bool {
        let (tokens, share) = (self.tokens, self.share);
        let [part, whole, rate] = self.figures();
        let gap = (&rate.value * &whole.value - part.value.clone()).abs();
        if share.order == Order::GivesPart {
            // `33% of 90 is 30` means a third.
            let is_simple = self.ratio.fraction().1 < 10.into();
            let is_count = tokens.is_plural(share.part.tokens.end) && part.unit.is_none();
            return (is_count && gap < Number::ONE)
                || ((is_simple || rate.hedged) && gives_rate(part, whole, rate, self.rounding));
        }
        // `just under 40% (18/46)`
        let limit = Limit::ending(tokens, 0..share.rate.tokens.start);
        if limit.is_some_and(|it| it.bound.allows(&self.ratio, &rate.value)) {
            return true;
        }
        let start = share.part.tokens.start;
        let is_bounded = Limit::ending(tokens, 0..start).is_some();
        let is_saying = match (share.pair, whole.value.to_i64()) {
            (Some(Link::In), _) => true,
            (Some(Link::OutOf), Some(3..=5 | 10)) => true,
            (Some(Link::Of), Some(3..=5 | 10)) => matches!(whole.style.form, Form::Words { .. }),
            _ => false,
        };
        match is_bounded || part.hedged {
            true => gap < Number::ONE,
            false => is_saying && gap * 2.into() <= Number::ONE && rate.precision <= 2,
        }
    }

    /// In `sales rose 5% (3 of 10 stores)` the pair is about something else.
    fn is_a_change(&self) -> bool {
        let rate = &self.share.rate.figure;
        self.share.rate.tokens.start == self.share.tokens.start
            && self.is_restated()
            && (Way::governing(self.text, &rate.range, rate).is_some()
                || (rate.value > Number::ONE && !self.is_near()))
    }

    /// Whether it holds with a neighbour, which no other share has, for its rate or its whole.
    fn has_another_reading(&self) -> bool {
        let ([part, whole, rate], own) = (self.figures(), &self.share.numbers);
        let near = own.start.saturating_sub(REACH)..self.numbers.len().min(own.end + REACH);
        // `25% and 30% (18/72 and 21/70)`
        let opens_list = |at: usize| {
            let joint = joint(self.tokens, &self.numbers[at], &self.numbers[at + 1]);
            at + 1 == own.start || joint.is_some_and(|it| it.link == Link::Comma)
        };
        let is_rate_first = is_rate(&self.numbers[own.start]);
        self.is_restated()
            && near.filter(|at| !own.contains(at)).any(|at| {
                let other = &self.numbers[at];
                match is_rate(other) {
                    true => {
                        at < own.start
                            && !self.is_taken(at)
                            && (is_rate_first || opens_list(at))
                            && gives_rate(part, whole, &other.figure, self.rounding)
                    }
                    false => {
                        self.share.pair.is_none()
                            && gives_rate(part, &other.figure, rate, self.rounding)
                    }
                }
            })
    }
}
