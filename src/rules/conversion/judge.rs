//! Whether two amounts are one quantity, with both read as rounded, and the reasons to doubt that
//! they are meant to be.

use std::ops::Range;

use super::find::{Amount, JOINTS, Link};
use crate::core::units::{Level, meanings};
use crate::core::{Measure, Number};
use crate::figure::text::{is_digit, is_one_of, last_word};
use crate::figure::{Figure, Form, Interval, Unit};
use crate::prose::{Text, why_not_asserted};
use crate::rules::Reason;

/// Past this factor, a figure in brackets that no lost zero explains is some other quantity.
const WIDEST_SLIP: i64 = 12;

/// Working days and weeks, in hours.
const WORKING_HOURS: [(&str, &[i64]); 2] = [
    ("day", &[6, 7, 8, 9, 10, 12]),
    ("week", &[35, 40, 48, 120, 144]),
];

/// What a figure's unit may be. A rate has none, and the same one in every form.
fn units_of(figure: &Figure) -> Vec<Measure> {
    match figure.spelled() {
        Some(spelled) if !figure.is_rate() => {
            // Any dollar may be written `$`, so only the first is taken.
            let is_first = |(at, it): &(usize, Measure)| *at == 0 || it.currency().is_none();
            spelled
                .readings()
                .into_iter()
                .enumerate()
                .filter(is_first)
                .map(|it| it.1)
                .collect()
        }
        _ => Vec::from_iter(figure.is_rate().then(Measure::default)),
    }
}

/// The figure that is wrong, if one is, and what it should be. No reason: it is no such claim.
pub fn judge<'a>(
    text: &Text,
    first: &Amount,
    second: &'a Amount,
    link: Link,
    whole: &Range<usize>,
) -> Result<Option<(&'a Figure, Number)>, Option<Reason>> {
    let mut wrong = None;
    (first.figures.len() == second.figures.len())
        .then_some(())
        .ok_or(None)?;
    for (from, to) in first.figures.iter().zip(&second.figures) {
        let values = converted(from, to, link).ok_or(None)?;
        if values
            .iter()
            .all(|it| it.meet(&rounded(to, true)).is_none())
        {
            let value = converted_exactly(from, to).ok_or(None)?;
            doubt(text, (from, to), &value, link, whole).map_or(Ok(()), |it| Err(Some(it)))?;
            wrong = wrong.or(Some((to, value)));
        }
    }
    Ok(wrong)
}

/// All that a figure may have been rounded from. One that was typed first is nearer its value.
fn rounded(figure: &Figure, is_derived: bool) -> Interval {
    // Ovens are marked in steps of 25 °F.
    let step = figure
        .value
        .checked_div(&25.into())
        .filter(|it| it.is_integer() && (8..=22).any(|n| *it == n.into()));
    if step.is_some()
        && figure
            .measures()
            .first()
            .is_some_and(|it| it.to_string() == "°F")
    {
        return Interval::around(&figure.value, &Number::decimal(125, -1));
    }
    match is_derived {
        true => Interval::around(
            &figure.value,
            &Number::decimal(5, -figure.loosest_precision() - 1),
        ),
        false => Figure {
            hedged: true,
            ..figure.clone()
        }
        .interval(),
    }
}

/// The first figure in the second's unit, under each reading of both. Nothing unless they are in
/// different units of one kind.
fn converted(from: &Figure, to: &Figure, link: Link) -> Option<Vec<Interval>> {
    let (own, others) = (units_of(from), units_of(to));
    let has_basis_points = [from, to].map(|it| it.style.unit == Unit::BasisPoints);
    let is_weak = |it: &Figure| {
        it.unit
            .as_ref()
            .and_then(|it| it.first())
            .is_some_and(|it| it.is_weak)
    };
    let differ = if from.is_rate() {
        has_basis_points[0] != has_basis_points[1]
    } else {
        own.first() != others.first() || from.parts.is_some() != to.parts.is_some()
    };
    (differ && !(is_weak(from) && is_weak(to))).then_some(())?;
    let is_exact = link == Link::Equals && from.style.places == 0 && !from.hedged;
    let value = if is_exact {
        Interval::point(from.value.clone())
    } else {
        rounded(from, false)
    };
    let mut all = Vec::new();
    for (own, other) in own
        .iter()
        .flat_map(|own| others.iter().map(move |other| (own, other)))
    {
        let offset = own
            .conversion_to(other)
            .map(|it| it.offset)
            .filter(|it| !it.is_zero());
        for factor in own.factors_to(other) {
            let is_rough = link == Link::Equals && own.is_rough_beside(other);
            let (low, high) = (&value.low * &factor, &value.high * &factor);
            let error = high
                .abs()
                .checked_div(&Measure::FACTOR_ERROR.into())
                .filter(|_| is_rough)
                .unwrap_or_default();
            let scaled = Interval {
                low: &low - &error,
                high: &high + &error,
            };
            all.extend(offset.clone().map(|it| scaled.plus(&Interval::point(it))));
            all.push(scaled);
        }
    }
    (!all.is_empty()).then_some(all)
}

/// By the likeliest reading.
fn converted_exactly(from: &Figure, to: &Figure) -> Option<Number> {
    let (own, others) = (units_of(from), units_of(to));
    let mut pairs = own
        .iter()
        .flat_map(|own| others.iter().map(move |other| (own, other)));
    let exact = pairs.clone().find_map(|(own, other)| {
        own.conversion_to(other)
            .filter(|_| own.dimension() == other.dimension())
    });
    let by_custom = || {
        pairs.find_map(|(own, other)| {
            own.factors_to(other)
                .into_iter()
                .next()
                .map(|it| &from.value * &it)
        })
    };
    exact.map(|it| it.apply(&from.value)).or_else(by_custom)
}

fn doubt(
    text: &Text,
    (from, to): (&Figure, &Figure),
    value: &Number,
    link: Link,
    whole: &Range<usize>,
) -> Option<Reason> {
    let (tokens, before) = (text.tokens(), &text.as_str()[..whole.start]);
    let unit = |figure: &Figure| units_of(figure).into_iter().next().unwrap_or_default();
    let (own, other) = (unit(from), unit(to));
    let gap = to
        .value
        .checked_div(value)
        .map(|it| it.abs())
        .filter(|it| !it.is_zero())
        .unwrap_or(Number::ONE);
    let gap = Number::ONE.checked_div(&gap)?.max(gap);
    let is_lost_zero = [0, 1]
        .iter()
        .any(|up| (gap.shift(-gap.magnitude() - up) - Number::ONE).abs() < Number::decimal(5, -2));
    let (word, rest) = last_word(before);
    let is_number = |rest: &str| {
        rest.trim_end()
            .ends_with(|c| is_digit(c) || "×/+−*".contains(c))
    };
    let follows_number = is_number(before)
        || (word.len() > 2 && is_number(rest.trim_end_matches(',')) && meanings(word).is_some());
    let is_spelled = from.style.form != Form::Decimal && JOINTS.contains(&word);
    let is_level = from.is_rate()
        && is_one_of(word, &["to", "at", "of", "was", "is"])
        && from.style.unit == Unit::Percent;
    let is_tiny = |it: &Measure| {
        it.dimension().as_base() == Some("length") && *it.size() < Number::decimal(3, -2)
    };
    if follows_number || is_spelled || is_one_of(word, &["minus", "negative", "plus"]) {
        Some("read-in-part")
    } else if link == Link::Brackets
        && (is_level || (gap > WIDEST_SLIP.into() && !is_lost_zero && own.level() != Level::Point))
    {
        Some("other-quantity")
    } else if link == Link::Equals
        && is_tiny(&own)
        && !is_tiny(&other)
        && to.value > *value
        && gap > WIDEST_SLIP.into()
    {
        // The scale of a map.
        Some("definition")
    } else if is_working_time((from, &own), (to, &other), link)
        || is_working_time((to, &other), (from, &own), link)
    {
        Some("working-time")
    } else {
        why_not_asserted(tokens, tokens.within(whole)).filter(|_| text.passage.exemption.is_none())
    }
}

/// `5 days (40 hours)`: of a long stretch of time, only a part may count.
fn is_working_time(
    (long, unit): (&Figure, &Measure),
    (short, other): (&Figure, &Measure),
    link: Link,
) -> bool {
    let hours = |figure: &Figure, unit: &Measure| {
        let factors = unit.factors_to(&meanings("h")?.units[0]);
        Some(&figure.value * factors.first()?)
    };
    let Some((whole, part)) = hours(long, unit).zip(hours(short, other)) else {
        return false;
    };
    let is_long = whole
        .checked_div(&long.value)
        .is_some_and(|it| it >= 24.into());
    let mut usual = WORKING_HOURS
        .iter()
        .filter(|it| meanings(it.0).is_some_and(|it| it.units[0] == *unit))
        .flat_map(|it| it.1);
    let is_less = &part * &4.into() <= &whole * &3.into();
    let is_year =
        unit.dimension().as_base() == Some("calendar") && other.dimension() != unit.dimension();
    is_long
        && is_less
        && (link == Link::Brackets
            || is_year
            || usual.any(|it| &long.value * &(*it).into() == part))
}
