//! Finding the figures that a pin's text states.

use std::ops::Range;

use super::Prose;
use super::symbols::Formulas;
use crate::figure::text::{BARRIER, is_space};
use crate::figure::{Figure, Form, Reader, number_words};

/// Why a pin's text does not fit its value.
pub(super) enum Unread {
    /// It has this many figures.
    Count(usize),
    /// A number's digits go on outside it.
    Cut,
}

/// The `wanted` figures in a stretch of a passage.
pub(super) fn figures(
    prose: &Prose,
    index: usize,
    pin: &Range<usize>,
    wanted: usize,
) -> Result<Vec<Figure>, Unread> {
    let passage = &prose.document.passages[index];
    let text = &passage.text;
    let equation = prose.equations_within(index, pin).last();
    if let (Some(result), 1) = (
        equation.and_then(|equation| equation.result().figure.as_ref()),
        wanted,
    ) {
        return Ok(vec![result.clone()]);
    }
    let mut found = Vec::with_capacity(wanted.min(4));
    let mut stays_inside = true;
    for figure in prose.figures_within(index, pin) {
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
    if found.len() > wanted {
        let mut formulas = Formulas::new(passage);
        found.retain(|figure| !formulas.owns(figure));
    }
    if found.is_empty() {
        found.extend(
            number_words(&text[pin.clone()])
                .into_iter()
                .map(|figure| figure.moved(pin.start)),
        );
        found.iter_mut().for_each(|figure| {
            figure.hedged =
                Reader::prose(prose.document.locale).is_hedge(&text[..figure.range.start])
        });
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
        ([above, below], 1) => {
            return tex_fraction(text, above, below)
                .map(|one| vec![one])
                .ok_or(Unread::Count(2));
        }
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
    let (passage, locale) = (&prose.document.passages[index], prose.document.locale);
    let mut found = Vec::new();
    for (part, is_math) in passage.parts(range) {
        let reader = if is_math {
            Reader::tex(locale)
        } else {
            Reader::prose(locale)
        };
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

fn tex_fraction(text: &str, above: &Figure, below: &Figure) -> Option<Figure> {
    let before = text[..above.range.start].strip_suffix("frac{")?;
    let mut fraction = above.clone();
    let is_negative = before
        .trim_end_matches(['\\', 'd', 't'])
        .trim_end()
        .ends_with('-');
    let value = above
        .value
        .checked_div(&below.value)
        .filter(|_| text.get(above.range.end..below.range.start) == Some("}{"))?;
    fraction.value = if is_negative { -value } else { value };
    (fraction.range.end, fraction.digits.end) = (below.range.end, below.digits.end);
    fraction.style.form = Form::Fraction { mixed: false };
    Some(fraction)
}
