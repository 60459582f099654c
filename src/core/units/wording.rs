//! Writing a unit: beside digits, alone, and in a message.

use std::fmt;

use super::dimension::WHOLE;
use super::measure::{Level, Measure};
use super::row::{Factor, Translate};
use crate::core::{Fault, FormulaError, Number};

pub const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

impl Measure {
    /// What stands before a figure's digits, and after them. `is_one` picks the singular.
    pub fn affixes(&self, is_one: bool, translate: Translate) -> (&'static str, String) {
        let (above, below) = (self.above(is_one, translate), self.below(translate));
        match self.factors() {
            [(row, WHOLE), rest @ ..] if row.leads && rest.iter().all(|it| it.1 < 0) => {
                (&row.shown, below)
            }
            [(row, WHOLE), ..] if row.shown == "°" => ("", above + &below),
            [(_, 1..), ..] => ("", format!("\u{A0}{above}{below}")),
            _ => ("", below),
        }
    }

    /// Digits in this unit: `$80`, `−$4`, `25 m/s`.
    pub fn attach(&self, digits: &str) -> String {
        if self.is_bare() {
            return digits.into();
        }
        let size = digits.trim_start_matches(['≈', ' ', '−', '-', '+']);
        let (before, after) = self.affixes(size == "1", &|_, _| None);
        let sign = &digits[..digits.len() - size.len()];
        // $1.80, and not $1.8.
        let is_cut = !before.is_empty() && size.split_once('.').is_some_and(|it| it.1.len() == 1);
        let size = if is_cut {
            format!("{size}0")
        } else {
            size.into()
        };
        format!("{sign}{before}{size}{}", after.replace('\u{A0}', " "))
    }

    fn above(&self, is_one: bool, translate: Translate) -> String {
        let above: Vec<_> = self.factors().iter().filter(|it| it.1 > 0).collect();
        let write = |(row, power): &&Factor| {
            with_power(row.name(is_one || above.len() > 1, translate), *power)
        };
        above.iter().map(write).collect::<Vec<_>>().join("·")
    }

    fn below(&self, translate: Translate) -> String {
        let below = self.factors().iter().filter(|it| it.1 < 0);
        let below: Vec<_> = below
            .map(|(row, power)| with_power(row.name(true, translate), -power))
            .collect();
        let units = match &below[..] {
            [_, _, ..] => format!("({})", below.join("·")),
            _ => below.concat(),
        };
        match (self.per(), units.is_empty()) {
            (per, true) if per == Number::ONE => String::new(),
            (per, false) if per == Number::ONE => format!("/{units}"),
            (per, _) => format!("/{per}\u{A0}{units}").trim_end().into(),
        }
    }

    /// `in km (a length)`, to follow "is".
    pub fn described(&self) -> String {
        match (self.kind(), self.level()) {
            _ if self.is_bare() => "a number with no unit".into(),
            // Litres per kilometre are an area only to a physicist.
            (Some("an area"), _) if self.factors().len() > 1 => format!("in {self}"),
            (_, Level::Difference) if self.is_temperature() => {
                format!("in {self} (a difference of temperatures)")
            }
            (Some(kind), _) => format!("in {self} ({kind})"),
            (None, _) => format!("in {self}"),
        }
    }

    /// What would make two units fit, where their kinds are often confused.
    pub fn advice_beside(&self, other: &Self) -> Option<String> {
        let (own, others) = (self.dimension(), other.dimension());
        let has_calendar = |it: &Self| it.dimension().power_of("calendar") != 0;
        let time =
            |it: &Self| it.dimension().power_of("calendar") + it.dimension().power_of("time");
        if own.is_money() && others.is_money() {
            Some(format!(
                "each currency is a kind of its own; multiply by a rate, such as \"1.1 {self}/{other}\""
            ))
        } else if has_calendar(self) != has_calendar(other) && time(self) == time(other) {
            Some("months and years have no fixed number of days; multiply by one, such as \"30 days/month\"".into())
        } else if own.is_like_but_for_angles(others) {
            Some("a turn is 2π radians, which the formula may hold already; say which is meant, as in `f * 1 rev` or `2 * 3.1416 rad * f`".into())
        } else if self.is_bare() != other.is_bare() {
            let unit = if self.is_bare() { other } else { self };
            Some(format!(
                "give the number a unit, as in `{}`; or drop the other's with `magnitude(…, \"{unit}\")`",
                unit.attach("5")
            ))
        } else {
            None
        }
    }

    pub fn unknown(text: &str) -> FormulaError {
        let names: Vec<String> = super::table::all().iter().map(Self::to_string).collect();
        FormulaError::new(Fault::Unit, format!("there is no unit `{text}`"))
            .suggest(text, names.iter().map(String::as_str))
    }
}

fn with_power(name: &str, power: i32) -> String {
    if power % WHOLE != 0 {
        let power = Number::from(i64::from(power)).checked_div(&i64::from(WHOLE).into());
        let (above, below) = power.unwrap_or_default().fraction();
        return format!("{name}^({above}/{below})");
    }
    let digits = (power / WHOLE).to_string();
    let raised = digits.bytes().filter(|_| power != WHOLE);
    name.chars()
        .chain(raised.map(|digit| RAISED_DIGITS[usize::from(digit - b'0')]))
        .collect()
}

/// The unit alone, as [`Measure::parse`] reads it: `km/h`, `$/kWh`, `Δ°C`.
impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_difference = self.is_temperature() && self.level() == Level::Difference;
        let (above, below) = (
            self.above(false, &|_, _| None),
            self.below(&|_, _| None).replace('\u{A0}', " "),
        );
        write!(
            out,
            "{}{above}{below}",
            if is_difference { "Δ" } else { "" }
        )
    }
}
