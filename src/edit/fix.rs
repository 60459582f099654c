//! Rewriting stale pins, and following them into the equations of their scope.

use std::ops::Range;
use std::sync::Arc;

use super::{Checks, Plan, apply, in_order, shifted};
use crate::check::Checked;
use crate::core::{Number, Rounding, Value};
use crate::diagnostic::Code;
use crate::document::Document;
use crate::figure::Figure;
use crate::pins::{Claim, Stated, Statement};
use crate::rules::Status;
use crate::rules::equation;
use crate::source::{Edit, Source};

/// How many ways of carrying figures into one equation are tried. Each try checks the page once,
/// for all of its equations together.
const MOST_TRIES: usize = 32;

/// An equation, as bytes of the source, and the edits that each of its figures could take.
struct Options {
    place: Range<usize>,
    figures: Vec<Vec<Option<Edit>>>,
}

pub fn fix(source: &Arc<Source>, checks: Checks) -> Plan {
    let rounding = checks.settings.rounding;
    let (mut plan, mut open) = checks.inspect(source, |document, checked| {
        let (plan, changes) = rewrite_pins(document, checked, rounding);
        (
            plan,
            equation_options(document, checked, &changes, rounding),
        )
    });
    let mut kept = Vec::new();
    for attempt in 0..MOST_TRIES {
        let tried: Vec<(Options, Vec<Edit>)> = open
            .into_iter()
            .filter_map(|it| it.choice(attempt).map(|edits| (it, edits)))
            .collect();
        if tried.is_empty() {
            break;
        }
        let edits = in_order(
            plan.edits
                .iter()
                .chain(tried.iter().flat_map(|(_, edits)| edits))
                .cloned()
                .collect(),
        );
        let (faults, shift) = (
            checks.inspect(&apply(source, &edits), fault_offsets),
            shifted(&edits),
        );
        open = Vec::new();
        for (options, edits) in tried {
            let next_fault =
                faults.get(faults.partition_point(|at| *at < shift(options.place.start)));
            match next_fault.is_some_and(|at| *at < shift(options.place.end)) {
                true => open.push(options),
                false => kept.extend(edits),
            }
        }
    }
    plan.edits.extend(kept);
    plan.edits = in_order(plan.edits);
    plan
}

/// Where each wrong equation, stale pin and unmatched figure starts, in order.
fn fault_offsets(document: &Document, checked: &Checked) -> Vec<usize> {
    let is_misfit = |code| matches!(code, Code::UnmatchedFigure | Code::StaleFigure);
    let misfits = checked
        .diagnostics
        .iter()
        .filter(|fault| is_misfit(fault.code));
    let mut offsets: Vec<usize> = misfits.map(|fault| fault.span.range.start).collect();
    for (passage, equations) in document.passages.iter().zip(&checked.equations) {
        offsets.extend(
            equations
                .iter()
                .filter(|it| !it.holds)
                .map(|it| passage.source_range(it.range.clone()).start),
        );
    }
    offsets.sort_unstable();
    offsets
}

/// What a rewritten pin said, and its value now.
struct Change<'a> {
    scope: Option<usize>,
    old: &'a Figure,
    claim: &'a Claim,
}

fn rewrite_pins<'a>(
    document: &Document,
    checked: &'a Checked,
    rounding: Rounding,
) -> (Plan, Vec<Change<'a>>) {
    let (mut plan, mut changes) = (Plan::default(), Vec::new());
    for claim in checked.claims.iter().filter(|claim| !claim.holds) {
        let passage = checked.passage(document, claim.passage);
        if passage.exemption.is_some() {
            continue;
        }
        let edit = claim
            .rewrite(&passage.text, rounding)
            .and_then(|(range, new)| {
                passage
                    .edit(&document.source.text, range, &new)
                    .ok_or("markup stands between its digits")
            });
        match (edit, &claim.statement) {
            (Ok(edit), statement) => {
                plan.edits.push(edit);
                if let Statement::Number(stated) = statement {
                    changes.push(Change {
                        scope: passage.scope,
                        old: &stated.figure,
                        claim,
                    });
                }
            }
            (Err(why), _) => {
                let span = document.source.span(passage.source_range(claim.range()));
                plan.left
                    .push((span, format!("{}: {why}", &passage.text[claim.range()])));
            }
        }
    }
    changes.sort_by_cached_key(|change| (change.scope, change.old.value.abs()));
    (plan, changes)
}

fn equation_options(
    document: &Document,
    checked: &Checked,
    changes: &[Change],
    rounding: Rounding,
) -> Vec<Options> {
    let mut all = Vec::new();
    for (index, passage) in document
        .passages
        .iter()
        .enumerate()
        .filter(|(_, it)| it.scope.is_some() && it.exemption.is_none())
    {
        for equation::Equation { range, .. } in checked.equations[index]
            .iter()
            .filter(|_| !changes.is_empty())
        {
            let first = checked.figures.partition_point(|seen| {
                (seen.passage, seen.figure.range.end) <= (index, range.start)
            });
            let own = checked.figures[first..]
                .iter()
                .take_while(|seen| seen.passage == index && seen.figure.range.start < range.end);
            let edits_of = |figure: &Figure| {
                let rewritten = successors(figure, passage.scope, changes)
                    .into_iter()
                    .filter_map(|claim| {
                        let (range, new) = claim.rewrite(&passage.text, rounding).ok()?;
                        passage.edit(&document.source.text, range, &new)
                    });
                let mut edits: Vec<Option<Edit>> = rewritten.map(Some).chain([None]).collect();
                edits.dedup();
                edits
            };
            let figures = own
                .filter(|seen| seen.status != Status::Literal)
                .flat_map(|seen| seen.figure.parts(&passage.text, document.locale));
            let figures: Vec<_> = figures
                .map(|figure| edits_of(&figure))
                .filter(|edits| edits.len() > 1)
                .collect();
            all.extend((!figures.is_empty()).then(|| Options {
                place: passage.source_range(range.clone()),
                figures,
            }));
        }
    }
    all
}

/// What an equation's figure would claim if it followed a pin that said the same: as that very
/// figure, or as 1 plus or minus that rate.
fn successors(figure: &Figure, scope: Option<usize>, changes: &[Change]) -> Vec<Claim> {
    let saying = |size: Number| {
        let first = changes.partition_point(|change| {
            (change.scope, change.old.value.abs()) < (scope, size.clone())
        });
        changes[first..]
            .iter()
            .take_while(move |change| change.scope == scope && change.old.value.abs() == size)
            .take(MOST_TRIES)
    };
    let claim = |change: &Change, number: Number| Claim {
        statement: Statement::Number(Stated::bare(figure.clone())),
        value: Value::from(number),
        ..change.claim.clone()
    };
    let size_now = |change: &Change| {
        change
            .claim
            .value
            .as_number()
            .map(Number::abs)
            .unwrap_or_default()
    };
    let signed = |size: Number, like: &Number| if like.is_negative() { -size } else { size };
    let gap = &figure.value - &Number::ONE;
    let same = saying(figure.value.abs())
        .map(|change| claim(change, signed(size_now(change), &figure.value)));
    let factors = saying(gap.abs()).filter(|change| change.old.is_rate());
    same.chain(factors.map(|change| claim(change, Number::ONE + signed(size_now(change), &gap))))
        .collect()
}

impl Options {
    /// The nth way to choose, starting with every figure carried. Nothing once they run out.
    fn choice(&self, mut attempt: usize) -> Option<Vec<Edit>> {
        let mut chosen = Vec::new();
        // The last figure varies first: it is the likeliest to be a constant, as in `× 100`.
        for edits in self.figures.iter().rev() {
            chosen.extend(edits[attempt % edits.len()].clone());
            attempt /= edits.len();
        }
        (attempt == 0 && !chosen.is_empty()).then_some(chosen)
    }
}
