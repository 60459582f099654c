//! What the text around an equation that fails says about it.

use std::ops::Range;

use super::Failure;
use super::conversion::measures_at;
use crate::core::Number;
use crate::equation::chain::is_filler;
use crate::equation::expr::{Op, Reading, apply};
use crate::equation::token::{Gap, Kind, Tokens};
use crate::equation::units::{self, Measure};
use crate::equation::words::*;
use crate::figure::text::is_one_of;
use crate::figure::{Figure, NotFigure, Numeral, Reader, read_words};

/// How many tokens on either side of an equation are read, which keeps the time linear.
const REACH: usize = 60;
/// How many words may part an equation from a number that belongs to it.
const NEIGHBOURHOOD: usize = 5;

/// The tokens of the sentence that holds `span`.
pub fn sentence(tokens: &Tokens, span: Range<usize>) -> Range<usize> {
    let ends = |at: &usize| {
        matches!(tokens.spelling(*at), "." | "!" | "?") && tokens.kind(*at) == Kind::Stop
    };
    let reach = around(tokens, &span);
    let start = (reach.start..span.start)
        .rfind(ends)
        .map_or(reach.start, |at| at + 1);
    start..(span.end..reach.end).find(ends).unwrap_or(reach.end)
}

pub fn around(tokens: &Tokens, span: &Range<usize>) -> Range<usize> {
    span.start.saturating_sub(REACH)..tokens.len().min(span.end + REACH)
}

impl Failure<'_> {
    pub(super) fn context_explains(&self) -> bool {
        self.is_operated_on()
            || self.goes_on()
            || self.earlier_number_explains()
            || self.starts_with_label()
    }

    pub(super) fn mentions_rounding(&self) -> bool {
        let word = |at: usize| self.tokens.spelling(at);
        self.sentence.clone().any(|at| {
            is_one_of(word(at), ROUNDING)
                || (is_one_of(word(at), &["round", "rounds"])
                    && is_one_of(word(at + 1), ROUNDING_WAYS))
        })
    }

    /// Whether the author quotes it, asks about it or calls it wrong.
    pub fn is_disowned(&self) -> bool {
        let word = |at: usize| self.tokens.spelling(at);
        let (start, end) = (self.span.start, self.span.end);
        let before = word(start.wrapping_sub(1));
        let is_quoted =
            QUOTES.contains(&before) && (end..end + 3).any(|at| QUOTES.contains(&word(at)));
        let is_marked = [before, word(end)]
            .iter()
            .any(|mark| CROSSES.contains(mark));
        let is_reported = (start.saturating_sub(3)..start).any(|at| is_one_of(word(at), REPORTING));
        let denies = |at: usize| {
            let is_negation =
                word(at) == "not" || word(at).ends_with("n't") || word(at).ends_with("n’t");
            is_negation && (1..=2).any(|n| is_one_of(word(at + n), TRUTH))
        };
        // In `got 5 questions wrong` it is something else that is wrong.
        let is_counted = |at: usize| {
            let last = at.wrapping_sub(1);
            let is_plural = word(last).len() > 4 && word(last).ends_with('s');
            word(at) == "wrong" && (is_plural || self.tokens.kind(last).is_number())
        };
        let disowns = |at: usize| is_one_of(word(at), DISOWNING) && !is_counted(at);
        let is_asked = word(end) == "?" || is_one_of(before, &["if"]);
        is_quoted
            || is_marked
            || is_reported
            || is_asked
            || self.sentence.clone().any(|at| denies(at) || disowns(at))
    }

    /// Whether what stands straight before the left side may be part of it.
    fn is_operated_on(&self) -> bool {
        let (tokens, start) = (self.tokens, self.span.start);
        let word = |back: usize| tokens.spelling(start.wrapping_sub(back));
        let last_part = |word: &'_ str| word.rsplit('-').next().unwrap_or_default().to_owned();
        tokens.before(start).kind == Kind::Minus
            || is_one_of(word(1), OPERATING_BEFORE)
            || (word(1) == "of" && is_one_of(&last_part(word(2)), OPERATING_OF))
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
    fn goes_on(&self) -> bool {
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
        let is_between = |at: &usize| tokens.kind(*at) == Kind::Word || tokens.spelling(*at) == ",";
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
    fn earlier_number_explains(&self) -> bool {
        let (tokens, start) = (self.tokens, self.span.start);
        let Some((at, earlier)) = self.earlier_number() else {
            return false;
        };
        let is_larger_part =
            measures_at(tokens, at + 1).any(|larger| is_part_of(tokens, start + 1, larger));
        if is_larger_part && is_joined(tokens, at + 1, start) {
            return true;
        }
        let link = tokens.spelling(start - 1);
        let adds = is_one_of(link, ADDING_LINKS);
        if !adds && !is_one_of(link, MULTIPLYING_LINKS) {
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
        let at = before.find(|at| !is_filler(tokens, *at) || value(*at).is_some())?;
        let number = value(at)?;
        match tokens.before(at).kind {
            Kind::Slash => Some((at, value(at.checked_sub(2)?)?.checked_div(&number)?)),
            _ => Some((at, number)),
        }
    }

    /// Whether its first number is a label, a date or in an address: `10 on day 1 + 20 = 30`.
    fn starts_with_label(&self) -> bool {
        let (tokens, start) = (self.tokens, self.span.start);
        let Some(first) = tokens.figure(start).filter(|_| !tokens.get(start).tex) else {
            return false;
        };
        let before = (start.saturating_sub(REACH)..start.saturating_sub(2))
            .rfind(|at| !tokens.is_tight(*at));
        let bytes = tokens.bytes(before.unwrap_or(start.saturating_sub(REACH))..self.span.end);
        let at = first.digits.start - bytes.start;
        let numerals = Reader::prose(tokens.locale).numerals(&tokens.text[bytes]);
        numerals.iter().any(|numeral| match numeral {
            Numeral::Other(NotFigure::Address, range) => range.contains(&at),
            Numeral::Other(NotFigure::Label | NotFigure::Date, range) => range.start == at,
            Numeral::Other(NotFigure::Year, range) => range.start == at && self.claim.is_reversed(),
            _ => false,
        })
    }
}

/// Whether this token names a smaller unit of the same kind, as minutes are to hours.
fn is_part_of(tokens: &Tokens, at: usize, larger: &Measure) -> bool {
    measures_at(tokens, at).any(|unit| {
        unit.dimension == larger.dimension && unit.sizes().next() < larger.sizes().next()
    })
}

/// Whether nothing but an `and` or a comma parts a unit from a number.
fn is_joined(tokens: &Tokens, unit: usize, number: usize) -> bool {
    number == unit + 1 || (number == unit + 2 && matches!(tokens.spelling(unit + 1), "and" | ","))
}
