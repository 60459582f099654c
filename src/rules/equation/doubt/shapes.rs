//! Things that have the shape of an equation and say something else.

use crate::core::Number;
use crate::figure::{Figure, Interval, likely_year};
use crate::prose::{Kind, Tag, Word};
use crate::rules::equation::agree::is_plain_number;
use crate::rules::equation::expr::{Expr, Node, Op, Reading, factorial, is_fraction};
use crate::rules::equation::failure::Failure;
use crate::rules::equation::parse::Run;

impl Failure<'_> {
    /// A working on the right has no last digit to judge it by: `80 / 3 × 2 = 80 × 0.67`.
    pub(super) fn is_rough_step(&self) -> bool {
        let value = Interval::point(self.value.clone());
        self.stated.figure().is_none()
            && (self.claim.approximate || self.claim.meets(&value, Reading::Coarse))
    }

    /// A lone number on the left is often a name or a quantity that the right side defines:
    /// `Plan 2 = 3 × 40`, `5 apples = 5 × $2`, `1/2 cup = 8 spoons`.
    pub(super) fn is_definition(&self) -> bool {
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
        // In `Plan 20 = 3 × 8 = 24` the result is on the right.
        let is_named = self.is_first && before == Kind::Word && self.claim.is_reversed();
        let is_named_only =
            self.tokens.kind(self.right.next).is_relation() && (is_named || !self.is_near());
        !self.tokens.get(start).tex && (is_key || is_named_only || (may_be_name && !self.is_near()))
    }

    /// `90-100 = 4.0` in a table of grades, and `a 3–1 win = 3 points`.
    pub(super) fn is_range_or_score(&self) -> bool {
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
            let is_score = tokens.has(run.tokens.end, Tag::Score)
                || (tokens.spelling(dash) == "–"
                    && tokens.is_tight(dash)
                    && !tokens.is_tight(run.next));
            run.tokens.len() == 3 && is_dash && (is_score || rises())
        };
        let is_year =
            |figure: &Figure| likely_year(&self.tokens.text[figure.range.clone()]).is_some();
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

    /// `71-68-70-69=278` adds its rounds. No subtraction comes to more than it starts with.
    pub(super) fn lists_scores(&self) -> bool {
        let (tokens, own) = (self.tokens, &self.left.tokens);
        let is_joined = |(place, at): (usize, usize)| match place % 2 {
            0 => tokens.figure(at).is_some_and(|it| it.range == it.digits),
            _ => tokens.spells(at, &["-", "–"]) && tokens.is_tight(at) && tokens.is_tight(at + 1),
        };
        let sum = (self.claim.left.figures()).fold(Number::ZERO, |sum, it| &sum + &it.value);
        let is_above = |first: &Figure| self.result > &first.value + &first.value;
        own.len() >= 3
            && !tokens.get(own.start).tex
            && own.clone().enumerate().all(is_joined)
            && !Self::has_words(self.claim.left)
            && ((self.result == sum && !self.is_small_sum())
                || (own.len() > 3 && tokens.figure(own.start).is_some_and(is_above)))
    }

    /// `8-3=11` is likelier a slip of the sign than two scores.
    fn is_small_sum(&self) -> bool {
        let figures: Vec<_> = self.claim.left.figures().collect();
        matches!(figures[..], [a, b] if a.value > &b.value * &Number::decimal(15, -1))
    }

    /// `60/40 = 60% stocks` names both parts of a whole.
    pub(super) fn is_split(&self) -> bool {
        let (tokens, start) = (self.tokens, self.left.tokens.start);
        let (Some(a), Some(b)) = (tokens.figure(start), tokens.figure(start + 2)) else {
            return false;
        };
        let is_share = |part: &Figure| {
            let share = part.value.checked_div(&(&a.value + &b.value));
            share.is_some_and(|it| self.is_close(&it))
        };
        self.left.tokens.len() == 3
            && self.claim.left.figure().is_some_and(is_fraction)
            && self.stated.is_rate()
            && (&a.value + &b.value == 100.into() || a.value >= b.value)
            && (is_share(a) || is_share(b))
    }

    pub(super) fn is_idiom(&self) -> bool {
        let left = &self.tokens.text[self.tokens.bytes(self.left.tokens.clone())];
        ["24/7", "50/50", "20/20", "80/20", "9/11", "4/4"].contains(&left)
    }

    /// Numbers alone in brackets may be lists or equations: `(1) + (2) = (4)`.
    pub(super) fn has_references(&self) -> bool {
        let is_reference = |expr: &Expr| {
            let is_number =
                |figure: &Figure| figure.precision == 0 && !figure.signed && !is_fraction(figure);
            matches!(expr.node, Node::Brackets(_)) && expr.figure().is_some_and(is_number)
        };
        is_reference(self.stated) || self.working.terms().into_iter().all(is_reference)
    }

    /// Shares of a whole that is not named: `1/4 = 5 pupils`, `10% + 20% = $60`.
    pub(super) fn is_share(&self) -> bool {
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
    pub(super) fn is_rounded_on_purpose(&self) -> bool {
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
    pub(super) fn has_direction(&self) -> bool {
        let mut after = self.span.end..self.span.end + 3;
        let has_word = after.any(|at| {
            self.tokens.get(at).sense.direction.is_some()
                || self.tokens.word(at) == Word::Vague
                || self
                    .tokens
                    .spells(at, &["owed", "debt", "slower", "faster"])
        });
        let is_signed = self.stated.figure().is_some_and(|figure| figure.signed);
        let is_ratio = self.stated.is_rate() && !self.working.operators().any(Op::is_additive);
        let change = &self.value - &Number::ONE;
        (has_word && self.claim.accepts_number(self.value.abs()))
            || (is_ratio && has_word && self.claim.accepts_number(change.abs()))
            || (is_ratio && is_signed && self.claim.accepts_number(change))
    }

    /// `2^32 = 32 bits` gives the width that holds so many values.
    pub(super) fn gives_a_width(&self) -> bool {
        matches!(self.working.operation(), Some((Op::Power, ..)))
            && (self.tokens).spells(self.span.end, &["bit", "bits", "byte", "bytes", "digits"])
    }

    /// `3 × 2 × 1 = 3!`, where the mark was taken to end the sentence.
    pub(super) fn is_factorial(&self) -> bool {
        self.tokens.spelling(self.span.end) == "!"
            && factorial(&self.result).as_ref() == Some(&self.value)
    }
}
