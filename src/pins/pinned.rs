//! Holding each pin against its value.

use std::ops::Range;

use super::checker::{Checker, Pinned};
use super::claim::{Claim, Stated, Statement, reads_as, spread};
use super::explain;
use super::pin_text::{self, Unread};
use crate::core::{List, Value, show};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Pin, Table};
use crate::examples::ResolveError;
use crate::figure::Figure;
use crate::prose::{Tag, Wording};
use crate::rules::Status;
use crate::source::Span;

/// The text that one value of a pin is held against.
struct Target {
    passage: usize,
    range: Range<usize>,
    item: Option<usize>,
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
        if pin.formula.trim() == "literal" {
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
        let resolution = self.examples.resolve_on_page(
            &pin.formula,
            scope.map_or(&[], |scope| &scope.examples),
            &mut self.steps,
        );
        self.outcome.reads.extend(resolution.examples().cloned());
        let pinned = Pinned {
            pin,
            passage,
            resolution: &resolution,
        };
        let whole = Target {
            passage,
            range: pin.range.clone(),
            item: None,
        };
        match (&resolution.result, column) {
            (Ok(Value::List(list)), Some((table, column))) => {
                self.check_column(&pinned, list, table, column)
            }
            (Ok(value), _) => self.check_target(&pinned, whole, value),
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
            .rfind(&format!("={}", pin.formula))
            .map(|at| pin.source.start + at + 1);
        source.span(start.map_or(pin.source.clone(), |at| at + range.start..at + range.end))
    }

    fn bad_pin(&mut self, pin: &Pin, message: &str, help: &str) {
        let span = self.prose.document.source.span(pin.source.clone());
        self.outcome
            .diagnostics
            .push(Diagnostic::error(Code::BadPin, span, message).help(help));
    }

    fn check_column(&mut self, pinned: &Pinned, list: &List, table: &Table, column: usize) {
        let passages = &self.prose.document.passages;
        let is_total = |row: &Vec<usize>| {
            let name = self.prose.texts[row[0]].tokens();
            name.mentions(0..2, Tag::Total) || name.mentions(0..2, Tag::ForeignTotal)
        };
        let has_all =
            table.rows.len() == list.items.len() && !table.rows.last().is_some_and(is_total);
        let without_totals: Vec<_> = table
            .rows
            .iter()
            .filter(|row| has_all || !is_total(row))
            .collect();
        let rows = match without_totals.len() != list.items.len()
            && table.rows.len() == list.items.len()
        {
            true => table.rows.iter().collect(),
            false => without_totals,
        };
        if rows.len() != list.items.len() {
            let (formula, count) = (&pinned.pin.formula, list.items.len());
            let message = format!(
                "`{formula}` has {count} values, but this column has {} rows",
                rows.len()
            );
            self.give_up_column(table, column);
            return self.bad_pin(pinned.pin, &message, "each row takes the list's next value; pin a slice such as `xs[1:]` to leave some out");
        }
        for (item, (row, value)) in rows.into_iter().zip(&list.items).enumerate() {
            let range = 0..passages[row[column]].text.len();
            self.check_target(
                pinned,
                Target {
                    passage: row[column],
                    range,
                    item: Some(item),
                },
                value,
            );
        }
    }

    fn give_up_column(&mut self, table: &Table, column: usize) {
        for row in &table.rows {
            self.outcome
                .accounted
                .add((row[column], 0..usize::MAX), Status::Unchecked);
        }
    }

    fn check_target(&mut self, pinned: &Pinned, target: Target, value: &Value) {
        let Target {
            passage,
            range,
            item,
        } = &target;
        let text = self.prose.texts[*passage].as_str();
        let values = value
            .as_list()
            .map_or(std::slice::from_ref(value), |list| &list.items);
        // Most pins are a figure alone, with no words to read.
        if let (Value::Number { .. }, Some(figure)) = (
            value,
            self.prose.texts[*passage].figures_within(range).next(),
        ) && figure.range == *range
        {
            self.outcome
                .accounted
                .add((*passage, figure.digits.clone()), Status::Pinned);
            let stated = Stated::bare(figure.clone());
            let holds = (value.as_number())
                .is_some_and(|it| stated.holds(it, pinned.resolution.exact, self.prose.rounding));
            return self.claim(pinned, &target, Statement::Number(stated), value, holds);
        }
        if matches!(value, Value::Text(_) | Value::Bool(_)) {
            let prose = text[range.clone()].trim();
            let start = range.end - text[range.clone()].trim_start().len();
            self.outcome
                .accounted
                .add((*passage, range.clone()), Status::Pinned);
            let statement = Statement::Text(start..start + prose.len());
            return self.claim(pinned, &target, statement, value, reads_as(prose, value));
        }
        let figures = match pin_text::figures(self, *passage, range, values.len()) {
            Ok(figures) if values.iter().all(|value| value.as_number().is_some()) => figures,
            other => {
                self.outcome
                    .accounted
                    .add((*passage, range.clone()), Status::Unchecked);
                return self.unreadable(
                    pinned,
                    &target,
                    value,
                    other.err().unwrap_or(Unread::Count(0)),
                );
            }
        };
        let is_list = value.as_list().is_some();
        // Words around `1–3%` speak of both its ends, but not of each item of a longer list.
        let stated = match &figures[..] {
            [one] => Some(one.range.clone()),
            [low, high] if is_range(text, low, high) => Some(low.range.start..high.range.end),
            _ => None,
        };
        for (position, (figure, value)) in figures.into_iter().zip(values).enumerate() {
            self.outcome
                .accounted
                .add((*passage, figure.digits.clone()), Status::Pinned);
            let tokens = self.prose.texts[*passage].tokens();
            let read = |stated| Wording::read(tokens, range, stated, &figure);
            let mut wording = stated.as_ref().map(read).unwrap_or_default();
            wording.bound.take_if(|_| is_list);
            let target = Target {
                passage: *passage,
                range: range.clone(),
                item: item.or(is_list.then_some(position)),
            };
            self.check_number(pinned, &target, Stated { figure, wording }, value);
        }
    }

    fn check_number(
        &mut self,
        pinned: &Pinned,
        target: &Target,
        mut stated: Stated,
        value: &Value,
    ) {
        let (exact, rounding) = (pinned.resolution.exact, self.prose.rounding);
        let holds = |stated: &Stated| {
            value
                .as_number()
                .is_some_and(|number| stated.holds(number, exact, rounding))
        };
        let mut is_right = holds(&stated);
        // In `[20](=gain)%` the reader sees 20%, so that is what a rate is held against.
        if let Some(seen) = self.as_seen(target.passage, &stated.figure) {
            let is_rate = seen.is_rate() && value.is_percent();
            let seen = Stated {
                figure: seen,
                ..stated.clone()
            };
            // `[1.1](=sales) million` may be for a value in millions, or for the whole amount.
            let is_nearer = value.as_number().is_some_and(|number| {
                spread(&seen.figure.value, number) < spread(&stated.figure.value, number)
            });
            if is_rate || (!is_right && (holds(&seen) || is_nearer)) {
                (is_right, stated) = (holds(&seen), seen);
            }
        }
        self.claim(pinned, target, Statement::Number(stated), value, is_right);
    }

    /// The figure with a scale or a unit that stands outside its pin.
    fn as_seen(&self, passage: usize, figure: &Figure) -> Option<Figure> {
        let seen = self.prose.texts[passage]
            .figures_within(&figure.digits)
            .next()?;
        let differs = seen.digits == figure.digits && seen.style.exponent != figure.style.exponent;
        (differs && figure.style.exponent == 0).then(|| {
            let mut scaled = figure.clone();
            scaled.take_unit_of(seen);
            scaled
        })
    }

    fn claim(
        &mut self,
        pinned: &Pinned,
        target: &Target,
        statement: Statement,
        value: &Value,
        holds: bool,
    ) {
        let claim = Claim {
            pin: pinned.pin.id,
            passage: target.passage,
            item: target.item,
            statement,
            value: value.clone(),
            exact: pinned.resolution.exact,
            holds,
        };
        if !holds {
            let fault = explain::stale(self, pinned, &claim);
            self.misfit(fault, (claim.passage, claim.range()));
        }
        self.outcome.claims.push(claim);
    }

    fn unreadable(&mut self, pinned: &Pinned, target: &Target, value: &Value, why: Unread) {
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

fn is_range(text: &str, low: &Figure, high: &Figure) -> bool {
    let between = text.get(low.range.end..high.range.start);
    between.is_some_and(|it| matches!(it.trim(), "–" | "-" | "--" | "to"))
}
