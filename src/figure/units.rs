//! The one table of units of measure, with their sizes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::text::{self, is_space, run};
use crate::core::Number;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    Time,
    Length,
    Area,
    Mass,
    Volume,
    Money,
    Data,
    Count,
    Angle,
    Temperature,
    /// Watts, volts, hertz and the like, which differ only by their prefixes.
    Metric,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Measure {
    pub dimension: Dimension,
    /// Singular, in lower case.
    names: &'static [&'static str],
    /// In the dimension's base unit; several where custom varies, as for a month.
    sizes: &'static [&'static str],
}

macro_rules! measures {
    ($($dimension:ident { $($($name:literal)+ = $($size:literal)+,)+ })+) => {
        &[$($(Measure {
            dimension: Dimension::$dimension,
            names: &[$($name),+],
            sizes: &[$(stringify!($size)),+],
        },)+)+]
    };
}

const MEASURES: &[Measure] = measures! {
    Time {
        "ns" "nanosecond" = 1e-9, "µs" "μs" "microsecond" = 1e-6, "ms" "millisecond" = 0.001,
        "s" "sec" "second" "fps" = 1, "min" "minute" "rpm" = 60,
        "h" "hr" "hour" "hourly" "mph" "kph" = 3600, "day" "daily" = 86400,
        "wk" "week" "weekly" = 604800, "fortnight" = 1209600,
        "mo" "month" "monthly" = 2419200 2592000 2628000,
        "yr" "year" "yearly" "annually" = 31449600 31536000,
        "decade" = 315360000, "century" "centuries" = 3153600000,
    }
    Length {
        "nm" = 1e-9, "µm" "μm" = 1e-6, "mm" "millimeter" "millimetre" = 0.001,
        "cm" "centimeter" "centimetre" = 0.01, "m" "meter" "metre" = 1,
        "km" "kilometer" "kilometre" = 1000, "in" "inch" "inches" = 0.0254,
        "ft" "foot" "feet" = 0.3048, "yd" "yard" = 0.9144, "mi" "mile" = 1609.344,
        "pt" = 0.00035278, "px" = 0.00026458, "em" "rem" = 0.00423333,
    }
    Area { "sqm" = 1, "sqft" = 0.09290304, "acre" = 4046.856, "ha" "hectare" = 10000, }
    Mass {
        "mcg" "µg" = 1e-6, "mg" "milligram" = 0.001, "g" "gram" "gramm" = 1, "kg" "kilo" "kilogram" = 1000,
        "oz" "ounce" = 28.349523125, "lb" "pound" = 453.59237, "stone" = 6350.29318,
        "ton" "tonne" = 907184.74 1000000,
    }
    Volume {
        "ml" "cc" "milliliter" "millilitre" = 1, "cl" = 10, "dl" = 100, "l" "liter" "litre" = 1000,
        "tsp" "teaspoon" = 4.92892159375, "tbsp" "tablespoon" = 14.78676478125,
        "oz" "ounce" = 29.5735295625, "cup" = 236.5882365, "pint" = 473.176473,
        "qt" "quart" = 946.352946, "gal" "gallon" = 3785.411784,
    }
    Money {
        "¢" "cent" "penny" "pennies" "pence" = 1, "nickel" = 5, "dime" = 10, "quarter" = 25,
        "$" "€" "£" "dollar" "euro" "pound" "buck" = 100,
    }
    Data {
        "bit" = 0.125, "byte" = 1, "kbit" "kbps" = 125, "mbit" "mbps" = 125000,
        "gbit" "gbps" = 125000000, "kb" "kib" "kilobyte" = 1000 1024,
        "mb" "mib" "megabyte" = 1000000 1048576, "gb" "gib" "gigabyte" = 1e9 1073741824,
        "tb" "tib" "terabyte" = 1e12 1099511627776,
    }
    Count { "pair" "couple" = 2, "dozen" = 12, "mp" "megapixel" = 1000000, }
    Angle { "°" "deg" "degree" "^\\circ" "^{\\circ}" = 1, "rad" "radian" = 57.29578, }
    Temperature { "°c" "celsius" = 1, "°f" "fahrenheit" = 1, "k" "kelvin" = 1, }
    Metric {
        "ma" "mv" "mah" = 0.001, "hz" "watt" "wh" "volt" "amp" "joule" "cal" "calorie" "ohm" = 1,
        "w" "v" "j" "n" "newton" "pa" "pascal" = 1,
        "khz" "kw" "kwh" "kilowatt" "kilowatt-hour" "kv" "kj" "kcal" "kn" "kpa" = 1000,
        "mhz" "mwh" "megawatt" "mj" "mpa" = 1000000, "mw" = 0.001 1000000, "ghz" "gw" "gwh" = 1e9,
    }
};

/// Single letters that may be a unit as well as a variable.
const LETTERS: &[&str] = &[
    "m", "g", "s", "h", "l", "L", "A", "V", "W", "J", "N", "K", "Ω",
];

/// Every measure that one word may name.
pub type Measures = &'static [&'static Measure];

static BY_NAME: LazyLock<FxHashMap<u128, Vec<&Measure>>> = LazyLock::new(|| {
    let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for measure in MEASURES {
        for key in measure.names.iter().filter_map(|name| text::key(name)) {
            by_name.entry(key).or_default().push(measure);
        }
    }
    by_name
});

pub fn measures(word: &str) -> Measures {
    let named = |word: &str| Some(&BY_NAME.get(&text::key(word)?)?[..]);
    let singular = || named(word.strip_suffix('s').filter(|rest| rest.len() > 1)?);
    let is_variable = word.len() == 1 && word.starts_with(char::is_alphabetic) && !is_letter(word);
    (named(word).or_else(singular).filter(|_| !is_variable)).unwrap_or_default()
}

/// The unit that the text after a number opens with. `in` is an inch only where no phrase follows.
pub fn opening(after: &str) -> Measures {
    let after = &after[run(after, is_space)..];
    match after.split_at(run(after, |c| text::is_letter(c) || c == '°')) {
        ("", _) => &[],
        (_, rest) if rest.starts_with(['&', '_']) => &[],
        (word, rest) if word.len() <= 2 && rest.starts_with(['-', '\'', '’']) => &[],
        ("in" | "In", rest) if rest.trim_start().starts_with(char::is_alphanumeric) => &[],
        (word, _) => measures(word),
    }
}

pub fn is_known(word: &str) -> bool {
    word.len() > 1 && !measures(word).is_empty()
}

pub fn is_letter(word: &str) -> bool {
    LETTERS.contains(&word)
}

impl Measure {
    /// Whether its name is also an ordinary noun, as hours, dollars and pairs are.
    pub fn is_everyday(&self) -> bool {
        let is_long = || self.sizes().next() > Some(60.into());
        matches!(
            self.dimension,
            Dimension::Money | Dimension::Count | Dimension::Angle
        ) || (self.dimension == Dimension::Time && is_long())
    }

    pub fn sizes(&self) -> impl Iterator<Item = Number> {
        self.sizes.iter().filter_map(|size| Number::parse(size))
    }

    /// What an amount in `other` may be multiplied by to give it in this unit.
    pub fn factors(&self, other: &Self) -> Vec<Number> {
        let from = |size: Number| self.sizes().filter_map(move |own| size.checked_div(&own));
        other.sizes().flat_map(from).collect()
    }

    /// The other units of its dimension.
    pub fn relatives(&self) -> impl Iterator<Item = &'static Self> {
        MEASURES
            .iter()
            .filter(move |other| other.dimension == self.dimension && *other != self)
    }
}
