//! The cells of one column as amounts, and the sums that its totals may stand for.

use crate::core::Number;
use crate::figure::text::{BARRIER, is_minus};
use crate::figure::{Figure, Form, Numeral};
use crate::prose::Prose;
use crate::rules::Place;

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
        let text = prose.texts[passage].as_str();
        let [Numeral::Figure(figure)] = &prose.texts[passage].numerals[..] else {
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
    /// How far rounding may have moved it.
    pub fn margin(&self) -> Number {
        &self.figure.interval().high - &self.figure.value
    }

    /// A rate or a measure may have been rounded too.
    pub fn is_rounded(&self) -> bool {
        self.figure.looks_rounded() || self.figure.is_rate() || (1..=3).contains(&self.unit.len())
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
        (value - &total.figure.value).abs() <= &self.margin + &total.margin()
    }

    pub fn gives(&self, total: &Amount) -> bool {
        self.allows(&self.value, total)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Row,
    /// `Total`
    Total,
    /// `Total assets`, which may be a quantity of its own.
    Named,
}

/// A row that no total has added yet.
pub struct Entry {
    /// The passage that names its row.
    pub name: usize,
    pub amount: Amount,
    /// The sum of the entries before it.
    pub above: Sum,
}

impl Entry {
    pub fn place(&self) -> Place {
        (self.amount.passage, self.amount.figure.range.clone())
    }
}
