//! An example's numbers in the order of their sizes, for finding those that a figure agrees with.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::core::{Number, Rounding, Value};
use crate::figure::Figure;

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
}

#[derive(Debug, Default)]
pub struct Numbers {
    all: Vec<Held>,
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
            None => self.name.to_string(),
        }
    }

    /// A figure with no sign may give a negative value's size.
    pub fn as_given_by(&self, figure: &Figure) -> Number {
        match figure.signed {
            true => self.number.clone(),
            false => self.number.abs(),
        }
    }

    pub fn fits(&self, figure: &Figure, rounding: Rounding) -> bool {
        figure.agrees(&self.as_given_by(figure), self.exact, rounding)
    }

    /// 1 plus this number, or 1 minus it.
    pub fn factor(&self, adds: bool) -> Number {
        match adds {
            true => &Number::ONE + &self.number,
            false => &Number::ONE - &self.number,
        }
    }
}

impl FromIterator<Held> for Numbers {
    fn from_iter<I: IntoIterator<Item = Held>>(all: I) -> Self {
        let mut all: Vec<Held> = all.into_iter().collect();
        all.sort_by_cached_key(|it| it.number.abs());
        Self {
            ends: ends(&all),
            all,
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

    /// Those whose size is within `reach` of this number's.
    pub fn around(&self, number: &Number, reach: &Number) -> &[Held] {
        let (all, size) = (&self.all, number.abs());
        let (low, high) = (&size - reach, &size + reach);
        &all[all.partition_point(|it| it.number.abs() < low)
            ..all.partition_point(|it| it.number.abs() <= high)]
    }

    /// So many on either side of this number's size.
    pub fn nearest(&self, number: &Number, count: usize) -> &[Held] {
        let at = self
            .all
            .partition_point(|it| it.number.abs() < number.abs());
        &self.all[at.saturating_sub(count)..self.all.len().min(at + count)]
    }

    pub fn fitting(&self, figure: &Figure, rounding: Rounding) -> impl Iterator<Item = &Held> {
        let places = match figure.hedged {
            true => figure.loosest_precision(),
            false => figure.precision,
        };
        let near = self.around(&figure.value, &Number::decimal(1, -places));
        near.iter().filter(move |it| it.fits(figure, rounding))
    }

    /// The rates of which a figure is a [`Held::factor`], as 1.2 is of 20%.
    pub fn factors(
        &self,
        figure: &Figure,
        rounding: Rounding,
    ) -> impl Iterator<Item = (&Held, bool)> {
        let gap = &figure.value - &Number::ONE;
        let near = self.around(&gap, &Number::decimal(1, -figure.precision));
        let rates = (near.iter()).filter(|it| it.percent || it.number.abs() < Number::ONE);
        rates
            .flat_map(|it| [(it, true), (it, false)])
            .filter(move |(it, adds)| figure.agrees(&it.factor(*adds), it.exact, rounding))
    }
}
