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

pub struct Span<'a> {
    /// Where its first backtick is.
    pub start: usize,
    pub text: &'a str,
    pub source: Range<usize>,
}

/// Each span of code that holds only numbers and operators, in order.
pub fn spans<'a>(document: &'a Document) -> Vec<Span<'a>> {
    let is_arithmetic = |code: &str| {
        code.contains(|c| "=≈+*/^×÷−".contains(c))
            && code.contains(|c: char| c.is_ascii_digit())
            && (code.chars()).all(|c| c.is_ascii_digit() || " .,=≈+-−*/^×÷()%$€£e".contains(c))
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
    document.nodes.iter().filter_map(span).collect()
}

impl Failure<'_> {
    /// Why an equation in code that fails may still be what its author means.
    pub fn why_a_program(&self) -> Option<Reason> {
        if self.is_a_test() {
            Some("not-a-statement")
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
        let is_called_true = (end..end + 3).any(|at| tokens.spells(at, &["true"]));
        (is_subject && !is_called_true)
            || (is_comparison && tokens.mentions(self.sentence.clone(), Tag::Running))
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
        let digits = self
            .stated
            .figure()
            .map(|it| it.value.magnitude() + it.precision + 1);
        let is_float = digits.is_some_and(|it| it > FLOAT_DIGITS + 1)
            && (&self.value - &self.result).abs().shift(FLOAT_DIGITS) < self.value.abs()
            && !self.result.is_integer();
        is_float || { values }.any(|value| stated.iter().any(|it| is_stored_as(&value, it)))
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
