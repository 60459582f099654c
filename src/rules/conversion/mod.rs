//! `wrong-conversion`: one quantity is given twice, in units that make two of it.

mod find;
mod judge;

use super::{Findings, Status, slips};
use crate::core::Number;
use crate::diagnostic::{Code, Diagnostic};
use crate::figure::{Figure, Form, Style, Unit};
use crate::prose::Prose;
use find::{Amount, Link, amounts, partner};
use judge::judge;

pub fn check(prose: &Prose, findings: &mut Findings) {
    for (index, text) in prose.texts.iter().enumerate() {
        if !text
            .figures()
            .any(|it| it.unit.is_some() || it.style.unit == Unit::BasisPoints)
        {
            continue;
        }
        let amounts = amounts(text);
        for (at, second) in amounts.iter().enumerate() {
            let Some((first, link)) = partner(text, &amounts, at) else {
                continue;
            };
            let whole =
                first.range.start.min(second.range.start)..first.range.end.max(second.range.end);
            let equations = &findings.equations[index];
            let next = equations.get(equations.partition_point(|it| it.range.end <= whole.start));
            if next.is_some_and(|it| it.range.start < second.range.end && link == Link::Equals) {
                continue;
            }
            match judge(text, &first, second, link, &whole) {
                Ok(wrong) => {
                    if let Some((figure, value)) = wrong {
                        findings.fault(
                            report(prose, index, &first, figure, &value),
                            vec![(index, whole.clone())],
                            slips::grade(figure, &value, prose.rounding),
                        );
                    }
                    findings.judged((index, whole), Status::Equation);
                }
                Err(Some(reason)) => findings.unjudged((index, whole), reason),
                Err(None) => {}
            }
        }
    }
}

fn report(
    prose: &Prose,
    index: usize,
    first: &Amount,
    figure: &Figure,
    value: &Number,
) -> Diagnostic {
    let quote = |range| prose.texts[index].quote(range);
    let unit = prose.texts[index].unit_text(figure);
    let write = |places: u32| {
        Style {
            places,
            form: Form::Decimal,
            ..figure.style.copy()
        }
        .write(value, prose.rounding)
    };
    let written = value.shift(-figure.style.exponent);
    let finer = figure
        .style
        .places
        .max((2 - written.magnitude()).max(0).unsigned_abs());
    let (about, places) = match written.exact_places().filter(|it| *it <= finer + 1) {
        Some(places) => ("", places),
        None => ("about ", finer),
    };
    let (found, right) = (quote(figure.range.clone()), write(places) + &unit);

    let message = format!(
        "the page says {found}{unit}, but {} is {about}{right}",
        quote(first.range.clone())
    );
    let span = prose.span(index, figure.range.clone());
    let fault = Diagnostic::error(Code::WrongConversion, span, message);
    fault
        .label(format!("should be {about}{right}"))
        .found(found)
        .expected(write(places))
}
