//! The number checks on one page.

mod findings;
mod points_not_percent;
mod prose;
mod rules;
mod settings;
pub mod slips;
mod wrong_change;
mod wrong_count;
mod wrong_equation;
mod wrong_total;

use crate::diagnostic::Diagnostic;
use crate::document::Document;

pub use findings::{Findings, Place, Status, Tally};
pub use prose::Prose;
pub use settings::CheckSettings;

pub fn page(document: &Document, settings: &CheckSettings) -> (Vec<Diagnostic>, Tally) {
    let prose = Prose::read(document, settings);
    let findings = rules::run(&prose, settings);
    let mut tally = Tally::default();
    for index in 0..document.passages.len() {
        for figure in prose.figures(index) {
            tally.add(
                findings
                    .status(index, figure.digits.start)
                    .unwrap_or(Status::Unchecked),
            );
        }
    }
    let mut diagnostics = document.diagnostics.clone();
    let faults = findings.faults.into_iter();
    let faults = faults.filter(|f| {
        f.involves
            .iter()
            .all(|p| document.passages[p.0].exemption.is_none())
    });
    diagnostics.extend(faults.map(|fault| fault.diagnostic));
    (diagnostics, tally)
}
