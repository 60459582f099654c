//! How a figure is written, and writing any value that way.

use compact_str::CompactString;
use serde::Serialize;

use super::{Locale, spelling};
use crate::core::units::RAISED_DIGITS;
use crate::core::{Number, Rounding};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Plain,
    Percent,
    /// Percentage points.
    Points,
    BasisPoints,
    PerMille,
}

impl Unit {
    pub fn exponent(self) -> i32 {
        match self {
            Self::Plain => 0,
            Self::Percent | Self::Points => -2,
            Self::PerMille => -3,
            Self::BasisPoints => -4,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Form {
    Decimal,
    /// `3/2`, or `1 1/2` if mixed.
    Fraction {
        mixed: bool,
    },
    /// `1.5e11` or `1.5 × 10¹¹`: `open` and `close` stand around the power.
    Scientific {
        open: Box<str>,
        close: &'static str,
        raised: bool,
    },
    Words {
        capital: bool,
    },
    /// `12th` or `twelfth`.
    Ordinal {
        words: bool,
        capital: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Style {
    pub form: Form,
    /// The currency before the digits; or their scale or percent sign, if that `leads`.
    pub prefix: CompactString,
    #[serde(skip)]
    pub leads: bool,
    /// The scale, the percent sign or the currency after the digits, with any space.
    pub suffix: CompactString,
    pub unit: Unit,
    /// The value is the written number × 10^`exponent`: −2 for `%`, 6 for `million`.
    pub exponent: i32,
    pub places: u32,
    pub decimal: &'static str,
    /// Empty where the digits are not grouped.
    pub group: &'static str,
    pub indian: bool,
    /// Whether its language writes `%20`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub percent_first: bool,
    /// The zero of the digits' script.
    pub zero: char,
    /// `.75` for `0.75`.
    pub bare_point: bool,
    pub minus: char,
    /// Whether a positive value gets a plus.
    pub plus: bool,
    /// `($4)` for `−$4`.
    pub parentheses: bool,
    /// `$-4` for `-$4`.
    pub sign_after_prefix: bool,
}

/// Every mark that may group or end whole digits, TeX's among them.
pub(super) const MARKS: [&str; 19] = [
    ",", ".", " ", "٬", "،", "⹁", "\u{A0}", "\u{202F}", "\u{2009}", "\u{2007}", "’", "'", "{,}",
    "{.}", "\\,", "\\ ", "\\;", ",\\!", "~",
];

/// A language's separator as text.
fn mark(c: char) -> &'static str {
    match c {
        ',' => ",",
        '.' => ".",
        '’' => "’",
        '،' => "،",
        '⹁' => "⹁",
        _ => "\u{202F}",
    }
}

/// A longer denominator would not be read as a fraction.
const LARGEST_DENOMINATOR: i64 = 1_000;

impl Style {
    /// Whole numbers as the language writes them.
    pub fn plain(locale: Locale) -> Self {
        Self {
            form: Form::Decimal,
            prefix: CompactString::default(),
            leads: false,
            suffix: CompactString::default(),
            unit: Unit::Plain,
            exponent: 0,
            places: 0,
            decimal: mark(locale.decimal),
            group: mark(locale.group),
            indian: locale.indian,
            percent_first: locale.puts_percent_first(),
            zero: '0',
            bare_point: false,
            minus: '−',
            plus: false,
            parentheses: false,
            sign_after_prefix: false,
        }
    }

    /// A style for a value that has no `format`: exact where that is short, else about four
    /// significant digits.
    pub fn fitting(number: &Number, percent: bool, locale: Locale) -> Self {
        let mut style = Self::plain(locale);
        if percent {
            style = style.into_percent().with_percent_placed();
        }
        let written = number.shift(-style.exponent);
        let enough = (3 - written.magnitude()).max(2) as u32;
        style.places = written
            .exact_places()
            .filter(|p| *p <= enough + 2)
            .unwrap_or(enough);
        style
    }

    pub fn into_percent(mut self) -> Self {
        (self.unit, self.exponent, self.suffix) = (Unit::Percent, -2, "%".into());
        self
    }

    /// With a percent sign that follows the digits where its language has it, and on their line.
    pub fn with_percent_placed(mut self) -> Self {
        let after = self.suffix.trim_start().strip_prefix('%');
        match after.filter(|_| self.unit == Unit::Percent) {
            Some(after) if self.percent_first && self.prefix.is_empty() => {
                (self.prefix, self.leads, self.suffix) = ("%".into(), true, after.into());
            }
            Some(after) if self.suffix.starts_with(' ') => {
                self.suffix = ["\u{A0}%", after].concat().into();
            }
            _ => {}
        }
        self
    }

    /// The currency before the digits and the unit after them, if it has either. A scale or a
    /// percent sign is neither.
    pub fn unit_marks(&self) -> Option<(&str, &str)> {
        let suffix = if self.exponent == 0 { &self.suffix } else { "" };
        Some((self.prefix.trim(), suffix.trim())).filter(|marks| *marks != ("", ""))
    }

    /// The same style with a language's separators.
    pub fn localised(mut self, locale: Locale) -> Self {
        self.decimal = mark(locale.decimal);
        (self.indian, self.percent_first) = (locale.indian, locale.puts_percent_first());
        if !self.group.is_empty() {
            self.group = mark(locale.group);
        }
        self
    }

    /// Writes a value, rounded to this style's last digit.
    pub fn write(&self, value: &Number, rounding: Rounding) -> String {
        let body = self.write_size(&value.abs().shift(-self.exponent), rounding);
        let is_blank = |c: char| c == self.zero || matches!(c, '.' | ',' | '٫' | '{' | '}');
        let is_zero = value.is_zero() || body.chars().all(is_blank);
        let negative = value.is_negative() && !is_zero;
        let (prefix, suffix, mut minus) = (&*self.prefix, &*self.suffix, [0; 4]);
        let sign = match self.form {
            _ if negative && self.parentheses => return format!("({prefix}{body}{suffix})"),
            Form::Words { .. } if negative && body.starts_with(char::is_alphabetic) => "minus ",
            _ if negative => self.minus.encode_utf8(&mut minus),
            _ if self.plus && !is_zero => "+",
            _ => "",
        };
        match self.sign_after_prefix {
            true => [prefix, sign, &body, suffix].concat(),
            false => [sign, prefix, &body, suffix].concat(),
        }
    }

    /// A value that has no words or no short fraction falls back to decimals.
    fn write_size(&self, size: &Number, rounding: Rounding) -> String {
        let special = match &self.form {
            Form::Decimal => None,
            Form::Fraction { mixed } => write_fraction(size, *mixed),
            Form::Words { capital } if self.places == 0 => {
                spelling::write(&size.round(0, rounding), *capital)
            }
            Form::Words { .. } => None,
            Form::Ordinal { .. } if self.places > 0 => None,
            Form::Ordinal { words, capital } => {
                let whole = size.round(0, rounding);
                let in_digits =
                    || Some(self.write_decimal(size, rounding) + spelling::ending(whole.to_i64()?));
                spelling::ordinal(&whole, *capital)
                    .filter(|_| *words)
                    .or_else(in_digits)
            }
            Form::Scientific {
                open,
                close,
                raised,
            } => {
                let mut power = size.magnitude();
                let mantissa = size.shift(-power).round(self.places as i32, rounding);
                power += i32::from(mantissa >= Number::from(10));
                let mantissa = self.write_decimal(&size.shift(-power), rounding);
                let power = if *raised {
                    raise(power)
                } else {
                    power.to_string()
                };
                Some(format!("{mantissa}{open}{power}{close}"))
            }
        };
        special.unwrap_or_else(|| self.write_decimal(size, rounding))
    }

    fn write_decimal(&self, size: &Number, rounding: Rounding) -> String {
        let digits = size.to_fixed(self.places, rounding);
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let in_script = |digit: char| {
            char::from_u32(self.zero as u32 + digit as u32 - '0' as u32).unwrap_or(digit)
        };
        let mut written = String::with_capacity(2 * digits.len());
        if !(self.bare_point && whole == "0" && !fraction.is_empty()) {
            for (index, digit) in whole.chars().enumerate() {
                let left = whole.len() - index;
                let starts_group = if self.indian {
                    left >= 3 && left % 2 == 1
                } else {
                    left % 3 == 0
                };
                if index > 0 && starts_group {
                    written.push_str(self.group);
                }
                written.push(in_script(digit));
            }
        }
        if !fraction.is_empty() {
            written.push_str(self.decimal);
            written.extend(fraction.chars().map(in_script));
        }
        written
    }

    /// Writes a value so that it reads back in agreement: with every digit of an `exact` one,
    /// and never as zero unless it is. Nothing where no decimal can do that.
    pub fn write_agreeing(
        &self,
        value: &Number,
        exact: bool,
        rounding: Rounding,
    ) -> Option<String> {
        let mut style = self.clone();
        let mut size = value.abs().shift(-self.exponent);
        match self.form {
            Form::Fraction { mixed } if write_fraction(&size, mixed).is_some() => {
                return Some(self.write(value, rounding));
            }
            Form::Fraction { .. } => style.places = 2,
            Form::Scientific { .. } => size = size.shift(-size.magnitude()),
            Form::Decimal | Form::Words { .. } | Form::Ordinal { .. } => {}
        }
        if exact {
            style.places = style.places.max(size.exact_places()?);
        } else if size.round(style.places as i32, rounding).is_zero() {
            style.places = style.places.max(size.magnitude().unsigned_abs());
        }
        Some(style.write(value, rounding))
    }
}

fn write_fraction(size: &Number, mixed: bool) -> Option<String> {
    let (numerator, denominator) = size.fraction();
    if size.is_integer() {
        Some(numerator.to_string())
    } else if denominator > Number::from(LARGEST_DENOMINATOR) {
        None
    } else if mixed && *size > Number::ONE {
        let whole = size.floor();
        Some(format!(
            "{whole} {}/{denominator}",
            numerator - &whole * &denominator
        ))
    } else {
        Some(format!("{numerator}/{denominator}"))
    }
}

fn raise(power: i32) -> String {
    let raised = |c: char| {
        c.to_digit(10)
            .map_or('⁻', |digit| RAISED_DIGITS[digit as usize])
    };
    power.to_string().chars().map(raised).collect()
}
