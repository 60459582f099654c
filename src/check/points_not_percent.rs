//! `points-not-percent`: the gap between two percentages, called a percentage.

use super::wrong_change::{record, shown, written_like};
use super::{Findings, Prose};
use crate::change::{self, Fault, Statement, Verdict};
use crate::diagnostic::{Code, Diagnostic};

pub(super) fn check(prose: &Prose, findings: &mut Findings) {
    for (index, passage) in prose.document.passages.iter().enumerate() {
        // The change and at least one of the levels have a percent sign.
        let rates = prose.figures(index).filter(|figure| figure.is_rate());
        if rates.count() < 2 || !change::may_start_from(&passage.text) {
            continue;
        }
        for statement in change::statements(passage, &prose.numerals[index]) {
            if statement.old.figure.is_rate()
                && statement.verdict(prose.rounding) == Verdict::Fails(Fault::Points)
            {
                record(
                    findings,
                    index,
                    &statement,
                    report(prose, index, &statement),
                );
            }
        }
    }
}

fn report(prose: &Prose, index: usize, statement: &Statement) -> Option<Diagnostic> {
    let claim = &statement.percent.as_ref()?.figure;
    let (old, new) = (&statement.old.figure, &statement.new.figure);
    let relative = statement.difference().checked_div(&old.value)?;
    let digits = &prose.document.passages[index].text[claim.range.start..claim.digits.end];
    let plural = if digits == "1" { "" } else { "s" };
    let expected = format!("{digits} percentage point{plural}");
    let (old, new, found) = (shown(old), shown(new), shown(claim));
    let message = format!("from {old} to {new} is {expected}, not {found}");
    let span = prose.span(index, claim.range.clone());
    let relative = written_like(claim, &relative, prose.rounding);
    Some(
        Diagnostic::warning(Code::PointsNotPercent, span, message)
            .label(format!("should be {expected}"))
            .help(format!(
                "as a percentage of {old}, the change is {relative}"
            ))
            .found(found)
            .expected(expected),
    )
}
