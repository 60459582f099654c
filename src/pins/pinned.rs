//! Holding each pin against its value.

use std::ops::Range;
use std::sync::Arc;

use super::checker::{Checker, Pinned, Site, Stale, Target};
use super::claim::{Claim, Stated, Statement, reads_as};
use super::explain;
use super::pin_text::{self, Unread};
use crate::core::units::Spelled;
use crate::core::{Value, show_in};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Pin, Table};
use crate::examples::ResolveError;
use crate::figure::Unit;
use crate::rules::Status;
use crate::source::Span;

impl Pinned<'_> {
    /// One that does not hold.
    pub(super) fn claim(&self, site: &Site, statement: Statement, value: &Value) -> Claim {
        Claim {
            pin: self.pin.id,
            passage: site.passage,
            item: site.item,
            statement,
            value: value.clone(),
            conversion: None,
            exact: self.resolution.exact,
            holds: false,
        }
    }
}

impl Checker<'_> {
    pub(super) fn check_pins(&mut self) {
        let document = self.prose.document;
        let mut tables = document.tables.iter().peekable();
        for (index, passage) in document.passages.iter().enumerate() {
            while tables
                .next_if(|table| table.header.last().is_none_or(|last| *last < index))
                .is_some()
            {}
            let column = tables
                .peek()
                .and_then(|table| Some((*table, table.header.binary_search(&index).ok()?)));
            for pin in &passage.pins {
                self.check_pin(index, pin, column);
            }
        }
    }

    fn check_pin(&mut self, passage: usize, pin: &Pin, column: Option<(&Table, usize)>) {
        let place = (passage, pin.range.clone());
        if pin.is_literal() {
            return self.outcome.accounted.add(place, Status::Literal);
        }
        if pin.formula.trim().is_empty() {
            self.outcome.accounted.add(place, Status::Unchecked);
            return self.bad_pin(
                pin,
                "this pin names no value",
                "put a name or a formula after the `=`, as in `[96](=after)`",
            );
        }
        let scope = self.scope_of(passage);
        if pin.id == Pin::IN_MATH && scope.is_some_and(|it| it.live) {
            self.outcome.accounted.add(place, Status::Unchecked);
            let help = "move the figure into the prose, or use a `working` block";
            return self.bad_pin(
                pin,
                "math does not follow a reader's changes, and this scope is live",
                help,
            );
        }
        let resolution = self.examples.resolve_on_page(
            &pin.formula,
            scope.map_or(&[], |scope| &scope.examples),
            &mut self.steps,
        );
        self.outcome.reads.extend(resolution.examples().cloned());
        (self.notes.pinned).extend(
            resolution
                .entry
                .as_ref()
                .map(|(example, at)| (Arc::as_ptr(example), *at)),
        );
        let pinned = Pinned {
            pin,
            passage,
            resolution: &resolution,
        };
        let whole = Site {
            passage,
            range: pin.range.clone(),
            item: None,
        };
        match (&resolution.result, column) {
            (Ok(Value::List(list)), Some((table, column))) => {
                self.check_column(&pinned, list, table, column)
            }
            (Ok(value), _) => self.check_target(&pinned, whole, value, None),
            (Err(error), _) => {
                self.outcome.accounted.add(place, Status::Unchecked);
                column
                    .into_iter()
                    .for_each(|(table, column)| self.give_up_column(table, column));
                self.unresolved(passage, pin, error);
            }
        }
    }

    fn unresolved(&mut self, passage: usize, pin: &Pin, error: &ResolveError) {
        let ResolveError::Invalid {
            code,
            message,
            help,
            range,
            related,
        } = error
        else {
            return;
        };
        // A scope that could not be read or found is the one cause of its pins' unknown names.
        let lacks_scope = match self.scope_of(passage) {
            Some(scope) => scope.has_unknown,
            None => self
                .prose
                .document
                .diagnostics
                .iter()
                .any(|fault| fault.code == Code::BadDirective),
        };
        if !(*code == Code::UnknownName && lacks_scope && !pin.formula.contains('.')) {
            let mut fault = Diagnostic::error(*code, self.formula_span(pin, range), message);
            fault.related.clone_from(related);
            (self.outcome.diagnostics).push(fault.help_lines(help.as_deref()));
        }
    }

    /// The whole pin, where its formula is not written in it letter for letter.
    fn formula_span(&self, pin: &Pin, range: &Range<usize>) -> Span {
        let source = self.prose.document.source;
        let start = source.text[pin.source.clone()]
            .rfind(&format!(
                "{}{}",
                match pin.id {
                    _ if pin.is_blank => '?',
                    Pin::IN_MATH => '{',
                    _ => '=',
                },
                pin.formula
            ))
            .map(|at| pin.source.start + at + 1);
        source.span(start.map_or(pin.source.clone(), |at| at + range.start..at + range.end))
    }

    pub(super) fn bad_pin(&mut self, pin: &Pin, message: &str, help: &str) {
        let span = self.prose.document.source.span(pin.source.clone());
        self.outcome
            .diagnostics
            .push(Diagnostic::error(Code::BadPin, span, message).help(help));
    }

    /// `unit` is the one that a column's header gives.
    pub(super) fn check_target(
        &mut self,
        pinned: &Pinned,
        site: Site,
        value: &Value,
        unit: Option<(Unit, i32)>,
    ) {
        let Site {
            passage,
            range,
            item,
        } = &site;
        let text = &self.prose.texts[*passage];
        if matches!(value, Value::Text(_) | Value::Bool(_)) {
            let prose = text.as_str()[range.clone()].trim();
            let start = range.end - text.as_str()[range.clone()].trim_start().len();
            self.outcome
                .accounted
                .add((*passage, range.clone()), Status::Pinned);
            let statement = Statement::Text(start..start + prose.len());
            let claim = Claim {
                holds: reads_as(prose, value),
                ..pinned.claim(&site, statement, value)
            };
            return self.claim(pinned, claim);
        }
        let (values, is_list) = (value.items(), value.as_list().is_some());
        let all = match pin_text::stated(
            self,
            *passage,
            range,
            values.len(),
            is_list,
            &pinned.resolution.unit,
        ) {
            Ok(all) if values.iter().all(|value| value.as_number().is_some()) => all,
            other => {
                self.outcome
                    .accounted
                    .add((*passage, range.clone()), Status::Unchecked);
                return self.unreadable(
                    pinned,
                    &site,
                    value,
                    other.err().unwrap_or(Unread::Count(0)),
                );
            }
        };
        let both = all.first().zip(all.last()).filter(|_| all.len() <= 2);
        let both = both.map(|(low, high)| low.figure.range.start..high.figure.range.end);
        for (position, (mut stated, value)) in all.into_iter().zip(values).enumerate() {
            self.outcome
                .accounted
                .add((*passage, stated.figure.digits.clone()), Status::Pinned);
            if let Some((unit, exponent)) = unit.filter(|_| stated.figure.style.exponent == 0) {
                stated.figure = stated.figure.in_unit(unit, exponent);
            }
            let site = Site {
                passage: *passage,
                range: range.clone(),
                item: item.or(is_list.then_some(position)),
            };
            if let Some(both) = both.as_ref().filter(|_| pinned.resolution.signed) {
                self.take_way_outside(&site, both, &mut stated, value);
            }
            self.check_number(pinned, &site, stated, value);
        }
    }

    pub(super) fn claim(&mut self, pinned: &Pinned, claim: Claim) {
        if !claim.holds {
            let fault = explain::stale(self, pinned, &claim);
            self.misfit(fault, (claim.passage, claim.range()));
            let start = match &claim.statement {
                Statement::Number(stated) => stated.figure.digits.start,
                Statement::Text(range) => range.start,
            };
            let unit = &pinned.resolution.unit;
            let is_own = |it: Arc<Spelled>| it.readings().iter().any(|it| unit.is_same(it));
            let names_unit = matches!(&claim.statement, Statement::Number(it) if it.figure.spelled().is_some_and(is_own));
            let target = Target {
                formula: pinned.pin.formula.to_string(),
                value: claim.value.clone(),
                exact: claim.exact,
                entry: pinned.resolution.entry.clone(),
                is_proven: self.was_right(pinned, &claim),
                has_unit: claim.conversion.is_some() || names_unit,
                unit: unit.clone(),
            };
            self.notes.stale.push(Stale {
                claim: self.outcome.claims.len(),
                place: (claim.passage, start),
                target,
            });
        }
        if let (Some((example, at)), Statement::Number(Stated { figure, .. })) =
            (&pinned.resolution.entry, &claim.statement)
            && (figure.has_currency() || figure.is_rate() != claim.value.is_percent())
            && pinned.resolution.unit.is_bare()
        {
            let key = (Arc::as_ptr(example).addr(), *at);
            (self.outcome.dressed.entry(key)).or_insert(self.outcome.claims.len());
        }
        self.outcome.claims.push(claim);
    }

    /// Whether a stale figure agrees with what the lock has for its value.
    fn was_right(&self, pinned: &Pinned, claim: &Claim) -> bool {
        let (Some((example, at)), Statement::Number(stated)) =
            (&pinned.resolution.entry, &claim.statement)
        else {
            return false;
        };
        let fitting = self
            .lock
            .former(example)
            .into_iter()
            .flat_map(|it| it.fitting(&stated.figure, self.prose.rounding));
        fitting
            .map(|it| &it.name)
            .any(|name| *name == example.entries[*at].name)
    }

    fn unreadable(&mut self, pinned: &Pinned, target: &Site, value: &Value, why: Unread) {
        let is = format!(
            "`{}` is {}",
            pinned.pin.formula,
            show_in(value, &pinned.resolution.unit)
        );
        let holder = if target.item.is_some() {
            "cell of a pinned column"
        } else {
            "pin"
        };
        let (message, help) = match (why, value.as_list()) {
            (Unread::Cut, _) => (
                "this pin holds only part of a number".into(),
                "put all of its digits inside the brackets".into(),
            ),
            (Unread::Operation(mark), _) => (
                format!(
                    "the figure of this pin is changed by `{mark}`, so the reader sees another number"
                ),
                "pin the figure alone, or write out the result".into(),
            ),
            (Unread::Count(count), Some(list)) => (
                format!(
                    "this pin has {count} figure{} for a list of {}",
                    if count == 1 { "" } else { "s" },
                    list.items.len()
                ),
                format!("{is}; pin one item, as in `xs[0]`, or a table's column in its header"),
            ),
            (Unread::Count(0), None) => (format!("this {holder} holds no figure"), is),
            (Unread::Count(count), None) => (
                format!("this {holder} holds {count} figures, but has one value"),
                format!(
                    "give each figure a pin of its own; this page writes numbers as {}",
                    self.sample_figure()
                ),
            ),
        };
        let span = match target.item {
            Some(_) if !target.range.is_empty() => {
                self.prose.span(target.passage, target.range.clone())
            }
            _ => self.prose.document.source.span(pinned.pin.source.clone()),
        };
        self.outcome
            .diagnostics
            .push(Diagnostic::error(Code::BadPin, span, message).help(help));
    }

    fn sample_figure(&self) -> String {
        let locale = self.prose.document.locale;
        format!("1{}234{}5", locale.group, locale.decimal)
    }
}
