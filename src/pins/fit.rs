//! Whether a figure with no pin fits the values of its scope.

use super::checker::Checker;
use super::scope::{Candidate, Scope};
use super::units::other_unit;
use crate::core::Number;
use crate::figure::{Figure, Form, Reader, Unit};
use crate::prose::{Text, Way};
use crate::rules::equation::Equation;

/// What an equation asks of one of its figures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Result,
    /// In the first side that computes anything.
    Operand,
    /// It follows from the equation being true, or the equation has been reported.
    Step,
}

impl Role {
    pub fn in_equation(equation: &Equation, figure: &Figure) -> Self {
        let (at, result) = (figure.digits.start, equation.result());
        match equation.first_computing() {
            _ if result.range.contains(&at) && result.figure.is_some() => Self::Result,
            Some(side) if side.range.contains(&at) => Self::Operand,
            _ => Self::Step,
        }
    }
}

/// The figure with a scale that follows it and could also be a unit, as in `2.5 M`.
pub(super) fn with_possible_scale(text: &Text, figure: &Figure) -> Option<(Figure, usize)> {
    let after = &text.as_str()[figure.range.end..];
    let is_bare = figure.style.exponent == 0 && figure.measures().is_empty() && !after.is_empty();
    let reader = Reader::of(
        text.locale,
        text.passage.math_at(figure.digits.start).is_some(),
    );
    let scale = is_bare.then(|| reader.scale(after))??;
    Some((figure.in_unit(Unit::Plain, scale.power), scale.length))
}

/// Why the words beside a figure show that it is not this value, though its digits agree.
pub fn contradiction(text: &Text, figure: &Figure, candidate: &Candidate) -> Option<String> {
    let entry = candidate.entry()?;
    if let Some(unit) = other_unit(figure, &(0..0), entry) {
        return Some(format!("that is in {unit}"));
    }
    let is_open = entry.signed && !candidate.number.is_zero() && !figure.value.is_negative();
    let way = is_open.then(|| Way::governing(text, &figure.range, figure))??;
    let (word, is) = (
        &text.as_str()[way.range.clone()],
        if way.is_down() { "rise" } else { "fall" },
    );
    (way.is_down() != candidate.number.is_negative())
        .then(|| format!("that is a {is}, and the page says “{word}”"))
}

impl Checker<'_> {
    /// The ways to read a figure: as it stands, with the unit of the `next` one, as in `3 to 5%`,
    /// and with a scale that may be a unit.
    pub(super) fn forms(
        &self,
        index: usize,
        figure: &Figure,
        next: Option<&Figure>,
    ) -> Vec<Figure> {
        let text = &self.prose.texts[index];
        let shared = next.filter(|next| figure.may_share_unit(next, text.as_str()));
        let shared = shared.map(|next| figure.in_unit(next.style.unit, next.style.exponent));
        let scaled = with_possible_scale(text, figure).map(|(scaled, _)| scaled);
        [
            Some(figure.clone()),
            shared,
            scaled,
            self.shared_unit(index, figure),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub(super) fn fits(
        &self,
        index: usize,
        figure: &Figure,
        next: Option<&Figure>,
        role: Option<Role>,
        scope: &Scope,
    ) -> bool {
        let text = &self.prose.texts[index];
        let fits = |figure: &Figure| self.fits_alone(index, figure, role, scope);
        match role {
            Some(Role::Result) => {
                let equation = self.equation_at(index, figure.digits.start);
                let result = equation.and_then(|it| it.result().figure.as_ref());
                result.is_some_and(fits) || (figure.is_scaled() && fits(figure))
            }
            _ if fits(figure) => true,
            // The equation knows that `1-25%` is no range, and `\frac12` no twelve.
            Some(_) => {
                let tokens = text.tokens();
                let mut own = tokens
                    .within(&figure.digits)
                    .filter_map(|at| tokens.figure(at))
                    .peekable();
                own.peek().is_some() && own.all(fits)
            }
            // `80/100` may be two figures.
            None if figure.style.form == (Form::Fraction { mixed: false }) => {
                figure.parts(text.as_str(), text.locale).iter().all(fits)
            }
            None => self.forms(index, figure, next)[1..].iter().any(fits),
        }
    }

    pub(super) fn fits_alone(
        &self,
        index: usize,
        figure: &Figure,
        role: Option<Role>,
        scope: &Scope,
    ) -> bool {
        let (text, rounding) = (&self.prose.texts[index], self.prose.rounding);
        match role {
            Some(Role::Step) => true,
            Some(Role::Operand) => {
                let size = Figure {
                    value: figure.value.abs(),
                    signed: false,
                    ..figure.clone()
                };
                scope.fitting(&size, rounding).next().is_some()
                    || scope.has_factor(figure, rounding)
                    || self.is_constant(index, figure, scope)
            }
            Some(Role::Result) => scope.fitting(figure, rounding).next().is_some(),
            None => (scope.fitting(figure, rounding))
                .any(|it| contradiction(text, figure, &it).is_none()),
        }
    }

    /// Whether an operand may belong to the formula: 0, 1, 100, a square's exponent, or a number
    /// of the example's own formulas.
    pub(super) fn is_constant(&self, index: usize, figure: &Figure, scope: &Scope) -> bool {
        let (size, before) = (
            figure.value.abs(),
            &self.prose.texts[index].as_str()[..figure.range.start],
        );
        [0, 1, 100].iter().any(|it| size == Number::from(*it))
            || (size == 2.into() && before.trim_end_matches('{').ends_with('^'))
            || (scope.examples.iter()).any(|it| it.has_constant(&size, self.examples.functions()))
    }
}
