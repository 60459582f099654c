//! The words of a change's fault: the right figure, its working, and the likely slip.

use super::factor::{Factor, Shape};
use super::judge::Fault;
use super::statement::Statement;
use crate::core::{Number, Rounding};
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::{Figure, Form, Style};
use crate::prose::Prose;
use crate::rules::slips::digit_slip;
use crate::rules::written::rewritten;

/// A figure on one line, with a scale that it shares with its neighbour.
fn shown(figure: &Figure) -> String {
    let shown = figure.style.write(&figure.value, Rounding::HalfUp);
    shown.replace('\n', " ")
}

/// A change as `claim` would write it: with a sign only if that has one.
fn written_like(claim: &Figure, value: &Number, rounding: Rounding) -> String {
    let mut style = claim.style.clone();
    style.plus = claim.signed;
    let value = if claim.signed {
        value.clone()
    } else {
        value.abs()
    };
    let written = style.write_agreeing(&value, false, rounding);
    (written.unwrap_or_else(|| style.write(&value, rounding))).replace('\n', " ")
}

pub struct Report<'a> {
    pub prose: &'a Prose<'a>,
    pub index: usize,
    pub statement: &'a Statement,
}

impl Report<'_> {
    pub fn of(&self, fault: Fault) -> Option<Diagnostic> {
        match fault {
            Fault::Direction => self.direction(),
            Fault::Amount => self.amount(),
            Fault::Percent if let Some(factor) = self.statement.factor() => self.factor(factor),
            Fault::Percent => self.percent(),
            Fault::Points => self.points(),
        }
    }

    fn points(&self) -> Option<Diagnostic> {
        let claim = &self.statement.percent.as_ref()?.figure;
        let digits = &self.prose.texts[self.index].as_str()[claim.range.start..claim.digits.end];
        let plural = if digits == "1" { "" } else { "s" };
        let expected = format!("{digits} percentage point{plural}");
        let ((old, new), found) = (self.levels(), shown(claim));
        let message = format!("from {old} to {new} is {expected}, not {found}");
        let span = self.prose.span(self.index, claim.range.clone());
        let relative = written_like(claim, &self.relative()?, self.prose.rounding);
        let fault = Diagnostic::warning(Code::PointsNotPercent, span, message)
            .label(format!("should be {expected}"))
            .help(format!(
                "as a percentage of {old}, the change is {relative}"
            ));
        Some(fault.found(found).expected(expected))
    }

    fn levels(&self) -> (String, String) {
        (
            shown(&self.statement.old.figure),
            shown(&self.statement.new.figure),
        )
    }

    fn actual_way(&self) -> &'static str {
        if self.statement.difference().is_negative() {
            "fall"
        } else {
            "rise"
        }
    }

    fn direction(&self) -> Option<Diagnostic> {
        let range = self.statement.way.as_ref()?.range.clone();
        let found = &self.prose.texts[self.index].as_str()[range.clone()];
        let ((old, new), way) = (self.levels(), self.actual_way());
        let message = format!("from {old} to {new} is a {way}, but the text says `{found}`");
        let signed = self
            .statement
            .figures()
            .find(|figure| figure.range == range && figure.signed);
        let expected = match (signed, &self.statement.percent) {
            (Some(figure), Some(percent)) if percent.figure == *figure => {
                written_like(figure, &self.relative()?, self.prose.rounding)
            }
            (Some(figure), _) => {
                written_like(figure, &self.statement.difference(), self.prose.rounding)
            }
            (None, _) => format!("a {way}"),
        };
        let diagnostic = Diagnostic::error(
            Code::WrongChange,
            self.prose.span(self.index, range),
            message,
        );
        Some(
            (diagnostic.label(format!("should be {expected}")))
                .help("either the direction is wrong, or the two levels have changed places")
                .found(found)
                .expected(expected),
        )
    }

    fn amount(&self) -> Option<Diagnostic> {
        let claim = &self.statement.amount.as_ref()?.figure;
        let (old, new) = self.levels();
        let difference = self.statement.difference();
        let working = match difference.is_negative() {
            true => format!("{old} − {new}"),
            false => format!("{new} − {old}"),
        };
        let is_relative = self
            .relative()
            .is_some_and(|relative| self.gives(claim, &relative));
        let slip = (claim.is_rate() && is_relative).then(|| {
            "this is the change in percent; points are the gap between the two rates".into()
        });
        Some(self.size(claim, &difference, &working, slip))
    }

    fn percent(&self) -> Option<Diagnostic> {
        let claim = &self.statement.percent.as_ref()?.figure;
        let (old, new) = self.levels();
        let working = match self.statement.difference().is_negative() && !claim.signed {
            true => format!("({old} − {new}) / {old}"),
            false => format!("({new} − {old}) / {old}"),
        };
        Some(self.size(claim, &self.relative()?, &working, self.percent_slip(claim)))
    }

    fn factor(&self, factor: &Factor) -> Option<Diagnostic> {
        let (statement, rounding) = (self.statement, self.prose.rounding);
        let ((old, new), value) = (self.levels(), statement.as_factor(factor)?);
        let is_fraction = factor.shape == Shape::Fraction;
        let mut style = Style::fitting(&value, is_fraction, self.prose.document.locale);
        style.places = style.places.min(if is_fraction { 0 } else { 2 });
        let expected = match factor.number.style.form {
            Form::Decimal => rewritten(&factor.number, &value, rounding).0,
            _ => style.write(&value, rounding),
        };
        let is_fall = statement.difference().is_negative();
        let (high, low) = if is_fall { (&old, &new) } else { (&new, &old) };
        let (size, working) = match is_fraction {
            true => (self.actual_way(), format!("({high} − {low}) / {old}")),
            false if value < Number::ONE => ("factor", format!("{low} / {high}")),
            false => ("factor", format!("{high} / {low}")),
        };
        let range = factor.figure.range.clone();
        let found = self.prose.texts[self.index].quote(range.clone());
        let message =
            format!("from {old} to {new} is a {size} of {expected}, but the text says `{found}`");
        let fault = Diagnostic::error(
            Code::WrongChange,
            self.prose.span(self.index, range),
            message,
        );
        Some(
            fault
                .label(format!("{working} = {expected}"))
                .found(found)
                .expected(expected),
        )
    }

    fn relative(&self) -> Option<Number> {
        (self.statement.difference()).checked_div(&self.statement.old.figure.value)
    }

    /// Whether `claim` has the size of `value`.
    fn gives(&self, claim: &Figure, value: &Number) -> bool {
        let rounding = self.prose.rounding;
        claim.agrees(value, false, rounding) || claim.agrees(&-value, false, rounding)
    }

    fn percent_slip(&self, claim: &Figure) -> Option<String> {
        let (old, new) = (&self.statement.old.figure, &self.statement.new.figure);
        let (start, end) = self.levels();
        let difference = self.statement.difference();
        let gives = |value: Option<Number>| value.is_some_and(|value| self.gives(claim, &value));
        if gives(difference.checked_div(&new.value)) {
            Some(format!(
                "this divides by the new value, {end}; a change is measured from the old one, {start}"
            ))
        } else if gives(new.value.checked_div(&old.value)) {
            Some(format!(
                "{end} is {} of {start}; the change is how far that is from 100%",
                shown(claim)
            ))
        } else if !old.is_rate() && gives(Some(difference.shift(-old.style.exponent - 2))) {
            Some(format!(
                "this is the difference itself, not yet divided by {start}"
            ))
        } else {
            None
        }
    }

    fn size(
        &self,
        claim: &Figure,
        value: &Number,
        working: &str,
        slip: Option<String>,
    ) -> Diagnostic {
        let rounding = self.prose.rounding;
        let ((old, new), way) = (self.levels(), self.actual_way());
        let found = shown(claim);
        let expected = written_like(claim, value, rounding);
        let message = match value.is_zero() {
            true => format!("from {old} to {new} is no change, but the text says {found}"),
            false => format!("from {old} to {new} is a {way} of {expected}, not {found}"),
        };
        let value = if claim.signed {
            value.clone()
        } else {
            value.abs()
        };
        let span = self.prose.span(self.index, claim.range.clone());
        Diagnostic::error(Code::WrongChange, span, message)
            .label(format!("{working} = {expected}"))
            .maybe_help(slip.or_else(|| digit_slip(claim, &value, rounding)))
            .found(found)
            .expected(expected)
    }
}
