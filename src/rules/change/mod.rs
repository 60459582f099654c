//! `wrong-change`: a direction, an amount or a percentage that does not follow from two levels.
//! `points-not-percent`: the gap between two percentages, called a percentage.
//!
//! A `sentence` becomes `phrases`, the `grammar` joins phrases into statements, `judge` does their
//! arithmetic, and `doubts` says whether one that fails has a second meaning. English only.

mod doubts;
mod factor;
mod gaps;
mod grammar;
mod judge;
mod levels;
mod parallel;
mod phrases;
mod reading;
mod report;
mod sentence;
mod statement;

use super::{Findings, Place, Status};
use crate::prose::{Prose, Text};
use report::Report;

/// A statement with no percentage has one of these.
const JOINERS: &[&str] = &[
    "from", "From", "→", "->", "ompared", "vs", "versus", "against", "sold", "closed", "crease",
    "than", "instead", "wice", "times as",
];

pub fn check(prose: &Prose, findings: &mut Findings) {
    for (index, text) in prose
        .texts
        .iter()
        .enumerate()
        .filter(|(_, it)| may_state_change(it))
    {
        let factors = factor::all(text.tokens());
        let unzipped = |it| parallel::unzip(&it).unwrap_or_else(|| vec![it]);
        for sentence in sentence::all(text, &factors).into_iter().flat_map(unzipped) {
            grammar::statements(
                &sentence,
                &phrases::read(&sentence),
                |reading, statement| {
                    let places = statement.figures().map(|it| (index, it.range.clone()));
                    let places: Vec<Place> = places.collect();
                    let fault = statement.fault(prose.rounding);
                    let doubt = match fault {
                        Some(_) => doubts::find(reading, statement),
                        None => statement.why_unproven(),
                    };
                    for place in &places {
                        match doubt {
                            Some(reason) => findings.unjudged(place.clone(), reason),
                            None => findings.judged(place.clone(), Status::Change),
                        }
                    }
                    let report = Report {
                        prose,
                        index,
                        statement,
                    };
                    if let Some(fault) = fault.filter(|_| doubt.is_none())
                        && let Some(diagnostic) = report.of(fault)
                    {
                        findings.fault(diagnostic, places, statement.grade(fault, prose.rounding));
                    }
                },
            );
        }
    }
}

/// A quick test that spares most passages the reading.
fn may_state_change(text: &Text) -> bool {
    let count = text.numerals.len();
    (count > 2 && text.figures().any(|figure| figure.is_rate()))
        || (count > 1 && JOINERS.iter().any(|it| text.as_str().contains(it)))
}
