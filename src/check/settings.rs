//! The `[check]` table of `addsup.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{Deserializer, Error};
use unicode_normalization::UnicodeNormalization;

use super::rules::{RULES, Rule};
use crate::core::Rounding;
use crate::diagnostic::Code;

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CheckSettings {
    pub strict: bool,
    pub rounding: Rounding,
    /// Phrases whose digits are not figures.
    #[serde(deserialize_with = "composed_phrases")]
    pub ignore: Vec<String>,
    rules: BTreeMap<RuleName, Level>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Error,
    Warn,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RuleName(Code);

impl<'de> Deserialize<'de> for RuleName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let rule = RULES.iter().find(|rule| rule.code.name() == name);
        rule.map(|rule| Self(rule.code)).ok_or_else(|| {
            let names: Vec<_> = RULES.iter().map(|rule| rule.code.name()).collect();
            D::Error::custom(format!(
                "there is no rule `{name}`; the rules are {}",
                names.join(", ")
            ))
        })
    }
}

/// With accents composed, as they are in a passage.
fn composed_phrases<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let phrases = Vec::<String>::deserialize(deserializer)?;
    Ok(phrases.iter().map(|it| it.nfc().collect()).collect())
}

impl CheckSettings {
    /// Whether a fault of this kind is shown at all.
    pub(super) fn reports(&self, code: Code) -> bool {
        self.rules.get(&RuleName(code)) != Some(&Level::Off)
    }

    /// Whether a rule's faults fail the build.
    pub(super) fn refuses(&self, code: Code) -> bool {
        RULES
            .iter()
            .any(|rule| rule.code == code && self.level(rule) == Level::Error)
    }

    pub(super) fn level(&self, rule: &Rule) -> Level {
        self.rules
            .get(&RuleName(rule.code))
            .copied()
            .unwrap_or(rule.default)
    }
}
