//! Finding every number in a text, and telling figures from dates, labels and the like.

use std::ops::Range;

use super::not_figures::Classifier;
use super::read::vulgar_fraction;
use super::text::{find_byte, is_digit, is_letter, is_minus, is_space};
use super::{Figure, Form, Reader};

/// Why some digits are not a figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NotFigure {
    /// A URL, an e-mail address or a file name.
    Address,
    Date,
    Year,
    Time,
    Version,
    /// A list marker or a footnote mark.
    Marker,
    /// Digits after a letter, as in `Q4`.
    Name,
    Ordinal,
    Label,
    /// More digits than can be read.
    TooLong,
}

/// A run of digits in a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Numeral {
    Figure(Figure),
    Other(NotFigure, Range<usize>),
}

impl Numeral {
    pub fn figure(&self) -> Option<&Figure> {
        match self {
            Self::Figure(figure) => Some(figure),
            Self::Other(..) => None,
        }
    }

    /// The same numeral in a text that has `offset` more bytes before it.
    pub fn moved(self, offset: usize) -> Self {
        match self {
            Self::Figure(figure) => Self::Figure(figure.moved(offset)),
            Self::Other(kind, at) => Self::Other(kind, at.start + offset..at.end + offset),
        }
    }

    pub fn digits(&self) -> &Range<usize> {
        match self {
            Self::Figure(figure) => &figure.digits,
            Self::Other(_, range) => range,
        }
    }
}

impl Reader {
    /// The figures of a text that are written in digits, in order.
    pub fn figures(self, text: &str) -> Vec<Figure> {
        let figure = |numeral| match numeral {
            Numeral::Figure(figure) => Some(figure),
            Numeral::Other(..) => None,
        };
        self.numerals(text).into_iter().filter_map(figure).collect()
    }

    /// Every digit of a text belongs to one of these, in order.
    pub fn numerals(self, text: &str) -> Vec<Numeral> {
        let mut numerals: Vec<Numeral> = Vec::new();
        let mut classifier = Classifier::new(text, self);
        let mut from = 0;
        while let Some(found) = next_digit(&text[from..]) {
            let at = from + found;
            let start = self.with_bare_point(text, at).max(from);
            let numeral = match self.at(text, start) {
                Some(figure) => classifier.classify(figure),
                None => Numeral::Other(NotFigure::TooLong, at..self.end_of_groups(text, at)),
            };
            let end = match &numeral {
                Numeral::Figure(figure) => figure.range.end,
                Numeral::Other(_, range) => range.end,
            };
            from = text.ceil_char_boundary(end.max(at + 1));
            if numerals.is_empty() {
                numerals.reserve_exact((1 + (text.len() - from) / 16).min(16));
            }
            numerals.push(numeral);
            if let [.., Numeral::Figure(low), Numeral::Figure(high)] = &mut numerals[..] {
                join_range(text, low, high);
            }
        }
        numerals
    }
}

fn next_digit(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += find_byte(&text.as_bytes()[at..], |b| {
            b.is_ascii_digit() | !b.is_ascii()
        })?;
        let c = text[at..].chars().next()?;
        if is_digit(c) || vulgar_fraction(c).is_some() {
            return Some(at);
        }
        at += c.len_utf8();
    }
}

/// In `about 3–5%` the ends share the hedge and the unit.
fn join_range(text: &str, low: &mut Figure, high: &mut Figure) {
    let between = text
        .get(low.range.end..high.range.start)
        .unwrap_or_default();
    if between.contains(is_letter) {
        return;
    }
    let dash = between.trim_matches(is_space);
    let is_dash = dash == "–" || (between.chars().count() == 1 && between.starts_with(is_minus));
    if !(is_dash || between == "--") || dash == "−" {
        return;
    }
    high.hedged |= low.hedged;
    let rises =
        low.value < high.written() || (dash == "–" && high.is_rate() && !low.has_currency());
    if low.style.suffix.is_empty() && rises && !matches!(low.style.form, Form::Scientific { .. }) {
        low.take_unit_of(high);
    }
}
