//! Whether an equation that fails is true in another arithmetic: modular, binary or a computer's.

use std::ops::RangeInclusive;

use crate::core::Number;
use crate::figure::{Figure, read_words};
use crate::prose::{Kind, Tag};
use crate::rules::equation::expr::{Expr, Op, Reading};
use crate::rules::equation::failure::Failure;

/// How many digits a single and a double float print with, and how many of them are right.
const FLOATS: [(RangeInclusive<i32>, i32); 2] = [(8..=9, 6), (16..=60, 13)];
/// How many tokens may part `mod` or `base` from its number, as in `\mathbb{Z}_{12}`.
const NUMBER_REACH: usize = 7;
const BEFORE_A_MODULUS: &[&str] = &["mod", "modulo", "modulus", "\\mod", "\\pmod", "\\bmod"];
const RADIXES: &[(&str, u32)] = &[
    ("ternary", 3),
    ("octal", 8),
    ("hex", 16),
    ("hexadecimal", 16),
];
/// A week, a clock, a byte and a compass. The larger ones are multiples of these.
const WRAPS: [i64; 4] = [7, 12, 256, 360];

impl Failure<'_> {
    /// Money and rates are always in ordinary arithmetic.
    pub(super) fn is_bare(&self) -> bool {
        let mut figures = self.working.figures().chain(self.stated.figures());
        figures.all(|figure| !figure.has_currency() && !figure.is_rate())
    }

    /// Whether it holds in binary, or in a base that is named nearby.
    pub(super) fn holds_in_another_base(&self) -> bool {
        let tokens = self.tokens;
        let radix = |at: usize| match tokens.spells(at, &["base", "radix"]) {
            true => u32::try_from(self.number_after(at)?.to_i64()?).ok(),
            false => Some(RADIXES.iter().find(|row| tokens.spells(at, &[row.0]))?.1),
        };
        let mut radixes = [2]
            .into_iter()
            .chain(tokens.around(&self.span).filter_map(radix));
        radixes.any(|radix| (2..=36).contains(&radix) && self.holds_under(Reading::Radix(radix)))
    }

    /// Whether it holds for a modulus that is given nearby, or its own sentence leaves one open.
    pub(super) fn is_modular(&self) -> bool {
        let tokens = self.tokens;
        tokens.around(&self.span).any(|at| {
            let is_named = tokens.spells(at, BEFORE_A_MODULUS);
            (is_named || tokens.spelling(at) == "\\mathbb")
                && match self.number_after(at) {
                    Some(modulus) => !self.value.is_integer() || self.holds_modulo(&modulus),
                    None => is_named && self.sentence.contains(&at),
                }
        })
    }

    pub(super) fn holds_in_a_machine(&self) -> bool {
        let whole = |expr: &Expr| expr.figure()?.value.to_i64();
        let operands =
            (self.working.operation()).and_then(|(op, a, b)| Some((op, whole(a)?, whole(b)?)));
        let result = self.result.to_i64().filter(|_| self.result.is_integer());
        // `1 + 1 = 1` is logic, and `5 ^ 3 = 6` an exclusive or.
        let needs_no_word = match operands.zip(result) {
            Some(((Op::Add, 1, 1), 0 | 1)) => !Self::has_words(self.working),
            Some(((Op::Power, a, b), result)) => {
                result == a ^ b && !self.tokens.is_tight(self.span.start + 1)
            }
            _ => false,
        };
        let joins = |((_, a, b), result): ((Op, i64, i64), i64)| {
            [a ^ b, a | b, a & b].contains(&result) || result.to_string() == format!("{a}{b}")
        };
        let saturates = |limit: i64| {
            (limit == 0 && self.value.is_negative())
                || (self.result < self.value && limit >= 127 && limit & limit.wrapping_add(1) == 0)
        };
        let has_word = self
            .tokens
            .mentions(self.tokens.around(&self.span), Tag::OtherArithmetic);
        needs_no_word
            || self.is_floating_point()
            || has_word
                && (operands.zip(result).is_some_and(joins)
                    || result.is_some_and(saturates)
                    || WRAPS.iter().any(|size| self.holds_modulo(&(*size).into())))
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
        turns.is_some_and(|turns| turns.is_integer())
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
    pub(super) fn has_own_operator(&self) -> bool {
        let is_star = |at: usize| {
            self.tokens.get(at).tex && matches!(self.tokens.spelling(at), "*" | "\\ast")
        };
        self.span.clone().any(is_star)
            && (self.tokens.around(&self.span)).any(|at| {
                self.tokens
                    .spells(at, &["define", "defined", "operation", "operator"])
            })
    }
}
