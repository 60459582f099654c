//! The table of rules. A new rule is a file and a row.

use serde::Deserialize;

use super::findings::Findings;
use crate::diagnostic::Code;
use crate::prose::Prose;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Warn,
    #[default]
    Error,
}

/// A rule, and the default level of each code that it reports.
pub type Rule = (fn(&Prose, &mut Findings), &'static [(Code, Level)]);

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    (super::equation::check, &[(Code::WrongEquation, Level::Error)]),
    (super::conversion::check, &[(Code::WrongConversion, Level::Error)]),
    (super::share::check, &[(Code::WrongShare, Level::Error)]),
    (super::change::check, &[(Code::WrongChange, Level::Error), (Code::PointsNotPercent, Level::Warn)]),
    (super::total::check, &[(Code::WrongTotal, Level::Error)]),
    (super::column::check, &[(Code::WrongColumn, Level::Error)]),
    (super::count::check, &[(Code::WrongCount, Level::Warn)]),
];

/// Errors that no rule reports, and that `[check.rules]` may lower all the same.
pub const LOWERABLE: [Code; 2] = [Code::BrokenLink, Code::BadMath];

pub fn codes() -> impl Iterator<Item = (Code, Level)> {
    let own = RULES.iter().flat_map(|(_, codes)| codes.iter().copied());
    own.chain(LOWERABLE.map(|code| (code, Level::Error)))
}
