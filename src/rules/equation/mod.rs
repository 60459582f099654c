//! `wrong-equation`: the sides of an equation, in prose or TeX, differ at the written precision.
//!
//! Tokens become runs of arithmetic (`parse`, which holds the grammar); runs that are whole sides
//! become chains (`chain`); and each relation of a chain holds (`agree`), is in doubt (`doubt`), or
//! is wrong, perhaps by a known `slip`. A formula that is `bracketed` after its result, and inline
//! `code`, are judged in the same way.

mod agree;
mod bracketed;
mod chain;
mod code;
mod doubt;
mod expr;
mod failure;
mod judge;
mod judged;
mod operand;
mod parse;
mod report;
mod slip;
mod units;

use std::ops::Range;

use super::rounded::shows_values;
use super::{Findings, Reason, Status};
use crate::core::Rounding;
use crate::figure::Figure;
use crate::figure::text::BARRIER;
use crate::prose::{Prose, Text};
use expr::Reading;
use judge::Judge;

pub use judged::Equation;

pub fn check(prose: &Prose, findings: &mut Findings) {
    let code = code::spans(prose.document);
    findings.equations.reserve(prose.texts.len());
    for (index, text) in prose.texts.iter().enumerate() {
        let mut unjudged = |range, reason| findings.unjudged((index, range), reason);
        let equations = find(text, prose.rounding, &mut unjudged);
        let workings = workings(text, prose.rounding, false, &mut unjudged);
        for equation in equations.iter().chain(&workings) {
            let place = (index, equation.range.clone());
            if let Some(fault) = &equation.fault {
                let diagnostic = report::of(prose, text, equation, fault);
                findings.fault(diagnostic, vec![place.clone()], fault.grade);
            }
            findings.judged(place, Status::Equation);
        }
        findings.equations.push(equations);
        if !code.is_empty() && text.as_str().contains(BARRIER) {
            check_code(prose, index, &code, findings);
        }
    }
}

/// Code holds no figures, so it is only ever reported, and verifies nothing.
fn check_code(prose: &Prose, index: usize, code: &[code::Span], findings: &mut Findings) {
    let own = &prose.texts[index];
    let (passage, places) = own.passage.with_code(|at| {
        let span = &code[code.binary_search_by_key(&at, |it| it.start).ok()?];
        Some((span.text, span.source.clone()))
    });
    if places.is_empty() {
        return;
    }
    let text = Text::read(&passage, own.locale, &Default::default());
    let is_code = |range: &Range<usize>| {
        let place = places.get(places.partition_point(|it| it.end <= range.start));
        place.is_some_and(|it| it.start <= range.start && range.end <= it.end)
    };
    let equations = chains(&text, prose.rounding, true, &mut |_, _| {}).into_iter();
    let workings = workings(&text, prose.rounding, true, &mut |_, _| {}).into_iter();
    let equations = equations.filter(|it| is_code(&it.range));
    for equation in equations.chain(workings.filter(|it| is_code(&it.sides[1].range))) {
        if let Some(fault) = &equation.fault {
            let diagnostic = report::of(prose, &text, &equation, fault);
            findings.fault(diagnostic, vec![(index, 0..0)], fault.grade);
        }
    }
}

type Unjudged<'a> = &'a mut dyn FnMut(Range<usize>, Reason);

/// The equations of a passage that were read whole and judged, in order.
pub fn find(
    text: &Text,
    rounding: Rounding,
    mut unjudged: impl FnMut(Range<usize>, Reason),
) -> Vec<Equation> {
    chains(text, rounding, false, &mut unjudged)
}

fn chains(text: &Text, rounding: Rounding, is_code: bool, unjudged: Unjudged) -> Vec<Equation> {
    if text.numerals.is_empty() || !may_hold_relation(text) {
        return Vec::new();
    }
    let chains = chain::chains(text.tokens(), |range| unjudged(range, "read-in-part"));
    let mut judge = Judge::new(text, rounding, is_code, unjudged);
    chains.into_iter().for_each(|chain| judge.chain(chain));
    judge.found
}

/// Its results that a formula in brackets follows.
fn workings(text: &Text, rounding: Rounding, is_code: bool, unjudged: Unjudged) -> Vec<Equation> {
    let opens_formula = |figure: &Figure| {
        let before = text.as_str()[..figure.range.start].trim_end_matches([' ', '=', '≈', BARRIER]);
        before.ends_with('(')
    };
    if text.numerals.len() < 2 || !text.figures().any(opens_formula) {
        return Vec::new();
    }
    let mut judge = Judge::new(text, rounding, is_code, unjudged);
    for (result, formula) in bracketed::pairs(text.tokens()) {
        let is_rough = || {
            let values = formula
                .expr
                .interval(Reading::Loose)
                .zip(result.expr.interval(Reading::Loose));
            values.is_some_and(|(a, b)| a.meet(&b).is_some())
        };
        if !(shows_values(text) && is_rough()) {
            judge.chain(vec![result, formula]);
        }
    }
    judge.found
}

fn may_hold_relation(text: &Text) -> bool {
    let (passage, text) = (text.passage, text.as_str());
    memchr::memchr(b'=', text.as_bytes()).is_some()
        || (!text.is_ascii() && text.contains(['≈', '≃', '≅', '＝']))
        || (!passage.maths.is_empty() && (text.contains("\\approx") || text.contains("\\simeq")))
}
