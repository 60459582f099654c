//! Inline code that is nothing but arithmetic. It is read in its sentence, as if it were prose, and
//! is wrong only if it holds in no programming language either.

use std::ops::Range;

use pulldown_cmark::Event;

use super::expr::{Expr, Node, Op, Reading, apply, is_fraction};
use super::failure::Failure;
use super::parse::parse;
use crate::core::Number;
use crate::document::{self, Document};
use crate::prose::{Kind, Tag, Word};
use crate::rules::Reason;

/// The sizes of integer types, in bits.
const WIDTHS: [i64; 5] = [8, 16, 32, 64, 128];
/// So many digits of a float's result are right, whatever its size.
const FLOAT_DIGITS: i32 = 6;
/// A double holds whole numbers of so many digits, and powers of ten up to the second.
const DOUBLE_DIGITS: i32 = 15;
const LARGEST_POWER: i32 = 307;

pub struct Span<'a> {
    /// Where its first backtick is.
    pub start: usize,
    pub text: &'a str,
    pub source: Range<usize>,
}

/// Each span of code that holds only numbers and operators, in order.
pub fn spans<'a>(document: &'a Document) -> Vec<Span<'a>> {
    let is_arithmetic = |code: &str| {
        code.contains(|c| "=≈+*/^×÷−x".contains(c))
            && code.contains(|c: char| c.is_ascii_digit())
            && (code.split(" x ").flat_map(str::chars))
                .all(|c| c.is_ascii_digit() || " .,=≈+-−*/^×÷()%$€£e".contains(c))
    };
    let span = |(node, range): &'a document::Spanned| match node {
        document::Node::Markdown(Event::Code(code)) if is_arithmetic(code) => {
            let at = document.source.text[range.clone()].find(&**code);
            let own = at.map_or(range.clone(), |at| {
                range.start + at..range.start + at + code.len()
            });
            Some(Span {
                start: range.start,
                text: code,
                source: own,
            })
        }
        _ => None,
    };
    let is_code =
        |it: &&document::Spanned| matches!(it.0, document::Node::Markdown(Event::Code(_)));
    document
        .nodes
        .iter()
        .filter(is_code)
        .filter_map(span)
        .collect()
}

impl Failure<'_> {
    /// Why an equation in code that fails may still be what its author means.
    pub fn why_a_program(&self) -> Option<Reason> {
        if self.is_a_test() {
            Some("denied")
        } else {
            self.holds_in_a_program().then_some("machine-arithmetic")
        }
    }

    /// `1 + 1 == 3` may be shown for being false, and `1 + 1 = 3` for not compiling.
    fn is_a_test(&self) -> bool {
        let (tokens, end) = (self.tokens, self.span.end);
        let is_comparison = tokens.spelling(self.left.next).starts_with("==");
        let is_subject = tokens.word(end) == Word::Link
            || tokens.has(end, Tag::Running)
            || tokens.spells(end, &["will", "would", "does", "->", "→", "=>"]);
        let mut after = end..end + 5;
        let is_called_true = after.clone().any(|at| tokens.spells(at, &["true"]));
        let is_refused =
            after.any(|at| tokens.has(at, Tag::Running) || tokens.has(at, Tag::Negation));
        match is_comparison {
            true => {
                (is_subject && !is_called_true)
                    || tokens.mentions(self.sentence.clone(), Tag::Running)
            }
            false => is_subject && is_refused,
        }
    }

    /// Spreadsheets and shells take `-2^2` for 4, and `2^3^2` for 64.
    fn groups_powers_otherwise(&self) -> bool {
        let is_power = |expr: &Expr| matches!(expr.node, Node::Binary(Op::Power, ..));
        self.working.parts().any(|part| match &part.node {
            Node::Negate(inner) | Node::Binary(Op::Power, _, inner) => is_power(inner),
            _ => false,
        })
    }

    /// A float has only so many digits, and `bc` cuts a quotient off.
    fn lacks_digits(&self) -> bool {
        let Some(figure) = self.stated.figure() else {
            return false;
        };
        let digits = figure.value.magnitude() + figure.precision + 1;
        let is_near = (&self.value - &self.result).abs().shift(FLOAT_DIGITS) < self.value.abs();
        let is_absorbed = self.working.figures().any(|it| it.value == self.result);
        let is_inexact = !self.result.is_integer() || is_absorbed || digits > DOUBLE_DIGITS;
        (digits > FLOAT_DIGITS + 1 && is_near && is_inexact)
            || self.value.magnitude().abs() > LARGEST_POWER
            || (figure.style.places > 3 && self.value.truncate(figure.precision) == self.result)
    }

    fn holds_in_a_program(&self) -> bool {
        let roundings: [fn(&Number) -> Number; 2] = [|it| it.truncate(0), Number::floor];
        let whole = |expr| roundings.map(|round| in_integers(expr, round));
        let stated: Vec<_> = (whole(self.stated).into_iter().flatten())
            .chain([self.result.clone()])
            .collect();
        let values = (whole(self.working).into_iter().flatten())
            .chain(self.exclusive_or())
            .chain([self.value.clone()]);
        self.lacks_digits() || self.groups_powers_otherwise() || { values }
            .any(|value| stated.iter().any(|it| is_stored_as(&value, it)))
    }

    /// With `^` as C has it, after all other operators.
    fn exclusive_or(&self) -> Option<Number> {
        let run = if self.claim.is_reversed() {
            self.right
        } else {
            self.left
        };
        let carets = run
            .tokens
            .clone()
            .filter(|at| self.tokens.spelling(*at) == "^");
        let (mut start, mut bits) = (run.tokens.start, 0);
        for end in carets.chain([run.tokens.end]) {
            let is_bracket = |at: &usize| matches!(self.tokens.kind(*at), Kind::Open(_));
            start +=
                (start..end).take_while(is_bracket).count() * usize::from(end < run.tokens.end);
            let value = parse(self.tokens, start..end)?.expr.value(Reading::Exact)?;
            bits ^= value.to_i64().filter(|_| value.is_integer())?;
            start = end + 1;
        }
        Some(bits.into())
    }
}

/// The value where a division of whole numbers is rounded.
fn in_integers(expr: &Expr, round: fn(&Number) -> Number) -> Option<Number> {
    let value = |expr| in_integers(expr, round);
    match &expr.node {
        Node::Figure(figure) if is_fraction(figure) => Some(round(&figure.value)),
        Node::Brackets(inner) => value(inner),
        Node::Negate(inner) => Some(-value(inner)?),
        Node::Binary(op, left, right) => {
            let result = apply(*op, &value(left)?, &value(right)?)?;
            let is_whole = *op == Op::Divide && expr.figures().all(|it| it.style.places == 0);
            Some(if is_whole { round(&result) } else { result })
        }
        _ => expr.value(Reading::Exact),
    }
}

/// Whether an integer type, signed or not, that wraps or saturates would hold `value` as `stored`.
fn is_stored_as(value: &Number, stored: &Number) -> bool {
    let sizes = WIDTHS
        .iter()
        .filter_map(|bits| Number::from(2).checked_pow(&(*bits).into()));
    let mut ranges = sizes.flat_map(|size| {
        [Number::ZERO, -(&size * &Number::decimal(5, -1))].map(|low| (low, size.clone()))
    });
    value == stored
        || ranges.any(|(low, size)| {
            let high = &low + &size - Number::ONE;
            let wraps = (value - stored)
                .checked_div(&size)
                .is_some_and(|it| it.is_integer());
            value.is_integer()
                && (&low..=&high).contains(&stored)
                && (wraps || value.clamp(&low, &high) == stored)
        })
}
