//! Holding each pin against its value.

use std::ops::Range;
use std::sync::Arc;

use super::checker::{Checker, Pinned, Site, Stale, Target};
use super::claim::{Claim, Stated, Statement, reads_as, spread};
use super::explain;
use super::fit::with_possible_scale;
use super::pin_text::{self, Unread};
use super::units::other_unit;
use crate::core::{Value, show};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Pin, Table};
use crate::examples::ResolveError;
use crate::figure::{Figure, Unit};
use crate::prose::Way;
use crate::rules::Status;
use crate::source::Span;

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
            let fault = Diagnostic::error(*code, self.formula_span(pin, range), message);
            self.outcome
                .diagnostics
                .push(fault.maybe_help(help.clone()));
        }
    }

    /// The whole pin, where its formula is not written in it letter for letter.
    fn formula_span(&self, pin: &Pin, range: &Range<usize>) -> Span {
        let source = self.prose.document.source;
        let start = source.text[pin.source.clone()]
            .rfind(&format!(
                "{}{}",
                if pin.id == Pin::IN_MATH { '{' } else { '=' },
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
            return self.claim(pinned, &site, statement, value, reads_as(prose, value));
        }
        let (values, is_list) = (value.items(), value.as_list().is_some());
        let all = match pin_text::stated(self, *passage, range, values.len(), is_list) {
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

    /// A change's sign must fit the words that govern its figure, wherever they stand.
    fn take_way_outside(
        &self,
        site: &Site,
        both: &Range<usize>,
        stated: &mut Stated,
        value: &Value,
    ) {
        if stated.wording.way.is_some() || stated.wording.bound.is_some() {
            return;
        }
        let way = Way::governing(&self.prose.texts[site.passage], both, &stated.figure);
        let is_negative = value.as_number().is_some_and(|it| it.is_negative());
        // Live prose could not turn a word outside its pin, so there that gives no sign.
        let is_live = self.scope_of(site.passage).is_some_and(|it| it.live);
        stated.wording.way = way.filter(|way| match way.is_down() {
            true => !is_negative || !(is_live || stated.figure.signed),
            false => is_negative && !stated.figure.signed,
        });
    }

    fn check_number(&mut self, pinned: &Pinned, site: &Site, mut stated: Stated, value: &Value) {
        let (exact, rounding) = (pinned.resolution.exact, self.prose.rounding);
        let holds = |stated: &Stated| {
            (value.as_number()).is_some_and(|it| stated.holds(it, exact, rounding))
        };
        let mut is_right = holds(&stated);
        if let Some((figure, is_sure)) = self.as_seen(site, &stated.figure, value) {
            let seen = Stated {
                figure,
                ..stated.clone()
            };
            // `[1.1](=sales) million` may be for a value in millions, or for the whole amount.
            let is_nearer = (value.as_number()).is_some_and(|it| {
                spread(&seen.figure.value, it) < spread(&stated.figure.value, it)
            });
            if is_sure || (!is_right && (holds(&seen) || is_nearer)) {
                (is_right, stated) = (holds(&seen), seen);
            }
        }
        let entry = (pinned.resolution.entry.as_ref()).map(|(example, at)| &example.entries[*at]);
        if let Some(unit) = entry
            .filter(|_| is_right)
            .and_then(|it| other_unit(&stated.figure, &site.range, it))
        {
            let span = self.prose.span(site.passage, stated.figure.range.clone());
            let message = format!(
                "`{}` is in {unit}, and this figure is in another unit",
                pinned.pin.formula
            );
            let place = (site.passage, stated.figure.range.clone());
            self.misfit(Diagnostic::error(Code::WrongUnit, span, message), place);
        }
        self.claim(pinned, site, Statement::Number(stated), value, is_right);
    }

    /// The figure with a scale or a percent sign that stands outside its pin, or that could be a
    /// unit; and whether that is surely how a reader takes it.
    fn as_seen(&self, site: &Site, figure: &Figure, value: &Value) -> Option<(Figure, bool)> {
        let text = &self.prose.texts[site.passage];
        let seen = text
            .figures_within(&figure.digits)
            .next()
            .filter(|_| figure.style.exponent == 0)?;
        if seen.digits == figure.digits && seen.style.exponent != 0 {
            // In `[20](=gain)%` the reader sees 20%, so that is what a rate is held against.
            let is_rate = seen.is_rate() && value.is_percent();
            return Some((
                figure.in_unit(seen.style.unit, seen.style.exponent),
                is_rate,
            ));
        }
        let (scaled, length) = with_possible_scale(text, figure)?;
        let (end, word) = (
            figure.range.end + length,
            &text.as_str()[figure.range.end..][..length],
        );
        let is_symbol = matches!(word.trim().as_bytes(), [b'A'..=b'Z' | b'b'] | b"mil");
        Some((scaled, end == site.range.end && !is_symbol))
    }

    fn claim(
        &mut self,
        pinned: &Pinned,
        site: &Site,
        statement: Statement,
        value: &Value,
        holds: bool,
    ) {
        let claim = Claim {
            pin: pinned.pin.id,
            passage: site.passage,
            item: site.item,
            statement,
            value: value.clone(),
            exact: pinned.resolution.exact,
            holds,
        };
        if !holds {
            let fault = explain::stale(self, pinned, &claim);
            self.misfit(fault, (claim.passage, claim.range()));
            let start = match &claim.statement {
                Statement::Number(stated) => stated.figure.digits.start,
                Statement::Text(range) => range.start,
            };
            let target = Target {
                formula: pinned.pin.formula.to_string(),
                value: value.clone(),
                exact: claim.exact,
                entry: pinned.resolution.entry.clone(),
                is_proven: self.was_right(pinned, &claim),
            };
            self.notes.stale.push(Stale {
                claim: self.outcome.claims.len(),
                place: (claim.passage, start),
                target,
            });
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
        let is = format!("`{}` is {}", pinned.pin.formula, show(value));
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
