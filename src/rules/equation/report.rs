//! The words of an equation's fault: the right value, and the likely slip.

use super::judged::{Equation, Fault, Side};
use super::slip::Slip;
use crate::core::{Number, Rounding};
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::text::BARRIER;
use crate::figure::{Figure, Form, Style};
use crate::prose::Prose;
use crate::rules::slips::digit_slip;

/// A longer side is not repeated in the message.
const LONGEST_QUOTE: usize = 60;

const MOST_DIGITS: i32 = 30;
/// How many more decimals than the figure has show how its value rounds.
const FINER: u32 = 2;

pub fn of(prose: &Prose, passage: usize, equation: &Equation, fault: &Fault) -> Diagnostic {
    let (locale, rounding) = (prose.document.locale, prose.rounding);
    let text = prose.texts[passage].as_str();
    let (working, stated) = (
        &equation.sides[fault.working],
        &equation.sides[fault.stated],
    );
    let plain = |value: &Number| {
        let style = Style::fitting(value, false, locale);
        in_powers_of_ten(value, &style)
            .unwrap_or(style)
            .write(value, rounding)
    };
    let quote = |side: &Side, otherwise: &str| {
        let quoted = one_line(
            &text[side.range.clone()]
                .replace("\\left", "")
                .replace("\\right", ""),
        );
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
        let span = prose.span(passage, stated.range.clone());
        return Diagnostic::error(Code::WrongEquation, span, message)
            .label(format!("this is {found}, not {expected}"))
            .maybe_help(slip)
            .found(found)
            .expected(expected);
    };
    let found = one_line(&text[figure.range.clone()]);
    let (expected, value) = in_style_of(figure, &fault.expected, rounding);
    let unit = super::units::unit_of(figure).map(|_| prose.texts[passage].unit_text(figure));
    let unit = unit.unwrap_or_default();
    let message = format!("the page says {found}{unit}, but {source} is {value}{unit}");
    let is_fraction = matches!(figure.style.form, Form::Fraction { .. });
    let in_digits = || digit_slip(figure, &fault.expected, rounding).filter(|_| !is_fraction);
    let span = prose.span(passage, figure.range.clone());
    Diagnostic::error(Code::WrongEquation, span, message)
        .label(format!("should be {expected}"))
        .maybe_help(slip.or_else(in_digits))
        .found(found)
        .expected(expected)
}

/// What the figure should be, and the value that this rounds, both written as the figure is.
fn in_style_of(figure: &Figure, value: &Number, rounding: Rounding) -> (String, String) {
    if let Some(style) = in_powers_of_ten(value, &figure.style) {
        let written = style.write(value, rounding);
        return (written.clone(), format!("about {written}"));
    }
    let write = |places: u32| {
        let style = Style {
            places,
            ..figure.style.clone()
        };
        (style.write_agreeing(value, false, rounding))
            .unwrap_or_else(|| style.write(value, rounding))
    };
    let own = figure.style.places;
    match value.shift(-figure.style.exponent).exact_places() {
        _ if figure.style.form != Form::Decimal => (write(own), write(own)),
        Some(exact) if own == 0 && exact <= FINER => (write(exact), write(exact)),
        Some(exact) if exact <= own + FINER => (write(own), write(exact.max(own))),
        _ => (write(own), format!("about {}", write(own + FINER))),
    }
}

/// A style for a value whose digits would fill the screen.
fn in_powers_of_ten(value: &Number, style: &Style) -> Option<Style> {
    (value.magnitude().abs() > MOST_DIGITS && style.form == Form::Decimal).then(|| Style {
        form: Form::Scientific {
            open: "e".into(),
            close: "",
            raised: false,
        },
        places: 3,
        ..style.clone()
    })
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

fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c == BARRIER);
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
