//! From a chain of sides to the equations in it that can be judged.

use std::ops::Range;

use super::agree::{Claim, is_plain_number};
use super::chain::relation_before;
use super::expr::Reading;
use super::failure::Failure;
use super::judged::{Equation, Fault, Side};
use super::parse::{Run, parse};
use super::{doubt, slip};
use crate::core::Rounding;
use crate::prose::{Kind, Text, Tokens, why_not_asserted};
use crate::rules::{Grade, Reason, slips};

/// How many loose joints of a side are tried, and how many earlier sides.
const TRIES: usize = 3;

pub struct Judge<'a> {
    tokens: &'a Tokens,
    rounding: Rounding,
    /// Whether the author has marked the passage, and so wants even a disowned equation judged.
    marked: bool,
    is_code: bool,
    pub found: Vec<Equation>,
    unjudged: &'a mut dyn FnMut(Range<usize>, Reason),
}

/// The sides that have been judged so far, and the first fault among them.
#[derive(Default)]
struct Judged {
    runs: Vec<Run>,
    fault: Option<Fault>,
}

impl<'t> Judge<'t> {
    pub fn new(
        text: &'t Text,
        rounding: Rounding,
        is_code: bool,
        unjudged: &'t mut dyn FnMut(Range<usize>, Reason),
    ) -> Self {
        Self {
            tokens: text.tokens(),
            rounding,
            marked: text.passage.exemption.is_some(),
            is_code,
            found: Vec::new(),
            unjudged,
        }
    }

    /// A relation that cannot be judged parts a chain in two.
    pub fn chain(&mut self, chain: Vec<Run>) {
        let mut judged = Judged::default();
        for right in chain {
            if let Some(left) = judged.runs.last().map(|left| left.tokens.start) {
                let Err(reason) = self.extend(&mut judged, &right) else {
                    continue;
                };
                (self.unjudged)(self.tokens.bytes(left..right.tokens.end), reason);
                self.found
                    .extend(self.equation(std::mem::take(&mut judged)));
            }
            judged.runs.push(right);
        }
        self.found.extend(self.equation(judged));
    }

    fn claim<'a>(&self, left: &'a Run, right: &'a Run) -> Claim<'a> {
        let relation = relation_before(self.tokens, right.tokens.start);
        Claim {
            left: &left.expr,
            right: &right.expr,
            approximate: relation.is_some_and(|at| self.tokens.kind(at) == Kind::Approx),
            rounding: self.rounding,
        }
    }

    /// Adds a side, if the relation before it can be judged.
    fn extend(&self, judged: &mut Judged, right: &Run) -> Result<(), Reason> {
        let left = &judged.runs[judged.runs.len() - 1];
        let is_first = judged.runs.len() == 1;
        let are_numbers = is_plain_number(&left.expr) && is_plain_number(&right.expr);
        if is_first && are_numbers {
            return Err("definition");
        }
        right.expr.value(Reading::Exact).ok_or("no-value")?;
        // A step may be rounded, so its result may follow from an earlier side instead.
        let earlier = judged.runs.iter().rev().take(TRIES);
        let mut earlier = earlier.enumerate().filter(|(back, run)| {
            *back == 0
                || !is_plain_number(&run.expr)
                    && (judged.fault.is_some() || self.claim(run, left).holds())
        });
        if earlier.any(|(_, run)| self.claim(run, right).holds()) {
            judged.runs.push(right.clone());
            return Ok(());
        }
        if let Some((tail, head)) = self.holding_parts(left, right, is_first) {
            if is_first {
                judged.runs[0] = tail;
            }
            let goes_on = self.tokens.kind(right.next).is_relation();
            judged.runs.push(if goes_on { right.clone() } else { head });
            return Ok(());
        }
        let failure = Failure::new(self.tokens, self.claim(left, right), left, right, is_first);
        let failure = failure.ok_or("no-value")?;
        let disowned = why_not_asserted(self.tokens, failure.span.clone()).filter(|_| !self.marked);
        let in_a_program = || self.is_code.then(|| failure.why_a_program())?;
        if let Some(reason) = disowned
            .or_else(in_a_program)
            .or_else(|| doubt::find(&failure))
        {
            return Err(reason);
        }
        let (left, right_index) = (judged.runs.len() - 1, judged.runs.len());
        let (working, stated) = match failure.claim.is_reversed() && is_first {
            true => (right_index, left),
            false => (left, right_index),
        };
        let slip = match failure.converted() {
            Some(_) => failure
                .claim
                .holds_bare()
                .then_some(slip::Slip::Unconverted),
            None => slip::find(&failure),
        };
        let expected = match stated == right_index && failure.claim.is_reversed() {
            true => failure.result.clone(),
            false => failure.expected(),
        };
        let figure = if stated == right_index {
            right
        } else {
            &judged.runs[stated]
        }
        .expr
        .figure();
        let grade = figure.map_or(Grade::Plain, |it| {
            slips::grade(it, &expected, self.rounding)
        });
        // A result that is only cut off must not hide a worse one.
        judged
            .fault
            .take_if(|it| it.grade == Grade::CutOff && grade != Grade::CutOff);
        judged.fault.get_or_insert(Fault {
            working,
            stated,
            expected,
            slip,
            grade,
        });
        judged.runs.push(right.clone());
        Ok(())
    }

    /// An end of the left side and a start of the right one that are equal, where a joint may be
    /// punctuation, or where the chain is a running one: `2 + 3 = 5 + 4 = 9`.
    fn holding_parts(&self, left: &Run, right: &Run, is_first: bool) -> Option<(Run, Run)> {
        let tokens = self.tokens;
        let is_dash = |at: usize| tokens.kind(at) == Kind::Minus && !tokens.is_tight(at);
        let cuts = left
            .joints
            .iter()
            .enumerate()
            .rev()
            .filter(|(index, joint)| {
                let at = joint.tokens.start;
                let follows_name = !is_first
                    || tokens.before(left.tokens.start).kind == Kind::Word
                        && is_capitalised(tokens.spelling(left.tokens.start - 1));
                joint.loose || (*index == 0 && follows_name && is_dash(at))
            });
        let starts = cuts
            .take(TRIES)
            .flat_map(|(_, joint)| [joint.tokens.end, joint.tokens.start]);
        let tails = starts.filter_map(|start| parse(tokens, start..left.next));
        let tails = tails.filter(|tail| tail.next == left.next && !is_plain_number(&tail.expr));
        let goes_on = tokens.kind(right.next).is_relation();
        let cuts = right
            .joints
            .iter()
            .enumerate()
            .filter(|(index, joint)| joint.loose || (*index == 0 && goes_on));
        let heads = cuts
            .take(TRIES)
            .filter_map(|(_, joint)| parse(tokens, right.tokens.start..joint.tokens.start));
        let heads: Vec<Run> = heads.chain([right.clone()]).collect();
        std::iter::once(left.clone()).chain(tails).find_map(|tail| {
            let computes = |head: &Run| {
                !is_plain_number(&tail.expr) || !is_plain_number(&head.expr) || !is_first
            };
            let head = heads
                .iter()
                .find(|head| computes(head) && self.claim(&tail, head).holds())?;
            Some((tail, head.clone()))
        })
    }

    /// With the last unit of a working, which a relation bounds, and without that of a number.
    fn range(&self, run: &Run) -> Range<usize> {
        let is_bounded = self.tokens.kind(run.next).is_relation() && run.expr.figure().is_none();
        self.tokens
            .bytes(run.tokens.start..if is_bounded { run.next } else { run.tokens.end })
    }

    fn equation(&self, judged: Judged) -> Option<Equation> {
        let [first, .., last] = &judged.runs[..] else {
            return None;
        };
        let side = |run: &Run| {
            Some(Side {
                range: self.range(run),
                computes: !is_plain_number(&run.expr),
                value: run.expr.value(Reading::Exact)?,
                figure: run.expr.figure().cloned(),
            })
        };
        Some(Equation {
            range: self.range(first).start..self.range(last).end,
            sides: judged.runs.iter().map(side).collect::<Option<_>>()?,
            holds: judged.fault.is_none(),
            fault: judged.fault,
        })
    }
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}
