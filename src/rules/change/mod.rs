//! `wrong-change`: a direction, an amount or a percentage that does not follow from two levels.
//! `points-not-percent`: the gap between two percentages, called a percentage.
//!
//! A `sentence` becomes `phrases`, the `grammar` joins phrases into statements (or else `any_order`
//! does), `judge` does their arithmetic, and `doubts` says whether one that fails has a second
//! meaning. English only.

mod any_order;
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
mod roles;
mod sentence;
mod split;
mod statement;

use super::{Findings, Place, Reason, Status};
use crate::prose::{Prose, Text};
use reading::Reading;
use report::Report;
use sentence::Sentence;
use statement::Statement;

/// A statement with no percentage has one of these.
const JOINERS: &[&str] = &[
    "from", "From", "→", "->", "ompared", "vs", "versus", "against", "sold", "closed", "crease",
    "than", "instead", "wice", "times as",
];

pub fn check(prose: &Prose, findings: &mut Findings) {
    let texts = prose.texts.iter().enumerate();
    for (index, text) in texts.filter(|(_, it)| may_state_change(it)) {
        let factors = factor::all(text.tokens());
        let unzipped = |it| parallel::unzip(&it).unwrap_or_else(|| vec![it]);
        for sentence in split::sentences(text, &factors)
            .into_iter()
            .flat_map(unzipped)
        {
            check_sentence(prose, index, &sentence, findings);
        }
    }
}

fn check_sentence(prose: &Prose, index: usize, sentence: &Sentence, findings: &mut Findings) {
    let (phrases, known) = (phrases::read(sentence), findings.faults.len());
    // Where the percentages that were judged start.
    let mut judged = Vec::new();
    grammar::statements(sentence, &phrases, |reading, statement| {
        match settle(prose, index, reading, statement, findings) {
            Ok(()) => judged.extend(statement.percent.iter().map(|it| it.figure.range.start)),
            Err((reason, places)) => {
                (places.into_iter()).for_each(|it| findings.unjudged(it, reason))
            }
        }
    });
    for (at, phrase) in phrases.iter().enumerate() {
        let mut sizes = phrase.change().into_iter().flat_map(|it| &it.sizes);
        if sizes.any(|it| grammar::is_percent(it) && !judged.contains(&it.figure.range.start))
            && findings.faults.len() == known
            && let Some((reading, statement)) = &any_order::read(sentence, &phrases, at)
        {
            // The grammar has given any reason for silence already.
            _ = settle(prose, index, reading, statement, findings);
        }
    }
}

/// Records that a statement holds or fails, or else gives the reason why its figures are unjudged.
fn settle(
    prose: &Prose,
    index: usize,
    reading: &Reading,
    statement: &Statement,
    findings: &mut Findings,
) -> Result<(), (Reason, Vec<Place>)> {
    let (rounding, report) = (
        prose.rounding,
        Report {
            prose,
            index,
            statement,
        },
    );
    let places = statement.figures().map(|it| (index, it.range.clone()));
    let places: Vec<Place> = places.collect();
    let fault = statement.fault(rounding);
    let doubt = match fault {
        Some(_) => doubts::find(reading, statement),
        None => statement.why_unproven(),
    };
    if let Some(reason) = doubt {
        return Err((reason, places));
    }
    (places.iter()).for_each(|place| findings.judged(place.clone(), Status::Change));
    if let Some(fault) = fault
        && let Some(diagnostic) = report.of(fault)
    {
        findings.fault(diagnostic, places, statement.grade(fault, rounding));
    }
    Ok(())
}

/// A quick test that spares most passages the reading.
fn may_state_change(text: &Text) -> bool {
    let count = text.numerals.len();
    (count > 2 && text.figures().any(|figure| figure.is_rate()))
        || (count > 1 && JOINERS.iter().any(|it| text.as_str().contains(it)))
}
