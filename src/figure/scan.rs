//! Finding every number in a text, and telling figures from dates, labels and the like.

use super::not_figures::Classifier;
use super::read::vulgar_fraction;
use super::text::{is_digit, is_letter, is_minus, is_space};
use super::{Figure, Form, Locale, NotFigure, Numeral, Reader};
use crate::scan::find_byte;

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
            from = text.ceil_char_boundary(numeral.range().end.max(at + 1));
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

impl Figure {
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
}

fn next_digit(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += find_byte(&text.as_bytes()[at..], |it| {
            it.within(b'0', b'9') | it.non_ascii()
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
