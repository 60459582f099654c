//! Running the rules, each over some pages before the next.

use std::iter::zip;

use super::table::RULES;
use super::{CheckSettings, Findings, Grade, macros};
use crate::prose::Prose;

/// A rule that is off verifies nothing, but still runs: a block that is wrong on purpose must be
/// found to be.
pub fn run<'a>(
    pages: impl Iterator<Item = (&'a CheckSettings, &'a Prose<'a>)> + Clone,
) -> Vec<Findings> {
    let mut all: Vec<_> = pages.clone().map(|_| Findings::default()).collect();
    for (check, codes) in RULES {
        for ((settings, prose), findings) in zip(pages.clone(), &mut all) {
            let known = findings.verified.len();
            check(prose, findings);
            if settings.severity(codes[0].0, Grade::Plain).is_none() {
                for (place, _) in findings.verified.split_off(known) {
                    findings.unjudged(place, "rule-off");
                }
            }
        }
    }
    for ((settings, prose), findings) in zip(pages, &mut all) {
        macros::unverify(prose, &settings.macros, findings);
        findings.verified.sort();
        findings.reasons.sort();
    }
    all
}
