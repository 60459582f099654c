//! A formula in brackets after its result: `1,008 hours (36 × 4,200 / 150)`.

use super::expr::{Node, Op};
use super::failure::Failure;
use super::parse::{Run, parse};
use crate::prose::{Gap, Kind, Tag, Tokens, Word};
use crate::rules::Reason;

/// How many tokens of a unit may stand between the result and the bracket.
const LONGEST_UNIT: usize = 3;

/// Each result with the formula that follows it.
pub fn pairs(tokens: &Tokens) -> impl Iterator<Item = (Run, Run)> {
    let opens = |at: &usize| tokens.kind(*at) == Kind::Open('(') && tokens.get(*at).gap > Gap::None;
    (0..tokens.len()).filter(opens).filter_map(|open| {
        let is_unit = |at: usize| {
            tokens.kind(at) == Kind::Slash
                || (tokens.is_word(at)
                    && !tokens.word(at).ends_phrase()
                    && !tokens.has(at, Tag::Clause))
        };
        let number = (0..open)
            .rev()
            .take(LONGEST_UNIT + 1)
            .find(|at| !is_unit(*at))?;
        let is_result = tokens.kind(number).is_number()
            && tokens.get(number).not_figure.is_none()
            && !tokens.get(open).tex;
        is_result.then_some(())?;
        let start = open + 1 + usize::from(tokens.kind(open + 1).is_relation());
        let formula = parse(tokens, start..tokens.len())?;
        let is_sign = tokens.before(number).kind == Kind::Minus
            && tokens.is_tight(number)
            && !tokens.is_tight(number - 1);
        let result = parse(tokens, number - usize::from(is_sign)..open)?;
        // In `3 × 5 (2 + 3)` and `5 (2 + 3) = 25` the bracket is a factor.
        let is_operand =
            |kind: Kind| kind.is_operator() || kind.starts_operand() || kind == Kind::Foreign;
        let after = tokens.kind(formula.next + 1);
        (tokens.kind(formula.next) == Kind::Close('(')
            && is_formula(tokens, &formula)
            && !is_operand(tokens.before(result.tokens.start).kind)
            && !(is_operand(after) || after.is_relation()))
        .then_some((result, formula))
    })
}

/// A dash alone makes a range or a score, and a slash or an `of` a share or a date.
fn is_formula(tokens: &Tokens, run: &Run) -> bool {
    let computes = |at: usize| match tokens.kind(at) {
        // In `(−0.8 to −0.2)` it is a sign.
        Kind::Minus if tokens.is_tight(at + 1) && !tokens.is_tight(at) => false,
        Kind::Minus => tokens.spelling(at) == "−" || tokens.get(at).tex,
        Kind::Slash => !tokens.is_tight(at),
        _ => tokens.spelling(at) != "of",
    };
    let mut joints = run.joints.iter().filter(|it| !it.tokens.is_empty());
    joints.any(|it| computes(it.tokens.start))
        || matches!(run.expr.node, Node::Binary(Op::Power, ..))
}

impl Failure<'_> {
    /// Why brackets that do not give the number before them may say something else of it.
    pub fn why_no_working(&self) -> Option<Reason> {
        let sizes = self.working.operators().all(|op| op == Op::Multiply)
            && self.working.operators().count() <= 2
            && self
                .working
                .figures()
                .all(|it| !it.has_currency() && !it.is_rate())
            && !self
                .right
                .tokens
                .clone()
                .any(|at| self.tokens.spelling(at) == "*");
        let expected = self.expected();
        let gap = (&expected - &self.result).abs();
        // `8 prints (3 × 5)` gives their size.
        let is_near = match sizes {
            true => gap.clone() * 4.into() <= expected.abs(),
            false => gap <= expected.abs().min(self.result.abs()),
        };
        // With no `=`, `4,000 (52 × 77)` claims no more digits than it needs.
        let figure = self.stated.figure()?;
        let is_round = figure.loosest_precision() < figure.precision
            && expected.round(figure.loosest_precision(), self.claim.rounding) == self.result
            && figure.value.magnitude() >= 3;
        // `Room 101 (10 × 12)`, and the added time of `minute 90 (90+3)`.
        let last = self.span.start.wrapping_sub(1);
        let is_name = sizes
            && self.tokens.word(last) == Word::Other
            && self.tokens.spelling(last).starts_with(char::is_uppercase)
            && !figure.has_currency()
            && !Self::has_words(self.stated);
        let is_repeated = self
            .working
            .figures()
            .next()
            .is_some_and(|it| it.value == self.result);
        match (is_near && !is_name && !is_repeated, is_round) {
            (false, _) => Some("other-quantity"),
            (_, true) => Some("rounded-on-purpose"),
            _ => None,
        }
    }
}
