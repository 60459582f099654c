//! Finding the figures that a pin's text states.

use std::ops::Range;

use super::checker::Checker;
use super::claim::Stated;
use super::symbols::Formulas;
use crate::core::{Measure, Number};
use crate::figure::text::{BARRIER, is_digit, is_space, joins_range};
use crate::figure::{Figure, Form, NotFigure, Numeral, Reader, units};
use crate::prose::{Kind, Prose, Tokens, Way, Wording};

/// Why a pin's text does not fit its value.
pub(super) enum Unread {
    /// It has this many figures.
    Count(usize),
    /// A number's digits go on outside it.
    Cut,
    /// This mark or word makes another number of its figure.
    Operation(String),
}

/// Words that make another number of the figure after them, or of the one before.
const OPERATIONS_BEFORE: &[&str] = &[
    "twice",
    "half of",
    "square root of",
    "\\log",
    "\\ln",
    "\\exp",
    "\\sin",
    "\\cos",
    "\\tan",
];
const OPERATIONS_AFTER: &[&str] = &["squared", "cubed", "factorial", "π", "\\pi"];

/// The `wanted` figures of a pin, each with the words of the pin that qualify it.
pub(super) fn stated(
    checker: &Checker,
    index: usize,
    pin: &Range<usize>,
    wanted: usize,
    is_list: bool,
    unit: &Measure,
) -> Result<Vec<Stated>, Unread> {
    let text = &checker.prose.texts[index];
    let first = text.figures_within(pin).next().filter(|_| wanted == 1);
    let mixed = (first.filter(|_| !unit.is_bare())).and_then(|it| checker.mixed(index, it));
    if mixed.as_ref().is_some_and(|it| it.digits.end > pin.end) {
        return Err(Unread::Cut);
    }

    // Most pins are a figure alone, with no words to read.
    if let Some(figure) = first.filter(|it| it.range == *pin) {
        return Ok(vec![Stated::bare(figure.clone())]);
    }
    let figures =
        match mixed.filter(|it| text.figures_within(&(it.end()..pin.end)).next().is_none()) {
            Some(mixed) => vec![mixed],
            None => figures(checker, index, pin, wanted)?,
        };
    // Words around `1–3%` speak of both its ends, but not of each item of a longer list.
    let stated = match &figures[..] {
        [one] => Some(one.range.clone()),
        [low, high] if is_range(text.as_str(), low, high) => Some(low.range.start..high.range.end),
        _ => None,
    };
    let (tokens, mut from) = (text.tokens(), pin.start);
    let read = |figure: Figure| {
        // In `an hour and a half`, the figure is only a part of the quantity.
        let mut before = tokens
            .within(&(from..figure.range.start))
            .filter(|_| !unit.is_bare() && figure.unit.is_none());
        if let Some(at) = before.find(|at| {
            units::measures(tokens.spelling(*at))
                .iter()
                .any(|it| unit.is_like(it))
                && tokens.spells(at + 1, &["and"])
        }) {
            return Err(Unread::Operation(format!("{} and", tokens.spelling(at))));
        }
        if let Some(at) = operation(tokens, pin, &figure) {
            return Err(Unread::Operation(tokens.spelling(at).into()));
        }
        let read = |stated| Wording::read(tokens, pin, stated, &figure);
        let mut wording = stated.as_ref().map(read).unwrap_or_default();
        wording.bound.take_if(|_| is_list);
        let is_first = std::mem::replace(&mut from, figure.range.end) == pin.start;
        let sign = Way::loose_sign(text.as_str(), pin.start, &figure)
            .filter(|_| is_first || stated.is_none());
        wording.way = sign.or(wording.way);
        Ok(Stated { figure, wording })
    };
    figures.into_iter().map(read).collect()
}

fn is_range(text: &str, low: &Figure, high: &Figure) -> bool {
    let between = text.get(low.range.end..high.range.start);
    between.is_some_and(joins_range)
}

/// The token of a pin that makes another number of a figure: a root, a power or a logarithm.
fn operation(tokens: &Tokens, pin: &Range<usize>, figure: &Figure) -> Option<usize> {
    let (all, own) = (tokens.within(pin), tokens.within(&figure.range));
    let before = (all.start..own.start).rfind(|at| !matches!(tokens.kind(*at), Kind::Open(_)));
    let before = before.filter(|at| {
        let ends_here = |phrase: &&str| {
            tokens
                .phrase((at + 1).wrapping_sub(phrase.split(' ').count()), phrase)
                .is_some()
        };
        let is_fraction = matches!(figure.style.form, Form::Fraction { .. });
        tokens.kind(*at) == Kind::Root
            || (tokens.kind(*at) == Kind::Frac && !is_fraction)
            || OPERATIONS_BEFORE.iter().any(ends_here)
    });
    let after = Some(own.end).filter(|at| {
        let is_power = matches!(
            tokens.kind(*at),
            Kind::Raised(_) | Kind::Caret | Kind::Factorial
        );
        *at < all.end && (is_power || tokens.spells(*at, OPERATIONS_AFTER))
    });
    before.or(after)
}

/// The `wanted` figures in a stretch of a passage.
fn figures(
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
        // `[$96$](=sales) million` has its scale outside.
        stays_inside &= figure.style.exponent == 0
            || !figure.style.suffix.is_empty()
            || text
                .get(figure.range.end..pin.end)
                .is_none_or(|it| !it.trim().chars().eq([BARRIER]));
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
    // The 100 of `L/100 km` and the 2 of `m^2` are parts of a unit.
    found.dedup_by(|later, earlier| later.digits.start < earlier.end());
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
