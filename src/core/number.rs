//! Exact rational numbers, and rounding them to decimals.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::{Arc, LazyLock};

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::RBig;

use super::Rounding;
use super::limits::MAX_DIGITS;
use super::small::Small;

/// An exact rational number.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number(Form);

/// Whatever fits in a [`Small`] is one, so equal numbers have the same form.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Small(Small),
    Large(Arc<RBig>),
}

impl Number {
    pub(crate) const ZERO: Self = Self(Form::Small(Small::ZERO));
    pub(crate) const ONE: Self = Self(Form::Small(Small::ONE));

    pub(super) fn of_ratio(ratio: RBig) -> Self {
        let (above, below) = (ratio.numerator(), ratio.denominator());
        let small = || Small::of_lowest(above.try_into().ok()?, below.try_into().ok()?);
        Self(small().map_or_else(|| Form::Large(ratio.into()), Form::Small))
    }

    pub(super) fn ratio(&self) -> Cow<'_, RBig> {
        match &self.0 {
            Form::Small(small) => {
                let (above, below) = small.parts();
                Cow::Owned(RBig::from_parts(above.into(), below.unsigned_abs().into()))
            }
            Form::Large(ratio) => Cow::Borrowed(ratio),
        }
    }

    fn small(&self) -> Option<Small> {
        match self.0 {
            Form::Small(small) => Some(small),
            Form::Large(_) => None,
        }
    }

    /// The result in machine words if there is one, else worked out in full.
    fn quickly(small: Option<Small>, in_full: impl FnOnce() -> RBig) -> Self {
        small.map_or_else(|| Self::of_ratio(in_full()), |it| Self(Form::Small(it)))
    }

    fn combine(
        &self,
        other: &Self,
        small: impl Fn(Small, Small) -> Option<Small>,
        large: impl Fn(&RBig, &RBig) -> RBig,
    ) -> Self {
        let result = self
            .small()
            .zip(other.small())
            .and_then(|(a, b)| small(a, b));
        Self::quickly(result, || large(&self.ratio(), &other.ratio()))
    }

    /// Reads `-12.5`, `.5` or `1.5e11` from its digits. Nothing for other text or too many digits.
    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()?),
            None => (text, 0),
        };
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        let count = whole.len() + fraction.len();
        if count == 0
            || count + exponent.unsigned_abs() as usize > MAX_DIGITS
            || !digits().all(|digit| digit.is_ascii_digit())
        {
            return None;
        }
        let exponent = exponent - fraction.len() as i32;
        let size = if count <= 18 {
            let add_digit = |sum, digit| sum * 10 + i64::from(digit - b'0');
            Self::decimal(digits().fold(0, add_digit), exponent)
        } else {
            Self::of_ratio(scaled(format!("{whole}{fraction}").parse().ok()?, exponent))
        };
        Some(if mantissa.starts_with('-') {
            -size
        } else {
            size
        })
    }

    /// `units` × 10^`exponent`.
    pub(crate) fn decimal(units: i64, exponent: i32) -> Self {
        Self::quickly(Small::decimal(units, exponent), || {
            scaled(units.into(), exponent)
        })
    }

    /// This number × 10^`exponent`.
    pub(crate) fn shift(&self, exponent: i32) -> Self {
        if exponent == 0 {
            return self.clone();
        }
        let small = self.small().and_then(|it| it.shift(exponent));
        small.map_or_else(
            || self * &Self::decimal(1, exponent),
            |it| Self(Form::Small(it)),
        )
    }

    /// Nothing for a zero divisor.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| self.combine(divisor, Small::div, |a, b| a / b))
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.small() == Some(Small::ZERO)
    }

    pub(crate) fn is_negative(&self) -> bool {
        match &self.0 {
            Form::Small(small) => small.parts().0 < 0,
            Form::Large(ratio) => ratio.sign() == Sign::Negative,
        }
    }

    pub(crate) fn is_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    pub(crate) fn is_integer(&self) -> bool {
        match &self.0 {
            Form::Small(small) => small.parts().1 == 1,
            Form::Large(ratio) => ratio.is_int(),
        }
    }

    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    /// Compares the two without their signs.
    #[inline]
    pub(crate) fn cmp_size(&self, other: &Self) -> Ordering {
        match self.small().zip(other.small()) {
            Some((a, b)) => a.abs().compare(b.abs()),
            None => self.abs().cmp(&other.abs()),
        }
    }

    pub(crate) fn floor(&self) -> Self {
        let whole = |(above, below): (i64, i64)| Small::of_lowest(above.div_euclid(below), 1);
        let small = self.small().and_then(|it| whole(it.parts()));
        Self::quickly(small, || self.ratio().floor().into())
    }

    pub(crate) fn ceil(&self) -> Self {
        Self::of_ratio(self.ratio().ceil().into())
    }

    /// The number itself, if it is whole and fits.
    pub(crate) fn to_i64(&self) -> Option<i64> {
        let (above, below) = self.small()?.parts();
        (below == 1).then_some(above)
    }

    /// The numerator and the denominator, in lowest terms.
    pub(crate) fn fraction(&self) -> (Self, Self) {
        if let Some((above, below)) = self.small().map(Small::parts) {
            return (above.into(), below.into());
        }
        let (numerator, denominator) = self.ratio().into_owned().into_parts();
        (
            Self::of_ratio(numerator.into()),
            Self::of_ratio(denominator.into()),
        )
    }

    /// How many bits the numerator and the denominator have.
    pub(super) fn bit_lengths(&self) -> (usize, usize) {
        match &self.0 {
            Form::Small(small) => {
                let bits = |part: i64| (i64::BITS - part.abs().leading_zeros()) as usize;
                (bits(small.parts().0), bits(small.parts().1))
            }
            Form::Large(ratio) => {
                let words = ratio.numerator().as_sign_words().1;
                let unused = words.last().map_or(0, |top| top.leading_zeros() as usize);
                (
                    size_of_val(words) * 8 - unused,
                    ratio.denominator().bit_len(),
                )
            }
        }
    }

    /// The size of this number in units of 10^−`places`, rounded.
    fn units(&self, places: i32, rounding: Rounding) -> UBig {
        let scale = power_of_ten(places.unsigned_abs()).into_owned();
        let ratio = self.ratio();
        let (size, denominator) = (ratio.numerator().unsigned_abs(), ratio.denominator());
        let (size, denominator) = match places >= 0 {
            true => (size * scale, denominator.clone()),
            false => (size, denominator * scale),
        };
        let (units, rest) = size.div_rem(&denominator);
        let up = rounding.goes_up((rest * 2_u8).cmp(&denominator), units.bit(0));
        units + u8::from(up)
    }

    /// Rounded to `places` decimals; −2 places is to the nearest hundred.
    pub(crate) fn round(&self, places: i32, rounding: Rounding) -> Self {
        let small = self.small().and_then(|it| it.round(places, rounding));
        Self::quickly(small, || {
            scaled(self.units(places, rounding) * self.ratio().sign(), -places)
        })
    }

    /// Cut off after `places` decimals.
    pub(crate) fn truncate(&self, places: i32) -> Self {
        Self::of_ratio(scaled(self.shift(places).ratio().trunc(), -places))
    }

    /// Plain digits with exactly `places` decimals, as `-1234.50`. Zero has no sign.
    pub fn to_fixed(&self, places: u32, rounding: Rounding) -> String {
        let small = self
            .small()
            .and_then(|it| it.units(places as i32, rounding));
        let units = small.map_or_else(
            || self.units(places as i32, rounding).to_string(),
            |it| it.to_string(),
        );
        let places = places as usize;
        let mut text = String::with_capacity(units.len().max(places) + 3);
        if self.is_negative() && units != "0" {
            text.push('-');
        }
        text.extend(std::iter::repeat_n(
            '0',
            (places + 1).saturating_sub(units.len()),
        ));
        text.push_str(&units);
        if places > 0 {
            text.insert(text.len() - places, '.');
        }
        text
    }

    /// How many decimals write this number exactly; nothing if they never end.
    pub(crate) fn exact_places(&self) -> Option<u32> {
        let denominator = match &self.0 {
            Form::Small(small) => return small.exact_places(),
            Form::Large(ratio) => ratio.denominator(),
        };
        let twos = denominator.trailing_zeros().unwrap_or(0);
        let mut rest = denominator >> twos;
        let fives = rest.remove(&UBig::from(5_u8)).unwrap_or(0);
        rest.is_one().then_some(twos.max(fives) as u32)
    }

    /// The power of ten of the first digit: 2 for 960, −2 for 0.04, and 0 for zero.
    pub(crate) fn magnitude(&self) -> i32 {
        if self.is_zero() {
            return 0;
        }
        let estimate = match &self.0 {
            Form::Small(small) => {
                let (above, below) = small.parts();
                if below == 1 {
                    return above.abs().ilog10() as i32;
                }
                above.abs().ilog10() as i32 - below.ilog10() as i32
            }
            Form::Large(ratio) => {
                let ten = UBig::from(10_u8);
                let above = ratio.numerator().unsigned_abs().ilog(&ten) as i32;
                above - ratio.denominator().ilog(&ten) as i32
            }
        };
        estimate - i32::from(self.abs() < Self::decimal(1, estimate))
    }
}

fn scaled(units: IBig, exponent: i32) -> RBig {
    match exponent.cmp(&0) {
        Ordering::Equal => RBig::from(units),
        Ordering::Greater => RBig::from(units * power_of_ten(exponent.unsigned_abs()).into_owned()),
        Ordering::Less => {
            RBig::from_parts(units, power_of_ten(exponent.unsigned_abs()).into_owned())
        }
    }
}

pub fn power_of_ten(exponent: u32) -> Cow<'static, UBig> {
    static SMALL: LazyLock<Vec<UBig>> = LazyLock::new(|| {
        let powers = std::iter::successors(Some(UBig::ONE), |power| Some(power * 10_u8));
        powers.take(256).collect()
    });
    match SMALL.get(exponent as usize) {
        Some(power) => Cow::Borrowed(power),
        None => Cow::Owned(UBig::from(10_u8).pow(exponent as usize)),
    }
}

impl From<i64> for Number {
    fn from(whole: i64) -> Self {
        Self::quickly(Small::of_lowest(whole, 1), || whole.into())
    }
}

impl Default for Number {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.small().zip(other.small()) {
            Some((a, b)) => a.compare(b),
            None => self.ratio().cmp(&other.ratio()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Exactly: as a decimal where that ends, else as `1/3`.
impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact_places() {
            Some(0) if let Some(whole) = self.to_i64() => whole.fmt(out),
            Some(places) => out.pad(&self.to_fixed(places, Rounding::HalfUp)),
            None if let Some((above, below)) = self.small().map(Small::parts) => {
                out.pad(&format!("{above}/{below}"))
            }
            None => out.pad(&self.ratio().to_string()),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl $trait for &Number {
            type Output = Number;
            fn $method(self, other: Self) -> Number {
                self.combine(other, Small::$method, |a, b| a.$method(b))
            }
        }

        impl $trait for Number {
            type Output = Number;
            fn $method(self, other: Self) -> Number {
                (&self).$method(&other)
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);

impl Neg for &Number {
    type Output = Number;
    fn neg(self) -> Number {
        Number::quickly(self.small().map(Small::negated), || -&*self.ratio())
    }
}

impl Neg for Number {
    type Output = Number;
    fn neg(self) -> Number {
        -&self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Parts of every length, and those at the edge of a machine word.
    fn any_ratio() -> impl Strategy<Value = RBig> {
        let part = || {
            let edges = prop::sample::select(vec![i64::MIN, -i64::MAX, i64::MAX, 1, 2, 40]);
            prop_oneof![edges, (any::<i64>(), 0..64).prop_map(|(n, cut)| n >> cut)]
        };
        (part(), part()).prop_map(|(above, below)| {
            RBig::from_parts(above.into(), below.unsigned_abs().max(1).into())
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, ..crate::core::seeded() })]

        #[test]
        fn machine_words_give_what_long_numbers_do(a in any_ratio(), b in any_ratio(), units: i64, places in -20..20) {
            let of = Number::of_ratio;
            let (x, y) = (of(a.clone()), of(b.clone()));
            prop_assert_eq!([&x + &y, &x - &y, &x * &y, -&x], [&a + &b, &a - &b, &a * &b, -&a].map(of));
            prop_assert_eq!(x.checked_div(&y), (!b.is_zero()).then(|| of(&a / &b)));
            prop_assert_eq!(x.cmp(&y), a.cmp(&b));
            prop_assert_eq!(x.cmp_size(&y), x.abs().cmp(&y.abs()));
            prop_assert_eq!(x.shift(places), of(&a * scaled(1.into(), places)));
            prop_assert_eq!(x.floor(), of(a.floor().into()));
            for units in [units, units % 1_000, 0] {
                prop_assert_eq!(Number::decimal(units, places), of(scaled(units.into(), places)));
            }
            for rounding in [Rounding::HalfUp, Rounding::HalfEven] {
                let in_full = scaled(x.units(places, rounding) * a.sign(), -places);
                prop_assert_eq!(x.round(places, rounding), of(in_full));
            }
        }
    }

    fn number(text: &str) -> Number {
        Number::parse(text).unwrap()
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(number("3600") * number("1.1"), number("3960"));
        assert_eq!((number("0.1") + number(".2")).to_string(), "0.3");
        assert_eq!(Number::parse("1e999999999"), None);
    }

    #[test]
    fn ties_follow_the_rounding_rule() {
        assert_eq!(number("-0.125").to_fixed(2, Rounding::HalfUp), "-0.13");
        assert_eq!(number("-0.125").to_fixed(2, Rounding::HalfEven), "-0.12");
        assert_eq!(number("-0.001").to_fixed(1, Rounding::HalfUp), "0.0");
        assert_eq!(number("4049").round(-2, Rounding::HalfUp), number("4000"));
    }

    #[test]
    fn magnitude_is_the_place_of_the_first_digit() {
        let places = ["960", "1000", "0.04", "0.1"].map(|text| number(text).magnitude());
        assert_eq!(places, [2, 3, -2, -1]);
    }
}
