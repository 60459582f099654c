//! The words of an equation's fault: the right value, and the likely slip.

use super::judged::{Equation, Fault, Side};
use super::slip::Slip;
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::Form;
use crate::prose::{Prose, Text};
use crate::rules::slips::digit_slip;
use crate::rules::written::{in_full, rewritten};

/// A longer side is not repeated in the message.
const LONGEST_QUOTE: usize = 60;

pub fn of(prose: &Prose, text: &Text, equation: &Equation, fault: &Fault) -> Diagnostic {
    let (locale, rounding) = (prose.document.locale, prose.rounding);
    let span = |range| prose.span_in(text, range);
    let (working, stated) = (
        &equation.sides[fault.working],
        &equation.sides[fault.stated],
    );
    // Two sides that differ are written with the digits that show it.
    let gap = (&working.value - &stated.value).magnitude();
    let plain = |value: &Number| in_full(value, -gap, locale, rounding);
    let quote = |side: &Side, otherwise: &str| {
        let quoted = text.quote(side.range.clone());
        let quoted = quoted.replace("\\left", "").replace("\\right", "");
        match quoted.chars().count() <= LONGEST_QUOTE {
            true => format!("`{quoted}`"),
            false => otherwise.into(),
        }
    };
    let source = quote(working, "the other side");
    let slip = fault.slip.as_ref().map(|slip| explain(slip, plain));
    let Some(figure) = &stated.figure else {
        let (found, expected) = (plain(&stated.value), plain(&working.value));
        let own = quote(stated, "this side");
        let message = format!("{own} is {found}, but {source} is {expected}");
        let span = span(stated.range.clone());
        return Diagnostic::error(Code::WrongEquation, span, message)
            .label(format!("this is {found}, not {expected}"))
            .maybe_help(slip)
            .found(found)
            .expected(expected);
    };
    let found = text.quote(figure.range.clone());
    let (expected, value) = rewritten(figure, &fault.expected, rounding);
    let unit = super::units::unit_of(figure).map(|_| text.unit_text(figure));
    let unit = unit.unwrap_or_default();
    let message = format!("the page says {found}{unit}, but {source} is {value}{unit}");
    let is_fraction = matches!(figure.style.form, Form::Fraction { .. });
    let in_digits = || digit_slip(figure, &fault.expected, rounding).filter(|_| !is_fraction);
    let span = span(figure.range.clone());
    Diagnostic::error(Code::WrongEquation, span, message)
        .label(format!("should be {expected}"))
        .maybe_help(slip.or_else(in_digits))
        .found(found)
        .expected(expected)
}

fn explain(slip: &Slip, write: impl Fn(&Number) -> String) -> String {
    match slip {
        Slip::Precedence => {
            "this works from left to right, but × and ÷ come before + and −: add brackets if \
             that order was meant"
                .into()
        }
        Slip::OtherBase(base) => format!("this result comes from dividing by {}", write(base)),
        Slip::Unconverted => {
            "this takes the numbers as they stand; convert them to one unit first".into()
        }
        Slip::Inverted => "this divides the other way round".into(),
        Slip::MissingTerm(term) => format!("this leaves out {}", write(term)),
        Slip::OtherOperation(name) => format!("this is the {name} of the two numbers"),
    }
}
