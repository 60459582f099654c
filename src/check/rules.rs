//! The table of checks that need no markup. A new rule is a file and a row.

use super::settings::Level;
use super::{CheckSettings, Findings, Prose};
use crate::diagnostic::{Code, Severity};

pub(super) struct Rule {
    pub code: Code,
    pub default: Level,
    pub check: fn(&Prose, &mut Findings),
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: Code::WrongEquation,
        default: Level::Error,
        check: super::wrong_equation::check,
    },
    Rule {
        code: Code::WrongChange,
        default: Level::Error,
        check: super::wrong_change::check,
    },
    Rule {
        code: Code::WrongTotal,
        default: Level::Error,
        check: super::wrong_total::check,
    },
    Rule {
        code: Code::PointsNotPercent,
        default: Level::Warn,
        check: super::points_not_percent::check,
    },
    Rule {
        code: Code::WrongCount,
        default: Level::Warn,
        check: super::wrong_count::check,
    },
];

pub(super) fn run(prose: &Prose, settings: &CheckSettings) -> Findings {
    let mut findings = Findings::default();
    for rule in RULES {
        let severity = match settings.level(rule) {
            Level::Error => Severity::Error,
            Level::Warn => Severity::Warning,
            // A block that is wrong on purpose must still be found to be.
            Level::Off if prose.document.exemptions.iter().any(|it| it.must_be_wrong) => {
                Severity::Warning
            }
            Level::Off => continue,
        };
        let known = findings.faults.len();
        (rule.check)(prose, &mut findings);
        for fault in &mut findings.faults[known..] {
            fault.diagnostic.severity = severity;
        }
    }
    findings.sort();
    findings
}
