//! The unit of a value: a product of named units, how it converts, and how it is written.

use std::sync::Arc;

use super::dimension::{Dimension, WHOLE};
use super::row::Factor;
use crate::core::{Number, PI};
use crate::order::Order;

/// More readings than this of one unit are not told apart.
const MOST_SIZES: usize = 64;

/// The default is no unit at all. Cloning shares it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Measure(Option<Arc<Product>>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Product {
    factors: Vec<Factor>,
    /// The 100 of `L/100 km`.
    per: Number,
    level: Level,
    size: Number,
    dimension: Dimension,
}

/// Whether a value is a place on a scale of temperature. Anything else is a difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Point,
    Difference,
    /// Kelvins that nothing shows to be one or the other.
    Either,
}

/// A number times `factor`, plus `offset`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conversion {
    pub from: Measure,
    pub to: Measure,
    pub factor: Number,
    pub offset: Number,
}

impl Conversion {
    /// One that changes only the unit's name.
    pub fn relabel(from: Measure, to: Measure) -> Self {
        let (factor, offset) = (Number::ONE, Number::ZERO);
        Self {
            from,
            to,
            factor,
            offset,
        }
    }

    pub fn apply(&self, number: &Number) -> Number {
        &(number * &self.factor) + &self.offset
    }

    pub fn changes_nothing(&self) -> bool {
        self.factor == Number::ONE && self.offset.is_zero()
    }
}

impl Measure {
    /// Equal units are gathered. One unit of temperature alone is a point on its scale.
    pub(super) fn of(all: impl IntoIterator<Item = Factor>, per: Number) -> Self {
        let mut factors: Vec<Factor> = Vec::new();
        for (row, power) in all {
            match factors.iter_mut().find(|it| it.0 == row) {
                Some(known) => known.1 += power,
                None => factors.push((row, power)),
            }
        }
        factors.retain(|it| it.1 != 0);
        factors.order_by_key(|it| it.1 < 0);
        if factors.is_empty() && per == Number::ONE {
            return Self::default();
        }
        let mut size = Number::ONE.checked_div(&per).unwrap_or_default();
        let mut dimension = Dimension::default();
        for (row, power) in &factors {
            size = size * raise(&row.size, *power);
            dimension = dimension.with(&row.dimension, *power);
        }
        let level = match factors[..] {
            [(row, WHOLE)] if row.zero.is_some() && per == Number::ONE => Level::Point,
            _ => Level::Difference,
        };
        Self(Some(Arc::new(Product {
            factors,
            per,
            level,
            size,
            dimension,
        })))
    }

    pub fn is_bare(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn factors(&self) -> &[Factor] {
        self.0.as_ref().map_or(&[], |it| &it.factors)
    }

    pub(super) fn per(&self) -> Number {
        self.0.as_ref().map_or(Number::ONE, |it| it.per.clone())
    }

    /// In the base units of its dimension.
    pub fn size(&self) -> &Number {
        static ONE: Number = Number::ONE;
        self.0.as_ref().map_or(&ONE, |it| &it.size)
    }

    pub fn dimension(&self) -> &Dimension {
        static NONE: Dimension = Dimension::NONE;
        self.0.as_ref().map_or(&NONE, |it| &it.dimension)
    }

    pub fn level(&self) -> Level {
        self.0.as_ref().map_or(Level::Difference, |it| it.level)
    }

    /// Where its scale of temperature starts, in kelvins.
    fn zero(&self) -> Option<&'static Number> {
        match self.factors() {
            [(row, WHOLE)] => row.zero.as_ref(),
            _ => None,
        }
    }

    pub fn is_temperature(&self) -> bool {
        self.zero().is_some()
    }

    /// Whether it is a scale whose zero is not absolute zero, as °C is.
    pub fn is_shifted(&self) -> bool {
        self.zero().is_some_and(|zero| !zero.is_zero())
    }

    /// Whether it is a rate for each °C or °F.
    pub fn is_per_degree(&self) -> bool {
        let is_shifted = |row: &Factor| row.0.zero.as_ref().is_some_and(|it| !it.is_zero());
        self.factors().iter().any(|it| it.1 < 0 && is_shifted(it))
    }

    /// Only a temperature has more than one level.
    pub fn at_level(&self, level: Level) -> Self {
        match &self.0 {
            Some(product) if self.is_temperature() && product.level != level => {
                Self(Some(Arc::new(Product {
                    level,
                    ..Product::clone(product)
                })))
            }
            _ => self.clone(),
        }
    }

    /// The unit of a typed number. Few temperatures are below 100 K, and most differences are.
    pub fn as_typed_with(&self, number: &Number) -> Self {
        let is_open =
            self.level() == Level::Point && !self.is_shifted() && number * self.size() < 100.into();
        if is_open {
            self.at_level(Level::Either)
        } else {
            self.clone()
        }
    }

    /// Whether the two measure the same kind of thing. No unit is like only itself.
    pub fn is_like(&self, other: &Self) -> bool {
        self.dimension() == other.dimension() || self.unwritten_angle(other).is_some()
    }

    /// For two units that differ by an angle, the one that goes without saying, in degrees: the
    /// radian of `rad/s × m`, or the turn of `rpm` beside `Hz`. Nothing where it may be either.
    fn unwritten_angle(&self, other: &Self) -> Option<Number> {
        let own = self.dimension();
        own.is_like_but_for_angles(other.dimension())
            .then_some(())?;
        let has = |names: &[&str]| {
            self.factors()
                .iter()
                .chain(other.factors())
                .any(|it| names.iter().any(|name| it.0.shown.ends_with(name)))
        };
        match has(&["rev", "rpm"]) {
            true => (own.power_of("length") == 0).then(|| 360.into()),
            false => Number::from(180).checked_div(&PI).filter(|_| !has(&["Hz"])),
        }
    }

    /// Whether the two differ at most in their names.
    pub fn is_same(&self, other: &Self) -> bool {
        self.conversion_to(other)
            .is_some_and(|it| it.changes_nothing())
    }

    /// It keeps this value's level: a difference of 15 °C is one of 27 °F.
    pub fn conversion_to(&self, to: &Self) -> Option<Conversion> {
        if self == to {
            return Some(Conversion::relabel(self.clone(), to.clone()));
        }
        let angles = self.dimension().power_of("angle") - to.dimension().power_of("angle");
        let unwritten = match self.dimension() == to.dimension() {
            true => Number::ONE,
            false => raise(&self.unwritten_angle(to)?, -angles),
        };
        let factor = self.size().checked_div(to.size())? * unwritten;
        let offset = match (self.level(), self.zero(), to.zero()) {
            (Level::Point, Some(from), Some(zero)) => (from - zero).checked_div(to.size())?,
            _ => Number::ZERO,
        };
        Some(Conversion {
            from: self.clone(),
            to: to.at_level(self.level()),
            factor,
            offset,
        })
    }

    /// Its size, and then each other that custom gives it.
    pub fn sizes(&self) -> Vec<(Number, Dimension)> {
        let start = Number::ONE.checked_div(&self.per()).unwrap_or_default();
        let mut all = vec![(start, Dimension::default())];
        for (row, power) in self.factors() {
            let own = [(row.size.clone(), row.dimension.clone())];
            let each = own
                .iter()
                .chain(&row.customary)
                .flat_map(|(size, dimension)| {
                    (all.iter()).map(move |it| {
                        (
                            &it.0 * &raise(size, *power),
                            it.1.clone().with(dimension, *power),
                        )
                    })
                });
            all = each.take(MOST_SIZES).collect();
        }
        all
    }

    /// What a number of this unit may be multiplied by to give it in the other, by any custom.
    pub fn factors_to(&self, other: &Self) -> Vec<Number> {
        let (own, others) = (self.sizes(), other.sizes());
        let pairs = own
            .iter()
            .flat_map(|own| others.iter().map(move |other| (own, other)));
        let alike = pairs.filter(|(own, other)| own.1 == other.1);
        alike
            .filter_map(|(own, other)| own.0.checked_div(&other.0))
            .collect()
    }

    /// A factor such as 2.5 cm to the inch is off by up to one part in this many.
    pub const FACTOR_ERROR: i64 = 50;

    /// Whether people round the factor between the two, since neither is a whole number of the other.
    pub fn is_rough_beside(&self, other: &Self) -> bool {
        let is_whole = |a: &Self, b: &Self| {
            a.size()
                .checked_div(b.size())
                .is_some_and(|it| it.is_integer())
        };
        self.dimension() == other.dimension()
            && !is_whole(self, other)
            && !is_whole(other, self)
            && !self.is_temperature()
    }

    /// The same unit with one of its parts exchanged for each of `others`: `$/year` for `$/month`.
    pub fn variants<'a>(&'a self, others: &'a [Self]) -> impl Iterator<Item = Self> {
        let each = (0..self.factors().len()).flat_map(move |at| {
            let rows = others.iter().flat_map(|it| it.factors().first());
            rows.filter(move |it| it.0.dimension == self.factors()[at].0.dimension)
                .map(move |(row, _)| {
                    let mut factors = self.factors().to_vec();
                    factors[at].0 = row;
                    Self::of(factors, self.per())
                })
        });
        each.chain([Self::of(self.factors().iter().copied(), Number::ONE)])
    }

    /// The currency of an amount, or of a price such as `$/kWh`.
    pub fn currency(&self) -> Option<Self> {
        let own = self
            .factors()
            .iter()
            .find(|(row, power)| *power == WHOLE && row.dimension.is_money())?;
        Some(Self::of([*own], Number::ONE))
    }

    /// The same price, in another unit of its currency.
    pub fn with_currency(&self, other: &Self) -> Self {
        let rest = self
            .factors()
            .iter()
            .filter(|it| it.0.dimension != *other.dimension());
        Self::of(other.factors().iter().chain(rest).copied(), self.per())
    }
}

fn raise(size: &Number, power: i32) -> Number {
    match power {
        WHOLE => size.clone(),
        _ => (Number::from(i64::from(power)).checked_div(&i64::from(WHOLE).into()))
            .and_then(|power| size.checked_pow(&power))
            .unwrap_or_default(),
    }
}

impl std::hash::Hash for Measure {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.factors().iter()).for_each(|(row, power)| (&row.shown, power).hash(state));
    }
}
