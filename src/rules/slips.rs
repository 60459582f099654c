//! The usual ways in which a figure goes wrong, named from it and its value alone.

use super::Grade;
use crate::core::{Number, Rounding};
use crate::figure::{Figure, Form};

/// Rounding to two digits moves a value by less than one part in this many.
const COARSEST: i64 = 20;

/// Whether `figure` is `value` but for being cut off, or rounded to fewer decimals than it shows.
/// The zeros of a whole number are digits like any other.
pub fn grade(figure: &Figure, value: &Number, rounding: Rounding) -> Grade {
    let decimals = figure.style.places as i32;
    // One digit and a row of zeros, as in `1.00` or `5.0%`, is as likely another sum's result.
    let says_enough =
        |fewer: &i32| *fewer < decimals || figure.value.magnitude() + figure.precision - fewer > 0;
    let is_near = (&figure.value - value).abs() * COARSEST.into() <= figure.value.abs();
    let mut shorter = (1..=decimals)
        .filter(|fewer| is_near && says_enough(fewer))
        .map(|fewer| figure.precision - fewer);
    let is_cut_off = matches!(figure.style.form, Form::Decimal | Form::Scientific { .. })
        && !figure.value.is_zero()
        && (value.truncate(figure.precision) == figure.value
            || shorter.any(|places| value.round(places, rounding) == figure.value));
    if is_cut_off {
        Grade::CutOff
    } else {
        Grade::Plain
    }
}

/// The slip that would turn `value` into `figure`, as a sentence for the author.
pub fn digit_slip(figure: &Figure, value: &Number, rounding: Rounding) -> Option<String> {
    let gives = |value: &Number| !value.is_zero() && figure.agrees(value, false, rounding);
    let step = Number::decimal(1, -figure.precision);
    if gives(&-value) {
        Some(match (value.is_negative(), figure.signed) {
            (true, false) => {
                "the size is right, but the value is negative and the sign is lost".into()
            }
            _ => "the size is right, but the sign is not".into(),
        })
    } else if gives(&value.shift(2)) || gives(&value.shift(-2)) {
        Some("this is off by a factor of 100: a rate of 0.25 is 25%".into())
    } else if let Some(power) = [1, 3, 6]
        .into_iter()
        .find(|p| gives(&value.shift(*p)) || gives(&value.shift(-p)))
    {
        let factor = ["", "10", "", "a thousand", "", "", "a million"][power as usize];
        Some(format!(
            "the digits are right, but this is off by a factor of {factor}"
        ))
    } else if (&figure.value - value).abs() < step && !gives(value) && !figure.value.is_zero() {
        let is_tie = (&figure.value - value).abs() * 2.into() == step;
        Some(match (is_tie, rounding) {
            (true, Rounding::HalfUp) => {
                "this rounds a tie the wrong way: ties go away from zero".into()
            }
            (true, Rounding::HalfEven) => {
                "this rounds a tie the wrong way: ties go to the even digit".into()
            }
            (false, _) if value.truncate(figure.precision) == figure.value => {
                "this is cut off, not rounded".into()
            }
            (false, _) => "this is rounded the wrong way".into(),
        })
    } else {
        let digits = |number: &Number| number.abs().shift(figure.precision).to_fixed(0, rounding);
        are_swapped(&digits(&figure.value), &digits(value)).then(|| "two digits are swapped".into())
    }
}

fn are_swapped(written: &str, right: &str) -> bool {
    let pairs = written.bytes().zip(right.bytes());
    let differing: Vec<_> = pairs.filter(|(a, b)| a != b).collect();
    written.len() == right.len() && matches!(differing[..], [(a, b), (c, d)] if a == d && b == c)
}
