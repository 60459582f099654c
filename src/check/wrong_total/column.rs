//! The cells of one column as amounts, and the sums that its totals may stand for.

use crate::check::Prose;
use crate::core::Number;
use crate::figure::text::{BARRIER, is_currency_sign, is_minus};
use crate::figure::{Figure, Form, Numeral};

/// From this power of ten on, a whole amount of money has usually had its cents rounded away.
const ROUNDED_MONEY: i32 = 3;

/// A cell that holds one figure.
pub struct Amount {
    pub passage: usize,
    pub figure: Figure,
    /// The words after the figure, without a plural ending.
    pub unit: String,
}

pub enum Cell {
    Amount(Box<Amount>),
    /// Empty, or a dash.
    Nothing,
    Text,
}

impl Cell {
    pub fn read(prose: &Prose, passage: usize) -> Self {
        let text = &prose.document.passages[passage].text;
        let [Numeral::Figure(figure)] = &prose.numerals[passage][..] else {
            let is_blank = text
                .chars()
                .all(|c| c.is_whitespace() || is_minus(c) || c == '—');
            return if is_blank { Self::Nothing } else { Self::Text };
        };
        let figure = figure.clone().negated_by_parentheses(text);
        let is_padding = |c: char| c.is_whitespace() || c == BARRIER;
        let before = text[..figure.range.start].trim_matches(is_padding);
        let unit = text[figure.range.end..].trim_matches(is_padding);
        let is_hedge = figure.hedged && !before.contains(' ');
        let is_fraction = figure.style.form == Form::Fraction { mixed: false };
        if !(before.is_empty() || is_hedge) || is_fraction || !unit.chars().all(char::is_alphabetic)
        {
            return Self::Text;
        }
        let unit = unit
            .strip_suffix('s')
            .filter(|stem| stem.len() > 1)
            .unwrap_or(unit)
            .into();
        Self::Amount(Box::new(Amount {
            passage,
            figure,
            unit,
        }))
    }
}

impl Amount {
    pub fn currency(&self) -> Option<char> {
        let style = &self.figure.style;
        (style.prefix.chars().chain(style.suffix.chars())).find(|c| is_currency_sign(*c))
    }

    /// Half its last digit.
    pub fn half_digit(&self) -> Number {
        let figure = &self.figure;
        let precision = if figure.hedged {
            figure.loosest_precision()
        } else {
            figure.precision
        };
        Number::decimal(5, -precision - 1)
    }

    /// Whether it may have been rounded. Counts and small whole prices are exact.
    pub fn is_rounded(&self) -> bool {
        let figure = &self.figure;
        figure.style.places > 0
            || figure.style.exponent != 0
            || figure.hedged
            || (1..=3).contains(&self.unit.len())
            || (figure.has_currency() && figure.value.magnitude() >= ROUNDED_MONEY)
    }
}

/// A sum of rows.
#[derive(Clone, Default)]
pub struct Sum {
    pub value: Number,

    /// How far rounding may have moved it.
    pub margin: Number,
}

impl Sum {
    pub fn plus(&self, other: &Self) -> Self {
        Self {
            value: &self.value + &other.value,

            margin: &self.margin + &other.margin,
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self {
            value: &self.value - &other.value,

            margin: &self.margin - &other.margin,
        }
    }

    /// Whether `value` may be written as `total`, given the rounding of these rows.
    pub fn allows(&self, value: &Number, total: &Amount) -> bool {
        (value - &total.figure.value).abs() <= &self.margin + &total.half_digit()
    }

    pub fn gives(&self, total: &Amount) -> bool {
        self.allows(&self.value, total)
    }
}
