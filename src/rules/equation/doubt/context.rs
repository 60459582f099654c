//! What the text around an equation that fails says about it.

use super::conversion::measures_at;
use crate::core::{Measure, Number};
use crate::figure::units;
use crate::figure::{Figure, NotFigure, read_words};
use crate::prose::{Gap, Kind, Tag, Tokens, Word};
use crate::rules::equation::chain::is_filler;
use crate::rules::equation::expr::{Op, Reading, apply};
use crate::rules::equation::failure::Failure;

/// How many words may part an equation from a number that belongs to it.
const NEIGHBOURHOOD: usize = 5;

impl Failure<'_> {
    pub(super) fn mentions_rounding(&self) -> bool {
        let tokens = self.tokens;
        // `Round 3` and `a round table` say nothing of it.
        let is_verb = |at| {
            tokens.spells(
                at + 1,
                &[
                    "up", "down", "off", "to", "it", "this", "that", "toward", "towards",
                ],
            )
        };
        (self.sentence.clone()).any(|at| {
            tokens.has(at, Tag::Rounding)
                || (tokens.spells(at, &["round", "rounds"]) && is_verb(at))
        })
    }

    /// Whether what stands straight before the left side may be part of it.
    pub(super) fn is_operated_on(&self) -> bool {
        let (tokens, start) = (self.tokens, self.span.start);
        let word = |back: usize| tokens.spelling(start.wrapping_sub(back));
        tokens.before(start).kind == Kind::Minus
            || tokens.has(start.wrapping_sub(1), Tag::OperatesBefore)
            || (word(1) == "of" && tokens.has(start.wrapping_sub(2), Tag::OperatesWithOf))
            || (word(1) == "by" && matches!(word(2), "multiplied" | "divided"))
            || (word(1) == "," && self.is_split_thousand(start.wrapping_sub(2)))
    }

    /// `12, 500` with a stray space.
    fn is_split_thousand(&self, at: usize) -> bool {
        let digits = |at| {
            self.tokens
                .figure(at)
                .map_or(0, |figure| figure.digits.len())
        };
        (1..=3).contains(&digits(at))
            && self.tokens.spelling(at + 1) == ","
            && digits(at + 2) == 3
            && self
                .tokens
                .figure(at + 2)
                .is_some_and(|figure| !figure.has_currency())
    }

    /// Whether what follows the right side may be part of it: `= 1 hour 30 minutes`.
    pub(super) fn goes_on(&self) -> bool {
        let (tokens, end) = (self.tokens, self.span.end);
        let next = tokens.get(self.right.next);
        let word = tokens.spelling(end);
        let is_variable = tokens.kind(end) == Kind::Symbol
            && word.chars().count() <= 2
            && !matches!(word, "a" | "I")
            && !units::is_letter(word)
            && tokens.get(end).gap <= Gap::Space;
        // `= 12 200-gram bags` has two numbers.
        let is_spaced = |figure: &Figure| figure.style.group == " ";
        let is_two_numbers = tokens.figure(end - 1).is_some_and(is_spaced)
            && tokens.text[tokens.before(end).range.end..].starts_with('-');
        if next.kind == Kind::Minus
            || is_two_numbers
            || is_variable
            || self.is_split_thousand(end - 1)
        {
            return true;
        }
        let is_between = |at: &usize| {
            tokens.kind(*at) == Kind::Word
                || units::is_letter(tokens.spelling(*at))
                || tokens.spelling(*at) == ","
        };
        let Some(at) = (end..end + NEIGHBOURHOOD).find(|at| !is_between(at)) else {
            return false;
        };
        let Some(later) = tokens.figure(at) else {
            return false;
        };
        let is_smaller_part = measures_at(tokens, end).any(|unit| is_part_of(tokens, at + 1, unit));
        // `= 3 out of 4`, and `= 3 boxes of 4`.
        let is_link = matches!(
            tokens.spelling(at - 1),
            "of" | "in" | "to" | "per" | "over" | "by"
        );
        (is_smaller_part && is_joined(tokens, end, at))
            || (is_link
                && [Op::Divide, Op::Multiply]
                    .into_iter()
                    .any(|op| apply(op, &self.result, &later.value).as_ref() == Some(&self.value)))
    }

    /// Whether a number shortly before the left side makes it true: `3 bags of 4 + 2 = 14`.
    pub(super) fn earlier_number_explains(&self) -> bool {
        let (tokens, start) = (self.tokens, self.span.start);
        let Some((at, earlier)) = self.earlier_number() else {
            return false;
        };
        let is_larger_part =
            measures_at(tokens, at + 1).any(|larger| is_part_of(tokens, start + 1, larger));
        if is_larger_part && is_joined(tokens, at + 1, start) {
            return true;
        }
        let adds = tokens.spells(
            start - 1,
            &["and", "than", "to", "from", "with", "by", "the"],
        );
        let multiplies = matches!(
            tokens.word(start - 1),
            Word::Of | Word::Per | Word::Preposition
        ) || tokens.spells(start - 1, &["each", "every"]);
        if !adds && !multiplies {
            return false;
        }
        let ends_working = matches!(
            tokens.before(at).kind,
            Kind::Plus | Kind::Minus | Kind::Times
        );
        let first = self.working.figures().next();
        let Some(first) = first.filter(|_| !self.claim.is_reversed() && !ends_working) else {
            return true;
        };
        let adds = adds && start - at < NEIGHBOURHOOD;
        let ops = [Op::Multiply, Op::Divide, Op::Add, Op::Subtract];
        let mut ops = ops.into_iter().filter(|op| adds || !op.is_additive());
        let gives = |value: Option<Number>| value.is_some_and(|value| self.is_close(&value));
        let replacing = |value: Number| {
            self.working
                .value(Reading::Replacing(first.range.start, &value))
        };
        gives(replacing(earlier.clone()))
            || (adds && gives(Some(&self.value - &earlier)))
            || ops.any(|op| {
                gives(apply(op, &earlier, &self.value))
                    || gives(apply(op, &earlier, &first.value).and_then(replacing))
            })
    }

    /// The token and the value of a number, in digits or words, shortly before the left side.
    fn earlier_number(&self) -> Option<(usize, Number)> {
        let tokens = self.tokens;
        let value = |at: usize| match tokens.figure(at) {
            Some(figure) => Some(figure.value.clone()),
            None => read_words(tokens.spelling(at), 0).map(|figure| figure.value),
        };
        let mut before = (0..self.span.start).rev().take(NEIGHBOURHOOD);
        let at = before.find(|at| {
            !(is_filler(tokens, *at) || units::is_letter(tokens.spelling(*at)))
                || value(*at).is_some()
        })?;
        let number = value(at)?;
        match tokens.before(at).kind {
            Kind::Slash => Some((at, value(at.checked_sub(2)?)?.checked_div(&number)?)),
            _ => Some((at, number)),
        }
    }

    /// Whether its first number is a label, a date or in an address: `10 on day 1 + 20 = 30`.
    pub(super) fn starts_with_label(&self) -> bool {
        match self.tokens.get(self.span.start).not_figure {
            Some(NotFigure::Address | NotFigure::Label | NotFigure::Date) => true,
            kind => kind == Some(NotFigure::Year) && self.claim.is_reversed(),
        }
    }
}

/// Whether this token names a smaller unit of the same kind, as minutes are to hours.
fn is_part_of(tokens: &Tokens, at: usize, larger: &Measure) -> bool {
    measures_at(tokens, at).any(|unit| {
        unit.factors_to(larger)
            .first()
            .is_some_and(|it| *it < Number::ONE)
    })
}

/// Whether nothing but an `and` or a comma parts a unit from a number.
fn is_joined(tokens: &Tokens, unit: usize, number: usize) -> bool {
    number == unit + 1 || (number == unit + 2 && matches!(tokens.spelling(unit + 1), "and" | ","))
}
