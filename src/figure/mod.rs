//! Numbers as people write them: finding them in text, reading them, judging whether they agree
//! with a value, and writing a value back in the same style.

mod affixes;
mod agree;
mod dates;
mod locale;
mod not_figures;
mod read;
mod scan;
mod style;
pub mod text;
mod vocabulary;
mod words;

use std::ops::Range;

use crate::core::Number;

pub use locale::Locale;
pub use read::{ELLIPSES, Reader};
pub use scan::{NotFigure, Numeral};
pub use style::{Form, Style, Unit};
pub use vocabulary::CURRENCY_CODES;
pub use words::{number_words, read_words};

/// One number in a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Figure {
    /// With its sign, currency, scale and percent sign; without any other unit.
    pub range: Range<usize>,
    /// The digits alone.
    pub digits: Range<usize>,
    /// With sign, scale and unit applied: `−4%` is −0.04.
    pub value: Number,
    /// The decimal place of `value` that the last written digit stands at: 3 for `4.5%`, −5 for
    /// `1.2 million`.
    pub precision: i32,
    pub style: Style,
    /// Whether a plus, a minus or negating parentheses are written.
    pub signed: bool,
    /// Whether `about`, `~` or the like stands before it.
    pub hedged: bool,
    /// Whether its decimals trail off, as in `0.666…`.
    pub cut_off: bool,
}

impl Figure {
    /// Whether it is in percent, percentage points or basis points.
    pub fn is_rate(&self) -> bool {
        self.style.unit != Unit::Plain
    }

    /// Whether it has a scale such as `million` or `k`.
    pub fn is_scaled(&self) -> bool {
        self.style.exponent > 0
    }

    pub fn has_currency(&self) -> bool {
        !self.style.prefix.is_empty() || self.style.suffix.ends_with(text::is_currency_sign)
    }

    /// The number that the digits and sign say, before scale and unit: −4 for `−4%`.
    pub fn written(&self) -> Number {
        self.value.shift(-self.style.exponent)
    }

    /// Whether this may be the 3 of `3 to 5%`, whose unit is written once.
    pub fn may_share_unit(&self, high: &Self, text: &str) -> bool {
        let between = text
            .get(self.range.end..high.range.start)
            .unwrap_or_default();
        self.style.exponent == 0
            && high.style.exponent != 0
            && matches!(between.trim(), "to" | "and" | "or")
    }

    /// The two figures that a fraction such as `80/100` may also be; any other figure is one.
    pub fn parts(&self, text: &str, locale: Locale) -> Vec<Self> {
        if self.style.form != (Form::Fraction { mixed: false }) {
            return vec![self.clone()];
        }
        let reader = Reader {
            fractions: false,
            ..Reader::prose(locale)
        };
        let parts = reader.figures(&text[self.range.clone()]).into_iter();
        parts.map(|part| part.moved(self.range.start)).collect()
    }

    /// Takes on another figure's scale or percent sign, as if it were written here too.
    pub fn take_unit_of(&mut self, other: &Self) {
        self.style.unit = other.style.unit;
        self.rescale(other.style.exponent);
    }

    /// The same figure in a text that has `offset` fewer bytes before it.
    pub fn moved_back(mut self, offset: usize) -> Self {
        self.range = self.range.start - offset..self.range.end - offset;
        self.digits = self.digits.start - offset..self.digits.end - offset;
        self
    }

    /// The same figure in a text that has `offset` more bytes before it.
    pub fn moved(mut self, offset: usize) -> Self {
        self.range = self.range.start + offset..self.range.end + offset;
        self.digits = self.digits.start + offset..self.digits.end + offset;
        self
    }
}

/// Reads a text that is one figure and nothing else, such as a table cell. Parentheses around
/// all of it negate it.
pub fn read_one(text: &str, locale: Locale) -> Option<Figure> {
    Reader::prose(locale).whole(text)
}

/// Whether the text after a number opens with a unit of measure, such as `kg`.
pub fn starts_with_measure(after: &str) -> bool {
    let (word, rest) = text::first_word(after);
    text::is_one_of(word, vocabulary::MEASURES) && !rest.starts_with(['&', '-', '_'])
}

#[cfg(test)]
mod tests;
