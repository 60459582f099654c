//! Figures with no pin: held against their scope, and refused where prose is strict or live.

use std::sync::Arc;

use super::checker::{Checker, Seen};
use super::fit::Role;
use super::scope::Scope;
use super::symbols::Formulas;
use super::{explain, pin_text};
use crate::core::Number;
use crate::core::units::Spelled;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::document::PassageKind;
use crate::figure::{Figure, Form, Numeral};
use crate::rules::Status;
use crate::rules::equation::Equation;
use crate::scan::Needle;

/// Number words are figures only beside one of these, so other text need not be read for them.
#[rustfmt::skip]
static MEASURED: [Needle; 7] = [
    Needle::new("cent"), Needle::new("illion"), Needle::new("thousand"), Needle::new("dollar"),
    Needle::new("euro"), Needle::new("pound"), Needle::new("basis p"),
];

impl Checker<'_> {
    pub(super) fn check_figures(&mut self) {
        let measured = self.prose.holding(&MEASURED);
        for (index, text) in self.prose.texts.iter().enumerate() {
            let behind =
                (self.scope_of(index)).filter(|it| self.is_behind(it) && !it.is_incomplete());
            if !text.numerals.is_empty() {
                self.check_numerals(index, behind);
            }
            let has_measure =
                measured.binary_search(&index).is_ok() && has_measured_word(text.as_str());
            self.check_number_words(index, behind, has_measure);
        }
    }

    /// `behind` is the passage's scope, if the lock has other values for it.
    fn check_numerals(&mut self, index: usize, behind: Option<&Scope>) {
        let (text, scope) = (&self.prose.texts[index], self.scope_of(index));
        let equations = self.rules.equations[index].iter();
        let stale: Vec<_> = equations
            .filter(|it| self.check_equation(index, it))
            .map(|it| it.range.start)
            .collect();
        let mut formulas = Formulas::new(text);
        let mut figures = text.figures().peekable();
        while let Some(figure) = figures.next() {
            let is_inside = |at: usize| self.outcome.accounted.at(index, at).is_some();
            let status = self.outcome.accounted.at(index, figure.digits.start);
            let equation = self.equation_at(index, figure.digits.start);
            let has_units = self.settings.units && scope.is_some_and(Scope::has_units);
            let is_open = has_units && equation.is_none() && status.is_none();
            let mixed = is_open.then(|| self.mixed(index, figure)).flatten();
            let figure = mixed.as_ref().unwrap_or(figure);
            // The 100 of `L/100 km` is a part of a unit.
            let end = if self.settings.units && equation.is_none() {
                figure.end()
            } else {
                0
            };
            while figures.next_if(|it| it.digits.start < end).is_some() {}
            match (status.is_some(), is_inside(figure.digits.end - 1)) {
                // A pin's own figures are counted by their claims.
                (true, true) => {
                    if let Some(status) = status.filter(|it| *it != Status::Pinned) {
                        self.note(index, figure, status, false)
                    }
                }
                (false, false)
                    if equation.is_some_and(|it| stale.binary_search(&it.range.start).is_ok()) =>
                {
                    self.note(index, figure, Status::Equation, true);
                }
                (false, false) if equation.is_none() && formulas.owns(figure) => {
                    self.outcome
                        .unread
                        .push(((index, figure.range.clone()), "formula"));
                    let before = text.as_str()[..figure.range.start].trim_end_matches('{');
                    if let Some(scope) = behind.filter(|_| !before.ends_with('_')) {
                        self.guard_number(index, figure, scope, false);
                    }
                }
                (false, false) => self.check_figure(index, figure, figures.peek().copied()),
                _ => self.check_remainder(index, figure),
            }
        }
        for numeral in &text.numerals {
            if let Numeral::Other(kind, range) = numeral
                && self.outcome.accounted.at(index, range.start).is_none()
            {
                self.outcome
                    .unread
                    .push(((index, range.clone()), kind.name()));
            }
        }
        if let Some(scope) = scope {
            let equations = self.rules.equations[index].iter();
            for equation in equations.filter(|it| stale.binary_search(&it.range.start).is_err()) {
                self.check_worked_result(index, equation, scope);
            }
        }
        behind.inspect(|scope| self.guard_labels(index, scope));
    }

    /// In `[80](=low)/100` only a part of what reads as one fraction is pinned.
    fn check_remainder(&mut self, index: usize, figure: &Figure) {
        let passage = self.prose.texts[index].passage;
        let start = passage
            .pin_at(figure.digits.start)
            .map_or(figure.range.start, |pin| pin.range.end);
        let end = passage
            .pin_at(figure.digits.end - 1)
            .map_or(figure.range.end, |pin| pin.range.start);
        if self.outcome.accounted.at(index, figure.digits.start) != Some(Status::Unchecked)
            && start < end
        {
            for part in pin_text::alone(self.prose, index, start..end) {
                self.check_figure(index, &part, None);
            }
        }
    }

    fn note(&mut self, passage: usize, figure: &Figure, status: Status, is_stale: bool) {
        self.outcome.figures.push(Seen {
            passage,
            figure: figure.clone(),
            status,
            reason: self.rules.reasons.at(passage, figure.digits.start),
            is_stale,
        });
    }

    fn role(&self, index: usize, figure: &Figure) -> Option<Role> {
        let equation = self.equation_at(index, figure.digits.start)?;
        match equation.holds {
            false => (self
                .settings
                .severity(Code::WrongEquation, equation.grade())
                == Some(Severity::Error))
            .then_some(Role::Step),
            true => Some(Role::in_equation(equation, figure)),
        }
    }

    /// Whether the lock shows that a figure outside any equation is stale.
    fn is_stale(
        &mut self,
        index: usize,
        figure: &Figure,
        next: Option<&Figure>,
        scope: &Scope,
    ) -> bool {
        if !self.is_behind(scope)
            || scope.is_incomplete()
            || self.equation_at(index, figure.digits.start).is_some()
        {
            return false;
        }
        let text = &self.prose.texts[index];
        let is_division = figure.style.form == (Form::Fraction { mixed: false })
            && self.meanings(scope, figure).is_empty();
        match is_division {
            true => {
                let parts = figure.parts(text.as_str(), text.locale).into_iter();
                parts
                    .filter(|part| self.guard(index, std::slice::from_ref(part), scope))
                    .count()
                    > 0
            }
            false => self.guard(index, &self.forms(index, figure, next), scope),
        }
    }

    fn check_figure(&mut self, index: usize, figure: &Figure, next: Option<&Figure>) {
        let passage = self.prose.texts[index].passage;
        let role = self.role(index, figure);
        let mut figure = figure.clone();
        if passage.kind == PassageKind::Cell {
            figure = figure.negated_by_parentheses(&passage.text);
        }
        let scope = self.scope_of(index);
        let is_used = |(unit, _): &(Arc<Spelled>, bool)| {
            let (readings, examples) = (
                unit.readings(),
                scope.into_iter().flat_map(|it| &it.examples),
            );
            (examples.flat_map(|it| it.numbers().units()))
                .any(|own| readings.iter().any(|it| own.is_like(it)))
        };
        figure.unit = (self
            .unit_of_cell(index, &figure)
            .filter(is_used)
            .map(|it| it.0))
        .or(figure.unit);
        if scope.is_some_and(|scope| self.is_stale(index, &figure, next, scope)) {
            return self.note(index, &figure, Status::Matched, true);
        }
        let fits = scope.map(|scope| self.fits(index, &figure, next, role, scope));
        let has_no_room = passage.kind == PassageKind::Plain
            || passage.math_at(figure.digits.start).is_some()
            || passage.pin_at(figure.digits.start).is_some();
        let is_front_matter = self.prose.is_front_matter(index);
        let needs_pin = (scope.is_some_and(Scope::moves) && !is_front_matter)
            || (self.strict && role.is_none() && !(has_no_room && scope.is_some()));
        let status = match (role, fits) {
            (Some(_), _) if self.rules.is_withdrawn(index, figure.digits.start) => {
                Status::Unchecked
            }
            (Some(_), _) => Status::Equation,
            (None, Some(true)) => Status::Matched,
            (None, _) => {
                (self.rules.verified.at(index, figure.digits.start)).unwrap_or(Status::Unchecked)
            }
        };
        self.note(index, &figure, status, false);
        let fault = match (scope, fits) {
            (Some(scope), Some(false)) if scope.is_incomplete() => return,
            (Some(scope), Some(false)) => {
                if is_front_matter && role.is_none() {
                    self.follow_pins(index, &figure);
                }
                explain::unmatched(self, index, &figure, scope, role == Some(Role::Operand))
            }
            _ if needs_pin => explain::unpinned(self, index, &figure, has_no_room),
            _ => return,
        };
        self.misfit(fault, (index, figure.range));
    }

    /// An equation such as `80 × 1.2 = 80 + 16` states no number, but still comes to one.
    fn check_worked_result(&mut self, index: usize, equation: &Equation, scope: &Scope) {
        let result = equation.result();
        if equation.holds
            && result.figure.is_none()
            && scope.equal_to(&result.value).next().is_none()
            && !scope.is_incomplete()
        {
            let message = format!(
                "this comes to {}, which is no value of {}",
                crate::core::show(&result.value.clone().into()),
                explain::names(scope)
            );
            let fault = Diagnostic::error(
                Code::UnmatchedFigure,
                self.prose.span(index, result.range.clone()),
                message,
            );
            self.misfit(
                fault.help("add it to the example, or end the equation with a value"),
                (index, result.range.clone()),
            );
        }
    }

    /// With a percent, a scale or a currency they are figures. Others count only where they equal
    /// a value.
    fn check_number_words(&mut self, index: usize, behind: Option<&Scope>, has_measure: bool) {
        let (text, scope) = (&self.prose.texts[index], self.scope_of(index));
        let asks_pins = scope
            .filter(|it| (self.strict || it.moves()) && text.passage.kind != PassageKind::Plain);
        if asks_pins.or(behind).is_none() && !has_measure {
            return;
        }
        for word in text.number_words(&(0..text.as_str().len())) {
            let is_pinned = (self.outcome.accounted)
                .touching(&(index, word.digits.clone()))
                .is_some();
            let is_ignored = self.settings.ignore.covers(text.as_str(), &word);
            if is_pinned || is_ignored {
                continue;
            } else if is_measured(text.as_str(), &word) {
                self.check_figure(index, &word, None);
            } else if word.written() < Number::from(2) {
                continue;
            } else if asks_pins.is_some_and(|scope| scope.equal_to(&word.value).next().is_some()) {
                self.note(index, &word, Status::Matched, false);
                let fault = explain::unpinned(self, index, &word, false);
                self.misfit(fault, (index, word.range));
            } else if let Some(scope) = behind {
                self.guard_number(index, &word, scope, false);
            }
        }
    }
}

fn has_measured_word(text: &str) -> bool {
    let follows_word = |at: usize| {
        let before = text[..at].trim_end_matches(char::is_alphabetic).trim_end();
        before.ends_with(|c: char| c.is_alphabetic() || c == '-')
    };
    MEASURED.iter().any(|it| it.all(text).any(follows_word))
}

/// `thirty percent`, `two million` or `a thousand dollars`, but not `a million reasons`.
fn is_measured(text: &str, word: &Figure) -> bool {
    let is_money = word.measures().iter().any(|it| it.dimension().is_money())
        && MEASURED
            .iter()
            .any(|it| text[word.range.end..].trim_start().starts_with(it.as_str()));
    let is_idiom = text[word.digits.clone()].eq_ignore_ascii_case("a");
    word.is_rate() || is_money || (word.is_scaled() && !is_idiom)
}
