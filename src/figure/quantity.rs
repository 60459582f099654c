//! Holding a figure against a value that has a unit.

use super::{Figure, Form};
use crate::core::units::{Spelled, meanings};
use crate::core::{Conversion, Measure, Number, Rounding};

/// An input in another unit may be rounded to so many digits.
const CONVERTED_DIGITS: u8 = 2;

/// A figure is in a unit of another kind than its value. Nothing stands for a percentage.
#[derive(Debug, Clone)]
pub struct OtherKind(pub Option<Measure>);

impl Figure {
    /// How a value in the unit `own` comes to this figure's unit; nothing if it is in that already.
    /// So many bytes after the figure are `sure` to belong to it, as those in its pin are.
    pub fn conversion_from(
        &self,
        own: &Measure,
        is_percent: bool,
        sure: usize,
    ) -> Result<Option<Conversion>, OtherKind> {
        let is_own_currency = || {
            self.currency_meanings()
                .is_some_and(|it| it.units[0] == *own)
        };
        if own.is_bare() || (self.unit.is_none() && is_own_currency()) {
            return Ok(None);
        } else if self.is_rate() && !is_percent && !own.dimension().is_per_time() {
            return Err(OtherKind(None));
        }
        let Some(spelled) = self.spelled() else {
            return Ok(None);
        };
        Ok(self
            .fit(&spelled, own, sure)?
            .filter(|it| !it.changes_nothing()))
    }

    fn fit(
        &self,
        spelled: &Spelled,
        own: &Measure,
        sure: usize,
    ) -> Result<Option<Conversion>, OtherKind> {
        let readings = spelled.readings();
        let nearest = |own: &Measure| {
            let same = readings.iter().find(|it| own.is_same(it));
            same.or_else(|| readings.iter().find(|it| own.is_like(it)))
        };
        // `$0.30` gives a price in its own terms, whatever that is for.
        // But `$3 per token` is no price for a million.
        let is_each = self.has_currency() && spelled.length > 0 && own.dimension().is_money();
        let priced = own.currency().filter(|_| spelled.is_simple() && !is_each);
        let priced = priced.and_then(|it| Some(own.with_currency(nearest(&it)?)));
        if let Some(to) = priced.as_ref().or_else(|| nearest(own)) {
            return Ok(own.conversion_to(to));
        }
        if own.dimension().is_time() && spelled.length == 1 && readings[0].to_string() == "m" {
            return self.fit(
                &Spelled::of(meanings("min").ok_or(OtherKind(None))?),
                own,
                sure,
            );
        }
        let is_degrees = own.is_temperature() && readings[0].to_string() == "°";
        let is_weak = spelled.first().is_some_and(|it| it.is_weak) && spelled.length > sure;
        // In `[5 km](=run) a day` the last words are the sentence's, unless they belie the value's.
        let is_apart = spelled.length > sure && (spelled.is_worded || self.has_currency());
        let shorter = spelled
            .shorter
            .as_deref()
            .filter(|it| it.readings().iter().any(|it| own.is_like(it)));
        match shorter {
            Some(shorter) if is_apart => self.fit(shorter, own, sure),
            None if is_apart && spelled.first().is_none() && !own.to_string().contains('/') => {
                Ok(None)
            }
            _ if is_degrees || is_weak => Ok(None),
            _ => Err(OtherKind(readings.into_iter().next())),
        }
    }

    /// What this figure must say of a number, and whether it must say all the digits of that.
    /// A number that may be rounded further than the figure shows is given rounded.
    pub fn to_state(
        &self,
        number: &Number,
        (exact, significant): (bool, Option<u8>),
        conversion: Option<&Conversion>,
        rounding: Rounding,
    ) -> (Number, bool) {
        let number = conversion.map_or_else(|| number.clone(), |it| it.apply(number));
        let least = significant.or((exact && conversion.is_some()).then_some(CONVERTED_DIGITS));
        let Some(least) = least.filter(|_| {
            number.abs() != self.value.abs()
                && !self.hedged
                && !matches!(self.style.form, Form::Fraction { .. })
        }) else {
            return (
                number,
                exact && (least.is_none() || matches!(self.style.form, Form::Fraction { .. })),
            );
        };
        let places = i32::from(least) - 1 - number.magnitude();
        let round = number.round(self.loosest_precision().max(places), rounding);
        let fits = |places: i32| number.round(places, rounding) == number;
        // The zeros of `2,000` do not show that a conversion has two digits.
        let shows_enough = significant.is_some() || self.loosest_precision() >= places;
        if (shows_enough && round.abs() == self.value.abs())
            || (significant.is_some() && places < self.precision)
        {
            (round, false)
        } else if exact && places > self.precision {
            (if fits(places + 1) { number } else { round }, true)
        } else {
            (number, false)
        }
    }
}
