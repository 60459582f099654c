//! Whether a figure is in another unit than the input that it states.

use std::ops::Range;

use crate::examples::Entry;
use crate::figure::Figure;
use crate::figure::text::is_currency_sign;
use crate::figure::units::{self, Dimension};

/// The input's own unit, if the figure has another. A unit of another kind counts only `within`
/// the pin: the words after a figure may be anything.
pub(super) fn other_unit<'e>(
    figure: &Figure,
    within: &Range<usize>,
    entry: &'e Entry,
) -> Option<&'e str> {
    let (prefix, suffix) = entry.written_style.as_ref()?.unit_marks()?;
    let own = if prefix.is_empty() { suffix } else { prefix };
    let sign = |text: &str| text.chars().find(|c| is_currency_sign(*c));
    if figure.has_currency() {
        return sign(own)
            .zip(sign(figure.currency()))
            .filter(|(a, b)| a != b)
            .map(|_| own);
    }
    let measures = units::measures(own);
    let is_inside = figure.range.end < within.end;
    let differs = |it: &&units::Measure| {
        let is_alike = measures.iter().any(|own| own.dimension == it.dimension);
        is_alike || (is_inside && it.dimension != Dimension::Angle)
    };
    let is_other = !measures.is_empty() && !figure.measures.iter().any(|it| measures.contains(it));
    (is_other && figure.measures.iter().any(differs)).then_some(own)
}
