//! Whether an equation that fails is true in another arithmetic: modular, binary or a computer's.

use std::ops::RangeInclusive;

use super::Failure;
use super::context::around;
use crate::core::Number;
use crate::equation::agree::is_plain_number;
use crate::equation::expr::{Expr, Op, Reading};
use crate::equation::token::Kind;
use crate::equation::words::{DEFINING, MODULAR, MODULI, OTHER_ALGEBRAS, RADIXES};
use crate::figure::text::is_one_of;
use crate::figure::{Figure, read_words};

/// How many digits a single and a double float print with, and how many of them are right.
const FLOATS: [(RangeInclusive<i32>, i32); 2] = [(8..=9, 6), (16..=60, 13)];
/// How many tokens may part `mod` or `base` from its number, as in `\mathbb{Z}_{12}`.
const NUMBER_REACH: usize = 7;

impl Failure<'_> {
    pub(super) fn other_arithmetic_explains(&self) -> bool {
        let mut figures = self.working.figures().chain(self.stated.figures());
        figures.all(|figure| !figure.has_currency() && !figure.is_rate())
            && (self.holds_under(Reading::Radix(2))
                || self.is_logic()
                || self.is_exclusive_or()
                || self.is_floating_point()
                || self.has_own_operator()
                || self.is_modular()
                || around(self.tokens, &self.span).any(|at| self.word_explains(at)))
    }

    /// Whether it holds for a modulus that is given nearby, or could for one that is only named.
    fn is_modular(&self) -> bool {
        let is_named =
            |at: &usize| is_one_of(self.tokens.spelling(*at).trim_start_matches('\\'), MODULAR);
        let mentions: Vec<_> = around(self.tokens, &self.span).filter(is_named).collect();
        let moduli: Vec<_> = mentions
            .iter()
            .filter_map(|at| self.number_after(*at))
            .collect();
        let is_open = |at: &usize| {
            self.number_after(*at).is_none() && (moduli.is_empty() || self.sentence.contains(at))
        };
        mentions.iter().any(is_open) || moduli.iter().any(|modulus| self.holds_modulo(modulus))
    }

    /// Whether this word names a system in which the equation holds, or may.
    fn word_explains(&self, at: usize) -> bool {
        let word = self.tokens.spelling(at);
        let is_named = |row: &&(&str, u32)| row.0.eq_ignore_ascii_case(word);
        if is_one_of(word, &["base", "radix"]) {
            let radix = self.number_after(at).and_then(|radix| radix.to_i64());
            radix.is_some_and(|radix| {
                (2..=36).contains(&radix) && self.holds_under(Reading::Radix(radix as u32))
            })
        } else {
            is_one_of(word, OTHER_ALGEBRAS)
                || (RADIXES.iter().find(is_named))
                    .is_some_and(|row| self.holds_under(Reading::Radix(row.1)))
                || (MODULI.iter().find(is_named))
                    .is_some_and(|row| self.holds_modulo(&i64::from(row.1).into()))
        }
    }

    fn number_after(&self, at: usize) -> Option<Number> {
        let tokens = self.tokens;
        let is_content =
            |at: &usize| matches!(tokens.kind(*at), Kind::Number(_) | Kind::Word | Kind::Stop);
        let next = (at + 1..=at + NUMBER_REACH).find(is_content)?;
        let figure = tokens
            .figure(next)
            .cloned()
            .or_else(|| read_words(tokens.spelling(next), 0))?;
        let is_whole = tokens.kind(next + 1) != Kind::Caret && !self.span.contains(&next);
        is_whole.then_some(figure.value)
    }

    fn holds_modulo(&self, modulus: &Number) -> bool {
        let turns = (&self.value - &self.result).checked_div(modulus);
        !self.value.is_integer() || turns.is_some_and(|turns| turns.is_integer())
    }

    /// `1 + 1 = 1`, or `= 0`.
    fn is_logic(&self) -> bool {
        let terms = self.working.terms();
        let is_one = |term: &&Expr| {
            is_plain_number(term)
                && term.words.is_empty()
                && term.value(Reading::Exact) == Some(Number::ONE)
        };
        terms.iter().all(is_one)
            && self.value > Number::ONE
            && (self.result.is_zero() || self.result == Number::ONE)
    }

    /// `5 ^ 3 = 6`
    fn is_exclusive_or(&self) -> bool {
        let whole = |expr: &Expr| expr.figure()?.value.to_i64();
        let Some((Op::Power, left, right)) = self.working.operation() else {
            return false;
        };
        let operands = whole(left).zip(whole(right));
        !self.tokens.is_tight(self.span.start + 1)
            && operands.is_some_and(|(a, b)| self.result == (a ^ b).into())
    }

    /// `0.1 + 0.2 = 0.30000000000000004`
    fn is_floating_point(&self) -> bool {
        let error = (&self.value - &self.result).abs();
        let is_float = |figure: &Figure| {
            let digits = figure.value.magnitude() + figure.precision + 1;
            let fits = |(printed, right): &(RangeInclusive<i32>, i32)| {
                printed.contains(&digits) && error.shift(*right) < self.value.abs()
            };
            figure.precision * 2 > digits && FLOATS.iter().any(fits)
        };
        self.stated.figure().is_some_and(is_float)
    }

    /// Where TeX has `\times`, a star may be an operation that the text has defined.
    fn has_own_operator(&self) -> bool {
        let is_star = |at: usize| {
            self.tokens.get(at).tex && matches!(self.tokens.spelling(at), "*" | "\\ast")
        };
        self.span.clone().any(is_star)
            && around(self.tokens, &self.span)
                .any(|at| is_one_of(self.tokens.spelling(at), DEFINING))
    }
}
