//! The `[check]` table of `addsup.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{Deserializer, Error};

use super::findings::Grade;
use super::table::{LOWERABLE, Level, codes};
use crate::core::Rounding;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::examples::Arithmetic;
use crate::prose::Ignored;

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CheckSettings {
    pub strict: bool,
    pub rounding: Rounding,
    /// Whether values have units.
    pub units: bool,
    /// Phrases whose digits are not figures.
    pub ignore: Ignored,
    /// Files, folders and globs of Markdown that another tool publishes.
    pub pages: Vec<toml::Spanned<String>>,
    /// In place of `strict`, for those pages.
    pub strict_pages: Option<bool>,
    rules: BTreeMap<RuleName, Level>,
    /// The most that a result which is only cut off may be.
    cut_off: Level,
    /// The names under `[macros]`.
    #[serde(skip)]
    pub macros: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RuleName(Code);

impl<'de> Deserialize<'de> for RuleName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let rule = codes().find(|(code, _)| code.name() == name);
        rule.map(|(code, _)| Self(code)).ok_or_else(|| {
            let names: Vec<_> = codes().map(|(code, _)| code.name()).collect();
            D::Error::custom(format!(
                "there is no rule `{name}`; the rules are {}",
                names.join(", ")
            ))
        })
    }
}

impl CheckSettings {
    pub fn arithmetic(&self) -> Arithmetic {
        Arithmetic {
            rounding: self.rounding,
            units: self.units,
        }
    }

    /// How a fault of this kind is shown, if at all.
    pub fn severity(&self, code: Code, grade: Grade) -> Option<Severity> {
        let default = || match grade {
            Grade::Inferred | Grade::InferredCutOff => Some(Level::Warn),
            _ => Some(codes().find(|(own, _)| *own == code)?.1),
        };
        let level = self.rules.get(&RuleName(code)).copied().or_else(default);
        let most = match grade.is_cut_off() {
            true => self.cut_off,
            false => Level::Error,
        };
        match level.unwrap_or_default().min(most) {
            Level::Off => None,
            Level::Warn => Some(Severity::Warning),
            Level::Error => Some(Severity::Error),
        }
    }

    /// Gives a fault of a link or of math the level that is set for it, and says whether to show it.
    pub fn lower(&self, fault: &mut Diagnostic) -> bool {
        if !LOWERABLE.contains(&fault.code) {
            return true;
        }
        let severity = self.severity(fault.code, Grade::Plain);
        fault.severity = severity
            .filter(|_| fault.is_error())
            .unwrap_or(Severity::Warning);
        severity.is_some()
    }
}
