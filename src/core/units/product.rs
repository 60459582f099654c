//! The unit of a product, a quotient or a power, in the form that a person would give it.

use super::dimension::WHOLE;
use super::measure::Measure;
use super::row::{Factor, Row};
use super::table;
use crate::core::Number;

/// No unit is raised further, and no product has more units.
const HIGHEST_POWER: i32 = 24 * WHOLE;
const MOST_FACTORS: usize = 24;
/// The units that name a product. An area or a volume would misname `L/km`.
const NAMED: [&str; 11] = ["N", "J", "W", "Pa", "V", "Ω", "C", "A", "s", "m", "kg"];

impl Measure {
    /// With `kW·h` for `kWh`.
    fn spelled_out(&self) -> impl Iterator<Item = Factor> {
        self.factors().iter().flat_map(|(row, power)| {
            let parts = row
                .parts
                .iter()
                .map(move |(part, own)| (*part, own * power / WHOLE));
            parts.chain(row.parts.is_empty().then_some((*row, *power)))
        })
    }

    /// The same kind of unit, with the other's units wherever it has one of their dimension:
    /// `min` beside `km/h` is `h`.
    pub(super) fn in_terms_of(&self, other: &Self) -> Self {
        let theirs = |own: &'static Row| {
            let mut alike = other
                .spelled_out()
                .map(|it| it.0)
                .filter(|it| it.dimension == own.dimension);
            let is_shared = other.spelled_out().any(|it| it.0 == own);
            alike.next().filter(|_| !is_shared).unwrap_or(own)
        };
        match self.spelled_out().all(|(row, _)| theirs(row) == row) {
            true => self.clone(),
            false => Self::of(
                self.spelled_out().map(|(row, power)| (theirs(row), power)),
                self.per(),
            ),
        }
    }

    /// The simpler of two units is the one to convert.
    pub(super) fn complexity(&self) -> i32 {
        self.spelled_out().map(|it| it.1.abs()).sum()
    }

    /// This times the other to a whole power, with nothing converted.
    pub(super) fn times(&self, other: &Self, power: i32) -> Option<Self> {
        let theirs = other.spelled_out().map(|(row, own)| (row, own * power));
        let per = self.per() * other.per().checked_pow(&i64::from(power).into())?;
        Self::of(self.spelled_out().chain(theirs), per).bounded()
    }

    /// Nothing where a power would be too high, or no whole number of twelfths.
    pub(super) fn raised(&self, exponent: &Number) -> Option<Self> {
        let raise = |(row, power): Factor| {
            let power = (exponent * &i64::from(power).into()).to_i64()?;
            Some((
                row,
                i32::try_from(power)
                    .ok()
                    .filter(|it| it.abs() <= HIGHEST_POWER)?,
            ))
        };
        let factors: Vec<_> = self.spelled_out().map(raise).collect::<Option<_>>()?;
        Self::of(factors, self.per().checked_pow(exponent)?).bounded()
    }

    fn bounded(self) -> Option<Self> {
        let is_modest = self.factors().iter().all(|it| it.1.abs() <= HIGHEST_POWER);
        (is_modest && self.factors().len() <= MOST_FACTORS && !self.size().is_zero())
            .then_some(self)
    }

    /// The same kind of unit, in which a root comes out whole: `m²` for `ha`, `m²/s²` for `J/kg`.
    pub(super) fn fit_for(&self, exponent: &Number) -> Self {
        let is_whole = |unit: &Self| {
            unit.raised(exponent)
                .is_some_and(|it| it.factors().iter().all(|it| it.1 % WHOLE == 0))
        };
        if is_whole(self) {
            return self.clone();
        }
        let bases = ["kg", "m", "s", "A"].map(|symbol| {
            let unit = table::unit(symbol);
            let base = unit.dimension().as_base().unwrap_or_default();
            (unit.factors()[0].0, self.dimension().power_of(base))
        });
        let basic = Self::of(bases, Number::ONE);
        if basic.is_like(self) && is_whole(&basic) {
            basic
        } else {
            self.clone()
        }
    }

    /// Whether it holds an angle times a length.
    pub(super) fn is_arc(&self) -> bool {
        self.dimension().power_of("angle") > 0 && self.dimension().power_of("length") > 0
    }

    /// The same kind of unit, as simple as it can be: none for `km/m`, `N` for `kg·m/s²`.
    pub(super) fn simplified(&self) -> Self {
        let (factors, dimension) = (self.factors(), self.dimension());
        if dimension.is_none() {
            return Self::default();
        }
        let alone = |row: &'static Row| Self::of([(row, WHOLE)], Number::ONE);
        let is_whole = |it: &&Factor| it.0.dimension == *dimension;
        if let Some((row, _)) = factors.iter().filter(|it| it.1 > 0).find(is_whole) {
            return alone(row);
        }
        if self.per() != Number::ONE {
            return Self::of(factors.iter().copied(), Number::ONE).simplified();
        }
        if self.is_arc() {
            let rest = factors
                .iter()
                .filter(|it| it.0.dimension.as_base() != Some("angle"));
            let arc = Self::of(rest.copied(), Number::ONE);
            return if arc.is_like(self) { arc } else { self.clone() };
        }
        let alike = || table::relatives(self).filter(|it| it.size() == self.size());
        let is_alias = |it: &&Self| {
            let row = it.factors()[0].0;
            row.parts == factors
                && (row.shown.ends_with("Wh")
                    || row.shown.ends_with("Ah")
                    || matches!(&*row.shown, "mph" | "mpg" | "rpm"))
        };
        let named = NAMED
            .map(table::unit)
            .into_iter()
            .find(|it| it.dimension() == dimension);
        let is_prefixed = |it: &&Self| {
            named.is_some_and(|named| {
                it.factors()[0]
                    .0
                    .shown
                    .ends_with(named.factors()[0].0.shown.trim_start_matches('k'))
            })
        };
        // Nobody counts in kiloseconds.
        let is_prefixed =
            |it: &&Self| is_prefixed(it) && !(dimension.is_time() && *it.size() > Number::ONE);
        let has_mass = factors
            .iter()
            .any(|it| it.1 > 0 && it.0.dimension.as_base() == Some("mass"));
        let coherent = named.filter(|_| has_mass || dimension.as_base().is_some());
        let found = || {
            alike()
                .find(is_alias)
                .or_else(|| alike().find(is_prefixed))
                .or(coherent)
        };
        (factors.len() > 1)
            .then(found)
            .flatten()
            .unwrap_or(self)
            .clone()
    }
}
