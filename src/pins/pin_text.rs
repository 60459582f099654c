//! Finding the figures that a pin's text states.

use std::ops::Range;

use super::checker::Checker;
use super::symbols::Formulas;
use crate::core::Number;
use crate::figure::text::{BARRIER, is_digit, is_space};
use crate::figure::{Figure, Form, NotFigure, Numeral, Reader};
use crate::prose::Prose;

/// Why a pin's text does not fit its value.
pub(super) enum Unread {
    /// It has this many figures.
    Count(usize),
    /// A number's digits go on outside it.
    Cut,
}

/// The `wanted` figures in a stretch of a passage.
pub(super) fn figures(
    checker: &Checker,
    index: usize,
    pin: &Range<usize>,
    wanted: usize,
) -> Result<Vec<Figure>, Unread> {
    let prose = checker.prose;
    let text = prose.texts[index].as_str();
    let equation = checker.equations_within(index, pin).last();
    if let (Some(result), 1) = (
        equation.and_then(|equation| equation.result().figure.as_ref()),
        wanted,
    ) {
        return Ok(vec![result.clone()]);
    }
    let mut found = Vec::with_capacity(wanted.min(4));
    let mut stays_inside = true;
    for figure in prose.texts[index].figures_within(pin) {
        if is_cut(text, figure, pin) {
            return Err(Unread::Cut);
        }
        stays_inside &= pin.start <= figure.range.start && figure.range.end <= pin.end;
        found.push(figure.clone());
    }
    // Its neighbours may have made it a year or part of a fraction; the pin says that it is neither.
    if !stays_inside || found.is_empty() {
        found = alone(prose, index, pin.clone());
    }
    if found.is_empty() {
        found = years_and_labels(prose, index, pin.clone());
    }
    if wanted == 1
        && let Some(fraction) = tex_fraction(text, &found)
    {
        return Ok(vec![fraction]);
    }
    if found.len() > wanted {
        let mut formulas = Formulas::new(&prose.texts[index]);
        found.retain(|figure| !formulas.owns(figure));
    }
    if found.is_empty() {
        found = prose.texts[index].number_words(pin);
    }
    match (&mut found[..], wanted) {
        ([figure], 1) if text[pin.clone()].contains('(') && figure.range.start >= pin.start => {
            *figure = figure
                .clone()
                .moved_back(pin.start)
                .negated_by_parentheses(&text[pin.clone()])
                .moved(pin.start);
        }
        ([low, high], 2) if low.may_share_unit(high, text) => low.take_unit_of(high),
        _ => {}
    }
    if found.len() == wanted {
        Ok(found)
    } else {
        Err(Unread::Count(found.len()))
    }
}

/// The figures of a stretch read without what surrounds it, a hedge aside.
pub(super) fn alone(prose: &Prose, index: usize, range: Range<usize>) -> Vec<Figure> {
    let (passage, locale) = (prose.texts[index].passage, prose.document.locale);
    let mut found = Vec::new();
    for (part, is_math) in passage.parts(range) {
        let reader = Reader::of(locale, is_math);
        for figure in reader.figures(&passage.text[part.clone()]) {
            let mut figure = figure.moved(part.start);
            figure.hedged |= reader.is_hedge(&passage.text[..figure.range.start]);
            found.push(figure);
        }
    }
    found
}

/// Whether an end of the pin falls between a number's digits. A space or a slash there parts two
/// numbers, as in `[1](=a)/[3](=b)`.
fn is_cut(text: &str, figure: &Figure, pin: &Range<usize>) -> bool {
    let parts = |c: char| is_space(c) || "/×^*·x".contains(c) || c == BARRIER;
    [pin.start, pin.end].into_iter().any(|end| {
        figure.digits.start < end
            && end < figure.digits.end
            && !text[..end].ends_with(parts)
            && !text[end..].starts_with(parts)
    })
}

/// The numbers of `[in 2008]`, `[1200–1400]` or `[Step 2]`, which the pin makes figures.
fn years_and_labels(prose: &Prose, index: usize, range: Range<usize>) -> Vec<Figure> {
    let text = &prose.texts[index].as_str()[range.clone()];
    let reader = Reader::prose(prose.document.locale);
    let mut found = Vec::new();
    for numeral in reader.numerals(text) {
        if let Numeral::Other(NotFigure::Year | NotFigure::Label, digits) = numeral {
            let starts = digits.filter(|at| {
                text.get(*at..)
                    .is_some_and(|rest| rest.starts_with(is_digit))
                    && !text[..*at].ends_with(|c| is_digit(c) || c == '.')
            });
            found.extend(starts.filter_map(|at| Some(reader.at(text, at)?.moved(range.start))));
        }
    }
    found
}

/// `\frac{1}{3}`, `\frac13` or `1\frac{1}{2}`, if that is all of `figures`.
fn tex_fraction(text: &str, figures: &[Figure]) -> Option<Figure> {
    let last = figures.last()?;
    let (whole, first, above, below) = match figures {
        [whole @ .., above, below]
            if text.get(above.range.end..below.range.start) == Some("}{") =>
        {
            (whole, above, above.value.clone(), below.value.clone())
        }
        [whole @ .., both] if both.digits.len() == 2 && both.digits == both.range => {
            let (above, below) = text[both.digits.clone()].split_at_checked(1)?;
            (whole, both, Number::parse(above)?, Number::parse(below)?)
        }
        _ => return None,
    };
    let before = text[..first.range.start].trim_end_matches('{');
    let before = before
        .strip_suffix("frac")?
        .trim_end_matches(['\\', 'd', 't'])
        .trim_end();
    let part = above.checked_div(&below)?;
    let (mut fraction, size) = match whole {
        [] => (first.clone(), part),
        [whole] if whole.range.end == before.len() => (whole.clone(), whole.value.abs() + part),
        _ => return None,
    };
    let is_negative = before.ends_with('-') || whole.iter().any(|it| it.value.is_negative());
    fraction.value = if is_negative { -size } else { size };
    (fraction.range.end, fraction.digits.end) = (last.range.end, last.digits.end);
    fraction.style.form = Form::Fraction {
        mixed: !whole.is_empty(),
    };
    Some(fraction)
}
