//! How a message writes the right value: never with fewer digits than the page has.

use crate::core::{Number, Rounding};
use crate::figure::{Figure, Form, Locale, Style};

/// A value with more digits than these is written with a power of ten.
const MOST_DIGITS: i32 = 30;
/// How many more decimals than the figure has show how its value rounds.
const FINER: u32 = 2;

/// What the figure should be, and the value that this rounds, both written as the figure is.
pub fn rewritten(figure: &Figure, value: &Number, rounding: Rounding) -> (String, String) {
    if let Some(style) = in_powers_of_ten(value, &figure.style) {
        let written = style.write(value, rounding);
        return (written.clone(), format!("about {written}"));
    }
    let write = |places: u32| {
        let style = Style {
            places,
            ..figure.style.copy()
        };
        (style.write_agreeing(value, false, rounding))
            .unwrap_or_else(|| style.write(value, rounding))
    };
    let (mut own, mut size) = (figure.style.places, value.shift(-figure.style.exponent));
    match figure.style.form {
        Form::Decimal => {}
        // `16e9` has two digits, and the value is written with one before its point.
        Form::Scientific { .. } => {
            let last = |number: &Number| number.magnitude() + figure.precision;
            own = own.max(last(&figure.value).max(0).unsigned_abs());
            size = size.shift(-size.magnitude());
        }
        _ => return (write(own), write(own)),
    }
    match size.exact_places() {
        Some(exact) if own == 0 && exact <= FINER => (write(exact), write(exact)),
        Some(exact) if exact <= own + FINER => (write(own), write(exact.max(own))),
        _ => (write(own), format!("about {}", write(own + FINER))),
    }
}

/// A value that no figure gives a style for, with at least so many decimals if it has them.
pub fn in_full(value: &Number, places: i32, locale: Locale, rounding: Rounding) -> String {
    let mut style = Style::fitting(value, false, locale);
    let wanted = places.clamp(0, MOST_DIGITS).unsigned_abs();
    style.places = (style.places).max(wanted.min(value.exact_places().unwrap_or(wanted)));
    (in_powers_of_ten(value, &style).unwrap_or(style)).write(value, rounding)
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
