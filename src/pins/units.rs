//! The unit of a figure: where it is written, and whether it fits the figure's value.

use std::ops::Range;
use std::sync::Arc;

use super::checker::{Checker, Pinned};
use super::explain::with_definition;
use super::scope::Scope;
use crate::core::units::{Level, Spelled, relatives};
use crate::core::{Measure, Number};
use crate::diagnostic::{Code, Diagnostic};
use crate::examples::Entry;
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
            let is_label = |it: &Measure| it.currency().is_some() && own.currency().is_some();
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
    /// Notes the unit that each column's header gives.
    pub(super) fn read_headers(&mut self) {
        let reader = Reader::prose(self.prose.document.locale);
        for table in self
            .prose
            .document
            .tables
            .iter()
            .filter(|_| self.settings.units)
        {
            for (column, header) in table.header.iter().enumerate() {
                if let Some(unit) = reader
                    .measure_of_header(self.prose.texts[*header].as_str())
                    .map(Arc::new)
                {
                    let cells = table.rows.iter().filter_map(|row| row.get(column));
                    self.notes
                        .column_units
                        .extend(cells.map(|cell| (*cell, Arc::clone(&unit))));
                }
            }
        }
    }

    /// The unit of a cell's column, for a figure that has none of its own, or only its currency.
    pub(super) fn unit_of_cell(&self, index: usize, figure: &Figure) -> Option<&Arc<Spelled>> {
        let unit = self
            .notes
            .column_units
            .get(&index)
            .filter(|_| figure.unit.is_none() && !figure.is_rate())?;
        let is_priced = |it: &Measure| it.currency().is_some() && !it.dimension().is_money();
        (!figure.has_currency() || unit.readings().iter().any(is_priced)).then_some(unit)
    }

    /// Gives a pin's figure the unit that a reader sees: in the pin, just after it, or above it.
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
        let math = text.passage.math_at(figure.digits.start);
        let end = math
            .map_or(pin.end, |it| it.range.end.min(pin.end))
            .max(figure.range.end);
        let inside = || {
            Reader::of(text.locale, math.is_some())
                .unit_within(figure, &text.as_str()[figure.range.end..end])
        };
        let above = || {
            self.unit_of_cell(index, figure)
                .filter(|it| it.readings().iter().any(|it| own.is_like(it)))
                .cloned()
        };
        figure.unit = (text.unit_after(figure).or_else(inside))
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
        let is_joined = matches!(
            between.trim(),
            "–" | "-" | "--" | "to" | "and" | "or" | "by" | "×"
        );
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
