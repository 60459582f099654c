//! What the text around an equation that fails says about it.

use std::ops::Range;

use super::doubt::Failure;
use super::expr::{Op, Reading, apply};
use super::token::{Gap, Kind, Tokens};
use super::units;
use super::words::*;
use crate::core::Number;
use crate::figure::text::is_one_of;
use crate::figure::{NotFigure, Numeral, Reader, read_words};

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

fn around(tokens: &Tokens, span: &Range<usize>) -> Range<usize> {
    span.start.saturating_sub(REACH)..tokens.len().min(span.end + REACH)
}

impl Failure<'_> {
    pub(super) fn context_explains(&self) -> bool {
        self.is_other_arithmetic()
            || self.is_operated_on()
            || self.goes_on()
            || self.earlier_number_explains()
            || self.starts_with_label()
    }

    pub(super) fn sentence_has(&self, words: &[&str]) -> bool {
        self.sentence
            .clone()
            .any(|at| is_one_of(self.tokens.spelling(at), words))
    }

    /// Whether the author quotes it, asks about it or calls it wrong.
    pub fn is_disowned(&self) -> bool {
        let word = |at: usize| self.tokens.spelling(at);
        let is_quote = |at| matches!(word(at), "\"" | "“" | "”" | "'" | "‘" | "’" | "«" | "»");
        let end = self.span.end;
        let is_quoted =
            is_quote(self.span.start.wrapping_sub(1)) && (is_quote(end) || is_quote(end + 1));
        let is_denied = self.sentence.clone().any(|at| {
            let denies =
                word(at) == "not" || word(at).ends_with("n't") || word(at).ends_with("n’t");
            denies && (1..=2).any(|n| is_one_of(word(at + n), TRUTH))
        });
        let is_crossed_out =
            matches!(word(end), "❌" | "✗" | "✘") || word(self.span.start.wrapping_sub(1)) == "❌";
        is_quoted || is_denied || is_crossed_out || word(end) == "?" || self.sentence_has(DISOWNING)
    }

    fn is_other_arithmetic(&self) -> bool {
        let tokens = self.tokens;
        let are_whole = (self.working.figures().chain(self.stated.figures()))
            .all(|figure| !figure.has_currency() && !figure.is_rate());
        are_whole
            && around(tokens, &self.span).any(|at| {
                let word = tokens.spelling(at).trim_start_matches('\\');
                let next = at + 1 + usize::from(tokens.kind(at + 1) == Kind::Minus);
                let is_base = tokens.figure(next).is_some_and(|base| {
                    base.precision == 0
                        && base.digits.len() <= 2
                        && !base.has_currency()
                        && next != self.span.start
                }) || is_one_of(tokens.spelling(next), BASES);
                is_one_of(word, OTHER_ARITHMETIC) || (is_one_of(word, &["base"]) && is_base)
            })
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
            && word.chars().count() == 1
            && !matches!(word, "a" | "I")
            && !units::is_letter(word)
            && tokens.get(end).gap <= Gap::Space;
        if next.kind == Kind::Minus || is_variable || self.is_split_thousand(end - 1) {
            return true;
        }
        let is_filler = |at: &usize| tokens.kind(*at) == Kind::Word || tokens.spelling(*at) == ",";
        let Some(at) = (end..end + NEIGHBOURHOOD).find(|at| !is_filler(at)) else {
            return false;
        };
        let Some(later) = tokens.figure(at) else {
            return false;
        };
        let is_smaller_part = units::measures(word).any(|unit| {
            units::measures(tokens.spelling(at + 1)).any(|other| {
                other.dimension == unit.dimension && other.sizes().next() < unit.sizes().next()
            })
        });
        let is_joined =
            at == end + 1 || (at == end + 2 && matches!(tokens.spelling(end + 1), "and" | ","));
        // `= 3 out of 4`, and `= 3 boxes of 4`.
        let is_link = matches!(
            tokens.spelling(at - 1),
            "of" | "in" | "to" | "per" | "over" | "by"
        );
        (is_smaller_part && is_joined)
            || (is_link
                && [Op::Divide, Op::Multiply]
                    .into_iter()
                    .any(|op| apply(op, &self.result, &later.value).as_ref() == Some(&self.value)))
    }

    /// Whether a number shortly before the left side makes it true: `3 bags of 4 + 2 = 14`.
    fn earlier_number_explains(&self) -> bool {
        let (tokens, start) = (self.tokens, self.span.start);
        let in_words = |at: usize| read_words(tokens.spelling(at), 0).map(|figure| figure.value);
        let is_filler = |at: &usize| {
            let word = tokens.spelling(*at);
            (tokens.kind(*at) == Kind::Word || word == "a")
                && !is_one_of(word, CLAUSE_WORDS)
                && in_words(*at).is_none()
        };
        let Some(at) = (0..start)
            .rev()
            .take(NEIGHBOURHOOD)
            .find(|at| !is_filler(at))
        else {
            return false;
        };
        let Some(earlier) = tokens
            .figure(at)
            .map(|figure| figure.value.clone())
            .or_else(|| in_words(at))
        else {
            return false;
        };
        let Some(first) = self
            .working
            .figures()
            .next()
            .filter(|_| !self.claim.is_reversed())
        else {
            return true;
        };
        let unit = |at| units::measures(tokens.spelling(at));
        let is_larger_part = start - at <= 3
            && unit(at + 1).any(|larger| {
                unit(start + 1)
                    .any(|smaller| larger.dimension == smaller.dimension && larger != smaller)
            });
        let adds = matches!(
            tokens.spelling(start - 1),
            "and" | "than" | "to" | "from" | "with" | "by"
        );
        let ops: &[Op] = match adds {
            true => &[Op::Multiply, Op::Divide, Op::Add, Op::Subtract],
            false => &[Op::Multiply, Op::Divide],
        };
        let gives = |value: Option<Number>| value.is_some_and(|value| self.is_close(&value));
        let replacing = |value: &Number| {
            self.working
                .value(Reading::Replacing(first.range.start, value))
        };
        is_larger_part
            || gives(replacing(&earlier))
            || (adds && gives(Some(&self.value - &earlier)))
            || ops.iter().any(|op| {
                gives(apply(*op, &earlier, &self.value))
                    || gives(apply(*op, &earlier, &first.value).and_then(|value| replacing(&value)))
            })
    }

    /// Whether its first number is a label or a date: `10 on day 1 + 20 = 30`, `2024-03-01 = 45352`.
    fn starts_with_label(&self) -> bool {
        let (tokens, start) = (self.tokens, self.span.start);
        let Some(first) = tokens.figure(start).filter(|_| !tokens.get(start).tex) else {
            return false;
        };
        let bytes = tokens.bytes(start.saturating_sub(3)..self.span.end);
        let at = first.digits.start - bytes.start;
        let numerals = Reader::prose(tokens.locale).numerals(&tokens.text[bytes]);
        numerals.iter().any(|numeral| match numeral {
            Numeral::Other(NotFigure::Label | NotFigure::Date | NotFigure::Address, range) => {
                range.start == at
            }
            Numeral::Other(NotFigure::Year, range) => range.start == at && self.claim.is_reversed(),
            _ => false,
        })
    }
}
