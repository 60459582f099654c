//! Holding each pin against its value.

use std::ops::Range;
use std::sync::Arc;

use super::checker::{Checker, Column, Pinned, Site, Stale, Target};
use super::claim::{Claim, Stated, Statement, reads_as};
use super::explain;
use super::pin_text::{self, Unread};
use crate::core::units::Spelled;
use crate::core::{Value, show_in};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Pin, PinForm, Table};
use crate::examples::{Resolution, ResolveError};
use crate::figure::Unit;
use crate::order::Order;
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
        self.outcome.claims.reserve(document.pin_count);
        self.notes.pinned.reserve(document.pin_count);
        self.outcome.accounted.reserve(document.pin_count);
        let is_pinned = |table: &&Table| {
            table
                .header
                .iter()
                .any(|at| !document.passages[*at].pins.is_empty())
        };
        let own = document
            .tables
            .iter()
            .filter(is_pinned)
            .map(|it| (it, true));
        let raw = document
            .html_tables
            .iter()
            .filter(is_pinned)
            .map(|it| (it, false));
        let mut tables: Vec<_> = own.chain(raw).collect();
        tables.order_by_key(|(table, _)| table.header.last());
        let (mut tables, mut lists) = (tables.into_iter().peekable(), Vec::new());
        for (index, passage) in document.passages.iter().enumerate() {
            let column = (tables.peek())
                .and_then(|(table, _)| Some((*table, table.header.binary_search(&index).ok()?)));
            for pin in &passage.pins {
                let Some(resolution) = self.resolve_pin(index, pin) else {
                    continue;
                };
                match (&resolution.result, column) {
                    (Ok(Value::List(_)), Some((_, at))) => lists.push((pin, index, resolution, at)),
                    _ => self.check_pin(index, pin, &resolution, column),
                }
            }
            if let Some((table, is_markdown)) =
                tables.next_if(|(it, _)| it.header.last() == Some(&index))
            {
                let columns = lists.iter().filter_map(|(pin, passage, resolution, at)| {
                    let (passage, list) = (*passage, resolution.result.as_ref().ok()?.as_list()?);
                    let pinned = Pinned {
                        pin,
                        passage,
                        resolution,
                    };
                    Some(Column {
                        pinned,
                        list,
                        at: *at,
                    })
                });
                let columns: Vec<_> = columns.collect();
                if !self.resize(table, &columns, is_markdown) {
                    (columns.iter())
                        .for_each(|it| self.check_column(&it.pinned, it.list, table, it.at));
                }
                lists.clear();
            }
        }
    }

    /// Nothing for a pin that has no value to be held against.
    fn resolve_pin(&mut self, passage: usize, pin: &Pin) -> Option<Resolution> {
        let place = (passage, pin.range.clone());
        if pin.is_literal() {
            self.outcome.accounted.add(place, Status::Literal);
            return None;
        }
        if pin.formula.trim().is_empty() {
            self.outcome.accounted.add(place, Status::Unchecked);
            let help = format!(
                "give it a name or a formula, as in `{}`",
                pin.form.write("96", "after")
            );
            self.bad_pin(pin, "this pin names no value", &help);
            return None;
        }
        let scope = self.scope_of(passage);
        if pin.id == Pin::IN_MATH && scope.is_some_and(|it| it.live) {
            self.outcome.accounted.add(place, Status::Unchecked);
            let help = "move the figure into the prose, or use a `working` block";
            self.bad_pin(
                pin,
                "math does not follow a reader's changes, and this scope is live",
                help,
            );
            return None;
        }
        let resolution = self.examples.resolve_on_page(
            &pin.formula,
            scope.map_or(&[], |scope| &scope.examples),
            &mut self.steps,
        );
        for example in resolution.examples() {
            if !(self.outcome.reads.last()).is_some_and(|it| Arc::ptr_eq(it, example)) {
                self.outcome.reads.push(Arc::clone(example));
            }
        }
        (self.notes.pinned).extend(
            resolution
                .entry
                .as_ref()
                .map(|(example, at)| (Arc::as_ptr(example), *at)),
        );
        Some(resolution)
    }

    fn check_pin(
        &mut self,
        passage: usize,
        pin: &Pin,
        resolution: &Resolution,
        column: Option<(&Table, usize)>,
    ) {
        let place = (passage, pin.range.clone());
        match &resolution.result {
            Ok(value) => match self.extent(passage, pin, value) {
                Some(range) => {
                    let (pinned, item) = (
                        Pinned {
                            pin,
                            passage,
                            resolution,
                        },
                        None,
                    );
                    self.check_target(
                        &pinned,
                        Site {
                            passage,
                            range,
                            item,
                        },
                        value,
                        None,
                    )
                }
                None => {
                    self.outcome.accounted.add(place, Status::Unchecked);
                    let help = format!("write `{}`", PinForm::Span.write("…", &pin.formula));
                    self.bad_pin(pin, "a comment cannot show where this value starts", &help)
                }
            },
            Err(error) => {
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
                    _ if pin.form == PinForm::Span => '"',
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
            let range = start..start + prose.len();
            let spelt = value
                .as_day()
                .and_then(|day| Some((day, self.day_at(*passage, &range)?.1)));
            if spelt.as_ref().is_some_and(|it| it.1.is_ambiguous()) {
                let message = format!("readers differ on which number of {prose} is the month");
                let help =
                    "write the month's name, or set `language` to one such as `en-US` or `en-GB`";
                return self.bad_pin(pinned.pin, &message, help);
            }
            let claim = Claim {
                holds: spelt.map_or_else(|| reads_as(prose, value), |(day, it)| it.is(day)),
                ..pinned.claim(&site, Statement::Text(range), value)
            };
            return self.claim(pinned, claim);
        }
        let (values, is_list) = (value.items(), value.as_list().is_some());
        let stated = match self.ordinal_in(*passage, range, value) {
            Some(figure) => Ok(vec![Stated::bare(figure)]),
            None => pin_text::stated(
                self,
                *passage,
                range,
                values.len(),
                is_list,
                &pinned.resolution.unit,
            ),
        };
        let all = match stated {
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
            let target = self.target_of(pinned, &claim);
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

    pub(super) fn target_of(&self, pinned: &Pinned, claim: &Claim) -> Target {
        let unit = &pinned.resolution.unit;
        let is_own = |it: Arc<Spelled>| it.readings().iter().any(|it| unit.is_same(it));
        let names_unit = matches!(&claim.statement, Statement::Number(it) if it.figure.spelled().is_some_and(is_own));
        Target {
            formula: pinned.pin.formula.to_string(),
            value: claim.value.clone(),
            exact: claim.exact,
            entry: pinned.resolution.entry.clone(),
            is_proven: self.was_right(pinned, claim),
            has_unit: claim.conversion.is_some() || names_unit,
            unit: unit.clone(),
        }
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
