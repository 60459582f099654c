//! The unit of a figure: where it is written, and whether it fits the figure's value.

use std::ops::Range;
use std::sync::Arc;

use super::checker::{Checker, Pinned};
use super::explain::with_definition;
use super::scope::Scope;
use crate::core::units::{Level, Spelled, all, relatives};
use crate::core::{Measure, Number};
use crate::diagnostic::{Code, Diagnostic};
use crate::examples::Entry;
use crate::figure::text::joins_pair;
use crate::figure::units::Header;
use crate::figure::{Figure, OtherKind, Reader};

/// Where units are not checked: the input's own unit, if the figure gives its number in another.
/// A unit of another kind counts only `within` the pin, and a currency is only a label.
pub(super) fn other_unit(figure: &Figure, within: &Range<usize>, entry: &Entry) -> Option<Measure> {
    let typed = entry
        .written_style
        .as_ref()
        .filter(|_| entry.unit.is_bare() && figure.unit.is_some())?;
    let (own, sure) = (typed.measure(), within.end.saturating_sub(figure.range.end));
    let differs = match figure.conversion_from(&own, true, sure) {
        Ok(conversion) => conversion.is_some(),
        Err(OtherKind(other)) => {
            let is_label = |it: &Measure| {
                (it.currency().is_some() && own.currency().is_some())
                    || (it.is_temperature() && own.to_string() == "°")
            };
            figure.end() <= within.end
                && !figure.measures().is_empty()
                && !other.is_some_and(|it| is_label(&it))
        }
    };
    differs.then_some(own)
}

impl Scope {
    pub(super) fn has_units(&self) -> bool {
        self.examples
            .iter()
            .any(|it| it.numbers().units().next().is_some())
    }
}

impl Checker<'_> {
    /// Notes the header that may give each cell a unit: its column's, or else its row's.
    pub(super) fn read_headers(&mut self) {
        let reader = Reader::prose(self.prose.document.locale);
        let read = |at: &usize| Header::read(reader, self.prose.texts[*at].as_str()).map(Arc::new);
        for table in self
            .prose
            .document
            .tables
            .iter()
            .filter(|_| self.settings.units)
        {
            let above: Vec<_> = table.header.iter().map(read).collect();
            for row in &table.rows {
                let has_bracket =
                    |at: &&usize| self.prose.texts[**at].as_str().contains(['(', '[']);
                let beside = row
                    .first()
                    .filter(has_bracket)
                    .and_then(read)
                    .filter(|it| it.is_marked);
                for (column, (cell, above)) in row.iter().zip(&above).enumerate() {
                    let headers = [beside.as_ref().filter(|_| column > 0), above.as_ref()];
                    let header = headers.into_iter().flatten().max_by_key(|it| it.is_marked);
                    self.notes
                        .headers
                        .extend(header.map(|it| (*cell, Arc::clone(it))));
                }
            }
        }
    }

    /// The unit that a cell has from its header, and whether the header marks it as one.
    pub(super) fn unit_of_cell(
        &self,
        index: usize,
        figure: &Figure,
    ) -> Option<(Arc<Spelled>, bool)> {
        let header = self
            .notes
            .headers
            .get(&index)
            .filter(|_| figure.unit.is_none())?;
        let is_priced = |it: &Measure| it.currency().is_some() && !it.dimension().is_money();
        let unit = header
            .unit
            .as_ref()
            .filter(|unit| match figure.has_currency() {
                true => unit.readings().iter().any(is_priced),
                false => !figure.is_rate(),
            });
        let per = || {
            let reader = Reader::prose(self.prose.document.locale);
            let found = reader
                .unit_after(figure, header.per.as_ref()?)
                .filter(|_| figure.has_currency() || figure.is_rate())?;
            Some((Spelled::clone(&found).unwritten().into(), false))
        };
        unit.map(|it| (Arc::clone(it), header.is_marked))
            .or_else(per)
    }

    /// Gives a pin's figure the unit that a reader sees: in the pin, beside it, or above it.
    pub(super) fn find_unit(
        &self,
        index: usize,
        figure: &mut Figure,
        pin: &Range<usize>,
        own: &Measure,
    ) {
        let text = &self.prose.texts[index];
        if figure.parts.is_some() || own.is_bare() {
            return;
        }
        // The pin may have been read alone, without a currency that stands before it.
        let seen = text
            .figures_within(&figure.digits)
            .next()
            .filter(|it| it.range.end == figure.range.end);
        let beside = || {
            seen.filter(|it| it.unit.is_some() || !figure.has_currency())?
                .spelled()
        };
        let math = text.passage.math_at(figure.digits.start);
        let end = math
            .map_or(pin.end, |it| it.range.end.min(pin.end))
            .max(figure.range.end);
        let inside = || {
            Reader::of(text.locale, math.is_some())
                .unit_within(figure, &text.as_str()[figure.range.end..end])
        };
        let fits = |(unit, is_marked): &(Arc<Spelled>, bool)| {
            *is_marked || unit.readings().iter().any(|it| own.is_like(it))
        };
        let above = || Some(self.unit_of_cell(index, figure).filter(fits)?.0);
        figure.unit = (beside().or_else(|| text.unit_after(figure)).or_else(inside))
            .or_else(|| figure.unit.clone())
            .or_else(above);
    }

    /// The unit that a figure shares with the next, as in `3 to 6 miles`.
    pub(super) fn shared_unit(&self, index: usize, figure: &Figure) -> Option<Figure> {
        let text = &self.prose.texts[index];
        let next = text
            .figures_within(&(figure.range.end..usize::MAX))
            .next()?;
        let between = text.as_str().get(figure.range.end..next.range.start)?;
        let is_joined = joins_pair(between) || matches!(between.trim(), "by" | "×");
        let unit = next
            .unit
            .as_deref()
            .filter(|_| is_joined && figure.unit.is_none())?;
        Some(Figure {
            unit: Some(unit.clone().unwritten().into()),
            ..figure.clone()
        })
    }

    /// The quantity in several units that starts with a figure.
    pub(super) fn mixed(&self, index: usize, figure: &Figure) -> Option<Figure> {
        let text = &self.prose.texts[index];
        let math = text.passage.math_at(figure.digits.start);
        let within = &text.as_str()[..math.map_or(text.as_str().len(), |it| it.range.end)];
        let pin_at = |at: usize| text.passage.pin_at(at).map(|it| it.range.start);
        let whole = Reader::of(text.locale, math.is_some()).mixed(within, figure)?;
        // Parts with pins of their own are values of their own.
        let last = pin_at(whole.digits.end - 1);
        (last.is_none() || last == pin_at(figure.digits.start)).then_some(whole)
    }

    pub(super) fn wrong_unit(
        &mut self,
        pinned: &Pinned,
        place: (usize, Range<usize>),
        own: &Measure,
        other: Option<Measure>,
    ) {
        let (name, says) = (
            &pinned.pin.formula,
            other
                .as_ref()
                .map_or("a percentage".into(), Measure::described),
        );
        let message = format!("this figure is {says}, but `{name}` is {}", own.described());
        let mut fault = Diagnostic::error(
            Code::WrongUnit,
            self.prose.span(place.0, place.1.clone()),
            message,
        );
        if let Some((example, at)) = &pinned.resolution.entry {
            fault = with_definition(self, fault, example, *at);
        }
        let help = match other {
            Some(other) if other.is_like(own) => Some(
                "with `units = true` under `[check]`, a pin may be in any unit of its kind".into(),
            ),
            other => other.and_then(|it| own.advice_beside(&it)),
        };
        self.misfit(fault.maybe_help(help), place);
    }

    /// Whether a figure that names no unit of its value's kind is that value in some other.
    pub(super) fn is_in_another_unit(
        &self,
        figure: &Figure,
        value: &Number,
        own: &Measure,
    ) -> bool {
        let mut others = own
            .variants(all())
            .filter_map(|it| own.conversion_to(&it))
            .filter(|it| !it.changes_nothing());
        others.any(|conversion| {
            let there = conversion.apply(value);
            let is_near =
                (&there - &figure.value).abs() * Measure::FACTOR_ERROR.into() <= there.abs();
            is_near && figure.agrees(&there, false, self.prose.rounding)
        })
    }

    /// Where a figure has the digits of its value in another unit than it names.
    pub(super) fn unit_slip(
        &self,
        figure: &Figure,
        number: &Number,
        stated: &Measure,
        own: &Measure,
        right: &str,
    ) -> Option<String> {
        let gives = |other: &&Measure| {
            let Some(conversion) = stated
                .conversion_to(other)
                .filter(|it| !it.changes_nothing())
            else {
                return false;
            };
            let there = conversion.apply(number).abs();
            let has_digits = there == figure.value.abs()
                || (*other == own)
                || figure.value.magnitude() + figure.loosest_precision() > 1;
            has_digits
                && Figure {
                    value: figure.value.abs(),
                    ..figure.clone()
                }
                .agrees(&there, false, self.prose.rounding)
        };
        if let Some(other) = Some(own)
            .filter(gives)
            .or_else(|| relatives(stated).find(gives))
        {
            return Some(format!(
                "this is the figure in {other}; in {stated} it is {right}"
            ));
        }
        let (from, to) = (own.at_level(Level::Point), stated.at_level(Level::Point));
        let own_number = stated.conversion_to(own)?.apply(number);
        let as_point = from
            .conversion_to(&to)
            .filter(|_| from != *own)?
            .apply(&own_number);
        (figure.agrees(&as_point, false, self.prose.rounding)).then(|| {
            format!(
                "this converts it as a temperature, but it is a difference of them, and so {right}"
            )
        })
    }
}
