//! One quantity in several units: `43 min 12 s`, `5 ft 11 in`, `1h30m`.

use super::model::Part;
use super::text::{is_digit, is_space};
use super::{Figure, Form, Reader, Style};
use crate::core::units::{Meanings, Spelled, meanings};
use crate::core::{Measure, Number, Rounding};

const MOST_PARTS: usize = 5;
const JOINTS: [&str; 6] = ["and ", "und ", "et ", "y ", "e ", "en "];

/// What a part's unit may mean. Beside another unit of time, `m` is a minute.
fn meanings_of(figure: &Figure, text: &str) -> Option<Vec<&'static Meanings>> {
    let own = figure.unit.as_ref().filter(|it| it.is_simple())?.first()?;
    let after = text.get(figure.range.end..figure.end())?;
    let minutes = meanings("min").filter(|_| after.trim() == "m");
    let is_plain = figure.style.exponent == 0 && !figure.has_currency();
    is_plain.then(|| [own].into_iter().chain(minutes).collect())
}

/// How many of a smaller unit make a larger one, if that is a whole number.
fn ratio(larger: &Measure, smaller: &Measure) -> Option<Number> {
    let ratio = larger.size().checked_div(smaller.size())?;
    (larger.dimension() == smaller.dimension()
        && ratio.is_integer()
        && ratio > Number::ONE
        && !larger.is_temperature())
    .then_some(ratio)
}

impl Reader {
    /// The quantity that starts with this figure, in its last unit, if it has more parts.
    pub fn mixed(self, text: &str, first: &Figure) -> Option<Figure> {
        let (mut last, mut options) = (first.clone(), meanings_of(first, text)?);
        let (mut parts, mut total) = (Vec::<Part>::new(), first.value.abs());
        while parts.len() + 1 < MOST_PARTS
            && last.style.places == 0
            && last.style.form == Form::Decimal
        {
            let rest = text[last.end()..]
                .trim_start_matches([',', '.'])
                .trim_start_matches(is_space);
            let rest = JOINTS
                .iter()
                .find_map(|it| rest.strip_prefix(it))
                .unwrap_or(rest);
            let next = rest
                .starts_with(is_digit)
                .then(|| self.at(text, text.len() - rest.len()))
                .flatten();
            // `1h30` leaves its minutes unsaid.
            let is_clock = |it: &Figure| {
                let has_hours = text[last.range.end..it.range.start].trim() == "h";
                has_hours && it.unit.is_none() && it.range.len() == 2
            };
            let smaller = |it: &Figure| {
                meanings_of(it, text)
                    .or_else(|| Some(vec![meanings("min").filter(|_| is_clock(it))?]))
            };
            let Some((next, smaller)) = next.and_then(|it| smaller(&it).map(|own| (it, own)))
            else {
                break;
            };
            let mut pairs = (options.iter().flat_map(|it| &it.units)).flat_map(|larger| {
                smaller
                    .iter()
                    .flat_map(move |it| it.units.iter().map(move |unit| (larger, unit, *it)))
            });
            let found = pairs.find_map(|(larger, unit, own)| {
                Some((ratio(larger, unit).filter(|it| next.value < *it)?, own))
            });
            let Some((ratio, own)) = found else { break };
            parts.push(part(text, &last, next.digits.start));
            parts.iter_mut().for_each(|it| it.size = &it.size * &ratio);
            (total, last, options) = (&total * &ratio + next.value.clone(), next, vec![own]);
        }
        (!parts.is_empty()).then_some(())?;
        parts.push(Part {
            after: String::new(),
            ..part(text, &last, last.end())
        });
        let mut unit = Spelled::of(options[0]);
        unit.length = last.end() - last.range.end;
        Some(Figure {
            range: first.range.start..last.range.end,
            digits: first.digits.start..last.digits.end,
            value: if first.value.is_negative() {
                -total
            } else {
                total
            },
            unit: Some(unit.into()),
            parts: Some(parts.into()),
            signed: first.signed,
            hedged: first.hedged,
            ..last
        })
    }
}

fn part(text: &str, figure: &Figure, end: usize) -> Part {
    let unit = text[figure.range.end..figure.end()].trim();
    let is_word = figure
        .unit
        .as_ref()
        .and_then(|it| it.first())
        .is_some_and(|it| !it.is_symbol)
        && unit.len() > 2;
    Part {
        digits: figure.digits.clone(),
        size: Number::ONE,
        after: text[figure.digits.end..end].into(),
        is_one: is_word.then(|| figure.value.abs() == Number::ONE),
    }
}

/// A size in these parts, the last of them in this style. Nothing where it does not reach the
/// first, or a word would have to change its number.
pub fn write_parts(
    parts: &[Part],
    size: &Number,
    style: &Style,
    rounding: Rounding,
) -> Option<String> {
    let (mut rest, mut text) = (size.round(style.places as i32, rounding), String::new());
    (rest >= parts[0].size).then_some(())?;
    for part in parts {
        let is_last = part.size == Number::ONE;
        let count = rest.checked_div(&part.size)?;
        let count = if is_last { count } else { count.floor() };
        part.is_one
            .is_none_or(|was| was == (count == Number::ONE))
            .then_some(())?;
        rest = &rest - &(&count * &part.size);
        text += &Style {
            places: if is_last { style.places } else { 0 },
            ..style.clone()
        }
        .write(&count, rounding);
        text += &part.after;
    }
    Some(text)
}
