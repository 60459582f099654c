//! Figures with no pin: held against their scope, and refused where prose is strict or live.

use super::checker::{Checker, Seen};
use super::scope::Scope;
use super::symbols::Formulas;
use super::{explain, pin_text};
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::document::PassageKind;
use crate::figure::{Figure, Form};
use crate::prose::is_in_phrase;
use crate::rules::Status;
use crate::rules::equation::{Equation, Side};

/// What an equation asks of one of its figures.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Result,
    /// In the first side that computes anything.
    Operand,
    /// It follows from the equation being true, or the equation has been reported.
    Step,
}

impl Checker<'_> {
    pub(super) fn check_figures(&mut self, index: usize) {
        let prose = self.prose;
        let passage = prose.texts[index].passage;
        let mut formulas = Formulas::new(&prose.texts[index]);
        let mut figures = prose.texts[index].figures().peekable();
        while let Some(figure) = figures.next() {
            let is_inside = |at: usize| self.outcome.accounted.at(index, at).is_some();
            match (
                is_inside(figure.digits.start),
                is_inside(figure.digits.end - 1),
            ) {
                (true, true) => self.note_pinned(index, figure),
                (false, false)
                    if self.equation_at(index, figure.digits.start).is_none()
                        && formulas.owns(figure) => {}
                (false, false) => self.check_figure(index, figure, figures.peek().copied()),
                _ => self.check_remainder(index, figure),
            }
        }
        if let Some(scope) = self.scope_of(index) {
            self.rules.equations[index]
                .iter()
                .for_each(|equation| self.check_worked_result(index, equation, scope));
            if (self.strict || scope.live) && passage.kind != PassageKind::Plain {
                self.check_number_words(index, scope);
            }
        }
    }

    /// A pin's own figures are counted by their claims.
    fn note_pinned(&mut self, index: usize, figure: &Figure) {
        if let Some(status) = self
            .outcome
            .accounted
            .at(index, figure.digits.start)
            .filter(|it| *it != Status::Pinned)
        {
            self.note(index, figure, status);
        }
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

    fn note(&mut self, passage: usize, figure: &Figure, status: Status) {
        self.outcome.figures.push(Seen {
            passage,
            figure: figure.clone(),
            status,
            reason: self.rules.reasons.at(passage, figure.digits.start),
        });
    }

    fn role(&self, index: usize, figure: &Figure) -> Option<Role> {
        let at = figure.digits.start;
        let equation = self.equation_at(index, at)?;
        let holds = |side: &Side| side.range.contains(&at);
        match equation.holds {
            false => (self.settings.severity(Code::WrongEquation) == Some(Severity::Error))
                .then_some(Role::Step),
            true if holds(equation.result()) && equation.result().figure.is_some() => {
                Some(Role::Result)
            }
            true if equation.first_computing().is_some_and(holds) => Some(Role::Operand),
            true => Some(Role::Step),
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
        let fits = scope.map(|scope| self.fits(index, &figure, next, role, scope));
        let has_no_room = passage.kind == PassageKind::Plain
            || passage.math_at(figure.digits.start).is_some()
            || passage.pin_at(figure.digits.start).is_some();
        let is_front_matter = self.prose.is_front_matter(index);
        let needs_pin = (scope.is_some_and(|scope| scope.live) && !is_front_matter)
            || (self.strict && role.is_none() && !(has_no_room && scope.is_some()));
        let status = match (role, fits) {
            (Some(_), _) => Status::Equation,
            (None, Some(true)) => Status::Matched,
            (None, _) => self
                .rules
                .verified
                .at(index, figure.digits.start)
                .unwrap_or(Status::Unchecked),
        };
        self.note(index, &figure, status);
        let fault = match (scope, fits) {
            (Some(scope), Some(false)) if scope.is_incomplete() => return,
            (Some(scope), Some(false)) => {
                explain::unmatched(self, index, &figure, scope, role == Some(Role::Operand))
            }
            _ if needs_pin => explain::unpinned(self, index, &figure, has_no_room),
            _ => return,
        };
        self.misfit(fault, (index, figure.range));
    }

    fn fits(
        &self,
        index: usize,
        figure: &Figure,
        next: Option<&Figure>,
        role: Option<Role>,
        scope: &Scope,
    ) -> bool {
        let (text, rounding) = (self.prose.texts[index].as_str(), self.prose.rounding);
        let matches = |figure: &Figure| scope.fitting(figure, rounding).next().is_some();
        let fits = |figure: &Figure| {
            let is_constant = || {
                [0, 1, 100]
                    .iter()
                    .any(|constant| figure.value.abs() == Number::from(*constant))
            };
            match role {
                Some(Role::Operand) => {
                    let size = Figure {
                        value: figure.value.abs(),
                        signed: false,
                        ..figure.clone()
                    };
                    // A square belongs to the formula, as in `70 / 1.75^2`.
                    let is_square = figure.value == 2.into()
                        && text[..figure.range.start]
                            .trim_end_matches('{')
                            .ends_with('^');
                    is_constant()
                        || is_square
                        || matches(&size)
                        || scope.has_factor(figure, rounding)
                }
                _ => matches(figure),
            }
        };
        match role {
            Some(Role::Step) => true,
            Some(Role::Result) => {
                let result = self
                    .equation_at(index, figure.digits.start)
                    .and_then(|it| it.result().figure.as_ref());
                matches(result.unwrap_or(figure))
            }
            _ if fits(figure) => true,
            // `80/100` may be two figures.
            _ if figure.style.form == (Form::Fraction { mixed: false }) => figure
                .parts(text, self.prose.document.locale)
                .iter()
                .all(fits),
            _ => next
                .filter(|next| figure.may_share_unit(next, text))
                .is_some_and(|next| {
                    let mut low = figure.clone();
                    low.take_unit_of(next);
                    fits(&low)
                }),
        }
    }

    /// An equation such as `80 × 1.2 = 80 + 16` states no number, but still comes to one.
    fn check_worked_result(&mut self, index: usize, equation: &Equation, scope: &Scope) {
        let result = equation.result();
        if equation.holds
            && result.figure.is_none()
            && scope.equal_to(&result.value).is_empty()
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

    fn check_number_words(&mut self, index: usize, scope: &Scope) {
        let text = &self.prose.texts[index];
        for word in text.number_words(&(0..text.as_str().len())) {
            let is_pinned = (self.outcome.accounted)
                .touching(&(index, word.digits.clone()))
                .is_some();
            let is_ignored =
                (self.settings.ignore.iter()).any(|it| is_in_phrase(text.as_str(), &word, it));
            if !is_pinned
                && !is_ignored
                && word.written() >= Number::from(2)
                && !scope.equal_to(&word.value).is_empty()
            {
                self.note(index, &word, Status::Matched);
                let fault = explain::unpinned(self, index, &word, false);
                self.misfit(fault, (index, word.range));
            }
        }
    }
}
