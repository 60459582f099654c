//! Pins on a day or on a place in an order: `[March 24]`, `[12th]`.

use std::ops::Range;

use super::checker::Checker;
use super::rewrite::Why;
use crate::core::{Date, Number, Value};
use crate::data::DaySpelling;
use crate::figure::text::is_digit;
use crate::figure::{Figure, Reader, likely_year, ordinals};
use crate::prose::Change;

impl Checker<'_> {
    /// How a pin spells a day, and where. The rest of a date that it stands in belongs to it.
    pub(super) fn day_at(
        &self,
        index: usize,
        pin: &Range<usize>,
    ) -> Option<(Range<usize>, DaySpelling)> {
        let (text, locale) = (self.prose.texts[index].as_str(), self.prose.document.locale);
        let read =
            |range: Range<usize>| Some((range.clone(), DaySpelling::read(&text[range], locale)?));
        let is_cut = |at: usize| text[..at].ends_with(is_digit) && text[at..].starts_with(is_digit);
        let mut found = read(pin.clone()).filter(|_| !is_cut(pin.start) && !is_cut(pin.end))?;
        for is_later in [true, false, true] {
            let (own, spelling) = &found;
            let mut longer = neighbours(text, own, is_later).filter_map(|word| {
                let gap = if is_later {
                    own.end..word.start
                } else {
                    word.end..own.start
                };
                let whole = read(own.start.min(word.start)..own.end.max(word.end))?;
                let word = &text[word];
                let belongs = match word.starts_with(is_digit) {
                    _ if likely_year(word).is_some() => whole.1.names_month(),
                    true => {
                        !spelling.has_day() && spelling.names_month() && !text[gap].contains(',')
                    }
                    // `may` and `sat` are other words.
                    false => {
                        let is_capital =
                            word.starts_with(char::is_uppercase) || !locale.is_english();
                        is_capital && word.len() > 2 && DaySpelling::read(word, locale).is_some()
                    }
                };
                belongs.then_some(whole)
            });
            let longest = longer.by_ref().last();
            drop(longer);
            found = longest.unwrap_or(found);
        }
        Some(found)
    }

    /// Each part of a date is changed by itself, since markup may stand between them.
    pub(super) fn redate(
        &self,
        index: usize,
        pin: &Range<usize>,
        day: Date,
    ) -> Result<Vec<Change>, Why> {
        let (range, spelling) = self.day_at(index, pin).ok_or("it is not only a date")?;
        let changes = spelling
            .changes(day)
            .ok_or("the new date cannot be spelt this way, or could then be misread")?;
        let moved = |(part, new): Change| (range.start + part.start..range.start + part.end, new);
        Ok(changes.into_iter().map(moved).collect())
    }

    /// The pin's date as it should be.
    pub(super) fn respelt(
        &self,
        index: usize,
        pin: &Range<usize>,
        day: Date,
    ) -> Option<(String, String)> {
        let range = self.day_at(index, pin)?.0;
        let old = &self.prose.texts[index].as_str()[range.clone()];
        let mut new = old.to_owned();
        for (part, text) in self.redate(index, pin, day).ok()?.into_iter().rev() {
            new.replace_range(part.start - range.start..part.end - range.start, &text);
        }
        Some((old.into(), new))
    }

    /// The one ordinal of a pin that holds no other figure.
    pub(super) fn ordinal_in(
        &self,
        index: usize,
        pin: &Range<usize>,
        value: &Value,
    ) -> Option<Figure> {
        let (text, number) = (&self.prose.texts[index], value.as_number()?);
        if text.figures_within(pin).next().is_some() {
            return None;
        }
        let within = &text.as_str()[..pin.end];
        if let Some(at) = within[pin.start..].find(is_digit).map(|at| pin.start + at) {
            let figure = Reader::prose(text.locale).ordinal(within, at)?;
            let is_alone =
                !within[figure.range.end..].contains(is_digit) && !within[..at].ends_with(is_digit);
            return is_alone.then_some(figure);
        }
        let tokens = text.tokens();
        let mut starts = tokens
            .within(pin)
            .map(|at| tokens.get(at).range.start.max(pin.start));
        let figure = starts.find_map(|at| ordinals::in_words(within, at))?;
        // In `one third`, `one hundredth` and `a thirty-second film`, the number may be another.
        let is_other = |it: &Figure| {
            it.range.start != figure.range.start
                || (it.range.end >= figure.range.end && *number < Number::ONE)
                || (it.value == *number && within[figure.range.clone()].ends_with("second"))
        };
        (!text.number_words(pin).iter().any(is_other)).then_some(figure)
    }
}

/// The next few words on one side of a stretch, up to the end of its sentence.
fn neighbours(
    text: &str,
    own: &Range<usize>,
    is_later: bool,
) -> impl Iterator<Item = Range<usize>> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '(');
    let in_word = char::is_alphanumeric;
    let next = move |last: &Range<usize>| {
        let word = if is_later {
            let rest = text[last.end..].trim_start_matches(is_gap);
            text.len() - rest.len()..text.len() - rest.trim_start_matches(in_word).len()
        } else {
            let rest = text[..last.start].trim_end_matches(is_gap);
            rest.trim_end_matches(in_word).len()..rest.len()
        };
        Some(word).filter(|it| !it.is_empty())
    };
    std::iter::successors(next(own), next).take(4)
}
