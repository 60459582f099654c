//! Whether an equation that fails is true in another arithmetic: modular, binary or a computer's.

use super::context::around;
use super::doubt::Failure;
use super::expr::{Expr, Op, Reading};
use super::token::Kind;
use super::words::{MODULAR, MODULI, OTHER_ALGEBRAS, RADIXES};
use crate::core::Number;
use crate::figure::read_words;
use crate::figure::text::is_one_of;

/// The significant digits from which a result may be a computer's floating-point one.
const FLOAT_DIGITS: i32 = 15;
/// How many tokens may part `mod` or `base` from its number, as in `\mathbb{Z}_{12}`.
const NUMBER_REACH: usize = 7;

impl Failure<'_> {
    pub(super) fn other_arithmetic_explains(&self) -> bool {
        let mut figures = self.working.figures().chain(self.stated.figures());
        figures.all(|figure| !figure.has_currency() && !figure.is_rate())
            && (self.holds_in_radix(2)
                || self.is_logic()
                || self.is_exclusive_or()
                || self.is_floating_point()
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
            radix
                .is_some_and(|radix| (2..=36).contains(&radix) && self.holds_in_radix(radix as u32))
        } else {
            is_one_of(word, OTHER_ALGEBRAS)
                || (RADIXES.iter().find(is_named)).is_some_and(|row| self.holds_in_radix(row.1))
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

    fn holds_in_radix(&self, radix: u32) -> bool {
        let value = self.working.value(Reading::Radix(radix));
        value.is_some() && value == self.stated.value(Reading::Radix(radix))
    }

    /// `1 + 1 = 1`, or `= 0`.
    fn is_logic(&self) -> bool {
        let is_bit = |value: &Number| value.is_zero() || *value == Number::ONE;
        self.working.figures().all(|figure| is_bit(&figure.value))
            && is_bit(&self.result)
            && !is_bit(&self.value)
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
        self.stated.figure().is_some_and(|figure| {
            figure.value.magnitude() + figure.precision >= FLOAT_DIGITS
                && figure.style.places > 0
                && error.shift(FLOAT_DIGITS - 3) < self.value.abs()
        })
    }
}
