//! What a pin holds. A comment marks only the end of that, so its value may show where it starts.

use std::ops::Range;

use super::checker::Checker;
use super::scope::Scope;
use crate::core::Value;
use crate::document::{PassageKind, Pin, PinForm};
use crate::figure::Numeral;
use crate::figure::text::joins_pair;

/// In bytes.
const LONGEST_DATE: usize = 60;

impl Checker<'_> {
    /// Nothing where the start cannot be told.
    pub(super) fn extent(&self, index: usize, pin: &Pin, value: &Value) -> Option<Range<usize>> {
        let text = &self.prose.texts[index];
        let start = match value {
            _ if pin.form != PinForm::Comment => pin.range.start,
            _ if value.as_day().is_some() => self.start_of_date(index, pin)?,
            Value::Text(words) => {
                let count = |text: &str| text.split_whitespace().count();
                let is_whole = pin.range.start == 0 && text.passage.kind == PassageKind::Cell;
                let own = &text.as_str()[pin.range.clone()];
                (is_whole || count(words) == count(own)).then_some(pin.range.start)?
            }
            Value::List(list) => self.start_of_list(index, pin, list.items.len()),
            _ => pin.range.start,
        };
        // A page rewrites only what the pin's own element holds.
        let moves = self.scope_of(index).is_some_and(Scope::moves) || pin.is_blank;
        (start == pin.range.start || !moves).then_some(start..pin.range.end)
    }

    /// Of the longest that ends with the pin.
    fn start_of_date(&self, index: usize, pin: &Pin) -> Option<usize> {
        let passage = self.prose.texts[index].passage;
        let (text, end) = (&passage.text, pin.range.end);
        let opens_word = |at: &usize| {
            text.get(*at..)
                .is_some_and(|it| it.starts_with(char::is_alphanumeric))
                && !text[..*at].ends_with(char::is_alphanumeric)
        };
        let earlier = &passage.pins[..passage.pins.partition_point(|it| it.range.end < end)];
        let from = earlier.last().map_or(0, |it| it.range.end);
        let mut starts = (end.saturating_sub(LONGEST_DATE).max(from)..end).filter(opens_word);
        let start = starts.find(|at| self.day_at(index, &(*at..end)).is_some())?;
        // `32 March 2020` is no date, though its end is one.
        let before = text[from..start]
            .split_whitespace()
            .next_back()
            .unwrap_or_default();
        (!before.contains(char::is_numeric) || before.ends_with([',', ':', '–'])).then_some(start)
    }

    fn start_of_list(&self, index: usize, pin: &Pin, length: usize) -> usize {
        let text = &self.prose.texts[index];
        let lacking = length.saturating_sub(text.figures_within(&pin.range).count());
        let earlier = (text.numerals).partition_point(|it| it.digits().end <= pin.range.start);
        let earlier = text.numerals[..earlier].iter().rev();
        let mut start = pin.range.start;
        for figure in earlier.map_while(Numeral::figure).take(lacking) {
            let between = text.as_str().get(figure.end()..start).unwrap_or_default();
            let joint = between.trim_matches(|c: char| c == ',' || c.is_whitespace());
            if !(joint.is_empty() || joins_pair(joint))
                || text.passage.pin_at(figure.digits.start).is_some()
            {
                break;
            }
            start = figure.range.start;
        }
        start
    }
}
