//! Two neighbouring sides that differ.

use std::ops::Range;

use super::agree::{Claim, InUnits, is_hundred_percent, multiplies_by_hundred};
use super::expr::{Expr, Reading};
use super::parse::Run;
use crate::core::Number;
use crate::prose::Tokens;

/// A result that is rounded by more than one part in this many proves nothing.
const COARSEST: i64 = 25;

pub struct Failure<'a> {
    pub tokens: &'a Tokens,
    pub claim: Claim<'a>,
    pub left: &'a Run,
    pub right: &'a Run,
    /// Whether no side stands before them.
    pub is_first: bool,
    /// The side that computes, and its value.
    pub working: &'a Expr,
    pub value: Number,
    /// The side that states the result, and its value.
    pub stated: &'a Expr,
    pub result: Number,
    /// Where its units are known: the value in the result's unit, and whether every operand has one.
    pub in_units: Option<(Number, bool)>,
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
        is_first: bool,
    ) -> Option<Self> {
        let (working, stated) = claim.roles();
        let span = left.tokens.start..right.tokens.end;
        let in_units = match claim.in_units() {
            Some(InUnits::Fails {
                expected,
                is_complete,
            }) => Some((expected, is_complete)),
            _ => None,
        };
        Some(Self {
            in_units,
            tokens,
            claim,
            left,
            right,
            is_first,
            working,
            value: working.value(Reading::Exact)?,
            stated,
            result: stated.value(Reading::Exact)?,
            sentence: tokens.sentence_around(&span),
            span,
        })
    }

    /// Whether the result is within a factor of two of the value, and so looks like a try at it.
    pub fn is_near(&self) -> bool {
        let (value, result) = (self.value.abs(), self.result.abs());
        &value + &value > result && &result + &result > value
    }

    /// Whether the result is this value, without the help of coarse rounding.
    pub fn is_close(&self, value: &Number) -> bool {
        let gap = (value - &self.result).abs();
        gap * COARSEST.into() <= value.abs() && self.claim.accepts_number(value.clone())
    }

    pub fn holds_under(&self, reading: Reading) -> bool {
        let value = self.working.value(reading);
        value.is_some() && value == self.stated.value(reading)
    }

    pub fn has_words(expr: &Expr) -> bool {
        expr.parts().any(|part| !part.words.is_empty())
    }

    /// The value in the result's unit, and scaled where a percent sign or a scale word is only a label.
    pub fn expected(&self) -> Number {
        self.converted().cloned().unwrap_or_else(|| self.labelled())
    }

    /// The value with its units, unless that changes nothing, or the bare numbers are nearer.
    pub fn converted(&self) -> Option<&Number> {
        let (value, is_complete) = self.in_units.as_ref()?;
        (*value != self.value && (*is_complete || !self.is_near())).then_some(value)
    }

    fn labelled(&self) -> Number {
        // Money and a percentage add only as on a calculator.
        let is_money = self.working.figures().any(|it| it.has_currency());
        let markup = self.working.value(Reading::Markup);
        if let Some(value) = markup.filter(|it| is_money && *it != self.value) {
            return value;
        }
        let exponent = self
            .stated
            .figure()
            .map_or(0, |figure| figure.style.exponent);
        let is_plain = self
            .working
            .figures()
            .all(|figure| figure.style.exponent == 0);
        if is_plain && exponent < 0 && multiplies_by_hundred(self.working) {
            return self.value.shift(exponent);
        }
        let labelled = match exponent {
            0 if self.working.figures().any(is_hundred_percent) => self.value.shift(2),
            _ if is_plain && self.value.abs() >= Number::ONE => self.value.shift(exponent),
            _ => return self.value.clone(),
        };
        // Whichever of the two is nearer to the result, by ratio.
        let is_large = &self.result * &self.result >= &self.value * &labelled;
        match is_large == (labelled.abs() > self.value.abs()) {
            true => labelled,
            false => self.value.clone(),
        }
    }
}
