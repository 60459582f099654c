//! An example's numbers in the order of their sizes, for finding those that a figure agrees with.

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::core::{Measure, Number, Rounding, Value, show_in};
use crate::figure::Figure;
use crate::order::Order;

/// A longer list would match any figure, so its items need pins.
pub const LONGEST_MATCHED_LIST: usize = 24;

/// A value that is a number, or one item of a list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Held {
    pub name: CompactString,
    pub item: Option<usize>,
    pub number: Number,
    pub percent: bool,
    /// Whether it was typed, so that prose may not round it.
    pub exact: bool,
    pub unit: Measure,
    pub significant: Option<u8>,
}

#[derive(Debug, Default)]
pub struct Numbers {
    all: Vec<Held>,
    /// Each unit among them once, with whether that value is a percentage.
    units: Vec<(Measure, bool)>,
    has_significant: bool,
    /// The last position of each list.
    pub(super) ends: FxHashMap<CompactString, usize>,
}

impl Held {
    pub fn value(&self) -> Value {
        Value::Number {
            number: self.number.clone(),
            percent: self.percent,
        }
    }

    /// `low`, or `rates[2]`.
    pub fn title(&self) -> String {
        match self.item {
            Some(item) => format!("{}[{item}]", self.name),
            None => self.name.as_str().into(),
        }
    }

    pub fn shown(&self) -> String {
        show_in(&self.value(), &self.unit)
    }

    /// What a figure must say of it, in the figure's unit, and whether with all its digits. One
    /// with no sign may give a negative value's size. Nothing for a figure of another kind.
    pub fn as_given_by(&self, figure: &Figure, rounding: Rounding) -> Option<(Number, bool)> {
        let conversion = figure.conversion_from(&self.unit, self.percent, 0).ok()?;
        let digits = (self.exact, self.significant);
        let (number, exact) = figure.to_state(&self.number, digits, conversion.as_ref(), rounding);
        Some((if figure.signed { number } else { number.abs() }, exact))
    }

    pub fn fits(&self, figure: &Figure, rounding: Rounding) -> bool {
        (self.as_given_by(figure, rounding))
            .is_some_and(|(number, exact)| figure.agrees(&number, exact, rounding))
    }

    /// 1 plus this number, or 1 minus it.
    pub fn factor(&self, adds: bool) -> Number {
        match adds {
            true => &Number::ONE + &self.number,
            false => &Number::ONE - &self.number,
        }
    }
}

impl From<Vec<Held>> for Numbers {
    fn from(mut all: Vec<Held>) -> Self {
        all.order_by(|a, b| a.number.cmp_size(&b.number));
        let (mut units, mut seen) = (Vec::new(), FxHashSet::default());
        let is_new = |it: &&Held| !it.unit.is_bare() && seen.insert((it.unit.clone(), it.percent));
        units.extend(
            all.iter()
                .filter(is_new)
                .map(|it| (it.unit.clone(), it.percent)),
        );
        let has_significant = all.iter().any(|it| it.significant.is_some());
        Self {
            ends: ends(&all),
            all,
            units,
            has_significant,
        }
    }
}

pub(super) fn ends(all: &[Held]) -> FxHashMap<CompactString, usize> {
    let mut ends = FxHashMap::default();
    for (name, item) in all.iter().filter_map(|it| Some((&it.name, it.item?))) {
        let end = ends.entry(name.clone()).or_default();
        *end = item.max(*end);
    }
    ends
}

impl Numbers {
    pub fn last_item(&self, name: &str) -> Option<usize> {
        self.ends.get(name).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Held> {
        self.all.iter()
    }

    pub fn units(&self) -> impl Iterator<Item = &Measure> {
        self.units.iter().map(|it| &it.0)
    }

    /// Those whose size is within `reach` of this number's.
    pub fn around(&self, number: &Number, reach: &Number) -> &[Held] {
        let size = number.abs();
        let (low, high) = ((&size - reach).max(Number::ZERO), &size + reach);
        let rest = &self.all[self
            .all
            .partition_point(|it| it.number.cmp_size(&low).is_lt())..];
        &rest[..rest.partition_point(|it| it.number.cmp_size(&high).is_le())]
    }

    /// So many on either side of this number's size.
    pub fn nearest(&self, number: &Number, count: usize) -> &[Held] {
        let at = self
            .all
            .partition_point(|it| it.number.cmp_size(number).is_lt());
        &self.all[at.saturating_sub(count)..self.all.len().min(at + count)]
    }

    pub fn fitting(&self, figure: &Figure, rounding: Rounding) -> impl Iterator<Item = &Held> {
        let reach = |is_loose: bool| {
            Number::decimal(
                1,
                -if is_loose {
                    figure.loosest_precision()
                } else {
                    figure.precision
                },
            )
        };
        let near = self.around(&figure.value, &reach(figure.hedged || self.has_significant));
        // A value in another unit lies elsewhere among the sizes.
        let (mut converted, mut elsewhere) = (Vec::new(), Vec::new());
        for key @ (unit, percent) in self
            .units
            .iter()
            .filter(|_| figure.unit.is_some() || figure.has_currency())
        {
            if let Ok(Some(there)) = figure.conversion_from(unit, *percent, 0)
                && let Some(back) = there.to.conversion_to(unit)
            {
                let [own, opposite] =
                    [figure.value.clone(), -&figure.value].map(|it| back.apply(&it).abs());
                let reach = &reach(true) * &back.factor + (&own - &opposite).abs();
                converted.extend(
                    self.around(&own, &reach)
                        .iter()
                        .filter(|it| it.unit == *unit && it.percent == *percent),
                );
                elsewhere.push(key);
            }
        }
        let is_here = move |it: &&Held| {
            !elsewhere
                .iter()
                .any(|(unit, percent)| it.unit == *unit && it.percent == *percent)
        };
        (near.iter().filter(is_here).chain(converted)).filter(move |it| it.fits(figure, rounding))
    }

    /// The rates of which a figure is a [`Held::factor`], as 1.2 is of 20%.
    pub fn factors(
        &self,
        figure: &Figure,
        rounding: Rounding,
    ) -> impl Iterator<Item = (&Held, bool)> {
        let gap = &figure.value - &Number::ONE;
        let near = self.around(&gap, &Number::decimal(1, -figure.precision));
        let rates = (near.iter())
            .filter(|it| it.percent || (it.unit.is_bare() && it.number.abs() < Number::ONE));
        rates
            .flat_map(|it| [(it, true), (it, false)])
            .filter(move |(it, adds)| figure.agrees(&it.factor(*adds), it.exact, rounding))
    }
}
