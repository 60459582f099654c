//! What a figure stands for, where the page does not say whether it was rounded.

use crate::core::Rounding;
use crate::figure::{Figure, Form, Interval};
use crate::prose::Text;

/// Whether a number that a sum is done with has so many digits that it was rounded to them.
pub fn is_rounded_operand(figure: &Figure) -> bool {
    let significant = figure.value.magnitude() + figure.precision + 1;
    let is_scientific = matches!(figure.style.form, Form::Scientific { .. });
    figure.is_scaled()
        || figure.cut_off
        || (figure.precision >= 3 && significant >= 3)
        || (is_scientific && figure.style.places > 0)
}

/// All that rounds to the figure, or else its value alone.
pub fn values(figure: &Figure, is_rounded: bool) -> Interval {
    match is_rounded {
        true => figure.interval(),
        false => Interval::point(figure.value.clone()),
    }
}

/// Whether `stated` may be written for one of `values`.
pub fn admits(stated: &Figure, values: &Interval, rounding: Rounding) -> bool {
    let nearest = values.nearest(&stated.value);
    stated.agrees(&nearest, false, rounding)
        || (stated.value.is_zero() && nearest.round(stated.precision, rounding).is_zero())
}

/// Whether a passage's figures stand for computed values, so that even its whole ones may be rounded.
pub fn shows_values(text: &Text) -> bool {
    !text.passage.pins.is_empty() || text.passage.scope.is_some()
}
