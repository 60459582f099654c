//! `wrong-equation`: the sides of an equation, in prose or TeX, differ at the written precision.
//!
//! Tokens become runs of arithmetic (`parse`, which holds the grammar); runs that are whole sides
//! become chains (`chain`); and each relation of a chain holds (`agree`), is in doubt (`doubt`), or
//! is wrong, perhaps by a known `slip`.

mod agree;
mod chain;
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

use super::{Findings, Reason, Status};
use crate::core::Rounding;
use crate::prose::{Prose, Text};

pub use judged::Equation;

pub fn check(prose: &Prose, findings: &mut Findings) {
    for (index, text) in prose.texts.iter().enumerate() {
        let unjudged = |range, reason| findings.unjudged((index, range), reason);
        let equations = find(text, prose.rounding, unjudged);
        for equation in &equations {
            let place = (index, equation.range.clone());
            if let Some(fault) = &equation.fault {
                findings.fault(
                    report::of(prose, index, equation, fault),
                    vec![place.clone()],
                    fault.grade,
                );
            }
            findings.judged(place, Status::Equation);
        }
        findings.equations.push(equations);
    }
}

/// The equations of a passage that were read whole and judged, in order.
pub fn find(
    text: &Text,
    rounding: Rounding,
    mut unjudged: impl FnMut(Range<usize>, Reason),
) -> Vec<Equation> {
    if !may_hold_relation(text) {
        return Vec::new();
    }
    let mut judge = judge::Judge {
        tokens: text.tokens(),
        rounding,
        marked: text.passage.exemption.is_some(),
        found: Vec::new(),
        unjudged: &mut unjudged,
    };
    for chain in chain::chains(text.tokens(), |range| {
        (judge.unjudged)(range, "read-in-part")
    }) {
        judge.chain(chain);
    }
    judge.found
}

fn may_hold_relation(text: &Text) -> bool {
    let (passage, text) = (text.passage, text.as_str());
    text.contains('=')
        || (!text.is_ascii() && text.contains(['≈', '≃', '≅', '＝']))
        || (!passage.maths.is_empty() && (text.contains("\\approx") || text.contains("\\simeq")))
}
