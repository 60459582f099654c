//! Reasons not to call an equation wrong although its sides differ: each is another thing that
//! the author may have meant. They are tried only on a failure, within a bounded distance of it.

mod context;
mod conversion;
mod phrases;
mod systems;

use std::ops::Range;

use crate::core::Number;
use crate::equation::agree::{Claim, is_plain_number};
use crate::equation::expr::{Expr, Interval, Node, Op, Reading, factorial, is_fraction};
use crate::equation::parse::Run;
use crate::equation::token::{Kind, Tokens};
use crate::equation::words::{DIRECTIONS, IDIOMS, SCORES, SIZES};
use crate::figure::Figure;
use crate::figure::text::is_one_of;

/// A result that is rounded by more than one part in this many proves nothing.
const COARSEST: i64 = 25;

/// Two neighbouring sides that differ.
pub struct Failure<'a> {
    pub tokens: &'a Tokens<'a>,
    pub claim: Claim<'a>,
    pub left: &'a Run,
    pub right: &'a Run,
    /// The side that computes, and its value.
    pub working: &'a Expr,
    pub value: Number,
    /// The side that states the result, and its value.
    pub stated: &'a Expr,
    pub result: Number,
    /// The tokens of both sides, and of the sentence around them.
    pub span: Range<usize>,
    pub sentence: Range<usize>,
}

impl<'a> Failure<'a> {
    pub fn new(
        tokens: &'a Tokens,
        claim: Claim<'a>,
        left: &'a Run,
        right: &'a Run,
    ) -> Option<Self> {
        let (working, stated) = claim.roles();
        let span = left.tokens.start..right.tokens.end;
        Some(Self {
            tokens,
            claim,
            left,
            right,
            working,
            value: working.value(Reading::Exact)?,
            stated,
            result: stated.value(Reading::Exact)?,
            sentence: context::sentence(tokens, span.clone()),
            span,
        })
    }

    pub fn is_doubtful(&self) -> bool {
        self.left.ambiguous
            || self.right.ambiguous
            || self.is_rough_step()
            || self.sizes_a_power()
            || self.is_definition()
            || self.is_range_or_score()
            || self.is_idiom()
            || self.assigns_a_name()
            || self.has_references()
            || self.is_share()
            || self.words_operate()
            || self.is_rounded_on_purpose()
            || self.has_direction()
            || self.other_arithmetic_explains()
            || self.is_factorial()
            || self.holds_under(Reading::OtherSeparators)
            || self.context_explains()
            || self.units_explain()
    }

    /// Whether the result is within a factor of two of the value, and so looks like a try at it.
    fn is_near(&self) -> bool {
        let (value, result) = (self.value.abs(), self.result.abs());
        &value + &value > result && &result + &result > value
    }

    /// Whether the result is this value, without the help of coarse rounding.
    pub fn is_close(&self, value: &Number) -> bool {
        let gap = (value - &self.result).abs();
        gap * COARSEST.into() <= value.abs() && self.claim.accepts_number(value.clone())
    }

    fn holds_under(&self, reading: Reading) -> bool {
        let value = self.working.value(reading);
        value.is_some() && value == self.stated.value(reading)
    }

    fn has_words(expr: &Expr) -> bool {
        expr.parts().any(|part| !part.words.is_empty())
    }

    /// A working on the right has no last digit to judge it by: `80 / 3 × 2 = 80 × 0.67`.
    fn is_rough_step(&self) -> bool {
        let value = Interval::point(self.value.clone());
        self.stated.figure().is_none()
            && (self.claim.approximate || self.claim.meets(&value, Reading::Coarse))
    }

    /// `2^32 = 32 bits`
    fn sizes_a_power(&self) -> bool {
        let is_power = matches!(self.working.operation(), Some((Op::Power, ..)));
        is_power && is_one_of(self.tokens.spelling(self.span.end), SIZES)
    }

    /// A lone number on the left is often a name or a quantity that the right side defines:
    /// `Plan 2 = 3 × 40`, `5 apples = 5 × $2`, `1/2 cup = 8 spoons`.
    fn is_definition(&self) -> bool {
        let (left, right) = (self.claim.left, self.claim.right);
        let Some(figure) = left.figure() else {
            return false;
        };
        if !is_plain_number(left) {
            return Self::has_words(left) && right.figure().is_some();
        }
        let start = self.span.start;
        let before = self.tokens.before(start).kind;
        if Self::has_words(left) {
            return true;
        }
        if before.is_relation() {
            let differs = |other: &Figure| other.style.prefix != figure.style.prefix;
            return is_plain_number(right)
                && (Self::has_words(right) || right.figure().is_some_and(differs));
        }
        let is_key =
            figure.digits.len() == 1 && figure.style.exponent == 0 && !figure.has_currency();
        let may_be_name = before == Kind::Word || figure.is_rate() || Self::has_words(right);
        let is_named_only = self.tokens.kind(self.right.next).is_relation() && !self.is_near();
        !self.tokens.get(start).tex && (is_key || is_named_only || (may_be_name && !self.is_near()))
    }

    /// `90-100 = 4.0` in a table of grades, and `a 3–1 win = 3 points`.
    fn is_range_or_score(&self) -> bool {
        let is_pair = |run: &Run| {
            let (tokens, dash) = (self.tokens, run.tokens.start + 1);
            let is_dash = match tokens.spelling(dash) {
                "-" => tokens.is_tight(dash) && !tokens.get(dash).tex,
                mark => mark == "–",
            };
            let rises = || {
                run.expr
                    .value(Reading::Labels)
                    .is_some_and(|gap| gap.is_negative())
            };
            let is_score = is_one_of(tokens.spelling(run.tokens.end), SCORES)
                || (tokens.spelling(dash) == "–"
                    && tokens.is_tight(dash)
                    && !tokens.is_tight(run.next));
            run.tokens.len() == 3 && is_dash && (is_score || rises())
        };
        let is_year = |figure: &Figure| {
            figure.range.len() == 4 && (1900..2100).contains(&figure.value.to_i64().unwrap_or(0))
        };
        if self.left.tokens.len() == 3
            && self.value.is_negative()
            && self.working.figures().all(is_year)
        {
            return true;
        }
        let only_lacks_sign = self.result == -&self.value && is_plain_number(self.stated);
        !only_lacks_sign
            && ((is_pair(self.left) && !self.result.is_negative()) || is_pair(self.right))
    }

    fn is_idiom(&self) -> bool {
        IDIOMS.contains(&&self.tokens.text[self.tokens.bytes(self.left.tokens.clone())])
    }

    /// Numbers alone in brackets may be lists or equations: `(1) + (2) = (4)`.
    fn has_references(&self) -> bool {
        let is_reference = |expr: &Expr| {
            let is_number =
                |figure: &Figure| figure.precision == 0 && !figure.signed && !is_fraction(figure);
            matches!(expr.node, Node::Brackets(_)) && expr.figure().is_some_and(is_number)
        };
        is_reference(self.stated) || self.working.terms().into_iter().all(is_reference)
    }

    /// Shares of a whole that is not named: `1/4 = 5 pupils`, `10% + 20% = $60`.
    fn is_share(&self) -> bool {
        let is_share = |figure: &Figure| {
            figure.is_rate() || is_fraction(figure) || figure.value == Number::ONE
        };
        let is_amount = |figure: &Figure| {
            let is_named = figure.has_currency() || Self::has_words(self.stated);
            !figure.is_rate() && figure.value >= Number::ONE && is_named
        };
        self.value < Number::ONE
            && self.working.figures().all(is_share)
            && self
                .working
                .figures()
                .any(|figure| figure.value != Number::ONE)
            && !self.tokens.get(self.span.start).tex
            && self.stated.figure().is_some_and(is_amount)
    }

    /// `7 / 2 = 3` in a program, `10 / 3 = 4 buses`, or any result that is said to be rounded.
    fn is_rounded_on_purpose(&self) -> bool {
        let Some(figure) = self
            .stated
            .figure()
            .filter(|_| is_plain_number(self.stated))
        else {
            return false;
        };
        let gap = (&self.expected() - &self.result).abs();
        if self.mentions_rounding() {
            return gap < Number::decimal(1, -figure.loosest_precision())
                && (gap < Number::ONE || gap.shift(1) < self.result.abs());
        }
        let is_count = |figure: &Figure| figure.precision == 0 && !figure.has_currency();
        let divides = match self.working.operation() {
            Some((op, ..)) => op == Op::Divide,
            None => self.working.figure().is_some_and(is_fraction),
        };
        let is_cut = self.result == self.value.truncate(0) || self.result == self.value.floor();
        is_count(figure)
            && divides
            && gap < Number::ONE
            && (Self::has_words(self.stated) || (is_cut && self.working.figures().all(is_count)))
    }

    /// `80 − 100 = $20 loss`, `120 / 100 = 20% more` and `120 / 100 = +20%`.
    fn has_direction(&self) -> bool {
        let mut after = self.span.end..self.span.end + 3;
        let has_word = after.any(|at| is_one_of(self.tokens.spelling(at), DIRECTIONS));
        let is_signed = self.stated.figure().is_some_and(|figure| figure.signed);
        let is_ratio = self.stated.is_rate() && !self.working.operators().any(Op::is_additive);
        let change = &self.value - &Number::ONE;
        (has_word && self.claim.accepts_number(self.value.abs()))
            || (is_ratio && has_word && self.claim.accepts_number(change.abs()))
            || (is_ratio && is_signed && self.claim.accepts_number(change))
    }

    /// `3 × 2 × 1 = 3!`, where the mark was taken to end the sentence.
    fn is_factorial(&self) -> bool {
        self.tokens.spelling(self.span.end) == "!"
            && factorial(&self.result).as_ref() == Some(&self.value)
    }
}
