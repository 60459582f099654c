//! `wrong-equation`: the sides of an equation differ at the written precision.

use super::slips::digit_slip;
use super::{Findings, Prose, Status};
use crate::core::{Number, Rounding};
use crate::diagnostic::{Code, Diagnostic};
use crate::equation::{self, Equation, Fault, Side, Slip};
use crate::figure::text::BARRIER;
use crate::figure::{Figure, Form, Locale, Style};

/// A longer side is not repeated in the message.
const LONGEST_QUOTE: usize = 60;

pub(super) fn check(prose: &Prose, findings: &mut Findings) {
    for (index, passage) in prose.document.passages.iter().enumerate() {
        for equation in equation::find(passage, prose.document.locale, prose.rounding) {
            let place = (index, equation.range.clone());
            if let Some(fault) = &equation.fault {
                findings.fault(report(prose, index, &equation, fault), vec![place.clone()]);
            }
            findings.judged(place, Status::Equation);
        }
    }
}

fn report(prose: &Prose, passage: usize, equation: &Equation, fault: &Fault) -> Diagnostic {
    let (locale, rounding) = (prose.document.locale, prose.rounding);
    let text = &prose.document.passages[passage].text;
    let (working, stated) = (
        &equation.sides[fault.working],
        &equation.sides[fault.stated],
    );
    let plain = |value: &Number| Style::fitting(value, false, locale).write(value, rounding);
    let quote = |side: &Side, otherwise: &str| {
        let quoted = one_line(&text[side.range.clone()]);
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
    let expected = in_style_of(figure, &fault.expected, locale, rounding);
    let message = format!("the page says {found}, but {source} is {expected}");
    let span = prose.span(passage, figure.range.clone());
    Diagnostic::error(Code::WrongEquation, span, message)
        .label(format!("should be {expected}"))
        .maybe_help(slip.or_else(|| digit_slip(figure, &fault.expected, rounding)))
        .found(found)
        .expected(expected)
}

/// The value as the figure is written, with more decimals where a few make it exact.
fn in_style_of(figure: &Figure, value: &Number, locale: Locale, rounding: Rounding) -> String {
    let mut style = figure.style.clone();
    let exact = value.shift(-style.exponent).exact_places();
    if style.form == Form::Decimal && exact.is_some_and(|places| places <= 2) {
        style.places = style.places.max(exact.unwrap_or(0));
    }
    (style.write_agreeing(value, false, rounding))
        .unwrap_or_else(|| Style::fitting(value, figure.is_rate(), locale).write(value, rounding))
}

fn explain(slip: &Slip, write: impl Fn(&Number) -> String) -> String {
    match slip {
        Slip::Precedence => {
            "this works from left to right, but × and ÷ come before + and −: add brackets if \
             that order was meant"
                .into()
        }
        Slip::OtherBase(base) => format!("this result comes from dividing by {}", write(base)),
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
